"""Telling a table's header from the titles above the header and the rows below it."""

import re
from dataclasses import dataclass, field
from enum import Enum

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.tables.formats.grid import (
    HEADING_LENGTH,
    MOST_COLUMNS,
    MOST_TITLE_LINES,
    NOT_IN_FILE,
    Grid,
    Line,
    has_three_or_more_words,
    majority,
)
from bot.core.tables.formats.headings import (
    DICE,
    ROLL_HEADINGS,
    dice_in,
    headings_of,
    is_common_heading,
    result_column,
    roll_columns,
)
from bot.core.tables.formats.ranges.cells import is_roll
from bot.core.tables.formats.ranges.coverage import totals_of

NO_RESULTS = "That table has rolls but no results. Put each result in the column after its roll."

# The start of a cell that holds a figure: `3`, `-1`, `£5`, `d6`.
_FIGURE = re.compile(r"[-+−$£€]?d?\d", re.IGNORECASE)
_MOST_COLUMNS_COMPARED = 2 * MOST_COLUMNS  # twice the limit, to leave room for empty columns
_LINES_SEARCHED_FOR_A_LONE_HEADING = 4
_MOST_WORDS_IN_A_HEADING = 2


@dataclass
class Parts:
    """A grid's lines, sorted by what they are."""

    header: Line | None  # names the columns of the body
    body: list[Line]
    titles: list[Line] = field(default_factory=list)  # these lines are left out of the table
    caption: Line | None = None  # a header that does not name the body's columns, such as `d6 Weather`
    dice: str = ""  # the dice that the caption names
    # The first line could as well be a header as a row, so the card has a button for the other reading.
    unsure: bool = False
    notes: list[str] = field(default_factory=list)  # sentences for the import's card

    @property
    def typed_header(self) -> Line | None:
        """The caption or the header, but only if that line was in the file."""
        line = self.caption or self.header
        if line is None or line.number == NOT_IN_FILE:
            return None
        return line


class _Likeness(Enum):
    """What a cell in the first line looks like, judged by the cells below."""

    HEADING = "heading"
    ENTRY = "entry"
    UNCLEAR = "unclear"


def has_roll(line: Line) -> bool:
    """Whether a line starts with a roll and has something after the roll."""
    filled = line.filled
    return len(filled) > 1 and is_roll(filled[0])


def find_header(lines: list[Line]) -> Line | None:
    """Find a header by its words. A header that has none of the known headings is not found."""
    top_lines = lines[:MOST_TITLE_LINES]
    above_rolls = []
    for line in top_lines:
        if has_roll(line):
            break
        above_rolls.append(line)

    for position, line in enumerate(above_rolls):
        # Further down a plain list, a lone "Name" is more likely an entry than a heading.
        may_be_header = len(line.filled) > 1 or position < _LINES_SEARCHED_FOR_A_LONE_HEADING
        if may_be_header and result_column(headings_of(line)) is not None:
            return line

    wide_lines = [line for line in above_rolls if len(line.filled) > 1]
    roll_headers = [line for line in wide_lines if _heads_a_roll_column(line, lines)]
    rolls_follow = len(above_rolls) < len(top_lines)
    if roll_headers:
        lowest_header = roll_headers[-1]
        # With no rolls below, a heading for rolls is believed only on the very first line.
        if rolls_follow or lowest_header is lines[0]:
            return lowest_header

    if wide_lines and _has_only_common_headings(wide_lines[0]):
        below = lines[lines.index(wide_lines[0]) + 1 :]
        if majority(len(line.cells) > 1 for line in below):
            return wide_lines[0]
    return None


def _heads_a_roll_column(line: Line, lines: list[Line]) -> bool:
    """Whether a line has a heading for rolls. In `Wolf,6,d8` the die is damage, with no rolls below it."""
    columns = roll_columns(headings_of(line))
    if not columns:
        return False
    column = columns[0]
    if majority(is_roll(other.cell(column)) for other in lines if other.number > line.number):
        return True
    # With no rolls below, the heading counts only if nothing in the file comes before the heading.
    is_first_filled_cell = not any(line.cells[:column])
    return line is lines[0] and is_first_filled_cell


def _has_only_common_headings(line: Line) -> bool:
    return all(is_common_heading(heading) for heading in headings_of(line) if heading)


def split_into_parts(name: str, grid: Grid, lines: list[Line]) -> Parts:
    """Sort lines into titles, a header if there is a header, and rows. `name` is the table's name."""
    # Where the GM has chosen, `unsure` keeps the button on the card, so that the GM can choose again.
    if grid.first_line_is_header is True:
        return Parts(lines[0], lines[1:], unsure=True)
    if grid.first_line_is_header is False:
        return Parts(None, lines, unsure=True)

    roll_positions = [position for position, line in enumerate(lines) if has_roll(line)]
    header = find_header(lines)
    if header and not _stands_over_all_columns(header, lines, roll_positions):
        return _split_at_header(lines, header)

    wide_positions = [position for position, line in enumerate(lines) if len(line.filled) > 1]
    # One number at the start of a line, among four or more lines with columns, is an entry and not a roll.
    only_one_entry_is_a_number = len(roll_positions) == 1 and len(wide_positions) > 3
    if roll_positions and roll_positions[0] < MOST_TITLE_LINES and not only_one_entry_is_a_number:
        return _split_above_rolls(lines, roll_positions[0])
    most_lines_have_columns = 2 * len(wide_positions) > len(lines)
    if most_lines_have_columns:
        return _split_list_with_columns(name, lines, wide_positions[0], grid.markdown_header_number)
    return _split_plain_list(name, lines, grid.markdown_header_number)


def _stands_over_all_columns(header: Line, lines: list[Line], roll_positions: list[int]) -> bool:
    """Whether a header is one word, such as "Results", above both the rolls and the results."""
    if len(header.filled) != 1 or not roll_positions:
        return False
    return majority(has_roll(line) for line in lines[roll_positions[0] :])


def _split_at_header(lines: list[Line], header: Line, *, unsure: bool = False) -> Parts:
    position = lines.index(header)
    body = lines[position + 1 :]
    headings = header.filled
    if len(headings) > 1:  # each page of a book may repeat the header
        body = [line for line in body if line.filled != headings]
    return Parts(header, body, titles=lines[:position], unsure=unsure)


def _split_above_rolls(lines: list[Line], first_roll: int) -> Parts:
    """Sort the lines of a table whose rolls begin at the line `first_roll` into titles, a header and rows.

    The line just above the first roll is the header, whatever its words, if that line has several cells.
    """
    if first_roll > 0 and len(lines[first_roll - 1].filled) > 1:
        return _split_at_header(lines, lines[first_roll - 1])
    return _split_under_titles(lines, first_roll)


def _split_under_titles(lines: list[Line], start: int, *, unsure: bool = False) -> Parts:
    """Take the lines before `start` as titles. A last title of dice or of headings is the caption."""
    titles, body = lines[:start], lines[start:]
    if titles:
        last_title = titles[-1].filled[0]
        dice = dice_in(last_title)
        if dice or _is_made_of_headings(last_title):
            return Parts(None, body, titles[:-1], caption=titles[-1], dice=dice)
    return Parts(None, body, titles, unsure=unsure)


def _is_made_of_headings(text: str) -> bool:
    words = names.fold(text[:HEADING_LENGTH]).split()
    return bool(words) and all(word in ROLL_HEADINGS or is_common_heading(word) for word in words)


def _split_list_with_columns(
    name: str, lines: list[Line], start: int, markdown_header_number: int | None
) -> Parts:
    """Judge whether the line at `start` is a header, by comparing each of its cells with the cells below."""
    first_line = lines[start]
    below = lines[start + 1 :]
    likenesses = []
    for column, cell in enumerate(first_line.cells[:_MOST_COLUMNS_COMPARED]):
        if cell:
            cells_below = [line.cell(column) for line in below if line.cell(column)]
            likenesses.append(_likeness(name, cell, cells_below))
    like_headings = likenesses.count(_Likeness.HEADING)
    like_entries = likenesses.count(_Likeness.ENTRY)

    if markdown_header_number is not None and like_entries == 0:
        is_header = first_line.number == markdown_header_number
        unsure = False
    else:
        is_header = like_headings > like_entries
        clearly_a_header = like_headings > 0 and like_headings == len(likenesses)
        clearly_a_row = like_entries > 0 and like_headings == 0
        unsure = bool(below) and not clearly_a_header and not clearly_a_row

    if is_header:
        return _split_at_header(lines, first_line, unsure=unsure)
    return _split_under_titles(lines, start, unsure=unsure)


def _likeness(name: str, cell: str, cells_below: list[str]) -> _Likeness:
    figures_below = majority(_FIGURE.match(other) for other in cells_below)
    if (figures_below and _FIGURE.match(cell)) or cell in cells_below:
        return _Likeness.ENTRY
    words = names.fold(cell[:HEADING_LENGTH]).split()
    ends_in_a_heading = bool(words) and is_common_heading(words[-1])
    if len(words) <= _MOST_WORDS_IN_A_HEADING and (
        ends_in_a_heading or names.same(cell[:HEADING_LENGTH], name)
    ):
        return _Likeness.HEADING
    if figures_below or _differs_in_style(cell, len(words), cells_below):
        return _Likeness.HEADING
    return _Likeness.UNCLEAR


def _differs_in_style(cell: str, word_count: int, cells_below: list[str]) -> bool:
    """Whether a cell is set apart from the cells below by its capitals, or is one word above sentences."""
    if not cells_below:
        return False
    if cell[0].isupper() and all(other[0].islower() for other in cells_below):
        return True
    if cell.isupper() and not any(other.isupper() for other in cells_below):
        return True
    return word_count == 1 and all(has_three_or_more_words(other) for other in cells_below)


def _split_plain_list(name: str, lines: list[Line], markdown_header_number: int | None) -> Parts:
    """Split a list with one column. Its first line is an entry, unless that line looks like a title."""
    if len(lines) < 2:
        return Parts(None, lines)
    top, *rest = lines
    top_text = top.filled[0]
    entries = [line.filled[0] for line in rest]
    dice = dice_in(top_text)

    # `d6` heads a list, unless the next entry is dice too.
    if roll_columns(headings_of(top)) and not DICE.fullmatch(entries[0]):
        if all(is_roll(entry) for entry in entries) and not DICE.fullmatch(top_text):
            raise Refusal(NO_RESULTS)
        return Parts(None, rest, caption=top, dice=dice)
    if top.number == markdown_header_number:
        return Parts(None, rest, caption=top, dice=dice)
    if _first_line_stands_apart(lines) or _reads_as_a_title(top_text, name):
        return _split_under_titles(lines, start=1, unsure=is_common_heading(entries[0].lower()))
    if dice and _introduces_the_list(top_text, dice, entries):
        return Parts(None, rest, caption=top, dice=dice, unsure=True)

    only_top_in_capitals = top_text.isupper() and not entries[0].isupper()
    return Parts(None, lines, unsure=only_top_in_capitals or is_common_heading(top_text.lower()))


def _first_line_stands_apart(lines: list[Line]) -> bool:
    """Whether a blank line follows the first line, but not the second."""
    if len(lines) < 3:
        return False
    first, second, third = lines[:3]
    return second.number > first.number + 1 and third.number == second.number + 1


def _reads_as_a_title(text: str, name: str) -> bool:
    if text.startswith(("# ", "##")) or text.endswith(":"):
        return True
    return names.fold(text[:HEADING_LENGTH]) == names.fold(name)


def _introduces_the_list(text: str, dice: str, entries: list[str]) -> bool:
    """Whether a first line with dice is like `d4 The inn is…`, and not an entry like `2d4 wolves`."""
    if majority(dice_in(entry) for entry in entries):
        return False
    if text.startswith(dice) and text.endswith(("...", "…", "?")):
        return True
    _, _, after_dice = text.partition(dice)
    is_several_dice = not dice.lower().startswith(("d", "1d"))
    is_an_amount = is_several_dice and after_dice.strip()[:1].islower()
    return len(totals_of(dice)) == len(entries) and not is_an_amount
