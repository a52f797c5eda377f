"""The party card: every group, with its people, its food and what it has borrowed."""

from bot.common.party import group_name
from bot.core.card import Card, Section
from bot.core.documents import AWAY
from bot.core.text import bold, code, dotted, signed
from bot.core.turn import Turn
from bot.games.stonetop.characters.sheet import glance
from bot.games.stonetop.expedition import meals
from bot.games.stonetop.members import party
from bot.games.stonetop.steading.assets import loan_lines
from bot.games.stonetop.steading_state import Steading


def party_card(turn: Turn) -> Card:
    steading, sections = turn.campaign.one(Steading), []
    for group in turn.groups():
        everyone = party(turn, group)
        lines = [f"{bold(who.name)}: {glance(turn, who)}" for who in everyone]
        title = group_name(group)
        if group != AWAY:
            days, afield = max(who.days_out for who in everyone), any(who.afield for who in everyone)
            title = dotted(
                title, f"day {days} on the road" if days else "setting out" if afield else "at home"
            )
            lines += [
                meals.food_left(turn, group) if afield or any(who.gear for who in everyone) else "",
                *loan_lines(steading, group),
            ]
        sections.append(Section(title, lines))
    return Card(
        dotted("Party", turn.campaign.setup.name),
        [
            dotted(steading.date, f"Fortunes {signed(steading.fortunes)}", f"Surplus {steading.surplus}"),
            "" if sections else f"Nobody is here yet. Make a character with {code('/character create')}.",
        ],
        sections=sections,
    )
