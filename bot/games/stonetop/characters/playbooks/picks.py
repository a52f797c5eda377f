"""Entering by hand the answers that show nowhere else on a sheet: Invocations, topics, marks and the like.

Any other answer is a stat, an item or a follower's figure, which has a field of its own.
"""

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters.playbooks import answers, gifts
from bot.games.stonetop.characters.playbooks.remarks import (
    BeyondAllowance,
    HasItAlready,
    MarksOnlyRecorded,
    RequirementsUnmet,
)
from bot.games.stonetop.characters.playbooks.requirements import GREATNESS, STAT_MARKS
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.feature import Ask, Feature, Requires
from bot.games.stonetop.content.playbook import asks, listable_options, on_sheets
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import STAT_NAMES, STATS, Hero, Pick

# A mark is a pick of the Would-be Hero's move Potential for Greatness: a stat, `+4 HP` or a `d8` of damage.
# These are other ways to type the marks.
_MARKS_BY_SPELLING = {
    **dict.fromkeys(["4 HP", "HP", "max HP"], "+4 HP"),
    **dict.fromkeys(["damage", "damage d8", "d8 damage"], "d8"),
    **{full_name: stat for stat, full_name in STAT_NAMES.items()},
}


def editable_asks(hero: Hero) -> list[Ask]:
    """The character's questions whose answers can be entered and removed by hand."""
    held_asks = answers.held_asks(hero)
    editable = []
    for ask in asks().values():
        if ask.id not in held_asks or not ask.options:
            continue
        if ask.id == GREATNESS or not ask.gives:
            editable.append(ask)
    return editable


def has_marks(hero: Hero) -> bool:
    """Whether the character has Potential for Greatness."""
    return GREATNESS in answers.held_asks(hero)


def chosen_for(hero: Hero, some_asks: list[Ask]) -> list[str]:
    """The names of the options that the character has for any of these questions."""
    chosen = []
    for ask in some_asks:
        chosen += answers.chosen(hero, ask)
    return chosen


def option_names(some_asks: list[Ask]) -> list[str]:
    all_names = []
    for ask in some_asks:
        all_names += [option.name for option in ask.options]
    return all_names


def spellings(hero: Hero) -> dict[str, str]:
    """The name of each option that the character could enter, by every way to type that name."""
    own_names = option_names(editable_asks(hero))
    by_spelling = {option.name: option.name for option in listable_options().values()}
    for name in own_names:
        by_spelling[name] = name
    for spelling, mark in _MARKS_BY_SPELLING.items():
        if mark in own_names:
            by_spelling[spelling] = mark
    return by_spelling


def option_called(hero: Hero, typed: str) -> str | None:
    """The name of the option that was typed in full, with or without its “The”."""
    by_spelling = spellings(hero)
    spelling = names.in_full(typed, by_spelling) or names.in_full(f"the {typed}", by_spelling)
    if spelling is None:
        return None
    return by_spelling[spelling]


def asks_offering(hero: Hero, option_name: str) -> list[Ask]:
    """The character's editable questions that have an option of this name."""
    return [ask for ask in editable_asks(hero) if option_name in option_names([ask])]


def add(turn: Turn, hero: Hero, option_name: str) -> list[Result]:
    """Enter an option on the sheet, in the place of any settled answer.

    A mark is only recorded: the stat, max HP or damage that the mark raises is left as it is.
    """
    offering = asks_offering(hero, option_name)
    if _has_already(hero, option_name, offering):
        return [HasItAlready(who=hero.id, name=option_name)]
    if not offering:  # Such as an Invocation that the GM gives to a Fox.
        hero.moves.append(option_name)
        return warn_if_unsupported(hero, listable_options()[id_of(option_name)])

    ask = _first_with_room(turn, hero, offering)
    stat_marks = [name for name in answers.chosen(hero, ask) if name in STATS]
    if option_name in STATS and len(stat_marks) >= STAT_MARKS:
        raise Refusal(f"Only {STAT_MARKS} marks raise a stat. Take one off first, as in {code('-STR')}.")
    answers.unsettle(hero, ask.id)
    hero.picks.append(Pick(of=ask.id, name=option_name))
    for option in ask.options:
        if option.name == option_name:
            gifts.note_entered_by_hand(hero, option.gift)

    if ask.id == GREATNESS:
        return [MarksOnlyRecorded()]
    if _room(turn, hero, ask) < 0:
        return [BeyondAllowance(option=option_name, entry=answers.held_asks(hero)[ask.id].entry.name)]
    return []


def remove(hero: Hero, option_name: str) -> list[Result]:
    """Take an option off the sheet, whether the option was picked or written among the moves."""
    ask_ids = [ask.id for ask in asks_offering(hero, option_name)]
    if id_of(option_name) in listable_options():
        hero.moves[:] = [move for move in hero.moves if id_of(move) != id_of(option_name)]
    for place in reversed(range(len(hero.picks))):
        pick = hero.picks[place]
        if pick.of in ask_ids and pick.name == option_name:
            del hero.picks[place]
            break
    if GREATNESS in ask_ids:
        return [MarksOnlyRecorded()]
    return []


def warn_if_unsupported(hero: Hero, option: Feature) -> list[Result]:
    """A warning if the character lacks the entry that offers this option."""
    if asks_offering(hero, option.name):
        return []
    offered_by = []
    for entry in on_sheets().values():
        if any(option in ask.options for ask in entry.asks):
            offered_by.append(entry.id)
    return [RequirementsUnmet(name=option.name, unmet=Requires(any_move=offered_by))]


def _has_already(hero: Hero, option_name: str, offering: list[Ask]) -> bool:
    if option_name in STATS:  # The same stat can be marked again.
        return False
    if option_name in chosen_for(hero, offering):
        return True
    return any(option.name == option_name for option in features.options_among(hero.moves))


def _first_with_room(turn: Turn, hero: Hero, offering: list[Ask]) -> Ask:
    """The first question that allows another option, or the very first if none does."""
    for ask in offering:
        if _room(turn, hero, ask) > 0:
            return ask
    return offering[0]


def _room(turn: Turn, hero: Hero, ask: Ask) -> int:
    """How many more options a question allows. Negative if the character has too many."""
    allowed = answers.allowance(turn, hero, answers.held_asks(hero)[ask.id])
    return allowed - len(answers.chosen(hero, ask))
