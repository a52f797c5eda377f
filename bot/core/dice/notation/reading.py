"""What a roll means for whoever typed it: sheet values looked up, advantage added, and limits checked."""

from dataclasses import replace

from bot.core.dice.notation.advantage import apply_advantage
from bot.core.dice.notation.limits import MOST_DICE, MOST_DIGITS, TOO_MANY_DICE
from bot.core.dice.notation.pool import DicePool
from bot.core.dice.notation.sheet import (
    NO_SHEET,
    SheetValues,
    causes_of_disadvantage,
    look_up_values,
    note_value_in_label,
)
from bot.core.dice.notation.totals import bounds
from bot.core.dice.notation.tree import NamedValue, Node, Roll
from bot.core.refusal import Refusal


def read(text: str, sheet: SheetValues = NO_SHEET) -> tuple[Roll, ...]:
    """Return the rolls that the text asks for, ready to be rolled, or refuse with the cause."""
    rolls = []
    dice_needed = 0
    for parsed in sheet.parse(text):
        roll = _apply_sheet(parsed, sheet)
        for pool in roll.pools:
            dice_needed += roll.repeats * pool.count
            roll = _with_notes_of(pool, roll)
        if dice_needed > MOST_DICE:
            raise Refusal(TOO_MANY_DICE)
        _check_totals(roll.expression)
        if roll.target is not None:
            _check_totals(roll.target)
        rolls.append(roll)
    return tuple(rolls)


def _apply_sheet(roll: Roll, sheet: SheetValues) -> Roll:
    if any(isinstance(leaf, NamedValue) for leaf in roll.leaves):
        roll = look_up_values(roll, sheet)
        causes = causes_of_disadvantage(roll, sheet)
    else:
        roll = note_value_in_label(roll, sheet)
        causes = []
    return apply_advantage(roll, causes, sheet)


def _with_notes_of(pool: DicePool, roll: Roll) -> Roll:
    """Add the notes on one of a roll's pools to the roll's own notes."""
    if pool.die == "66":
        return roll.with_note("d66: two d6, read as tens and units")
    if not pool.notes:
        return roll
    distinct_notes = dict.fromkeys([*roll.notes, *pool.notes])
    return replace(roll, notes=tuple(distinct_notes))


def _check_totals(expression: Node) -> None:
    lowest, highest = bounds(expression)
    if max(-lowest, highest) >= 10**MOST_DIGITS:
        raise Refusal(f"A total can have at most {MOST_DIGITS} digits, and that could have more.")
