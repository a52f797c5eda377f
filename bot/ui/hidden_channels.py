"""The channels that Discord hides from the bot, because the bot cannot view them.

A hidden channel arrives with a flag, a false name and false permissions. An interaction's own payload is
never hidden, so it has the truth about the channel where the interaction happened.

discord.py drops the flag of most kinds of channel, and prefers its cached channel to the channel in an
interaction's payload. So this module reads both from the gateway's events.
"""

from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import discord

from bot.ui import discord_internals

_HIDDEN_FLAG = 1 << 17

Payload = dict[str, Any]
# A server's hidden channels by id. The value is the true name, or None until an interaction has shown it.
_TrueNames = dict[int, str | None]
_HiddenByServer = dict[int, _TrueNames]

_hidden_by_client: WeakKeyDictionary[discord.Client, _HiddenByServer] = WeakKeyDictionary()


def watch(client: discord.Client) -> None:
    """Keep track of the channels that are hidden from a client. Call this before the client connects."""
    hidden: _HiddenByServer = {}
    _hidden_by_client[client] = hidden
    readers = {
        "GUILD_CREATE": _read_server,
        "GUILD_DELETE": _forget_server,
        "CHANNEL_CREATE": _read_channel,
        "CHANNEL_UPDATE": _read_channel,
        "CHANNEL_DELETE": _forget_channel,
        "INTERACTION_CREATE": _read_interaction,
    }
    for event, reader in readers.items():
        discord_internals.read_gateway_event(client, event, partial(reader, hidden))


def ids(interaction: discord.Interaction) -> set[int]:
    """The ids of the hidden channels on the interaction's server."""
    return set(_true_names(interaction))


def is_hidden(interaction: discord.Interaction, channel_id: int | None) -> bool:
    """Whether a channel of the interaction's server is hidden, so that its cached details are false."""
    return channel_id in _true_names(interaction)


def name_here(interaction: discord.Interaction) -> str | None:
    """The true name of the channel or thread where the interaction happened."""
    true_names = _true_names(interaction)
    if interaction.channel_id in true_names:
        return true_names[interaction.channel_id]
    return getattr(interaction.channel, "name", None)


def _true_names(interaction: discord.Interaction) -> _TrueNames:
    hidden = _hidden_by_client.get(interaction.client, {})
    return hidden.get(interaction.guild_id or 0, {})


def _has_hidden_flag(channel: Payload) -> bool:
    flags = channel.get("flags") or 0
    return bool(flags & _HIDDEN_FLAG)


def _read_server(hidden: _HiddenByServer, server: Payload) -> None:
    _forget_server(hidden, server)
    for channel in server.get("channels", []):
        if _has_hidden_flag(channel):
            hidden.setdefault(int(server["id"]), {})[int(channel["id"])] = None


def _forget_server(hidden: _HiddenByServer, server: Payload) -> None:
    hidden.pop(int(server["id"]), None)


def _read_channel(hidden: _HiddenByServer, channel: Payload) -> None:
    if _has_hidden_flag(channel):
        hidden.setdefault(_server_id(channel), {}).setdefault(int(channel["id"]), None)
    else:
        _forget_channel(hidden, channel)


def _forget_channel(hidden: _HiddenByServer, channel: Payload) -> None:
    hidden.get(_server_id(channel), {}).pop(int(channel["id"]), None)


def _read_interaction(hidden: _HiddenByServer, interaction: Payload) -> None:
    true_names = hidden.get(_server_id(interaction), {})
    channel = interaction.get("channel")
    if channel and int(channel["id"]) in true_names:
        true_names[int(channel["id"])] = channel.get("name")


def _server_id(payload: Payload) -> int:
    """The id of the server that a channel or an interaction is on, or 0 in a direct message."""
    return int(payload.get("guild_id") or 0)
