"""The way that a group means to go, and what the way may cost."""

import re
from itertools import pairwise

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.requests import Journey
from bot.core.text import code, listing, split_list
from bot.core.turn import Turn
from bot.games.winters_bones.state.hexes import distance, read_direction, read_hex_name
from bot.games.winters_bones.state.world import WorldMap, require_whereabouts

LONGEST_JOURNEY = 30  # days in one command

# The hex in which each day of a journey ends. Without a map, each day is None.
Route = list[str | None]

_BETWEEN_STAGES = re.compile(r"-*>|→|\bthen\b", re.IGNORECASE)
_FILLER_WORDS = ("hex", "to", "and", "then")


def route_of(turn: Turn, group: str, journey: Journey) -> Route:
    """The route of a journey whose `to` names each hex on the way, or whose campaign has no map."""
    if has_gaps(turn, group, journey):
        raise Refusal(f"The group or the map has changed since then. Use {code('/travel')} again.")
    steps = _typed_steps(journey)
    days = journey.days or 1
    _require_in_one_journey(max(len(steps), days))

    world = turn.campaign.one(WorldMap)
    if not world.hexes:
        if steps:
            raise Refusal(
                f"This campaign has no map, so leave out {code('to')} and give {code('days')}. "
                f"Or a GM can lay one out with {code('/map generate')}."
            )
        return [None for _ in range(days)]
    return list(waypoints_of(turn, group, journey))


def has_gaps(turn: Turn, group: str, journey: Journey) -> bool:
    """Whether `to` names a hex that is not adjacent to the hex before, so that a way must be found."""
    if not turn.campaign.one(WorldMap).hexes:
        return False
    hexes = [require_whereabouts(turn, group), *waypoints_of(turn, group, journey)]
    return any(distance(here, there) > 1 for here, there in pairwise(hexes))


def waypoints_of(turn: Turn, group: str, journey: Journey) -> list[str]:
    """The hexes that `to` names, in order."""
    world = turn.campaign.one(WorldMap)
    start = require_whereabouts(turn, group)
    steps = _typed_steps(journey)
    _require_in_one_journey(len(steps))
    days_contradict_steps = journey.days is not None and journey.days != len(steps)
    if not steps or days_contradict_steps:
        raise Refusal(
            f"On a map, a day is one hex. Give {code('to')} a hex or a place, or a route with commas, "
            f"and leave out {code('days')}. {_ways_from(world, start)}"
        )
    return _follow_steps(world, start, steps)


def _require_in_one_journey(days: int) -> None:
    if days > LONGEST_JOURNEY:
        raise Refusal(f"One {code('/travel')} covers at most {LONGEST_JOURNEY} days. Go in stages.")


def _typed_steps(journey: Journey) -> list[str]:
    steps = []
    for part in split_list(journey.to):
        steps += _steps_in(part)
    return steps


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


def _follow_steps(world: WorldMap, start: str, steps: list[str]) -> list[str]:
    hexes = []
    here = start
    for step in steps:
        there = world.named_from(here, step)
        if there == here:
            raise Refusal(f"The group would be at {here} already. {_ways_from(world, here)}")
        hexes.append(there)
        here = there
    return hexes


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
