"""Tables that are laid out to suit a page, or were damaged in copying, brought to one result a row."""

import re
from dataclasses import replace

from bot.core.refusal import Refusal
from bot.core.tables.formats.grid import MOST_CELL, MOST_COLUMNS, TOP, Cells, Line, most, run_on
from bot.core.tables.formats.headers import DICE, Parts, has_roll, headings_of, roll_columns, split
from bot.core.tables.formats.ranges import NUMBERED, faces_in, follow_on, follow_on_but_for, is_range, is_roll
from bot.core.text import clip

WRAPPED = "Lines with no roll were joined to the row above."

_TWO_DICE = re.compile(
    rf"(?:dice|roll)?[:( ]*{DICE.pattern} ?(?:[;,/\\x×&]|and|then) ?{DICE.pattern}\)?", re.IGNORECASE
)
_D6 = [1, 2, 3, 4, 5, 6]


def one_to_a_row(name: str, grid: Cells) -> Parts:
    lines = _unwrapped(_with_lost_tabs(grid.lines)) if grid.headed is None else grid.lines
    if parts := _d66_grid(lines) or _two_dice(lines):
        return parts
    parts = _unstacked(split(name, grid, lines))
    if len(lines) < len(grid.lines):
        parts.notes.append(WRAPPED)
    return parts


def _with_lost_tabs(lines: list[Line]) -> list[Line]:
    """Among rows with a column of rolls, `3 Sun` is two cells if the row beside it leaves room for a 3."""
    lines = list(lines)
    rolled = [is_roll(line.cell(0)) and has_roll(line) for line in lines]
    for at, line in enumerate(lines if any(rolled) else []):
        if rolled[at] or not (found := NUMBERED.fullmatch(line.cell(0))):
            continue
        after = at and rolled[at - 1] and lines[at - 1].number + 1 == line.number
        before = any(rolled[at + 1 : at + 2])
        if (after and follow_on([lines[at - 1].cell(0), found["roll"]], in_order=True)) or (
            before and follow_on([found["roll"], lines[at + 1].cell(0)], in_order=True)
        ):
            lines[at], rolled[at] = Line(line.number, [found["roll"], found["result"], *line.cells[1:]]), True
    return lines


def _unwrapped(lines: list[Line]) -> list[Line]:
    """A lone cell in lower case, under a row whose roll is in its place, is the rest of that row's text."""
    if not follow_on([line.cell(0) for line in lines if is_roll(line.cell(0))]):
        return lines
    whole, last = lines[:1], lines[0].number
    for line in lines[1:]:
        above, (text, *others) = whole[-1], line.filled
        if is_roll(above.cell(0)) and line.number == last + 1 and not others and text[0].islower():
            column = line.cells.index(text) or above.cells.index(above.filled[-1])
            if above.cell(column).count(" ") > 1 and len(above.cell(column)) <= MOST_CELL:
                cells = list(above.cells)
                cells[column] = run_on([cells[column], text])
                whole[-1], last = Line(above.number, cells), line.number
                continue
        whole.append(line)
        last = line.number
    return whole


def _d66_grid(lines: list[Line]) -> Parts | None:
    """One d6 down the side for the tens, and one across the top for the units."""
    for at, top in enumerate(lines[:TOP]):
        rows = [line for line in lines[at + 1 : at + 8] if len(line.filled) > 1]
        labels = top.filled if is_roll(top.filled[0]) else top.filled[1:]
        if not 2 <= len(rows) <= 6 or len(top.filled) > 7:
            continue
        if not labels and re.search(r"\bd66\b", top.filled[0], re.IGNORECASE):
            labels = list("123456")  # a grid that needs none, as its title says what it is
        units = [faces_in(label) for label in labels]
        cells = [row.filled for row in rows]
        if len(rows) == 6 and all(len(row) == len(units) == 6 for row in cells) and len(top.filled) == 1:
            cells = [[str(tens), *row] for tens, row in enumerate(cells, 1)]
        tens = [faces_in(re.sub(r"^([1-6])[0x_]$", r"\1", row[0])) for row in cells]
        if not (_cover_a_d6(units) and _cover_a_d6(tens)):
            continue
        if short := [row for row, held in zip(rows, cells, strict=True) if len(held) != len(units) + 1]:
            raise Refusal(f"Row {short[0].number} of that grid needs one result under each of its numbers.")
        body = [
            Line(row.number, [f"{ten}{faces[0]}-{ten}{faces[-1]}", result])
            for row, held, some_tens in zip(rows, cells, tens, strict=True)
            for ten in some_tens
            for faces, result in zip(units, held[1:], strict=True)
        ]
        others = [line for line in lines if line is not top and line not in rows]
        note = "It was read as a grid for d66: the tens down the side, and the units across the top."
        return Parts(None, body, others, top, "d66", notes=[note])
    return None


def _cover_a_d6(labels: list[list[int]]) -> bool:
    return len(labels) > 1 and all(labels) and [face for faces in labels for face in faces] == _D6


def _two_dice(lines: list[Line]) -> Parts | None:
    """A table that is looked up by two dice. Two d6 with a column each are a d66, and we have no other."""
    for at, line in enumerate(lines[:4]):
        first, *others = (cell[:100] for cell in line.filled)
        pair = bool(others and DICE.fullmatch(first) and DICE.fullmatch(others[0].split(" ")[0]))
        pair &= " " not in "".join(others[:1]) or all(row.cell(1)[:1].isdigit() for row in lines[at + 1 :])
        if has_roll(line) or (at and len(lines[at - 1].filled) > 1):
            break
        if not pair and not (_TWO_DICE.fullmatch(first) and (others or not at)):
            continue
        d66 = pair and {cell.lower().removeprefix("1") for cell in line.cells[:2]} == {"d6"}
        if d66 and (body := _tens_and_units(lines[at + 1 :])):
            return Parts(Line(line.number, ["d66", *line.cells[2:]]), body, lines[:at], line)
        typed = f"{first} and {others[0]}" if pair else first
        raise Refusal(
            f"Row {line.number} heads the table with two dice, “{clip(typed, 40)}”, but a table takes one. "
            "If they are added, write them as d6+d6; if they are tens and units, number the rows 11 to 66; "
            "or else import a table for each."
        )
    return None


def _tens_and_units(lines: list[Line]) -> list[Line]:
    body: list[Line] = []
    tens: list[int] = []
    for line in lines:
        tens = faces_in(line.cell(0)) if line.cell(0) else tens  # often given only where it changes
        if not (units := faces_in(line.cell(1))) or not tens:
            return []
        body += [Line(line.number, [f"{ten}{units[0]}-{ten}{units[-1]}", *line.cells[2:]]) for ten in tens]
    return body


def _unstacked(parts: Parts) -> Parts:
    """Blocks of columns side by side, one under another."""
    rows = [line for line in parts.body if len(line.filled) > 1]
    others = [line for line in parts.body if len(line.filled) < 2]
    headings = headings_of(parts.header) if parts.header else []
    present = sorted({at for cells in (headings, *(row.cells for row in rows)) for at in _filled_at(cells)})
    if not rows or len(present) > 3 * MOST_COLUMNS:
        return parts
    note = "Its columns stood side by side, and were read as one table."
    if body := _numbered_cells(parts.body):
        return replace(parts, header=None, caption=parts.typed_header, body=body, notes=[note])
    headings += [""] * (present[-1] + 1 - len(headings))
    doubts: list[str] = []
    for width in range(2, len(present) // 2 + 1):
        blocks = [present[start : start + width] for start in range(0, len(present), width)]
        if len(blocks[-1]) < width:
            continue
        stacked = [Line(row.number, [row.cell(at) for at in block]) for block in blocks for row in rows]
        stacked = [line for line in stacked if line.filled]
        named = [[headings[at] for at in block] for block in blocks]
        if _is_one_table(stacked, named, _slips_allowed(rows, blocks, len(stacked))):
            header = parts.header and Line(parts.header.number, [parts.header.cell(at) for at in blocks[0]])
            body = [*stacked, *others]
            return replace(parts, header=header, caption=parts.typed_header, body=body, notes=[note])
        if len(rows) > 1 and _is_one_table(stacked, named, 1 + len(stacked) // 8):
            doubts = [
                f"Column {blocks[1][0] + 1} and those after it were kept as further columns. If they are "
                "more rows of the table, mend their rolls so that they carry on with no gap or overlap."
            ]
    return replace(parts, notes=[*parts.notes, *doubts])


def _slips_allowed(rows: list[Line], blocks: list[list[int]], stacked: int) -> int:
    """A few prices may nearly carry on from the rolls by chance. Ranges in every block do not."""
    ranged = all(any(is_range(row.cell(at)) for row in rows for at in block) for block in blocks)
    return max(stacked // 8, int(ranged))


def _filled_at(cells: list[str]) -> list[int]:
    return [at for at, cell in enumerate(cells) if cell]


def _is_one_table(stacked: list[Line], headings: list[list[str]], slips: int) -> bool:
    first, *others = headings
    columns = (at for at in range(len(first)) if most(is_roll(line.cell(at)) for line in stacked))
    if (column := next(columns, None)) is None:
        return False
    if all(first) and all(block == first for block in others):
        return True
    # Under a heading such as "price", numbers are no rolls even if they happen to carry on from them.
    alike = all(block[column] in ("", first[column]) or roll_columns([block[column]]) for block in others)
    results = most(not is_roll(line.cell(1 if column == 0 else 0)) for line in stacked)
    return alike and results and follow_on_but_for(slips, [line.cell(column) for line in stacked])


def _numbered_cells(body: list[Line]) -> list[Line]:
    """`1. Fog | 4. Hail`, where each cell holds its own roll."""
    found = []
    for line in body:
        for cell in line.filled:
            if is_roll(cell) or not (match := NUMBERED.fullmatch(cell)):
                return []
            found.append(Line(line.number, [match["roll"], match["result"]]))
    return found if len(found) > 3 and follow_on([line.cells[0] for line in found]) else []
