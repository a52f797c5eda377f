"""The answers that a sheet has to its playbook's questions, and how many answers each question allows.

An answer is a pick, or an option written among the moves, or the player's word that the answer is settled.
"""

from typing import NamedTuple

from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.content.feature import Ask, Feature
from bot.games.stonetop.content.playbook import playbook_called
from bot.games.stonetop.state import Hero, Pick, SettledAnswer
from bot.games.stonetop.sums import total_bonus


class HeldAsk(NamedTuple):
    """A question that one of a character's entries asks."""

    ask: Ask
    entry: Feature
    times: int  # how often the entry was taken


def playbook_and_entries(hero: Hero) -> list[Feature]:
    """All that can give a character something, or ask them something."""
    book = playbook_called(hero.playbook)
    if book is None:
        return list(features.held(hero))
    return [book, *features.held(hero)]


def held_asks(hero: Hero) -> dict[str, HeldAsk]:
    """Every question that a character's playbook and entries ask, answered or not, by the question's id."""
    asks_by_id: dict[str, HeldAsk] = {}
    for entry in playbook_and_entries(hero):
        for ask in entry.asks:
            times = 1
            if ask.id in asks_by_id:
                times += asks_by_id[ask.id].times
            asks_by_id[ask.id] = HeldAsk(ask, entry, times)
    return asks_by_id


def allowance(turn: Turn, hero: Hero, held: HeldAsk) -> int:
    """How many answers a question allows the character."""
    ask = held.ask
    for_each_further_taking = ask.count
    if ask.again is not None:
        for_each_further_taking = ask.again
    allowed = ask.count + for_each_further_taking * (held.times - 1)

    if ask.more:  # the name of a sum, through which other entries add picks
        allowed += total_bonus(turn, ask.more, hero)
    # Each of `ask.levels` adds a pick, except any level from before another playbook's entry was taken.
    first_level = hero.gained_at.get(held.entry.id, 1)
    for level in ask.levels:
        if first_level <= level <= hero.level:
            allowed += 1
    return allowed


def picked(hero: Hero, question_id: str) -> list[str]:
    """The names of the options that were picked for a question, oldest first."""
    return [pick.name for pick in hero.picks if pick.of == question_id]


def written_among_moves(hero: Hero, ask: Ask) -> list[str]:
    """The names of a question's options that are in the list of moves, and were not also picked."""
    picked_names = picked(hero, ask.id)
    written = []
    for option in features.options_among(hero.moves):
        if option in ask.options and option.name not in picked_names:
            written.append(option.name)
    return written


def chosen(hero: Hero, ask: Ask) -> list[str]:
    """The names of a question's options that the character has, whether picked or written down."""
    return [*picked(hero, ask.id), *written_among_moves(hero, ask)]


def settled_count(hero: Hero, question_id: str) -> int:
    return sum(answer.of == question_id for answer in hero.settled)


def answer_count(hero: Hero, ask: Ask) -> int:
    return len(chosen(hero, ask)) + settled_count(hero, ask.id)


def settle(hero: Hero, question_id: str, count: int) -> None:
    """Record the player's word that so many answers to a question need not be asked for."""
    picks_before = len(picked(hero, question_id))
    for _ in range(count):
        hero.settled.append(SettledAnswer(of=question_id, picks_before=picks_before))


def unsettle(hero: Hero, question_id: str) -> None:
    """Remove a question's newest settled answer, if the question has any."""
    for place in reversed(range(len(hero.settled))):
        if hero.settled[place].of == question_id:
            del hero.settled[place]
            return


def drop_newest(hero: Hero, question_id: str) -> Pick | None:
    """Remove a question's newest answer. Returns the answer if it was a pick, and None if it was settled."""
    places = [place for place, pick in enumerate(hero.picks) if pick.of == question_id]
    for answer in hero.settled:
        has_no_later_pick = answer.picks_before >= len(places)
        if answer.of == question_id and has_no_later_pick:
            unsettle(hero, question_id)
            return None
    if not places:
        return None
    return hero.picks.pop(places[-1])
