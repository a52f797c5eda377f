"""The party card: every group, with its people, its food and what it has borrowed."""

from bot.common.party import group_name
from bot.core.card import Card, Section
from bot.core.documents import AWAY
from bot.core.text import bold, code, dotted, signed
from bot.core.turn import Turn
from bot.games.stonetop.characters.sheet import in_the_party
from bot.games.stonetop.expedition import meals
from bot.games.stonetop.members import party
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading.assets import loan_lines
from bot.games.stonetop.steading_state import Steading


def party_card(turn: Turn) -> Card:
    steading = turn.campaign.one(Steading)
    sections = [_group_section(turn, steading, group) for group in turn.groups()]
    lines = [
        dotted(str(steading.date), f"Fortunes {signed(steading.fortunes)}", f"Surplus {steading.surplus}")
    ]
    if not sections:
        lines.append(f"Nobody is here yet. Make a character with {code('/character create')}.")
    return Card(dotted("Party", turn.campaign.setup.name), lines, sections=sections)


def _group_section(turn: Turn, steading: Steading, group: str) -> Section:
    everyone = party(turn, group)
    lines = [f"{bold(who.name)}: {in_the_party(turn, who)}" for who in everyone]
    if group == AWAY:
        return Section(group_name(group), lines)

    if any(who.afield or who.gear for who in everyone):
        lines.append(meals.food_left(turn, group))
    lines += loan_lines(steading, group)
    return Section(dotted(group_name(group), _whereabouts(everyone)), lines)


def _whereabouts(everyone: list[Sheet]) -> str:
    days_out = max(who.days_out for who in everyone)
    if days_out:
        return f"day {days_out} on the road"
    if any(who.afield for who in everyone):
        return "setting out"
    return "at home"
