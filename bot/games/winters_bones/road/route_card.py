"""The card that shows a route, and what the route may cost, before the group sets out."""

from dataclasses import replace

from bot.common.party import group_title
from bot.core.card import Card
from bot.core.text import dotted, listing, plural
from bot.core.turn import Turn
from bot.games.winters_bones.map.chart import chart_of
from bot.games.winters_bones.map.map_card import SEASON_TONES, picture_of
from bot.games.winters_bones.road.itinerary import Itinerary
from bot.games.winters_bones.road.journey_card import omen_on_the_way
from bot.games.winters_bones.road.stops import sights_on_the_way
from bot.games.winters_bones.state.omens import omen_reminder
from bot.games.winters_bones.state.world import WorldMap, require_whereabouts


def route_card(turn: Turn, itinerary: Itinerary) -> Card:
    """The route on the map, with its days, costs and stops. The caller adds the controls."""
    route = itinerary.route(turn)
    hexes = [hex_name for hex_name in route if hex_name]
    chart = replace(chart_of(turn), route=[require_whereabouts(turn, itinerary.group), *hexes])
    omen_lines = omen_on_the_way(turn, route, itinerary.journey)
    footer = ""
    if not omen_lines:  # an Omen that the bot has not applied to this route is for the GM to apply
        footer = omen_reminder(turn, "travel")
    lines = [
        *_describe_supplies(turn, itinerary),
        _describe_difficulty(turn, itinerary),
        *omen_lines,
        _describe_stops(turn, itinerary),
    ]
    return Card(
        group_title("Route", itinerary.group),
        [line for line in lines if line],
        outcome=f"{plural(len(route), 'day')} to {destination_name(turn, itinerary)}",
        working=[", ".join(hexes)],
        footer=footer,
        tone=SEASON_TONES[chart.season],
        attachment=picture_of(chart, with_key=False),
    )


def destination_name(turn: Turn, itinerary: Itinerary) -> str:
    """The name of the place at the end of a route on the map, or else the name of the hex."""
    hex_name = itinerary.route(turn)[-1]
    if hex_name is None:
        return ""
    return turn.campaign.one(WorldMap).hexes[hex_name].name or hex_name


def describe_costs(costs: range) -> str:
    """`5 supplies each`, or `5 to 7 supplies each`."""
    if len(costs) > 1:
        return f"{costs[0]} to {costs[-1]} supplies each"
    return f"{plural(costs[0], 'supply', 'supplies')} each"


def _describe_supplies(turn: Turn, itinerary: Itinerary) -> list[str]:
    costs = itinerary.costs(turn)
    lines = [describe_costs(costs)]
    may_run_short = [mouse for mouse in itinerary.mice(turn) if mouse.supplies < costs[-1]]
    if may_run_short:
        packs = ", ".join(f"{mouse.name} has {mouse.supplies}" for mouse in may_run_short)
        lines.append(f"⚠ {packs}.")
    return lines


def _describe_difficulty(turn: Turn, itinerary: Itinerary) -> str:
    """`Difficult: C3 and C2 · Xavier rolls Pathfinding 14`"""
    hex_names = [hex_name for hex_name in itinerary.difficult_days(turn) if hex_name]
    if not hex_names:
        return ""
    pathfinder = itinerary.pathfinder(turn)
    return dotted(
        f"Difficult: {listing(hex_names)}", f"{pathfinder.name} rolls Pathfinding {pathfinder.pathfinding}"
    )


def _describe_stops(turn: Turn, itinerary: Itinerary) -> str:
    sights = sights_on_the_way(turn, itinerary)
    if not sights:
        return ""
    stops = [f"{listing(sight_names)} at {hex_name}" for hex_name, sight_names in sights.items()]
    return f"Stops for {'; '.join(stops)}"
