"""Cells in numbered lines, whatever kind of file they came from, and the limits on their size."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.tables.table import MOST_ROWS
from bot.core.text import clean, clip, listing, normalized

MOST_BYTES = 1024 * 1024
MOST_COLUMNS = 20
MOST_CELL = 4000  # characters
MOST_LINES = 20_000  # blank lines included
MOST_TITLE_LINES = 20  # before the table itself
# Only the start of a cell is examined to judge whether the cell is a heading or a title. A cell can be
# thousands of characters long, and searching the whole of every cell would be slow.
HEADING_LENGTH = 100
_MOST_FILLED_LINES = MOST_ROWS + 2 * MOST_TITLE_LINES  # the rows, with room for titles and for footnotes
# Each comma in an unquoted cell splits off another cell. A row with more cells than a cell has characters
# cannot have come about in that way.
_MOST_CELLS_IN_A_ROW = MOST_CELL
NOT_IN_FILE = 0  # the line number of a header that the bot supplied, as the file had no header

TOO_LONG = f"A table can have at most {MOST_ROWS:,} rows. Split it into several."

# The start of a comment: `# rare results` or `// rare results`.
COMMENT = re.compile("#+ |//")
# The start of a cell that a spreadsheet takes for a formula, such as `=A1` or `+1 sword`.
_FORMULA = re.compile(r"'*[=+\-@]")
# A line break inside a word: after a hyphen, which stays, or after a soft hyphen, which goes.
_BREAK_IN_A_WORD = re.compile(r"(?<=\w-)\n|\xad\n")


class Line(NamedTuple):
    number: int  # as a spreadsheet or an editor shows it, or `NOT_IN_FILE`
    cells: list[str]

    def cell(self, column: int) -> str:
        """Return the cell in a column, which is empty if the line is too short."""
        if column < len(self.cells):
            return self.cells[column]
        return ""

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Grid:
    """The lines of a file, with what the kind of file tells us about them."""

    lines: list[Line]  # without the blank lines
    delimiter: str = ""  # set for a comma or a semicolon, which people also type in a cell without quotes
    typed_by_hand: bool = False  # the delimiter is used as no program would use it, such as before a space
    markdown_header_number: int | None = None  # the number of the line that Markdown marks as the header
    first_line_is_header: bool | None = None  # as the GM has chosen; None leaves the reader to judge
    verbatim: bool = False  # the file is an export that must be read with no guessing
    other_tool: str = ""  # the name of the tool that exported the table, such as Foundry
    skipped: Sequence[Line] = ()  # lines that are no part of the table
    left_out: Sequence[str] = ()  # other sheets and the like, in words
    notes: Sequence[str] = ()  # sentences for the import's card


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal("A table can be at most 1 MB. Save only the table itself, or split it into several.")


def number_lines(rows: Iterable[Sequence[str]]) -> list[Line]:
    """Number and tidy rows of cells, and leave out the blank rows. Refuse at the first row past a limit."""
    lines: list[Line] = []
    size = 0
    for number, cells in enumerate(rows, 1):
        if number > MOST_LINES or len(lines) > _MOST_FILLED_LINES:
            raise Refusal(TOO_LONG)
        if any(cells[_MOST_CELLS_IN_A_ROW:]):
            raise Refusal(f"A table can have at most {MOST_COLUMNS} columns, and row {number} has thousands.")
        cells = cells[:_MOST_CELLS_IN_A_ROW]
        size += sum(map(len, cells))
        check_size(size)
        if not any(cells):
            continue
        tidied = [tidy_cell(cell) for cell in cells]
        if any(tidied):
            lines.append(Line(number, tidied))
    return lines


def tidy_cell(cell: str) -> str:
    """Remove a cell's invisible characters, extra spaces and blank lines."""
    if not cell:
        return ""
    lines = []
    for line in cell.splitlines():
        words = clean(line).replace("\N{ZERO WIDTH SPACE}", "").split()
        if words:
            lines.append(" ".join(words))
    return normalized("NFC", "\n".join(lines))


def used_columns(headings: Sequence[str], lines: Iterable[Line]) -> list[int]:
    """List the columns that have a heading or hold anything, from left to right."""
    used = {column for column, heading in enumerate(headings) if heading}
    for line in lines:
        used.update(column for column, cell in enumerate(line.cells) if cell)
    return sorted(used)


def add_formula_guard(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if _FORMULA.match(cell):
        return f"'{cell}"
    return cell


def remove_formula_guard(cell: str) -> str:
    """Take off the apostrophe that `add_formula_guard` puts on."""
    if _FORMULA.match(cell):
        return cell.removeprefix("'")
    return cell


def join_broken_lines(pieces: Sequence[str]) -> str:
    """Join text that was broken across lines. A hyphen at a break stays, as it may be the word's own."""
    return _BREAK_IN_A_WORD.sub("", "\n".join(pieces)).replace("\n", " ")


def has_three_or_more_words(tidied_text: str) -> bool:
    """Whether a text is long enough to be a sentence or a part of a sentence, and not just a name."""
    return tidied_text.count(" ") >= 2


def majority(answers: Iterable[object]) -> bool:
    """Whether more than half of the answers are true."""
    votes = [bool(answer) for answer in answers]
    return votes.count(True) > votes.count(False)


def matching_titles(name: str, titles: Sequence[str]) -> list[int]:
    """Return the positions of the titles that best fit a name. `touched` fits "Touched by the Deep"."""
    short_titles = [title[:HEADING_LENGTH] for title in titles]
    fitting = set(names.matches(name, short_titles))
    return [position for position, title in enumerate(short_titles) if title in fitting]


def quote_some(texts: Sequence[str], plural_noun: str, most_shown: int = 4) -> str:
    """List the first few texts in quotes: `“a”, “b” and 3 more lines`. A single extra text is shown too."""
    # One more text than `most_shown` is quoted. If still more follow, their count takes that last place.
    quoted = [f"“{clip(' '.join(text.split()), 40)}”" for text in texts[: most_shown + 1]]
    if len(texts) > len(quoted):
        quoted[-1] = f"{len(texts) - most_shown} more {plural_noun}"
    return listing(quoted)
