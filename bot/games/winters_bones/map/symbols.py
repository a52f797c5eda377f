"""The map's symbols. Each symbol has a shape of its own, so that no symbol depends on its colour.

A symbol is drawn about (0, 0), with y running down, and reaches about 1 in each direction. The figures were
chosen by eye. `pen.at(x, y, scale)` moves and scales a part, `pen.disc` takes x, y, radius, fill, edge and
the edge's width, and `ring(count, *radii)` gives the corners of a polygon or a star.
"""

import math
from collections.abc import Callable
from itertools import pairwise

from bot.games.winters_bones.map.palette import GOLD, INK, RED, VIOLET, WHITE
from bot.games.winters_bones.map.pen import Pen, Point, ring

_WALL = "#f1dcb0"
_ROUTE_BLUE = "#1446a0"


# Terrain


def meadow(pen: Pen) -> None:
    """Three tufts of grass."""
    for x, y in ((-0.55, 0.1), (0.5, -0.05), (0.05, 0.7)):
        for lean, height in ((-0.2, 0.22), (0, 0.32), (0.2, 0.22)):
            pen.line((x + lean / 3, y), (x + lean, y - height), colour=pen.palette.grass, width=0.06)


def forest(pen: Pen) -> None:
    for x, y in ((-0.55, -0.05), (0.55, -0.05), (0, 0.3)):
        _tree(pen.at(x, y, 0.62))


def _tree(pen: Pen) -> None:
    """A trunk with a round crown or, in winter, with bare branches."""
    colour = pen.palette.tree
    pen.line((0, 0.3), (0, 0.95), colour=colour, width=0.16)
    if pen.season == "winter":
        for side, height in ((-1, 0.35), (1, 0.2), (-1, -0.1), (1, -0.25)):
            pen.line((0, height), (side * 0.48, height - 0.45), colour=colour, width=0.12)
        pen.line((0, 0.4), (0, -0.8), colour=colour, width=0.14)
    else:
        pen.disc(0, -0.1, 0.7, "#5c9147", colour, 0.12)


def hills(pen: Pen) -> None:
    """Two mounds, each the top half of a cosine wave."""
    for x, y in ((0.35, 0.2), (-0.3, 0.62)):
        curve = [(x + step / 12, y - 0.55 * math.cos(step * math.pi / 16)) for step in range(-8, 9)]
        pen.shape(*curve, fill=pen.palette.hill, edge=None)
        pen.line(*curve, colour=pen.palette.hill_edge)


def mountains(pen: Pen) -> None:
    _peak(pen.at(0.45, 0.15, 0.62))
    _peak(pen.at(-0.2, 0.15, 0.85))


def _peak(pen: Pen) -> None:
    """A triangle with a cap of snow, which reaches lower in winter."""
    summit_y = -0.85
    foot_y = 0.7
    half_width = 0.85
    snow_y = -0.25
    if pen.season == "winter":
        snow_y = 0.15
    snow_half_width = half_width * (snow_y - summit_y) / (foot_y - summit_y)

    outline = [(-half_width, foot_y), (0, summit_y), (half_width, foot_y)]
    snow_cap = [
        (0, summit_y),
        (snow_half_width, snow_y),
        (0.12, snow_y - 0.14),
        (-0.08, snow_y + 0.1),
        (-snow_half_width, snow_y),
    ]
    pen.shape(*outline, fill=pen.palette.rock, edge=None)
    pen.shape(*snow_cap, fill=WHITE, edge=None)
    pen.line(*outline, colour=pen.palette.rock_edge, width=0.1)


def marsh(pen: Pen) -> None:
    """Three pools, each with two reeds."""
    colour = pen.palette.reed
    for x, y in ((-0.5, 0.3), (0.5, 0.15), (0, 0.8)):
        pen.line((x - 0.32, y), (x + 0.32, y), colour=colour, width=0.07)
        for lean, height in ((-0.13, 0.42), (0.1, 0.58)):
            pen.line((x + lean / 2, y), (x + lean, y - height), colour=colour, width=0.05)
            pen.line((x + lean, y - height + 0.14), (x + lean, y - height), colour=colour, width=0.14)


def water(pen: Pen) -> None:
    """Three waves or, in winter, three cracks in the ice."""
    for x, y in ((-0.15, -0.2), (0.15, 0.22), (-0.1, 0.64)):
        if pen.season == "winter":
            crack = [(x - 0.6, y), (x - 0.2, y - 0.12), (x + 0.1, y + 0.1), (x + 0.6, y - 0.06)]
            pen.line(*crack, colour="#4d7fa6")
        else:
            wave = [(x + step / 20, y + 0.09 * math.sin(step * 0.62)) for step in range(-12, 13)]
            pen.line(*wave, colour="#2f6690")


def snow(pen: Pen) -> None:
    """A flake with six arms."""
    for x, y in ring(6, 0.58, turned=math.pi / 6):
        pen.line((0, 0.2), (x, y + 0.2), colour="#5f86ad")
        pen.disc(x, y + 0.2, 0.1, "#5f86ad")


# Settlements


def _house(pen: Pen) -> None:
    """Walls, a roof and a door."""
    pen.shape((-0.6, 0.8), (-0.6, 0), (0.6, 0), (0.6, 0.8), fill=_WALL, width=0.13)
    pen.shape((-0.85, 0), (0, -0.8), (0.85, 0), fill=pen.palette.roof, width=0.13)
    pen.shape((-0.16, 0.8), (-0.16, 0.35), (0.16, 0.35), (0.16, 0.8), fill=INK, edge=None)


def hamlet(pen: Pen) -> None:
    _house(pen.at(0, 0.1, 0.55))


def village(pen: Pen) -> None:
    _house(pen.at(0.42, -0.02, 0.52))
    _house(pen.at(-0.38, 0.14, 0.58))


def town(pen: Pen) -> None:
    """A tower between two houses."""
    pen.shape((-0.24, 0.55), (-0.24, -0.3), (0.24, -0.3), (0.24, 0.55), fill=_WALL)
    pen.shape((-0.34, -0.3), (0, -0.85), (0.34, -0.3), fill=pen.palette.roof)
    for side in (-1, 1):
        _house(pen.at(side * 0.58, 0.2, 0.52))


def citadel(pen: Pen) -> None:
    """A wall with two towers and a gate."""
    right_half = (
        (0.95, 0.62),
        (0.95, -0.7),
        (0.78, -0.7),
        (0.78, -0.5),
        (0.6, -0.5),
        (0.6, -0.7),
        (0.42, -0.7),
        (0.42, -0.2),
        (0.14, -0.2),
        (0.14, -0.4),
    )
    left_half = [(-x, y) for x, y in reversed(right_half)]
    pen.shape(*right_half, *left_half, fill="#d9d2c3")
    pen.shape((-0.22, 0.62), (-0.22, 0.2), (0, 0.02), (0.22, 0.2), (0.22, 0.62), fill=INK, edge=None)


# Markers


def party(pen: Pen) -> None:
    """A mouse's face."""
    pen.disc(0, 0, 1.08, RED, WHITE, 0.12)  # the badge
    for side in (-1, 1):
        pen.disc(side * 0.43, -0.33, 0.34, WHITE)  # an ear
    pen.disc(0, 0.08, 0.44, WHITE)  # the head
    pen.shape((-0.38, 0.3), (0.38, 0.3), (0, 0.76), fill=WHITE, edge=None)  # the snout
    for x, y in ((-0.17, 0.12), (0.17, 0.12), (0, 0.66)):  # the eyes and the nose
        pen.disc(x, y, 0.085, INK)


def horror(pen: Pen) -> None:
    """A spiked black shape with two eyes."""
    pen.shape(*ring(18, 1.15, 0.78, turned=-math.pi / 2), fill="#120d16", edge=WHITE, width=0.07)
    for side in (-1, 1):
        pen.shape((side * 0.56, -0.3), (side * 0.1, 0.02), (side * 0.44, 0.2), fill=WHITE, edge=None)


def buried(pen: Pen) -> None:
    """A Horror that is still below: a mound of earth, from which two eyes look out."""
    mound = [(step / 10, 0.55 - 1.15 * math.cos(step * math.pi / 22)) for step in range(-11, 12)]
    pen.shape(*mound, fill="#b08a5a", width=0.12)
    for side in (-1, 1):
        pen.shape((side * 0.56, -0.08), (side * 0.1, 0.16), (side * 0.44, 0.34), fill=INK, edge=None)


def grave(pen: Pen) -> None:
    """A headstone with a round top, and two lines of writing."""
    top = [
        (0.62 * math.cos(step * math.pi / 8), -0.3 - 0.62 * math.sin(step * math.pi / 8)) for step in range(9)
    ]
    pen.shape((0.62, 0.8), *top, (-0.62, 0.8), fill="#d5d5d0", width=0.12)
    pen.line((-0.9, 0.8), (0.9, 0.8), width=0.14)
    for y in (-0.2, 0.2):
        pen.line((-0.28, y), (0.28, y), width=0.12)


def gift(pen: Pen) -> None:
    """A star."""
    pen.shape(*ring(10, 1.1, 0.52, turned=-math.pi / 2), fill=GOLD, width=0.12)


def site(pen: Pen) -> None:
    """An exclamation mark in a diamond."""
    pen.shape(*ring(4, 1.15), fill=WHITE, width=0.12)
    pen.line((0, -0.55), (0, 0.1), width=0.26)
    pen.disc(0, 0.52, 0.16, INK)


def echo(pen: Pen) -> None:
    """Rings that spread from a dot."""
    pen.disc(0, 0, 1, WHITE, VIOLET, 0.2)
    pen.disc(0, 0, 0.6, None, VIOLET, 0.18)
    pen.disc(0, 0, 0.2, VIOLET)


def trail(pen: Pen, *points: Point) -> None:
    """A red line with a pale edge, which stands out on any ground, and a dot where the trail starts."""
    pen.line(*points, colour=WHITE, width=0.3)
    pen.line(*points, colour=RED, width=0.17)
    pen.disc(*points[0], 0.24, RED, WHITE, 0.06)


def route(pen: Pen, *points: Point) -> None:
    """A blue line with a bead for each day, and a ring round the hex where the route ends."""
    pen.disc(*points[-1], 0.95, None, WHITE, 0.26)
    pen.disc(*points[-1], 0.9, None, _ROUTE_BLUE, 0.16)
    pen.line(*points, colour=WHITE, width=0.34)
    pen.line(*points, colour=_ROUTE_BLUE, width=0.2)
    for point in points[1:]:
        pen.disc(*point, 0.27, WHITE, _ROUTE_BLUE, 0.12)


# Borders


def secret(pen: Pen) -> None:
    """A ring of dots round a marker that only the GM can see."""
    pen.disc(0, 0, 1.42, "#e9defb")
    for x, y in ring(14, 1.36):
        pen.disc(x, y, 0.14, VIOLET)


def difficult(pen: Pen) -> None:
    """A dashed line inside a hex whose sides are one unit long."""
    corners = ring(6, 0.89)
    dash_length = 0.18  # as a fraction of the side
    for corner, next_corner in pairwise([*corners, corners[0]]):
        for fraction in (0.08, 0.41, 0.74):  # where each of the side's three dashes starts
            start = _part_way(corner, next_corner, fraction)
            end = _part_way(corner, next_corner, fraction + dash_length)
            pen.line(start, end, colour="#4a423c", width=0.04)


def _part_way(start: Point, end: Point, fraction: float) -> Point:
    start_x, start_y = start
    end_x, end_y = end
    return start_x + (end_x - start_x) * fraction, start_y + (end_y - start_y) * fraction


# The seasons' emblems


def sun(pen: Pen) -> None:
    pen.shape(*ring(24, 1.05, 0.7), fill=GOLD, edge=None)
    pen.disc(0, 0, 0.58, GOLD, "#c98a12", 0.08)


def snowflake(pen: Pen) -> None:
    for x, y in ring(6, 0.95, turned=math.pi / 6):
        pen.line((0, 0), (x, y), colour=pen.palette.text, width=0.12)
        pen.disc(0.68 * x, 0.68 * y, 0.17, pen.palette.text)


# The symbol of each terrain, each size of settlement and each kind of marker.
SYMBOLS: dict[str, Callable[[Pen], None]] = {
    "meadow": meadow,
    "forest": forest,
    "hills": hills,
    "mountains": mountains,
    "marsh": marsh,
    "water": water,
    "snow": snow,
    "hamlet": hamlet,
    "village": village,
    "town": town,
    "citadel": citadel,
    "party": party,
    "horror": horror,
    "buried": buried,
    "grave": grave,
    "gift": gift,
    "site": site,
    "echo": echo,
}
