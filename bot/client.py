"""The bot, wired together."""

import asyncio
import pkgutil
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn, cast

import discord
from discord import app_commands
from discord.ext import commands

import cogs
from bot.app import upkeep
from bot.app.app import App
from bot.app.games import Games
from bot.core.dice.source import Dice, SystemDice
from bot.core.refusal import Refusal
from bot.games.other.game import OTHER
from bot.games.stonetop.game import STONETOP
from bot.games.winters_bones.game import WINTERS_BONES
from bot.settings import Settings
from bot.store.database import Database
from bot.ui import clicks, command_picker, command_sync, transport
from bot.ui.cog import Bot
from bot.ui.context import clean_input
from bot.ui.live.keeper import Keeper
from bot.ui.runner import Runner

__all__ = ["create_bot"]

_GRACE = 8  # seconds to finish what is in hand when stopping; Docker allows ten
_SYNC_PATIENCE = 10  # seconds, after which the bot comes online and the sync goes on beside it


def create_bot(settings: Settings, dice: Dice | None = None) -> Bot:
    """Build the bot, which does no I/O until it logs in. Every game die is drawn from `dice`."""
    games = Games([STONETOP, WINTERS_BONES, OTHER], settings.games)
    app = App(Database(settings.database_url), dice if dice is not None else SystemDice(), games)
    return _Haversack(settings, app)


async def load_cogs(bot: Bot) -> None:
    for module in pkgutil.iter_modules(cogs.__path__, "cogs."):
        # Not `load_extension`, which would run each module afresh for every bot.
        await import_module(module.name).setup(bot)
    command_picker.trim(bot)


class _Tree(app_commands.CommandTree["_Haversack"]):
    async def interaction_check(self, interaction: discord.Interaction[Bot], /) -> bool:
        self.client.take_in_hand()
        clean_input(interaction)
        return True

    async def on_error(
        self, interaction: discord.Interaction[Bot], error: app_commands.AppCommandError, /
    ) -> None:
        async def fail() -> NoReturn:
            games = self.client.app.games
            owner = games.owner(cast(dict[str, str], interaction.data or {}).get("name", ""))
            if owner and (way_back := games.way_back(owner)):  # Discord may still be offering its commands
                raise Refusal(way_back)
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("Your Discord has an old copy of that command. Reload Discord and try again.")
            raise error

        if interaction.type is not discord.InteractionType.autocomplete:
            await self.client.runner.respond(interaction, fail, private=True)


class _Haversack(Bot):
    def __init__(self, settings: Settings, app: App) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            # Whatever the application's own settings, no command appears on a server that the bot is not on.
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            max_ratelimit_timeout=transport.LONGEST_WAIT,
            shard_count=settings.shard_count or 1,
        )
        self.shard_ids = settings.shard_ids
        self._in_hand: set[asyncio.Task[Any]] = set()
        self._syncing: asyncio.Task[None] | None = None
        self._keeper = Keeper(app, self)
        app.listeners.append(self._keeper.listen)
        self.app, self.runner = app, Runner(app, settings.rate_limit, self._keeper)

    async def setup_hook(self) -> None:
        await self.app.database.open()
        await upkeep.before_serving(self.app)
        await load_cogs(self)
        await self._keeper.catch_up()
        tried = asyncio.Event()
        self._syncing = asyncio.create_task(command_sync.keep_trying(self, tried))
        with suppress(TimeoutError):
            await asyncio.wait_for(tried.wait(), _SYNC_PATIENCE)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self.take_in_hand()
        await clicks.route(self.runner, interaction)

    def take_in_hand(self) -> None:
        """Have `close` wait for the current task, so that a change that is saved is also answered."""
        if task := asyncio.current_task():
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)

    async def close(self) -> None:
        try:
            if not isinstance(self.loop, asyncio.AbstractEventLoop):
                await self.__aenter__()  # discord.py cannot close a sharded client that was never set up
            if self._syncing and self._syncing.cancel():
                await asyncio.wait([self._syncing])
            await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
            if self._in_hand:
                await asyncio.wait(self._in_hand, timeout=_GRACE)
            await self._keeper.close()
            await super().close()
        finally:
            await self.app.close()
