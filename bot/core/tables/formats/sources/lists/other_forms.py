"""The forms of list whose lines do not start with their rolls.

Each `read_` function returns None if the lines are not in its form.
"""

import re
from itertools import pairwise

from bot.core.tables.formats.grid import Grid, Line, join_broken_lines, majority
from bot.core.tables.formats.headings import ODDS_HEADINGS
from bot.core.tables.formats.ranges.cells import ROLL_IN_TEXT, is_range, is_roll
from bot.core.tables.formats.ranges.sequences import cover_dice, follow_on
from bot.core.tables.formats.sources.lists.clues import SENTENCE_ENDINGS, run_like_rolls
from bot.core.tables.formats.sources.markdown import without_emphasis
from bot.core.tables.formats.weights import PERCENTAGE, add_up_to_100
from bot.core.tables.table import MOST_ROWS

_MOST_TITLES = 2  # lines above the list
_MOST_HEADER_PIECES = 3  # lines above the first roll, where each roll has a line of its own
_FEWEST_ENTRIES_ON_ONE_LINE = 3  # a line with only one comma may well be a single entry
_D6_LABELS = ["1", "2", "3", "4", "5", "6"]

# `- Fog`, `•Fog`
_BULLETED = re.compile(r"(?:[-*+–] |[•◦▪·] ?)(?P<result>.+)")
_OPTIONAL_BULLET = r"(?:[-*•] )?"
# `Fog: 1-4`, `Fog - 1-4`, `Fog (1-4)`
_RESULT_THEN_ROLL = re.compile(
    rf"{_OPTIONAL_BULLET}(?P<result>.+?)"
    rf"(?:(?::| [-–—=]) (?P<roll>{ROLL_IN_TEXT})| [(\[](?P<bracketed_roll>{ROLL_IN_TEXT})[)\]])\.?"
)
# `70% Fog`, `70%: Fog`
_PERCENTAGE_THEN_RESULT = re.compile(
    rf"{_OPTIONAL_BULLET}(?P<percentage>{PERCENTAGE})(?::| [-–—=])? (?P<result>.+)"
)
# `Fog 70%`, `Fog (70%)`
_RESULT_THEN_PERCENTAGE = re.compile(
    rf"{_OPTIONAL_BULLET}(?P<result>.+?)(?:[:,]| [-–—=])? \(?(?P<percentage>{PERCENTAGE})\)?"
)
# A comma between entries, and not the comma of `1,000`.
_LIST_COMMA = re.compile(r",(?!\d{3}\b)")


def read_bullets(lines: list[Line]) -> Grid | None:
    """Read a list in which most lines have a bullet. The lines above the first bullet are left out."""
    matches = [_BULLETED.fullmatch(line.cells[0]) for line in lines]
    if not majority(matches):
        return None
    titles = []
    entries = []
    for line, match in zip(lines, matches, strict=True):
        if match:
            entries.append(Line(line.number, [without_emphasis(match["result"])]))
        elif entries:
            entries.append(line)
        else:
            titles.append(line)
    return Grid(entries, skipped=titles)


def read_spaced_columns(lines: list[Line]) -> Grid | None:
    """Read columns with only spaces between them, under a header such as `Weather Chance`."""
    for position in range(min(len(lines), _MOST_TITLES + 1)):
        columns = _split_by_header(lines[position:])
        if columns:
            return Grid([*lines[:position], *columns])
    return None


def _split_by_header(lines: list[Line]) -> list[Line]:
    """Split lines at their spaces as the first line suggests, or return nothing if the lines do not fit."""
    headings = lines[0].cells[0].lower().split()
    if _is_d66_grid(headings, lines[1:]):
        split_lines = [Line(line.number, line.cells[0].split()) for line in lines]
        number_column = 0
    elif len(headings) == 2 and headings[0] in ODDS_HEADINGS:  # `Chance Weather`, above `3 Thick fog`
        split_lines = [Line(line.number, line.cells[0].split(" ", 1)) for line in lines]
        number_column = 0
    elif len(headings) == 2 and (headings[1] in ODDS_HEADINGS or headings[1] in ("roll", "range")):
        # `Weather Chance`, above `Thick fog 3`
        split_lines = [Line(line.number, line.cells[0].rsplit(" ", 1)) for line in lines]
        number_column = 1
    else:
        return []
    rows = split_lines[1:]
    if rows and all(row.cell(number_column)[:1].isdigit() for row in rows):
        return split_lines
    return []


def _is_d66_grid(headings: list[str], rows: list[Line]) -> bool:
    """Whether the headings end with 1 to 6, above six rows that each have a label and six words."""
    if headings[-6:] != _D6_LABELS or len(rows) != 6:
        return False
    return all(len(row.cells[0].split()) == 7 for row in rows)


def read_percentages(lines: list[Line]) -> Grid | None:
    """Read lines such as `70% Fog` or `Fog (70%)`, if the percentages add up to 100."""
    for pattern in (_PERCENTAGE_THEN_RESULT, _RESULT_THEN_PERCENTAGE):
        titles, matches = _match_below_titles(pattern, lines)
        if add_up_to_100([match["percentage"] for _, match in matches]):
            rows = [
                Line(number, [match["percentage"], without_emphasis(match["result"])])
                for number, match in matches
            ]
            return Grid(rows, skipped=titles)
    return None


def read_rolls_last(lines: list[Line]) -> Grid | None:
    """Read lines such as `Fog: 1-4` or `Fog (1-4)`, if the numbers are all the rolls of some dice."""
    titles, matches = _match_below_titles(_RESULT_THEN_ROLL, lines)
    rows = [
        Line(number, [match["roll"] or match["bracketed_roll"], without_emphasis(match["result"])])
        for number, match in matches
    ]
    rolls = [row.cells[0] for row in rows]
    if any(is_range(roll) for roll in rolls) and follow_on(rolls, in_order=True) and cover_dice(rolls):
        return Grid([*titles, *rows], notes=["The numbers after its results were read as their rolls."])
    return None


def _match_below_titles(
    pattern: re.Pattern[str], lines: list[Line]
) -> tuple[list[Line], list[tuple[int, re.Match[str]]]]:
    """Return a few titles, and the number and the match of each line below the titles.

    If any line below the titles does not match, no matches are returned.
    """
    titles: list[Line] = []
    matches = []
    for line in lines:
        match = pattern.fullmatch(line.cells[0])
        if match:
            matches.append((line.number, match))
        elif not matches and len(titles) < _MOST_TITLES:
            titles.append(line)
        else:
            return [], []
    return titles, matches


def read_rolls_above(lines: list[Line]) -> Grid | None:
    """Read a table with each roll on a line of its own above its result, as a PDF often gives a table."""
    texts = [line.cells[0] for line in lines]
    # A quoted number is an entry of an exported list.
    roll_positions = [
        position for position, text in enumerate(texts) if is_roll(text) and not text.startswith('"')
    ]
    if len(roll_positions) < 2 or roll_positions[0] > _MOST_HEADER_PIECES:
        return None
    rolls = [texts[position] for position in roll_positions]
    if not run_like_rolls(rolls) and not (len(rolls) > 2 and follow_on(rolls)):
        return None

    rows = []
    header_pieces = texts[: roll_positions[0]]  # the header comes apart in the same way as the rows
    if header_pieces:
        rows.append(Line(lines[0].number, [" ".join(header_pieces)]))
    for position, end in pairwise([*roll_positions, len(lines)]):
        result_pieces = texts[position + 1 : end]
        if not result_pieces:
            return None
        rows.append(Line(lines[position].number, [texts[position], join_broken_lines(result_pieces)]))
    return Grid(rows)


def read_one_line(lines: list[Line]) -> Grid | None:
    """Read a single line such as `Fog, Rain, Sun` as a list, since nobody wants a table of one row."""
    if len(lines) != 1:
        return None
    [line] = lines
    text = line.cells[0]
    entries = [piece.strip() for piece in _split_at_punctuation(text) if piece.strip()]
    if not _FEWEST_ENTRIES_ON_ONE_LINE <= len(entries) <= MOST_ROWS or text.endswith(SENTENCE_ENDINGS):
        return None
    return Grid([Line(line.number, [entry]) for entry in entries], notes=["Its one line was read as a list."])


def _split_at_punctuation(text: str) -> list[str]:
    if ";" in text:
        return text.split(";")
    return _LIST_COMMA.split(text)
