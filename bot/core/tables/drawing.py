"""Rolling on a table, and on any dice in its result."""

import re
from dataclasses import dataclass

from bot.core.dice import notation
from bot.core.dice.notation.limits import MOST_DICE
from bot.core.dice.source import Dice
from bot.core.refusal import Refusal
from bot.core.tables.table import Row, Table
from bot.core.text import dotted

# Dice in a sentence. A capital D needs a count before it, as `D6` alone may be a hex.
_DICE = r"(?:[0-9]+[dD]|d)(?:[0-9]+|%)(?:k[hl]?[0-9]+)?"
_SUM = rf"{_DICE}(?:(?:–| ?[-−+x×*] ?)(?:{_DICE}|[0-9]+(?:,[0-9]{{3}})*))*"
_DICE_IN_TEXT = re.compile(rf"(?<![\w/=])(?:\({_SUM}\) ?[x×*] ?[0-9]+|{_SUM})(?!\w)")
# Dice may be what a thing has, not how many there are: `A sword (d8)`, `it deals 2d6`, `Spear, d6 damage`.
_RATING_NEXT = re.compile(
    r"(?:[(\[][^()\[\]]*|\b(?:deal(?:s|ing)?|does|damage|dmg|die|dice|rolls?|an?|your):? )$", re.IGNORECASE
)
_DAMAGE_DIE = re.compile(r"d\S+ (?:damage|dmg)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Draw:
    row: Row
    total: int
    working: str  # `d20 [14]`, and then any dice in the result
    text: str  # the result, with any dice in it rolled
    starter: bool


def draw(dice: Dice, table: Table) -> Draw:
    """Roll on a table."""
    if table.rows[0].low <= 1 and not table.dice:  # one plain die, even if it has 66 sides
        face = dice.roll(sides := table.rows[-1].high + 1 - table.rows[0].low)
        total = face - 1 + table.rows[0].low
        working = f"d{sides} [{face}]" + ("" if total == face else f" - 1 = {total}")
    else:
        [result] = notation.roll_all(notation.read(table.rolled_with), dice)
        total, working = result.total, _working(result)
    row = next((row for row in table.rows if total <= row.high), table.rows[-1])
    text, inside = _roll_inside(row.result, dice)
    return Draw(row, total, dotted(working, *inside), text, table.starter)


def _roll_inside(text: str, dice: Dice) -> tuple[str, list[str]]:
    """The text with each of its dice as their total, and the workings. Dice that cannot be rolled stay."""
    workings: list[str] = []
    dice_left = MOST_DICE

    def total(found: re.Match[str]) -> str:
        nonlocal dice_left
        try:
            [roll] = notation.read(found[0].replace(",", "").replace("x", "*"))
        except Refusal:
            return found[0]
        dice_left -= sum(pool.count for pool in roll.pools)
        if dice_left < 0:
            return found[0]
        [result] = notation.roll_all([roll], dice)
        workings.append(_working(result))
        before = text[max(found.start() - 100, 0) : found.start()]
        rating = _RATING_NEXT.search(before) or _DAMAGE_DIE.match(text, found.start())
        return f"{found[0]} → {result.total}" if rating else str(result.total)

    return _DICE_IN_TEXT.sub(total, text), workings


def _working(result: notation.Result) -> str:
    if len(result.throws[0].faces) > 20:
        return f"{result.roll} = {result.total}"
    lone = (
        len(result.roll.leaves) == 1
        and result.throws[0].faces == [result.total]
        and result.throws[0].pool.die != "66"
    )
    return result.working if lone else f"{result.working} = {result.total}"
