"""Ranges that a spreadsheet took for dates: `1-3` comes back as `3-Jan`, `01-Mar` or `2026-01-03`."""

import re
from datetime import date, timedelta

from bot.core import names

# How each month starts in English, French, German, Spanish, Italian, Portuguese and Dutch.
_MONTHS = (
    "jan|ene|gen",
    "feb|fev",
    "mar|mrz|mrt",
    "apr|avr|abr",
    "may|mai|mag|mei",
    "jun|juin|giu",
    "jul|juil|lug",
    "aug|aou|ago",
    "sep|set",
    "oct|okt|ott|out",
    "nov",
    "dec|dez|dic",
)
# A spreadsheet stores a date as the number of days since this day.
_DAY_ZERO = date(1899, 12, 30)
_DAY_NUMBERS = range(36_526, 73_051)  # the years 2000 to 2099
# The ` 00:00:00` of `2026-01-03 00:00:00`.
_TIME_OF_DAY = re.compile(r"[ T]\d\d?:\d\d.*")


def ranges_behind_date(cell: str) -> list[tuple[int, int]]:
    """List the ranges that a spreadsheet would have turned into this date. Other text gives no ranges."""
    if re.fullmatch(r"[0-9]{5}", cell) and int(cell) in _DAY_NUMBERS:
        cell = str(_DAY_ZERO + timedelta(days=int(cell)))
    parts = names.fold(_TIME_OF_DAY.sub("", cell)).split()
    if not _has_shape_of_date(cell, parts):
        return []
    numbers = []
    for part in parts:
        number = _number_or_month(part)
        if number is None:
            return []
        numbers.append(number)

    if len(numbers) == 2:
        # The second number may be a year, whose last two digits were typed: `11-20` becomes `Nov-2020`.
        pairs = [(numbers[0], numbers[1] % 100)]
    else:
        pairs = _pairs_in_full_date(numbers, year_is_first=len(parts[0]) == 4)
    return sorted({(min(pair), max(pair)) for pair in pairs})


def _has_shape_of_date(cell: str, parts: list[str]) -> bool:
    """Whether a cell that splits into these parts could be a date.

    Two parts make a date only with a month's name or a slash, as `1-3` is an ordinary range.
    """
    if len(parts) == 2:
        return "/" in cell or not all(part.isdecimal() for part in parts)
    return len(parts) == 3


def _number_or_month(part: str) -> int | None:
    if re.fullmatch(r"[0-9]{1,4}", part):
        return int(part)
    for number, starts in enumerate(_MONTHS, 1):
        if re.match(starts, part):
            return number
    return None


def _pairs_in_full_date(numbers: list[int], *, year_is_first: bool) -> list[tuple[int, int]]:
    # Which of the other two numbers is the day does not matter, as the ends of a range are sorted.
    if year_is_first:
        year, first, second = numbers
    else:
        first, second, year = numbers
    pairs = [(first, second)]
    if 1 in (first, second):  # `11-20` can also become the first of November 2020
        pairs.append((max(first, second), year % 100))
    return pairs
