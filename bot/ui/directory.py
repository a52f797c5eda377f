"""A server's channels and roles by name, for the campaign settings that choose among them.

Each `Directory` has ids by name, and a function that warns if announcements would not work with a chosen id.
"""

from collections.abc import Iterable

import discord

from bot.common.campaigns import Directory
from bot.core.names import numbered
from bot.core.text import clean
from bot.ui import hidden_channels
from bot.ui.replies.channels import missing_permissions


def channels_of(interaction: discord.Interaction) -> Directory:
    """The channels that the caller may choose for announcements: those in which the caller can write."""
    server = interaction.guild
    member = interaction.user
    if server is None or not isinstance(member, discord.Member):
        return Directory({})
    hidden_ids = hidden_channels.ids(interaction)
    names_and_ids = []
    for channel in server.text_channels:
        if channel.id not in hidden_ids and channel.permissions_for(member).send_messages:
            names_and_ids.append((channel.name, channel.id))
    for thread in server.threads:
        if thread.parent_id not in hidden_ids and _can_write_in(thread, member):
            names_and_ids.append((thread.name, thread.id))

    # Only the interaction's own payload has a hidden channel's name, and the caller's permissions there.
    here = interaction.channel
    if isinstance(here, discord.TextChannel) and here.id in hidden_ids:
        true_name = hidden_channels.name_here(interaction)
        if true_name and interaction.permissions.send_messages:
            names_and_ids.append((true_name, here.id))

    def warning(channel_id: int) -> str | None:
        problem = missing_permissions(interaction, channel_id)
        if problem is None:
            return None
        return f"{problem}. Until that is mended, announcements appear where the GM rolls them."

    return Directory(_ids_by_name(names_and_ids), warning, hidden_ids)


def roles_of(interaction: discord.Interaction) -> Directory:
    """The roles that announcements could ping: every role but @everyone."""
    server = interaction.guild
    if server is None:
        return Directory({})
    roles = [role for role in server.roles if not role.is_default()]

    def warning(role_id: int) -> str | None:
        role = server.get_role(role_id)
        if role is None or role.mentionable or server.me.guild_permissions.mention_everyone:
            return None
        return "That role is not mentionable, so nobody will be pinged. Allow it in Server Settings → Roles."

    return Directory(_ids_by_name((role.name, role.id) for role in roles), warning)


def _can_write_in(thread: discord.Thread, member: discord.Member) -> bool:
    if thread.parent is None or thread.is_private():
        return False
    return thread.permissions_for(member).send_messages_in_threads


def _ids_by_name(names_and_ids: Iterable[tuple[str, int]]) -> dict[str, int]:
    return numbered((clean(name), discord_id) for name, discord_id in names_and_ids)
