"""Posting a card straight to a channel, and not as the reply to an interaction."""

import logging
import secrets
from typing import NamedTuple

import discord

from bot.core.documents import Setup
from bot.store.messages.posts import Posted
from bot.ui import command_ids, hidden_channels, invitation, transport
from bot.ui.render.posts import Post
from bot.ui.transport import Cause, TransportError

log = logging.getLogger(__name__)

_PROBLEM_BY_CAUSE = {
    Cause.GONE: "it no longer exists",
    Cause.FORBIDDEN: "I need View Channel, Send Messages and Attach Files there",
    Cause.CLOSED: "that thread is archived or locked",
}


class PostingResult(NamedTuple):
    sent: list[Posted]
    problem: str | None = None  # why the remaining posts were not sent


async def post_in(
    interaction: discord.Interaction, channel_id: int, posts: list[Post], *, with_files: bool = True
) -> PostingResult:
    """Send posts in order to a channel of the interaction's server, and stop at the first failure.

    Unless `with_files` is False, the bot must be allowed to attach files in the channel.
    """
    if interaction.guild is None or invitation.is_uninvited(interaction):
        return PostingResult([], "I am not a member of this server")
    problem = missing_permissions(interaction, channel_id, with_files=with_files)
    if problem:
        return PostingResult([], problem)

    sent: list[Posted] = []
    try:
        for post in posts:
            sent.append(await send(interaction.client, channel_id, post))
    except TransportError as error:
        log.warning("Could not post in channel %s: %s", channel_id, error)
        problem = _PROBLEM_BY_CAUSE.get(error.cause, "Discord did not take the message")
        is_here = channel_id == interaction.channel_id
        if error.cause is Cause.FORBIDDEN and is_here and is_in_private_thread(interaction):
            problem = "this thread is private. Mention me in this thread, which adds me to it"
    return PostingResult(sent, problem)


async def send(client: discord.Client, channel_id: int, post: Post) -> Posted:
    """Send a post exactly once, and record on the post where it went."""
    channel = client.get_partial_messageable(channel_id)
    nonce = secrets.randbits(63)  # lets Discord recognise a retry, and not post the message twice
    ids = command_ids.known_to(client)
    message = await transport.call(lambda: channel.send(**post.send_arguments(ids), nonce=nonce))
    post.posted = Posted(channel_id, message.id)
    return post.posted


def is_in_private_thread(interaction: discord.Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private()


def play_channel(interaction: discord.Interaction, setup: Setup) -> int | None:
    """The channel where the table plays, if the interaction is in a channel only for announcements.

    The result is None anywhere else, or if the campaign is linked only to categories, which take no messages.
    """
    server = interaction.guild
    here = interaction.channel_id
    if server is None or here != setup.announce_channel or here in setup.channels:
        return None
    for channel_id in setup.channels:
        if hidden_channels.is_hidden(interaction, channel_id):
            continue
        if isinstance(server.get_channel_or_thread(channel_id), discord.TextChannel | discord.Thread):
            return channel_id
    return None


def missing_permissions(
    interaction: discord.Interaction, channel_id: int, *, with_files: bool = True
) -> str | None:
    """A sentence that names a permission which the bot is known to lack for posting in a channel."""
    server = interaction.guild
    if server is None:
        return None
    if hidden_channels.is_hidden(interaction, channel_id):
        return "I lack the View Channel permission there"
    channel = server.get_channel_or_thread(channel_id)
    is_thread = isinstance(channel, discord.Thread)
    if channel is None or (isinstance(channel, discord.Thread) and channel.parent is None):
        return None  # the channel is not cached, so only sending a message can tell
    permissions = channel.permissions_for(server.me)

    # If the bot cannot view the channel or send there, Discord reports the other permissions as missing too.
    if not permissions.view_channel:
        missing = "View Channel"
    elif is_thread and not permissions.send_messages_in_threads:
        missing = "Send Messages in Threads"
    elif not is_thread and not permissions.send_messages:
        missing = "Send Messages"
    elif with_files and not permissions.attach_files:
        missing = "Attach Files"
    else:
        return None
    return f"I lack the {missing} permission there"
