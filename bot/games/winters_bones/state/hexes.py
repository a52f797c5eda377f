"""The geometry of the map: flat-topped hexes in lettered columns, with B, D, F… half a hex lower."""

import math
import re
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Annotated, NamedTuple

from pydantic import Field

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.text import clip, listing

HexName = Annotated[str, Field(pattern=r"^[A-Z][1-9]\d?$")]


class Position(NamedTuple):
    """A place on the grid, or a step across the grid. Counting half rows makes steps alike in all columns."""

    column: int
    half_row: int


STEPS = {
    "north": Position(0, -2),
    "north-east": Position(1, -1),
    "south-east": Position(1, 1),
    "south": Position(0, 2),
    "south-west": Position(-1, 1),
    "north-west": Position(-1, -1),
}
_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
# A letter and a number, after any punctuation and up to two words such as `to hex`: `C4`, `c-04`, `at C 4`.
_TYPED_HEX = re.compile(r"\W*(?:(?:to|at|hex)\W*){0,2}(?P<column>[a-z])[ .-]?0?(?P<row>[0-9]{1,2})\b")
# What can be left out of a typed direction: `go to the`, spaces, and the end of `northwards`.
_DIRECTION_FILLER = re.compile(r"^(?:go |to |the )+| |wards?$")


def position(hex_name: str) -> Position:
    column = ascii_uppercase.index(hex_name[0])
    row = int(hex_name[1:]) - 1
    return Position(column, half_row=2 * row + column % 2)


def centre(hex_name: str) -> tuple[float, float]:
    """The x and y of a hex's centre, measured from A1 in lengths of a hex's side."""
    place = position(hex_name)
    # Hexes interlock, so columns are one and a half sides apart. A hex is √3 sides high.
    return 1.5 * place.column, place.half_row * math.sqrt(3) / 2


def distance(start: str, end: str) -> int:
    """How many steps lead from one hex to another."""
    columns = abs(position(start).column - position(end).column)
    half_rows = abs(position(start).half_row - position(end).half_row)
    # Each step to another column also covers half a row. Any further step covers a whole row.
    return columns + max(0, half_rows - columns) // 2


def bearing(start: str, end: str) -> str:
    """The nearest of the eight compass points from one hex to another."""
    start_x, start_y = centre(start)
    end_x, end_y = centre(end)
    angle_from_north = math.atan2(end_x - start_x, start_y - end_y)
    angle_between_points = 2 * math.pi / len(_COMPASS)
    return _COMPASS[round(angle_from_north / angle_between_points) % len(_COMPASS)]


def read_hex_name(typed: str, *, alone: bool = False) -> str | None:
    """The hex name that some text starts with: `c4`, `hex C4`, `(C4)` and `C4 · forest` are all C4.

    With `alone`, no other word may follow the hex name.
    """
    text = names.as_it_looks(typed)
    match = _TYPED_HEX.match(text)
    if match is None:
        return None
    if alone and re.search(r"\w", text[match.end() :]):
        return None
    return f"{match['column'].upper()}{int(match['row'])}"


def read_direction(typed: str) -> str | None:
    """The compass point in text such as `north-east`, `NE.` or `to the north`."""
    word = _DIRECTION_FILLER.sub("", names.fold(names.as_it_looks(typed)))
    for point in _COMPASS:
        initials = "".join(part[0] for part in point.split("-"))
        if word in (point.replace("-", ""), initials):
            return point
    return None


@dataclass(frozen=True)
class Grid:
    columns: int = 12
    rows: int = 8

    @property
    def names(self) -> list[str]:
        hex_names = []
        for letter in ascii_uppercase[: self.columns]:
            for row in range(1, self.rows + 1):
                hex_names.append(f"{letter}{row}")
        return hex_names

    def named(self, typed: str) -> str:
        """The name of the hex that was typed, which must be on the grid."""
        name = read_hex_name(typed)
        if name is None or name not in self.names:
            raise Refusal(f"There is no hex “{clip(typed, 40)}”. The map runs from A1 to {self.names[-1]}.")
        return name

    def towards(self, hex_name: str, typed: str) -> str | None:
        """The adjacent hex in a typed direction, such as `ne`, or None if the text is not a direction."""
        direction = read_direction(typed)
        if direction is None:
            return None
        neighbours = self.neighbours(hex_name)
        if direction not in neighbours:
            raise Refusal(f"No hex lies {direction} of {hex_name}. The ways are {listing(neighbours)}.")
        return neighbours[direction]

    def neighbours(self, hex_name: str) -> dict[str, str]:
        """The adjacent hexes by direction, clockwise from north."""
        start = position(hex_name)
        neighbours = {}
        for direction, step in STEPS.items():
            column = start.column + step.column
            half_row = start.half_row + step.half_row
            if 0 <= column < self.columns and 0 <= half_row < 2 * self.rows:
                neighbours[direction] = f"{ascii_uppercase[column]}{half_row // 2 + 1}"
        return neighbours
