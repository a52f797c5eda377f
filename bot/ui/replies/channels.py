"""Posting a card straight to a channel, where it is not the reply to an interaction."""

import logging
import secrets

import discord

from bot.core.documents import Setup
from bot.core.text import listing
from bot.store.messages.posts import Posted
from bot.ui import invitation, transport
from bot.ui.render.posts import Post
from bot.ui.transport import Cause, TransportError

log = logging.getLogger(__name__)


_TROUBLE = {
    Cause.GONE: "it no longer exists",
    Cause.FORBIDDEN: "I need View Channel, Send Messages, Embed Links and Attach Files there",
    Cause.CLOSED: "that thread is archived or locked",
}


async def post_in(
    interaction: discord.Interaction, there: int, posts: list[Post]
) -> tuple[list[Posted], str | None]:
    """The messages that were sent, and why the rest were not."""
    if interaction.guild is None or invitation.is_uninvited(interaction):
        return [], "I am not a member of this server"
    trouble = obstacle(interaction.guild, there)
    sent: list[Posted] = []
    try:
        for post in [] if trouble else posts:
            sent.append(await send(interaction.client, there, post))
    except TransportError as error:
        log.warning("Could not post in channel %s: %s", there, error)
        trouble = _TROUBLE.get(error.cause, "Discord did not take the message")
    return sent, trouble


async def send(client: discord.Client, there: int, post: Post) -> Posted:
    channel = client.get_partial_messageable(there)
    nonce = secrets.randbits(63)  # by which Discord knows a second try for what it is
    message = await transport.call(lambda: channel.send(**post.to_send(), nonce=nonce))
    post.posted = Posted(there, message.id)
    return post.posted


def play_channel(interaction: discord.Interaction, setup: Setup) -> int | None:
    """Where play goes on, if this interaction is in a channel that is only for announcements."""
    server, here = interaction.guild, interaction.channel_id
    if server is None or here != setup.announce_channel or here in setup.channels:
        return None
    usable = discord.TextChannel | discord.Thread
    return next(
        (one for one in setup.channels if isinstance(server.get_channel_or_thread(one), usable)), None
    )


def obstacle(server: discord.Guild, channel_id: int) -> str | None:
    """Why the bot could not post in a channel, as far as it can tell without trying."""
    there = server.get_channel_or_thread(channel_id)
    if there is None or (isinstance(there, discord.Thread) and there.parent is None):
        return None
    has = there.permissions_for(server.me)
    # Without one of the first two, Discord withholds the rest as well.
    if not has.view_channel:
        missing = ["View Channel"]
    elif isinstance(there, discord.Thread) and not has.send_messages_in_threads:
        missing = ["Send Messages in Threads"]
    elif not isinstance(there, discord.Thread) and not has.send_messages:
        missing = ["Send Messages"]
    else:
        needed = {"Embed Links": has.embed_links, "Attach Files": has.attach_files}
        missing = [name for name, held in needed.items() if not held]
    return f"I lack the {listing(missing)} permission there" if missing else None
