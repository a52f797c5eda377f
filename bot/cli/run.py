"""`haversack run`: connect to Discord and serve until stopped."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

from pydantic import SecretStr

from bot.cli import first_run
from bot.cli.connection import NO_TOKEN, DiscordInfo, explaining_failures, reach
from bot.cli.errors import CommandError
from bot.settings import ENV_FILE, Settings
from bot.store.engines import permissions

log = logging.getLogger(__name__)

_NEW_OBJECTS_BETWEEN_COLLECTIONS = 3000


def run(settings: Settings) -> int:
    if ENV_FILE.is_file():
        permissions.tighten(ENV_FILE)
    on_a_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    token = settings.discord_token
    if token is None:
        if not on_a_terminal:
            raise CommandError(NO_TOKEN)
        token = first_run.ask_for_token(settings)
    if on_a_terminal and settings.games is None and first_run.is_first_run(settings):
        settings = settings.model_copy(update={"games": first_run.choose_games()})
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_start(settings, token))
    log.info("Stopped")
    return 0


async def _start(settings: Settings, token: SecretStr) -> None:
    _stop_on_sigterm()
    info = await reach(settings, token)
    await _serve(settings, token, info)


async def _serve(settings: Settings, token: SecretStr, info: DiscordInfo) -> None:
    # These imports take a second, and neither a question nor an error message should wait for them.
    from bot.cli.heartbeat import keep_reporting
    from bot.cli.logs import start_logging
    from bot.client import create_bot

    start_logging(settings.log_level, token)
    for fault in info.portal_faults:
        log.warning(fault)
    if settings.shard_count is None:
        settings = settings.model_copy(update={"shard_count": info.recommended_shards})
    async with create_bot(settings) as bot:
        with explaining_failures(settings):
            await bot.login(token.get_secret_value())
            _tune_garbage_collector()
            print(f"Invite {info.application.name} to a server with this link:\n{info.invite_link}")
            print("Then type /help there. Ctrl+C stops the bot.")
            heartbeat = None
            if settings.health_file:
                heartbeat = asyncio.create_task(keep_reporting(bot, settings.health_file))
            try:
                await bot.connect()
            finally:
                if heartbeat:
                    heartbeat.cancel()


def _tune_garbage_collector() -> None:
    """Exempt the objects loaded so far from collection, and collect less often.

    Those objects stay for good, and a burst of commands would have the collector walk them again and again.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(_NEW_OBJECTS_BETWEEN_COLLECTIONS)


def _stop_on_sigterm() -> None:
    """Make SIGTERM cancel the current task, as Ctrl+C does. Windows has no such signal to handle."""
    serving = asyncio.current_task()
    if sys.platform != "win32" and serving is not None:
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
