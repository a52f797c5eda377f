"""The rolls down the side of a table: what each covers, which dice they add up to, and any gap or overlap."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.core.dice import notation
from bot.core.dice.notation.limits import MOST_SIDES
from bot.core.refusal import Refusal
from bot.core.tables.formats.dates import ranges_behind
from bot.core.tables.table import COMMON_DICE, MOST_ROWS, span_text, usual_dice

_NUMBER = r"[0-9]{1,7}"
_DASH = r"[-–—−‐‑‒~]"
_BETWEEN = rf" ?(?:{_DASH}{{1,2}}|to|through|thru|\.{{2,3}}|…) ?"
_UP = r" ?\+| (?:or|and) (?:more|higher|above|over|up)"
_DOWN = rf"{_DASH}| (?:or|and) (?:less|lower|below|under|fewer)"
_MINUS = "[-−–]"
_SIGNED = rf"(?:{_MINUS}|\+)?{_NUMBER}"


def _range(number: str) -> str:
    compared = rf"(?:(?:[<>]=|[≤≥]) ?|[<>]){number}"
    return rf"(?:{number}(?:(?!{_DASH} ){_BETWEEN}{number}| or {number}|{_UP}|{_DOWN})?|{compared})"


def _numbered(roll: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?:[-*•] )?[*(\[]*(?P<roll>{roll})"
        r"(?P<mark>[*)\]]*(?:[.:)\]](?!\d)| [-–—=:] |[—=：]|[-–](?=[^\W\d]))\**)?"
        r"(?(mark) ?|\** )(?P<result>.+)",
        re.IGNORECASE,
    )


RANGE = _range(_NUMBER)
NUMBERED, SIGNED_NUMBERED = _numbered(RANGE), _numbered(_range(_SIGNED))  # a roll, and then its result

_NEGATIVE = re.compile(rf"{_MINUS}({_NUMBER})(?: ?{_DASH} ?|{_BETWEEN}){_MINUS}({_NUMBER})")
_CLOSED = re.compile(rf"({_SIGNED})(?:{_BETWEEN}({_SIGNED}))?")
_OPEN_ABOVE = re.compile(rf"({_SIGNED})(?:{_UP})|(?:>=|≥) ?({_SIGNED})")
_OPEN_BELOW = re.compile(rf"({_SIGNED}) ?(?:{_DOWN})|(?:<=|≤|up to) ?({_SIGNED})")
_BEYOND = re.compile(rf"([<>]) ?({_SIGNED})")
_SEVERAL = re.compile(rf"{_NUMBER}(?:(?:, ?| or | & ){_NUMBER})+")
_OPEN = -(10**9)  # in place of an end that is not given
_PROBLEMS_SHOWN = 5

Ends = tuple[int, int]


@dataclass(frozen=True)
class Span:
    at: int  # among the rolls, as they were typed
    row: int  # in the file
    typed: str
    low: int
    high: int

    def __str__(self) -> str:
        return f"row {self.row} ({self.typed})"


def is_roll(cell: str) -> bool:
    return len(cell) <= 40 and bool(_ends(cell) or ranges_behind(cell))


def is_range(cell: str) -> bool:
    """Whether it is a roll that covers several numbers."""
    low, high = (len(cell) <= 40 and _ends(cell)) or (0, 0)
    return low != high


def from_ends(low: str, high: str) -> str:
    """The roll whose ends have a cell each. Either may be blank or a dash, if there is only one number."""
    ends = [re.sub(r"(?<=\d)[.,]0{1,20}$", "", end) for end in (low, high) if not re.fullmatch(_DASH, end)]
    if len(ends) > 1 and ends[1] in ("+", f"{ends[0]}+"):
        return f"{ends[0]}+"
    return "-".join(dict.fromkeys(filter(None, ends)))


def faces_in(cell: str) -> list[int]:
    """The faces of a d6 that a cell covers, if it covers nothing else."""
    low, high = (len(cell) <= 40 and _ends(cell)) or (0, 0)
    return list(range(low, high + 1)) if low >= 1 and high <= 6 else []


def totals_of(dice: str) -> list[int]:
    """All that a heading's dice can roll, if a table could have a row for each."""
    try:
        name, ends = _heading_dice(dice)
    except Refusal:
        return []
    if ends is None or ends[1] - ends[0] >= MOST_ROWS:
        return []
    return [total for total in range(ends[0], ends[1] + 1) if name != "d66" or 1 <= total % 10 <= 6]


def follow_on(cells: Sequence[str], *, slips: int = 0, in_order: bool = False) -> bool:
    """Whether these are rolls with no gap or overlap between them, or only so many."""
    spans = _spans(cells) if in_order else sorted(_spans(cells), key=lambda span: span.low)
    return bool(spans) and sum(not _follows(one.high, other.low) for one, other in pairwise(spans)) <= slips


def follow_on_but_for(slips: int, cells: Sequence[str]) -> bool:
    """As `follow_on`, where a slip may also be a cell that is no roll."""
    rolls = list(filter(is_roll, cells))
    return len(cells) - len(rolls) <= slips and follow_on(rolls, slips=slips)


def nearly_follow_on(cells: Sequence[str]) -> bool:
    """Whether these rise as a table's rolls do, but for an odd gap or some cells that are no rolls."""
    places = [at for at, cell in enumerate(cells) if is_roll(cell)]
    spans = _spans([cells[at] for at in places])
    if len(spans) < 2 or 2 * len(spans) <= len(cells):
        return False
    if any(one.high == _OPEN or other.low <= one.high for one, other in pairwise(spans)):
        return False
    joins = [
        _follows(one.high, other.low)
        for one, other in pairwise(spans)
        if places[one.at] + 1 == places[other.at]
    ]
    return joins.count(False) <= min(joins.count(True), 1 + len(cells) // 8)


def cover_dice(cells: Sequence[str]) -> bool:
    """Whether these are all the rolls of some usual dice."""
    try:
        return len(cells) > 1 and bool(read_rolls(list(enumerate(cells)), ""))
    except Refusal:
        return False


def count_up(cells: Sequence[str]) -> bool:
    return list(cells) == [str(place) for place in range(1, len(cells) + 1)]


def rise_from_one(cells: Sequence[str]) -> bool:
    lows = [span.low for span in _spans(cells)]
    return lows[:1] == [1] and all(one < other for one, other in pairwise(lows))


def _spans(cells: Sequence[str]) -> list[Span]:
    try:
        return (
            _with_zeroes(_without_dates(list(enumerate(cells)))) if cells and all(map(is_roll, cells)) else []
        )
    except Refusal:
        return []


def read_rolls(cells: Sequence[tuple[int, str]], heading: str) -> tuple[list[Span], str]:
    """What each numbered cell covers, lowest first, and the heading's dice if they are not the usual ones."""
    spans = _with_zeroes(_without_dates(cells))
    for span in spans:
        if span.high != _OPEN and span.low > span.high:
            raise Refusal(f"The range in {span} runs backwards. Put the lower number first.")
    spans.sort(key=lambda span: span.low)
    dice, ends = _heading_dice(heading)
    low, high = ends or _usual_ends(spans)
    negative = next((span for span in spans if _is_negative(span)), None)
    if negative and not ends:
        raise Refusal(
            f"The roll in {negative} is below 0. Head that column with its dice, such as 4dF or 2d6-3."
        )
    if not negative and "F" not in dice:
        low = max(low, 0)  # a total below 0 gets the first row
    # An open end may lie beyond the dice, as books leave room for modifiers.
    reach = (_OPEN if spans[0].low == _OPEN else low), (-_OPEN if spans[-1].high == _OPEN else high)
    if spans[0].low == _OPEN:
        spans[0] = replace(spans[0], low=min(low, spans[0].high))
    if spans[-1].high == _OPEN:
        spans[-1] = replace(spans[-1], high=max(high, spans[-1].low))
    if ends and (spans[0].low, spans[-1].high) == (0, high - 1) and low == 1:  # a d10 read as 0 to 9
        dice, low, high = "", 0, high - 1
    _check(spans, low, high, dice, reach)
    usual = usual_dice(spans[0].low, spans[-1].high)
    return spans, "" if dice in (usual, f"1{usual}") else dice


def _ends(cell: str) -> Ends | None:
    cell = re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), cell)  # full-width and other digits
    text = re.sub(r"(?<=\d),(?=\d{3}\b)|(?<=\d)[.,]0+$|%", "", cell.lower()).strip("'\"=#*()[].: ")
    if cell.startswith(("<", ">")):
        text = cell
    if found := _NEGATIVE.fullmatch(text):  # written from either end
        return -max(int(found[1]), int(found[2])), -min(int(found[1]), int(found[2]))
    if found := _CLOSED.fullmatch(text):
        return _int(found[1]), _int(found[2] or found[1])
    if found := _OPEN_ABOVE.fullmatch(text):
        return _int(found[1] or found[2]), _OPEN
    if found := _OPEN_BELOW.fullmatch(text):
        return _OPEN, _int(found[1] or found[2])
    if found := _BEYOND.fullmatch(text):
        return (_int(found[2]) + 1, _OPEN) if found[1] == ">" else (_OPEN, _int(found[2]) - 1)
    if _SEVERAL.fullmatch(text):
        numbers = [int(number) for number in re.findall(_NUMBER, text)]
        if all(one + 1 == other for one, other in pairwise(numbers)):
            return numbers[0], numbers[-1]
    return None


def _int(signed: str) -> int:
    return int(re.sub(_MINUS, "-", signed))


def _is_negative(span: Span) -> bool:
    return any(_OPEN < end < 0 for end in (span.low, span.high))


def _follows(high: int, low: int) -> bool:
    return low == high + 1 or (high % 10 == 6 and low == high + 5)  # on a d66, 21 follows 16


def _without_dates(cells: Sequence[tuple[int, str]]) -> list[Span]:
    """A date counts as a range only if exactly one reading of it meets the rows on both sides."""
    typed = [_ends(cell) for _, cell in cells]
    dated = [ranges_behind(cell) for _, cell in cells]
    readings = [[ends, *dates] if ends else dates for ends, dates in zip(typed, dated, strict=True)]
    spans: list[Span] = []
    for at, (row, cell) in enumerate(cells):
        following = readings[at + 1] if at + 1 < len(cells) else []
        fitting = [
            (low, high)
            for low, high in (dated[at] if len(cells) > 1 else [])
            if (not spans or _follows(spans[-1].high, low))
            and (not following or any(_follows(high, after) for after, _ in following))
        ]
        if (ends := fitting[0] if len(fitting) == 1 else typed[at]) is None:
            raise Refusal(
                f"Row {row} has the date “{cell}” where its roll should be, and the rows around it do not "
                "settle which range it was. Type it again in the form “1 to 3”, which stays text."
            )
        spans.append(Span(at, row, cell, *ends))
    return spans


def _with_zeroes(spans: list[Span]) -> list[Span]:
    """On percentile dice `00` is 100, and on a d10 `0` is 10, unless the table counts from 0."""
    if any(map(_is_negative, spans)):
        return spans
    top = max(max(span.low, span.high) for span in spans)
    whole = 10 ** len(str(top))

    def read(span: Span) -> Span:
        if span.high != 0 or span.low == _OPEN:
            return span
        if span.low:
            return replace(span, high=whole)
        from_zero = span is spans[0] and not (span.typed == "00" and top == 99)
        return span if from_zero else replace(span, low=whole, high=whole)

    return [read(span) for span in spans]


def _heading_dice(heading: str) -> tuple[str, Ends | None]:
    if not heading:
        return "", None
    [roll] = notation.read(heading)
    return str(roll), notation.bounds(roll.expression)


def _usual_ends(spans: list[Span]) -> Ends:
    """Where the rows run from and to, with an open end such as `19+` closed at the nearest usual dice."""
    first, last = spans[0], spans[-1]
    low = first.low
    if low == _OPEN:  # 6-, 7-9, 10+ is a move's 2d6
        low = 2 if first.high == 6 and last.low <= 12 and last.high in (_OPEN, 12) else 1
    high = max(span.high for span in spans)
    if last.high == _OPEN:
        tops = [66] if low == 11 else [max(low, 1) * sides for sides in COMMON_DICE if low < 2 or sides > 4]
        high = next((top for top in tops if top >= last.low), last.low)
    return (low if usual_dice(low, high) else 1), high


def _check(spans: list[Span], low: int, high: int, dice: str, reach: Ends) -> None:
    if high >= MOST_SIDES + low:
        raise Refusal(f"The roll in {spans[-1]} is too high: a die can have at most {MOST_SIDES:,} sides.")
    first, last, problems = spans[0], spans[-1], []
    if first.low > low:
        hint = "" if dice else "; if the table takes several dice, head the column with them, as in 4d6"
        problems.append(f"a gap before {first}: nothing covers {span_text(low, first.low - 1)}{hint}")
    for one, other in pairwise(spans):
        if other.low <= one.high or one.high == _OPEN or other.low == _OPEN:
            problems.append(f"an overlap between {one} and {other}")
        elif other.low > one.high + 1 and not ((low, high) == (11, 66) and _follows(one.high, other.low)):
            missing = span_text(one.high + 1, other.low - 1)
            problems.append(f"a gap between {one} and {other}: nothing covers {missing}")
    if dice and last.high < high:
        problems.append(f"a gap after {last}: {dice} can also roll {span_text(last.high + 1, high)}")
    if dice and (last.high < low or first.low > high):
        reach = low, high
    beyond = [span for span in spans if span.high < reach[0] or span.low > reach[1]] if dice else []
    problems += [f"no way for {dice}, in the heading, to roll {span}" for span in beyond]
    if problems:
        lines = [f"There is {problem}." for problem in problems[:_PROBLEMS_SHOWN]]
        more = len(problems) - len(lines)
        raise Refusal("\n".join([*lines, *([f"There are {more} more like these."] if more else [])]))
