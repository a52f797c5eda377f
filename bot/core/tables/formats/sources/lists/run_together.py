"""A numbered list with several entries on a line: `1. Fog 2. Rain 3. Sun`."""

import re
from itertools import pairwise
from typing import NamedTuple

from bot.core.tables.formats.grid import Line
from bot.core.tables.formats.ranges.cells import ROLL_IN_TEXT, ROLL_THEN_RESULT
from bot.core.tables.formats.ranges.sequences import follow_on, is_next_roll
from bot.core.tables.formats.sources.lists.clues import first_number, last_number, run_like_rolls
from bot.core.tables.table import MOST_ROWS

MOST_PIECES = 3 * MOST_ROWS  # the most lines in a list, and the most numbers that are looked at in them
_MOST_TITLES = 2  # lines above the first roll
_FEWEST_UNMARKED_ROLLS = 3  # numbers with no `.` or `)` after them are weaker evidence
_FEWEST_ROLLS_PER_LINE = 1.5  # on average, over the lines that have rolls
_MOST_NUMBERS_SKIPPED = 2  # by a small gap, which is taken for a mistake in the numbering

# A number within a line that may start an entry.
_ROLL_IN_LINE = re.compile(
    r"(?<![^ ,;])[(\[]?"  # at the start of a word, perhaps after an opening bracket
    rf"(?P<roll>{ROLL_IN_TEXT})"
    r"(?P<mark>[.:)\]]| [-–—=]|(?= (?:[^\W\da-z]|\d{0,3}d\d))) "  # a mark, or else a capital or dice next
    r"(?!\d{1,7}[.:)\]] )"  # in `Take 3. 4. Hail`, only the second number starts an entry
    r"(?=(?P<dice>\d{0,3}d\d)|(?P<next_character>.))"
)


class _Candidate(NamedTuple):
    """A number that may start an entry. Candidates sort in the order of the text."""

    line: int  # the position of the number's line in the list
    start: int  # the number's position in that line
    roll: str
    mark: str  # what follows the number, such as `.` or `)`; may be empty


def one_entry_per_line(lines: list[Line]) -> list[Line]:
    """Break lines before each roll within them. The lines stay whole unless the rolls are convincing."""
    rolls = _find_rolls(lines)
    starts_by_line: dict[int, list[int]] = {}
    for roll in rolls:
        starts_by_line.setdefault(roll.line, []).append(roll.start)
    if not rolls or not _are_convincing(rolls, starts_by_line, lines):
        return lines

    entries = []
    for position, line in enumerate(lines):
        text = line.cells[0]
        cuts = [0, *starts_by_line.get(position, []), len(text)]
        for start, end in pairwise(cuts):
            entry = text[start:end].rstrip(" ,;|/")
            if entry:
                entries.append(Line(line.number, [entry]))
    return entries


def _are_convincing(rolls: list[_Candidate], starts_by_line: dict[int, list[int]], lines: list[Line]) -> bool:
    """Whether the rolls number the whole list, and are not just some numbers within its entries."""
    if not run_like_rolls(sorted((roll.roll for roll in rolls), key=first_number)):
        return False

    first_roll = rolls[0]
    if first_roll.line > _MOST_TITLES or len(starts_by_line[first_roll.line]) < 2:
        return False  # the list starts too far down, or its first line has only one entry
    some_lines_have_no_roll = len(starts_by_line) < len(lines) - first_roll.line
    if first_roll.start > 0 and some_lines_have_no_roll:
        return False  # one entry of a plain list has a small table of its own

    numbered_lines = [
        position for position, line in enumerate(lines) if ROLL_THEN_RESULT.fullmatch(line.cells[0])
    ]
    if any(0 not in starts_by_line.get(position, []) for position in numbered_lines):
        return False  # a line starts with a number that is not among the rolls
    if len(numbered_lines) > 1 and len(rolls) < len(numbered_lines) + 2:
        return False  # an ordinary numbered list, with one stray number
    if not first_roll.mark and len(rolls) < _FEWEST_UNMARKED_ROLLS:
        return False
    return len(rolls) >= _FEWEST_ROLLS_PER_LINE * len(starts_by_line)


def _find_rolls(lines: list[Line]) -> list[_Candidate]:
    """Find the numbers that are marked as the first number is, and that count on from each other."""
    candidates = _find_candidates(lines)
    if not candidates:
        return []
    first_mark = candidates[0].mark
    candidates = [candidate for candidate in candidates if candidate.mark == first_mark]
    if follow_on([candidate.roll for candidate in candidates]):
        return candidates
    if len(candidates) > MOST_ROWS:
        return []

    # Some of the numbers are part of the text, so only the numbers that count on are taken.
    counting = [candidates[0]]
    for candidate in candidates[1:]:
        if is_next_roll(counting[-1].roll, candidate.roll):
            counting.append(candidate)
    return sorted({*counting, *_rolls_past_a_gap(candidates, counting)})


def _find_candidates(lines: list[Line]) -> list[_Candidate]:
    candidates = []
    for position, line in enumerate(lines):
        for match in _ROLL_IN_LINE.finditer(line.cells[0]):
            if match["mark"] or match["dice"] or match["next_character"].isupper():
                candidates.append(_Candidate(position, match.start(), match["roll"], match["mark"]))
            if len(candidates) == MOST_PIECES:
                return candidates
    return candidates


def _rolls_past_a_gap(candidates: list[_Candidate], counting: list[_Candidate]) -> list[_Candidate]:
    """Return the numbers that are higher than the unbroken run in `counting`, if they look like rolls too.

    Taking the numbers as rolls makes a refusal point out the gap, where they would pass silently as text.
    """
    last = counting[-1]
    highest = last_number(last.roll)
    higher = [candidate for candidate in candidates if first_number(candidate.roll) > highest]
    higher_and_later = [candidate for candidate in higher if candidate > last]

    # In a list of two columns, the higher rolls stand between the lower rolls and not only after them.
    has_two_columns = bool(last.mark) and len(counting) > 2 and len(higher) >= len(counting)
    past_the_gap = higher_and_later
    if has_two_columns:
        past_the_gap = higher
    rolls = [candidate.roll for candidate in past_the_gap]

    if last.mark and higher_and_later:
        numbers_skipped = first_number(rolls[0]) - highest - 1
        if numbers_skipped <= _MOST_NUMBERS_SKIPPED:
            return past_the_gap
    if len(rolls) > 1 and follow_on(rolls, in_order=True):
        return past_the_gap
    return []
