"""Text with no columns: a list that is numbered, bulleted or plain, often as a PDF gives it up."""

import re
from itertools import islice, pairwise

from bot.core.tables.formats.grid import MOST_CELL, TOP, Cells, Line, most, run_on
from bot.core.tables.formats.headers import CHANCE, WEIGHT, dice_in
from bot.core.tables.formats.ranges import (
    NUMBERED,
    RANGE,
    SIGNED_NUMBERED,
    cover_dice,
    follow_on,
    is_range,
    is_roll,
    totals_of,
)
from bot.core.tables.formats.shapes import WRAPPED
from bot.core.tables.formats.weights import PERCENTAGE, add_up
from bot.core.tables.table import MOST_ROWS

_MOST_PIECES = 3 * MOST_ROWS  # lines of a list, or rolls within them

_BULLET = re.compile(r"(?:[-*+–] |[•◦▪·] ?)(.+)")
# In `Take 3. 4. Hail`, only the second number starts an entry.
_ROLL_IN_LINE = re.compile(
    rf"(?<![^ ,;])[(\[]?(?P<roll>{RANGE})(?P<mark>[.:)\]]| [-–—=]|(?= (?:[^\W\da-z]|\d{{0,3}}d\d)))"
    r" (?!\d{1,7}[.:)\]] )(?=(?P<dice>\d{0,3}d\d)|(?P<next>.))"
)
_ROLL_LAST = re.compile(
    rf"(?:[-*•] )?(?P<result>.+?)(?:(?::| [-–—=]) (?P<roll>{RANGE})| [(\[](?P<within>{RANGE})[)\]])\.?"
)
_SHARE_FIRST = re.compile(rf"(?:[-*•] )?(?P<share>{PERCENTAGE})(?::| [-–—=])? (?P<result>.+)")
_SHARE_LAST = re.compile(rf"(?:[-*•] )?(?P<result>.+?)(?:[:,]| [-–—=])? \(?(?P<share>{PERCENTAGE})\)?")
_DASHED = re.compile(r"(?P<roll>[0-9]{1,7})(?P<mark> - )(?P<result>[0-9]+ [^-].*)")
_REST_OF_A_ROLL = re.compile(r"(to|through|thru|or) \d+|(or|and) (more|higher|less|lower)", re.IGNORECASE)
_ENDS_A_SENTENCE = (".", "!", "?", "…", "”", '"', ")")

_Found = list[re.Match[str] | None]
_InLine = tuple[int, re.Match[str]]  # a line's place, and a roll within it


def unmarked(text: str) -> str:
    """Without Markdown's bold and code marks."""
    return re.sub(r"(\*\*|__|`)([^*_`|]+)\1", r"\2", text)


def read_list(lines: list[Line]) -> Cells | None:
    """Lines of one cell each, parted into their rolls or weights and their results if they have any."""
    if len(lines) > _MOST_PIECES or any(len(line.cells[0]) > 20 * MOST_CELL for line in lines):
        return None
    return (
        _spaced_columns(lines)
        or _percentages(lines)
        or _numbered(_one_to_a_line(lines))
        or _rolls_last(lines)
        or _stacked(lines)
        or _one_line(lines)
    )


def read_bullets(lines: list[Line]) -> Cells | None:
    bullets = [_BULLET.fullmatch(line.cells[0]) for line in lines]
    if not most(map(bool, bullets)):
        return None
    first = next(at for at, bullet in enumerate(bullets) if bullet)
    entries = [
        Line(line.number, [unmarked(bullet[1])]) if bullet else line
        for line, bullet in zip(lines[first:], bullets[first:], strict=True)
    ]
    return Cells(entries, skipped=lines[:first])


def _spaced_columns(lines: list[Line]) -> Cells | None:
    """Columns with only spaces between them, where the header says what they are."""
    for at, line in enumerate(lines[:3]):
        words = line.cells[0].lower().split()
        below = [(row.number, row.cells[0]) for row in lines[at:]]
        if words[-6:] == list("123456") and [len(text.split()) for _, text in below[1:]] == [7] * 6:
            parted = [Line(number, text.split()) for number, text in below]
        elif len(words) == 2 and words[0] in WEIGHT | CHANCE:
            parted = [Line(number, text.split(" ", 1)) for number, text in below]
        elif len(words) == 2 and words[1] in {*WEIGHT, *CHANCE, "roll", "range"}:
            parted = [Line(number, text.rsplit(" ", 1)) for number, text in below]
        else:
            continue
        if parted[1:] and all(any(cell[0].isdigit() for cell in row.cells) for row in parted[1:]):
            figures = [row.cell(len(words) == 2 and words[0] not in WEIGHT | CHANCE) for row in parted[1:]]
            if all(figure[:1].isdigit() for figure in figures):
                return Cells([*lines[:at], *parted])
    return None


def _percentages(lines: list[Line]) -> Cells | None:
    """`70% Fog` or `Fog (70%)`, if they add up."""
    for form in (_SHARE_FIRST, _SHARE_LAST):
        found = [form.fullmatch(line.cells[0]) for line in lines]
        titles = next((at for at, match in enumerate(found) if match), 0)
        shares = [(line, match) for line, match in zip(lines, found, strict=True) if match]
        if titles + len(shares) == len(lines) and titles < 3 and add_up([one["share"] for _, one in shares]):
            rows = [Line(line.number, [match["share"], unmarked(match["result"])]) for line, match in shares]
            return Cells(rows, skipped=lines[:titles])
    return None


def _rolls_last(lines: list[Line]) -> Cells | None:
    """`Fog: 1-4` or `Fog (1-4)`, if they are all the rolls of some dice."""
    found = [_ROLL_LAST.fullmatch(line.cells[0]) for line in lines]
    titles = next((at for at, match in enumerate(found) if match), 0)
    rows = [
        Line(line.number, [match["roll"] or match["within"], unmarked(match["result"])])
        for line, match in zip(lines, found, strict=True)
        if match
    ]
    rolls = [row.cells[0] for row in rows]
    if titles > 2 or titles + len(rows) < len(lines) or not any(map(is_range, rolls)):
        return None
    if not (all(map(is_roll, rolls)) and follow_on(rolls, in_order=True) and cover_dice(rolls)):
        return None
    return Cells([*lines[:titles], *rows], notes=["The numbers after its results were read as their rolls."])


def _one_to_a_line(lines: list[Line]) -> list[Line]:
    """`1. Fog 2. Rain` as two lines, if the rolls then come out whole."""
    starts: dict[int, list[int]] = {}
    for at, found in (rolls := _rolls_within(lines)):
        starts.setdefault(at, []).append(found.start())
    if not rolls or not _run_like_rolls(sorted((one["roll"] for _, one in rolls), key=_first_number)):
        return lines
    (top, first), leading = (
        rolls[0],
        [at for at, line in enumerate(lines) if NUMBERED.fullmatch(line.cells[0])],
    )
    enough = max(2 if first["mark"] else 3, 1.5 * len(starts), len(leading) + 2 if leading[1:] else 0)
    within_an_entry = top > 2 or (first.start() and len(starts) < len(lines) - top)
    if len(rolls) < enough or len(starts[top]) < 2 or within_an_entry:
        return lines
    if any(0 not in starts.get(at, []) for at in leading):
        return lines
    return [
        Line(line.number, [piece])
        for at, line in enumerate(lines)
        for start, end in pairwise([0, *starts.get(at, []), len(line.cells[0])])
        if (piece := line.cells[0][start:end].rstrip(" ,;|/"))
    ]


def _rolls_within(lines: list[Line]) -> list[_InLine]:
    """The numbers that are written as the first is, by line. With no mark, a capital or dice must follow."""
    numbers = ((at, one) for at, line in enumerate(lines) for one in _ROLL_IN_LINE.finditer(line.cells[0]))
    starts = ((at, one) for at, one in numbers if one["mark"] or one["dice"] or one["next"].isupper())
    found = list(islice(starts, _MOST_PIECES))
    found = [(at, one) for at, one in found if one["mark"] == found[0][1]["mark"]]
    if follow_on([one["roll"] for _, one in found]):
        return found
    if len(found) > MOST_ROWS:
        return []
    counting = found[:1]  # some are part of the text, so take those that count on
    for at, one in found[1:]:
        if follow_on([counting[-1][1]["roll"], one["roll"]], in_order=True):
            counting.append((at, one))
    kept = {*counting, *_past_a_gap(found, counting)} if counting else set()
    return [one for one in found if one in kept]


def _past_a_gap(found: list[_InLine], counting: list[_InLine]) -> list[_InLine]:
    """The numbers above those that count on, if they are rolls too, so that the gap is pointed out."""
    _, last = counting[-1]
    top = _last_number(last["roll"])
    higher = [(at, one) for at, one in found if _first_number(one["roll"]) > top]
    later = [(at, one) for at, one in higher if (at, one.start()) > (counting[-1][0], last.start())]
    side_by_side = last["mark"] and len(higher) >= len(counting) > 2
    past = higher if side_by_side else later
    rolls = [one["roll"] for _, one in past]
    close = last["mark"] and later and _first_number(rolls[0]) <= top + 3
    return past if close or (rolls[1:] and follow_on(rolls, in_order=True)) else []


def _first_number(roll: str) -> int:
    return int(re.findall(r"\d+", roll)[0])


def _last_number(roll: str) -> int:
    return int(re.findall(r"\d+", roll)[-1])


def _numbered(lines: list[Line]) -> Cells | None:
    """Each line as a roll and a result, unless its numbers look like amounts, as in `3 wolves`."""
    dice = dice_in(lines[0].cells[0]) or dice_in(lines[1].cells[0][:20]) if lines[1:] else ""
    signed = min(totals_of(dice), default=0) < 0  # elsewhere, `+1 sword` is a result
    found = [(SIGNED_NUMBERED if signed else NUMBERED).fullmatch(line.cells[0]) for line in lines]
    if most(bool(one and one["mark"] == " - ") for one in found):  # then `2 - 3 wolves` is a roll of 2
        found = [_DASHED.fullmatch(line.cells[0]) or one for line, one in zip(lines, found, strict=True)]
    # A line that is only `1 to 3` is no roll of 1.
    found = [None if one and _REST_OF_A_ROLL.fullmatch(one["result"]) else one for one in found]
    found = _without_amounts(lines, found)
    matches = [match for match in found if match]
    rolls = [match["roll"] for match in matches]
    marked = all(match["mark"] for match in matches)
    if all(roll.endswith("-") for roll in rolls):  # in `1- Fog`, the dash is not "or less"
        rolls = [roll[:-1] for roll in rolls]
    elif not (marked or _run_like_rolls(rolls) or (signed and follow_on(rolls))):
        return None
    wrapped = _is_wrapped(lines, found, rolls)
    bulleted_amounts = all(re.match(r"[-*•] \d+ (?!to )\w", match[0]) for match in matches)
    if bulleted_amounts or (2 * len(rolls) < len(lines) and not wrapped):
        return None
    if set(rolls) == {"1"}:  # Markdown lets every entry be `1.`
        rolls = [str(place) for place in range(1, len(rolls) + 1)]
    unused = iter(rolls)
    rows = [
        Line(line.number, [next(unused), unmarked(match["result"])]) if match else line
        for line, match in zip(lines, found, strict=True)
    ]
    return _joined(rows) if wrapped else Cells(rows)


def _without_amounts(lines: list[Line], found: _Found) -> _Found:
    """A sentence may break just before a number: `…a purse of`, and then `30 coins.`"""
    if not most(match["result"][0].isupper() for match in found if match):
        return found
    sure = {match["roll"] for match in found if match and (match["mark"] or not match["result"][0].islower())}
    kept, last = [], ""
    for at, match in enumerate(found):
        if match and last and not match["mark"] and match["result"][0].islower():
            above = lines[at - 1].cells[0]
            needed = match["roll"] not in sure and follow_on([last, match["roll"]], in_order=True)
            if not needed and above.count(" ") > 2 and not above.endswith(_ENDS_A_SENTENCE):
                match = None
        kept.append(match)
        last = match["roll"] if match else last
    return kept


def _is_wrapped(lines: list[Line], found: _Found, rolls: list[str]) -> bool:
    """Whether the lines with no roll carry on from those with one, and are not entries of a plain list."""
    matches = [match for match in found if match]
    if len(matches) < 2 or (start := found.index(matches[0])) >= TOP:
        return False
    loose = [line.cells[0] for line, match in zip(lines[start:], found[start:], strict=True) if not match]
    headed = start > 0 and bool(dice_in(lines[start - 1].cells[0]))
    if not loose or not (headed or follow_on(rolls, slips=len(rolls) // 4)):
        return False
    sentences = most(match["result"][0].isupper() for match in matches) and any(
        not text[0].isupper() or text.endswith(".") for text in loose
    )
    return headed or sentences or all(match["mark"] for match in matches)


def _joined(rows: list[Line]) -> Cells:
    """Each row with the lines that carry it on. A heading that each page repeats is left out."""
    start = next(at for at, row in enumerate(rows) if len(row.cells) > 1)
    end = max(at for at, row in enumerate(rows) if len(row.cells) > 1)
    titles = {row.cells[0] for row in rows[:start]}
    groups: list[list[Line]] = []
    skipped = []
    for at, row in enumerate(rows):
        text = row.cells[0]
        if at > start and len(row.cells) == 1 and text in titles:
            skipped.append(row)
            continue
        loose = at > start and len(row.cells) == 1 and not is_roll(text) and not re.match("#+ |//", text)
        if loose and len(groups[-1][0].cells) > 1:
            above = groups[-1][-1]
            if text[0].islower() or (row.number <= above.number + 1 and (at < end or _goes_on(above, row))):
                groups[-1].append(row)
                continue
        groups.append([row])
    lines = [
        Line(top.number, [*top.cells[:-1], run_on([one.cells[-1] for one in (top, *rest)])])
        for top, *rest in groups
    ]
    return Cells(lines, skipped=skipped, notes=[WRAPPED] if any(group[1:] for group in groups) else [])


def _goes_on(above: Line, line: Line) -> bool:
    """Under the last row, a line may be a note or a row that has lost its roll. Prose has several words."""
    return above.cells[-1].count(" ") > 1 or line.cells[0].endswith(".")


def _run_like_rolls(rolls: list[str]) -> bool:
    """Whether these numbers start and go on as a table's rolls do."""
    first, *rest = starts = list(map(_first_number, rolls))
    ends = list(map(_last_number, rolls))
    if rest and ends != starts and all(low == high + 1 for low, high in zip(starts, ends[1:], strict=False)):
        return True  # ranges that meet, with the highest first
    if rest and rolls[0][0] == "<" and follow_on(rolls):
        return True  # `<7`, and then `7-9`
    if first == 1:
        return rest[:1] != [1]
    ranged = not all(map(str.isdecimal, rolls))
    rising = bool(rest) and all(one < other for one, other in pairwise(starts))
    return rising and (ranged or (len(rest) > 1 and first in (0, 2, 3, 11)))


def _stacked(lines: list[Line]) -> Cells | None:
    """A table copied from a PDF often has each roll on a line of its own, above its result."""
    rolls = [at for at, line in enumerate(lines) if is_roll(line.cells[0]) and line.cells[0][0] != '"']
    ends = [*rolls[1:], len(lines)]
    if len(rolls) < 2 or rolls[0] > 3 or any(end - at < 2 for at, end in zip(rolls, ends, strict=True)):
        return None
    typed = [lines[at].cells[0] for at in rolls]
    if not (_run_like_rolls(typed) or (len(rolls) > 2 and follow_on(typed))):
        return None
    rows = [
        Line(lines[at].number, [lines[at].cells[0], run_on([line.cells[0] for line in lines[at + 1 : end]])])
        for at, end in zip(rolls, ends, strict=True)
    ]
    # Its header comes apart in the same way.
    top = [Line(lines[0].number, [" ".join(line.cells[0] for line in lines[: rolls[0]])])] if rolls[0] else []
    return Cells([*top, *rows])


def _one_line(lines: list[Line]) -> Cells | None:
    """`Fog, Rain, Sun`: nobody wants a table of one row."""
    if len(lines) != 1:
        return None
    text = lines[0].cells[0]
    entries = [
        entry.strip() for entry in re.split(";" if ";" in text else r",(?!\d{3}\b)", text) if entry.strip()
    ]
    if not 2 < len(entries) <= MOST_ROWS or text.endswith(_ENDS_A_SENTENCE[:-1]):
        return None
    return Cells(
        [Line(lines[0].number, [entry]) for entry in entries], notes=["Its one line was read as a list."]
    )
