"""From a file's bytes to a table, with an account of how the file was read."""

from dataclasses import dataclass

from bot.core.refusal import Refusal
from bot.core.tables.formats.grid import (
    TOO_LONG,
    Grid,
    check_size,
    number_lines,
    quote_some,
    used_columns,
)
from bot.core.tables.formats.headers import Parts
from bot.core.tables.formats.ranges.coverage import read_rolls, totals_of
from bot.core.tables.formats.shapes import one_result_per_row
from bot.core.tables.formats.sources import grid_in_file, grid_in_text
from bot.core.tables.formats.typed_rows import TypedRow, read_typed_rows
from bot.core.tables.formats.verbatim import write_verbatim
from bot.core.tables.table import MOST_ROWS, Row, Table
from bot.core.text import clip, tidy

_UNREACHABLE_ROLLS_SHOWN = 8


@dataclass(frozen=True)
class Reading:
    """A table, and all that the GM should be told about how it was read."""

    table: Table
    header: list[str]  # the header's cells, as they were typed
    unsure: bool  # a list's first line could as well be its header as its first row
    header_taken: str  # a sentence that says what was taken as the header
    left_out: list[str]  # each line, column or sheet that is not in the table, in words
    notes: list[str]  # a sentence on each choice that was made


def read_table(name: str, data: bytes) -> Table:
    """Read the table in a file, where no account of the reading is wanted."""
    return read_file(name, data).table


def read_file(name: str, data: bytes) -> Reading:
    """Read a file of any supported kind, or refuse and name the row at fault."""
    name = tidy(name, "A table's name")
    check_size(len(data))
    return _read_grid(name, grid_in_file(name, data))


def read_paste(name: str, text: str) -> Reading:
    """Read text that was pasted into a form, which has no encoding to work out."""
    name = tidy(name, "A table's name")
    return _read_grid(name, grid_in_text(name, text))


def with_other_header(table: Table, header: list[str]) -> Reading:
    """Read a list again, because the GM says that its first line was taken the wrong way.

    `header` has the cells that were taken as the header, which now become a row. If `header` is empty, the
    list's first row becomes the header.
    """
    rows = [header]
    for row in table.rows:
        rows.append([row.result, *row.extra.values()])
    return _read_grid(table.name, Grid(number_lines(rows), first_line_is_header=not header))


def _read_grid(name: str, grid: Grid) -> Reading:
    parts = _parts_of(name, grid)
    typed = read_typed_rows(parts, grid)
    if len(typed.rows) > MOST_ROWS:
        raise Refusal(TOO_LONG)
    rows = typed.rows
    if not grid.verbatim:
        rows = _with_rolls_from_dice(rows, typed.dice)
    table = _build_table(name, rows, typed.dice)
    check_size(len(write_verbatim(table)))  # so that the table's export can always be imported

    came_with_rolls = bool(typed.rows[0].roll)
    return Reading(
        table,
        header=_header_cells(parts),
        unsure=parts.unsure and not came_with_rolls,
        header_taken=_describe_header(parts, grid),
        left_out=[*grid.left_out, *typed.left_out, *_lines_left_out(parts, rows, grid)],
        notes=[*grid.notes, *parts.notes, *typed.notes, *_notes_on_unreachable_rows(table)],
    )


def _parts_of(name: str, grid: Grid) -> Parts:
    if grid.verbatim:
        return Parts(header=grid.lines[0], body=grid.lines[1:])
    return one_result_per_row(name, grid)


def _with_rolls_from_dice(rows: list[TypedRow], dice: str) -> list[TypedRow]:
    """Number a list by its dice if it has a line for each total, such as eleven lines under `2d6`."""
    if rows[0].roll:
        return rows
    totals = totals_of(dice)
    if len(totals) != len(rows):
        return rows
    if totals[0] == 1:  # a list is numbered from 1 anyway, so the list can stay a list
        return rows
    return [row._replace(roll=str(total)) for row, total in zip(rows, totals, strict=True)]


def _build_table(name: str, typed_rows: list[TypedRow], heading_dice: str) -> Table:
    rows = []
    if not typed_rows[0].roll:
        for number, typed in enumerate(typed_rows, 1):
            rows.append(Row(low=number, high=number, result=typed.result, extra=typed.extra))
        return Table(name=name, rows=rows, listed=True)

    spans, dice = read_rolls([(typed.number, typed.roll) for typed in typed_rows], heading_dice)
    for span in spans:
        typed = typed_rows[span.position]
        rows.append(Row(low=span.low, high=span.high, result=typed.result, extra=typed.extra))
    return Table(name=name, rows=rows, dice=dice)


def _header_cells(parts: Parts) -> list[str]:
    """Return the header's cells, without the cells of empty columns."""
    header = parts.typed_header
    if header is None:
        return []
    used = set(used_columns(header.cells, parts.body))
    return [cell for column, cell in enumerate(header.cells) if column in used]


def _describe_header(parts: Parts, grid: Grid) -> str:
    header = parts.typed_header
    if header is None and grid.other_tool:
        return f"No header: it is a table from {grid.other_tool}."
    if header is None:
        return "No header."
    return f"Header: {quote_some(header.filled, 'columns', most_shown=8)}."


def _lines_left_out(parts: Parts, rows: list[TypedRow], grid: Grid) -> list[str]:
    numbers_read = {row.number for row in rows}
    unread = [line for line in parts.body if line.number not in numbers_read]
    lines = sorted([*grid.skipped, *parts.titles, *unread])
    texts = [clip(" ".join(line.filled), 40) for line in lines]
    if not texts:
        return []
    if len(texts) == 1:
        return [f"the line {quote_some(texts, 'lines')}"]
    return [f"the lines {quote_some(texts, 'lines')}"]


def _notes_on_unreachable_rows(table: Table) -> list[str]:
    rolls = [table.roll_for(row) for row in table.rows if not table.can_roll(row)]
    if not rolls:
        return []
    return [f"Kept, though {table.dice} alone cannot roll it: {', '.join(rolls[:_UNREACHABLE_ROLLS_SHOWN])}."]
