"""People using commands and buttons, and what comes back."""

import asyncio
import time
from types import MappingProxyType

from bot.core.card import Tone
from bot.demo.driver import as_read, chosen_values
from tests.support.limits import FRAME, RADIO_GROUP, TEXT_BOX, components_of, texts_of
from tests.support.loopback import payloads

PATIENCE = 60  # seconds; a busy machine is not a failure
COMMAND, CLICK, AUTOCOMPLETE, FORM = 2, 3, 4, 5


class Exchange:
    """One interaction, and what the bot did about it. Await it for the answer."""

    def __init__(self, sent, lag=0):
        self.sent = sent
        self.id = int(sent["id"])
        self.sent_at = time.perf_counter() - lag
        self.acknowledged_at = self.answered_at = None
        self.deferred = self.expired = False
        self.flags = 0  # those that a deferral fixed
        self.choices = self.form = None
        self.messages, self.files, self.notes = [], [], []
        self._answered = asyncio.Event()

    def __await__(self):
        yield from asyncio.wait_for(self._answered.wait(), PATIENCE).__await__()
        return self

    def answer(self, data):
        if "choices" in data:
            self.choices = [choice["name"] for choice in data["choices"]]
        elif "custom_id" in data:
            self.form = data
        else:
            self.messages.append(payloads.message(self.sent["channel"]["id"], data))
        self.answered_at = self.answered_at or time.perf_counter()
        self._answered.set()

    @property
    def message(self):
        return self.messages[0] if self.messages else None

    @property
    def receipt(self):
        """What Discord says of it, in answer to its acknowledgement."""
        return {"id": str(self.id), "response_message_id": self.message and self.message["id"]}

    @property
    def seconds(self):
        """Until it was acknowledged."""
        return self.acknowledged_at - self.sent_at

    @property
    def text(self):
        return as_read("\n".join(text for message in self.messages for text in texts_of(message)))

    @property
    def succeeded(self):
        """Answered, and with neither a refusal nor an apology."""
        if self.message is None:
            return False
        [frame] = [part for part in self.message["components"] if part["type"] == FRAME]
        return frame["accent_color"] != Tone.BAD.value or texts_of(frame)[0].startswith("#")

    @property
    def buttons(self):
        """By label, each with the message that it is on."""
        return {
            control["label"]: (control, message)
            for message in self.messages
            for control in components_of(message)
            if "label" in control
        }


class People:
    lag = 0  # seconds between a person's acting and the bot's hearing of it
    clock_error = 0  # seconds by which the bot's clock is ahead of Discord's
    roles = ()  # everybody's
    channel = None  # the channel or thread where everybody is; by default, the server's first channel
    more = MappingProxyType({})  # further fields of every interaction, such as who installed the app

    async def deliver(self, exchange):
        """Hand an interaction to the bot, and return the exchange."""
        raise NotImplementedError

    async def send(self, server, user, command, /, **options):
        """Use a command, without waiting for its answer."""
        return await self._act(COMMAND, server, user, payloads.command(command, options))

    async def do(self, server, user, command, /, **options):
        """Use a command that must succeed."""
        exchange = await (await self.send(server, user, command, **options))
        assert exchange.succeeded, exchange.text
        return exchange

    async def press(self, card, label):
        """Press a button, without waiting for its answer."""
        control, message = card.buttons[label]
        data = {"custom_id": control["custom_id"], "component_type": 2}
        return await self._act(CLICK, *_whose(card), data, message=message)

    async def click(self, card, label):
        return await (await self.press(card, label))

    async def submit(self, asked, *answers):
        """Fill in a form's fields in order: text for a box, and a label or a list of labels for a choice."""
        filled = []
        for label, answer in zip(asked.form["components"], answers, strict=True):
            filled.append({"type": label["type"], "component": _filled_in(label["component"], answer)})
        data = {"custom_id": asked.form["custom_id"], "components": filled}
        opened_from = {"message": asked.sent["message"]} if "message" in asked.sent else {}
        return await (await self._act(FORM, *_whose(asked), data, **opened_from))

    async def suggest(self, server, user, command, option, typed=""):
        exchange = await self.autocomplete(server, user, command, option, typed)
        assert exchange.choices
        return exchange

    async def autocomplete(self, server, user, command, option, typed="", /, **other_options):
        """Ask for suggestions, of which there may be none."""
        data = payloads.command(command, other_options | {option: typed}, focused=option)
        return await (await self._act(AUTOCOMPLETE, server, user, data))

    async def _act(self, kind, server, user, data, **more):
        sent = payloads.interaction(kind, server, user, data, self.lag + self.clock_error, self.roles)
        if self.channel:
            sent["channel"] = self.channel
        if self.more.get("context"):  # a direct message, to the bot or among users
            del sent["guild_id"]
            sent["user"] = sent.pop("member")["user"]
            sent["channel"] = {"id": sent["channel"]["id"], "type": 1}
        return await self.deliver(Exchange(sent | dict(self.more) | more, self.lag))


def _filled_in(component, answer):
    """One input of a form, as Discord sends it back."""
    filled = {"type": component["type"], "custom_id": component["custom_id"]}
    if component["type"] == TEXT_BOX:
        filled["value"] = answer
    elif component["type"] == RADIO_GROUP:
        [filled["value"]] = chosen_values(component, answer)
    else:
        filled["values"] = chosen_values(component, answer)
    return filled


def _whose(exchange):
    if "user" in exchange.sent:
        return 0, int(exchange.sent["user"]["id"])
    return int(exchange.sent["guild_id"]), int(exchange.sent["member"]["user"]["id"])
