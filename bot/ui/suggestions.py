"""Autocomplete. A client may send a suggestion's name in place of its value, so both must mean the same."""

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

MOST_CHOICES, LONGEST_CHOICE = 25, 100
_PREVIEW = "⇒"


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """discord.py logs a traceback when an autocomplete raises. Suggestions that came too late need none."""
    if not record.exc_info:
        return True
    _, error, _ = record.exc_info
    return not isinstance(error, transport.TransportError)


logging.getLogger("discord.app_commands.tree").addFilter(_is_worth_logging)


def choices(found: Iterable[str]) -> Choices:
    """Names to offer, within Discord's limits. One that is cut short still resolves, as a prefix."""
    fitting = dict.fromkeys(one[:LONGEST_CHOICE].rstrip() for one in found)
    return [app_commands.Choice(name=one, value=one) for one in list(fitting)[:MOST_CHOICES]]


def with_preview(typed: str, reading: str) -> Choices:
    """What was typed, shown with how it is read. The command takes it through `without_preview`."""
    if len(typed) > LONGEST_CHOICE:  # choosing it would send only the start of what was typed
        return []
    name = clip(f"{typed} {_PREVIEW} {reading.removeprefix(f'{typed} · ')}", LONGEST_CHOICE)
    return [app_commands.Choice(name=name if _PREVIEW in name else typed, value=typed)]


def without_preview(sent: str) -> str:
    return sent.partition(_PREVIEW)[0].strip()


def suggested(option: str, suggest: Suggest) -> Callable[[T], T]:
    """Make an option autocomplete. Whatever stands in the way, there are simply no suggestions."""

    async def autocomplete(interaction: discord.Interaction, typed: str) -> Choices:
        found = []
        try:
            cast(Bot, interaction.client).runner.keystrokes.count(interaction.user.id)
            found = await suggest(interaction, typed)
        except Refusal:
            pass
        except StoreError as error:
            log.warning("Could not suggest: %s", error)
        try:
            await transport.call(lambda: interaction.response.autocomplete(found))
        except transport.TransportError as error:
            log.info("Could not suggest: %s", error)
            raise  # If this function returned, discord.py would send the suggestions again.
        return found

    return app_commands.autocomplete(**{option: autocomplete})
