"""Which columns are a table's rolls, its weights and its results."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from bot.core import limits
from bot.core.refusal import Refusal
from bot.core.tables.formats import headers
from bot.core.tables.formats.doubts import unused_odds
from bot.core.tables.formats.grid import MOST_CELL, MOST_COLUMNS, Cells, Line, most, unguarded
from bot.core.tables.formats.headers import COUNT, NO_RESULTS, WEIGHT, Parts
from bot.core.tables.formats.ranges import (
    count_up,
    cover_dice,
    from_ends,
    is_range,
    is_roll,
    nearly_follow_on,
    rise_from_one,
)
from bot.core.tables.formats.weights import rolls_for, weight_column
from bot.core.text import clip

_NOTHING = re.compile(r"[-–—−]*|0|none|n/a", re.IGNORECASE)
_TERM = r"(?:\d*d\d+|\d+(?:,\d{3})*)"
_AMOUNT = re.compile(rf"({_TERM}(?: ?[-–+x×*] ?{_TERM})*)(?: \([\d,]+\))?", re.IGNORECASE)  # and its average
_WITH_A_REACH = {"name", "item", "weapon", "spell"}  # beside these, a range may be a distance
_ROW_NUMBER = {"", "#", "no", "no.", "nr", "number", "id"}
_FOR_THE_GM = re.compile(r"\b(notes?|remarks?|comments?|gm|dm|secrets?|clues?|page|source)\b")


class Listing(NamedTuple):
    number: int
    roll: str  # as it was typed
    result: str
    extra: dict[str, str]


class _Columns(NamedTuple):
    rolls: list[int]  # none in a list; two where a range's ends have a column each
    weight: int | None
    results: list[int]  # several where they are amounts of what their headings name
    extra: dict[str, int]


def read_entries(parts: Parts, grid: Cells) -> tuple[list[Listing], str, list[str]]:
    """The table's rows as they were typed, any dice that its heading names, and notes on its columns."""
    header, body = parts.header, parts.body
    if not body:
        raise Refusal("That table has no rows. Give each result a line, such as “1-3, A late frost”.")
    if grid.delimiter:
        width = len(header.cells) if header else 2 if grid.prose else _narrowest(body)
        body = [_rejoined(line, width, grid.delimiter, header) for line in body]
    headings, present = _headings(header, body)
    if grid.verbatim:
        rolls = [0] if any(line.cell(0) for line in body) else []
        columns = _Columns(rolls, None, [1], _named(headings, present[2:]))
    else:
        columns = _columns(headings, present, _without_total(body, present), parts)
        if columns.rolls:
            body = _without_notes(body, columns)
        elif columns.extra or columns.weight is not None:
            body = _without_total(body, columns.results)
    entries = [_entry(line, columns, header) for line in body]
    if columns.weight is not None:
        rolls_of_rows = zip(entries, rolls_for(body, columns.weight), strict=True)
        entries = [entry._replace(roll=roll) for entry, roll in rolls_of_rows if roll]
        return entries, "", [] if grid.origin else _notes(columns, headings, entries)
    named = columns.rolls or headers.roll_columns(headings)
    dice = headers.dice_in(header.cell(named[0])) if header and named else ""
    return entries, dice or parts.dice, [] if grid.verbatim else _notes(columns, headings, entries)


def _narrowest(body: list[Line]) -> int:
    return max(2, min(len(line.cells) for line in body))


def _rejoined(line: Line, width: int, delimiter: str, header: Line | None) -> Line:
    """A row typed by hand may hold the delimiter in its last cell, with no quotation marks round it."""
    if not any(line.cells[width:]):
        return line
    if header and width > 2:
        raise Refusal(
            f"Row {line.number} has more cells than the header has headings. "
            f"Put quotation marks round any text with a “{delimiter}” in it."
        )
    last = (f"{delimiter} " if delimiter.isascii() else delimiter).join(filter(None, line.cells[width - 1 :]))
    return Line(line.number, [*line.cells[: width - 1], re.sub(r"(?<=\d), (?=\d{3}\b)", ",", last)])


def _headings(header: Line | None, body: list[Line]) -> tuple[list[str], list[int]]:
    """A heading for each column, and the columns that hold anything."""
    headings = headers.headings_of(header) if header else []
    present = sorted(
        {at for cells in (headings, *(line.cells for line in body)) for at, cell in enumerate(cells) if cell}
    )
    if len(present) > MOST_COLUMNS:
        raise Refusal(f"A table can have at most {MOST_COLUMNS} columns, and that has {len(present)}.")
    return headings + [""] * (present[-1] + 1 - len(headings)), present


def _columns(headings: list[str], present: list[int], body: list[Line], parts: Parts) -> _Columns:
    rolls, result = headers.roll_columns(headings), headers.result_column(headings)
    ends = headers.end_columns(headings)
    first, *others = present
    figures = others and first != result and most(is_roll(line.cell(first)) for line in body)
    weight = weight_column(headings, present, body)
    counts_rows = count_up([line.cell(first) for line in body]) and headings[first] in _ROW_NUMBER
    if figures and ((rolls and not headings[first]) or (counts_rows and weight not in (None, first))):
        present, rolls = others, [at for at in rolls if at != first]
        parts.left_out.append(f"column {first + 1}, which only numbers the rows")
    # In a list, numbers under a heading of their own are a price or the like.
    elif figures and not rolls and first != weight and not (headings[first] and "name" in headings):
        paired = others[1:] and not headings[first] and _are_rolls(headings, [first, others[0]], body)
        rolls = ends if first in ends else [first, others[0]] if paired else [first]
    if rolls:
        weight = None
    elif weight is None:
        choices = [
            *([at] for at in present if at not in ends),
            *filter(None, [ends]),
            *map(list, pairwise(present)),
        ]
        rolls = next(
            (some for some in choices if result not in some and _are_rolls(headings, some, body)), []
        )
    others = [at for at in present if at not in rolls and at != weight]
    if not others:
        raise Refusal(NO_RESULTS)
    _named(headings, present)
    rolls = [at for at in rolls if any(line.cell(at) for line in body)]
    if result is not None:
        results = [result]
    else:
        results = (_amount_columns(headings, others, body) if rolls else []) or others[:1]
    return _Columns(rolls, weight, results, _named(headings, [at for at in others if at not in results]))


def _named(headings: list[str], columns: list[int]) -> dict[str, int]:
    named = [clip(headings[at], limits.NAME) or f"column {at + 1}" for at in columns]
    for heading, times in Counter(named).items():
        if times > 1:
            raise Refusal(f"Two columns are headed “{heading}”. Rename one, or stack them as one table.")
    return dict(zip(named, columns, strict=True))


def _are_rolls(headings: list[str], columns: list[int], body: list[Line]) -> bool:
    """Whether a column, or a pair for the ends of ranges, holds rolls although its heading leaves doubt."""
    named = tuple(headings[at] for at in columns)
    likely = columns == headers.end_columns(headings) if len(named) > 1 else named[0] in headers.MAYBE_ROLL
    after_name = "name" in headings[: columns[0]]
    if not likely and any(named) and (len(named) > 1 or after_name or headers.is_usual(named[0])):
        return False
    rows = [line for line in body if len(line.filled) > 1]
    rolls = [_roll(line, columns) for line in rows]
    if count_up(rolls):
        return False  # if they only count the rows, the odds are the same
    if not likely and all(map(str.isdecimal, rolls)):
        return False
    if all(map(is_roll, rolls)) and cover_dice(rolls):
        return True
    return likely and _are_rolls_with_a_slip(headings, named, rolls)


def _are_rolls_with_a_slip(headings: list[str], named: tuple[str, ...], rolls: list[str]) -> bool:
    """Under a heading for rolls, a gap or a bad cell is to be pointed out, and makes no further column."""
    if "result" in headings and rise_from_one(rolls):
        return True
    if named[0] in COUNT or any(map(headers.dice_in, rolls)):
        return False
    figures = [roll for roll in rolls if any(map(str.isdecimal, roll))]
    if len(named) == 1 and (_WITH_A_REACH.intersection(headings) or all(map(str.isdecimal, figures))):
        return False
    readable = list(filter(is_roll, rolls))
    return nearly_follow_on(rolls) or (
        any(map(is_range, readable)) and rise_from_one(readable) and "result" in headings
    )


def _amount_columns(headings: list[str], columns: list[int], body: list[Line]) -> list[int]:
    """The columns that make up the result together, as in a table of treasure with one for each coin."""
    shown = [at for at in columns if not _FOR_THE_GM.search(headings[at])]
    if len(shown) < 2 or shown[0] != columns[0] or not all(headings[at] for at in shown):
        return []
    cells = [line.cell(shown[0]) for line in body if len(line.filled) > 1]
    return shown if all(_NOTHING.fullmatch(cell) or _AMOUNT.fullmatch(cell) for cell in cells) else []


def _amounts(line: Line, columns: list[int], header: Line) -> str:
    """`3d6 copper, 2d6 silver`."""
    text = ""
    for at in columns:
        cell, heading = unguarded(line.cell(at)), header.cell(at)
        if amount := None if _NOTHING.fullmatch(cell) else _AMOUNT.fullmatch(cell):
            text += f"{amount[1]} " if heading.lower() in COUNT else f"{amount[1]} {heading}, "
        elif not _NOTHING.fullmatch(cell):
            text += f"{cell}, "
    return text.rstrip(", ") or "Nothing"


def _without_total(body: list[Line], columns: list[int]) -> list[Line]:
    total = len(body) > 1 and any(body[-1].cell(at).lower().strip(":") == "total" for at in columns)
    return body[:-1] if total else body


def _without_notes(body: list[Line], columns: _Columns) -> list[Line]:
    """Without comments, and without the notes that stand apart under the table."""
    rolled = [at for at, line in enumerate(body) if is_roll(line.cell(columns.rolls[0]))]
    end = rolled[-1] + 1 if rolled else len(body)
    if body[end:] and body[end].number > body[end - 1].number + 1 and len(body[end].filled) == 1:
        body = body[:end]
    return [line for line in body if not re.match("#+ |//", line.cell(columns.rolls[0]))] or body


def _roll(line: Line, columns: list[int]) -> str:
    cells = list(map(line.cell, columns))
    return from_ends(*cells) if len(cells) > 1 else "".join(cells)


def _entry(line: Line, columns: _Columns, header: Line | None) -> Listing:
    roll = _roll(line, columns.rolls)
    if header and len(columns.results) > 1:
        result = _amounts(line, columns.results, header)
    else:
        result = unguarded(line.cell(columns.results[0]))
    extra = {heading: unguarded(line.cell(at)) for heading, at in columns.extra.items()}
    if any(len(cell) > MOST_CELL for cell in (roll, result, *extra.values())):
        raise Refusal(f"Row {line.number} is too long: a cell can hold at most {MOST_CELL:,} characters.")
    if columns.rolls and not is_roll(roll):
        found = f"has “{clip(roll, 40)}” where its roll should be" if roll else "has no roll"
        raise Refusal(f"Row {line.number} {found}. A roll looks like 7, 1-3, 4 to 6 or 19+.")
    if not result:
        raise Refusal(f"Row {line.number} has no result. Write one, even if it is only “Nothing”.")
    return Listing(line.number, roll, result, extra)


def _notes(columns: _Columns, headings: list[str], entries: list[Listing]) -> list[str]:
    if columns.weight is not None:
        if headings[columns.weight] in WEIGHT:
            return ["Its weights set the odds. If they are how heavy things are, head that column “load”."]
        return ["Its weights set the odds."]
    if len(columns.results) > 1:
        return ["Each result was put together from the amounts in its row."]
    if columns.rolls:
        return []
    further = {heading: [entry.extra[heading] for entry in entries] for heading in columns.extra}
    return unused_odds([entry.result for entry in entries], further)
