"""Which line is a table's header, which are titles above it, and what its headings mean."""

import re
from dataclasses import dataclass, field

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.tables.formats.grid import MOST_COLUMNS, TOP, Cells, Line, most, unguarded
from bot.core.tables.formats.ranges import is_roll, totals_of

_POOL = r"\d{0,3}(?:[dwк]\d{1,7}(?:k[hl]?\d{1,3})?\b|d%|df\b)"
DICE = re.compile(rf"\b{_POOL}(?: ?[-+] ?(?:{_POOL}|\d{{1,7}}\b))*", re.IGNORECASE)
NO_RESULTS = "That table has rolls but no results. Put each result in the column after its roll."

ROLL = {"roll", "rolls", "die roll", "dice roll", "roll range"}
MAYBE_ROLL = {"range", "die", "dice", "d", "#", "no", "nr", "number"}
COUNT = {"number", "no.", "no", "#", "qty", "quantity", "amount", "count", "how many"}
WEIGHT = {"weight", "weights"}
CHANCE = {"chance", "chances", "probability", "odds", "likelihood", "frequency", "%", "percent", "percentage"}
_LOW_END = {"min", "minimum", "from", "low", "lower", "lowest", "start"}
_HIGH_END = {"max", "maximum", "to", "high", "upper", "highest", "end"}
_RESULT = ("result", "results", "name", "names")
# What else people head a column with.
_USUAL = re.compile(
    r"(item|entry|text|description|detail|note|comment|effect|outcome|event|encounter|monster|creature|foe|npc"
    r"|title|type|kind|category|tag|trait|role|job|occupation|surname|location|place|source|page|price|cost"
    r"|value|rarity|quantity|qty|amount|count|level|hp|armou?r|damage|size|age|weapon|spell|thing|meaning)s?"
)
_FIGURE = re.compile(r"[-+−$£€]?d?\d", re.IGNORECASE)


@dataclass
class Parts:
    """A grid's lines, sorted out."""

    header: Line | None  # it names the columns of the body
    body: list[Line]
    titles: list[Line] = field(default_factory=list)  # left out
    caption: Line | None = None  # a header that does not name the body's columns, such as `d6 Weather`
    dice: str = ""  # that the caption names
    unsure: bool = False
    left_out: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def typed_header(self) -> Line | None:
        line = self.caption or self.header
        return line if line and line.number else None


def has_roll(line: Line) -> bool:
    """Whether a row starts with a roll and goes on to something else."""
    filled = line.filled
    return len(filled) > 1 and is_roll(filled[0])


def headings_of(line: Line) -> list[str]:
    return [" ".join(unguarded(cell).lower().split()).strip("*: ") for cell in line.cells]


def is_usual(heading: str) -> bool:
    """Whether it is a common heading for something other than rolls."""
    return heading in _RESULT or heading in WEIGHT or heading in CHANCE or bool(_USUAL.fullmatch(heading))


def dice_in(text: str) -> str:
    found = DICE.search(text[:100])
    return found[0] if found else ""


def roll_columns(headings: list[str]) -> list[int]:
    """Those whose headings leave no doubt. There are two where a range's ends have a column each."""
    first = next(filter(None, headings), "")
    ends = end_columns(headings)
    if any(headings[at] == first and _end_named(first) in ("min", "from", "low") for at in ends):
        return ends
    for at, heading in enumerate(headings[: 2 * MOST_COLUMNS]):
        rest = DICE.sub("", heading[:100]).strip("()[]. #")
        if rest in ROLL or (heading and (not rest or (heading == first and rest in MAYBE_ROLL))):
            return [at]
    return ends if all("roll" in headings[at] for at in ends) else []


def end_columns(headings: list[str]) -> list[int]:
    """The two that are headed as the ends of a range, such as `Min.` and `Max roll`, low end first."""
    named = list(map(_end_named, headings[: 2 * MOST_COLUMNS]))
    found = [[at for at, name in enumerate(named) if name in end] for end in (_LOW_END, _HIGH_END)]
    return [columns[0] for columns in found] if all(found) else []


def _end_named(heading: str) -> str:
    return re.sub(r"rolls?|range|dic?e|[\W_]", "", DICE.sub("", heading[:40]))


def result_column(headings: list[str]) -> int | None:
    return next((headings.index(word) for word in _RESULT if word in headings), None)


def find_header(lines: list[Line]) -> Line | None:
    """The row of headings, if we know them."""
    above: list[Line] = []
    for line in lines[:TOP]:
        if has_roll(line):
            break
        above.append(line)
    for at, line in enumerate(above):
        # Further down a plain list, "Name" is more likely an entry than a heading.
        if result_column(headings_of(line)) is not None and (len(line.filled) > 1 or at < 4):
            return line
    wide = [line for line in above if len(line.filled) > 1]
    rolled = [line for line in wide if _heads_rolls(line, lines)]
    if rolled and (len(above) < len(lines[:TOP]) or rolled[-1] is lines[0]):
        return rolled[-1]
    if wide and most(len(line.cells) > 1 for line in lines[lines.index(wide[0]) + 1 :]):
        return wide[0] if all(map(is_usual, filter(None, headings_of(wide[0])))) else None
    return None


def _heads_rolls(line: Line, lines: list[Line]) -> bool:
    """In `Wolf,6,d8` the dice are damage, and no rolls stand under them."""
    if not (columns := roll_columns(headings_of(line))):
        return False
    under = (is_roll(other.cell(columns[0])) for other in lines if other.number > line.number)
    return most(under) or (line is lines[0] and not any(line.cells[: columns[0]]))


def verbatim_parts(grid: Cells) -> Parts:
    header, *body = grid.lines
    return Parts(header, body)


def split(name: str, grid: Cells, lines: list[Line]) -> Parts:
    """The titles, the header if there is one, and the rows under it."""
    if grid.headed is not None:  # the GM has said
        return Parts(lines[0] if grid.headed else None, lines[grid.headed :], unsure=True)
    header, unsure = find_header(lines), False
    rolled = [at for at, line in enumerate(lines) if has_roll(line)]
    if header and len(header.filled) == 1 and rolled and most(map(has_roll, lines[rolled[0] :])):
        header = None  # "Results" stands over both columns
    wide = sum(len(line.filled) > 1 for line in lines)
    stray = len(rolled) == 1 and wide > 3  # one entry of a list may be a number
    if header is None and rolled and rolled[0] < TOP and not stray:
        if not rolled[0] or len(lines[rolled[0] - 1].filled) < 2:
            return _under_titles(lines, rolled[0])
        header = lines[rolled[0] - 1]
    elif header is None and 2 * wide > len(lines):
        start = next(at for at, line in enumerate(lines) if len(line.filled) > 1)
        headed, unsure = _judge(name, lines[start], lines[start + 1 :], grid.marked)
        if not headed:
            return _under_titles(lines, start, unsure=unsure)
        header = lines[start]
    if header is None:
        return _plain_list(name, lines, grid.marked)
    at, filled = lines.index(header), header.filled
    body = [line for line in lines[at + 1 :] if len(filled) < 2 or line.filled != filled]
    return Parts(header, body, lines[:at], unsure=unsure)


def _under_titles(lines: list[Line], start: int, *, unsure: bool = False) -> Parts:
    """The last title is the header if it names dice or is made of headings."""
    titles, body = lines[:start], lines[start:]
    last = titles[-1].filled[0] if titles else ""
    words = names.fold(last[:100]).split()
    if dice_in(last) or (words and all(word in ROLL or is_usual(word) for word in words)):
        return Parts(None, body, titles[:-1], titles[-1], dice_in(last))
    return Parts(None, body, titles, unsure=unsure)


def _judge(name: str, first: Line, below: list[Line], marked: int | None) -> tuple[bool, bool]:
    """Whether the first line of a list with several columns is its header, and whether that is in doubt."""
    votes = [
        _vote(name, cell, [line.cell(at) for line in below if line.cell(at)])
        for at, cell in enumerate(first.cells[: 2 * MOST_COLUMNS])
        if cell
    ] or [0]
    if marked is not None and min(votes) >= 0:
        return first.number == marked, False
    return sum(votes) > 0, bool(below) and not (min(votes) > 0 or min(votes) < 0 >= max(votes))


def _vote(name: str, cell: str, under: list[str]) -> int:
    """1 if a cell looks like the heading of those under it, -1 if like one of them, and otherwise 0."""
    words = names.fold(cell[:100]).split()
    figures = most(bool(_FIGURE.match(other)) for other in under)
    if (figures and _FIGURE.match(cell)) or cell in under:
        return -1
    if len(words) <= 2 and (any(map(is_usual, words[-1:])) or names.same(cell[:100], name)):
        return 1
    unlike = under and (
        (cell[0].isupper() and all(other[0].islower() for other in under))
        or (cell.isupper() and not any(other.isupper() for other in under))
        or (len(words) == 1 and all(other.count(" ") > 1 for other in under))
    )
    return int(figures or bool(unlike))


def _plain_list(name: str, lines: list[Line], marked: int | None) -> Parts:
    """A plain list's first line is no entry if it looks like a title, or stands apart from the rest."""
    if len(lines) < 2:
        return Parts(None, lines)
    top, *rest = lines
    first = top.filled[0]
    dice = dice_in(first)
    if roll_columns(headings_of(top)) and not DICE.fullmatch(rest[0].filled[0]):
        if all(is_roll(line.filled[0]) for line in rest) and not DICE.fullmatch(first):
            raise Refusal(NO_RESULTS)
        return Parts(None, rest, caption=top, dice=dice)
    if top.number == marked:
        return Parts(None, rest, caption=top, dice=dice)
    apart = len(rest) > 1 and rest[0].number - top.number > 1 == rest[1].number - rest[0].number
    titled = first.startswith(("# ", "##")) or first.endswith(":")
    if apart or titled or names.fold(first[:100]) == names.fold(name):
        return _under_titles(lines, 1, unsure=is_usual(rest[0].filled[0].lower()))
    if dice and not most(bool(dice_in(line.filled[0])) for line in rest):
        leads_in = first.endswith(("...", "…", "?")) and first.startswith(dice)
        amount = not dice.lower().startswith(("d", "1d")) and first.partition(dice)[2].strip()[:1].islower()
        if leads_in or (
            len(totals_of(dice)) == len(rest) and not amount
        ):  # `d4 The inn is…`, though it may be `d4 wolves`
            return Parts(None, rest, caption=top, dice=dice, unsure=True)
    shouts = first.isupper() and not rest[0].filled[0].isupper()
    return Parts(None, lines, unsure=shouts or is_usual(first.lower()))
