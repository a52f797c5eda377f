"""Bringing a table to one result in each row, when it was laid out to suit a page or damaged in copying."""

from bot.core.tables.formats.grid import Grid
from bot.core.tables.formats.headers import Parts, split_into_parts
from bot.core.tables.formats.shapes.repairs import WRAPPED_NOTE, join_wrapped_lines, restore_lost_tabs
from bot.core.tables.formats.shapes.side_by_side import stack_blocks
from bot.core.tables.formats.shapes.two_dice import read_d66_grid, read_two_dice_table


def one_result_per_row(name: str, grid: Grid) -> Parts:
    """Mend and rearrange a grid's lines, and sort them into titles, a header and rows."""
    lines = grid.lines
    # Once the GM has chosen a header, the lines come from a table that has been read and mended already.
    if grid.first_line_is_header is None:
        lines = join_wrapped_lines(restore_lost_tabs(lines))
    d66_parts = read_d66_grid(lines) or read_two_dice_table(lines)
    if d66_parts:
        return d66_parts
    parts = stack_blocks(split_into_parts(name, grid, lines))
    if len(lines) < len(grid.lines):
        parts.notes.append(WRAPPED_NOTE)
    return parts
