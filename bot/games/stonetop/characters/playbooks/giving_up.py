"""Giving up a move, a background or a possession, and taking back all that came of it."""

from bot.core.text import code, listing
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters.playbooks import answers, companions, gifts, training
from bot.games.stonetop.characters.playbooks.requirements import entry_name, has
from bot.games.stonetop.content import playbook
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.feature import Ask, Feature, Gift, Statblock, Training
from bot.games.stonetop.content.playbook import asks, on_sheets
from bot.games.stonetop.results import Result, name_of
from bot.games.stonetop.state import Hero


def give_up(turn: Turn, hero: Hero, entry: Feature) -> list[Result]:
    """Take an entry off the sheet. An entry that was taken several times comes off once."""
    answer_watch = AnswerWatch(turn, hero)
    remove_name(hero.moves, entry.id)
    remove_name(hero.specials, entry.id)

    results = []
    if not features.times_held(hero, entry):
        results += _take_back(turn, hero, entry.gift)
        counter_names = [*entry.counters, *entry.uses]
        hero.counters = [counter for counter in hero.counters if counter.name not in counter_names]
    for item in entry.packs:  # the items that the entry supplies at every Outfit
        gifts.remove_one_like(hero, item)
    if entry.replaces and not has(hero, entry.replaces):
        hero.moves.append(entry_name(entry.replaces))
        results.append(ReplacedMoveIsBack(move=entry.replaces))
    hero.gained_at.pop(entry.id, None)
    return [*results, *answer_watch.take_back_unsupported()]


def replace_background(turn: Turn, hero: Hero, new_name: str) -> list[Result]:
    """Write another background's name on the sheet, and take back what the old background gave."""
    old_background = playbook.features("backgrounds").get(id_of(hero.background))
    answer_watch = AnswerWatch(turn, hero)
    hero.background = new_name
    if old_background is None:
        return []
    return [*_take_back(turn, hero, old_background.gift), *answer_watch.take_back_unsupported()]


def remove_name(written_names: list[str], entry_id: str) -> None:
    """Remove an entry's name from a list once, however the name was spelled there."""
    spellings = [name for name in written_names if id_of(name) == entry_id]
    if spellings:
        written_names.remove(spellings[-1])


class AnswerWatch:
    """Is made before entries leave a sheet, and afterwards removes the answers that those entries allowed.

    Answers that were beyond the book's allowance beforehand were the GM's call, and so they stay.
    """

    def __init__(self, turn: Turn, hero: Hero) -> None:
        self._turn = turn
        self._hero = hero
        self._extras_before = self._extra_answers()

    def drop_unsupported(self) -> None:
        """Remove the answers, and leave on the sheet whatever they gave."""
        while ask := self._ask_with_unsupported_answer():
            answers.drop_newest(self._hero, ask.id)

    def take_back_unsupported(self) -> list[Result]:
        """Remove the answers, newest first, and take back whatever they gave."""
        results = []
        while ask := self._ask_with_unsupported_answer():
            pick = answers.drop_newest(self._hero, ask.id)
            if pick:
                results += _take_back_pick(self._turn, self._hero, ask, pick.name)
        return results

    def _extra_answers(self) -> dict[str, int]:
        """For each question that the sheet's entries ask, how many answers it has beyond its allowance."""
        hero = self._hero
        extras = {}
        for ask_id, held in answers.held_asks(hero).items():
            count = len(answers.picked(hero, ask_id)) + answers.settled_count(hero, ask_id)
            extras[ask_id] = max(count - answers.allowance(self._turn, hero, held), 0)
        return extras

    def _ask_with_unsupported_answer(self) -> Ask | None:
        """A question that has an answer which the sheet's entries no longer allow, if there is any."""
        extras = self._extra_answers()
        question_ids = [pick.of for pick in reversed(self._hero.picks)]
        question_ids += [answer.of for answer in self._hero.settled]
        for question_id in question_ids:
            ask = asks().get(question_id)
            if ask is None:  # Every playbook asks this question, so no entry can take the question away.
                continue
            if ask.id not in extras:  # No entry on the sheet asks this question any more.
                return ask
            is_earned_in_play = ask.count == 0  # as the marks of Potential for Greatness are
            if not is_earned_in_play and extras[ask.id] > self._extras_before.get(ask.id, 0):
                return ask
        return None


def _take_back_pick(turn: Turn, hero: Hero, ask: Ask, option_name: str) -> list[Result]:
    if ask.borrow:  # The pick is another playbook's move.
        move = on_sheets().get(id_of(option_name))
        if move and has(hero, move.id):
            return [EntriesGoWithIt(entries=[move.id]), *give_up(turn, hero, move)]
    for option in ask.options:
        if option.name == option_name:
            return _take_back(turn, hero, option.gift)
    return []


def _take_back(turn: Turn, hero: Hero, gift: Gift) -> list[Result]:
    """Take back a gift, except the tags and entries that something else on the sheet gives too."""
    other_gifts = [giver.gift for giver in answers.playbook_and_entries(hero)]
    results = [*gifts.take_back_figures(hero, gift), *gifts.take_back_items(hero, gift)]
    if gift.follower:
        results += _release_follower(turn, hero, gift.follower)
    if gift.trains:
        results += training.untrain(turn, hero, _without_shared_tags(gift.trains, other_gifts))

    leaving = _entries_that_leave(hero, gift, other_gifts)
    if leaving:
        results.append(EntriesGoWithIt(entries=[entry.id for entry in leaving]))
    for entry in leaving:
        results += give_up(turn, hero, entry)
    return results


def _release_follower(turn: Turn, hero: Hero, block: Statblock) -> list[Result]:
    """The follower stays until dismissed, and taking the entry again brings a new follower."""
    follower = companions.find_companion(turn, hero, companions.origin_of(block))
    if follower is None:
        return []
    companions.release(hero, follower)
    return [FollowerStays(who=follower.id)]


def _without_shared_tags(trains: Training, other_gifts: list[Gift]) -> Training:
    shared_tags = set()
    for other in other_gifts:
        if other.trains and other.trains.of == trains.of:
            shared_tags.update(other.trains.tags)
    return trains.model_copy(update={"tags": [tag for tag in trains.tags if tag not in shared_tags]})


def _entries_that_leave(hero: Hero, gift: Gift, other_gifts: list[Gift]) -> list[Feature]:
    """The moves and possessions of a gift that are on the sheet, and that no other gift includes."""
    shared_ids: set[str] = set()
    for other in other_gifts:
        shared_ids.update(other.moves, other.possessions)
    leaving = []
    for entry_id in (*gift.moves, *gift.possessions):
        entry = on_sheets()[entry_id]
        if entry_id not in shared_ids and features.times_held(hero, entry):
            leaving.append(entry)
    return leaving


class ReplacedMoveIsBack(Result):
    kind = "replaced move is back"

    move: str

    def words(self, turn: Turn) -> str:
        return f"{entry_name(self.move)} is back."


class EntriesGoWithIt(Result):
    kind = "entries go with it"

    entries: list[str]

    def words(self, turn: Turn) -> str:
        return f"With it goes {listing(map(entry_name, self.entries))}."


class FollowerStays(Result):
    kind = "follower stays"

    who: str

    def words(self, turn: Turn) -> str:
        return f"{code('/follower dismiss')} lets {name_of(turn, self.who)} go, if they go too."
