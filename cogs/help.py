"""/help."""

from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import app_commands

from bot.core.card import Card, Section
from bot.core.common import guidance
from bot.core.game import Game
from bot.core.text import code
from bot.store.campaigns import NoCampaign
from bot.store.turns import Outcome
from bot.ui import catalog
from bot.ui.cog import Bot, Cog
from bot.ui.options import sourced_option
from bot.ui.runner import Runner


async def _games_here(runner: Runner, interaction: discord.Interaction) -> list[Game[Any]]:
    try:
        return [await runner.read(interaction, lambda turn: turn.game)]
    except NoCampaign:
        return list(runner.games.values())


async def _rules_here(runner: Runner, interaction: discord.Interaction) -> Mapping[str, str]:
    try:
        return await runner.read(interaction, guidance.topics_here)
    except NoCampaign:
        return guidance.topics(runner.games.values())


async def _topics(runner: Runner, interaction: discord.Interaction) -> Iterable[str]:
    games = await _games_here(runner, interaction)
    return [*catalog.usages(interaction.client, games), *await _rules_here(runner, interaction)]


class Help(Cog):
    async def cog_load(self) -> None:
        self.runner.shortcuts["help"] = lambda interaction, _: self._next_step(interaction)
        self.runner.shortcuts["commands"] = lambda interaction, _: self._commands(interaction)

    @app_commands.command(description="Your next step here, or any command, move, item, Calling or ruling")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @sourced_option("topic", "What to explain", _topics)
    async def help(self, interaction: discord.Interaction, topic: str | None = None) -> None:
        if topic is None:
            await self._next_step(interaction)
            return

        async def task() -> Card:
            games = await _games_here(self.runner, interaction)
            rules = await _rules_here(self.runner, interaction)
            return guidance.explain(topic, rules, catalog.usages(self.bot, games))

        await self.runner.respond(interaction, task, private=True)

    async def _next_step(self, interaction: discord.Interaction) -> None:
        async def task() -> Outcome | Card:
            try:
                return await self.runner.look(interaction, guidance.next_step)
            except NoCampaign as why:
                return guidance.without_campaign(str(why), self.runner.games.values())

        await self.runner.respond(interaction, task, private=True)

    async def _commands(self, interaction: discord.Interaction) -> None:
        async def task() -> Card:
            chapters = catalog.chapters(self.bot, await _games_here(self.runner, interaction))
            sections = [
                Section(title, [" ".join(code(f"/{command.qualified_name}") for command in commands)])
                for title, commands in chapters.items()
            ]
            return Card("All commands", sections=sections, footer="/help topic explains each.", private=True)

        await self.runner.respond(interaction, task, private=True)


async def setup(bot: Bot) -> None:
    await bot.add_cog(Help(bot))
