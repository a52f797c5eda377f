"""The card for a journey that has been made."""

from bot.common.fights.wording import add_working
from bot.common.party import group_title
from bot.core.card import Card, Tone
from bot.core.requests import Journey
from bot.core.text import code, dotted, listing, plural
from bot.core.turn import Turn
from bot.games.winters_bones.cards import lines_by_change
from bot.games.winters_bones.map.store_lines import add_store_at
from bot.games.winters_bones.road.days import behind_calendar_footer
from bot.games.winters_bones.road.route import Route, is_difficult
from bot.games.winters_bones.road.trek import TrekReport
from bot.games.winters_bones.state.omens import map_under_omen, omen_reminder
from bot.games.winters_bones.state.world import Land, WorldMap, day_of_season, today


def journey_card(turn: Turn, group: str, route: Route, journey: Journey, report: TrekReport) -> Card:
    """Where the group has got to, what is there, and what the way cost. The caller adds the controls."""
    destination = route[-1]
    card = Card(
        group_title("Travel", group),
        [
            *_describe_destination(turn, destination),
            *omen_on_the_way(turn, route, journey),
            *report.incidents,
            *lines_by_change(report.losses),
        ],
        outcome=dotted(f"Day {day_of_season(turn, today(turn, group))}", destination),
        footer=behind_calendar_footer(turn, group),
        hint=omen_reminder(turn, "travel"),
    )
    if destination:
        add_store_at(turn, card, destination)
    if destination and len(route) > 1:
        card.working.append(f"By way of {', '.join(hex_name for hex_name in route[:-1] if hex_name)}")
    elif len(route) > 1:
        card.working.append(f"{plural(len(route), 'day')} on the road")
    add_working(card, report.working)
    if report.anyone_is_hurt:
        card.tone = Tone.BAD
    return card


def omen_on_the_way(turn: Turn, route: Route, journey: Journey) -> list[str]:
    """Lines that name the hexes of a route that the Omen makes easy, or makes difficult."""
    usual_map = turn.campaign.one(WorldMap)
    present_map = map_under_omen(turn)
    eased = []
    hindered = []
    for hex_name in dict.fromkeys(route):
        if hex_name is None:
            continue
        was_difficult = is_difficult(usual_map, hex_name, journey)
        is_now_difficult = is_difficult(present_map, hex_name, journey)
        if was_difficult and not is_now_difficult:
            eased.append(hex_name)
        elif is_now_difficult and not was_difficult:
            hindered.append(hex_name)
    lines = []
    if eased:
        lines.append(f"The Omen makes {listing(eased)} easy.")
    if hindered:
        lines.append(f"The Omen makes {listing(hindered)} difficult.")
    return lines


def _describe_destination(turn: Turn, hex_name: str | None) -> list[str]:
    """What everybody knows to be in a hex."""
    if hex_name is None:
        return []
    here = map_under_omen(turn).hexes[hex_name]
    label = here.label
    if not here.name:
        label = label.capitalize()
    lines = [label]
    if here.settlement:
        lines.append(dotted("Shops and lodgings", ", ".join(here.buildings)))
    if here.site:
        lines.append(f"An adventure site: {here.site}")
    if here.echo:
        lines.append("An Echo of the Deep")
    for gift in turn.campaign.one(Land).gifts:
        if gift.hex != hex_name:
            continue
        if gift.is_mousepower:  # it has no button, as the command must say where the Mousepower goes
            lines.append(f"A Gift of {gift.name}, to {code('/gather')}")
        else:
            lines.append(f"A Gift of {gift.name}")
    return lines
