"""Upgrades of the documents that describe the world."""

from bot.core.campaign import Campaign
from bot.core.upgrading import Body, Upgrades
from bot.games.winters_bones.state.omens import effects_in
from bot.games.winters_bones.tables import starter_table


def calendar_1_to_2(calendar: Body, campaign: Campaign) -> Body:
    """The calendar had only the Omen's words, and did not know on which day its season began.

    A starter Omen gains its effects. The days are counted from the campaign's start until the season turns.
    """
    for row in starter_table("omens").rows:
        if row.result == calendar.get("omen"):
            calendar["omen_effects"] = effects_in(row).model_dump()
    return calendar


UPGRADES: Upgrades = {("winters-bones.calendar", 1): calendar_1_to_2}
