"""/forget-me."""

import discord
from discord import app_commands

from bot.app import erasure
from bot.core.card import Card
from bot.ui.cog import Bot, Cog


class PrivacyCommands(Cog):
    async def cog_load(self) -> None:
        self.on_shortcut("forget", self._confirm_erasure)
        self.on_shortcut("cancel", self._cancel)

    @app_commands.command(
        name="forget-me",
        description="Erase your characters, macros and name on this server, or in a DM on every server",
    )
    @app_commands.allowed_contexts(guilds=True, dms=True)
    async def forget_me(self, interaction: discord.Interaction) -> None:
        request = self.app.in_any_game(self.runner.request(interaction))
        await self.runner.respond(interaction, lambda: erasure.ask(self.app, request), private=True)

    async def _confirm_erasure(self, interaction: discord.Interaction, argument: str) -> None:
        request = self.app.in_any_game(self.runner.request(interaction))
        await self.runner.respond(
            interaction, lambda: erasure.forget(self.app, request, argument), private=True
        )

    async def _cancel(self, interaction: discord.Interaction, _: str) -> None:
        """Dismiss any card that asks for confirmation."""

        async def task() -> Card:
            return Card("Cancelled", private=True)

        await self.runner.respond(interaction, task, private=True)


async def setup(bot: Bot) -> None:
    await bot.add_cog(PrivacyCommands(bot))
