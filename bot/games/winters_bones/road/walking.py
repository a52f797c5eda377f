"""Walking a journey as far as its next stop."""

from dataclasses import dataclass, replace

from bot.core.events import Travelled
from bot.core.turn import Turn
from bot.games.winters_bones.road.days import spend_days
from bot.games.winters_bones.road.encounters import note_encounters, roll_encounter
from bot.games.winters_bones.road.groups import arrive
from bot.games.winters_bones.road.itinerary import Itinerary
from bot.games.winters_bones.road.route import Route, is_difficult, terrain_of
from bot.games.winters_bones.road.stops import first_leg
from bot.games.winters_bones.road.trek import Trek, TrekReport
from bot.games.winters_bones.state.omens import map_under_omen
from bot.games.winters_bones.state.world import day_of_season


@dataclass(frozen=True)
class Walked:
    leg: Route  # the days that were walked
    report: TrekReport
    remainder: Itinerary | None  # None if the group has reached the end of its route


def walk(turn: Turn, itinerary: Itinerary) -> Walked:
    world = map_under_omen(turn)
    group = itinerary.group
    route = itinerary.route(turn)
    leg = first_leg(turn, itinerary)
    mice = itinerary.mice(turn)
    turn.subjects.update(mouse.id for mouse in mice)
    trek = Trek(
        turn,
        mice,
        itinerary.pathfinder(turn),
        itinerary.journey,
        days=len(leg),
        days_beyond=len(route) - len(leg),
        givers=itinerary.givers(turn),
    )

    spenders = dict(itinerary.spenders)
    encounters = []
    for hex_name in leg:
        day = spend_days(turn, group)
        terrain = terrain_of(world, hex_name)
        difficult = is_difficult(world, hex_name, itinerary.journey)
        spender_id = ""
        if difficult:
            spender_id = spenders.pop(terrain, "")
        trek.cross_hex(
            hex_name or f"Day {day_of_season(turn, day)}",
            difficult=difficult,
            gear_id=itinerary.gear.get(terrain, ""),
            spender_id=spender_id,
        )
        if hex_name:
            arrive(turn, group, hex_name)
        encounters.append(roll_encounter(turn, day, hex_name))
    note_encounters(turn, encounters)
    place_reached = ""
    if leg[-1]:
        place_reached = world.label(leg[-1])
    turn.note(Travelled(group=group, days=len(leg), to=place_reached))

    remainder = None
    hexes_ahead = [hex_name for hex_name in route[len(leg) :] if hex_name]
    if hexes_ahead:
        remainder = itinerary.model_copy(deep=True)
        remainder.journey = replace(
            itinerary.journey, to=", ".join(hexes_ahead), banked=trek.pathfinder_will_spend_a_success
        )
        remainder.spenders = spenders
    return Walked(leg, trek.finish(), remainder)
