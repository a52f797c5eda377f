"""The documents of Winter's Bones in its own words, for undo to say what it changed.

A player can undo the journey that rolled an encounter, but only the GM may tell of the encounter. So the
encounters have no facts.
"""

from bot.common.party import group_name
from bot.core.documents import Document, Facts
from bot.core.text import dotted
from bot.core.turn import Turn
from bot.games.winters_bones.characters.sheet_fields import mouse_fields
from bot.games.winters_bones.gm.horrors import horror_fields
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.secrets import Secrets
from bot.games.winters_bones.state.world import Calendar, HouseRules, Land, WorldMap, today

_FactsSoFar = dict[str | tuple[str, str], str | list[str]]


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
        case HouseRules():
            return {
                "Equal succeeds": "yes" if document.equal_succeeds else "no",
                "Camp cost": document.camp_cost,
            }
        case Secrets():
            return _secret_facts(turn, document)
    return {}


def _calendar_facts(turn: Turn, calendar: Calendar) -> Facts:
    found: _FactsSoFar = {
        "Season": calendar.season,
        "Year": str(calendar.year),
        "Day": str(calendar.day),
        "Omen": calendar.omen,
    }
    if not calendar.rolled:
        found["Season"] = "not yet rolled"
    for group in calendar.behind:
        found[f"{group_name(group)}: day"] = str(today(turn, group))
    return found


def _land_facts(land: Land) -> Facts:
    found: _FactsSoFar = {}
    for group, hex_name in land.camps.items():
        found[f"{group_name(group)} at"] = hex_name
    for company, mousepower in land.companies.items():
        found[f"{company}: Mousepower"] = str(mousepower)
    found["Gifts"] = [gift.label for gift in land.gifts]
    return found


def _map_facts(world: WorldMap) -> Facts:
    found: _FactsSoFar = {}
    for hex_name, land in world.hexes.items():
        contents = [land.summary, land.site]
        if land.echo:
            contents.append("Echo")
        found[f"{hex_name}:"] = dotted(*contents)
    return found


def _day_or_no(day: int | None) -> str:
    if day is None:
        return "no"
    return f"on day {day}"


def _mouse_facts(turn: Turn, mouse: Mouse) -> Facts:
    found: _FactsSoFar = {field.name: field.shown() for field in mouse_fields(turn, mouse)}
    for name in ("Hexes visited", "Slots", "Movement"):  # these fields follow from other facts
        del found[name]
    found["Resolve"] = f"{mouse.resolve}/{mouse.max_resolve}"
    found["Conditions"] = list(mouse.conditions)
    found["Insects watch"] = mouse.watching or ""
    found["Extra slots"] = str(mouse.extra_slots)
    found["Extra movement"] = str(mouse.extra_movement)
    found["Knack used"] = _day_or_no(mouse.knack_day)
    found["Coup used"] = _day_or_no(mouse.coup_day)
    found["Camped"] = _day_or_no(mouse.camp_day)
    return found


def _secret_facts(turn: Turn, secrets: Secrets) -> Facts:
    found: _FactsSoFar = {
        "Horrors": list(secrets.horrors_by_label),
        "Hidden Echoes": list(secrets.echoes),
        "Unfound sites": [f"{site} at {hex_name}" for hex_name, site in secrets.sites.items()],
    }
    for label, horror in secrets.horrors_by_label.items():
        for field in horror_fields(turn, horror):
            found[f"{label}:", field.name] = field.shown()
    return found
