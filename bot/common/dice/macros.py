"""A player's own named rolls, and turning text that names them into dice notation.

A macro becomes plain notation before it is rolled. So Roll again repeats those dice, whoever presses the
button and whatever has become of the macro.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core import names
from bot.core.dice import notation
from bot.core.dice.notation import Roll, SheetValues
from bot.core.dice.notation.limits import MOST_CHARACTERS
from bot.core.dice.notation.modes import write_modes
from bot.core.dice.notation.tree import as_notation
from bot.core.refusal import Refusal
from bot.core.text import clip, code, dotted, listing

# A macro's name, which ends where notation could begin: the `sword` of `sword+2`.
NAME = re.compile(
    r"(?:[^-−–—+*/×÷<>=≤≥;,#!(){}\[\]`⇒]"
    r"|(?<=\w)-(?=[^\W\d])(?!d[\d%])"  # the hyphen of `war-axe`, but not the minus of `sword-d4`
    r")*",
    re.IGNORECASE,
)
# The start of text that can only be notation: `+wis`, `(`, `2d6`, `3x d20`, `max(`. The letters w, к and д
# are what German and Russian players write for the d of `2d6`.
_NOTATION_FIRST = re.compile(r"\s*([-+({\[`]|[\d x#]*(d ?(\d|%|f\b)|[wкд] ?\d|m(ax|in) ?\())", re.IGNORECASE)
# `3x sword`
_REPEATED = re.compile(r"(?P<repeats>[1-9][0-9]?) ?[x×#] ?(?P<rest>.+)", re.IGNORECASE)
# The start of text that multiplies or divides a macro: the `*2` of `sword*2`.
_MULTIPLIES = re.compile(r" ?([*/×÷]|x ?\d)")

# rapidfuzz's score above which the text is a misspelt longer name, and not a shorter name with a label.
_MISSPELLING_SCORE = 85
_MOST_SUGGESTED = 5  # macros named in a "Did you mean"


@dataclass(frozen=True)
class Macro:
    name: str
    dice: str  # as typed; any stats are read when the macro is rolled


@dataclass(frozen=True)
class Expansion:
    """Typed text with its macros replaced by their dice."""

    text: str
    heading: str = ""  # the macros' names and any label; empty if the text named no macro
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class _MacroUse:
    """A macro with what was typed around its name, such as `3x sword+2`."""

    macro: Macro
    suffix: str  # the text after the name
    repeats: int = 1


class _ExpandedUse(NamedTuple):
    rolls: list[Roll]
    heading: str
    notes: list[str]


def may_name_a_macro(typed: str) -> bool:
    """Whether the text could name a macro. Text that starts with dice need not wait for macros to load."""
    return not _NOTATION_FIRST.match(typed)


def is_notation(typed: str, sheet: SheetValues) -> bool:
    """Whether the text can be rolled as it stands, with dice in each of its rolls."""
    try:
        return all(roll.pools for roll in notation.read(typed, sheet))
    except Refusal:
        return False


def expand(typed: str, saved: Sequence[Macro], sheet: SheetValues) -> Expansion:
    """Replace the macros in the text with their dice. No macro can change the meaning of valid notation."""
    if not saved or len(typed) > MOST_CHARACTERS or is_notation(typed, sheet):
        return Expansion(typed)
    uses = _find_uses(typed, saved, sheet)
    if not uses:
        return Expansion(typed)
    first_use = uses[0]
    if len(uses) == 1 and not first_use.suffix and first_use.repeats == 1:
        return Expansion(first_use.macro.dice, first_use.macro.name)

    rolls = []
    headings = []
    notes = []
    for use in uses:
        expanded = _expand_use(use, sheet)
        rolls.extend(expanded.rolls)
        headings.append(expanded.heading)
        notes.extend(expanded.notes)
    return Expansion(_write_rolls(rolls, sheet), "; ".join(headings), notes)


@contextmanager
def explaining(expansion: Expansion, saved: Sequence[Macro]) -> Iterator[None]:
    """Reword a refusal of expanded text, to name the macro that was used or that may have been misspelt."""
    try:
        yield
    except Refusal as refusal:
        if expansion.heading:
            raise Refusal(f"{expansion.heading} is {code(expansion.text)}. {refusal}") from None
        macro_names = [macro.name for macro in saved]
        typed_name, _advantage, _disadvantage = notation.modes_in(_leading_name(expansion.text))
        similar = names.matches(typed_name, macro_names) or names.near(typed_name, macro_names)
        if similar:
            raise _did_you_mean(typed_name, similar) from None
        raise


def _did_you_mean(typed: str, similar: Sequence[str]) -> Refusal:
    suggestions = listing(similar[:_MOST_SUGGESTED], "or")
    return Refusal(f"You have no macro called “{clip(typed, 60)}”. Did you mean {suggestions}?")


def _find_uses(typed: str, saved: Sequence[Macro], sheet: SheetValues) -> list[_MacroUse]:
    """Find the macro that the text starts with, and any further macros, as in `sword; dagger`."""
    end = _end_of_first_use(typed, saved)
    use = _leading_use(typed[:end], saved)
    if use is None:
        return []
    _refuse_misspelt_longer_name(use, saved, sheet)
    return [use, *_find_uses(typed[end + 1 :], saved, sheet)]


def _end_of_first_use(typed: str, saved: Sequence[Macro]) -> int:
    """Return the position of the first `;` or `,` that another macro follows, or else the text's length."""
    before_label, _, _ = typed.partition(" #")
    for position, character in enumerate(before_label):
        if character in ";," and _leading_use(typed[position + 1 :], saved):
            return position
    return len(typed)


def _refuse_misspelt_longer_name(use: _MacroUse, saved: Sequence[Macro], sheet: SheetValues) -> None:
    """Refuse `sword of fier` if there is a `sword of fire`, and do not roll `sword` with a label."""
    typed_words = use.macro.name + _leading_name(use.suffix)
    all_words, _advantage, _disadvantage = notation.modes_in(typed_words, sheet.advantage)
    if len(all_words) <= len(use.macro.name):  # No word follows the name, except perhaps `adv` or `dis`.
        return
    prefix = names.fold(use.macro.name) + " "
    longer_names = [macro.name for macro in saved if names.fold(macro.name).startswith(prefix)]
    similar = names.matches(all_words, longer_names) or names.near(
        all_words, longer_names, _MISSPELLING_SCORE
    )
    if similar:
        raise _did_you_mean(all_words, similar)


def _leading_name(typed: str) -> str:
    """Return as much of the start of the text as could be a macro's name."""
    match = NAME.match(typed)
    if match is None:
        return ""
    return match[0]


def _leading_use(typed: str, saved: Sequence[Macro]) -> _MacroUse | None:
    """Find the macro with the longest name that the text starts with. Only case and plurals may differ."""
    typed = " ".join(typed.split())
    find_name = names.speller(macro.name for macro in saved)
    word_ends = [word.end() for word in re.finditer(r"\S+", _leading_name(typed))]
    for end in reversed(word_ends):
        name = find_name(typed[:end])
        if name:
            return _MacroUse(_macro_called(name, saved), typed[end:])

    repeated = _REPEATED.fullmatch(typed)
    if repeated is None:
        return None
    use = _leading_use(repeated["rest"], saved)
    if use is None:
        return None
    return replace(use, repeats=use.repeats * int(repeated["repeats"]))


def _macro_called(name: str, saved: Sequence[Macro]) -> Macro:
    """Return the macro with this name. Refuses if several macros have the name and their dice differ.

    In a direct message, `saved` has the macros of every server, so several macros may share a name.
    """
    namesakes = [macro for macro in saved if names.fold(macro.name) == names.fold(name)]
    different_dice = dict.fromkeys(code(macro.dice) for macro in namesakes)
    if len(different_dice) > 1:
        raise Refusal(f"Your {name} is {listing(different_dice, 'or')}, by server. Type the dice.")
    return namesakes[-1]


def _expand_use(use: _MacroUse, sheet: SheetValues) -> _ExpandedUse:
    """Apply the text after a macro's name to the macro's first roll, which is usually an attack."""
    first_roll, *later_rolls = sheet.parse(use.macro.dice)
    with_suffix, *added_rolls = sheet.parse(_join_suffix(first_roll, use.suffix, sheet))
    changed_roll = replace(
        first_roll,
        expression=with_suffix.expression,
        advantage=first_roll.advantage or with_suffix.advantage,
        disadvantage=first_roll.disadvantage or with_suffix.disadvantage,
    )
    if with_suffix.comparison:
        changed_roll = replace(changed_roll, comparison=with_suffix.comparison, target=with_suffix.target)

    notes = list(with_suffix.notes)
    if later_rolls and changed_roll != first_roll:
        notes.append("what follows the name changes only the first roll")
    # A player who types `save+2` for a roll such as `d20<=STR` may expect the 2 to be added to STR.
    is_rolled_under = changed_roll.comparison.startswith("<")
    if is_rolled_under and changed_roll.expression != first_roll.expression:
        notes.append("the change is to the dice, and not to their target")

    rolls = [replace(roll, repeats=roll.repeats * use.repeats) for roll in (changed_roll, *later_rolls)]
    return _ExpandedUse(rolls + added_rolls, dotted(use.macro.name, with_suffix.label), notes)


def _join_suffix(roll: Roll, suffix: str, sheet: SheetValues) -> str:
    """Write a roll's expression, followed by the text that was typed after the macro's name."""
    expression = as_notation(roll.expression)
    if not roll.pools and not sheet.rolls_under:
        expression = f"2d6+{expression}"  # as the notation reads `+wis`
    if _MULTIPLIES.match(suffix):
        return f"({expression}){suffix}"
    return f"{expression} {suffix}"


def _write_rolls(rolls: Sequence[Roll], sheet: SheetValues) -> str:
    """Write rolls as notation that reads back as the same dice.

    A `#` makes all the rest of the text a label, so only the last roll's label can follow a `#`. An earlier
    label is written as bare words. If the parser would misread those words, the earlier labels are left out.
    """
    *earlier_rolls, last_roll = rolls
    last_text = _without_label(last_roll)
    if last_roll.label:
        last_text += f" # {last_roll.label}"
    labelled = [f"{_without_label(roll)} {roll.label}".rstrip() for roll in earlier_rolls]
    unlabelled = [_without_label(roll) for roll in earlier_rolls]
    wanted = [_without_label(roll) for roll in rolls]

    def reads_back(text: str) -> bool:
        return [_without_label(roll) for roll in sheet.parse(text)] == wanted

    text = "; ".join([*labelled, last_text])
    with suppress(Refusal):
        if reads_back(text):
            return text
    text = "; ".join([*unlabelled, last_text])
    if reads_back(text):  # a refusal from the parser says more than the refusal below
        return text
    raise Refusal(f"I cannot put {code(clip(text, 200))} together. Roll its parts one at a time.")


def _without_label(roll: Roll) -> str:
    return str(roll) + write_modes(roll.advantage, roll.disadvantage)
