"""Telling how a text is laid out: as a Markdown table, as delimited columns, or as a list."""

import re

from bot.core.refusal import Refusal
from bot.core.tables.formats.grid import MOST_LINES, TOO_LONG, Grid, Line, number_lines, tidy_cell
from bot.core.tables.formats.headers import find_header
from bot.core.tables.formats.sources.delimited import likeliest_delimiter, read_delimited, split_rows
from bot.core.tables.formats.sources.lists import read_bullets, read_list
from bot.core.tables.formats.sources.markdown import is_rule, read_markdown_table, without_code_fences

# Excel's way to name the delimiter, on the first line: `sep=;`.
_DECLARED_DELIMITER = re.compile(r'"?sep=(?P<delimiter>.)"?\n')
# A control character, which tidied text never holds. With this as the delimiter, each row is one cell.
_NO_DELIMITER = "\x01"


def read_text(text: str) -> Grid:
    """Find the cells of a text, trying the layouts from the most distinctive to the least."""
    if text.count("\n") > MOST_LINES:
        raise Refusal(TOO_LONG)
    text = without_code_fences(text)
    declared = _DECLARED_DELIMITER.match(text)
    if declared:
        return read_delimited(text[declared.end() :], declared["delimiter"])

    rows = [tidy_cell(row) for row in text.split("\n")]
    markdown = read_markdown_table(rows)
    if markdown:
        return markdown

    delimiter, evidence = likeliest_delimiter(text)
    if evidence.has_header or evidence.roll_count > 0:
        return read_delimited(text, delimiter)

    lines = [Line(number, [row]) for number, row in enumerate(rows, 1) if row and not is_rule(row)]
    listed = read_list(lines)
    if listed:
        return listed
    if evidence.has_even_rows:
        return read_delimited(text, delimiter)
    return read_bullets(lines) or _read_one_column(text)


def _read_one_column(text: str) -> Grid:
    # A spreadsheet quotes the cells of a lone column as it would any other cells, so the text is read as CSV.
    lines = number_lines(split_rows(text, _NO_DELIMITER))
    if find_header(lines[:1]):  # under a header such as `name`, even `---` is an entry
        return Grid(lines)
    return Grid([line for line in lines if not is_rule(line.cells[0])])
