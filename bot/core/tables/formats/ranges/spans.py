"""Reading a column of rolls, where the meaning of a date or a zero depends on the other rolls."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core.refusal import Refusal
from bot.core.tables.formats.ranges.cells import OPEN_END, Ends, read_ends
from bot.core.tables.formats.ranges.dates import ranges_behind_date

# The number of a row in the file, and the roll that was typed in that row.
NumberedRoll = tuple[int, str]


@dataclass(frozen=True)
class Span:
    """The totals that one row covers. Either end may be OPEN_END."""

    position: int  # among the rolls, in the order in which they were typed
    row: int  # in the file
    typed: str
    low: int
    high: int

    @property
    def is_negative(self) -> bool:
        return OPEN_END < self.low < 0 or OPEN_END < self.high < 0

    def __str__(self) -> str:
        return f"row {self.row} ({self.typed})"


def read_spans(rolls: Sequence[NumberedRoll]) -> list[Span]:
    """Read each roll of a column, in the order given. A date that cannot be turned back is refused."""
    spans: list[Span] = []
    for position, (row, cell) in enumerate(rolls):
        ends = _range_meant_by_date(rolls, position, spans) or read_ends(cell)
        if ends is None:
            raise Refusal(
                f"Row {row} has the date “{cell}” where its roll should be, and the rows around it do not "
                "settle which range it was. Type it again in the form “1 to 3”, which stays text."
            )
        low, high = ends
        spans.append(Span(position, row, cell, low, high))
    return _with_zeroes_as_top_faces(spans)


def comes_next(high: int, next_low: int) -> bool:
    """Whether a roll that starts at `next_low` follows straight on from a roll that ends at `high`."""
    if next_low == high + 1:
        return True
    return high % 10 == 6 and next_low == high + 5  # on a d66, 21 follows 16


def _range_meant_by_date(rolls: Sequence[NumberedRoll], position: int, earlier: list[Span]) -> Ends | None:
    """Turn a date back into a range, if exactly one reading of the date meets the rows on both sides."""
    _, cell = rolls[position]
    candidates = ranges_behind_date(cell)
    if not candidates or len(rolls) == 1:
        return None
    if earlier:
        candidates = [(low, high) for low, high in candidates if comes_next(earlier[-1].high, low)]
    if position + 1 < len(rolls):
        _, next_cell = rolls[position + 1]
        candidates = [(low, high) for low, high in candidates if _can_follow(high, next_cell)]
    if len(candidates) == 1:
        return candidates[0]
    return None


def _can_follow(high: int, next_cell: str) -> bool:
    """Whether the next cell has a reading that starts just after `high`, or has no reading at all."""
    readings = ranges_behind_date(next_cell)
    ends = read_ends(next_cell)
    if ends:
        readings.append(ends)
    return not readings or any(comes_next(high, low) for low, _ in readings)


def _with_zeroes_as_top_faces(spans: list[Span]) -> list[Span]:
    """Replace a roll of zero with the die's top face, unless the table counts from 0.

    On percentile dice `00` is 100, and on a d10 `0` is 10.
    """
    if any(span.is_negative for span in spans):
        return spans
    highest = max(max(span.low, span.high) for span in spans)
    top_face = 10 ** len(str(highest))  # 10 if the other rolls run to 9, and 100 if they have two digits

    def corrected(span: Span) -> Span:
        if span.high != 0 or span.low == OPEN_END:
            return span
        if span.low != 0:  # such as `96-00`
            return replace(span, high=top_face)
        is_percentile_hundred = span.typed == "00" and highest == 99
        if span.position == 0 and not is_percentile_hundred:  # the table counts from 0
            return span
        return replace(span, low=top_face, high=top_face)

    return [corrected(span) for span in spans]
