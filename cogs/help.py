"""/help."""

from collections.abc import Iterable, Mapping

import discord
from discord import app_commands

from bot.common import help
from bot.common.help import topic_cards
from bot.core.card import Card
from bot.core.game import Game
from bot.core.recording import Played
from bot.core.refusal import NoCampaign
from bot.ui import command_index
from bot.ui.cog import Bot, Cog
from bot.ui.option_limits import Name
from bot.ui.options import sourced_option
from bot.ui.runner import Runner


async def _games_and_topics(
    runner: Runner, interaction: discord.Interaction
) -> tuple[list[Game], Mapping[str, str]]:
    """The campaign's game and that game's help topics. Outside a campaign, every game and every topic."""
    try:
        return await runner.query(interaction, lambda turn: ([turn.game], help.topics([turn.game], turn)))
    except NoCampaign:
        games = list(runner.app.games.values())
        return games, help.topics(games)


async def _topic_names(runner: Runner, interaction: discord.Interaction) -> Iterable[str]:
    games, topics = await _games_and_topics(runner, interaction)
    return [*command_index.usages(interaction.client, games), *topics]


class HelpCommands(Cog):
    async def cog_load(self) -> None:
        self.on_shortcut("help", lambda interaction, _: self._show_next_step(interaction))
        self.on_shortcut(
            topic_cards.TOPIC_PAGE, self._turn_topic_page, accepts=topic_cards.TOPIC_PAGE_ARGUMENT
        )
        self.on_shortcut(
            topic_cards.COMMANDS_PAGE, self._list_commands, accepts=topic_cards.COMMANDS_PAGE_ARGUMENT
        )

    @app_commands.command(description="Your next step here, or any command, rule, item or button")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @sourced_option("topic", "What to explain", _topic_names)
    async def help(self, interaction: discord.Interaction, topic: Name | None = None) -> None:
        if topic is None:
            await self._show_next_step(interaction)
            return

        async def task() -> Card:
            games, topics = await _games_and_topics(self.runner, interaction)
            whole_card = help.explain(topic, topics, command_index.usages(self.bot, games))
            return topic_cards.topic_page(whole_card)

        await self.runner.respond(interaction, task, private=True)

    async def _show_next_step(self, interaction: discord.Interaction) -> None:
        async def task() -> Played | Card:
            try:
                return await self.runner.read_only(interaction, help.next_step)
            except NoCampaign as refusal:
                return help.without_campaign(str(refusal), self.app.games.values())

        await self.runner.respond(interaction, task, private=True)

    async def _turn_topic_page(self, interaction: discord.Interaction, argument: str) -> None:
        async def task() -> Card:
            games, topics = await _games_and_topics(self.runner, interaction)
            return topic_cards.turn_topic_page(argument, topics, command_index.usages(self.bot, games))

        await self.runner.respond(interaction, task, private=True)

    async def _list_commands(self, interaction: discord.Interaction, argument: str) -> None:
        async def task() -> Card:
            games, _ = await _games_and_topics(self.runner, interaction)
            chapters = {}
            for title, commands in command_index.chapters(self.bot, games).items():
                chapters[title] = [f"/{command.qualified_name}" for command in commands]
            return topic_cards.commands_page(chapters, argument)

        await self.runner.respond(interaction, task, private=True)


async def setup(bot: Bot) -> None:
    await bot.add_cog(HelpCommands(bot))
