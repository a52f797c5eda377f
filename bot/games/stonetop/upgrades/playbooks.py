"""Up to version 3, the rules guessed what a player had entered by hand. These steps make each guess once.

Most guesses read only the sheet's own body, so a sheet and its old undo images agree. The guess at a crew
or an animal companion also reads the followers, so an undo image copies that guess from the saved sheet.
"""

from collections import Counter

from bot.core import names
from bot.core.campaign import Campaign
from bot.core.upgrading import Body
from bot.games.stonetop import features
from bot.games.stonetop.characters.playbooks import companions, questions
from bot.games.stonetop.characters.playbooks.companions import COMPANION, CREW, INSERTS
from bot.games.stonetop.content import playbook
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.feature import Ask, Feature
from bot.games.stonetop.content.playbook import asks, crew, everything, on_sheets, playbook_called
from bot.games.stonetop.state import Follower, Hero
from bot.games.stonetop.upgrades.saved_sheets import saved_sheet

# An insert is the crew or the animal companion. Each has a word that gives it away in a follower's name or
# tags.
_WORD_IN_NAME = {CREW: "crew", COMPANION: "companion"}


def state_what_was_guessed(hero: Body, campaign: Campaign) -> Body:
    """Turn a version 3 character's `started`, `listed` and nameless picks into today's facts."""
    _note_gifts_due(hero)
    _move_background_out_of_moves(hero)
    hero["settled"] = []
    _settle_written_down_entries(hero)
    _settle_nameless_picks(hero)
    _note_hp_counted_already(hero)
    hero["named_companions"] = _named_companions(hero, campaign)
    return hero


def note_origin(follower: Body) -> Body:
    """Version 3 knew Hounds, Afon and the like by their names, so as not to give them twice."""
    origin = companions.origin_of_name(follower.get("name", ""))
    if follower.get("leader") and not follower.get("origin") and origin not in INSERTS:
        follower["origin"] = origin
    return follower


# Gifts


def _note_gifts_due(hero: Body) -> None:
    """A sheet that was not `started` had been given nothing of its playbook's."""
    was_started = hero.pop("started", False)
    book = playbook_called(hero.get("playbook", ""))
    hero["gifts_due"] = []
    if book and not was_started:
        hero["gifts_due"].append(book.id)


def _move_background_out_of_moves(hero: Body) -> None:
    """The first sheets had no other place for a background. Its gift waited for Finish sheet."""
    if hero.get("background"):
        return
    for name in hero.get("moves", []):
        background = playbook.features("backgrounds").get(id_of(name))
        if background:
            hero["moves"].remove(name)
            hero["background"] = background.name
            hero["gifts_due"].append(background.id)
            return


def _note_hp_counted_already(hero: Body) -> None:
    """Version 3 gave no HP to a sheet whose max HP was above the book's by just the HP that was to come."""
    book = playbook_called(hero.get("playbook", ""))
    if book is None:
        return
    by_the_book = book.hp + sum(entry.gift.hp for entry in _held(hero))
    surplus = hero.get("max_hp", 0) - by_the_book
    if any(entry.gift.hp == surplus for entry in everything()):
        hero["hp_counted_already"] = surplus


def _held(hero: Body) -> tuple[Feature, ...]:
    entry_names = (hero.get("background", ""), *hero.get("moves", []), *hero.get("specials", []))
    picks = tuple((pick["of"], pick["name"]) for pick in hero["picks"])
    return features.held_by(features.Holding(entry_names, picks, counter_names=(), item_kinds=()))


# Settled answers


def _settle_written_down_entries(hero: Body) -> None:
    """An entry in `listed` was only written down, so its questions that give something were not asked."""
    listed_ids = Counter(id_of(name) for name in hero.pop("listed", []))
    entry_names = (hero.get("background", ""), *hero.get("moves", []), *hero.get("specials", []))
    held_ids = Counter(id_of(name) for name in entry_names)
    for entry_id, times in (listed_ids & held_ids).items():
        if entry_id not in on_sheets():
            continue
        for ask in on_sheets()[entry_id].asks:
            for _ in range(_answers_written_down(hero, ask, times, listed_ids)):
                hero["settled"].append({"of": ask.id, "picks_before": 0})


def _answers_written_down(hero: Body, ask: Ask, times: int, listed_ids: Counter[str]) -> int:
    """How many answers to a question came with an entry that was written down so many times."""
    if ask.borrow:
        borrowable = questions.borrowable_moves(hero.get("playbook", ""), ask)
        return min(times, sum(listed_ids[move.id] for move in borrowable))
    if ask.gives:
        return ask.count * times
    return 0


def _settle_nameless_picks(hero: Body) -> None:
    """A pick with no name was the By hand button. An Invocation among the moves stood for such a pick."""
    old_picks = hero.get("picks", [])
    hero["picks"] = [pick for pick in old_picks if pick.get("name")]
    stand_ins = _options_only_among_moves(hero)
    picks_so_far: Counter[str] = Counter()
    for pick in old_picks:
        question_id = pick["of"]
        if pick.get("name"):
            picks_so_far[question_id] += 1
        elif stand_ins[question_id]:
            stand_ins[question_id] -= 1
        else:
            hero["settled"].append({"of": question_id, "picks_before": picks_so_far[question_id]})


def _options_only_among_moves(hero: Body) -> Counter[str]:
    """For each question, how many of its options are written among the moves and were not picked."""
    counts: Counter[str] = Counter()
    for option in features.options_among(hero.get("moves", [])):
        for ask in asks().values():
            if option in ask.options and {"of": ask.id, "name": option.name} not in hero["picks"]:
                counts[ask.id] += 1
    return counts


# The crew and the animal companion


def _named_companions(hero: Body, campaign: Campaign) -> dict[str, str]:
    """The ids of the followers that are the character's crew and animal companion, by insert."""
    saved = saved_sheet(campaign, hero.get("id", ""))
    if isinstance(saved, Hero):
        return dict(saved.named_companions)
    follower_ids = {}
    for insert in INSERTS:
        follower = _presumed_companion(hero, insert, campaign)
        if follower:
            follower_ids[insert] = follower.id
    return follower_ids


def _presumed_companion(hero: Body, insert: str, campaign: Campaign) -> Follower | None:
    """The follower that version 3 took for the crew or the companion, because no other follower could be.

    The dead and the dismissed are counted, so that nobody steps into their place.
    """
    ever_led = [follower for follower in campaign.all(Follower) if follower.leader == hero.get("id", "")]
    if any(follower.origin == insert for follower in ever_led):
        return None
    candidates = []
    for follower in ever_led:
        is_group = bool(follower.members)
        must_be_a_group = insert == CREW  # an animal companion is a lone follower
        if is_group == must_be_a_group and _was_added_by_hand(hero, follower):
            candidates.append(follower)

    fitting = [follower for follower in candidates if _is_called(follower, _WORD_IN_NAME[insert])]
    if not fitting:
        fitting = [follower for follower in candidates if _looks_the_part(hero, follower, insert)]
    if len(fitting) != 1:
        return None
    return fitting[0]


def _was_added_by_hand(hero: Body, follower: Follower) -> bool:
    """Whether a player added this follower, and no entry of the character's gave it.

    The follower is upgraded already, so an origin such as `good-dog` may have come from `note_origin`.
    """
    if not follower.origin:
        return True
    if follower.origin != companions.origin_of_name(follower.name):
        return False
    brought = [entry.gift.follower for entry in _held(hero) if entry.gift.follower]
    return all(companions.origin_of(block) != follower.origin for block in brought)


def _is_called(follower: Follower, word: str) -> bool:
    """Whether the word is in the follower's name or in any of its tags."""
    return any(names.place_in(text, word) >= 0 for text in (follower.name, *follower.tags))


def _looks_the_part(hero: Body, follower: Follower, insert: str) -> bool:
    """Whether version 3 took a follower for the crew or the companion, though it was not called that.

    A follower needed fewer signs if the move was only written down, or was settled by hand.
    """
    first_question = on_sheets()[insert].asks[0]
    was_kept_by_hand = any(answer["of"] == first_question.id for answer in hero["settled"])
    if insert == COMPANION:
        return was_kept_by_hand

    is_about_six_strong = len(follower.members) >= crew().members - 1
    crew_tags = {option.id for option in first_question.options}
    has_a_crew_tag = any(id_of(tag) in crew_tags for tag in follower.tags)
    if was_kept_by_hand:
        return is_about_six_strong or has_a_crew_tag
    is_marshal = playbook_called(hero.get("playbook", "")) is playbook_called("Marshal")
    return is_marshal and is_about_six_strong and has_a_crew_tag
