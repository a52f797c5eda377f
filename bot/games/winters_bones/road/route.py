"""The way that a group means to go, and what it may cost."""

import re

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.requests import Journey
from bot.core.text import code, listing, split_list
from bot.core.turn import Turn
from bot.games.winters_bones.state.hexes import distance, read_direction, read_hex_name
from bot.games.winters_bones.state.world import WorldMap, require_map, require_whereabouts

LONGEST_JOURNEY = 30  # days in one command


def _steps_in(typed: str) -> list[str]:
    """`C4 C3` and `north then NE` are two steps, though `north east` is one."""
    if read_direction(typed):
        return [typed]
    stages = [stage for stage in re.split(r"(?i)-*>|→|\bthen\b", typed) if stage.strip()]
    if len(stages) > 1:
        return [step for stage in stages for step in _steps_in(stage)]
    words = [word for word in names.fold(typed).split() if word not in ("hex", "to", "and", "then")]
    return (
        words
        if len(words) > 1 and all(read_hex_name(word) or read_direction(word) for word in words)
        else stages
    )


def route_of(turn: Turn, group: str, journey: Journey) -> list[str | None]:
    """The hex that each day ends in; without a map, None for each day."""
    steps = [step for part in split_list(journey.to) for step in _steps_in(part)]
    if max(len(steps), journey.days or 1) > LONGEST_JOURNEY:
        raise Refusal(f"One {code('/travel')} covers at most {LONGEST_JOURNEY} days. Go in stages.")
    if not turn.campaign.one(WorldMap).hexes:
        if steps:
            raise Refusal(
                f"This campaign has no map, so leave out {code('to')} and give {code('days')}. "
                f"Or a GM can lay one out with {code('/map generate')}."
            )
        return [None] * (journey.days or 1)

    world, here = require_map(turn), require_whereabouts(turn, group)
    if not steps or journey.days not in (None, len(steps)):
        raise Refusal(
            f"On a map, a day is one hex. Give {code('to')} the next hex, or a route with commas, "
            f"and leave out {code('days')}. "
            f"From {here} you can reach {listing(world.grid.neighbours(here).values(), 'or')}."
        )
    route: list[str | None] = []
    for typed in steps:
        ways, there = world.grid.neighbours(here), world.named_from(here, typed)
        if distance(here, there) != 1:
            raise Refusal(
                f"{there} is not adjacent to {here}, and a mouse moves one hex a day. "
                f"From {here} you can reach {listing(ways.values(), 'or')}. "
                "For a longer way, list each hex with commas."
            )
        route.append(here := there)
    return route


def is_difficult(world: WorldMap, step: str | None, journey: Journey) -> bool:
    return bool(step and world.hexes[step].difficult) if journey.difficult is None else journey.difficult


def costs_of(world: WorldMap, route: list[str | None], journey: Journey) -> range:
    """What the journey may cost each mouse, as the Pathfinding saves fall."""
    saves = 0 if journey.aided else sum(is_difficult(world, step, journey) for step in route)
    return range(len(route), len(route) + max(0, saves - journey.banked) + 1)
