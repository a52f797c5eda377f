"""Drawing a chart as a PNG. Lengths are in hex sides, and the small offsets were chosen by eye.

`pen.at(x, y, scale)` is a pen that is centred x to the right and y down, and draws `scale` times as large.
"""

import io
import math
from string import ascii_uppercase
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.games.winters_bones.map import symbols
from bot.games.winters_bones.map.chart import Chart, Marker
from bot.games.winters_bones.map.labels import FONT_SIZE, Box, draw_labels, place_labels
from bot.games.winters_bones.map.palette import PALETTES
from bot.games.winters_bones.map.pen import OVERSAMPLING, SIDE, Pen, ring
from bot.games.winters_bones.map.symbols import SYMBOLS
from bot.games.winters_bones.state.hexes import centre
from bot.games.winters_bones.state.world import SIZES, TERRAINS

_MARGIN = 0.25
_HEADER_HEIGHT = 1.2
_AXIS_ROOM = 0.75  # for the columns' letters above the grid, and the rows' numbers to its left
_LEGEND_ROW_HEIGHT = 0.95
_LEGEND_COLUMN_WIDTH = 4.2  # at the least
_HALF_HEX_HEIGHT = math.sqrt(3) / 2

# How far a marker spreads from its centre, in the units of the pen that draws it.
_MARKER_RADIUS = 1.15
_SECRET_MARKER_RADIUS = 1.5

_MOST_SPOTS_IN_A_ROW = 4

_MARKER_CAPTIONS = {
    "party": "Party",
    "gift": "Gift",
    "site": "Adventure",
    "echo": "Echo",
    "horror": "Horror",
    "buried": "Still below",
    "grave": "Grave",
}


class Spot(NamedTuple):
    """The room for one of several symbols in a hex, measured from the centre of the hex."""

    x: float
    y: float
    radius: float


def draw_map(chart: Chart, *, with_key: bool = True) -> bytes:
    """Without its key, the picture has neither the date above the grid nor the legend below."""
    # A hex is 2 wide, and overlaps the next column by 0.5. Every second column hangs half a hex lower.
    grid_width = 1.5 * chart.grid.columns + 0.5
    grid_height = (2 * chart.grid.rows + 1) * _HALF_HEX_HEIGHT
    grid_left = _MARGIN + _AXIS_ROOM
    width = grid_left + grid_width + _MARGIN

    grid_top = _MARGIN + _AXIS_ROOM
    legend = {}
    if with_key:
        grid_top = _HEADER_HEIGHT + _AXIS_ROOM
        legend = _legend_captions(chart)
    legend_top = grid_top + grid_height + _MARGIN
    legend_rows = math.ceil(len(legend) / _legend_columns(width))
    height = legend_top + legend_rows * _LEGEND_ROW_HEIGHT

    image = Image.new("RGB", (round(width * SIDE), round(height * SIDE)), PALETTES[chart.season].background)
    page = Pen(ImageDraw.Draw(image), x=0, y=0, size=SIDE, season=chart.season)
    if with_key:
        _draw_header(page, chart, width)
        _draw_legend(page, legend, legend_top, width)
    first_hex = page.at(grid_left + 1, grid_top + _HALF_HEX_HEIGHT)
    _draw_axes(first_hex, chart)
    _draw_hexes(first_hex, chart)
    room_for_labels = Box(-1, -_HALF_HEX_HEIGHT, grid_width - 1, grid_height - _HALF_HEX_HEIGHT + _MARGIN)
    draw_labels(first_hex, place_labels(chart, room_for_labels))

    png = io.BytesIO()
    image.reduce(OVERSAMPLING).save(png, "PNG", compress_level=3)
    return png.getvalue()


def _draw_header(page: Pen, chart: Chart, width: float) -> None:
    y = 0.65
    font_size = 0.78
    emblem = page.at(_MARGIN + 0.5, y, 0.48)
    if chart.season == "winter":
        symbols.snowflake(emblem)
    else:
        symbols.sun(emblem)
    page.at(_MARGIN + 1.25, y).write(chart.date, font_size, page.palette.text, anchor="lm")
    if chart.for_gm:
        page.at(width - _MARGIN, y).write("GM", font_size, page.palette.text, anchor="rm")


def _draw_axes(first_hex: Pen, chart: Chart) -> None:
    """Letter the columns and number the rows. On a phone, the name inside each hex is too small to read."""
    colour = first_hex.palette.text
    for letter in ascii_uppercase[: chart.grid.columns]:
        x, y = centre(f"{letter}1")
        first_hex.at(x, y - _HALF_HEX_HEIGHT - _AXIS_ROOM / 2).write(letter, FONT_SIZE, colour)
    for row in range(1, chart.grid.rows + 1):
        x, y = centre(f"A{row}")
        first_hex.at(x - 1.1 - _AXIS_ROOM / 2, y).write(str(row), FONT_SIZE, colour)


def _draw_hexes(first_hex: Pen, chart: Chart) -> None:
    """Draw in layers, so that a trail runs over the terrain, and under the settlements and markers."""
    pens = {hex_name: first_hex.at(*centre(hex_name)) for hex_name in chart.hexes}
    for hex_name, pen in pens.items():
        _draw_ground(pen, chart.hexes[hex_name].terrain)
    for hex_name, pen in pens.items():
        _draw_terrain(pen, chart, hex_name)
    for trail in chart.trails:
        symbols.trail(first_hex.at(0, 0.15), *(centre(hex_name) for hex_name in trail))
    if chart.route:
        symbols.route(first_hex.at(0, 0.15), *(centre(hex_name) for hex_name in chart.route))
    for hex_name, pen in pens.items():
        _draw_settlement_and_markers(pen, chart, hex_name)


def _draw_ground(pen: Pen, terrain: str) -> None:
    hexagon = ring(6, 1)
    pen.shape(*hexagon, fill=pen.palette.grounds[terrain], edge=pen.palette.hex_border, width=0.03)


def _draw_terrain(pen: Pen, chart: Chart, hex_name: str) -> None:
    """Draw a hex's name and terrain. A settlement or a marker takes the place of the terrain's symbol."""
    map_hex = chart.hexes[hex_name]
    if map_hex.difficult:
        symbols.difficult(pen)
    pen.at(0, -0.55).write(hex_name, font_size=0.4, colour=pen.palette.hex_name)
    if not map_hex.settlement and not _distinct_markers(chart, hex_name):
        SYMBOLS[map_hex.terrain](pen.at(0, 0.12, 0.55))


def _draw_settlement_and_markers(pen: Pen, chart: Chart, hex_name: str) -> None:
    settlement = chart.hexes[hex_name].settlement
    markers = _distinct_markers(chart, hex_name)
    if settlement and markers:
        settlement_pen, *marker_pens = _pens_for_crowd(pen, len(markers) + 1)
        SYMBOLS[settlement](settlement_pen)
        _draw_markers(marker_pens, markers)
    elif settlement:
        SYMBOLS[settlement](pen.at(0, 0.17, 0.64))
    elif len(markers) > 1:
        _draw_markers(_pens_for_crowd(pen, len(markers)), markers)
    elif markers:
        _draw_marker(pen.at(0, 0.2, 0.52), markers[0])


def _distinct_markers(chart: Chart, hex_name: str) -> list[Marker]:
    """The markers in a hex. Markers that would look the same are drawn only once."""
    by_looks = {}
    for marker in chart.markers:
        if marker.hex == hex_name:
            by_looks[marker.kind, marker.secret] = marker
    return list(by_looks.values())


def _pens_for_crowd(pen: Pen, count: int) -> list[Pen]:
    return [pen.at(spot.x, spot.y, spot.radius / _MARKER_RADIUS) for spot in spots(count)]


def spots(count: int) -> list[Spot]:
    """The room for two or more symbols that share a hex, below the hex's name."""
    if count <= _MOST_SPOTS_IN_A_ROW:
        return _row_of_spots(count, y=0.14, radius=min(0.41, 0.87 / count))
    in_lower_row = count // 2
    in_upper_row = count - in_lower_row
    radius = 0.21 * min(1, _MOST_SPOTS_IN_A_ROW / in_upper_row)
    upper_row = _row_of_spots(in_upper_row, y=-0.1, radius=radius)
    lower_row = _row_of_spots(in_lower_row, y=0.32, radius=min(radius, 0.63 / in_lower_row))
    return upper_row + lower_row


def _row_of_spots(count: int, y: float, radius: float) -> list[Spot]:
    """Spots that touch each other, in a centred row."""
    return [Spot(x=(2 * index + 1 - count) * radius, y=y, radius=radius) for index in range(count)]


def _draw_markers(pens: list[Pen], markers: list[Marker]) -> None:
    for pen, marker in zip(pens, markers, strict=True):
        _draw_marker(pen, marker)


def _draw_marker(pen: Pen, marker: Marker) -> None:
    """A secret marker shrinks, so that with its ring of dots it takes no more room than a public marker."""
    if marker.secret:
        pen = pen.at(0, 0, _MARKER_RADIUS / _SECRET_MARKER_RADIUS)
        symbols.secret(pen)
    SYMBOLS[marker.kind](pen)


def _legend_captions(chart: Chart) -> dict[str, str]:
    """The caption of each symbol that is on this chart, by the symbol's name."""
    on_chart: set[str | None] = {marker.kind for marker in chart.markers}
    for map_hex in chart.hexes.values():
        on_chart.update([map_hex.settlement, map_hex.terrain])

    captions = {kind: caption for kind, caption in _MARKER_CAPTIONS.items() if kind in on_chart}
    if chart.trails:
        captions["trail"] = "Trail"
    for symbol in [*reversed(SIZES), *TERRAINS]:
        if symbol in on_chart:
            captions[symbol] = symbol.title()
    if any(map_hex.difficult for map_hex in chart.hexes.values()):
        captions["difficult"] = "Difficult"
    if any(marker.secret for marker in chart.markers):
        captions["secret"] = "Secret"
    return captions


def _legend_columns(page_width: float) -> int:
    return int((page_width - 2 * _MARGIN) // _LEGEND_COLUMN_WIDTH)


def _draw_legend(page: Pen, captions: dict[str, str], top: float, page_width: float) -> None:
    columns = _legend_columns(page_width)
    for index, (symbol, caption) in enumerate(captions.items()):
        row, column = divmod(index, columns)
        x = _MARGIN + 0.45 + column * (page_width - 2 * _MARGIN) / columns
        y = top + 0.35 + row * _LEGEND_ROW_HEIGHT
        entry = page.at(x, y)
        _draw_sample_hex(entry.at(0, 0, 0.46), symbol)
        entry.at(0.62, 0).write(caption, font_size=0.6, colour=page.palette.text, anchor="lm")


def _draw_sample_hex(pen: Pen, symbol: str) -> None:
    """A small hex for the legend. A symbol that is not a terrain is shown on meadow."""
    if symbol in TERRAINS:
        _draw_ground(pen, symbol)
        SYMBOLS[symbol](pen.at(0, -0.1, 0.68))
        return

    _draw_ground(pen, "meadow")
    if symbol == "difficult":
        symbols.difficult(pen.at(0, 0, 0.88))
    elif symbol == "trail":
        symbols.trail(pen.at(0, 0, 1.6), (-0.35, 0.2), (0.45, -0.2))
    elif symbol == "secret":
        symbols.secret(pen.at(0, 0, 0.45))
    else:
        SYMBOLS[symbol](pen.at(0, 0, 0.68))
