"""Random tables and lists: a game's starter tables, and the GM's own."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.core import names
from bot.core.documents import Document, Model, Name

if TYPE_CHECKING:
    from bot.core.turn import Turn

STARTER = "starter table, not the rulebook's"


class Row(Model):
    low: int
    high: int
    result: str  # in a list such as `gear`, the name
    extra: dict[str, str] = {}  # further columns, by lower-case heading


class Table(Document):
    kind = "table"
    bulky = True

    name: Name
    rows: list[Row]  # in order, with no gap or overlap
    starter: bool = False


@dataclass(frozen=True)
class Draw:
    row: Row
    working: str  # `d20 [14]`
    text: str  # the result, with any dice in it rolled
    starter: bool


def find_table(turn: Turn, name: str) -> Table:
    """The GM's table of that name, or else the game's starter table."""
    own = turn.campaign.names(Table)
    starters = {table.name: table for table in turn.game.starter_tables()}
    found = names.choose(name, [*own, *starters], "table")
    return turn.campaign.get(Table, own[found]) if found in own else starters[found]


def draw(turn: Turn, table: Table) -> Draw:
    """Roll on a table."""
    sides = table.rows[-1].high
    face = turn.dice.roll(sides)
    row = next(row for row in table.rows if face <= row.high)
    return Draw(row, f"d{sides} [{face}]", row.result, table.starter)
