"""Decorators that describe a command's option and make the option autocomplete.

@app_commands.command(description="Stonetop: seek food in the wild")
@options.character
@option("stat", "The stat to roll", ["STR", "DEX"])
async def forage(self, interaction, stat: str, character: str | None = None): ...
"""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import TypeVar, cast

import discord
from discord import app_commands

from bot.common import autocomplete
from bot.core import names
from bot.core.turn import Suggester, Turn
from bot.ui.cog import Bot
from bot.ui.context import actor_of, filled_in, place_of
from bot.ui.runner import Runner
from bot.ui.suggestions import Choices, choices, suggested

T = TypeVar("T")
NameSource = Callable[[Runner, discord.Interaction], Awaitable[Iterable[str]]]


def option(name: str, description: str, offer: Suggester | Sequence[str] | None = None) -> Callable[[T], T]:
    """Describe an option, and autocomplete the option if `offer` is given.

    `offer` is a fixed list of names, or a function of the campaign and the command's other options.
    """
    if offer is None:
        return _described(name, description)

    async def source(runner: Runner, interaction: discord.Interaction) -> Iterable[str]:
        if isinstance(offer, Sequence):
            return offer
        owner = None
        if interaction.command:
            owner = runner.app.games.owner(interaction.command.qualified_name)

        def names_in_campaign(turn: Turn) -> list[str]:
            if owner and owner.key != turn.game.key:  # The command would be refused in this campaign.
                return []
            return list(offer(turn, _typed_options(interaction)))

        return await runner.query(interaction, names_in_campaign)

    return sourced_option(name, description, source)


def sourced_option(name: str, description: str, source: NameSource) -> Callable[[T], T]:
    """Describe an option whose suggestions need more than the campaign, such as the server's channels."""

    async def suggest(interaction: discord.Interaction, typed: str) -> Choices:
        offered = await source(cast(Bot, interaction.client).runner, interaction)
        return choices(names.complete(typed, offered))

    def decorate(command: T) -> T:
        command = _described(name, description)(command)
        return suggested(name, suggest)(command)

    return decorate


def _described(name: str, description: str) -> Callable[[T], T]:
    def decorate(command: T) -> T:
        # Call `describe` afresh for each command. discord.py adds a command's other descriptions to the
        # dict that `describe` holds, so a shared decorator would leak them into other commands.
        return app_commands.describe(**{name: description})(command)

    return decorate


def _typed_options(interaction: discord.Interaction) -> dict[str, str]:
    """The options that the user has filled in so far, by name."""
    return {part["name"]: str(part["value"]) for part in filled_in(interaction) if part["value"] != ""}


async def _campaign_names(runner: Runner, interaction: discord.Interaction) -> Iterable[str]:
    return await runner.app.campaigns_on(place_of(interaction), actor_of(interaction))


# Options that many commands share.
campaign = sourced_option(
    "campaign", "Which of this server's campaigns; by default, this channel's", _campaign_names
)
character = option("character", "Who acts; by default, your active character", autocomplete.controlled)
group = option("group", "Which part of a split party; by default, yours", autocomplete.groups)
member = option("member", "In a group follower: a name, a number or all", autocomplete.members)
say = option("say", "A line of fiction to show with the roll")
by = option("by", "Change a number by this much, such as -2")
