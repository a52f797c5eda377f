"""Finding the cheapest way across the map.

The search reads only the players' chart, so a route cannot give away a secret, even when a GM asks for it.
"""

import heapq
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from bot.core.requests import Journey
from bot.core.turn import Turn
from bot.games.winters_bones.map.chart import Chart, chart_of
from bot.games.winters_bones.road.itinerary import Itinerary
from bot.games.winters_bones.road.trek import COST_WHEN_LOST, USUAL_COST
from bot.games.winters_bones.saves import Verdict, outcome_of
from bot.games.winters_bones.state.hexes import distance
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.world import HouseRules, require_whereabouts


class _Way(NamedTuple):
    """A way from the start. Ways are compared field by field, and the least way is the best."""

    supplies: Fraction  # what the way costs each mouse, on average
    horrors: int  # how many hexes with a known Horror the way enters
    days: int
    hexes: list[str]  # from the start to the end of the way


def plan_route(turn: Turn, itinerary: Itinerary) -> None:
    """Give an itinerary the cheapest way from its group's hex through each of its waypoints in turn."""
    chart = chart_of(turn)
    difficult_cost = _average_cost_of_difficult_hex(turn, itinerary.pathfinder(turn), itinerary.journey)
    here = require_whereabouts(turn, itinerary.group)
    route = []
    for waypoint in itinerary.waypoints:
        if distance(here, waypoint) == 1:
            route.append(waypoint)
        else:
            route += _cheapest_way(chart, here, waypoint, difficult_cost)
        here = waypoint
    itinerary.journey = replace(itinerary.journey, to=", ".join(route), days=None)
    itinerary.shown_as_difficult = [hex_name for hex_name in itinerary.difficult_days(turn) if hex_name]


def _average_cost_of_difficult_hex(turn: Turn, pathfinder: Mouse, journey: Journey) -> Fraction:
    # With a guide, or with the `difficult` option, every hex costs the same.
    if journey.aided or journey.difficult is not None:
        return Fraction(USUAL_COST)
    equal_succeeds = turn.campaign.one(HouseRules).equal_succeeds
    failing_faces = 0
    for face in range(1, 21):
        verdict = outcome_of(face, pathfinder.pathfinding, equal_succeeds=equal_succeeds)
        if verdict in (Verdict.FAILURE, Verdict.CRITICAL_FAILURE):
            failing_faces += 1
    chance_of_failure = Fraction(failing_faces, 20)
    if journey.upper_hand:  # both dice must fail
        chance_of_failure *= chance_of_failure
    return USUAL_COST + chance_of_failure * (COST_WHEN_LOST - USUAL_COST)


def _cheapest_way(chart: Chart, start: str, end: str, difficult_cost: Fraction) -> list[str]:
    """Dijkstra's search. Every hex can be entered, so there is always a way."""
    horror_hexes = {marker.hex for marker in chart.markers if marker.kind == "horror"}
    ways = [_Way(supplies=Fraction(0), horrors=0, days=0, hexes=[start])]
    reached = set()
    while True:
        way = heapq.heappop(ways)
        here = way.hexes[-1]
        if here == end:
            return way.hexes[1:]
        if here in reached:
            continue
        reached.add(here)
        for there in chart.grid.neighbours(here).values():
            if there in reached:
                continue
            cost = Fraction(USUAL_COST)
            if chart.hexes[there].difficult:
                cost = difficult_cost
            horrors = way.horrors
            if there in horror_hexes:
                horrors += 1
            heapq.heappush(ways, _Way(way.supplies + cost, horrors, way.days + 1, [*way.hexes, there]))
