"""The bar chart of a roll's totals, and chances as percentages.

A total's "ways" are the number of equally likely throws that give that total, out of `Chances.out_of`.
"""

import math
from fractions import Fraction

from bot.core.dice.notation.chances import Chances, Ways
from bot.core.text import code

_MOST_BARS = 16
_BAR_WIDTH = 12  # characters
_TAIL = Fraction(1, 2000)  # the share at each end of a wide spread that is gathered into the end bar


def percent(chance: Fraction) -> str:
    """Write a chance to one decimal place, but never rounded to impossible or to certain."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    tenths = math.floor(chance * 1000 + Fraction(1, 2))  # of one per cent, with a half rounded up
    if tenths == 0:
        return "<0.1%"
    if tenths == 1000:
        return ">99.9%"
    return f"{tenths / 10:.1f}%"


def all_totals_as_likely(chances: Chances) -> bool:
    """Whether a chart would have nothing but bars of one length."""
    return len(set(chances.ways.values())) == 1


def bar_chart(chances: Chances) -> list[str]:
    """Draw a line for each total, or for each group of totals if there are many."""
    ways_by_label = {}
    for totals in _group_totals(chances):
        ways_by_label[_label(totals)] = sum(chances.ways[total] for total in totals)
    label_width = max(len(label) for label in ways_by_label)
    most_ways = max(ways_by_label.values())

    lines = []
    for label, ways in ways_by_label.items():
        bar_length = round(Fraction(_BAR_WIDTH * ways, most_ways))
        bar = ("█" * bar_length).ljust(_BAR_WIDTH, "·")
        share = percent(Fraction(ways, chances.out_of))
        lines.append(code(f"{label.rjust(label_width)} {bar} {share:>6}"))
    return lines


def _group_totals(chances: Chances) -> list[list[int]]:
    totals = list(chances.ways)
    if len(totals) <= _MOST_BARS:
        return [[total] for total in totals]
    return _groups_of_equal_width(totals, chances)


def _groups_of_equal_width(totals: list[int], chances: Chances) -> list[list[int]]:
    """Group totals in equal steps, with the unlikely totals at each end gathered into the end groups."""
    ways_in_tail = math.floor(chances.out_of * _TAIL)
    low = _first_total_past_tail(totals, chances.ways, ways_in_tail)
    high = _first_total_past_tail(totals[::-1], chances.ways, ways_in_tail)
    step = math.ceil(Fraction(high - low + 1, _MOST_BARS - 1))
    groups: dict[int, list[int]] = {}
    for total in totals:
        clamped = min(max(total, low), high)
        groups.setdefault((clamped - low) // step, []).append(total)
    return list(groups.values())


def _first_total_past_tail(totals: list[int], ways: Ways, ways_in_tail: int) -> int:
    """The first total, in the order given, at which the ways so far add up to more than the tail holds."""
    ways_so_far = 0
    for total in totals:
        ways_so_far += ways[total]
        if ways_so_far > ways_in_tail:
            return total
    return totals[-1]


def _label(totals: list[int]) -> str:
    first, last = totals[0], totals[-1]
    if first == last:
        return str(first)
    if first < 0:
        return f"{first} to {last}"  # a dash would look like a minus sign
    return f"{first}–{last}"
