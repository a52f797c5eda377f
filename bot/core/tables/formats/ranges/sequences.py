"""Whether a series of cells looks like a table's rolls, and not like prices, amounts or other numbers."""

from collections.abc import Sequence
from itertools import pairwise

from bot.core.refusal import Refusal
from bot.core.tables.formats.ranges.cells import OPEN_END, is_roll
from bot.core.tables.formats.ranges.coverage import read_rolls
from bot.core.tables.formats.ranges.spans import Span, comes_next, read_spans

_CELLS_PER_EXTRA_GAP = 8  # Any table may have one gap by mistake, and a longer table may have more.


def follow_on(cells: Sequence[str], *, mistakes: int = 0, in_order: bool = False) -> bool:
    """Whether the cells are all rolls, with at most `mistakes` gaps and overlaps between them.

    The rolls may stand in any order, unless `in_order` is set.
    """
    spans = _spans_if_rolls(cells)
    if not spans:
        return False
    if not in_order:
        spans.sort(key=lambda span: span.low)
    breaks = sum(not comes_next(span.high, following.low) for span, following in pairwise(spans))
    return breaks <= mistakes


def is_next_roll(roll: str, following: str) -> bool:
    """Whether `following` starts just where `roll` ends, as `4-6` does after `1-3`."""
    return follow_on([roll, following], in_order=True)


def nearly_follow_on(cells: Sequence[str]) -> bool:
    """Whether the cells rise as a table's rolls do, apart from a few gaps or cells that are not rolls."""
    roll_positions = [position for position, cell in enumerate(cells) if is_roll(cell)]
    spans = _spans_if_rolls([cells[position] for position in roll_positions])
    most_cells_are_rolls = 2 * len(spans) > len(cells)
    if len(spans) < 2 or not most_cells_are_rolls:
        return False

    joins = 0  # the pairs of neighbouring rolls that have no gap between them
    gaps = 0
    for span, following in pairwise(spans):
        if span.high == OPEN_END or following.low <= span.high:
            return False
        if roll_positions[following.position] != roll_positions[span.position] + 1:
            continue  # the cell between these two rolls may have been meant to fill any gap
        if comes_next(span.high, following.low):
            joins += 1
        else:
            gaps += 1
    gaps_allowed = 1 + len(cells) // _CELLS_PER_EXTRA_GAP
    return gaps <= gaps_allowed and gaps <= joins


def cover_dice(cells: Sequence[str]) -> bool:
    """Whether the cells are all the rolls of some usual dice, such as a d20 or 2d6."""
    if len(cells) < 2 or not all(is_roll(cell) for cell in cells):
        return False
    try:
        read_rolls(list(enumerate(cells)), heading="")
    except Refusal:
        return False
    return True


def count_up(cells: Sequence[str]) -> bool:
    """Whether the cells are exactly 1, 2, 3 and so on."""
    return list(cells) == [str(number) for number in range(1, len(cells) + 1)]


def rise_from_one(cells: Sequence[str]) -> bool:
    """Whether the cells are rolls that start at 1 and rise, with or without gaps."""
    lows = [span.low for span in _spans_if_rolls(cells)]
    if not lows or lows[0] != 1:
        return False
    return all(low < following for low, following in pairwise(lows))


def _spans_if_rolls(cells: Sequence[str]) -> list[Span]:
    """Read the cells as rolls, or return nothing if any cell cannot be read."""
    if not cells or not all(is_roll(cell) for cell in cells):
        return []
    try:
        return read_spans(list(enumerate(cells)))
    except Refusal:
        return []
