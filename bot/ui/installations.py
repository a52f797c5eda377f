"""Finding out whether the bot is still installed on a server."""

import discord

from bot.app.removed_servers import Installation
from bot.ui import transport
from bot.ui.cog import Bot

# Discord's own error codes. A bare 403 or 404 may come from a proxy, and says nothing about the server.
_MISSING_ACCESS = 50001
_UNKNOWN_SERVER = 10004
_BITS_BELOW_TIMESTAMP = 22  # A server's shard is worked out from the timestamp in the server's id.


class Installations:
    """A `ServerDirectory` for a bot that has connected to the gateway."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    def is_on_own_shard(self, server_id: int) -> bool:
        if self._bot.shard_ids is None:  # This process runs every shard.
            return True
        shard_id = (server_id >> _BITS_BELOW_TIMESTAMP) % (self._bot.shard_count or 1)
        return shard_id in self._bot.shard_ids

    def has_bot_user(self, server_id: int) -> bool:
        """The gateway still lists a server that is having an outage."""
        return self._bot.get_guild(server_id) is not None

    async def ask_discord(self, server_id: int) -> Installation:
        """Discord lists a server's commands for any app that is installed there, with its bot or without."""
        try:
            await transport.call(lambda: self._bot.tree.fetch_commands(guild=discord.Object(server_id)))
        except transport.TransportError as error:
            answer = error.__cause__
            if isinstance(answer, discord.HTTPException) and answer.code in (
                _MISSING_ACCESS,
                _UNKNOWN_SERVER,
            ):
                return Installation.REMOVED
            return Installation.UNKNOWN
        return Installation.PRESENT
