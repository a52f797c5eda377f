"""An amount of harm or healing: a plain number, or dice."""

from typing import NamedTuple

from bot.core import limits, numerals
from bot.core.dice.notation.reading import read
from bot.core.dice.notation.roller import roll_all
from bot.core.dice.notation.sheet import SheetValues
from bot.core.dice.notation.totals import bounds
from bot.core.dice.notation.tree import Number, Roll
from bot.core.dice.source import Dice
from bot.core.refusal import Refusal
from bot.core.text import clip, code

_NO_VALUES = SheetValues(hint=f"Only {code('/roll')} reads a value from a sheet, so type the number here.")


class Amount(NamedTuple):
    total: int  # never below 0
    working: str  # such as `2d6 [3, 4] + 1`; empty for a plain number


def check_amount(text: str) -> None:
    """Refuse any text that `roll_amount` would refuse, without rolling."""
    _read_amount(text)


def roll_amount(text: str, dice: Dice, *, missing: int | None = None) -> Amount:
    """Read an amount, and roll any dice in it. For healing, `missing` is the amount that `full` means."""
    if missing is not None and numerals.means_full(text):
        return Amount(missing, "")
    roll = _read_amount(text)
    [result] = roll_all([roll], dice)
    total = min(max(result.total, 0), limits.NUMBER)
    if isinstance(roll.expression, Number):
        return Amount(total, "")
    return Amount(total, result.working)


def _read_amount(text: str) -> Roll:
    figure = numerals.figure(text)
    number = numerals.number_in(figure)
    if number is not None:
        figure = str(number)  # the notation reads neither `two` nor `1,000`
    roll, *other_rolls = read(figure, _NO_VALUES)

    quoted = f"“{clip(text.strip(), 60)}”"
    if other_rolls or roll.repeats > 1 or roll.comparison or roll.label:
        raise Refusal(f"An amount is one number or one roll, such as 3 or {code('1d6+1')}, not {quoted}.")
    # Explosions are ignored here, or `d20!` would be refused as too high. `roll_amount` caps the total.
    _, highest = bounds(roll.expression, explosions=0)
    if not 0 <= highest <= limits.NUMBER:
        raise Refusal(f"An amount runs from 0 to {limits.NUMBER}, so it cannot be {quoted}.")
    return roll
