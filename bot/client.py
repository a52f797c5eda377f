"""The bot, wired together."""

import asyncio
import logging
import pkgutil
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn, cast

import discord
from discord import app_commands
from discord.ext import commands
from yarl import URL

import cogs
from bot.app import upkeep
from bot.app.app import App
from bot.app.games import Games
from bot.app.retention import Retention
from bot.core.dice.source import Dice, SystemDice
from bot.core.refusal import Refusal
from bot.games.other.game import OTHER
from bot.games.stonetop.game import STONETOP
from bot.games.winters_bones.game import WINTERS_BONES
from bot.settings import Settings
from bot.store.database import Database
from bot.ui import (
    clicks,
    command_picker,
    command_sync,
    hidden_channels,
    option_limits,
    transport,
    user_install,
)
from bot.ui.admission import Admission
from bot.ui.cog import Bot
from bot.ui.context import clean_input
from bot.ui.gateway import ShardConnection
from bot.ui.live.keeper import Keeper
from bot.ui.runner import Runner

__all__ = ["create_bot"]

log = logging.getLogger(__name__)

_SECONDS_TO_FINISH = 8  # for the interactions in progress when the bot stops; Docker allows ten
_SECONDS_TO_SYNC = 10  # after this the bot comes online, and the command sync continues in the background


def create_bot(settings: Settings, dice: Dice | None = None) -> Bot:
    """Build the bot, which does no I/O until it logs in. Every game die is drawn from `dice`."""
    return _Haversack(settings, create_app(settings, dice))


def create_app(settings: Settings, dice: Dice | None = None) -> App:
    """Build the part of the bot that knows no Discord."""
    games = all_games(played=settings.games)
    if dice is None:
        dice = SystemDice()
    database = Database(settings.database_url, backup_dir=settings.backup_dir)
    return App(database, dice, games, retention=Retention(settings.backup_days, settings.removed_server_days))


def all_games(played: list[str] | None = None) -> Games:
    """Every game that Haversack has. `played` has the keys from the `GAMES` setting."""
    return Games([STONETOP, WINTERS_BONES, OTHER], played)


async def load_cogs(bot: Bot) -> None:
    for module in pkgutil.iter_modules(cogs.__path__, "cogs."):
        # `load_extension` is not used, as it would execute each module again for every bot.
        await import_module(module.name).setup(bot)
    command_picker.trim(bot)
    user_install.offer_commands(bot)


def _log_arrival(interaction: discord.Interaction) -> None:
    """Log what kind of interaction came, and where. Options and a button's id may hold what was typed."""
    if not log.isEnabledFor(logging.DEBUG):
        return
    kind = interaction.type.name
    if interaction.command:
        kind += f" /{interaction.command.qualified_name}"
    log.debug("Interaction %d on server %s: %s", interaction.id, interaction.guild_id, kind)


class _Tree(app_commands.CommandTree["_Haversack"]):
    async def interaction_check(self, interaction: discord.Interaction[Bot], /) -> bool:
        """Prepare for a command or an autocomplete. discord.py calls this method before each."""
        self.client.track_for_shutdown()
        clean_input(interaction)
        return await option_limits.allows(self.client.runner, interaction)

    async def on_error(
        self, interaction: discord.Interaction[Bot], error: app_commands.AppCommandError, /
    ) -> None:
        """Answer a command that discord.py could not run, with a refusal or else an apology."""
        if interaction.type is discord.InteractionType.autocomplete:
            return

        async def task() -> NoReturn:
            games = self.client.app.games
            data = cast(dict[str, str], interaction.data or {})
            owner = games.owner(data.get("name", ""))
            if owner and owner.key in games.left_out:  # Discord may still be offering the game's commands
                raise Refusal(games.how_to_switch_on(owner))
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("Your Discord has an old copy of that command. Reload Discord and try again.")
            raise error

        await self.client.runner.respond(interaction, task, private=True)


class _Haversack(Bot):
    def __init__(self, settings: Settings, app: App) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,  # required, though the bot has only slash commands
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            # Only the commands in `user_install` can appear on a server that the bot is not on.
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,  # no cache of messages
            max_ratelimit_timeout=transport.LONGEST_WAIT,
            shard_count=settings.shard_count or 1,
        )
        self.shard_ids = settings.shard_ids
        self._tracked_tasks: set[asyncio.Task[Any]] = set()
        self._sync_task: asyncio.Task[None] | None = None
        hidden_channels.watch(self)
        self._keeper = Keeper(app, self)
        app.listeners.append(self._keeper.listen)
        self.app = app
        self.admission = Admission(app, settings.servers)
        self.runner = Runner(app, settings.rate_limit, self._keeper)

    async def setup_hook(self) -> None:
        """Get ready to serve. discord.py calls this method after logging in, and before connecting."""
        await self.app.database.open()
        await upkeep.before_serving(self.app)
        await load_cogs(self)
        await self._keeper.catch_up()
        first_try_over = asyncio.Event()
        self._sync_task = asyncio.create_task(command_sync.sync_until_done(self, first_try_over))
        with suppress(TimeoutError):
            await asyncio.wait_for(first_try_over.wait(), _SECONDS_TO_SYNC)

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        """Connect one shard. discord.py calls this method for each shard, with its default gateway."""
        await ShardConnection(self, shard_id).launch(is_first_shard=initial)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Answer buttons, menus and forms. discord.py itself hands slash commands to the cogs."""
        self.track_for_shutdown()
        _log_arrival(interaction)
        await clicks.route(self.runner, interaction)

    def track_for_shutdown(self) -> None:
        """Have `close` wait for the current task, so that a change that is saved is also answered."""
        task = asyncio.current_task()
        if task is not None:
            self._tracked_tasks.add(task)
            task.add_done_callback(self._tracked_tasks.discard)

    async def close(self) -> None:
        """Finish the interactions in progress, and release Discord and the database."""
        try:
            was_set_up = isinstance(self.loop, asyncio.AbstractEventLoop)  # until then, `loop` is a stub
            if not was_set_up:
                await self.__aenter__()  # discord.py cannot close a sharded client that was never set up
            if self._sync_task and not self._sync_task.done():
                self._sync_task.cancel()
                await asyncio.wait([self._sync_task])
            # Disconnect first, so that no new interaction arrives while the others finish.
            await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
            if self._tracked_tasks:
                await asyncio.wait(self._tracked_tasks, timeout=_SECONDS_TO_FINISH)
            await self._keeper.close()
            await super().close()
        finally:
            await self.app.close()
