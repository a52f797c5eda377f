"""Joining the rows of a numbered list that a PDF has broken over several lines."""

from bot.core.tables.formats.grid import COMMENT, Grid, Line, has_three_or_more_words, join_broken_lines
from bot.core.tables.formats.ranges.cells import is_roll
from bot.core.tables.formats.shapes.repairs import WRAPPED_NOTE


def join_wrapped_rows(lines: list[Line]) -> Grid:
    """Join each row to the lines that continue it, and skip a title that each page repeats.

    A row has two cells, its roll and its result. Any other line has one cell.
    """
    row_positions = [position for position, line in enumerate(lines) if _is_row(line)]
    first_row, last_row = row_positions[0], row_positions[-1]
    titles = {line.cells[0] for line in lines[:first_row]}

    groups: list[list[Line]] = []  # each group is a line, and then any lines that continue that line
    skipped = []
    for position, line in enumerate(lines):
        if position < first_row or _is_row(line):
            groups.append([line])
        elif line.cells[0] in titles:
            skipped.append(line)
        elif _continues(groups[-1], line, is_below_last_row=position > last_row):
            groups[-1].append(line)
        else:
            groups.append([line])

    notes = []
    if any(len(group) > 1 for group in groups):
        notes.append(WRAPPED_NOTE)
    return Grid([_join_group(group) for group in groups], skipped=skipped, notes=notes)


def _is_row(line: Line) -> bool:
    return len(line.cells) > 1


def _continues(group: list[Line], line: Line, *, is_below_last_row: bool) -> bool:
    """Whether a line with no roll continues the row that `group` starts with."""
    text = line.cells[0]
    if not _is_row(group[0]) or is_roll(text) or COMMENT.match(text):
        return False
    if text[0].islower():
        return True
    above = group[-1]
    if line.number > above.number + 1:  # there is a blank line between them
        return False
    if not is_below_last_row:
        return True
    # Below the last row, a line may be a note or a row that has lost its roll, so only prose is joined.
    return has_three_or_more_words(above.cells[-1]) or text.endswith(".")


def _join_group(group: list[Line]) -> Line:
    first_line = group[0]
    text = join_broken_lines([line.cells[-1] for line in group])
    return Line(first_line.number, [*first_line.cells[:-1], text])
