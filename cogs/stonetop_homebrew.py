"""Stonetop's moves of the table's own."""

import discord
from discord import app_commands

from bot.games.stonetop import autocomplete
from bot.games.stonetop.moves import homebrew as rules
from bot.ui.cog import Bot, Cog
from bot.ui.option_limits import Name
from bot.ui.options import option


class StonetopHomebrew(Cog):
    homebrew = app_commands.Group(name="homebrew", description="Stonetop: moves of the table's own")

    @homebrew.command(description="Stonetop: write a move, such as a love letter")
    @option("name", "What to call it; a name that is there already opens it for changes")
    @option("stat", "What it rolls; by default the roller picks, if it has outcomes", rules.ROLLED_WITH)
    @option("xp", "False if a miss marks no XP")
    async def add(
        self, interaction: discord.Interaction, name: Name, stat: Name | None = None, xp: bool | None = None
    ) -> None:
        await self.commit(interaction, lambda turn: rules.add(turn, name, stat, xp))

    @homebrew.command(description="Stonetop: take a move of the table's own out of the campaign")
    @option("name", "Which", autocomplete.homebrew)
    async def remove(self, interaction: discord.Interaction, name: Name) -> None:
        await self.commit(interaction, lambda turn: rules.remove(turn, name))


async def setup(bot: Bot) -> None:
    await bot.add_cog(StonetopHomebrew(bot))
