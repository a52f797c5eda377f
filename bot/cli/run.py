"""`haversack run`: connect to Discord and serve until stopped."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

from pydantic import SecretStr

from bot.cli import first_run
from bot.cli.connection import NO_TOKEN, Reached, explained, reach
from bot.cli.errors import CommandError
from bot.cli.logs import start_logging
from bot.settings import Settings

log = logging.getLogger(__name__)


def run(settings: Settings) -> int:
    token, on_a_terminal = settings.discord_token, sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
    if token is None:
        if not on_a_terminal:
            raise CommandError(NO_TOKEN)
        token = first_run.walk_through(settings)
    if on_a_terminal and settings.games is None and first_run.is_new(settings):
        settings = settings.model_copy(update={"games": first_run.choose_games()})
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_start(settings, token))
    log.info("Stopped")
    return 0


async def _start(settings: Settings, token: SecretStr) -> None:
    _stop_on_sigterm()
    reached = await reach(settings, token)
    start_logging(settings.log_level, token)
    for fault in reached.faults:
        log.warning(fault)
    await _serve(settings, token, reached)


async def _serve(settings: Settings, token: SecretStr, reached: Reached) -> None:
    # Loading the bot takes a second, which a question or a refusal should not wait for.
    from bot.cli.heartbeat import keep_reporting
    from bot.client import create_bot

    shard_count = settings.shard_count or reached.shard_count
    async with create_bot(settings.model_copy(update={"shard_count": shard_count})) as bot:
        with explained(settings):
            await bot.login(token.get_secret_value())
            _collect_less()
            print(f"Invite {reached.application.name} to a server with this link:\n{reached.invite}")
            print("Then type /help there. Ctrl+C stops the bot.")
            file = settings.health_file
            reporting = asyncio.create_task(keep_reporting(bot, file)) if file else None
            try:
                await bot.connect()
            finally:
                if reporting:
                    reporting.cancel()


def _collect_less() -> None:
    """What is loaded by now stays for good, and a burst would have the collector walk it again and again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(3000)


def _stop_on_sigterm() -> None:
    """Stop as for Ctrl+C, by cancelling this task. Windows has no such signal to handle."""
    if sys.platform != "win32" and (serving := asyncio.current_task()):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
