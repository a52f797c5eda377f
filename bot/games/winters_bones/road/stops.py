"""The sights for which a route stops. Only what the players know is a sight, so no stop tells a secret."""

from bot.core.turn import Turn
from bot.games.winters_bones.map.chart import Chart, Marker, chart_of
from bot.games.winters_bones.road.itinerary import Itinerary
from bot.games.winters_bones.state.mouse import Mouse


def sights_on_the_way(turn: Turn, itinerary: Itinerary) -> dict[str, list[str]]:
    """The names of whatever is worth a stop before the route's end, by hex."""
    chart = chart_of(turn)
    mice = itinerary.mice(turn)
    sights = {}
    for hex_name in itinerary.route(turn)[:-1]:
        if hex_name is None:  # In a campaign with no map, a day ends in no hex.
            continue
        sight_names = _sights_in(chart, hex_name, mice)
        if sight_names:
            sights[hex_name] = sight_names
    return sights


def _sights_in(chart: Chart, hex_name: str, mice: list[Mouse]) -> list[str]:
    sight_names = []
    map_hex = chart.hexes[hex_name]
    if map_hex.settlement:
        sight_names.append(map_hex.name or f"a {map_hex.settlement}")
    for marker in chart.markers:
        if marker.hex == hex_name and _is_worth_a_stop(chart, marker, mice):
            sight_names.append(marker.name)
    return sight_names


def _is_worth_a_stop(chart: Chart, marker: Marker, mice: list[Mouse]) -> bool:
    """Whether the mice would want to stop at a marker on the players' map.

    An Echo is worth a stop in winter, if some mouse has not yet faced it. A site is worth a stop if none of
    the mice has been in its hex. A Gift or a Horror is always worth a stop.
    """
    if marker.kind == "echo":
        return chart.season == "winter" and any(marker.hex not in mouse.echoes_faced for mouse in mice)
    if marker.kind == "site":
        return not any(marker.hex in mouse.trodden for mouse in mice)
    return marker.kind in ("gift", "horror")
