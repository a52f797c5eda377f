"""Walking a journey as far as its next stop."""

from dataclasses import dataclass, replace

from bot.core.events import Travelled
from bot.core.turn import Turn
from bot.games.winters_bones.road.days import spend_days
from bot.games.winters_bones.road.encounters import note_encounters, roll_encounter
from bot.games.winters_bones.road.groups import arrive
from bot.games.winters_bones.road.itinerary import Itinerary
from bot.games.winters_bones.road.route import Route, is_difficult, terrain_of
from bot.games.winters_bones.road.stops import sights_on_the_way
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
    mice = itinerary.mice(turn)
    turn.subjects.update(mouse.id for mouse in mice)
    trek = Trek(turn, itinerary)
    sights = {}
    if itinerary.has_stops:
        sights = sights_on_the_way(turn, itinerary)

    remainder = itinerary.model_copy(deep=True)
    leg: Route = []
    encounters = []
    for hex_name in route:
        day = spend_days(turn, group)
        terrain = terrain_of(world, hex_name)
        difficult = is_difficult(world, hex_name, itinerary.journey)
        spender_id = ""
        if difficult:
            spender_id = remainder.spenders.pop(terrain, "")
        trek.cross_hex(
            hex_name or f"Day {day_of_season(turn, day)}",
            difficult=difficult,
            gear_id=itinerary.gear.get(terrain, ""),
            spender_id=spender_id,
        )
        if hex_name:
            arrive(turn, group, hex_name)
        encounters.append(roll_encounter(turn, day, hex_name))
        leg.append(hex_name)

        if itinerary.has_stops and len(leg) < len(route):
            _strike_off(remainder, hex_name, hexes_ahead=route[len(leg) :])
            remainder.journey = replace(remainder.journey, banked=trek.pathfinder_will_spend_a_success)
            # The day's dice can give the group a choice, by breaking gear or by banking a success.
            has_a_choice = remainder.terrain_to_ask_about(turn) is not None
            if itinerary.day_by_day or hex_name in sights or has_a_choice or trek.hunger_has_felled_a_mouse:
                break

    if remainder.first_day is None:
        remainder.first_day = encounters[0].day
    note_encounters(turn, encounters, first_day_of_journey=remainder.first_day)
    place_reached = ""
    if leg[-1]:
        place_reached = world.label(leg[-1])
    turn.note(Travelled(group=group, days=len(leg), to=place_reached))
    report = trek.finish()
    if len(leg) == len(route):
        return Walked(leg, report, remainder=None)
    return Walked(leg, report, remainder)


def _strike_off(itinerary: Itinerary, hex_entered: str | None, hexes_ahead: Route) -> None:
    """Take the hex that the group has just entered off the front of an itinerary."""
    itinerary.journey = replace(itinerary.journey, to=", ".join(name for name in hexes_ahead if name))
    if itinerary.waypoints[0] == hex_entered:
        del itinerary.waypoints[0]
