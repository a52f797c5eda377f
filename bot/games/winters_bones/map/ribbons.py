"""The ribbon that bears a place's name, at the foot of its hex. Lengths are in hex sides."""

import re
from bisect import bisect

from bot.core import names
from bot.core.text import normalized
from bot.games.winters_bones.map.chart import Chart
from bot.games.winters_bones.map.palette import INK, PAPER
from bot.games.winters_bones.map.pen import OVERSAMPLING, SIDE, Pen, text_width

_FONT_SIZES = (0.32, 0.29, 0.26, 0.23)  # two lines of the smallest size end above the next hex's name
_TOP = 0.54  # below the centre of the hex
_PADDING = 0.07  # at each end of the name

# How far a ribbon can reach from the centre of its hex before it meets the symbols of a neighbouring hex.
_REACH_BESIDE_TERRAIN = 0.9
_REACH_BESIDE_MARKERS = 0.62

# Text up to its last space or hyphen. Four characters at least, so that `The` is not left alone on a line.
_WHOLE_WORDS = re.compile(r".{4,}[ -]")


def draw_ribbon(pen: Pen, chart: Chart, hex_name: str) -> None:
    """Draw the name of the place in a hex, if the hex has a name.

    A name that the font cannot spell gets no ribbon. The map's card still has every name in full.
    """
    text = spell_for_font(chart.hexes[hex_name].name or "")
    if not text:
        return
    left_reach = _reach_towards(chart, hex_name, "south-west")
    right_reach = _reach_towards(chart, hex_name, "south-east")
    lines, font_size = fit_name(text, left_reach + right_reach - 2 * _PADDING)
    half_width = max(text_width(line, font_size) for line in lines) / 2 + _PADDING
    height = font_size * len(lines) + 0.05

    # The ribbon is centred, unless it must shift to stay within its reach on one side.
    shift = max(0, half_width - left_reach)
    shift = min(shift, right_reach - half_width)
    top = pen.at(shift, _TOP)
    box = (top.x - half_width * SIDE, top.y, top.x + half_width * SIDE, top.y + height * SIDE)
    top.canvas.rounded_rectangle(box, radius=0.1 * SIDE, fill=PAPER, outline=INK, width=OVERSAMPLING)
    for number, line in enumerate(lines):
        top.at(0, 0.02 + font_size * (number + 0.5)).write(line, font_size, INK)


def _reach_towards(chart: Chart, hex_name: str, direction: str) -> float:
    """How far a hex's ribbon may stretch towards the neighbouring hex to the south-west or south-east.

    Those two neighbours are level with the ribbon, so the reach depends on whether the neighbour has markers.
    """
    neighbour = chart.grid.neighbours(hex_name).get(direction)
    if any(marker.hex == neighbour for marker in chart.markers):
        return _REACH_BESIDE_MARKERS
    return _REACH_BESIDE_TERRAIN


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


def fit_name(text: str, width: float) -> tuple[list[str], float]:
    """A name's lines and their font size. A long name shrinks, then takes two lines, then is cut short."""
    for font_size in _FONT_SIZES:
        if text_width(text, font_size) <= width:
            return [text], font_size

    smallest = _FONT_SIZES[-1]
    first_line = _first_line(text, width, smallest)
    second_line = text[len(first_line.removesuffix("-")) :].lstrip(" -")
    if text_width(second_line, smallest) > width:
        second_line = _cut_to_fit(second_line, width, smallest, ending="…")
    return [first_line, second_line], smallest


def _first_line(text: str, width: float, font_size: float) -> str:
    """Break the text between words if it can be, and otherwise inside a word with a hyphen."""
    fitting_length = len(_cut_to_fit(text, width, font_size, ending=""))
    # One more character is searched, as the space that ends the last word need not fit.
    whole_words = _WHOLE_WORDS.match(text[: fitting_length + 1])
    if whole_words:
        line = whole_words[0].rstrip()
        if text_width(line, font_size) <= width:
            return line
    return _cut_to_fit(text, width, font_size, ending="-")


def _cut_to_fit(text: str, width: float, font_size: float, ending: str) -> str:
    """The longest start of the text that fits the width once `ending` is added."""
    cuts = [text[:length].rstrip() + ending for length in range(len(text) + 1)]
    first_too_wide = bisect(cuts, width, key=lambda cut: text_width(cut, font_size))
    return cuts[first_too_wide - 1]
