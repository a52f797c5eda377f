"""Who sent an interaction, from where, and with what."""

from collections.abc import Iterator
from typing import Any

import discord

from bot.core.refusal import Refusal
from bot.core.text import clean
from bot.core.turn import Actor
from bot.store.play.campaigns import Place
from bot.ui.custom_id import CustomId


def actor_of(interaction: discord.Interaction) -> Actor:
    member = interaction.user
    # discord.py has no public name for the role ids that Discord sent. `Member.roles` and `Member.get_role`
    # look in the server's cache, which is empty on a server that the bot user is not on.
    roles = [*member._roles, member.guild.id] if isinstance(member, discord.Member) else []
    manages = interaction.permissions.manage_guild or interaction.permissions.administrator
    return Actor(member.id, clean(member.display_name), frozenset(roles), manages)


def person(member: discord.Member | discord.User) -> int:
    """The id of someone named in an option, who must be able to use commands."""
    if member.bot:
        raise Refusal(f"{clean(member.display_name)} is a bot, and cannot play. Name a person.")
    return member.id


def place_of(interaction: discord.Interaction, campaign_name: str | None = None) -> Place:
    custom_id = CustomId.of(interaction)
    campaign_id = (custom_id.campaign_id or None) if custom_id else None
    server = interaction.guild

    def channel_name(channel_id: int) -> str | None:
        found = server and server.get_channel_or_thread(channel_id)
        return clean(found.name) if found else None

    here = lineage(server, interaction.channel)
    return Place(interaction.guild_id, here, campaign_id, campaign_name, channel_name=channel_name)


def lineage(server: discord.Guild | None, channel: Any) -> tuple[int, ...]:
    """A channel's id and those of all that contain it, nearest first."""
    if channel is None:
        return ()
    ids = [channel.id]
    if parent_id := getattr(channel, "parent_id", None):  # a thread or a forum post
        ids.append(parent_id)
        channel = server.get_channel(parent_id) if server else None
    if category_id := getattr(channel, "category_id", None):
        ids.append(category_id)
    return tuple(ids)


def filled_in(interaction: discord.Interaction) -> Iterator[dict[str, Any]]:
    """Every option of a command, or every box of a form, that was given a value."""
    waiting: list[Any] = [interaction.data or {}]
    while waiting:
        part = waiting.pop()
        if "value" in part:
            yield part
        waiting += [*part.get("options", ()), *part.get("components", ())]
        if "component" in part:
            waiting.append(part["component"])


def clean_input(interaction: discord.Interaction) -> None:
    for part in filled_in(interaction):
        if isinstance(part["value"], str):
            part["value"] = clean(part["value"])
