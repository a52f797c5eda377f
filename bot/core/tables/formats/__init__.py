"""Tables as people save and paste them.

Bytes become a grid of cells (`sources`). Its header is found (`headers`), it is brought to one result a row
(`shapes`), its columns are told apart (`columns`), and its rolls are read and checked (`ranges`, `weights`).
"""

from bot.core.tables.formats.export import write_table
from bot.core.tables.formats.grid import check_size
from bot.core.tables.formats.reader import Reading, read_file, read_paste, read_table, with_other_header

__all__ = [
    "Reading",
    "check_size",
    "read_file",
    "read_paste",
    "read_table",
    "with_other_header",
    "write_table",
]
