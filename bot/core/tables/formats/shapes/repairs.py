"""Mending rows that were damaged in copying: a tab that became a space, or a row broken over two lines."""

from itertools import pairwise

from bot.core.tables.formats.grid import MOST_CELL, Line, has_three_or_more_words, join_broken_lines
from bot.core.tables.formats.headers import has_roll
from bot.core.tables.formats.ranges.cells import ROLL_THEN_RESULT, is_roll
from bot.core.tables.formats.ranges.sequences import follow_on, is_next_roll

WRAPPED_NOTE = "Lines with no roll were joined to the row above."


def restore_lost_tabs(lines: list[Line]) -> list[Line]:
    """Split a cell such as `3 Sun` in two, if the row above or below has a roll that leaves room for a 3."""
    if not any(_has_roll_cell(line) for line in lines):
        return lines
    mended = list(lines)
    for position, line in enumerate(lines):
        match = ROLL_THEN_RESULT.fullmatch(line.cell(0))
        if match is None or _has_roll_cell(line):
            continue
        roll = match["roll"]
        if _follows_row_above(roll, mended, position) or _leads_to_row_below(roll, mended, position):
            mended[position] = Line(line.number, [roll, match["result"], *line.cells[1:]])
    return mended


def _has_roll_cell(line: Line) -> bool:
    """Whether a line's very first cell is a roll, with something in a later cell."""
    return is_roll(line.cell(0)) and has_roll(line)


def _follows_row_above(roll: str, lines: list[Line], position: int) -> bool:
    if position == 0:
        return False
    above = lines[position - 1]
    no_blank_between = above.number + 1 == lines[position].number
    return no_blank_between and _has_roll_cell(above) and is_next_roll(above.cell(0), roll)


def _leads_to_row_below(roll: str, lines: list[Line], position: int) -> bool:
    if position + 1 == len(lines):
        return False
    below = lines[position + 1]
    return _has_roll_cell(below) and is_next_roll(roll, below.cell(0))


def join_wrapped_lines(lines: list[Line]) -> list[Line]:
    """Join a lone cell that starts in lower case to the row above, if no roll is missing from the table."""
    if not follow_on([line.cell(0) for line in lines if is_roll(line.cell(0))]):
        return lines
    rows = [lines[0]]
    for previous, line in pairwise(lines):
        joined = None
        if line.number == previous.number + 1:
            joined = _continue_row(rows[-1], line)
        if joined:
            rows[-1] = joined
        else:
            rows.append(line)
    return rows


def _continue_row(row: Line, line: Line) -> Line | None:
    """Add a line's text to a row, or return None if the line does not look like the rest of that row."""
    text = line.filled[0]
    if not is_roll(row.cell(0)) or len(line.filled) > 1 or not text[0].islower():
        return None
    column = line.cells.index(text)
    if column == 0:  # the line has lost its tabs, so it continues the row's last cell
        column = row.cells.index(row.filled[-1])
    text_so_far = row.cell(column)
    is_long_enough_to_wrap = has_three_or_more_words(text_so_far)
    if not is_long_enough_to_wrap or len(text_so_far) > MOST_CELL:
        return None
    cells = list(row.cells)
    cells[column] = join_broken_lines([text_so_far, text])
    return Line(row.number, cells)
