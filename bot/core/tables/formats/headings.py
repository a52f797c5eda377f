"""The words that people head a table's columns with, and what each word says about its column."""

import re

from bot.core.tables.formats.grid import HEADING_LENGTH, MOST_COLUMNS, Line, remove_formula_guard

# `d20`, `2W6`, `4d6kh3`, `d%`, `4dF`
_POOL = r"\d{0,3}(?:[dwк]\d{1,7}(?:k[hl]?\d{1,3})?\b|d%|df\b)"
# The dice in a heading: `d20`, `2d6-3`, `d8 + d12`.
DICE = re.compile(rf"\b{_POOL}(?: ?[-+] ?(?:{_POOL}|\d{{1,7}}\b))*", re.IGNORECASE)

ROLL_HEADINGS = {"roll", "rolls", "die roll", "dice roll", "roll range"}
# Headings that may stand over rolls, but also over a weapon's range or its damage die.
POSSIBLE_ROLL_HEADINGS = {"range", "die", "dice", "d", "#", "no", "nr", "number"}
COUNT_HEADINGS = {"number", "no.", "no", "#", "qty", "quantity", "amount", "count", "how many"}
# A weight may be a row's odds, or how heavy a thing is. A chance is always odds.
WEIGHT_HEADINGS = {"weight", "weights"}
CHANCE_HEADINGS = {
    "chance",
    "chances",
    "probability",
    "odds",
    "likelihood",
    "frequency",
    "%",
    "percent",
    "percentage",
}
ODDS_HEADINGS = WEIGHT_HEADINGS | CHANCE_HEADINGS

_LOW_END_HEADINGS = {"min", "minimum", "from", "low", "lower", "lowest", "start"}
_HIGH_END_HEADINGS = {"max", "maximum", "to", "high", "upper", "highest", "end"}
_RESULT_HEADINGS = ("result", "results", "name", "names")  # in order of preference
# The other common headings, in the singular or the plural.
_OTHER_HEADING = re.compile(
    r"(item|entry|text|description|detail|note|comment|effect|outcome|event|encounter|monster|creature|foe|npc"
    r"|title|type|kind|category|tag|trait|role|job|occupation|surname|location|place|source|page|price|cost"
    r"|value|rarity|quantity|qty|amount|count|level|hp|armou?r|damage|size|age|weapon|spell|thing|meaning)s?"
)
# All but the `min` of `min. roll`, or the `from` of `range from`.
_AROUND_AN_END = re.compile(r"rolls?|range|dic?e|[\W_]")

_COLUMNS_SEARCHED = 2 * MOST_COLUMNS  # twice the limit, to leave room for empty columns
_END_HEADING_LENGTH = 40  # the characters that are examined for a heading such as `Min roll`


def headings_of(line: Line) -> list[str]:
    """Return a line's cells as headings: in lower case, with no emphasis, colon or extra spaces."""
    headings = []
    for cell in line.cells:
        words = remove_formula_guard(cell).lower().split()
        headings.append(" ".join(words).strip("*: "))
    return headings


def padded_headings(headings: list[str], last_column: int) -> list[str]:
    """Add empty headings, so that every column up to `last_column` has a heading."""
    padded = list(headings)
    while len(padded) <= last_column:
        padded.append("")
    return padded


def is_common_heading(heading: str) -> bool:
    """Whether a heading is a common word for a column of something other than rolls."""
    return heading in _RESULT_HEADINGS or heading in ODDS_HEADINGS or bool(_OTHER_HEADING.fullmatch(heading))


def dice_in(text: str) -> str:
    """Return the first dice near the start of a text, or nothing if the text has no dice."""
    match = DICE.search(text[:HEADING_LENGTH])
    if match is None:
        return ""
    return match[0]


def roll_columns(headings: list[str]) -> list[int]:
    """Find the column whose heading leaves no doubt that it holds rolls.

    Two columns are returned where the ends of a range have a column each.
    """
    first_heading = _first_heading(headings)
    ends = end_columns(headings)
    starts_with_an_end = first_heading in [headings[column] for column in ends]
    # `Min` or `From` as the first heading is about rolls. Further right, such a heading may be about damage.
    if starts_with_an_end and _end_word(first_heading) in ("min", "from", "low"):
        return ends
    for column, heading in enumerate(headings[:_COLUMNS_SEARCHED]):
        if _heads_rolls(heading, is_first=heading == first_heading):
            return [column]
    if all("roll" in headings[column] for column in ends):  # `Min roll` and `Max roll`
        return ends
    return []


def end_columns(headings: list[str]) -> list[int]:
    """Find the two columns that are headed as the ends of a range, such as `Min.` and `Max roll`.

    The column of the low end comes first. If either end has no column, no columns are returned.
    """
    words = [_end_word(heading) for heading in headings[:_COLUMNS_SEARCHED]]
    low_columns = [column for column, word in enumerate(words) if word in _LOW_END_HEADINGS]
    high_columns = [column for column, word in enumerate(words) if word in _HIGH_END_HEADINGS]
    if low_columns and high_columns:
        return [low_columns[0], high_columns[0]]
    return []


def result_column(headings: list[str]) -> int | None:
    """Find the column that is headed `result`, or else `name`."""
    for heading in _RESULT_HEADINGS:
        if heading in headings:
            return headings.index(heading)
    return None


def _first_heading(headings: list[str]) -> str:
    for heading in headings:
        if heading:
            return heading
    return ""


def _heads_rolls(heading: str, *, is_first: bool) -> bool:
    """Whether a heading is like `roll`, `d20` or `roll (2d6)`. A first column may also be like `range`."""
    if not heading:
        return False
    without_dice = DICE.sub("", heading[:HEADING_LENGTH]).strip("()[]. #")
    if not without_dice or without_dice in ROLL_HEADINGS:
        return True
    return is_first and without_dice in POSSIBLE_ROLL_HEADINGS


def _end_word(heading: str) -> str:
    """Cut a heading down to the word that may name an end of a range: `min. roll (d20)` gives `min`."""
    return _AROUND_AN_END.sub("", DICE.sub("", heading[:_END_HEADING_LENGTH]))
