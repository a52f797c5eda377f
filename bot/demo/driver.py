"""Typing and clicking as a user of simcord, the simulated Discord, for the demo and the flow tests."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, TypeVar

import discord
import simcord

from bot.core.card import Tone
from bot.ui.render.forms import inputs_of

T = TypeVar("T")

_MARKUP = re.compile(
    r"""
    \\(?P<escaped>.) | `(?P<code>[^`]*)` | <(?P<command>/[^:>]+):\d+> | <t:(?P<timestamp>\d+):R>
    | ^(?:\#{2,3}|-\#)[ ]  # the sign of a heading, or of small type
    | \*+ | [\u200b\u2068\u2069]  # emphasis, or an invisible character
    """,
    re.VERBOSE | re.MULTILINE,
)


def as_read(markdown: str) -> str:
    """Markdown as a reader sees it, with struck-out text between single tildes."""
    return _MARKUP.sub(_visible_part, markdown).replace("~~", "~").replace("\u00a0", " ")


def _visible_part(markup: re.Match[str]) -> str:
    if markup["timestamp"]:
        return f"{datetime.fromtimestamp(int(markup['timestamp']), UTC):%d %b %H:%M}"
    return markup["escaped"] or markup["code"] or markup["command"] or ""


def components_in(parts: Iterable[object]) -> Iterator[object]:
    """Every component among the parts of a message, however deep, in the order of reading."""
    for part in parts:
        yield part
        yield from components_in(getattr(part, "children", ()))
        if isinstance(part, discord.SectionComponent):
            yield part.accessory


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
        parts = [self.sent.content]
        parts += [text.content for text in self._components(discord.TextDisplay)]
        return "\n".join(part for part in parts if part)

    @property
    def text(self) -> str:
        return as_read(self.source)

    @property
    def frame(self) -> discord.Container | None:
        """The coloured frame that holds the card. A note such as "Posted below." has none."""
        return next(iter(self._components(discord.Container)), None)

    @property
    def card_source(self) -> str:
        """The markdown inside the card's frame."""
        if self.frame is None:
            return ""
        inside = components_in(self.frame.children)
        return "\n".join(text.content for text in inside if isinstance(text, discord.TextDisplay))

    @property
    def note(self) -> str:
        """The markdown above the card, such as a ping or the mark of an undone card."""
        above = [part.content for part in self.sent.components if isinstance(part, discord.TextDisplay)]
        return "\n".join(above)

    @property
    def buttons(self) -> list[discord.Button]:
        return self._components(discord.Button)

    @property
    def menus(self) -> list[discord.SelectMenu]:
        return self._components(discord.SelectMenu)

    def _components(self, kind: type[T]) -> list[T]:
        return [part for part in components_in(self.sent.components) if isinstance(part, kind)]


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
            if message.private and message.frame:
                is_titled = message.card_source.startswith("#")
                return not is_titled and message.frame.accent_colour == discord.Colour(Tone.BAD.value)
        return False

    @property
    def form_inputs(self) -> dict[str, dict[str, Any]]:
        """The text boxes and the choices of the form that opened, as the bot sent them, by their keys."""
        if self.result.modal is None:
            return {}
        inputs = inputs_of(self.result.modal["components"])
        return {component["custom_id"]: component for component in inputs}

    def holding(self, label: str) -> Message:
        """The first message that has a button with this label."""
        message, _ = self.button(label)
        return message

    def button(self, label: str, beside: str = "") -> tuple[Message, discord.Button]:
        """The first button with this label whose nearest text contains `beside`, and the button's message."""
        for message in self.messages:
            nearest_text = ""
            for part in components_in(message.sent.components):
                if isinstance(part, discord.TextDisplay):
                    nearest_text = as_read(part.content)
                elif isinstance(part, discord.Button) and part.label == label and beside in nearest_text:
                    return message, part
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

    async def click(self, card: Seen, label: str, beside: str = "") -> Seen:
        """Press a button. If several rows have such a button, `beside` is some text of the right row."""
        message, button = card.button(label, beside)
        return seen(await self.member.click(message.sent, custom_id=button.custom_id), message)

    async def select(self, card: Seen, placeholder: str, *labels: str) -> Seen:
        message, menu = card.menu(placeholder)
        values = {option.label: option.value for option in menu.options}
        chosen = [values[label] for label in labels]
        return seen(await self.member.select(message.sent, chosen, custom_id=menu.custom_id), message)

    async def submit(self, form: Seen, answers: Mapping[str, str | Sequence[str]]) -> Seen:
        """Fill in a form, by the keys of its fields. A choice is answered with the labels of its options.

        A field that `answers` leaves out is sent as the form opened with it.
        """
        values: dict[str, Any] = dict(answers)
        for key, component in form.form_inputs.items():
            if "options" not in component:
                values.setdefault(key, component.get("value") or "")
                continue
            chosen = chosen_values(component, answers.get(key))
            if component["type"] != discord.ComponentType.radio_group.value:
                values[key] = chosen
            elif chosen:
                values[key] = chosen[0]
        return seen(await self.member.submit_modal(form.result, values))


def chosen_values(component: dict[str, Any], labels: str | Sequence[str] | None) -> list[str]:
    """The values of the options with these labels in a form's choice. With None, the choice is untouched."""
    if labels is None:
        return [option["value"] for option in component["options"] if option.get("default")]
    if isinstance(labels, str):
        labels = [labels]
    values = {option["label"]: option["value"] for option in component["options"]}
    return [values[label] for label in labels]


def seen(result: simcord.InteractionResult, clicked: Message | None = None) -> Seen:
    """What a user saw of a result. A clicked card is left out if only its buttons changed."""
    responses = [result.response, *result.followups]
    messages = [Message(response.message) for response in responses if response]
    if clicked and len(messages) > 1 and _is_same_card(messages[0], clicked):
        del messages[0]
    return Seen(result, messages)


def _is_same_card(now: Message, before: Message) -> bool:
    return now.sent.id == before.sent.id and now.card_source == before.card_source
