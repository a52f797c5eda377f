"""Finding the grid of cells in a file or a pasted text of any kind."""

from dataclasses import replace

from bot.core.tables.formats.grid import Grid
from bot.core.tables.formats.sources.encoding import NOT_UNICODE, decode, tidy_text
from bot.core.tables.formats.sources.layouts import read_text
from bot.core.tables.formats.sources.tabletops import read_foundry, read_roll20
from bot.core.tables.formats.sources.workbook import is_workbook, read_workbook
from bot.core.tables.formats.verbatim import read_verbatim


def grid_in_file(name: str, data: bytes) -> Grid:
    """Read the cells of a file. If the file holds several tables, `name` chooses among them."""
    if is_workbook(data):
        return read_workbook(name, data)
    decoded = decode(data)
    grid = grid_in_text(name, decoded.text)
    if decoded.is_unicode:
        return grid
    return replace(grid, notes=[NOT_UNICODE, *grid.notes])


def grid_in_text(name: str, text: str) -> Grid:
    """Read the cells of a text. If the text holds several tables, `name` chooses among them."""
    text = tidy_text(text)
    return read_verbatim(text) or read_foundry(name, text) or read_roll20(name, text) or read_text(text)
