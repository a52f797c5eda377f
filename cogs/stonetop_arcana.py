"""Stonetop's arcana."""

import discord
from discord import app_commands

from bot.common import autocomplete
from bot.games.stonetop.arcana import commands, own
from bot.games.stonetop.moves.homebrew import ROLLED_WITH
from bot.ui.cog import Bot, Cog
from bot.ui.option_limits import Name
from bot.ui.options import option


class StonetopArcana(Cog):
    arcanum = app_commands.Group(name="arcanum", description="Stonetop: arcana, and their mysteries")

    @arcanum.command(description="Stonetop: put an arcanum in an inventory, and post its front (GM)")
    @option("name", "The name on its front or on its back", commands.names_to_give)
    @option("character", "Who finds it", autocomplete.in_play)
    @option("back", "True lets the players read its back at once")
    async def give(
        self, interaction: discord.Interaction, name: Name, character: Name | None = None, back: bool = False
    ) -> None:
        await self.commit(
            interaction, lambda turn: commands.give(turn, name, character, show_back=back), private=True
        )

    @arcanum.command(description="Stonetop: an arcanum's card, to mark, unlock and use")
    @option("name", "Which; a GM can also read one that is not in play", commands.names_to_show)
    @option("character", "Whose", autocomplete.everyone)
    async def show(
        self, interaction: discord.Interaction, name: Name | None = None, character: Name | None = None
    ) -> None:
        await self.read_only(interaction, lambda turn: commands.show(turn, name, character), private=True)

    @arcanum.command(description="Stonetop: write an arcanum of your own (GM)")
    @option("name", "The name on its front; a name that is there already opens it for changes", own.own_names)
    @option("stat", "What its move rolls; by default the roller picks, if it has outcomes", ROLLED_WITH)
    async def add(self, interaction: discord.Interaction, name: Name, stat: Name | None = None) -> None:
        await self.commit(interaction, lambda turn: own.add(turn, name, stat), private=True)

    @arcanum.command(description="Stonetop: take an arcanum of your own out of the campaign (GM)")
    @option("name", "Which", own.own_names)
    async def remove(self, interaction: discord.Interaction, name: Name) -> None:
        await self.commit(interaction, lambda turn: own.remove(turn, name), private=True)


async def setup(bot: Bot) -> None:
    await bot.add_cog(StonetopArcana(bot))
