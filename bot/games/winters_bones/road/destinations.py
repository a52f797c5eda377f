"""The places that a group is offered to travel to."""

from bot.core.card import MENU_SIZE, Option
from bot.core.text import dotted, plural, split_list
from bot.core.turn import Turn
from bot.games.winters_bones.map.chart import Chart, chart_of
from bot.games.winters_bones.state.hexes import distance
from bot.games.winters_bones.state.world import whereabouts


def places(turn: Turn, group: str) -> list[str]:
    """Suggestions for `to`. A label loses its commas, which would make it a route."""
    here = whereabouts(turn, group)
    if here is None:
        return []
    labels = [dotted(option.label, option.description) for option in _ways_from(turn, here)]
    return [" ".join(split_list(label)) for label in labels]


def destination_options(turn: Turn, start: str) -> list[Option]:
    return _ways_from(turn, start)[:MENU_SIZE]


def _ways_from(turn: Turn, start: str) -> list[Option]:
    """The adjacent hexes, and then the further places that the players know of, nearest first."""
    chart = chart_of(turn)
    ways = []
    for direction, there in chart.grid.neighbours(start).items():
        ways.append(Option(there, dotted(there, chart.hexes[there].label), direction))
    for there in sorted(chart.hexes, key=lambda hex_name: distance(start, hex_name)):
        attraction = _attraction_at(chart, there)
        if attraction and distance(start, there) > 1:
            how_far = f"{plural(distance(start, there), 'hex', 'hexes')} away"
            ways.append(Option(there, dotted(there, attraction), how_far))
    return ways


def _attraction_at(chart: Chart, hex_name: str) -> str:
    """What a group might travel to a hex for. Empty for a hex with nothing in it."""
    map_hex = chart.hexes[hex_name]
    if map_hex.settlement or map_hex.name:
        return map_hex.label
    for marker in chart.markers:
        if marker.hex == hex_name and marker.kind in ("gift", "site", "echo", "party", "grave"):
            if marker.kind == "grave":
                return f"{marker.name}'s grave"
            return marker.name
    return ""
