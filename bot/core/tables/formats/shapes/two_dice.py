"""Tables that are looked up by two dice. Two d6 are read as a d66, and any other pair of dice is refused."""

import re
from itertools import chain

from bot.core.refusal import Refusal
from bot.core.tables.formats.grid import HEADING_LENGTH, MOST_TITLE_LINES, Line
from bot.core.tables.formats.headers import Parts, has_roll
from bot.core.tables.formats.headings import DICE
from bot.core.tables.formats.ranges.cells import d6_faces, is_roll
from bot.core.text import clip

_GRID_NOTE = "It was read as a grid for d66: the tens down the side, and the units across the top."
_D6_FACES = [1, 2, 3, 4, 5, 6]
_MOST_GRID_ROWS = 6  # a row for each face of the tens die
_MOST_GRID_COLUMNS = 7  # the rows' labels, and a column for each face of the units die
_LINES_SEARCHED_FOR_TWO_DICE = 4

_D66 = re.compile(r"\bd66\b", re.IGNORECASE)
# The label of a grid's row that leaves a place for the units: `30`, `3x`, `3_`.
_TENS_LABEL = re.compile(r"^(?P<tens>[1-6])[0x_]$")
# Two dice in one cell: `d6, d8`, `Roll d4 then d10`.
_TWO_DICE = re.compile(
    rf"(?:dice|roll)?[:( ]*{DICE.pattern} ?(?:[;,/\\x×&]|and|then) ?{DICE.pattern}\)?", re.IGNORECASE
)


def read_d66_grid(lines: list[Line]) -> Parts | None:
    """Read a grid with one d6 down the side for the tens, and another across the top for the units."""
    for position, top in enumerate(lines[:MOST_TITLE_LINES]):
        # One line more than a grid can have is taken, so that a longer table is not mistaken for a grid.
        first_row = position + 1
        lines_below = lines[first_row : first_row + _MOST_GRID_ROWS + 1]
        rows = [line for line in lines_below if len(line.filled) > 1]
        body = _rows_of_grid(top, rows)
        if body:
            other_lines = [line for line in lines if line is not top and line not in rows]
            return Parts(None, body, titles=other_lines, caption=top, dice="d66", notes=[_GRID_NOTE])
    return None


def _rows_of_grid(top: Line, rows: list[Line]) -> list[Line]:
    """Turn each cell of a grid into a row with its roll. Lines that are not a d66 grid give no rows."""
    if not 2 <= len(rows) <= _MOST_GRID_ROWS or len(top.filled) > _MOST_GRID_COLUMNS:
        return []
    units_by_column = [d6_faces(label) for label in _column_labels(top)]
    labelled_rows = _with_row_labels(top, rows)
    tens_by_row = [d6_faces(_TENS_LABEL.sub(r"\g<tens>", row.cells[0])) for row in labelled_rows]
    if not _cover_a_d6(units_by_column) or not _cover_a_d6(tens_by_row):
        return []

    body = []
    for row, tens_faces in zip(labelled_rows, tens_by_row, strict=True):
        results = row.cells[1:]
        if len(results) != len(units_by_column):
            raise Refusal(f"Row {row.number} of that grid needs one result under each of its numbers.")
        for tens in tens_faces:
            for units, result in zip(units_by_column, results, strict=True):
                body.append(Line(row.number, [_d66_range(tens, units), result]))
    return body


def _column_labels(top: Line) -> list[str]:
    first_cell, *other_cells = top.filled
    if is_roll(first_cell):  # the corner is empty
        return top.filled
    if not other_cells and _D66.search(first_cell):  # a grid that is titled d66 needs no labels
        return [str(face) for face in _D6_FACES]
    return other_cells


def _with_row_labels(top: Line, rows: list[Line]) -> list[Line]:
    """Drop the rows' empty cells. Under a mere title, six rows of six results are given the labels 1 to 6."""
    is_bare_grid = len(top.filled) == 1 and len(rows) == 6 and all(len(row.filled) == 6 for row in rows)
    if is_bare_grid:
        return [Line(row.number, [str(tens), *row.filled]) for tens, row in enumerate(rows, 1)]
    return [Line(row.number, row.filled) for row in rows]


def _cover_a_d6(faces_by_label: list[list[int]]) -> bool:
    """Whether several labels name the faces of a d6, in order and once each."""
    if len(faces_by_label) < 2 or not all(faces_by_label):
        return False
    return list(chain.from_iterable(faces_by_label)) == _D6_FACES


def _d66_range(tens: int, units: list[int]) -> str:
    return f"{tens}{units[0]}-{tens}{units[-1]}"


def read_two_dice_table(lines: list[Line]) -> Parts | None:
    """Read a table with a column for each of two d6. Refuse any other table that is headed by two dice."""
    for position, line in enumerate(lines[:_LINES_SEARCHED_FOR_TWO_DICE]):
        is_past_the_header = has_roll(line) or (position > 0 and len(lines[position - 1].filled) > 1)
        if is_past_the_header:
            break
        cells = [cell[:HEADING_LENGTH] for cell in line.filled]
        below = lines[position + 1 :]

        if _has_a_column_for_each_die(cells, below):
            body = _rows_of_two_d6(line, below)
            if not body:
                raise _takes_one_die(line, f"{cells[0]} and {cells[1]}")
            header = Line(line.number, ["d66", *line.cells[2:]])
            return Parts(header, body, titles=lines[:position], caption=line)

        may_be_header = len(cells) > 1 or position == 0
        if may_be_header and _TWO_DICE.fullmatch(cells[0]):
            raise _takes_one_die(line, cells[0])
    return None


def _has_a_column_for_each_die(cells: list[str], below: list[Line]) -> bool:
    """Whether the first two cells are dice. A second cell like `d6 Sky` must have numbers below it."""
    if len(cells) < 2:
        return False
    second_die, space, _ = cells[1].partition(" ")
    if not DICE.fullmatch(cells[0]) or not DICE.fullmatch(second_die):
        return False
    return not space or all(line.cell(1)[:1].isdigit() for line in below)


def _rows_of_two_d6(header: Line, lines: list[Line]) -> list[Line]:
    """Join a column of tens and a column of units into d66 rolls. Any other columns give no rows."""
    if not all(heading.lower() in ("d6", "1d6") for heading in header.cells[:2]):
        return []
    body = []
    tens_faces: list[int] = []
    for line in lines:
        if line.cell(0):  # the tens are often given only where they change
            tens_faces = d6_faces(line.cell(0))
        units = d6_faces(line.cell(1))
        if not tens_faces or not units:
            return []
        for tens in tens_faces:
            body.append(Line(line.number, [_d66_range(tens, units), *line.cells[2:]]))
    return body


def _takes_one_die(header: Line, dice: str) -> Refusal:
    return Refusal(
        f"Row {header.number} heads the table with two dice, “{clip(dice, 40)}”, but a table takes one. "
        "If they are added, write them as d6+d6; if they are tens and units, number the rows 11 to 66; "
        "or else import a table for each."
    )
