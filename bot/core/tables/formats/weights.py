"""A list whose rows have weights or percentages, turned into rolls on one die."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction

from bot.core.dice.notation.limits import MOST_SIDES
from bot.core.refusal import Refusal
from bot.core.tables.formats.grid import Line, most
from bot.core.tables.formats.headers import CHANCE, WEIGHT, is_usual
from bot.core.tables.formats.ranges import count_up, follow_on
from bot.core.text import clip

PERCENTAGE = r"[0-9]{1,3}(?:[.,][0-9]{1,15})? ?%"

_DECIMAL = re.compile(r"[x×]?((?:\d{1,7}(?:[.,]\d{1,20})?|\.\d{1,20})(?:[eE][-+]?0?\d)?) ?[%x×]?")
_SHARE = re.compile(r"([0-9]{1,4})(?:/| in |-in-)([1-9][0-9]{0,3})")
_GOODS = {"name", "names", "item", "items", "price", "cost", "value"}  # beside these, a weight is a load


def weight_of(cell: str) -> Fraction | None:
    if found := _DECIMAL.fullmatch(cell):
        digits = re.sub(r"(?<=[1-9]),(?=000$)", "", found[1]).replace(",", ".")
        return Fraction(digits).limit_denominator(10_000)  # a spreadsheet's 0.333333 is a third
    found = _SHARE.fullmatch(cell)
    return Fraction(int(found[1]), int(found[2])) if found else None


def add_up(percentages: Sequence[str]) -> bool:
    """Whether they make 100, but for rounding."""
    total = sum(filter(None, map(weight_of, percentages)), Fraction())
    return len(percentages) > 1 and abs(total - 100) <= min(len(percentages) / 2, 4)


def weight_column(headings: list[str], present: list[int], body: list[Line]) -> int | None:
    for at in present if len(present) > 1 else []:
        heading, cells = headings[at].strip("()% ") or headings[at], [line.cell(at) for line in body]
        if not most(weight_of(cell) is not None for cell in cells):
            continue
        percent = all(cell.endswith("%") for cell in cells)
        if heading in WEIGHT:
            goods = _GOODS.intersection(headings)
            if not goods or (at == present[0] and len(present) == 2) or (percent and add_up(cells)):
                return at
        elif heading in CHANCE:
            counting = len(cells) > 3 and count_up(cells)
            if not counting and not (percent and "name" in headings and not add_up(cells)):
                return at
        elif percent and not is_usual(heading) and add_up(cells) and not (heading and "name" in headings):
            return at
        elif percent and not heading and (not follow_on(cells) if at == present[0] else len(present) == 2):
            return at  # to be refused for their sum, and not taken for rolls or a further column
    return None


def rolls_for(body: list[Line], column: int) -> list[str]:
    """Each row's share of one die. A row that weighs nothing has none."""
    cells = [line.cell(column) for line in body]
    weights = []
    for line, cell in zip(body, cells, strict=True):
        if (weight := weight_of(cell)) is None:
            found = f"has “{clip(cell, 40)}” where its weight should be" if cell else "has no weight"
            raise Refusal(f"Row {line.number} {found}. A weight looks like 3 or 25%.")
        weights.append(weight)
    if all(cell.endswith("%") for cell in cells) and sum(weights) != 100 and not add_up(cells):
        raise Refusal(
            f"The percentages add up to {float(sum(weights)):g}%. "
            "Make them 100%, or leave out the % signs to use them as weights."
        )
    scale = math.lcm(*(weight.denominator for weight in weights))
    if not 0 < sum(weights) * scale <= MOST_SIDES:
        raise Refusal(f"Those weights fit no die. Use whole numbers that add up to 1 to {MOST_SIDES:,}.")
    rolls, used = [], 0
    for weight in weights:
        low, used = used + 1, used + int(weight * scale)
        rolls.append(f"{low} to {used}" if weight else "")
    return rolls
