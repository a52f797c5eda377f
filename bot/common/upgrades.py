"""The steps that upgrade the documents that every game has."""

from bot.core.campaign import Campaign
from bot.core.upgrading import Body, Upgrades


def table_paste_1_to_2(paste: Body, campaign: Campaign) -> Body:
    """Drop the words of the refusal, which version 1 stored. They are now worked out from the pasted text."""
    paste.pop("problem", None)
    return paste


UPGRADES: Upgrades = {("table.paste", 1): table_paste_1_to_2}
