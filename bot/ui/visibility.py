"""Which channels the sender of an interaction can view, as far as the bot can know."""

import discord

from bot.ui import hidden_channels


def viewable_within(interaction: discord.Interaction, channel_id: int) -> list[int]:
    """The channel itself if the sender can view it, or for a category, its channels that the sender can view.

    A channel is left out if the answer cannot be known: the channel is gone, archived or hidden from the bot,
    or the bot user is not on the server.
    """
    server = interaction.guild
    member = interaction.user
    if server is None or not isinstance(member, discord.Member):
        return []
    linked = server.get_channel_or_thread(channel_id)
    if linked is None:
        return []

    # Nobody plays in a category itself, and an open category may hold only private channels.
    candidates: list[discord.abc.GuildChannel | discord.Thread] = [linked]
    if isinstance(linked, discord.CategoryChannel):
        candidates = list(linked.channels)
    return [channel.id for channel in candidates if _can_view(interaction, member, channel)]


def _can_view(
    interaction: discord.Interaction,
    member: discord.Member,
    channel: discord.abc.GuildChannel | discord.Thread,
) -> bool:
    if interaction.permissions.administrator:
        return True
    if not isinstance(channel, discord.Thread):
        if hidden_channels.is_hidden(interaction, channel.id):
            return False
        return channel.permissions_for(member).view_channel

    if channel.parent is None or not _can_view(interaction, member, channel.parent):
        return False
    if channel.is_private():
        # Discord tells the bot who is in a private thread only under a privileged intent.
        return channel.permissions_for(member).manage_threads
    return True
