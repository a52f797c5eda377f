"""People using commands and buttons, and what comes back."""

import asyncio
import time

from bot.core.card import Tone
from tests.support.loopback import payloads

PATIENCE = 60  # seconds; a busy machine is not a failure
COMMAND, CLICK, AUTOCOMPLETE = 2, 3, 4


class Exchange:
    """One interaction, and what the bot did about it. Await it for the answer."""

    def __init__(self, sent):
        self.sent = sent
        self.id = int(sent["id"])
        self.sent_at = time.perf_counter()
        self.acknowledged_at = self.answered_at = None
        self.deferred = False
        self.message = self.choices = None
        self._answered = asyncio.Event()

    def __await__(self):
        yield from asyncio.wait_for(self._answered.wait(), PATIENCE).__await__()
        return self

    def answer(self, data):
        self.choices = [choice["name"] for choice in data["choices"]] if "choices" in data else None
        self.message = payloads.message(self.sent["channel"]["id"], data)
        self.answered_at = time.perf_counter()
        self._answered.set()

    @property
    def seconds(self):
        """Until it was acknowledged."""
        return self.acknowledged_at - self.sent_at

    @property
    def text(self):
        parts = (embed.get(part, "") for embed in self.message["embeds"] for part in ("title", "description"))
        return "\n".join(parts).replace("*", "").replace("\\", "")

    @property
    def succeeded(self):
        """Answered, and with neither a refusal nor an apology."""
        return self.message is not None and not any(
            embed.get("color") == Tone.BAD.value and "title" not in embed for embed in self.message["embeds"]
        )

    @property
    def buttons(self):
        controls = [control for row in self.message["components"] for control in row["components"]]
        return {control["label"]: control["custom_id"] for control in controls if "label" in control}


class People:
    async def deliver(self, exchange):
        """Hand an interaction to the bot, and return the exchange."""
        raise NotImplementedError

    async def send(self, server, user, command, /, **options):
        """Use a command, without waiting for its answer."""
        data = payloads.command(command, options)
        return await self.deliver(Exchange(payloads.interaction(COMMAND, server, user, data)))

    async def do(self, server, user, command, /, **options):
        """Use a command that must succeed."""
        exchange = await (await self.send(server, user, command, **options))
        assert exchange.succeeded, exchange.text
        return exchange

    async def click(self, card, label):
        server, user = int(card.sent["guild_id"]), int(card.sent["member"]["user"]["id"])
        data = {"custom_id": card.buttons[label], "component_type": 2}
        sent = payloads.interaction(CLICK, server, user, data) | {"message": card.message}
        return await (await self.deliver(Exchange(sent)))

    async def suggest(self, server, user, command, option, typed=""):
        data = payloads.command(command, {option: typed}, focused=option)
        exchange = await (
            await self.deliver(Exchange(payloads.interaction(AUTOCOMPLETE, server, user, data)))
        )
        assert exchange.choices
        return exchange
