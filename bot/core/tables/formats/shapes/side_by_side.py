"""Tables that save space by standing blocks of columns side by side: `1 | Fog | 4 | Hail`."""

from dataclasses import replace

from bot.core.tables.formats.grid import MOST_COLUMNS, Line, majority, used_columns
from bot.core.tables.formats.headers import Parts
from bot.core.tables.formats.headings import headings_of, padded_headings, roll_columns
from bot.core.tables.formats.ranges.cells import ROLL_THEN_RESULT, is_range, is_roll
from bot.core.tables.formats.ranges.sequences import follow_on

_STACKED_NOTE = "Its columns stood side by side, and were read as one table."

_ROWS_PER_MISTAKE = 8  # stacked rolls may have one gap or overlap for this many rows
_MOST_COLUMNS_STACKED = 3 * MOST_COLUMNS  # room for three blocks of the greatest width
_FEWEST_NUMBERED_CELLS = 4  # with fewer cells, the numbers could follow on by chance

# The columns of one block.
_Block = list[int]


def stack_blocks(parts: Parts) -> Parts:
    """Put blocks of columns under each other, if the blocks are parts of one table."""
    rows = [line for line in parts.body if len(line.filled) > 1]
    headings = []
    if parts.header:
        headings = headings_of(parts.header)
    used = used_columns(headings, rows)
    if not rows or len(used) > _MOST_COLUMNS_STACKED:
        return parts

    numbered_cells = _cells_as_rows(parts.body)
    if numbered_cells:
        return _with_stacked_body(parts, None, numbered_cells)

    headings = padded_headings(headings, used[-1])
    first_doubtful_column = None
    for blocks in _ways_to_divide(used):
        stacked = _stack(rows, blocks)
        if _is_one_table(stacked, headings, blocks, _mistakes_allowed(rows, blocks, stacked)):
            other_lines = [line for line in parts.body if len(line.filled) < 2]
            return _with_stacked_body(parts, _header_of_block(parts.header, blocks[0]), stacked + other_lines)
        # Blocks that would be one table but for a few mistakes are left as they are, with a note.
        mistakes_if_lenient = 1 + len(stacked) // _ROWS_PER_MISTAKE
        if len(rows) > 1 and _is_one_table(stacked, headings, blocks, mistakes_if_lenient):
            second_block = blocks[1]
            first_doubtful_column = second_block[0]

    if first_doubtful_column is None:
        return parts
    note = (
        f"Column {first_doubtful_column + 1} and those after it were kept as further columns. If they are "
        "more rows of the table, mend their rolls so that they carry on with no gap or overlap."
    )
    return replace(parts, notes=[*parts.notes, note])


def _with_stacked_body(parts: Parts, header: Line | None, body: list[Line]) -> Parts:
    return replace(parts, header=header, caption=parts.typed_header, body=body, notes=[_STACKED_NOTE])


def _cells_as_rows(body: list[Line]) -> list[Line]:
    """Make a row of each cell, if every cell holds its own roll, as in `1. Fog | 4. Hail`."""
    rows = []
    for line in body:
        for cell in line.filled:
            match = ROLL_THEN_RESULT.fullmatch(cell)
            if match is None or is_roll(cell):
                return []
            rows.append(Line(line.number, [match["roll"], match["result"]]))
    if len(rows) >= _FEWEST_NUMBERED_CELLS and follow_on([row.cells[0] for row in rows]):
        return rows
    return []


def _ways_to_divide(columns: list[int]) -> list[list[_Block]]:
    """List each way to divide the columns into several blocks of equal width, narrowest blocks first."""
    ways = []
    for width in range(2, len(columns) // 2 + 1):
        if len(columns) % width == 0:
            ways.append([columns[start : start + width] for start in range(0, len(columns), width)])
    return ways


def _stack(rows: list[Line], blocks: list[_Block]) -> list[Line]:
    stacked = []
    for block in blocks:
        for row in rows:
            cells = [row.cell(column) for column in block]
            if any(cells):
                stacked.append(Line(row.number, cells))
    return stacked


def _header_of_block(header: Line | None, block: _Block) -> Line | None:
    if header is None:
        return None
    return Line(header.number, [header.cell(column) for column in block])


def _mistakes_allowed(rows: list[Line], blocks: list[_Block], stacked: list[Line]) -> int:
    """Allow only a few mistakes, as a short column of prices may nearly carry on from the rolls by chance.

    Prices are not ranges, so at least one mistake is allowed if every block has a range.
    """
    allowed = len(stacked) // _ROWS_PER_MISTAKE
    if all(_has_a_range(rows, block) for block in blocks):
        return max(allowed, 1)
    return allowed


def _has_a_range(rows: list[Line], block: _Block) -> bool:
    return any(any(is_range(row.cell(column)) for column in block) for row in rows)


def _is_one_table(stacked: list[Line], headings: list[str], blocks: list[_Block], mistakes: int) -> bool:
    """Whether the blocks repeat the same headings, or have rolls that carry on from block to block."""
    roll_column = _first_column_of_rolls(stacked, width=len(blocks[0]))
    if roll_column is None:
        return False
    first_headings, *later_headings = [[headings[column] for column in block] for block in blocks]
    if all(first_headings) and all(later == first_headings for later in later_headings):
        return True

    # Under a heading such as "price", numbers are not rolls even if they happen to carry on from the rolls.
    for later in later_headings:
        heading = later[roll_column]
        if heading and heading != first_headings[roll_column] and not roll_columns([heading]):
            return False

    result_column = 0  # the results are in the block's first column that is not the rolls
    if roll_column == 0:
        result_column = 1
    if not majority(not is_roll(line.cell(result_column)) for line in stacked):
        return False
    rolls = [line.cell(roll_column) for line in stacked if is_roll(line.cell(roll_column))]
    rows_without_a_roll = len(stacked) - len(rolls)
    return rows_without_a_roll <= mistakes and follow_on(rolls, mistakes=mistakes)


def _first_column_of_rolls(lines: list[Line], width: int) -> int | None:
    for column in range(width):
        if majority(is_roll(line.cell(column)) for line in lines):
            return column
    return None
