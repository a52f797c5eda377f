"""The one thin layer over simcord, shared by the demo and the flow tests."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import discord
import simcord

from bot.core.card import Tone


@dataclass
class Message:
    """One message as it stood when it arrived."""

    sent: discord.Message

    @property
    def private(self) -> bool:
        return self.sent.flags.ephemeral

    @property
    def source(self) -> str:
        """Its words in markdown, as the bot sent them."""
        parts: list[str | None] = [self.sent.content]
        for embed in self.sent.embeds:
            fields = [text for one in embed.fields for text in (one.name, one.value)]
            parts += [embed.title, embed.description, *fields, embed.footer.text]
        return "\n".join(filter(None, parts))

    @property
    def text(self) -> str:
        """Its words as they read, with struck-out text between tildes."""
        markup = r"\\(.)|`([^`]*)`|\*+|[\u200b\u2068\u2069]"
        return re.sub(markup, lambda found: found[1] or found[2] or "", self.source).replace("~~", "~")

    @property
    def buttons(self) -> list[discord.Button]:
        return [control for control in self._controls() if isinstance(control, discord.Button)]

    @property
    def menus(self) -> list[discord.SelectMenu]:
        return [control for control in self._controls() if isinstance(control, discord.SelectMenu)]

    def _controls(self) -> Iterator[object]:
        for row in self.sent.components:
            yield from getattr(row, "children", ())


@dataclass
class Seen:
    """All that one command or click put in front of the person who made it."""

    result: simcord.InteractionResult
    messages: list[Message] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n\n".join(message.text for message in self.messages)

    @property
    def labels(self) -> list[str]:
        return [button.label or "" for message in self.messages for button in message.buttons]

    @property
    def private(self) -> bool:
        return all(message.private for message in self.messages)

    @property
    def refused(self) -> bool:
        """A refusal is the only kind of card that is private, red and untitled."""
        embeds = [embed for message in self.messages if message.private for embed in message.sent.embeds]
        return any(
            embed.title is None and embed.colour == discord.Colour(Tone.BAD.value) for embed in embeds[:1]
        )

    def holding(self, label: str) -> Message:
        for message in self.messages:
            if any(button.label == label for button in message.buttons):
                return message
        raise LookupError(f"No button {label!r} among {self.labels} on:\n{self.text}")

    def menu(self, placeholder: str) -> tuple[Message, discord.SelectMenu]:
        for message in self.messages:
            for menu in message.menus:
                if placeholder in (menu.placeholder or ""):
                    return message, menu
        raise LookupError(f"No menu {placeholder!r} on:\n{self.text}")


@dataclass
class Seat:
    """A member of a server, sitting in one channel."""

    member: simcord.MemberActor
    channel: simcord.ChannelHandle

    async def command(self, command: str, /, **options: Any) -> Seen:
        return seen(await self.member.slash(self.channel, command, **options))

    async def suggestions(self, command: str, option: str, typed: str = "", /, **others: Any) -> list[str]:
        choices = await self.member.autocomplete(self.channel, command, option, typed, **others)
        return [choice["name"] for choice in choices]

    async def click(self, card: Seen, label: str) -> Seen:
        message = card.holding(label)
        custom_id = next(button.custom_id for button in message.buttons if button.label == label)
        return seen(await self.member.click(message.sent, custom_id=custom_id), message)

    async def select(self, card: Seen, placeholder: str, *labels: str) -> Seen:
        message, menu = card.menu(placeholder)
        values = {option.label: option.value for option in menu.options}
        chosen = [values[label] for label in labels]
        return seen(await self.member.select(message.sent, chosen, custom_id=menu.custom_id), message)

    async def submit(self, form: Seen, typed: dict[str, str]) -> Seen:
        return seen(await self.member.submit_modal(form.result, typed))


def seen(result: simcord.InteractionResult, clicked: Message | None = None) -> Seen:
    messages = [Message(one.message) for one in (result.response, *result.followups) if one]
    if clicked and len(messages) > 1 and _same_card(messages[0], clicked):
        del messages[0]  # only its buttons changed
    return Seen(result, messages)


def _same_card(now: Message, before: Message) -> bool:
    def body(message: Message) -> list[object]:
        return [(embed.title, embed.description) for embed in message.sent.embeds]

    return now.sent.id == before.sent.id and body(now) == body(before)
