"""The labels that name places and markers on the picture. Lengths are in hex sides.

A label must be readable on a phone, so it is wider than a hex. Each label takes a free spot near its hex, and
points at the hex. In a crowd a label shrinks. A label with no spot is left out, as the card has every name.
"""

from bisect import bisect
from itertools import pairwise
from typing import NamedTuple

from bot.core import names
from bot.core.text import normalized
from bot.games.winters_bones.map.chart import Chart, Marker
from bot.games.winters_bones.map.palette import INK, PAPER, RED, VIOLET, WHITE
from bot.games.winters_bones.map.pen import OVERSAMPLING, SIDE, Pen, Point, text_width
from bot.games.winters_bones.state.hexes import centre

FONT_SIZE = 0.66  # about 9 pixels, when a map of 12 columns is 270 pixels wide
_CROWDED_FONT_SIZE = 0.46
_LINE_HEIGHT = 1.2  # times the font size
_PADDING = 0.12  # at each end of the text
_WIDEST_TEXT = 5.8
_SYMBOL_HALF_WIDTH = 0.72  # of the part of a hex that its symbols take
_SYMBOL_TOP = -0.35  # from the centre of the hex
_SYMBOL_BOTTOM = 0.62


class Colours(NamedTuple):
    paper: str
    ink: str


_PLACE_COLOURS = Colours(PAPER, INK)
_SECRET_COLOURS = Colours(VIOLET, WHITE)
_MARKER_COLOURS = {
    "party": Colours(RED, WHITE),
    "horror": Colours("#120d16", WHITE),
    "buried": Colours("#120d16", WHITE),
    "site": Colours(WHITE, INK),
    "gift": Colours("#ffe28a", INK),
    "echo": Colours(WHITE, VIOLET),
    "grave": Colours("#d5d5d0", INK),
}


class Box(NamedTuple):
    """A rectangle, measured from the centre of A1."""

    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: "Box") -> bool:
        overlaps_across = self.left < other.right and other.left < self.right
        overlaps_down = self.top < other.bottom and other.top < self.bottom
        return overlaps_across and overlaps_down

    def overlaps_any(self, others: list["Box"]) -> bool:
        return any(self.overlaps(other) for other in others)

    def contains(self, other: "Box") -> bool:
        contains_across = self.left <= other.left and other.right <= self.right
        contains_down = self.top <= other.top and other.bottom <= self.bottom
        return contains_across and contains_down


class Caption(NamedTuple):
    """What a label says, and about which hex."""

    hex: str
    text: str
    colours: Colours


class Label(NamedTuple):
    caption: Caption
    box: Box
    font_size: float


def place_labels(chart: Chart, bounds: Box) -> list[Label]:
    """Give each caption a spot within the bounds that covers no settlement, marker or other label.

    The caption that has the fewest spots left chooses next, so that it is not crowded out.
    """
    occupied_hexes = {marker.hex for marker in chart.markers}
    occupied_hexes.update(hex_name for hex_name, map_hex in chart.hexes.items() if map_hex.settlement)
    symbols = [symbol_box(hex_name) for hex_name in occupied_hexes]
    trail = _trail_boxes(chart)
    waiting = [_choices_for(caption, bounds, symbols, trail) for caption in _captions(chart)]

    labels = []
    while waiting:
        waiting.sort(key=len)
        choices = waiting.pop(0)
        if not choices:
            continue
        chosen = choices[0]
        labels.append(chosen)
        for other_choices in waiting:
            other_choices[:] = [label for label in other_choices if not label.box.overlaps(chosen.box)]
    return labels


def _choices_for(caption: Caption, bounds: Box, symbols: list[Box], trail: list[Box]) -> list[Label]:
    """Each way to place a caption, best first: large before small, and clear of the trail if it can be."""
    choices = []
    for font_size in (FONT_SIZE, _CROWDED_FONT_SIZE):
        width = text_width(caption.text, font_size) + 2 * _PADDING
        spots = _spots_around(caption.hex, width, height=font_size * _LINE_HEIGHT)
        free_spots = [spot for spot in spots if bounds.contains(spot) and not spot.overlaps_any(symbols)]
        free_spots.sort(key=lambda spot: spot.overlaps_any(trail))
        choices += [Label(caption, spot, font_size) for spot in free_spots]
    return choices


def _trail_boxes(chart: Chart) -> list[Box]:
    """A small box at the end of each step of each trail or route, and another half way along the step."""
    points = []
    for trail in [*chart.trails, chart.route]:
        for (start_x, start_y), (end_x, end_y) in pairwise(centre(hex_name) for hex_name in trail):
            points += [((start_x + end_x) / 2, (start_y + end_y) / 2), (end_x, end_y)]
    return [Box(x - 0.2, y, x + 0.2, y + 0.3) for x, y in points]


def symbol_box(hex_name: str) -> Box:
    """The part of a hex that its settlement and markers take."""
    x, y = centre(hex_name)
    return Box(x - _SYMBOL_HALF_WIDTH, y + _SYMBOL_TOP, x + _SYMBOL_HALF_WIDTH, y + _SYMBOL_BOTTOM)


def _captions(chart: Chart) -> list[Caption]:
    """The names of the places, and then of the markers, as the font can spell them."""
    captions = []
    for hex_name, map_hex in chart.hexes.items():
        if map_hex.name:
            captions.append(Caption(hex_name, map_hex.name, _PLACE_COLOURS))
    for kind in _MARKER_COLOURS:
        for marker in chart.markers:
            if marker.kind == kind and _needs_a_label(chart, marker):
                captions.append(_caption_of(marker))

    spelled = []
    for caption in captions:
        text = shorten(spell_for_font(caption.text))
        if text:
            spelled.append(caption._replace(text=text))
    return spelled


def _needs_a_label(chart: Chart, marker: Marker) -> bool:
    """The party needs no label until it splits, and a hidden Echo has no name to tell."""
    if marker.kind == "party":
        return sum(other.kind == "party" for other in chart.markers) > 1
    return not (marker.kind == "echo" and marker.secret)


def _caption_of(marker: Marker) -> Caption:
    name = marker.name
    if marker.kind != "party":
        name = name.removeprefix("The ")
    if marker.secret:
        return Caption(marker.hex, name, _SECRET_COLOURS)
    return Caption(marker.hex, name, _MARKER_COLOURS[marker.kind])


def _spots_around(hex_name: str, width: float, height: float) -> list[Box]:
    """Where a label could go, best first: below or above the hex's symbols, then beside, then further off."""
    symbols = symbol_box(hex_name)
    x, y = centre(hex_name)
    gap = 0.08
    below = symbols.bottom + gap
    above = symbols.top - gap - height

    # A label may slide sideways for as long as one end of it stays level with the hex.
    centred = x - width / 2
    furthest_slide = max(width / 2 - 0.3, 0)
    lefts = [centred + furthest_slide * share for share in (0, 0.33, -0.33, 0.66, -0.66, 1, -1)]

    corners = []
    for top in (below, above):
        corners += [(left, top) for left in lefts]
    for top in (y - 0.25, y - 0.7, y + 0.2):
        corners += [(symbols.right + gap, top), (symbols.left - gap - width, top)]
    one_label_further = height + gap
    for top in (below + one_label_further, above - one_label_further):
        corners += [(left, top) for left in lefts]
    return [Box(left, top, left + width, top + height) for left, top in corners]


def draw_labels(first_hex: Pen, labels: list[Label]) -> None:
    """`first_hex` is a pen at the centre of A1. The pointers go first, so that none crosses a label."""
    for label in labels:
        first_hex.shape(*_pointer(label), fill=label.caption.colours.paper, width=0.04)
    for caption, box, font_size in labels:
        top_left = first_hex.at(box.left, box.top)
        bottom_right = first_hex.at(box.right, box.bottom)
        first_hex.canvas.rounded_rectangle(
            (top_left.x, top_left.y, bottom_right.x, bottom_right.y),
            radius=0.2 * SIDE,
            fill=caption.colours.paper,
            outline=INK,
            width=2 * OVERSAMPLING,
        )
        middle = first_hex.at((box.left + box.right) / 2, (box.top + box.bottom) / 2)
        middle.write(caption.text, font_size, caption.colours.ink)


def _pointer(label: Label) -> list[Point]:
    """The corners of a triangle that reaches from under a label to the symbols of the label's hex."""
    box = label.box
    x, y = centre(label.caption.hex)
    middle_y = (box.top + box.bottom) / 2
    half_base = 0.22
    if box.left > x:
        base_x = box.left + 0.2
        return [(base_x, middle_y - half_base), (x + 0.4, y + 0.15), (base_x, middle_y + half_base)]
    if box.right < x:
        base_x = box.right - 0.2
        return [(base_x, middle_y - half_base), (x - 0.4, y + 0.15), (base_x, middle_y + half_base)]
    tip_y = y + 0.4
    if middle_y < y:
        tip_y = y - 0.15
    return [(x - half_base, middle_y), (x, tip_y), (x + half_base, middle_y)]


def spell_for_font(name: str) -> str:
    """The name in ASCII, for Pillow's own font. The result is empty if a letter has no ASCII spelling."""
    spelled = ""
    for character in normalized("NFC", name).replace("’", "'"):
        if character.isascii():
            spelled += character
            continue
        unaccented = names.fold(character)
        if unaccented.isascii():
            if character.isupper():
                unaccented = unaccented.title()
            spelled += unaccented
        elif character.isalpha():
            return ""
    return " ".join(spelled.split())


def shorten(text: str) -> str:
    """The text if it fits on a label, and otherwise its longest start that fits with an ellipsis."""
    if text_width(text, FONT_SIZE) <= _WIDEST_TEXT:
        return text
    cuts = [text[:length].rstrip() + "…" for length in range(len(text))]
    first_too_wide = bisect(cuts, _WIDEST_TEXT, key=lambda cut: text_width(cut, FONT_SIZE))
    return cuts[first_too_wide - 1]
