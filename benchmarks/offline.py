"""The real bot in this process, with nothing cut out but the network.

discord.py has no public way to take an interaction without its gateway, so this uses some private names.
"""

import json
import time
from contextlib import asynccontextmanager

import discord
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from bot.client import create_bot, load_cogs
from bot.settings import Settings
from tests.support.dice import SeededDice
from tests.support.loopback import payloads
from tests.support.loopback.people import People


class Offline(People, AsyncWebhookAdapter):
    """Hands interactions to the command tree, and takes the place of discord.py's sender of replies."""

    def __init__(self, bot):
        super().__init__()
        self.bot = bot
        self.pinned = []
        self._exchange = None
        bot.http.request = self._channel_request

    async def deliver(self, exchange):
        interaction = discord.Interaction(data=exchange.sent, state=self.bot._connection)
        self._exchange = exchange
        async_context.set(self)
        exchange.sent_at = time.perf_counter()
        if interaction.message:  # a click
            await self.bot.on_interaction(interaction)
        else:
            await self.bot.tree._call(interaction)
        return exchange

    async def request(self, route, session, *, payload=None, multipart=None, **_):
        """Take the bot's reply to an interaction, and answer as Discord would."""
        body = json_body(payload, multipart)
        self._exchange.acknowledged_at = time.perf_counter()
        reply = json.loads(body)
        if reply.get("type") == discord.InteractionResponseType.deferred_channel_message.value:
            raise RuntimeError("One command took seconds. This machine is too busy to measure on.")
        self._exchange.answer(reply["data"])
        resource = {"type": reply["type"]}
        if self._exchange.message:
            resource["message"] = self._exchange.message
        return {"interaction": self._exchange.receipt, "resource": resource}

    async def _channel_request(self, route, **request):
        """Answer the requests that are not replies: pins, and changes to live cards."""
        if route.method == "PUT":
            self.pinned.append(route.url.rpartition("/")[2])
        return payloads.message(route.channel_id, json.loads(json.dumps(request.get("json") or {})))


def json_body(payload, multipart):
    """A request's JSON text. A request with a file has its JSON as the first part of a form."""
    if payload:
        return json.dumps(payload)
    return multipart[0]["value"]


@asynccontextmanager
async def offline(file, server):
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    settings = Settings(_env_file=None, database_url=f"sqlite:///{file}", rate_limit=1_000_000, servers="any")
    async with create_bot(settings, SeededDice(1)) as bot:
        bot._connection.user = discord.ClientUser(state=bot._connection, data=payloads.BOT)
        bot._connection._add_guild_from_data(payloads.guild(server))
        await bot.app.database.open()
        await load_cogs(bot)
        yield Offline(bot)
