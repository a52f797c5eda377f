"""/pause."""

import discord
from discord import app_commands

from bot.common import time_out
from bot.core.card import Card
from bot.core.shortcuts import NUMBER
from bot.ui.cog import Bot, Cog


class TimeOutCommands(Cog):
    async def cog_load(self) -> None:
        self.show_on(time_out.SHOW_LISTS, time_out.lists_card, accepts=NUMBER)

    @app_commands.command(description="Call a time out. Nobody is told who called it")
    async def pause(self, interaction: discord.Interaction) -> None:
        # No rule runs, so a time out needs neither a campaign nor the database, and nothing is recorded.
        async def task() -> Card:
            return time_out.time_out_card()

        # A public "thinking…" would show the caller's name.
        await self.runner.respond(interaction, task, private=True)


async def setup(bot: Bot) -> None:
    await bot.add_cog(TimeOutCommands(bot))
