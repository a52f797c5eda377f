"""Who sent an interaction, from where, and with what input."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import discord

from bot.core.refusal import Refusal
from bot.core.text import clean
from bot.core.turn import Actor
from bot.store.play.campaigns import Place
from bot.ui import discord_internals, hidden_channels, visibility
from bot.ui.custom_id import CustomId


def actor_of(interaction: discord.Interaction) -> Actor:
    user = interaction.user
    role_ids: set[int] = set()
    if isinstance(user, discord.Member):
        role_ids.update(discord_internals.role_ids(user))
        role_ids.add(user.guild.id)  # the @everyone role has the server's id
    permissions = interaction.permissions
    manages_server = permissions.manage_guild or permissions.administrator
    viewable_within = partial(visibility.viewable_within, interaction)
    return Actor(user.id, clean(user.display_name), frozenset(role_ids), manages_server, viewable_within)


def player_id(member: discord.Member | discord.User) -> int:
    """The id of a member who is named in an option. A bot is refused, as it cannot use commands."""
    if member.bot:
        raise Refusal(f"{clean(member.display_name)} is a bot, and cannot play. Name a person.")
    return member.id


def is_where_bot_is_not_installed(interaction: discord.Interaction) -> bool:
    """Whether only a user's own install allows the interaction, on a server or in a chat among users.

    Such a server may have removed the bot, so nothing that is stored for the server may be read or written.
    """
    if interaction.context.dm_channel:  # a direct message to the bot itself
        return False
    return interaction.is_user_integration() and not interaction.is_guild_integration()


def place_of(interaction: discord.Interaction, campaign_name: str | None = None) -> Place:
    """All that the store needs to find the interaction's campaign."""
    if is_where_bot_is_not_installed(interaction):
        return Place(server_id=None, channels=())
    server = interaction.guild

    def channel_name(channel_id: int) -> str | None:
        if server is None:
            return None
        if channel_id == interaction.channel_id:
            return clean(hidden_channels.name_here(interaction) or str(channel_id))
        if hidden_channels.is_hidden(interaction, channel_id):
            return str(channel_id)  # all that the bot knows of the channel
        channel = server.get_channel_or_thread(channel_id)
        if channel is None:
            return None
        return clean(channel.name)

    campaign_id = None
    custom_id = CustomId.of(interaction)
    if custom_id and custom_id.campaign_id:
        campaign_id = custom_id.campaign_id
    channel_ids = channel_and_parents(server, interaction.channel)
    return Place(interaction.guild_id, channel_ids, campaign_id, campaign_name, channel_name=channel_name)


def channel_and_parents(server: discord.Guild | None, channel: Any) -> tuple[int, ...]:
    """The id of a channel or thread, followed by the ids of its parent channel and its category."""
    if channel is None:
        return ()
    ids = [channel.id]

    parent_id = getattr(channel, "parent_id", None)  # only a thread or a forum post has a parent
    if parent_id:
        ids.append(parent_id)
        if server is None:
            return tuple(ids)
        channel = server.get_channel(parent_id)

    category_id = getattr(channel, "category_id", None)
    if category_id:
        ids.append(category_id)
    return tuple(ids)


def filled_in(interaction: discord.Interaction) -> Iterator[dict[str, Any]]:
    """Every option of a command, or every box of a form, that was given a value.

    Discord nests options inside subcommands, and boxes inside rows and labels.
    """
    unvisited: list[Any] = [interaction.data or {}]
    while unvisited:
        part = unvisited.pop()
        if "value" in part:
            yield part
        unvisited.extend(part.get("options", []))
        unvisited.extend(part.get("components", []))
        if "component" in part:
            unvisited.append(part["component"])


def clean_input(interaction: discord.Interaction) -> None:
    """Clean all the text that the user typed, in place, before any command or rule reads the text."""
    for part in filled_in(interaction):
        if isinstance(part["value"], str):
            part["value"] = clean(part["value"])
