"""Reading each line of a table's body as a roll, a result and further cells."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from bot.core.refusal import Refusal
from bot.core.tables.formats.amounts import join_amounts
from bot.core.tables.formats.columns import Columns, find_columns, verbatim_columns
from bot.core.tables.formats.grid import (
    COMMENT,
    MOST_CELL,
    MOST_COLUMNS,
    Grid,
    Line,
    remove_formula_guard,
    used_columns,
)
from bot.core.tables.formats.headers import Parts
from bot.core.tables.formats.headings import (
    WEIGHT_HEADINGS,
    dice_in,
    headings_of,
    padded_headings,
    roll_columns,
)
from bot.core.tables.formats.ranges.cells import is_roll
from bot.core.tables.formats.unused_odds import notes_on_unused_odds
from bot.core.tables.formats.weights import rolls_from_weights
from bot.core.text import clip

# The `, ` of `1, 000`, where a number was split at its comma and joined again.
_SPLIT_THOUSANDS = re.compile(r"(?<=\d), (?=\d{3}\b)")


class TypedRow(NamedTuple):
    """A row whose roll is still text."""

    number: int  # the number of the row's line in the file
    roll: str  # empty in a list
    result: str
    extra: dict[str, str]  # the cells of any other columns, by heading


@dataclass(frozen=True)
class TypedRows:
    rows: list[TypedRow]
    dice: str  # the dice that the header names, if any
    left_out: list[str]  # the columns that are not in the table, in words
    notes: list[str]  # sentences for the import's card


def read_typed_rows(parts: Parts, grid: Grid) -> TypedRows:
    """Read a table's body, or refuse with the number of the first row that cannot be read."""
    header, body = parts.header, parts.body
    if not body:
        raise Refusal("That table has no rows. Give each result a line, such as “1-3, A late frost”.")
    if grid.delimiter:
        width = _expected_width(parts, grid)
        body = [_rejoin_last_cell(line, width, grid.delimiter, header) for line in body]
    headings, used = _headings_and_used_columns(header, body)

    if grid.verbatim:
        columns = verbatim_columns(headings, used, body)
    else:
        columns = find_columns(headings, used, _without_total(body, used))
        body = _only_rows(body, columns)
    rows = [_read_row(line, columns, header) for line in body]

    left_out = []
    if columns.row_numbers is not None:
        left_out.append(f"column {columns.row_numbers + 1}, which only numbers the rows")
    notes = _notes_on_columns(columns, headings, rows, grid)
    if columns.weight is not None:
        weighted_rows = _with_rolls_from_weights(rows, body, columns.weight)
        return TypedRows(weighted_rows, dice="", left_out=left_out, notes=notes)
    return TypedRows(rows, _dice_in_header(header, headings, columns) or parts.dice, left_out, notes)


def _expected_width(parts: Parts, grid: Grid) -> int:
    """Count the cells that each line should have."""
    if parts.header:
        return len(parts.header.cells)
    roll_and_result = 2
    if grid.typed_by_hand:  # any further delimiter is punctuation within the result
        return roll_and_result
    narrowest = min(len(line.cells) for line in parts.body)
    return max(roll_and_result, narrowest)


def _rejoin_last_cell(line: Line, width: int, delimiter: str, header: Line | None) -> Line:
    """Mend a line such as `4,Rain, then hail`, whose last cell holds the delimiter but has no quotes."""
    if not any(line.cells[width:]):
        return line
    if header and width > 2:  # any of several cells could be the cell that was split
        raise Refusal(
            f"Row {line.number} has more cells than the header has headings. "
            f"Put quotation marks round any text with a “{delimiter}” in it."
        )
    separator = delimiter
    if delimiter.isascii():  # a space follows `,` and `;`, but not the commas of other scripts
        separator += " "
    pieces = [piece for piece in line.cells[width - 1 :] if piece]
    last_cell = _SPLIT_THOUSANDS.sub(",", separator.join(pieces))
    return Line(line.number, [*line.cells[: width - 1], last_cell])


def _headings_and_used_columns(header: Line | None, body: list[Line]) -> tuple[list[str], list[int]]:
    """Return a heading for each column, which may be empty, and the columns that hold anything."""
    headings = []
    if header:
        headings = headings_of(header)
    used = used_columns(headings, body)
    if len(used) > MOST_COLUMNS:
        raise Refusal(f"A table can have at most {MOST_COLUMNS} columns, and that has {len(used)}.")
    return padded_headings(headings, used[-1]), used


def _only_rows(body: list[Line], columns: Columns) -> list[Line]:
    """Leave out the lines that are not rows: notes in a table with rolls, and the total under a list."""
    if columns.rolls:
        roll_column = columns.rolls[0]
        return _without_comments(_without_footnotes(body, roll_column), roll_column)
    if columns.further or columns.weight is not None:
        return _without_total(body, columns.results)
    return body


def _without_total(body: list[Line], columns: list[int]) -> list[Line]:
    """Leave out the last line if it says `Total` in any of these columns."""
    last_cells = [body[-1].cell(column).lower().strip(":") for column in columns]
    if len(body) > 1 and "total" in last_cells:
        return body[:-1]
    return body


def _without_footnotes(body: list[Line], roll_column: int) -> list[Line]:
    """Leave out the text under the last roll, if a blank line sets that text apart from the table."""
    roll_positions = [position for position, line in enumerate(body) if is_roll(line.cell(roll_column))]
    if not roll_positions or roll_positions[-1] == len(body) - 1:
        return body
    end = roll_positions[-1] + 1
    last_row, next_line = body[end - 1], body[end]
    if next_line.number > last_row.number + 1 and len(next_line.filled) == 1:
        return body[:end]
    return body


def _without_comments(body: list[Line], roll_column: int) -> list[Line]:
    """Leave out the comments, unless there is nothing but comments."""
    rows = [line for line in body if not COMMENT.match(line.cell(roll_column))]
    return rows or body


def _read_row(line: Line, columns: Columns, header: Line | None) -> TypedRow:
    roll = columns.roll_in(line)
    if header and len(columns.results) > 1:
        result = join_amounts(line, columns.results, header)
    else:
        result = remove_formula_guard(line.cell(columns.results[0]))
    extra = {heading: remove_formula_guard(line.cell(column)) for heading, column in columns.further.items()}

    if any(len(cell) > MOST_CELL for cell in (roll, result, *extra.values())):
        raise Refusal(f"Row {line.number} is too long: a cell can hold at most {MOST_CELL:,} characters.")
    if columns.rolls and not is_roll(roll):
        problem = "has no roll"
        if roll:
            problem = f"has “{clip(roll, 40)}” where its roll should be"
        raise Refusal(f"Row {line.number} {problem}. A roll looks like 7, 1-3, 4 to 6 or 19+.")
    if not result:
        raise Refusal(f"Row {line.number} has no result. Write one, even if it is only “Nothing”.")
    return TypedRow(line.number, roll, result, extra)


def _with_rolls_from_weights(rows: list[TypedRow], body: list[Line], weight_column: int) -> list[TypedRow]:
    """Give each row the roll for its weight, and leave out the rows that weigh nothing."""
    rolls = rolls_from_weights(body, weight_column)
    return [row._replace(roll=roll) for row, roll in zip(rows, rolls, strict=True) if roll]


def _dice_in_header(header: Line | None, headings: list[str], columns: Columns) -> str:
    """Return the dice that head the roll column, even if that column is empty."""
    headed_for_rolls = columns.rolls or roll_columns(headings)
    if header is None or not headed_for_rolls:
        return ""
    return dice_in(header.cell(headed_for_rolls[0]))


def _notes_on_columns(columns: Columns, headings: list[str], rows: list[TypedRow], grid: Grid) -> list[str]:
    if grid.verbatim:
        return []
    if columns.weight is not None:
        if grid.other_tool:  # another tool's weights can mean nothing but odds
            return []
        if headings[columns.weight] in WEIGHT_HEADINGS:
            return ["Its weights set the odds. If they are how heavy things are, head that column “load”."]
        return ["Its weights set the odds."]
    if len(columns.results) > 1:
        return ["Each result was put together from the amounts in its row."]
    if columns.rolls:
        return []
    further_columns = {}
    for heading in columns.further:
        further_columns[heading] = [row.extra[heading] for row in rows]
    return notes_on_unused_odds([row.result for row in rows], further_columns)
