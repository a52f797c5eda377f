"""The tables that virtual tabletops export: Foundry's JSON, and Roll20's chat commands."""

import html
import json
import re
from collections.abc import Mapping
from typing import Any

from bot.core.refusal import Refusal
from bot.core.tables.formats.grid import (
    MOST_CELL,
    NOT_IN_FILE,
    Grid,
    Line,
    matching_titles,
    number_lines,
    quote_some,
)
from bot.core.tables.formats.headings import DICE
from bot.core.text import clip

_NOT_FOUNDRY = "The only JSON that I read is a Foundry RollTable, with its “results”. Export one, or use CSV."
_LONGEST_FORMULA = 100  # characters
_LONGEST_WITH_MARKUP = 10 * MOST_CELL  # characters; HTML can make a result far longer than its own text

# The start of a JSON object, or of a list of objects: `{"` or `[{"`.
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')
# Foundry's formula for a d66, with its spaces removed: `1d6*10+1d6`.
_FOUNDRY_D66 = re.compile(r"\(?(1?d6\*10|10\*1?d6)\)?\+1?d6")
# A link in Foundry: `@UUID[Actor.abc]{Wolf}`.
_FOUNDRY_LINK = re.compile(r"@\w+\[[^\[\]]*\]\{(?P<text>[^{}]*)\}")
# `[[2d6]]`, or with a command, a comment and a label, `[[/r 2d6 # wolves]]{some}`.
_INLINE_ROLL = re.compile(r"\[\[(?:/\w+ )?(?P<dice>[^\[\]#]*)(?:#[^\[\]]*)?\]\](?:\{[^{}]*\})?")
# An HTML tag that ends a line, such as `<br>` or `</p>`.
_HTML_LINE_END = re.compile(r"<(?:br|/p|/li|/div|/tr|/h\d)\b[^<>]*>", re.IGNORECASE)
_HTML_TAG = re.compile(r"</?[a-z][^<>]*>", re.IGNORECASE)
# A character reference with so many digits that `html.unescape` could fail on it.
_HUGE_CHARACTER_CODE = re.compile(r"&#\d{9,};?")

_ROLL20_TABLE = "!import-table "
_ROLL20_ITEM = "!import-table-item --"
# Roll20's way to write a character by its code: `<%%91%%>` is `[`.
_ROLL20_CHARACTER = re.compile(r"<%%(?P<code>\d{2,3})%%>")


def read_foundry(name: str, text: str) -> Grid | None:
    """Read a Foundry RollTable. Text that is not JSON gives None, and any other JSON is refused."""
    if not _JSON_START.match(text):
        return None
    tables = _load_roll_tables(text)
    position, left_out = _choose_table(name, [_text_field(table, "name") for table in tables])
    table = tables[position]

    results = table["results"]
    if any("range" in result for result in results):
        first_heading = _heading_for_formula(_text_field(table, "formula"))
        first_cells = [_range_text(result.get("range")) for result in results]
    else:
        first_heading = "weight"
        first_cells = [str(result.get("weight", 1)) for result in results]
    rows = ([cell, _result_text(result)] for cell, result in zip(first_cells, results, strict=True))
    lines = [Line(NOT_IN_FILE, [first_heading, "result"]), *number_lines(rows)]
    return Grid(lines, other_tool="Foundry", left_out=left_out)


def _load_roll_tables(text: str) -> list[dict[str, Any]]:
    try:
        loaded = json.loads(text)
    except (ValueError, RecursionError):
        raise Refusal("That JSON is damaged or cut short. Export the table again.") from None
    if not isinstance(loaded, list):
        loaded = [loaded]
    tables = [record for record in loaded if _is_roll_table(record)]
    if not tables:
        raise Refusal(_NOT_FOUNDRY)
    return tables


def _is_roll_table(record: object) -> bool:
    if not isinstance(record, dict):
        return False
    results = record.get("results")
    return isinstance(results, list) and all(isinstance(result, dict) for result in results)


def _text_field(record: Mapping[str, Any], key: str) -> str:
    """Return a field as text, or nothing if the field is missing or is not a string or a whole number."""
    value = record.get(key)
    if isinstance(value, str | int):
        return str(value)
    return ""


def _heading_for_formula(formula: str) -> str:
    dice = "".join(formula.lower().split())
    if _FOUNDRY_D66.fullmatch(dice):
        return "d66"
    if dice in ("", "d66", "1d66"):  # in Foundry, a d66 is one die with 66 sides
        return "roll"
    if len(dice) > _LONGEST_FORMULA or not DICE.fullmatch(dice):
        raise Refusal(
            f"I cannot roll a table with the formula “{clip(formula, 40)}”. "
            "Give it dice that are only added or subtracted, such as 2d6+1."
        )
    return dice


def _range_text(ends: object) -> str:
    """Write `[1, 3]` as `1 to 3`. A third number is written too, so that such a range is refused."""
    if not isinstance(ends, list):
        return ""
    return " to ".join(str(end) for end in ends[:3])


def _result_text(result: Mapping[str, Any]) -> str:
    """Return the text of one result in a Foundry table.

    Depending on its version, Foundry gives a result a `text`, or else a `name` and a `description`.
    """
    text = _without_markup(_text_field(result, "text"))
    if text:
        return text
    name = _without_markup(_text_field(result, "name"))
    description = _without_markup(_text_field(result, "description"))
    if name in description:
        return description
    if not description:
        return name
    return f"{name}: {description}"


def _without_markup(text: str) -> str:
    """Remove HTML, links and the brackets round dice."""
    text = text[:_LONGEST_WITH_MARKUP]
    text = _FOUNDRY_LINK.sub(r"\g<text>", text)
    text = _INLINE_ROLL.sub(lambda roll: roll["dice"].strip(), text)
    text = _HTML_LINE_END.sub("\n", text)
    text = _HTML_TAG.sub("", text)
    text = _HUGE_CHARACTER_CODE.sub("", text)
    return html.unescape(text).strip()


def read_roll20(name: str, text: str) -> Grid | None:
    """Read Roll20's commands. Each row is a line such as `!import-table-item --table --result --weight`."""
    if _ROLL20_ITEM not in text:
        return None
    lines_by_table: dict[str, list[Line]] = {}
    skipped = []
    for line in number_lines([row] for row in text.split("\n")):
        command = line.cells[0]
        if command.startswith(_ROLL20_ITEM):
            title, cells = _read_roll20_item(command)
            lines_by_table.setdefault(title, []).append(Line(line.number, cells))
        elif not command.startswith((_ROLL20_TABLE, "```")):
            skipped.append(line)
    if not lines_by_table:
        return None

    titles = list(lines_by_table)
    position, left_out = _choose_table(name, titles)
    lines = [Line(NOT_IN_FILE, ["weight", "result"]), *lines_by_table[titles[position]]]
    return Grid(lines, other_tool="Roll20", skipped=skipped, left_out=left_out)


def _read_roll20_item(command: str) -> tuple[str, list[str]]:
    """Return the title of an item's table, and the item's weight and result as cells."""
    arguments = command.split(" --")[1:]
    while len(arguments) < 3:  # the result and the weight may be missing
        arguments.append("")
    title, result, weight = arguments[:3]
    result = _ROLL20_CHARACTER.sub(lambda character: chr(int(character["code"])), result)
    [item] = number_lines([[weight or "1", _without_markup(result)]])
    return title, item.cells


def _choose_table(name: str, titles: list[str]) -> tuple[int, list[str]]:
    """Return the position of the table with that name, or else of the first table, and what is left out."""
    position = 0
    matching = matching_titles(name, titles)
    if matching:
        position = matching[0]
    other_titles = titles[:position] + titles[position + 1 :]
    if not other_titles:
        return position, []
    return position, [f"every table but “{clip(titles[position], 40)}”: {quote_some(other_titles, 'tables')}"]
