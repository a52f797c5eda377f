"""Showing people by name.

Discord shows a mention that notifies nobody as a bare number to anyone whose client has not seen that user.
"""

import asyncio
import re
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.core.card import Card
from bot.core.text import MENTION, clean
from bot.ui import transport

_USER_MENTION = re.compile(f"{MENTION}@(\\d+){MENTION}")
_SECONDS_TO_LOOK_UP = 1


async def with_names(interaction: discord.Interaction, card: Card) -> Card:
    """The card with each user's mention replaced by that user's name on this server, if the name is found."""
    user_ids = {int(digits) for digits in _USER_MENTION.findall("".join(card.texts()))}
    if not user_ids or interaction.guild is None:
        return card
    names = await _look_up_names(interaction.guild, user_ids - {interaction.user.id})
    names[interaction.user.id] = interaction.user.display_name

    def name_or_mention(mention: re.Match[str]) -> str:
        name = clean(names.get(int(mention[1]), ""))
        return name or mention[0]

    def replace_mentions(lines: list[str]) -> list[str]:
        return [_USER_MENTION.sub(name_or_mention, line) for line in lines]

    return replace(
        card,
        lines=replace_mentions(card.lines),
        rows=[replace(row, text=_USER_MENTION.sub(name_or_mention, row.text)) for row in card.rows],
        sections=[replace(section, lines=replace_mentions(section.lines)) for section in card.sections],
        working=replace_mentions(card.working),
        details=replace_mentions(card.details),
    )


async def _look_up_names(server: discord.Guild, user_ids: set[int]) -> dict[int, str]:
    """The names of the members that Discord finds in time, by user id."""
    names = {}
    with suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS_TO_LOOK_UP):
            for user_id in user_ids:
                with suppress(transport.TransportError):
                    member = await transport.call(partial(server.fetch_member, user_id))
                    names[user_id] = member.display_name
    return names
