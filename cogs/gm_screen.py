"""/gm."""

import discord
from discord import app_commands

from bot.common import gm_screen
from bot.core.card import GM_SCREEN
from bot.core.shortcuts import NOTHING, NUMBER
from bot.ui.cog import Bot, Cog


class GmScreen(Cog):
    async def cog_load(self) -> None:
        self.show_on(GM_SCREEN.name, lambda turn, _: gm_screen.screen(turn), accepts=NOTHING)
        self.show_on(gm_screen.OWED, gm_screen.owed, accepts=NUMBER)
        self.show_on(gm_screen.CLOCKS, gm_screen.all_clocks, accepts=NUMBER)
        self.show_on(gm_screen.SECRET_NOTES, gm_screen.secret_notes, accepts=NUMBER)

    @app_commands.command(
        description="GM: your private screen, with what is owed, the fight, clocks and secrets"
    )
    async def gm(self, interaction: discord.Interaction) -> None:
        await self.read_only(interaction, gm_screen.screen, private=True)


async def setup(bot: Bot) -> None:
    await bot.add_cog(GmScreen(bot))
