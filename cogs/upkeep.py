"""Chores that look after the database. Each chore runs when the bot starts, and then at intervals."""

import discord
from discord.ext import tasks

from bot.app import removed_servers, upkeep
from bot.ui import invitation
from bot.ui.cog import Bot, Cog
from bot.ui.context import is_where_bot_is_not_installed
from bot.ui.installations import Installations


class Upkeep(Cog):
    async def cog_load(self) -> None:
        self._upkeep = upkeep.Upkeep(self.app)
        for chore in (self.prune, self.back_up, self.finish_jobs, self.save_posts):
            chore.start()

    async def cog_unload(self) -> None:
        for chore in (self.prune, self.back_up, self.finish_jobs, self.save_posts, self.review_servers):
            chore.cancel()

    @tasks.loop(hours=6)
    async def prune(self) -> None:
        await self._upkeep.prune()

    @tasks.loop(hours=1)
    async def back_up(self) -> None:
        await self._upkeep.back_up()

    @tasks.loop(minutes=2)
    async def finish_jobs(self) -> None:
        await self._upkeep.finish_jobs()

    @tasks.loop(minutes=2)
    async def save_posts(self) -> None:
        await self.app.posted_cards.save()

    # Servers that remove the bot

    @tasks.loop(hours=6)
    async def review_servers(self) -> None:
        assert self.bot.application_id is not None  # The bot has logged in.
        await removed_servers.review(self.app, Installations(self.bot), self.bot.application_id)

    @Cog.listener()
    async def on_ready(self) -> None:
        """Until the gateway has listed the bot's servers, every server would look missing."""
        if not self.review_servers.is_running():
            self.review_servers.start()

    @Cog.listener()
    async def on_guild_remove(self, server: discord.Guild) -> None:
        """discord.py reports an outage as another event, `on_guild_unavailable`."""
        await removed_servers.note_removal(self.app, server.id)

    @Cog.listener()
    async def on_guild_join(self, server: discord.Guild) -> None:
        await removed_servers.note_presence(self.app, server.id)

    @Cog.listener()
    async def on_guild_available(self, server: discord.Guild) -> None:
        """A server that invited the bot back while the gateway was disconnected arrives as this event.

        At start, every server arrives as this event, and the first review then checks all servers together.
        """
        if self.review_servers.is_running():
            await removed_servers.note_presence(self.app, server.id)

    @Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """A server can have the bot's commands without the bot's user."""
        if interaction.guild_id is None or interaction.type is discord.InteractionType.autocomplete:
            return
        if is_where_bot_is_not_installed(interaction):
            return
        if invitation.is_uninvited(interaction):
            await removed_servers.note_presence(self.app, interaction.guild_id)


async def setup(bot: Bot) -> None:
    await bot.add_cog(Upkeep(bot))
