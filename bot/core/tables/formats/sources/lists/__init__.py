"""Text with no delimiter: a list that is numbered, bulleted or plain, often as it was copied from a PDF.

Each line that these modules are given has one cell, which holds the whole text of the line.
"""

from bot.core.tables.formats.grid import MOST_CELL, Grid, Line
from bot.core.tables.formats.sources.lists.numbered import read_numbered
from bot.core.tables.formats.sources.lists.other_forms import (
    read_bullets,
    read_one_line,
    read_percentages,
    read_rolls_above,
    read_rolls_last,
    read_spaced_columns,
)
from bot.core.tables.formats.sources.lists.run_together import MOST_PIECES, one_entry_per_line

__all__ = ["read_bullets", "read_list"]

_LONGEST_LINE = 20 * MOST_CELL  # characters


def read_list(lines: list[Line]) -> Grid | None:
    """Split lines into their rolls or weights and their results. A list that has neither gives None."""
    if len(lines) > MOST_PIECES or any(len(line.cells[0]) > _LONGEST_LINE for line in lines):
        return None
    return (
        read_spaced_columns(lines)
        or read_percentages(lines)
        or read_numbered(one_entry_per_line(lines))
        or read_rolls_last(lines)
        or read_rolls_above(lines)
        or read_one_line(lines)
    )
