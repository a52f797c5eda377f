"""Tables of treasure, with a column for each kind of coin. The columns of a row together make its result."""

import re

from bot.core.tables.formats.grid import Line, remove_formula_guard
from bot.core.tables.formats.headings import COUNT_HEADINGS

# A cell that stands for no amount: blank, `-`, `0`, `none`.
_NOTHING = re.compile(r"[-–—−]*|0|none|n/a", re.IGNORECASE)
_DICE_OR_NUMBER = r"(?:\d*d\d+|\d+(?:,\d{3})*)"
# `3`, `2d6`, `4d6 x 100`, perhaps with an average after it, as in `4d6 (14)`.
_AMOUNT = re.compile(
    rf"(?P<amount>{_DICE_OR_NUMBER}(?: ?[-–+x×*] ?{_DICE_OR_NUMBER})*)(?: \([\d,]+\))?", re.IGNORECASE
)
# A heading such as `GM notes`, whose column must not reach players as part of a result.
_FOR_THE_GM = re.compile(r"\b(notes?|remarks?|comments?|gm|dm|secrets?|clues?|page|source)\b")


def amount_columns(headings: list[str], candidates: list[int], body: list[Line]) -> list[int]:
    """Find the columns that make up the result together, if the first candidate holds only amounts.

    `candidates` are the columns that hold neither rolls nor weights. An ordinary table gives no columns.
    """
    columns = [column for column in candidates if not _FOR_THE_GM.search(headings[column])]
    if len(columns) < 2 or columns[0] != candidates[0]:
        return []
    if not all(headings[column] for column in columns):
        return []
    cells = [line.cell(columns[0]) for line in body if len(line.filled) > 1]
    if all(_NOTHING.fullmatch(cell) or _AMOUNT.fullmatch(cell) for cell in cells):
        return columns
    return []


def join_amounts(line: Line, columns: list[int], header: Line) -> str:
    """Put a row's amounts together with their headings, as in `3d6 copper, 2d6 silver`."""
    text = ""
    for column in columns:
        cell = remove_formula_guard(line.cell(column))
        if _NOTHING.fullmatch(cell):
            continue
        heading = header.cell(column)
        match = _AMOUNT.fullmatch(cell)
        if match is None:
            text += f"{cell}, "
        elif heading.lower() in COUNT_HEADINGS:
            text += f"{match['amount']} "  # the next column says what is counted
        else:
            text += f"{match['amount']} {heading}, "
    return text.rstrip(", ") or "Nothing"
