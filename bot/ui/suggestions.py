"""Autocomplete.

A Discord client may send a suggestion's name in place of its value, so the name and the value must mean the
same to the command.
"""

import logging
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar, cast

import discord
from discord import app_commands

from bot.core.refusal import Refusal
from bot.core.text import clip
from bot.store.database import StoreError
from bot.ui import transport
from bot.ui.cog import Bot

log = logging.getLogger(__name__)

T = TypeVar("T")
Choices = list[app_commands.Choice[str]]
Suggest = Callable[[discord.Interaction, str], Awaitable[Choices]]

# Discord's limits.
MOST_CHOICES = 25
LONGEST_CHOICE = 100

_PREVIEW_ARROW = "⇒"


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Drop the traceback that discord.py logs when suggestions cannot be sent, as when they are late."""
    if not record.exc_info:
        return True
    _, error, _ = record.exc_info
    return not isinstance(error, transport.TransportError)


logging.getLogger("discord.app_commands.tree").addFilter(_is_worth_logging)


def choices(names: Iterable[str]) -> Choices:
    """Offer names within Discord's limits. A name that is cut short is still found, as a prefix."""
    shortened = [name[:LONGEST_CHOICE].rstrip() for name in names]
    distinct = list(dict.fromkeys(shortened))
    return [app_commands.Choice(name=name, value=name) for name in distinct[:MOST_CHOICES]]


def with_preview(typed: str, reading: str) -> Choices:
    """Offer the typed text, followed by how it is read. The command must apply `without_preview`."""
    if len(typed) > LONGEST_CHOICE:
        return []  # choosing the suggestion would send only the start of the text
    reading = reading.removeprefix(f"{typed} · ")  # a reading may begin by repeating the typed text
    name = clip(f"{typed} {_PREVIEW_ARROW} {reading}", LONGEST_CHOICE)
    if _PREVIEW_ARROW not in name:  # the text is so long that the arrow was clipped off
        name = typed
    return [app_commands.Choice(name=name, value=typed)]


def without_preview(sent: str) -> str:
    """The text that was typed, whether the client sent a suggestion's value or its name."""
    typed, _, _ = sent.partition(_PREVIEW_ARROW)
    return typed.strip()


def suggested(option: str, suggest: Suggest) -> Callable[[T], T]:
    """Make an option autocomplete. After a refusal or a database error, nothing is suggested."""

    async def autocomplete(interaction: discord.Interaction, typed: str) -> Choices:
        suggestions = []
        try:
            cast(Bot, interaction.client).runner.autocomplete_limit.count(interaction.user.id)
            suggestions = await suggest(interaction, typed)
        except Refusal:
            pass
        except StoreError as error:
            log.warning("Could not suggest: %s", error)

        # Send the suggestions here, so that the request goes through the transport like every other.
        try:
            await transport.call(lambda: interaction.response.autocomplete(suggestions))
        except transport.TransportError as error:
            log.info("Could not suggest: %s", error)
            raise  # If this function returned, discord.py would send the suggestions again.
        return suggestions

    return app_commands.autocomplete(**{option: autocomplete})
