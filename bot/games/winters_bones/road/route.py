"""The way that a group means to go, and what the way may cost."""

import re

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.requests import Journey
from bot.core.text import code, listing, split_list
from bot.core.turn import Turn
from bot.games.winters_bones.road.crossing_gear import GearByTerrain
from bot.games.winters_bones.state.hexes import distance, read_direction, read_hex_name
from bot.games.winters_bones.state.world import WorldMap, require_whereabouts

LONGEST_JOURNEY = 30  # days in one command

# The hex in which each day of a journey ends. Without a map, each day is None.
Route = list[str | None]

_BETWEEN_STAGES = re.compile(r"-*>|→|\bthen\b", re.IGNORECASE)
_FILLER_WORDS = ("hex", "to", "and", "then")


def route_of(turn: Turn, group: str, journey: Journey) -> Route:
    steps = []
    for part in split_list(journey.to):
        steps += _steps_in(part)
    days = journey.days or 1
    if max(len(steps), days) > LONGEST_JOURNEY:
        raise Refusal(f"One {code('/travel')} covers at most {LONGEST_JOURNEY} days. Go in stages.")

    world = turn.campaign.one(WorldMap)
    if not world.hexes:
        if steps:
            raise Refusal(
                f"This campaign has no map, so leave out {code('to')} and give {code('days')}. "
                f"Or a GM can lay one out with {code('/map generate')}."
            )
        return [None for _ in range(days)]

    start = require_whereabouts(turn, group)
    days_contradict_steps = journey.days is not None and journey.days != len(steps)
    if not steps or days_contradict_steps:
        raise Refusal(
            f"On a map, a day is one hex. Give {code('to')} the next hex, or a route with commas, "
            f"and leave out {code('days')}. {_ways_from(world, start)}"
        )
    return _follow_steps(world, start, steps)


def _steps_in(typed: str) -> list[str]:
    """`C4 C3` and `north then NE` are two steps each, but `north east` is a single step."""
    if read_direction(typed):
        return [typed]
    stages = [stage for stage in _BETWEEN_STAGES.split(typed) if stage.strip()]
    if len(stages) > 1:
        steps = []
        for stage in stages:
            steps += _steps_in(stage)
        return steps
    words = [word for word in names.fold(typed).split() if word not in _FILLER_WORDS]
    if len(words) > 1 and all(read_hex_name(word) or read_direction(word) for word in words):
        return words
    return stages  # a single step, such as a place's name, or no step at all


def _follow_steps(world: WorldMap, start: str, steps: list[str]) -> Route:
    route: Route = []
    here = start
    for step in steps:
        there = world.named_from(here, step)
        if distance(here, there) != 1:
            raise Refusal(
                f"{there} is not adjacent to {here}, and a mouse moves one hex a day. "
                f"{_ways_from(world, here)} For a longer way, list each hex with commas."
            )
        route.append(there)
        here = there
    return route


def _ways_from(world: WorldMap, hex_name: str) -> str:
    return f"From {hex_name} you can reach {listing(world.grid.neighbours(hex_name).values(), 'or')}."


def is_difficult(world: WorldMap, hex_name: str | None, journey: Journey) -> bool:
    """Whether a day's going is difficult. The `difficult` option overrules the map."""
    if journey.difficult is not None:
        return journey.difficult
    if hex_name is None:
        return False
    return world.hexes[hex_name].difficult


def terrain_of(world: WorldMap, hex_name: str | None) -> str:
    """A hex's terrain. Without a map, every day has the same terrain, which has no name."""
    if hex_name is None:
        return ""
    return world.hexes[hex_name].terrain


def days_that_need_a_save(world: WorldMap, route: Route, journey: Journey) -> Route:
    """The days of a route that take a Pathfinding save, unless gear spares the save."""
    if journey.aided:
        return []
    return [hex_name for hex_name in route if is_difficult(world, hex_name, journey)]


def possible_costs(world: WorldMap, route: Route, journey: Journey, gear: GearByTerrain) -> range:
    """The supplies that a journey may cost each mouse: one a day, and one more for each failed save."""
    saves = 0
    items_used = set()
    for hex_name in days_that_need_a_save(world, route, journey):
        item_id = gear.get(terrain_of(world, hex_name))
        if item_id and item_id not in items_used:  # an item is sure to work only once, as it may then break
            items_used.add(item_id)
        else:
            saves += 1
    if journey.banked and saves:
        saves -= 1  # a banked success cannot fail
    return range(len(route), len(route) + saves + 1)
