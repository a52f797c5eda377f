"""From a file's bytes to a table, with an account of how it was read."""

from dataclasses import dataclass

from bot.core.refusal import Refusal
from bot.core.tables.formats.columns import Listing, read_entries
from bot.core.tables.formats.grid import TOO_LONG, Cells, Line, check_size, numbered, some_of
from bot.core.tables.formats.headers import Parts, verbatim_parts
from bot.core.tables.formats.ranges import read_rolls, totals_of
from bot.core.tables.formats.shapes import one_to_a_row
from bot.core.tables.formats.sources import cells_in_file, cells_in_text
from bot.core.tables.formats.verbatim import write_verbatim
from bot.core.tables.table import MOST_ROWS, Row, Table
from bot.core.text import clip, tidy


@dataclass(frozen=True)
class Reading:
    table: Table
    header: list[str]  # as it was typed
    unsure: bool  # a list's first line could as well be its header as its first row
    header_taken: str  # in words
    left_out: list[str]
    notes: list[str]  # on each choice that was made


def read_table(name: str, data: bytes) -> Table:
    """The table in a file of any kind that we read, or a refusal that names the row at fault."""
    return read_file(name, data).table


def read_file(name: str, data: bytes) -> Reading:
    name = tidy(name, "A table's name")
    check_size(len(data))
    return _read(name, cells_in_file(name, data))


def read_paste(name: str, text: str) -> Reading:
    """Read text that was pasted into a form, which has no encoding to work out."""
    name = tidy(name, "A table's name")
    return _read(name, cells_in_text(name, text))


def with_other_header(table: Table, header: list[str]) -> Reading:
    """A list that we were unsure of, the other way: its header as a row, or else its first row as header."""
    lines = numbered([header, *([row.result, *row.extra.values()] for row in table.rows)])
    return _read(table.name, Cells(lines, headed=not header))


def _read(name: str, grid: Cells) -> Reading:
    parts = verbatim_parts(grid) if grid.verbatim else one_to_a_row(name, grid)
    entries, dice, notes = read_entries(parts, grid)
    if len(entries) > MOST_ROWS:
        raise Refusal(TOO_LONG)
    table = _table(name, entries, dice, verbatim=grid.verbatim)
    check_size(len(write_verbatim(table)))  # so that its export can always come back in
    header = parts.typed_header
    left_out = [*grid.left_out, *parts.left_out, *_rows_left_out(parts, entries, grid)]
    beyond = [table.roll_for(row) for row in table.rows if not table.can_roll(row)]
    notes += [f"Kept, though {table.dice} alone cannot roll it: {', '.join(beyond[:8])}."] if beyond else []
    return Reading(
        table,
        _aligned(header, parts),
        parts.unsure and not entries[0].roll,
        f"Header: {some_of(header.filled, 'columns', 8)}." if header else grid.origin or "No header.",
        left_out,
        [*grid.notes, *parts.notes, *notes],
    )


def _table(name: str, entries: list[Listing], heading: str, *, verbatim: bool) -> Table:
    rolls = [entry.roll for entry in entries]
    totals = [] if rolls[0] or verbatim else totals_of(heading)
    if len(totals) == len(entries) and totals[0] != 1:  # eleven lines under 2d6
        rolls = list(map(str, totals))
    if listed := not rolls[0]:
        placed, dice = [(place, place, entry) for place, entry in enumerate(entries, 1)], ""
    else:
        spans, dice = read_rolls(
            [(one.number, roll) for one, roll in zip(entries, rolls, strict=True)], heading
        )
        placed = [(span.low, span.high, entries[span.at]) for span in spans]
    rows = [Row(low=low, high=high, result=entry.result, extra=entry.extra) for low, high, entry in placed]
    return Table(name=name, rows=rows, listed=listed, dice=dice)


def _rows_left_out(parts: Parts, entries: list[Listing], grid: Cells) -> list[str]:
    read = {entry.number for entry in entries}
    lines = [*grid.skipped, *parts.titles, *(line for line in parts.body if line.number not in read)]
    texts = [clip(" ".join(line.filled), 40) for line in sorted(lines)]
    return [f"the {'line' if len(texts) == 1 else 'lines'} {some_of(texts, 'lines')}"] if texts else []


def _aligned(header: Line | None, parts: Parts) -> list[str]:
    """Its cells, less those of empty columns."""
    used = {at for line in parts.body for at, cell in enumerate(line.cells) if cell}
    return [cell for at, cell in enumerate(header.cells) if cell or at in used] if header else []
