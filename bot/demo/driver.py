"""Typing and clicking as a user of simcord, the simulated Discord, for the demo and the flow tests."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import discord
import simcord

from bot.core.card import Tone

# An escaped character, a code span, the asterisks of emphasis, or an invisible character.
_MARKUP = re.compile(r"\\(?P<escaped>.)|`(?P<code>[^`]*)`|\*+|[\u200b\u2068\u2069]")


def _visible_part(markup: re.Match[str]) -> str:
    return markup["escaped"] or markup["code"] or ""


@dataclass
class Message:
    """One message, as the message stood on arrival."""

    sent: discord.Message

    @property
    def private(self) -> bool:
        return self.sent.flags.ephemeral

    @property
    def source(self) -> str:
        """The message's text in markdown, as the bot sent it."""
        parts: list[str | None] = [self.sent.content]
        for embed in self.sent.embeds:
            parts += [embed.title, embed.description]
            for embed_field in embed.fields:
                parts += [embed_field.name, embed_field.value]
            parts.append(embed.footer.text)
        return "\n".join(part for part in parts if part)

    @property
    def text(self) -> str:
        """The message's text as a reader sees it, with struck-out text between single tildes."""
        return _MARKUP.sub(_visible_part, self.source).replace("~~", "~")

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
    """The messages that a user saw in answer to one command or click."""

    result: simcord.InteractionResult
    messages: list[Message] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n\n".join(message.text for message in self.messages)

    @property
    def labels(self) -> list[str]:
        """The labels of all the buttons."""
        labels = []
        for message in self.messages:
            labels += [button.label or "" for button in message.buttons]
        return labels

    @property
    def private(self) -> bool:
        return all(message.private for message in self.messages)

    @property
    def refused(self) -> bool:
        """Whether the first private card is a refusal. Only a refusal is private, red and untitled."""
        for message in self.messages:
            if message.private and message.sent.embeds:
                embed = message.sent.embeds[0]
                return embed.title is None and embed.colour == discord.Colour(Tone.BAD.value)
        return False

    def holding(self, label: str) -> Message:
        """The first message that has a button with this label."""
        for message in self.messages:
            if any(button.label == label for button in message.buttons):
                return message
        raise LookupError(f"No button {label!r} among {self.labels} on:\n{self.text}")

    def menu(self, placeholder: str) -> tuple[Message, discord.SelectMenu]:
        """The first menu whose placeholder contains this text, and the message that has the menu."""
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

    async def suggestions(
        self, command: str, option: str, typed: str = "", /, **other_options: Any
    ) -> list[str]:
        choices = await self.member.autocomplete(self.channel, command, option, typed, **other_options)
        return [choice["name"] for choice in choices]

    async def click(self, card: Seen, label: str) -> Seen:
        message = card.holding(label)
        matching = [button for button in message.buttons if button.label == label]
        return seen(await self.member.click(message.sent, custom_id=matching[0].custom_id), message)

    async def select(self, card: Seen, placeholder: str, *labels: str) -> Seen:
        message, menu = card.menu(placeholder)
        values = {option.label: option.value for option in menu.options}
        chosen = [values[label] for label in labels]
        return seen(await self.member.select(message.sent, chosen, custom_id=menu.custom_id), message)

    async def submit(self, form: Seen, typed: dict[str, str]) -> Seen:
        return seen(await self.member.submit_modal(form.result, typed))


def seen(result: simcord.InteractionResult, clicked: Message | None = None) -> Seen:
    """What a user saw of a result. A clicked card is left out if only its buttons changed."""
    responses = [result.response, *result.followups]
    messages = [Message(response.message) for response in responses if response]
    if clicked and len(messages) > 1 and _is_same_card(messages[0], clicked):
        del messages[0]
    return Seen(result, messages)


def _is_same_card(now: Message, before: Message) -> bool:
    def body(message: Message) -> list[object]:
        return [(embed.title, embed.description) for embed in message.sent.embeds]

    return now.sent.id == before.sent.id and body(now) == body(before)
