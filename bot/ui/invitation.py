"""The link that adds the bot to a server.

Commands also work on a server where the app was installed without its bot user. On such a server the bot
knows only the channels and roles that an interaction mentions, and can post nothing but replies.
"""

import discord

from bot.core.card import Tone
from bot.ui.render.controls import LinkButton
from bot.ui.render.posts import Post, private_note

# Replies to commands need no permission. These are for announcements, and for cards that are redrawn.
_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    pin_messages=True,
)
_SETUP_COMMANDS = ("help", "game start", "game import", "game set", "game show")


def link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=_PERMISSIONS)


def is_uninvited(interaction: discord.Interaction) -> bool:
    """Whether the interaction comes from a server that the bot user is not a member of."""
    return interaction.guild_id is not None and interaction.client.get_guild(interaction.guild_id) is None


def offer(interaction: discord.Interaction, *, post_failed: bool = False) -> list[Post]:
    """A private note with the link, on a server that lacks the bot user. Elsewhere there is no note.

    The note follows only the commands that set a campaign up, and a failure to post in a channel.
    """
    command = interaction.command
    is_setting_up = command is not None and command.qualified_name in _SETUP_COMMANDS
    if not (post_failed or is_setting_up):
        return []
    if not is_uninvited(interaction):
        return []

    [post] = private_note(
        "I was added to this server without my bot user. Commands work, but I cannot announce, keep cards up "
        "to date, or tell which category a thread is in. Anyone with Manage Server can mend that.",
        Tone.MIXED,
    )
    address = f"{link(interaction.application_id)}&guild_id={interaction.guild_id}"
    post.page.controls.append(LinkButton("Add Haversack", address))
    return [post]
