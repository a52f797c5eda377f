"""The ways in which one roll is written: `7`, `1-3`, `4 to 6`, `19+`, `≤6`."""

import re
from itertools import pairwise

from bot.core.tables.formats.ranges.dates import ranges_behind_date

# Stands for the end that `19+` or `6-` does not give. The number is lower than any roll, even as a high end.
OPEN_END = -(10**9)

# The lowest and the highest total that a roll covers.
Ends = tuple[int, int]

_LONGEST_ROLL = 40  # characters

_NUMBER = r"[0-9]{1,7}"
_MINUS = "[-−–]"
_SIGNED = rf"(?:{_MINUS}|\+)?{_NUMBER}"
_DASH = r"[-–—−‐‑‒~]"
# What stands between the ends of a range: `1-3`, `1 to 3`, `1..3`.
_TO = rf" ?(?:{_DASH}{{1,2}}|to|through|thru|\.{{2,3}}|…) ?"
# What follows the number in `19+` and `19 or more`.
_OR_MORE = r" ?\+| (?:or|and) (?:more|higher|above|over|up)"
# What follows the number in `6-` and `6 or less`.
_OR_LESS = rf"{_DASH}| (?:or|and) (?:less|lower|below|under|fewer)"

# These patterns read a cell that holds only a roll.
# `-4 to -1`, or from the other end, `-1 - -4`
_NEGATIVE_RANGE = re.compile(rf"{_MINUS}({_NUMBER})(?: ?{_DASH} ?|{_TO}){_MINUS}({_NUMBER})")
# `7`, `1-3`
_CLOSED_RANGE = re.compile(rf"(?P<low>{_SIGNED})(?:{_TO}(?P<high>{_SIGNED}))?")
# `19+`, `>=19`
_AT_LEAST = re.compile(rf"({_SIGNED})(?:{_OR_MORE})|(?:>=|≥) ?({_SIGNED})")
# `6-`, `up to 6`
_AT_MOST = re.compile(rf"({_SIGNED}) ?(?:{_OR_LESS})|(?:<=|≤|up to) ?({_SIGNED})")
# `>18`
_MORE_THAN = re.compile(rf"> ?({_SIGNED})")
# `<7`
_LESS_THAN = re.compile(rf"< ?({_SIGNED})")
# `3, 4`, `1 or 2`
_SEVERAL_NUMBERS = re.compile(rf"{_NUMBER}(?:(?:, ?| or | & ){_NUMBER})+")

# A digit of another script, or a full-width digit such as `１`.
_OTHER_DIGIT = re.compile(r"(?![0-9])\d")
# What a spreadsheet adds to a number: the comma of `1,000`, the `.0` of `6.0`, and a percent sign.
_NUMBER_FORMATTING = re.compile(r"(?<=\d),(?=\d{3}\b)|(?<=\d)[.,]0+$|%")
# The `.0` of `6.0`.
_ZERO_DECIMALS = re.compile(r"(?<=\d)[.,]0{1,20}$")


def _roll_in_text(number: str) -> str:
    """Make the pattern for a roll within a line of text, given the pattern for one number."""
    # In `1- 3 wolves`, the dash parts the roll from its result.
    second_end = rf"(?!{_DASH} ){_TO}{number}"
    compared = rf"(?:(?:[<>]=|[≤≥]) ?|[<>]){number}"
    return rf"(?:{number}(?:{second_end}| or {number}|{_OR_MORE}|{_OR_LESS})?|{compared})"


def _roll_then_result(roll: str) -> re.Pattern[str]:
    """Make the pattern for a line such as `1-3 Fog`, `4. Rain` or `- **5+** Sun`."""
    return re.compile(
        r"(?:[-*•] )?[*(\[]*"  # a bullet, and opening emphasis or brackets
        rf"(?P<roll>{roll})"
        r"(?P<mark>[*)\]]*(?:[.:)\]](?!\d)| [-–—=:] |[—=：]|[-–](?=[^\W\d]))\**)?"  # such as `.` or ` - `
        r"(?(mark) ?|\** )"  # with no mark, a space is needed
        r"(?P<result>.+)",
        re.IGNORECASE,
    )


ROLL_IN_TEXT = _roll_in_text(_NUMBER)
ROLL_THEN_RESULT = _roll_then_result(ROLL_IN_TEXT)
SIGNED_ROLL_THEN_RESULT = _roll_then_result(_roll_in_text(_SIGNED))


def is_roll(cell: str) -> bool:
    """Whether a cell holds a roll, or a date that may have been typed as a roll."""
    return len(cell) <= _LONGEST_ROLL and bool(read_ends(cell) or ranges_behind_date(cell))


def is_range(cell: str) -> bool:
    """Whether a cell holds a roll that covers several numbers."""
    ends = read_ends(cell)
    if ends is None:
        return False
    low, high = ends
    return low != high


def d6_faces(cell: str) -> list[int]:
    """List the faces of a d6 that a cell covers, or nothing if the cell covers any other number."""
    ends = read_ends(cell)
    if ends is None:
        return []
    low, high = ends
    if low < 1 or high > 6:
        return []
    return list(range(low, high + 1))


def join_ends(low_cell: str, high_cell: str) -> str:
    """Write the roll whose ends have a cell each. For a single number, either cell may be blank or a dash."""
    low, high = _end_in(low_cell), _end_in(high_cell)
    # An open range has `19` in one cell, and `+` or `19+` in the other.
    if high in ("+", f"{low}+") and not re.fullmatch(_DASH, low_cell):
        return f"{low}+"
    if low and high and low != high:
        return f"{low}-{high}"
    return low or high


def _end_in(cell: str) -> str:
    if re.fullmatch(_DASH, cell):
        return ""
    return _ZERO_DECIMALS.sub("", cell)


def read_ends(cell: str) -> Ends | None:
    """Read the lowest and highest totals that a cell covers, or return None if the cell is not a roll."""
    if len(cell) > _LONGEST_ROLL:
        return None
    text = _OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), cell)
    if not text.startswith(("<", ">")):  # `<7` and `>=19` are read as they stand
        text = _NUMBER_FORMATTING.sub("", text.lower()).strip("'\"=#*()[].: ")
    return _closed_ends(text) or _open_ends(text) or _ends_of_several(text)


def _closed_ends(text: str) -> Ends | None:
    negative = _NEGATIVE_RANGE.fullmatch(text)
    if negative:
        first, second = -int(negative[1]), -int(negative[2])
        return min(first, second), max(first, second)
    closed = _CLOSED_RANGE.fullmatch(text)
    if closed:
        return _signed_number(closed["low"]), _signed_number(closed["high"] or closed["low"])
    return None


def _open_ends(text: str) -> Ends | None:
    at_least = _AT_LEAST.fullmatch(text)
    if at_least:
        return _signed_number(at_least[1] or at_least[2]), OPEN_END
    at_most = _AT_MOST.fullmatch(text)
    if at_most:
        return OPEN_END, _signed_number(at_most[1] or at_most[2])
    more_than = _MORE_THAN.fullmatch(text)
    if more_than:
        return _signed_number(more_than[1]) + 1, OPEN_END
    less_than = _LESS_THAN.fullmatch(text)
    if less_than:
        return OPEN_END, _signed_number(less_than[1]) - 1
    return None


def _ends_of_several(text: str) -> Ends | None:
    """Read `3, 4, 5` as a range. Numbers with gaps between them are not a roll."""
    if not _SEVERAL_NUMBERS.fullmatch(text):
        return None
    numbers = [int(number) for number in re.findall(_NUMBER, text)]
    if all(following == number + 1 for number, following in pairwise(numbers)):
        return numbers[0], numbers[-1]
    return None


def _signed_number(text: str) -> int:
    return int(re.sub(_MINUS, "-", text))
