"""Keeping a shard connected to Discord's gateway, through any outage.

discord.py's own reconnecting is not used. It lets some sequences of failures end the process, and after
other failures it tries again at once, for ever, without a line in the log.
"""

import asyncio
import json
import logging
import random
import time
import zlib

import aiohttp
import discord

from bot.ui import discord_internals
from bot.ui.discord_internals import GatewaySocket, SocketLost

log = logging.getLogger(__name__)

FIRST_PAUSE = 1.0  # seconds
# Discord resets the token of a bot that starts 1,000 sessions in a day. One shard stays below that number
# even if every try starts a session.
LONGEST_PAUSE = 120.0
_SHORTEST_SHARE_OF_PAUSE = 0.75  # Pauses vary, so that shards that failed together do not return together.
_SECONDS_UNTIL_STEADY = 120  # When a connection has lasted this long, the outage is over.
_SECONDS_TO_CONNECT = 90  # longer than discord.py waits for HELLO, so that discord.py closes a silent socket
_MOST_TRIES_TO_RESUME = 3  # The address at which a session resumes may be gone for good.

# A bad token, bad shards, a bad API version or bad intents. Trying again cannot mend any of those.
_FINAL_CLOSE_CODES = {4004, 4010, 4011, 4012, 4013, 4014}
_NETWORK_ERRORS = (aiohttp.ClientError, OSError, discord.HTTPException, discord.ConnectionClosed)
_UNREADABLE_MESSAGE_ERRORS = (json.JSONDecodeError, zlib.error)


class ShardConnection:
    def __init__(self, client: discord.AutoShardedClient, shard_id: int) -> None:
        self._client = client
        self._shard_id = shard_id
        self._next_pause = 0.0  # The first try comes at once, because an interaction expires in 3 seconds.
        self._tries_to_resume = 0  # since the last event arrived

    async def launch(self, *, is_first_shard: bool) -> None:
        """Connect, however long that takes, and then stay connected in the background."""
        socket = await self._connect(None, is_first_shard=is_first_shard)
        discord_internals.run_shard(self._client, self._shard_id, socket, self._listen_then_reconnect)

    async def _listen_then_reconnect(self, socket: GatewaySocket) -> GatewaySocket:
        """Take events from the socket until the socket fails. Returns the socket that replaces it."""
        connected_at = time.monotonic()
        last_event_before = socket.sequence
        error = await _listen_until_failure(socket)
        self._client.dispatch("disconnect")
        self._client.dispatch("shard_disconnect", self._shard_id)

        if socket.sequence != last_event_before:
            self._tries_to_resume = 0
        if time.monotonic() - connected_at >= _SECONDS_UNTIL_STEADY:
            self._next_pause = 0.0
        await self._pause_after(error, "lost its connection")
        return await self._connect(socket)

    async def _connect(self, lost: GatewaySocket | None, *, is_first_shard: bool = False) -> GatewaySocket:
        """Resume the lost socket's session if possible, as Discord then replays the missed events."""
        while True:
            try:
                async with asyncio.timeout(_SECONDS_TO_CONNECT):
                    if lost and lost.session_id and self._tries_to_resume < _MOST_TRIES_TO_RESUME:
                        self._tries_to_resume += 1
                        return await discord_internals.resume_session(self._client, lost)
                    return await discord_internals.start_session(
                        self._client, self._shard_id, is_first_shard=is_first_shard
                    )
            except Exception as error:
                await self._pause_after(error, "could not connect")

    async def _pause_after(self, error: Exception, what_happened: str) -> None:
        """Log the failure, and wait until the next try is due. If no try can succeed, raise the error."""
        if isinstance(error, discord.ConnectionClosed) and error.code in _FINAL_CLOSE_CODES:
            raise error
        if self._client.is_closed():
            raise asyncio.CancelledError

        pause = self._next_pause * random.uniform(_SHORTEST_SHARE_OF_PAUSE, 1)
        level = logging.WARNING
        if self._next_pause == 0:  # Discord ends every connection now and then.
            level = logging.INFO
        self._next_pause = min(max(2 * self._next_pause, FIRST_PAUSE), LONGEST_PAUSE)

        reason = _plain_reason(error)
        if reason is None:
            log.error("Shard %d met an unexpected error", self._shard_id, exc_info=error)
            reason = type(error).__name__
        log.log(
            level, "Shard %d %s (%s). Trying again in %.1f s", self._shard_id, what_happened, reason, pause
        )
        await asyncio.sleep(pause)


async def _listen_until_failure(socket: GatewaySocket) -> Exception:
    """Hand the socket's events to the client. Returns the failure, with the socket closed."""
    try:
        while True:
            await socket.poll_event()
    except Exception as error:
        await discord_internals.abandon_socket(socket)
        return error


def _plain_reason(error: Exception) -> str | None:
    """A few words for a failure that an outage explains. None means that the failure may be a bug."""
    if isinstance(error, SocketLost):
        return "the socket closed"
    if isinstance(error, TimeoutError):
        return "no answer came in time"
    if isinstance(error, aiohttp.ClientResponseError):
        return f"the gateway answered {error.status}"
    if isinstance(error, _UNREADABLE_MESSAGE_ERRORS):
        return "the gateway sent something unreadable"
    if isinstance(error, _NETWORK_ERRORS):
        return str(error) or type(error).__name__
    return None
