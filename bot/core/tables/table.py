"""Random tables and lists: a game's starter tables, and the GM's own."""

from typing import Self

from pydantic import Field, model_validator

from bot.core.dice import notation
from bot.core.documents import Model, Named

STARTER = "starter table, not the rulebook's"

MOST_ROWS = 1000
MOST_TABLES = 100  # in one campaign
COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)


class Row(Model):
    low: int
    high: int
    result: str  # in a list such as `gear`, the name
    extra: dict[str, str] = {}  # further columns, by lower-case heading


class Table(Named):
    kind = "table"
    version = 2
    bulky = True

    rows: list[Row] = Field(min_length=1, max_length=MOST_ROWS)  # in order, with no gap or overlap
    starter: bool = False
    listed: bool = False  # it came with no rolls, and was numbered in order
    shared: bool = False  # the GM has let players roll on it, though the rules keep it for the GM
    dice: str = ""  # only where its heading named other dice than the rows suggest

    @property
    def family(self) -> str:
        return Table.kind

    @property
    def rolled_with(self) -> str:
        return self.dice or usual_dice(self.rows[0].low, self.rows[-1].high)

    def can_roll(self, row: Row) -> bool:
        """A book may give a d6 a row for `7+`, which only a modifier reaches."""
        if not self.dice:
            return True
        low, high = notation.bounds(notation.read(self.dice)[0].expression)
        return row.high >= low and row.low <= high

    def roll_for(self, row: Row) -> str:
        """What stands beside a row."""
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
    """Players can neither roll on it nor learn its name."""

    kind = "table.secret"
    secret = True


def span_text(low: int, high: int) -> str:
    """With an en dash, which a spreadsheet does not take for a date."""
    return str(low) if low == high else f"{low}{' to ' if low < 0 else '–'}{high}"


def usual_dice(low: int, high: int) -> str:
    """The dice that a table from `low` to `high` is rolled with, or nothing if that is not plain."""
    if low in (0, 1):
        return f"d{high}" if low else f"d{high + 1}-1"
    if (low, high) == (11, 66):
        return "d66"
    if low in (2, 3) and high / low in COMMON_DICE:
        return f"{low}d{high // low}"
    return ""
