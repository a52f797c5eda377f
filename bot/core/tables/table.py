"""Random tables and lists: a game's starter tables, and the GM's own."""

from typing import Self

from pydantic import Field, model_validator

from bot.core.dice import notation
from bot.core.documents import Model, Named

# A starter table comes with the bot, and serves until the GM imports a table of the same name.
STARTER = "starter table, not the rulebook's"  # what a card calls such a table

MOST_ROWS = 1000
COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)  # by their sides
D66_LOWEST = 11  # A d66 is two d6 that are read as tens and units.
D66_HIGHEST = 66


class Row(Model):
    """A result, and the lowest and highest totals that give that result."""

    low: int
    high: int
    result: str  # in a list such as `gear`, the name
    extra: dict[str, str] = {}  # the further columns, by lower-case heading


class Table(Named):
    kind = "table"
    version = 2
    bulky = True

    rows: list[Row] = Field(min_length=1, max_length=MOST_ROWS)  # in order, with no gap or overlap
    starter: bool = False  # the table came with the bot, and is not the GM's own
    listed: bool = False  # the rows came with no rolls, and were numbered in order
    shared: bool = False  # the GM lets players roll on this table, though the rules keep it for the GM
    dice: str = ""  # set only if the heading named other dice than the rows suggest

    @property
    def family(self) -> str:
        """A secret table and a public table share one set of names."""
        return Table.kind

    @property
    def rolled_with(self) -> str:
        """The table's dice, such as `2d6`."""
        return self.dice or usual_dice(self.rows[0].low, self.rows[-1].high)

    def can_roll(self, row: Row) -> bool:
        """Whether the table's dice can reach a row. A book may give a d6 a row for `7+`, for modifiers."""
        if not self.dice:
            return True
        lowest, highest = notation.bounds(notation.read(self.dice)[0].expression)
        return row.high >= lowest and row.low <= highest

    def roll_for(self, row: Row) -> str:
        """Write the roll that stands beside a row, such as `1–3` or `7+`."""
        if row is self.rows[-1] and not self.can_roll(row):
            return f"{row.low}+"
        if row is self.rows[0] and not self.can_roll(row):
            return f"{row.high} or less"
        return span_text(row.low, row.high)

    @model_validator(mode="after")
    def _has_dice(self) -> Self:
        if not self.rolled_with:
            raise ValueError("no dice fit its rows")
        return self


class SecretTable(Table):
    """A table that players can neither roll on nor learn the name of."""

    kind = "table.secret"
    secret = True


def span_text(low: int, high: int) -> str:
    """Write a range of totals. A spreadsheet takes `1-3` for a date, so the dash is an en dash."""
    if low == high:
        return str(low)
    if low < 0:
        return f"{low} to {high}"
    return f"{low}–{high}"


def usual_dice(low: int, high: int) -> str:
    """Name the dice for a table that runs from `low` to `high`, or return nothing if no dice are obvious."""
    if low == 0:
        return f"d{high + 1}-1"
    if low == 1:
        return f"d{high}"
    if (low, high) == (D66_LOWEST, D66_HIGHEST):
        return "d66"
    # The lowest total is the number of dice: 2 to 12 is 2d6, and 3 to 18 is 3d6.
    if low in (2, 3) and high / low in COMMON_DICE:
        return f"{low}d{high // low}"
    return ""
