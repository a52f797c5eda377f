"""Writing a table as CSV, and the verbatim form of that CSV, which is read back with no guessing.

A table is exported verbatim if guessing would change the table on the way back in.
"""

import csv
import io
import re

from bot.core.tables.formats.grid import Grid, add_formula_guard, number_lines
from bot.core.tables.table import Table

_VERBATIM_HEADING = "result (as written)"
# `roll,result (as written)` or `roll (2d6),result (as written)`
_VERBATIM_HEADER = re.compile(rf"roll(?: \([^,\n]+\))?,{re.escape(_VERBATIM_HEADING)}[,\n]")
_CHARACTERS_SEARCHED_FOR_HEADER = 200
# Some spreadsheets split at a semicolon too, which would let a formula start in the middle of a cell.
# A bar or a backtick could pass for Markdown on the way back in.
_RISKY_CHARACTER = re.compile("[;|`]")


def cells_of(table: Table, result_heading: str) -> list[list[str]]:
    """Lay out a table's header and rows as cells. The rolls of a list are left blank."""
    further_headings: dict[str, str] = {}  # only the keys matter, in the order in which they first appear
    for row in table.rows:
        further_headings.update(row.extra)
    roll_heading = "roll"
    if table.dice:
        roll_heading = f"roll ({table.dice})"

    lines = [_guarded([roll_heading, result_heading, *further_headings])]
    for row in table.rows:
        roll = ""
        if not table.listed:
            roll = table.roll_for(row)
        further_cells = [row.extra.get(heading, "") for heading in further_headings]
        lines.append(_guarded([roll, row.result, *further_cells]))
    return lines


def _guarded(cells: list[str]) -> list[str]:
    return [add_formula_guard(cell) for cell in cells]


def _starts_with_a_letter(cell: str) -> bool:
    return cell[0].isalpha()


def as_csv(lines: list[list[str]], *, has_roll_column: bool) -> bytes:
    """Write a header and rows as CSV. A line that could be misread has all of its cells quoted."""
    file = io.StringIO()
    plain_writer = csv.writer(file)
    quoting_writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    for cells in lines:
        # With no roll column, `3 wolves` could pass for a roll of 3.
        could_pass_for_a_roll = not has_roll_column and not _starts_with_a_letter(cells[0])
        if could_pass_for_a_roll or any(_RISKY_CHARACTER.search(cell) for cell in cells):
            quoting_writer.writerow(cells)
        else:
            plain_writer.writerow(cells)
    return file.getvalue().encode("utf-8-sig")  # the byte order mark tells Excel that the file is UTF-8


def write_verbatim(table: Table) -> bytes:
    return as_csv(cells_of(table, _VERBATIM_HEADING), has_roll_column=True)


def read_verbatim(text: str) -> Grid | None:
    """Read text that has the verbatim header. Any other text gives None."""
    start_without_quotes = text[:_CHARACTERS_SEARCHED_FOR_HEADER].replace('"', "")
    if not _VERBATIM_HEADER.match(start_without_quotes):
        return None
    try:
        return Grid(number_lines(csv.reader(io.StringIO(text))), verbatim=True)
    except csv.Error:
        return None
