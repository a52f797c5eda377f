"""Rolling on a table, and rolling any dice in the result."""

import re
from dataclasses import dataclass

from bot.core.dice import notation
from bot.core.dice.notation.limits import MOST_DICE
from bot.core.dice.source import Dice
from bot.core.refusal import Refusal
from bot.core.tables.table import Row, Table
from bot.core.text import dotted

_MOST_FACES_SHOWN = 20
_CHARACTERS_BEFORE_A_RATING = 100  # how far back `_BEFORE_A_RATING` is looked for

# `2d6`, `d%`, `4d6kh3`. A capital D needs a count before it, as `D6` alone may be a hex on a map.
_DICE = r"(?:[0-9]+[dD]|d)(?:[0-9]+|%)(?:k[hl]?[0-9]+)?"
# `2d6+1`, `1d4 x 1,000`
_SUM = rf"{_DICE}(?:(?:–| ?[-−+x×*] ?)(?:{_DICE}|[0-9]+(?:,[0-9]{{3}})*))*"
# A sum, or a multiplied sum such as `(1d6+1) x 10`, that is not part of a word or a link.
_DICE_IN_TEXT = re.compile(rf"(?<![\w/=])(?:\({_SUM}\) ?[x×*] ?[0-9]+|{_SUM})(?!\w)")
# A rating is dice that describe a thing, such as a sword's damage die, and that must stay in the text.
# This is the text before a rating: `A sword (`, `it deals `.
_BEFORE_A_RATING = re.compile(
    r"(?:[(\[][^()\[\]]*|\b(?:deal(?:s|ing)?|does|damage|dmg|die|dice|rolls?|an?|your):? )$", re.IGNORECASE
)
# The `d6 damage` of `Spear, d6 damage`.
_DAMAGE_DIE = re.compile(r"d\S+ (?:damage|dmg)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Draw:
    """One roll on a table."""

    row: Row
    total: int
    working: str  # such as `d20 [14]`, and then the working of any dice in the result
    text: str  # the result, with any dice in it rolled
    starter: bool  # whether the table is a starter table


def draw(dice: Dice, table: Table) -> Draw:
    """Roll on a table."""
    if table.rows[0].low <= 1 and not table.dice:
        total, working = _roll_one_die(dice, table)
    else:
        [result] = notation.roll_all(notation.read(table.rolled_with), dice)
        total, working = result.total, _working(result)
    row = _row_for(total, table)
    text, further_workings = _roll_dice_in_text(row.result, dice)
    return Draw(row, total, dotted(working, *further_workings), text, table.starter)


def _roll_one_die(dice: Dice, table: Table) -> tuple[int, str]:
    """Roll for a table that starts at 0 or 1. The notation is not used, as the die may have 66 sides."""
    lowest = table.rows[0].low
    sides = table.rows[-1].high - lowest + 1
    face = dice.roll(sides)
    total = lowest + face - 1
    working = f"d{sides} [{face}]"
    if total != face:  # the table starts at 0
        working += f" - 1 = {total}"
    return total, working


def _row_for(total: int, table: Table) -> Row:
    for row in table.rows:
        if total <= row.high:
            return row
    return table.rows[-1]


def _roll_dice_in_text(text: str, dice: Dice) -> tuple[str, list[str]]:
    """Replace the dice in a text with their totals. Return the new text and the working of each roll.

    Dice that cannot be rolled, or that are past the limit on dice, stay as they are.
    """
    workings: list[str] = []
    dice_left = MOST_DICE

    def roll_match(match: re.Match[str]) -> str:
        nonlocal dice_left
        written = match[0]
        try:
            [roll] = notation.read(written.replace(",", "").replace("x", "*"))
        except Refusal:
            return written
        dice_left -= sum(pool.count for pool in roll.pools)
        if dice_left < 0:
            return written
        [result] = notation.roll_all([roll], dice)
        workings.append(_working(result))
        if _may_be_a_rating(text, match.start()):
            return f"{written} → {result.total}"
        return str(result.total)

    return _DICE_IN_TEXT.sub(roll_match, text), workings


def _may_be_a_rating(text: str, start: int) -> bool:
    """Whether the dice at `start` may be a thing's own, as in `A sword (d8)`, and not a number of things."""
    text_before = text[max(start - _CHARACTERS_BEFORE_A_RATING, 0) : start]
    return bool(_BEFORE_A_RATING.search(text_before) or _DAMAGE_DIE.match(text, start))


def _working(result: notation.Result) -> str:
    first_throw = result.throws[0]
    if len(first_throw.faces) > _MOST_FACES_SHOWN:
        return f"{result.roll} = {result.total}"
    is_one_die = len(result.roll.leaves) == 1 and first_throw.pool.die != "66"
    if is_one_die and first_throw.faces == [result.total]:
        return result.working  # the face is the total
    return f"{result.working} = {result.total}"
