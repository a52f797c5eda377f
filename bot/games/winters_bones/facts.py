"""Each document of Winter's Bones as labelled values, which undo compares to report what changed.

Undo prints a label directly before the value, as in "The party at" and "C4".

Encounters have no facts. A player can undo the journey that rolled an encounter, and the undo's card must
not give away an encounter that only the GM has seen.
"""

from bot.common.party import group_name
from bot.core.documents import Document, Facts, FactsDict
from bot.core.text import dotted
from bot.core.turn import Turn
from bot.games.winters_bones.characters.sheet_fields import mouse_fields
from bot.games.winters_bones.gm.horrors import horror_fields
from bot.games.winters_bones.road.encounters import ToldEncounters
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.secrets import Secrets
from bot.games.winters_bones.state.stores import Stores
from bot.games.winters_bones.state.world import Calendar, HouseRules, Land, WorldMap, day_of_season, today


def facts(turn: Turn, document: Document) -> Facts:
    match document:
        case Mouse():
            return _mouse_facts(turn, document)
        case Calendar():
            return _calendar_facts(turn, document)
        case Land():
            return _land_facts(document)
        case WorldMap():
            return _map_facts(document)
        case Stores():
            return _store_facts(document)
        case HouseRules():
            return {
                "Equal succeeds": "yes" if document.equal_succeeds else "no",
                "Camp cost": document.camp_cost,
                "Lodging price": str(document.lodging_price),
            }
        case ToldEncounters():
            days = [f"day {day_of_season(turn, encounter.day)}" for encounter in document.encounters]
            return {"Encounters read aloud": days}
        case Secrets():
            return _secret_facts(turn, document)
    return {}


def _calendar_facts(turn: Turn, calendar: Calendar) -> Facts:
    by_label: FactsDict = {
        "Season": calendar.season,
        "Year": str(calendar.year),
        "Day": str(calendar.day_of_season(calendar.day)),
        "Omen": calendar.omen,
        "Omen eases": list(calendar.omen_effects.eases),
        "Omen hinders": list(calendar.omen_effects.hinders),
    }
    if calendar.omen:
        by_label["Omen touches"] = list(calendar.omen_effects.touches)
    if not calendar.rolled:
        by_label["Season"] = "not yet rolled"
    for group in calendar.behind:  # the groups of a split party that are still on an earlier day
        by_label[f"{group_name(group)}: day"] = str(calendar.day_of_season(today(turn, group)))
    return by_label


def _land_facts(land: Land) -> Facts:
    by_label: FactsDict = {}
    for group, hex_name in land.camps.items():
        by_label[f"{group_name(group)} at"] = hex_name
    for company, mousepower in land.companies.items():
        by_label[f"{company}: Mousepower"] = str(mousepower)
    by_label["Gifts"] = [gift.label for gift in land.gifts]
    return by_label


def _store_facts(stores: Stores) -> Facts:
    by_label: FactsDict = {}
    for hex_name in stores.hexes:
        for label, count in stores.contents(hex_name).items():
            by_label[f"Store at {hex_name}: {label}"] = str(count)
    return by_label


def _map_facts(world: WorldMap) -> Facts:
    by_label: FactsDict = {}
    for hex_name, map_hex in world.hexes.items():
        contents = [map_hex.summary, map_hex.site]
        if map_hex.echo:
            contents.append("Echo")
        by_label[f"{hex_name}:"] = dotted(*contents)
    return by_label


def _day_or_no(turn: Turn, day: int | None) -> str:
    if day is None:
        return "no"
    return f"on day {day_of_season(turn, day)}"


def _mouse_facts(turn: Turn, mouse: Mouse) -> Facts:
    by_label: FactsDict = {field.name: field.shown() for field in mouse_fields(turn, mouse)}
    for name in ("Hexes visited", "Slots", "Movement"):  # these fields follow from other facts
        del by_label[name]
    by_label["Resolve"] = f"{mouse.resolve}/{mouse.max_resolve}"
    by_label["Conditions"] = list(mouse.conditions)
    by_label["Insects watch"] = mouse.watching or ""
    by_label["Extra slots"] = str(mouse.extra_slots)
    by_label["Extra movement"] = str(mouse.extra_movement)
    by_label["Knack used"] = _day_or_no(turn, mouse.knack_day)
    by_label["Coup used"] = _day_or_no(turn, mouse.coup_day)
    by_label["Camped"] = _day_or_no(turn, mouse.camp_day)
    by_label["Rested"] = _day_or_no(turn, mouse.rest_day)
    by_label["Costly craft"] = _day_or_no(turn, mouse.craft_day)
    by_label["Grave"] = mouse.grave or ""
    return by_label


def _secret_facts(turn: Turn, secrets: Secrets) -> Facts:
    by_label: FactsDict = {
        "Horrors": list(secrets.horrors_by_label),
        "Hidden Echoes": list(secrets.echoes),
        "Unfound sites": [f"{site} at {hex_name}" for hex_name, site in secrets.sites.items()],
    }
    for label, horror in secrets.horrors_by_label.items():
        for field in horror_fields(turn, horror):
            # A label in two parts is a detail, which undo leaves out when the whole Horror comes or goes.
            by_label[(f"{label}:", field.name)] = field.shown()
    return by_label
