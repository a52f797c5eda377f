"""The parts of Markdown that a pasted table may have."""

import re

from bot.core.tables.formats.grid import Grid, Line, number_lines

# A ruled line: `---`, `===`, `|:--|--|`.
_RULE = re.compile(r"[-–—=_*|:+ ]{3,}")
# The line that opens or closes a block of code: three backticks, perhaps with a word such as `csv`.
_CODE_FENCE = re.compile(r"^ *```\w* *$", re.MULTILINE)
# `**Fog**`, `__Fog__`, or a word between backticks.
_EMPHASIS = re.compile(r"(?P<mark>\*\*|__|`)(?P<text>[^*_`|]+)(?P=mark)")
_LINE_BREAK = re.compile(r"<br ?/?>")
# A bar between two cells. A bar after a backslash is part of a cell's text.
_BAR = re.compile(r"(?<!\\)\|")
# The bar at the start or the end of a row.
_OUTER_BAR = re.compile(r"^\||(?<!\\)\|$")
# A sign after a backslash, such as `\*`.
_ESCAPED_SIGN = re.compile(r"\\(?P<sign>[^\w\s])")


def is_rule(text: str) -> bool:
    return bool(_RULE.fullmatch(text))


def without_code_fences(text: str) -> str:
    return _CODE_FENCE.sub("", text)


def without_emphasis(text: str) -> str:
    """Remove Markdown's bold and code marks."""
    return _EMPHASIS.sub(r"\g<text>", text)


def read_markdown_table(rows: list[str]) -> Grid | None:
    """Read lines of text as a Markdown table, if they have a rule such as `|--|--|` under a header."""
    header_number = _number_of_header_line(rows)
    if header_number is None:
        return None
    prose = []
    for number, row in enumerate(rows, 1):
        if row and "|" not in row and not is_rule(row):
            prose.append(Line(number, [row]))
    return Grid(
        number_lines(_cells_in(row) for row in rows), markdown_header_number=header_number, skipped=prose
    )


def _number_of_header_line(rows: list[str]) -> int | None:
    for number, row in enumerate(rows, 1):
        if "|" in row and "-" in row and is_rule(row):
            return number - 1  # the header is the line above the rule
    return None


def _cells_in(row: str) -> list[str]:
    if "|" not in row or is_rule(row):
        return []
    row = _LINE_BREAK.sub("\n", without_emphasis(row))
    cells = _BAR.split(_OUTER_BAR.sub("", row))
    return [_ESCAPED_SIGN.sub(r"\g<sign>", cell) for cell in cells]
