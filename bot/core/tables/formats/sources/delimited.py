"""Text with a delimiter between its cells, such as CSV, and judging which delimiter a text has."""

import csv
import io
import re
from itertools import islice
from typing import NamedTuple

from bot.core.tables.formats.grid import MOST_LINES, MOST_TITLE_LINES, Grid, Line, number_lines
from bot.core.tables.formats.headers import find_header, has_roll
from bot.core.text import plain_commas

_USUAL_DELIMITERS = ["\t", ";", ",", "|"]  # with equal evidence, the earlier delimiter is chosen
# How much of a text its delimiter is judged by.
_SAMPLE_CHARACTERS = 50_000
_SAMPLE_LINES = 10 * MOST_TITLE_LINES
_MOST_TITLES_SKIPPED = 3

# The comma of `1,000 coins`, which does not follow a roll of 1.
_THOUSANDS_COMMA = re.compile(r"(?<=\d)[,，](?=000 )")


class Evidence(NamedTuple):
    """What comes of splitting a text at a delimiter. The fields are compared in order, weightiest first."""

    has_header: bool  # with known headings in several cells
    roll_count: int  # of the lines that start with a roll; 0 if they are too few to mean anything
    has_even_rows: bool  # every line but the titles has the same number of cells


def likeliest_delimiter(text: str) -> tuple[str, Evidence]:
    """Choose the delimiter with the best evidence. A text with no delimiter at all gives an empty string."""
    sample = _sample_of(text)
    other_scripts = sorted(character for character in set(sample) if _is_of_another_script(character))
    evidence = {}
    for delimiter in _USUAL_DELIMITERS + other_scripts:
        if delimiter in text:
            evidence[delimiter] = _evidence_for(delimiter, sample)
    if not evidence:
        return "", Evidence(has_header=False, roll_count=0, has_even_rows=False)
    best = max(evidence, key=lambda delimiter: evidence[delimiter])
    return best, evidence[best]


def read_delimited(text: str, delimiter: str) -> Grid:
    lines = number_lines(split_rows(text, delimiter))
    typed_by_hand = _is_typed_by_hand(text, delimiter)
    if plain_commas(delimiter) in (",", ";"):
        return Grid(lines, delimiter=delimiter, typed_by_hand=typed_by_hand)
    return Grid(lines, typed_by_hand=typed_by_hand)


def split_rows(text: str, delimiter: str, most_rows: int = MOST_LINES + 1) -> list[list[str]]:
    """Split text into rows of cells, minding quotation marks where they are used as CSV uses them."""
    # The spaces after a closing quotation mark, as in `"Fog" , 3`, which the csv module would refuse.
    padding = re.compile(rf'(?<=[^"]") +(?={re.escape(delimiter)}|$)', re.MULTILINE)
    try:
        return _read_csv(padding.sub("", text), delimiter, most_rows)
    except csv.Error:  # the text was typed by hand, and some quotation marks are part of a cell
        return [_split_row(row, delimiter) for row in text.split("\n")[:most_rows]]


def _read_csv(text: str, delimiter: str, most_rows: int) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    return list(islice(reader, most_rows))


def _split_row(row: str, delimiter: str) -> list[str]:
    if not row:
        return []
    try:
        return _read_csv(row, delimiter, most_rows=1)[0]
    except csv.Error:
        return row.split(delimiter)


def _sample_of(text: str) -> str:
    """Return the start of a long text, cut at the end of a line if possible."""
    if len(text) <= _SAMPLE_CHARACTERS:
        return text
    sample = text[:_SAMPLE_CHARACTERS]
    if "\n" in sample:
        return sample[: sample.rindex("\n") + 1]
    return sample


def _evidence_for(delimiter: str, text: str) -> Evidence:
    lines = number_lines(split_rows(_THOUSANDS_COMMA.sub("", text), delimiter, _SAMPLE_LINES))
    header = find_header(lines)
    has_header = header is not None and len(header.cells) > 1

    roll_count = sum(has_roll(line) for line in lines)
    # One or two rolls are likely to be chance, unless they make up at least a third of the lines.
    if roll_count <= 2 and 3 * roll_count < len(lines):
        roll_count = 0

    widths = [len(line.cells) for line in _without_titles(lines)]
    all_as_wide = len(widths) > 1 and min(widths) == max(widths)
    has_even_rows = all_as_wide and widths[0] > 1 and not _is_typed_by_hand(text, delimiter)
    return Evidence(has_header, roll_count, has_even_rows)


def _without_titles(lines: list[Line]) -> list[Line]:
    """Skip up to three lines of one cell, if a blank line or a line of three or more cells follows them."""
    for position, line in enumerate(lines[: _MOST_TITLES_SKIPPED + 1]):
        if len(line.cells) < 2:
            continue
        if position == 0:  # there are no titles
            break
        follows_a_blank_line = line.number > lines[position - 1].number + 1
        if follows_a_blank_line or len(line.cells) > 2:
            return lines[position:]
        break
    return lines


def _is_typed_by_hand(text: str, delimiter: str) -> bool:
    """Whether delimited text looks typed by a person, and not written by a program.

    No program writes a delimiter of another script, or a space after a delimiter outside quotes.
    """
    if _is_of_another_script(delimiter):
        return True
    # Split at each quotation mark, the text alternates between unquoted and quoted pieces.
    outside_quotes = "".join(text.split('"')[::2])
    return f"{delimiter} " in outside_quotes


def _is_of_another_script(character: str) -> bool:
    """Whether a character is a comma or a semicolon such as `、` or `؛`."""
    return plain_commas(character) != character
