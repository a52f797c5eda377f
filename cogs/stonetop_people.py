"""Stonetop's villagers and neighbours."""

import discord
from discord import app_commands

from bot.games.stonetop.people import npc as rules
from bot.ui.cog import Bot, Cog
from bot.ui.option_limits import Name
from bot.ui.options import option


class StonetopPeople(Cog):
    @app_commands.command(description="Stonetop: make up a name and a trait for a villager or a neighbour")
    @option("name", "Their name, if they have one already")
    @option("home", "Where they live; by default, in the steading", rules.suggested_homes)
    async def npc(
        self, interaction: discord.Interaction, name: Name | None = None, home: Name | None = None
    ) -> None:
        await self.commit(interaction, lambda turn: rules.make_up(turn, name, home), private=True)


async def setup(bot: Bot) -> None:
    await bot.add_cog(StonetopPeople(bot))
