"""Tables as people save and paste them.

`reader` takes a file through these steps:

1. `sources` turns the bytes into a `grid` of cells.
2. `shapes` rearranges the grid to have one result in each row, and has `headers` find its header.
3. `columns` tells the rolls from the results, by their cells and by the words in `headings`.
4. `typed_rows` reads each row, with `weights` for a list that has odds.
5. `ranges` reads the rolls, and checks that they cover the dice.

`export` writes a table as a file again.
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
