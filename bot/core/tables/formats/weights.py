"""A list whose rows have weights or percentages, turned into rolls on one die."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction

from bot.core.dice.notation.limits import MOST_SIDES
from bot.core.refusal import Refusal
from bot.core.tables.formats.grid import Line, majority
from bot.core.tables.formats.headings import CHANCE_HEADINGS, WEIGHT_HEADINGS, is_common_heading
from bot.core.tables.formats.ranges.sequences import count_up, follow_on
from bot.core.text import clip

# `25%`, `33,3 %`
PERCENTAGE = r"[0-9]{1,3}(?:[.,][0-9]{1,15})? ?%"

# `3`, `0.25`, `1e-2`, `25%`, `x2`
_DECIMAL_WEIGHT = re.compile(
    r"[x×]?(?P<number>(?:\d{1,7}(?:[.,]\d{1,20})?|\.\d{1,20})(?:[eE][-+]?0?\d)?) ?[%x×]?"
)
# `1/6`, `1 in 6`
_FRACTION_WEIGHT = re.compile(r"(?P<numerator>[0-9]{1,4})(?:/| in |-in-)(?P<denominator>[1-9][0-9]{0,3})")
# The comma of `2,000`. Any other comma in a weight is a decimal comma.
_THOUSANDS_COMMA = re.compile(r"(?<=[1-9]),(?=000$)")
# Beside these headings, a weight is how heavy a thing is.
_GOODS_HEADINGS = {"name", "names", "item", "items", "price", "cost", "value"}

_MOST_ROUNDING_PER_ROW = 0.5  # percentage points
_MOST_ROUNDING_IN_ALL = 4  # percentage points
_FEWEST_RANKS = 4  # chances of 1, 2, 3 are believed, but a longer such run only ranks the rows


def add_up_to_100(percentages: Sequence[str]) -> bool:
    """Whether several percentages make 100, but for rounding."""
    total = Fraction(0)
    for percentage in percentages:
        total += _read_weight(percentage) or 0
    rounding_allowed = min(len(percentages) * _MOST_ROUNDING_PER_ROW, _MOST_ROUNDING_IN_ALL)
    return len(percentages) > 1 and abs(total - 100) <= rounding_allowed


def weight_column(headings: list[str], used: list[int], body: list[Line]) -> int | None:
    """Find the column that sets the rows' odds. `used` lists the columns that hold anything."""
    if len(used) < 2:
        return None
    for column in used:
        cells = [line.cell(column) for line in body]
        are_weights = majority(_read_weight(cell) is not None for cell in cells)
        if are_weights and _sets_the_odds(column, cells, headings, used):
            return column
    return None


def _sets_the_odds(column: int, cells: list[str], headings: list[str], used: list[int]) -> bool:
    """Whether a column of numbers is meant as odds, and not as loads, ranks or some other figure."""
    heading = headings[column].strip("()% ") or headings[column]
    are_percentages = _are_percentages(cells)
    make_100 = are_percentages and add_up_to_100(cells)
    is_first_column = column == used[0]
    lists_named_things = "name" in headings

    if heading in WEIGHT_HEADINGS:
        lists_goods = not _GOODS_HEADINGS.isdisjoint(headings)
        # In a list of goods a weight is how heavy a thing is, unless the layout or the sum says otherwise.
        is_only_weight_then_result = is_first_column and len(used) == 2
        return not lists_goods or is_only_weight_then_result or make_100
    if heading in CHANCE_HEADINGS:
        only_ranks_the_rows = len(cells) >= _FEWEST_RANKS and count_up(cells)
        is_each_things_own_chance = are_percentages and lists_named_things and not make_100
        return not only_ranks_the_rows and not is_each_things_own_chance
    if heading:
        return make_100 and not is_common_heading(heading) and not lists_named_things
    if not are_percentages:
        return False
    if make_100:
        return True
    # Percentages with the wrong sum are still taken as odds here, so that the refusal can name their sum.
    if is_first_column:
        return not follow_on(cells)  # `1%`, `2%` and `3%` may be rolls on percentile dice
    return len(used) == 2


def rolls_from_weights(body: list[Line], column: int) -> list[str]:
    """Give each row its share of one die, such as `4 to 6`. A row that weighs nothing gets no roll."""
    weights = [_required_weight(line, column) for line in body]
    total = sum(weights)
    cells = [line.cell(column) for line in body]
    if _are_percentages(cells) and total != 100 and not add_up_to_100(cells):
        raise Refusal(
            f"The percentages add up to {float(total):g}%. "
            "Make them 100%, or leave out the % signs to use them as weights."
        )
    # Fractions are scaled up until every share is whole: weights of 1/2 and 1/3 get 3 faces and 2 faces.
    faces_per_unit = math.lcm(*(weight.denominator for weight in weights))
    if not 0 < total * faces_per_unit <= MOST_SIDES:
        raise Refusal(f"Those weights fit no die. Use whole numbers that add up to 1 to {MOST_SIDES:,}.")

    rolls = []
    faces_used = 0
    for weight in weights:
        faces = int(weight * faces_per_unit)
        if faces == 0:
            rolls.append("")
        else:
            rolls.append(f"{faces_used + 1} to {faces_used + faces}")
        faces_used += faces
    return rolls


def _required_weight(line: Line, column: int) -> Fraction:
    cell = line.cell(column)
    weight = _read_weight(cell)
    if weight is not None:
        return weight
    problem = "has no weight"
    if cell:
        problem = f"has “{clip(cell, 40)}” where its weight should be"
    raise Refusal(f"Row {line.number} {problem}. A weight looks like 3 or 25%.")


def _read_weight(cell: str) -> Fraction | None:
    decimal = _DECIMAL_WEIGHT.fullmatch(cell)
    if decimal:
        number = _THOUSANDS_COMMA.sub("", decimal["number"]).replace(",", ".")
        return Fraction(number).limit_denominator(10_000)  # a spreadsheet's 0.333333 is a third
    fraction = _FRACTION_WEIGHT.fullmatch(cell)
    if fraction:
        return Fraction(int(fraction["numerator"]), int(fraction["denominator"]))
    return None


def _are_percentages(cells: list[str]) -> bool:
    return all(cell.endswith("%") for cell in cells)
