"""/macro save, list and remove. Macros are the player's own and in no campaign, so there is no Undo."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.common.dice import macros, rolls
from bot.common.dice.macros import Macro
from bot.common.list_pages import page_of
from bot.common.undo.questions import last_action_changed_macros
from bot.core import limits, names
from bot.core.card import Card
from bot.core.dice.notation import Modifier, Roll, SheetValues
from bot.core.dice.notation.grammar import EXAMPLE
from bot.core.dice.notation.tree import NamedValue
from bot.core.events import ChangedMacros
from bot.core.refusal import Refusal
from bot.core.text import bold, clip, code, dotted, plural, tidy, unstopped
from bot.core.turn import Turn

TURN_PAGE = "macros"  # the name of the shortcut of the list's Previous and Next buttons

_MACROS_ON_A_PAGE = 8
_EXAMPLE_COMMAND = code("/macro save name:sword dice:d20+2; d8")


@dataclass(frozen=True)
class MacroEdit:
    """A reply, and the change to the player's macros that the store is to make."""

    card: Card
    gone: Macro | None = None  # the macro to delete
    new: Macro | None = None  # the macro to save


def save(saved: Sequence[Macro], name: str, dice: str, sheet: SheetValues) -> MacroEdit:
    """Save a macro, in place of any macro with the same name."""
    name = _checked_name(name, sheet)
    dice = _checked_dice(macros.expand(dice, saved, sheet).text, sheet)
    old = _saved_as(name, saved)
    if old is None and len(saved) >= limits.MACROS:
        raise Refusal(
            f"You can have {limits.MACROS} macros on a server. Make room with {code('/macro remove')}."
        )
    earlier_dice = ""
    if old and old.dice != dice:
        earlier_dice = f"Until now it was {code(old.dice)}."
    lines = [
        f"{code(f'/roll {name}')} now rolls {code(dice)}.",
        earlier_dice,
        f"As it reads here: {rolls.preview(dice, sheet).line}",
    ]
    return MacroEdit(Card(f"Macro · {name}", lines, private=True), gone=old, new=Macro(name, dice))


def remove(saved: Sequence[Macro], name: str) -> MacroEdit:
    hint = ""
    if not saved:
        hint = f"Save one with {_EXAMPLE_COMMAND}."
    old = names.exactly(name, {macro.name: macro for macro in saved}, "macro of yours", hint)
    command = code(f"/macro save name:{old.name} dice:{old.dice}")
    return MacroEdit(
        Card(f"Macro removed · {old.name}", [f"To have it back: {command}"], private=True), gone=old
    )


def show(saved: Sequence[Macro], sheet: SheetValues, page_index: int = 0) -> Card:
    if not saved:
        return Card("Your macros", [f"None yet. Save one with {_EXAMPLE_COMMAND}."], private=True)
    page = page_of(saved, page_index, _MACROS_ON_A_PAGE)
    lines = []
    for macro in page.items:
        line = f"{bold(macro.name)} {code(macro.dice)}"
        if macros.is_notation(macro.name, sheet):
            line += " (not here, where that names a stat)"
        lines.append(line)
    return Card(
        "Your macros",
        lines,
        footer=dotted(f"{plural(len(saved), 'macro')} of {limits.MACROS}", page.position),
        hint=f"{code('/roll')} takes the name.",
        controls=page.buttons(TURN_PAGE),
        private=True,
    )


def history_needs_a_note(turn: Turn) -> bool:
    """Whether the actor's next `/undo` might take back a change in this campaign in place of a macro."""
    if last_action_changed_macros(turn):
        return False
    return turn.is_gm or turn.journal.last_action(turn.actor.id) is not None


def note_in_history(turn: Turn) -> Card:
    """Record that the actor changed a macro, so that `/undo` asks first. The entry names no macro."""
    turn.note(ChangedMacros())
    return Card("Changed a macro", secret=True, undoable=False)


def _saved_as(name: str, saved: Sequence[Macro]) -> Macro | None:
    for macro in saved:
        if names.fold(macro.name) == names.fold(name):
            return macro
    return None


def _checked_name(typed: str, sheet: SheetValues) -> str:
    name = tidy(unstopped(typed), "A macro's name", limits.MACRO_NAME)
    if not macros.may_name_a_macro(name) or macros.is_notation(name, sheet) or name.isdigit():
        raise Refusal(
            f"{code(name)} already means something to {code('/roll')}. "
            f"Choose a word, as in {_EXAMPLE_COMMAND}."
        )
    if not macros.NAME.fullmatch(name):
        raise Refusal(f"A macro's name cannot hold signs such as {code('+ - ; ( #')}, which go with dice.")
    return name


def _checked_dice(typed: str, sheet: SheetValues) -> str:
    """Return a macro's dice as they are to be stored, or refuse dice that could never be rolled.

    The dice may name any stat, as they may be rolled from another sheet. But a lone word, with no dice and
    no plus sign, must be a stat on this sheet.
    """
    dice = tidy(typed, "A macro's dice", limits.MACRO_DICE)
    parsed = sheet.parse(dice)
    if macros.is_notation(dice, sheet):
        return dice
    stats = _stand_in_stats(parsed)
    all_have_dice = all(roll.pools for roll in parsed)  # A pool is a set of like dice, such as `2d6`.
    if stats and not all_have_dice and not dice.startswith("+"):
        raise Refusal(f"There are no dice in “{clip(dice, 60)}”. {EXAMPLE}")
    # The dice are read only so that any fault in them is refused now.
    rolls.read(dice, replace(sheet, modifiers=stats, rolls_under=False))
    return dice


def _stand_in_stats(parsed: Sequence[Roll]) -> dict[str, Modifier]:
    """Give a value of 1 to each stat that the rolls name, so that the rolls can be checked with no sheet."""
    stats = {}
    for roll in parsed:
        for leaf in roll.leaves:
            if isinstance(leaf, NamedValue):
                stats[leaf.typed] = Modifier(1)
    return stats
