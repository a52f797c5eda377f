"""Which columns hold a table's rolls, its weights and its results."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from bot.core import limits
from bot.core.refusal import Refusal
from bot.core.tables.formats.amounts import amount_columns
from bot.core.tables.formats.grid import Line, majority
from bot.core.tables.formats.headers import NO_RESULTS
from bot.core.tables.formats.headings import (
    COUNT_HEADINGS,
    POSSIBLE_ROLL_HEADINGS,
    dice_in,
    end_columns,
    is_common_heading,
    result_column,
    roll_columns,
)
from bot.core.tables.formats.ranges.cells import is_range, is_roll, join_ends
from bot.core.tables.formats.ranges.sequences import count_up, cover_dice, nearly_follow_on, rise_from_one
from bot.core.tables.formats.weights import weight_column
from bot.core.text import clip

# Beside these headings, a column headed `range` may hold distances.
_THINGS_WITH_A_RANGE = {"name", "item", "weapon", "spell"}
_ROW_NUMBER_HEADINGS = {"", "#", "no", "no.", "nr", "number", "id"}


class Columns(NamedTuple):
    """What each column of a table is for. Columns are counted from 0."""

    rolls: list[int]  # no column in a list, and two where the ends of a range have a column each
    weight: int | None
    results: list[int]  # several columns where each holds an amount of what its heading names
    further: dict[str, int]  # all the other columns, such as a price, by heading; they become `Row.extra`
    row_numbers: int | None = None  # a column that only numbers the rows, and is left out

    def roll_in(self, line: Line) -> str:
        return _roll_in(line, self.rolls)


def find_columns(headings: list[str], used: list[int], body: list[Line]) -> Columns:
    """Work out what each column is for. `used` lists the columns that hold anything."""
    rolls = roll_columns(headings)
    weight = weight_column(headings, used, body)
    row_numbers = None

    first = used[0]
    if _starts_with_numbers(headings, used, body):
        if _first_column_numbers_the_rows(headings, first, body, rolls, weight):
            row_numbers = first
            used = used[1:]
            rolls = [column for column in rolls if column != first]
        elif not rolls and first != weight:
            rolls = _rolls_in_first_columns(headings, used, body)

    if rolls:
        weight = None  # a table with rolls ignores weights
    elif weight is None:
        rolls = _search_for_rolls(headings, used, body)

    remaining = [column for column in used if column not in rolls and column != weight]
    if not remaining:
        raise Refusal(NO_RESULTS)
    _refuse_repeated_headings(headings, used)

    # A list may have a heading for rolls with nothing below the heading.
    rolls = [column for column in rolls if any(line.cell(column) for line in body)]
    results = _result_columns(headings, remaining, body, has_rolls=bool(rolls))
    further = _by_heading(headings, [column for column in remaining if column not in results])
    return Columns(rolls, weight, results, further, row_numbers)


def verbatim_columns(headings: list[str], used: list[int], body: list[Line]) -> Columns:
    """Take the columns of an export as they were written: the roll, the result, and any further columns."""
    rolls = []
    has_rolls = any(line.cell(0) for line in body)  # the export of a list leaves its first column blank
    if has_rolls:
        rolls.append(0)
    further_columns = used[2:]
    _refuse_repeated_headings(headings, further_columns)
    return Columns(rolls, weight=None, results=[1], further=_by_heading(headings, further_columns))


def _starts_with_numbers(headings: list[str], used: list[int], body: list[Line]) -> bool:
    """Whether the first of several columns mostly holds cells that could be rolls."""
    first = used[0]
    if len(used) < 2 or first == result_column(headings):
        return False
    return majority(is_roll(line.cell(first)) for line in body)


def _first_column_numbers_the_rows(
    headings: list[str], first: int, body: list[Line], rolls: list[int], weight: int | None
) -> bool:
    """Whether the first column's numbers are to be ignored, as another column has the rolls or the odds."""
    if rolls and not headings[first]:  # a later column is headed as the rolls
        return True
    if weight is None or weight == first:
        return False
    return headings[first] in _ROW_NUMBER_HEADINGS and count_up([line.cell(first) for line in body])


def _rolls_in_first_columns(headings: list[str], used: list[int], body: list[Line]) -> list[int]:
    """Take a first column of numbers as the rolls, with a second column if that holds the ranges' ends."""
    first, second = used[:2]
    if headings[first] and "name" in headings:
        return []  # in a list of named things, numbers under a heading of their own are prices or the like
    ends = end_columns(headings)
    if first in ends:
        return ends
    if len(used) > 2 and not headings[first] and _hold_rolls(headings, [first, second], body):
        return [first, second]
    return [first]


def _search_for_rolls(headings: list[str], used: list[int], body: list[Line]) -> list[int]:
    """Look for rolls in each column, then in the columns headed as ends, and then in each adjacent pair."""
    ends = end_columns(headings)
    candidates = [[column] for column in used if column not in ends]
    if ends:
        candidates.append(ends)
    candidates.extend([left, right] for left, right in pairwise(used))

    result = result_column(headings)
    for columns in candidates:
        if result not in columns and _hold_rolls(headings, columns, body):
            return columns
    return []


def _hold_rolls(headings: list[str], columns: list[int], body: list[Line]) -> bool:
    """Whether a column, or a pair for the ends of ranges, holds rolls although its heading leaves doubt."""
    suggested = _headings_suggest_rolls(headings, columns)
    if not suggested and _headings_rule_out_rolls(headings, columns):
        return False
    rolls = [_roll_in(line, columns) for line in body if len(line.filled) > 1]
    if count_up(rolls):
        return False  # numbers that only count the rows give the same odds as no rolls
    if not suggested and all(roll.isdecimal() for roll in rolls):
        return False  # with no range among them, the numbers may be any figure, such as a level
    if cover_dice(rolls):
        return True
    return suggested and _are_rolls_with_a_mistake(headings, columns, rolls)


def _headings_suggest_rolls(headings: list[str], columns: list[int]) -> bool:
    if len(columns) == 2:
        return columns == end_columns(headings)
    return headings[columns[0]] in POSSIBLE_ROLL_HEADINGS


def _headings_rule_out_rolls(headings: list[str], columns: list[int]) -> bool:
    """Whether the columns are headed as something else, given that their headings do not suggest rolls."""
    if not any(headings[column] for column in columns):
        return False
    comes_after_name = "name" in headings[: columns[0]]
    is_pair_with_other_headings = (
        len(columns) == 2
    )  # a pair holds rolls only if headed as ends, or not at all
    return is_pair_with_other_headings or comes_after_name or is_common_heading(headings[columns[0]])


def _are_rolls_with_a_mistake(headings: list[str], columns: list[int], rolls: list[str]) -> bool:
    """Whether cells that do not cover any dice were still meant as rolls.

    Such cells are taken as the rolls so that a refusal points out the gap or the bad cell. Otherwise they
    would be kept silently as a further column.
    """
    has_result_heading = "result" in headings
    if has_result_heading and rise_from_one(rolls):
        return True
    if headings[columns[0]] in COUNT_HEADINGS or any(dice_in(roll) for roll in rolls):
        return False
    if len(columns) == 1:
        may_be_distances = not _THINGS_WITH_A_RANGE.isdisjoint(headings)
        with_digits = [roll for roll in rolls if any(character.isdecimal() for character in roll)]
        if may_be_distances or all(roll.isdecimal() for roll in with_digits):
            return False
    if nearly_follow_on(rolls):
        return True
    readable = [roll for roll in rolls if is_roll(roll)]
    return has_result_heading and any(is_range(roll) for roll in readable) and rise_from_one(readable)


def _result_columns(
    headings: list[str], remaining: list[int], body: list[Line], *, has_rolls: bool
) -> list[int]:
    headed_as_result = result_column(headings)
    if headed_as_result is not None:
        return [headed_as_result]
    if has_rolls:
        amounts = amount_columns(headings, remaining, body)
        if amounts:
            return amounts
    return [remaining[0]]


def _roll_in(line: Line, columns: list[int]) -> str:
    if not columns:
        return ""
    if len(columns) == 1:
        return line.cell(columns[0])
    return join_ends(line.cell(columns[0]), line.cell(columns[1]))


def _by_heading(headings: list[str], columns: list[int]) -> dict[str, int]:
    return {_column_name(headings, column): column for column in columns}


def _refuse_repeated_headings(headings: list[str], columns: list[int]) -> None:
    uses = Counter(_column_name(headings, column) for column in columns)
    for heading, times in uses.items():
        if times > 1:
            raise Refusal(f"Two columns are headed “{heading}”. Rename one, or stack them as one table.")


def _column_name(headings: list[str], column: int) -> str:
    return clip(headings[column], limits.NAME) or f"column {column + 1}"
