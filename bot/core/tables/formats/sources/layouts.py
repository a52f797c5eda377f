"""The cells of a text: a Markdown table, delimited columns, or a list with one entry to a line."""

import csv
import io
import re
from itertools import islice
from typing import NamedTuple

from bot.core.refusal import Refusal
from bot.core.tables.formats.grid import MOST_LINES, TOO_LONG, TOP, Cells, Line, numbered, tidy_cell
from bot.core.tables.formats.headers import find_header, has_roll
from bot.core.tables.formats.sources.lists import read_bullets, read_list, unmarked
from bot.core.text import plain_commas

_SAMPLE = 50_000  # characters that the delimiter is judged by

_RULE = re.compile(r"[-–—=_*|:+ ]{3,}")
_THOUSANDS = re.compile(r"(?<=\d)[,，](?=000 )")  # `1,000 coins` is not a roll of 1
_FENCE = re.compile(r"^ *```\w* *$", re.MULTILINE)


class _Evidence(NamedTuple):
    """What splitting at a delimiter gives, weightiest first."""

    header: bool
    rolls: int
    even: bool  # every row has as many cells, but for titles


def read_text(text: str) -> Cells:
    if text.count("\n") > MOST_LINES:
        raise Refusal(TOO_LONG)
    text = _FENCE.sub("", text)
    if declared := re.match(r'"?sep=(.)"?\n', text):  # Excel's way to name the delimiter
        return _delimited(text[declared.end() :], declared[1])
    rows = [tidy_cell(row) for row in text.split("\n")]
    if rules := [at for at, row in enumerate(rows) if "|" in row and "-" in row and _RULE.fullmatch(row)]:
        return _markdown(rows, rules[0])
    lines = [line for line in _whole_lines(rows) if not _RULE.fullmatch(line.cells[0])]
    sample = text[: text.rfind("\n", 0, _SAMPLE) + 1 or _SAMPLE] if len(text) > _SAMPLE else text
    foreign = sorted(mark for mark in set(sample) if plain_commas(mark) != mark)
    evidence = {mark: _evidence(sample, mark) for mark in [*"\t;,|", *foreign] if mark in text}
    best = max(evidence, key=evidence.__getitem__, default="")
    if best and (evidence[best].header or evidence[best].rolls):
        return _delimited(text, best)
    if parted := read_list(lines):
        return parted
    if best and evidence[best].even:
        return _delimited(text, best)
    return read_bullets(lines) or _plain_list(text)


def _whole_lines(rows: list[str]) -> list[Line]:
    return [Line(number, [row]) for number, row in enumerate(rows, 1) if row]


def _markdown(rows: list[str], header: int) -> Cells:
    def cells(row: str) -> list[str]:
        if "|" not in row or _RULE.fullmatch(row):
            return []
        row = re.sub(r"<br ?/?>", "\n", unmarked(row))
        inner = re.sub(r"^\||(?<!\\)\|$", "", row)
        return [re.sub(r"\\([^\w\s])", r"\1", cell) for cell in re.split(r"(?<!\\)\|", inner)]

    prose = [
        line for line in _whole_lines(rows) if "|" not in line.cells[0] and not _RULE.fullmatch(line.cells[0])
    ]
    return Cells(numbered(map(cells, rows)), marked=header, skipped=prose)


def _records(text: str, delimiter: str, most: int = MOST_LINES + 1) -> list[list[str]]:
    def records(source: str) -> list[list[str]]:
        reader = csv.reader(io.StringIO(source), delimiter=delimiter, skipinitialspace=True, strict=True)
        return list(islice(reader, most))

    def record(row: str) -> list[str]:
        try:
            return next(iter(records(row)), [])
        except csv.Error:
            return row.split(delimiter)

    try:
        return records(re.sub(rf'(?<=[^"]") +(?={re.escape(delimiter)}|$)', "", text, flags=re.MULTILINE))
    except csv.Error:  # typed by hand, with quotation marks that are part of the text
        return [record(row) for row in text.split("\n")[:most]]


def _delimited(text: str, delimiter: str) -> Cells:
    return Cells(
        numbered(_records(text, delimiter)),
        delimiter if plain_commas(delimiter) in ",;" else "",
        _in_prose(delimiter, text),
    )


def _in_prose(delimiter: str, text: str) -> bool:
    """Whether no program would write it so: in another script, or before a space outside quotation marks."""
    return plain_commas(delimiter) != delimiter or f"{delimiter} " in "".join(text.split('"')[::2])


def _evidence(text: str, delimiter: str) -> _Evidence:
    lines = numbered(_records(_THOUSANDS.sub("", text), delimiter, 10 * TOP))
    header = find_header(lines)
    rolls = sum(map(has_roll, lines))
    start = next((at for at, line in enumerate(lines[:4]) if len(line.cells) > 1), 0)
    titled = start and (len(lines[start].cells) > 2 or lines[start].number > lines[start - 1].number + 1)
    widths = [len(line.cells) for line in lines[start if titled else 0 :]]
    even = len(widths) > 1 and min(widths) == max(widths) > 1 and not _in_prose(delimiter, text)
    headed = header is not None and len(header.cells) > 1
    return _Evidence(headed, rolls if 3 * rolls >= len(lines) or rolls > 2 else 0, even)


def _plain_list(text: str) -> Cells:
    # A spreadsheet quotes a lone column's cells as it would any other. No text holds this delimiter.
    lines = numbered(_records(text, "\x01"))
    return Cells(
        lines if find_header(lines[:1]) else [one for one in lines if not _RULE.fullmatch(one.cells[0])]
    )
