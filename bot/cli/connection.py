"""Reaching Discord, and saying plainly why Discord cannot be reached."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import aiohttp
import discord
from pydantic import SecretStr
from yarl import URL

from bot.cli.errors import CommandError
from bot.settings import ENV_FILE, Settings
from bot.ui import discord_internals, invitation

PORTAL = "https://discord.com/developers/applications"
NO_TOKEN = (
    f"DISCORD_TOKEN is not set. Copy your bot's token from its Bot page at {PORTAL} and put it in "
    f"{ENV_FILE} as DISCORD_TOKEN=... Run from a terminal, `haversack run` walks you through it; "
    "`haversack demo` needs no token."
)

_SECONDS_TO_CONNECT = 30
_LONGEST_QUOTED_ERROR = 300  # characters; an error may hold a proxy's whole web page

# The codes with which the gateway closes a connection.
_BAD_TOKEN = 4004
_BAD_SHARD = 4010
_TOO_FEW_SHARDS = 4011


class RejectedToken(CommandError):
    def __init__(self) -> None:
        super().__init__(
            f"Discord rejected the token. At {PORTAL}, open your application's Bot page, press Reset Token, "
            f"and put the new one in DISCORD_TOKEN (in the environment, which wins, or in {ENV_FILE})."
        )


@dataclass(frozen=True)
class DiscordInfo:
    """What Discord says about the bot before the bot connects."""

    application: discord.AppInfo
    recommended_shards: int

    @property
    def invite_link(self) -> str:
        return invitation.link(self.application.id)

    @property
    def portal_faults(self) -> list[str]:
        """Advice on each setting in the developer portal that would keep the bot from working."""
        faults = []
        if self.application.interactions_endpoint_url:
            faults.append(
                "Discord sends this application's commands elsewhere. "
                f"At {PORTAL}, empty Interactions Endpoint URL on its General Information page."
            )
        if self.application.bot_require_code_grant:
            faults.append(
                f"The invite link cannot work. At {PORTAL}, turn off Requires OAuth2 Code Grant "
                "on the application's Bot page."
            )
        return faults


async def reach(settings: Settings, token: SecretStr) -> DiscordInfo:
    """Point discord.py at the API and the gateway, and try both without starting a session.

    Left to itself, discord.py would retry an unreachable gateway for ever.
    """
    secret = token.get_secret_value()
    if not (secret.isascii() and secret.isprintable()):
        raise RejectedToken  # such text cannot even be sent in a header
    discord_internals.set_api_url(str(settings.discord_api_url))
    discord_internals.silence_voice_warnings()
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        gateway_url, recommended_shards = await _log_in(client, settings, secret)
        gateway = URL(str(settings.discord_gateway_url or gateway_url))
        discord_internals.set_gateway_url(gateway)
        await _check_gateway(client, gateway)
        assert client.application
        return DiscordInfo(client.application, recommended_shards)


async def _log_in(client: discord.Client, settings: Settings, token: str) -> tuple[str, int]:
    """Log in. Returns the gateway's address, and the number of shards that Discord recommends."""
    try:
        with explaining_failures(settings):
            async with asyncio.timeout(_SECONDS_TO_CONNECT):
                await client.login(token)
                return await discord_internals.fetch_gateway(client)
    except (TypeError, KeyError, ValueError):  # discord.py could not read the answer
        raise CommandError(
            f"What answers at {_api_host(settings)} is not Discord's API. "
            "Check DISCORD_API_URL, and whether your network wants you to sign in."
        ) from None


async def _check_gateway(client: discord.Client, gateway: URL) -> None:
    try:
        async with asyncio.timeout(_SECONDS_TO_CONNECT):
            socket = await discord_internals.open_gateway_socket(client, gateway)
            async with socket:
                await socket.receive_json()  # the gateway sends the first message
    except (aiohttp.ClientError, OSError, TypeError, ValueError):
        raise CommandError(
            f"Discord's API answers, but its gateway at {gateway.origin()} cannot be reached. "
            "Check that your firewall or proxy lets WebSockets through, and DISCORD_GATEWAY_URL if it is set."
        ) from None


@contextmanager
def explaining_failures(settings: Settings) -> Iterator[None]:
    """Turn each failure to log in or to connect into a `CommandError` with advice."""
    try:
        yield
    except discord.LoginFailure:
        raise RejectedToken from None
    except discord.ConnectionClosed as closed:
        if closed.code == _BAD_TOKEN:
            raise RejectedToken from None
        if closed.code in (_BAD_SHARD, _TOO_FEW_SHARDS):
            raise CommandError(
                "Discord refused these shards. Raise SHARD_COUNT, or unset it and SHARD_IDS "
                "to let Discord choose."
            ) from None
        raise CommandError(f"Discord closed the connection for good, with code {closed.code}.") from None
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        answer = " ".join(str(error).split())[:_LONGEST_QUOTED_ERROR]
        raise CommandError(
            f"Discord answered with an error: {answer}\n"
            "Try again in a few minutes, and check DISCORD_API_URL if it is set."
        ) from None
    except aiohttp.ClientSSLError:
        raise CommandError(
            f"No secure connection could be made to {_api_host(settings)}. Check this machine's clock and "
            "its root certificates; on macOS, run Install Certificates.command from Python's folder."
        ) from None
    except (aiohttp.ClientError, ConnectionError, TimeoutError):
        raise CommandError(
            f"Discord cannot be reached at {_api_host(settings)}. "
            "Check your network connection, and DISCORD_API_URL if it is set."
        ) from None


def _api_host(settings: Settings) -> URL:
    """The API's host, without any password that a proxy needs."""
    return URL(str(settings.discord_api_url)).origin()
