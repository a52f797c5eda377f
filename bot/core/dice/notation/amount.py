"""An amount of harm or healing: a plain number, or dice."""

from typing import NamedTuple

from bot.core import limits, numerals
from bot.core.dice.notation.reading import SheetValues, bounds, read
from bot.core.dice.notation.roller import roll_all
from bot.core.dice.notation.tree import Number, Roll
from bot.core.dice.source import Dice
from bot.core.refusal import Refusal
from bot.core.text import clip, code

_NO_VALUES = SheetValues(hint="Only /roll reads a value from a sheet, so type the number here.")


class Amount(NamedTuple):
    total: int  # never below 0
    working: str  # `2d6 [3, 4] + 1`; empty for a plain number


def check_amount(text: str) -> None:
    """Refuse whatever `roll_amount` would, without rolling."""
    _read_amount(text)


def roll_amount(text: str, dice: Dice, *, missing: int | None = None) -> Amount:
    """For healing, `missing` is what `full` comes to."""
    if missing is not None and numerals.means_full(text):
        return Amount(missing, "")
    roll = _read_amount(text)
    [result] = roll_all([roll], dice)
    working = "" if isinstance(roll.expression, Number) else result.working
    return Amount(min(max(result.total, 0), limits.NUMBER), working)


def _read_amount(text: str) -> Roll:
    figure = numerals.figure(text)
    number = numerals.number_in(figure)
    roll, *others = read(figure if number is None else str(number), _NO_VALUES)
    quoted = f"“{clip(text.strip(), 60)}”"
    if others or roll.repeats > 1 or roll.comparison or roll.label:
        raise Refusal(f"An amount is one number or one roll, such as 3 or {code('1d6+1')}, not {quoted}.")
    _, most = bounds(roll.expression, explosions=0)
    if not 0 <= most <= limits.NUMBER:
        raise Refusal(f"An amount runs from 0 to {limits.NUMBER}, so it cannot be {quoted}.")
    return roll
