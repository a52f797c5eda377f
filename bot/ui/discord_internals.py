"""Every use that the bot makes of discord.py's private or undocumented names.

Each function says why no public API serves. Check this module first after upgrading discord.py.
"""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from copy import copy
from typing import Any, cast

import aiohttp
import discord
from discord import app_commands
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.http import INTERNAL_API_VERSION, Route
from discord.shard import EventItem, EventType, Shard
from yarl import URL

GatewaySocket = DiscordWebSocket
SocketLost = ReconnectWebSocket  # raised by a socket that has closed for a reason that may pass


def role_ids(member: discord.Member) -> list[int]:
    """The ids of the member's roles as Discord sent them, which is without @everyone.

    `Member.roles` and `Member.get_role` look roles up in the server's cache. That cache is empty on a
    server that the bot user is not on, and an `Interaction` does not keep the member's payload.
    """
    return list(member._roles)


def keep_only_options(command: app_commands.Command[Any, ..., Any], descriptions: Mapping[str, str]) -> None:
    """Keep the options that `descriptions` names, with those descriptions, and drop the other options.

    `Command.parameters` is a read-only view. A command cannot be rebuilt from that view either, because the
    view lacks the autocomplete callbacks.
    """
    kept = {}
    for key, option in command._params.items():
        if option.display_name in descriptions:
            kept[key] = copy(option)  # the original is shared with every other bot in this process
            kept[key].description = descriptions[option.display_name]
    command._params = kept


def read_gateway_event(client: discord.Client, event: str, reader: Callable[[dict[str, Any]], None]) -> None:
    """Show a reader the payload of every gateway event of one kind, before discord.py parses the payload.

    The public `on_socket_raw_receive` gives only text, so every event would be decoded twice, and only
    after discord.py has started to handle the event.
    """
    parsers = client._connection.parsers
    parse = parsers[event]

    def read_and_parse(payload: dict[str, Any]) -> None:
        reader(payload)
        parse(payload)

    parsers[event] = read_and_parse


def set_api_url(url: str) -> None:
    """Send every client's requests to this address. A `Client` has no setting for the API's address."""
    Route.BASE = url.rstrip("/")


def set_gateway_url(url: URL) -> None:
    """Connect every client to this gateway. A `Client` has no setting for the gateway's address."""
    DiscordWebSocket.DEFAULT_GATEWAY = url


async def fetch_gateway(client: discord.Client) -> tuple[str, int]:
    """The gateway's address, and the number of shards that Discord recommends.

    The public `fetch_session_start_limits` makes the same request, but returns neither value.
    """
    shard_count, url, _ = await client.http.get_bot_gateway()
    return url, shard_count


async def open_gateway_socket(client: discord.Client, gateway: URL) -> aiohttp.ClientWebSocketResponse:
    """Open the WebSocket that the client would use, without starting a session.

    The public `Client.connect` starts a session, and retries an unreachable gateway for ever.
    """
    address = gateway.with_query(v=INTERNAL_API_VERSION, encoding="json")
    return await client.http.ws_connect(str(address))


async def start_session(client: discord.Client, shard_id: int, *, is_first_shard: bool) -> GatewaySocket:
    """Make one try to connect a shard and identify. No public API makes a single try."""
    return await DiscordWebSocket.from_client(client, shard_id=shard_id, initial=is_first_shard)


async def resume_session(client: discord.Client, lost: GatewaySocket) -> GatewaySocket:
    """Make one try to resume the session of a lost socket. No public API makes a single try."""
    return await DiscordWebSocket.from_client(
        client,
        shard_id=lost.shard_id,
        resume=True,
        gateway=lost.gateway,
        session=lost.session_id,
        sequence=lost.sequence,
    )


async def abandon_socket(socket: GatewaySocket) -> None:
    """Close a socket and stop its heartbeat, with a close code that leaves its session open to resuming."""
    with suppress(aiohttp.ClientError, OSError):
        await socket.close(code=4000)


def run_shard(
    client: discord.AutoShardedClient,
    shard_id: int,
    socket: GatewaySocket,
    listen_then_reconnect: Callable[[GatewaySocket], Awaitable[GatewaySocket]],
) -> None:
    """Add a shard to the client, with our own way of reconnecting. A client has no setting or hook for that.

    An error from `listen_then_reconnect` closes the client, and `client.connect` then raises that error.
    """
    private = cast(Any, client)
    tell_client = private._AutoShardedClient__queue.put_nowait

    class ReconnectingShard(Shard):
        async def worker(self) -> None:
            try:
                while True:
                    self.ws = await listen_then_reconnect(self.ws)
            except Exception as error:
                tell_client(EventItem(EventType.terminate, self, error))

    shard = ReconnectingShard(socket, client, tell_client)
    private._AutoShardedClient__shards[shard_id] = shard
    shard.launch()


def silence_voice_warnings() -> None:
    """Stop a new `Client` from warning that the voice libraries are missing. No setting does that."""
    discord.VoiceClient.warn_nacl = False
    discord.VoiceClient.warn_dave = False
