"""Finding the cells in a file or a pasted text of any kind."""

from dataclasses import replace

from bot.core.tables.formats.grid import Cells
from bot.core.tables.formats.sources.encoding import NOT_UNICODE, decode, tidy_text
from bot.core.tables.formats.sources.layouts import read_text
from bot.core.tables.formats.sources.tabletops import read_foundry, read_roll20
from bot.core.tables.formats.sources.workbook import is_workbook, read_workbook
from bot.core.tables.formats.verbatim import read_verbatim


def cells_in_file(name: str, data: bytes) -> Cells:
    """If the file holds several tables, `name` chooses among them."""
    if is_workbook(data):
        return read_workbook(name, data)
    decoded = decode(data)
    cells = cells_in_text(name, decoded.text)
    if decoded.is_unicode:
        return cells
    return replace(cells, notes=[NOT_UNICODE, *cells.notes])


def cells_in_text(name: str, text: str) -> Cells:
    """If the text holds several tables, `name` chooses among them."""
    text = tidy_text(text)
    return read_verbatim(text) or read_foundry(name, text) or read_roll20(name, text) or read_text(text)
