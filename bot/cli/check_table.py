"""`haversack check-table FILE`: a table as `/table import` would read it."""

import io
import os
import sys
from pathlib import Path

from bot.core import limits
from bot.core.refusal import Refusal
from bot.core.tables.formats import read_file
from bot.core.tables.formats.grid import MOST_BYTES
from bot.core.tables.formats.reader import Reading
from bot.core.tables.table import Table
from bot.core.text import plain, plural

_ROLL_COLUMN_WIDTH = 7
_UNDER_THE_RESULT = " " * (_ROLL_COLUMN_WIDTH + 2)  # an indent past the roll and the two spaces after it


def check_table(path: Path) -> int:
    """Print the table, or why it is refused. Returns the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # the locale may lack some of the table's letters
            stream.reconfigure(encoding="utf-8")
    name = path.stem[: limits.NAME].strip() or "table"
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)  # one byte over the limit is enough to have the file refused
        reading = read_file(name, data)
    except OSError as error:
        print(f"Cannot open {path}: {error.strerror}.", file=sys.stderr)
        return 1
    except Refusal as refusal:
        print(plain(str(refusal)), file=sys.stderr)
        return 1

    lines = _table_lines(reading.table)
    remarks = _remarks(reading)
    if remarks:
        lines += ["", *remarks]
    _print_lines(lines)
    return 0


def _table_lines(table: Table) -> list[str]:
    lines = [f"{plural(len(table.rows), 'row')}, rolled with {table.rolled_with}"]
    for row in table.rows:
        roll = table.roll_for(row).replace("–", "-")
        lines.append(f"{roll:>{_ROLL_COLUMN_WIDTH}}  {row.result}")
        for heading, cell in row.extra.items():
            if cell:
                lines.append(f"{_UNDER_THE_RESULT}{heading}: {cell}")
    return lines


def _remarks(reading: Reading) -> list[str]:
    """What was guessed, what was left out, and any other notes on how the file was read."""
    remarks = []
    if reading.unsure:  # the first line could be a header or a row, and `header_taken` says which
        remarks.append(f"{reading.header_taken} That is a guess, which a button changes after an import.")
    for part in reading.left_out:
        remarks.append(f"Left out: {part}.")
    return remarks + reading.notes


def _print_lines(lines: list[str]) -> None:
    try:
        print("\n".join(lines), flush=True)
    except BrokenPipeError:
        # The reader has stopped, as `| head` does. Python flushes again at exit, so discard that output.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
