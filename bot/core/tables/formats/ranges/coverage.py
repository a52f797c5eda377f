"""Which dice a table's rolls are for, and whether the rolls cover those dice with no gap or overlap."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from bot.core.dice import notation
from bot.core.dice.notation.limits import MOST_SIDES
from bot.core.refusal import Refusal
from bot.core.tables.formats.ranges.cells import OPEN_END
from bot.core.tables.formats.ranges.spans import NumberedRoll, Span, comes_next, read_spans
from bot.core.tables.table import COMMON_DICE, D66_HIGHEST, D66_LOWEST, MOST_ROWS, span_text, usual_dice

_PROBLEMS_SHOWN = 5


class _TableDice(NamedTuple):
    """The totals that a table's rows must cover."""

    name: str  # the heading's dice, in their plainest notation; empty if the totals come from the rows
    low: int
    high: int


def read_rolls(rolls: Sequence[NumberedRoll], heading: str) -> tuple[list[Span], str]:
    """Read and check a table's rolls. `heading` is the dice that the table's heading names, if any.

    Return the spans, lowest first and with no open ends. Also return the heading's dice, but only if they
    are not the usual dice for those spans.
    """
    typed_spans = read_spans(rolls)
    for span in typed_spans:
        if span.high != OPEN_END and span.low > span.high:
            raise Refusal(f"The range in {span} runs backwards. Put the lower number first.")
    typed_spans.sort(key=lambda span: span.low)

    dice = _dice_to_cover(typed_spans, heading)
    spans = _close_open_ends(typed_spans, dice)
    low, high = spans[0].low, spans[-1].high
    if dice.name and dice.low == 1 and (low, high) == (0, dice.high - 1):  # such as a d10 read as 0 to 9
        dice = _TableDice("", low, high)

    if dice.high - dice.low >= MOST_SIDES:
        raise Refusal(f"The roll in {spans[-1]} is too high: a die can have at most {MOST_SIDES:,} sides.")
    problems = _gaps_and_overlaps(spans, dice)
    if dice.name:
        open_below = typed_spans[0].low == OPEN_END
        open_above = typed_spans[-1].high == OPEN_END
        problems += _rows_out_of_reach(spans, dice, open_below, open_above)
    if problems:
        raise _refusal_listing(problems)

    usual = usual_dice(low, high)
    if dice.name in (usual, f"1{usual}"):  # the notation writes `d6` as `1d6`
        return spans, ""
    return spans, dice.name


def totals_of(heading: str) -> list[int]:
    """List all that a heading's dice can roll, or nothing if a table could not have a row for each total."""
    if not heading:
        return []
    try:
        dice = _heading_dice(heading)
    except Refusal:
        return []
    if dice.high - dice.low >= MOST_ROWS:
        return []
    totals = range(dice.low, dice.high + 1)
    if dice.name == "d66":
        return [total for total in totals if 1 <= total % 10 <= 6]
    return list(totals)


def _dice_to_cover(spans: list[Span], heading: str) -> _TableDice:
    negative_spans = [span for span in spans if span.is_negative]
    if heading:
        dice = _heading_dice(heading)
    elif negative_spans:
        raise Refusal(
            f"The roll in {negative_spans[0]} is below 0. "
            "Head that column with its dice, such as 4dF or 2d6-3."
        )
    else:
        dice = _dice_from_rows(spans)
    are_fudge_dice = "F" in dice.name  # as in `4dF`
    if negative_spans or are_fudge_dice:
        return dice
    return dice._replace(low=max(dice.low, 0))  # a total below 0 needs no row, and gets the first row


def _heading_dice(heading: str) -> _TableDice:
    [roll] = notation.read(heading)
    low, high = notation.bounds(roll.expression)
    return _TableDice(str(roll), low, high)


def _dice_from_rows(spans: list[Span]) -> _TableDice:
    """Take the totals from the rows themselves, closing an open end at the nearest usual dice."""
    first, last = spans[0], spans[-1]
    if first.low != OPEN_END:
        low = first.low
    elif first.high == 6 and last.low <= 12 and last.high in (OPEN_END, 12):
        low = 2  # `6-`, `7-9` and `10+` are a move's 2d6
    else:
        low = 1

    high = max(span.high for span in spans)
    if last.high == OPEN_END:
        high = _next_usual_top(low, last.low)
    if not usual_dice(low, high):
        low = 1  # so that the gap before the first row is pointed out
    return _TableDice("", low, high)


def _next_usual_top(low: int, at_least: int) -> int:
    """Find where an open last row such as `19+` ends, in a table that starts at `low`."""
    if low == D66_LOWEST:
        tops = [D66_HIGHEST]
    elif low < 2:  # a table from 0 or 1 takes one die
        tops = list(COMMON_DICE)
    else:
        # A table from 2 takes two dice, and a table from 3 takes three. Several d4 are never guessed.
        dice_count = low
        tops = [dice_count * sides for sides in COMMON_DICE if sides > 4]
    for top in tops:
        if top >= at_least:
            return top
    return at_least


def _close_open_ends(spans: list[Span], dice: _TableDice) -> list[Span]:
    closed = list(spans)
    first = closed[0]
    if first.low == OPEN_END:
        closed[0] = replace(first, low=min(dice.low, first.high))
    last = closed[-1]
    if last.high == OPEN_END:
        closed[-1] = replace(last, high=max(dice.high, last.low))
    return closed


def _gaps_and_overlaps(spans: list[Span], dice: _TableDice) -> list[str]:
    problems = []
    first, last = spans[0], spans[-1]
    if first.low > dice.low:
        problem = f"a gap before {first}: nothing covers {span_text(dice.low, first.low - 1)}"
        if not dice.name:
            problem += "; if the table takes several dice, head the column with them, as in 4d6"
        problems.append(problem)

    is_d66 = (dice.low, dice.high) == (D66_LOWEST, D66_HIGHEST)
    for span, following in pairwise(spans):
        if following.low <= span.high or span.high == OPEN_END or following.low == OPEN_END:
            problems.append(f"an overlap between {span} and {following}")
        elif is_d66 and comes_next(span.high, following.low):
            continue
        elif following.low > span.high + 1:
            missing = span_text(span.high + 1, following.low - 1)
            problems.append(f"a gap between {span} and {following}: nothing covers {missing}")

    if dice.name and last.high < dice.high:
        missing = span_text(last.high + 1, dice.high)
        problems.append(f"a gap after {last}: {dice.name} can also roll {missing}")
    return problems


def _rows_out_of_reach(spans: list[Span], dice: _TableDice, open_below: bool, open_above: bool) -> list[str]:
    """Name the rows that the heading's dice cannot roll.

    Books leave room for modifiers, so rows beyond the dice are allowed on a side where the table has an open
    end, unless the whole table lies beyond the dice.
    """
    if spans[-1].high < dice.low or spans[0].low > dice.high:
        open_below = open_above = False
    problems = []
    for span in spans:
        too_low = span.high < dice.low and not open_below
        too_high = span.low > dice.high and not open_above
        if too_low or too_high:
            problems.append(f"no way for {dice.name}, in the heading, to roll {span}")
    return problems


def _refusal_listing(problems: list[str]) -> Refusal:
    lines = [f"There is {problem}." for problem in problems[:_PROBLEMS_SHOWN]]
    if len(problems) > _PROBLEMS_SHOWN:
        lines.append(f"There are {len(problems) - _PROBLEMS_SHOWN} more like these.")
    return Refusal("\n".join(lines))
