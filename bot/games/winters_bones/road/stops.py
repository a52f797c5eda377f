"""Where a route stops on its way. A route stops only for what the players know, so no stop tells a secret."""

from bot.core.turn import Turn
from bot.games.winters_bones.map.chart import Chart, Marker, chart_of
from bot.games.winters_bones.road.itinerary import Itinerary
from bot.games.winters_bones.road.route import Route
from bot.games.winters_bones.state.mouse import Mouse


def first_leg(turn: Turn, itinerary: Itinerary) -> Route:
    """The days that the group walks before it next stops."""
    route = itinerary.route(turn)
    if not itinerary.has_stops:
        return route
    sights = sights_on_the_way(turn, itinerary)
    leg = route[:1]
    for hex_name in route[1:]:
        if leg[-1] in sights or itinerary.has_a_choice_at(turn, hex_name):
            break
        leg.append(hex_name)
    return leg


def sights_on_the_way(turn: Turn, itinerary: Itinerary) -> dict[str, list[str]]:
    """The names of whatever is worth a stop before the route's end, by hex."""
    chart = chart_of(turn)
    mice = itinerary.mice(turn)
    sights = {}
    for hex_name in itinerary.route(turn)[:-1]:
        if hex_name is None:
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
    if marker.kind == "echo":
        return chart.season == "winter" and any(marker.hex not in mouse.echoes_faced for mouse in mice)
    if marker.kind == "site":
        return not any(marker.hex in mouse.trodden for mouse in mice)
    return marker.kind in ("gift", "horror")
