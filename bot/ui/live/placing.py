"""Where a live card may be kept.

Whoever can view a live card's channel goes on seeing the campaign. A player who could leave a live card
anywhere would so keep reading the campaign after being taken out of the campaign's own channels.
"""

import discord

from bot.core.documents import Setup
from bot.ui.context import actor_of, place_of

ONLY_A_GM_ELSEWHERE = (
    "That card is not kept up to date. Outside the campaign's channels, only a GM can post a card that is."
)


def may_keep_card_here(interaction: discord.Interaction, setup: Setup | None) -> bool:
    """Whether the interaction is in one of the campaign's channels, or comes from a GM."""
    if setup is None:
        return False
    if any(channel_id in setup.channels for channel_id in place_of(interaction).channels):
        return True
    return actor_of(interaction).is_gm_of(setup)
