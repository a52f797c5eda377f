"""A table as a CSV file that opens cleanly in a spreadsheet, and reads back as the same table."""

from bot.core.refusal import Refusal
from bot.core.tables.formats.reader import read_table
from bot.core.tables.formats.verbatim import as_csv, cells_of, write_verbatim
from bot.core.tables.table import Table


def write_table(table: Table) -> bytes:
    """Write a table in the plainest form that reads back unchanged."""
    plain = _write_plainly(table)
    if _reads_back_as(plain, table):
        return plain
    return write_verbatim(table)


def _write_plainly(table: Table) -> bytes:
    if not table.listed:
        return as_csv(cells_of(table, "result"), has_roll_column=True)
    result_heading = "name"
    if "name" in table.rows[0].extra:  # a further column has that heading already
        result_heading = "result"
    without_rolls = [cells[1:] for cells in cells_of(table, result_heading)]
    return as_csv(without_rolls, has_roll_column=False)


def _reads_back_as(data: bytes, table: Table) -> bool:
    try:
        read_back = read_table(table.name, data)
    except Refusal:
        return False
    return read_back.rows == table.rows and read_back.listed == table.listed and read_back.dice == table.dice
