"""Chores that look after the database. Each chore runs when the bot starts, and then at intervals."""

from discord.ext import tasks

from bot.app import upkeep
from bot.ui.cog import Bot, Cog


class Upkeep(Cog):
    async def cog_load(self) -> None:
        self._upkeep = upkeep.Upkeep(self.app)
        for chore in (self.prune, self.back_up, self.finish_jobs, self.save_posts):
            chore.start()

    async def cog_unload(self) -> None:
        for chore in (self.prune, self.back_up, self.finish_jobs, self.save_posts):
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


async def setup(bot: Bot) -> None:
    await bot.add_cog(Upkeep(bot))
