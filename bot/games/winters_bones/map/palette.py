"""The map's colours."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.games.winters_bones.state.world import Season

INK = "#2b2420"
PAPER = "#fbf5e6"
WHITE = "#ffffff"
RED = "#b5382e"
GOLD = "#f5b81f"
VIOLET = "#5b3a9b"


@dataclass(frozen=True)
class Palette:
    """The colours that change with the season."""

    background: str
    text: str  # of the header and the legend
    hex_border: str
    hex_name: str
    grounds: Mapping[str, str]  # by terrain
    grass: str
    tree: str
    hill: str
    hill_edge: str
    rock: str
    rock_edge: str
    reed: str
    roof: str


PALETTES: dict[Season, Palette] = {
    "summer": Palette(
        background="#f6ecd2",
        text=INK,
        hex_border="#8a7a55",
        hex_name="#43392c",
        grounds={
            "meadow": "#e3e6a4",
            "forest": "#a9c97f",
            "hills": "#e8d69a",
            "mountains": "#c9bfb0",
            "marsh": "#a9c2a2",
            "water": "#9ccbe3",
            "snow": "#f4f7fa",
        },
        grass="#8fa04c",
        tree="#2c4f2a",
        hill="#cbb26a",
        hill_edge="#7d6532",
        rock="#8f8478",
        rock_edge="#463d35",
        reed="#3d5a45",
        roof=RED,
    ),
    "winter": Palette(
        background="#18222f",
        text="#eaf2fa",
        hex_border="#7d90a3",
        hex_name="#2f3b48",
        grounds={
            "meadow": "#f3f7fa",
            "forest": "#c3d3d2",
            "hills": "#dde5ee",
            "mountains": "#b4bfcd",
            "marsh": "#b9cacd",
            "water": "#bcdcf2",
            "snow": WHITE,
        },
        grass="#9fb0bd",
        tree="#2f4a4c",
        hill=WHITE,
        hill_edge="#6f8294",
        rock="#75869a",
        rock_edge="#334152",
        reed="#4a6068",
        roof=WHITE,
    ),
}
