"""Drawing and writing about a point, so that a symbol need not know its place or its size."""

import math
from dataclasses import dataclass, replace
from functools import cache

from PIL import ImageDraw, ImageFont

from bot.games.winters_bones.map.palette import INK, PALETTES, Palette
from bot.games.winters_bones.state.world import Season

Point = tuple[float, float]

OVERSAMPLING = 2  # the map is drawn large and then shrunk, which smooths the edges
SIDE = 64 * OVERSAMPLING  # the length of a hex's side, in pixels

_THINNEST_LINE = 2  # pixels


@dataclass(frozen=True)
class Pen:
    """Draws about a centre, with y running down. Its methods take lengths in units of `size`."""

    canvas: ImageDraw.ImageDraw
    x: float  # of the centre, in pixels
    y: float
    size: float  # the pixels in one unit
    season: Season

    @property
    def palette(self) -> Palette:
        return PALETTES[self.season]

    def at(self, x: float, y: float, scale: float = 1) -> "Pen":
        """A pen that is centred on one of this pen's points, and draws `scale` times as large."""
        return replace(self, x=self.x + x * self.size, y=self.y + y * self.size, size=self.size * scale)

    def line(self, *points: Point, colour: str = INK, width: float = 0.08) -> None:
        """A line through the points, with round ends."""
        pixels = [self._in_pixels(point) for point in points]
        thickness = self._thickness(width)
        self.canvas.line(pixels, colour, thickness, joint="curve")
        for end in (pixels[0], pixels[-1]):
            # Pillow draws a circle one pixel wider than twice its radius.
            self.canvas.circle(end, thickness / 2 - 0.5, colour)

    def shape(self, *points: Point, fill: str, edge: str | None = INK, width: float = 0.08) -> None:
        self.canvas.polygon([self._in_pixels(point) for point in points], fill)
        if edge:
            self.line(*points, points[0], colour=edge, width=width)

    def disc(
        self, x: float, y: float, radius: float, fill: str | None, edge: str | None = None, width: float = 0.1
    ) -> None:
        self.canvas.circle(self._in_pixels((x, y)), radius * self.size, fill, edge, self._thickness(width))

    def write(self, text: str, font_size: float, colour: str, anchor: str = "mm") -> None:
        """Write at the centre. `font_size` is in hex sides.

        `anchor` is the point of the text that goes there: `mm` its middle, `lm` its left, `rm` its right.
        """
        # The font has no bold face, so a thin stroke stands in for bold.
        stroke = font_size * SIDE / 50
        self.canvas.text((self.x, self.y), text, colour, _font(font_size), anchor, stroke_width=stroke)

    def _in_pixels(self, point: Point) -> Point:
        x, y = point
        return self.x + x * self.size, self.y + y * self.size

    def _thickness(self, width: float) -> int:
        return max(_THINNEST_LINE, round(width * self.size))


@cache
def _font(font_size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(font_size * SIDE)


def text_width(text: str, font_size: float) -> float:
    """The width of written text, in hex sides."""
    return _font(font_size).getlength(text) / SIDE


def ring(count: int, *radii: float, turned: float = 0) -> list[Point]:
    """Points round a circle, which take the radii in turn. One radius makes a polygon, and two a star.

    The first point is to the right of the centre, unless the ring is `turned` clockwise, in radians.
    """
    points = []
    for step in range(count):
        angle = turned + 2 * math.pi * step / count
        radius = radii[step % len(radii)]
        points.append((radius * math.cos(angle), radius * math.sin(angle)))
    return points
