"""The running bot's heartbeat: a file that the bot rewrites, and that `haversack health` reads."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path

from bot.cli.health import SECONDS_BETWEEN_REPORTS, WELL
from bot.store import metadata
from bot.store.database import StoreError
from bot.ui.cog import Bot

log = logging.getLogger(__name__)


async def keep_reporting(bot: Bot, file: Path) -> None:
    """Report until cancelled. A stuck bot shows as a report that has grown old."""
    try:
        while True:
            report = await _current_report(bot)
            _write(file, report)
            if report == WELL:
                await asyncio.sleep(SECONDS_BETWEEN_REPORTS)
            else:
                await asyncio.sleep(1)  # so that a recovery shows promptly
    finally:
        _remove(file)


async def _current_report(bot: Bot) -> str:
    connected = {number for number, shard in bot.shards.items() if not shard.is_closed()}
    expected = set(bot.shard_ids or range(bot.shard_count or 1))
    missing = expected - connected
    if missing:
        return f"Not connected to Discord: shard {', '.join(map(str, sorted(missing)))}."
    try:
        # No such memo is ever stored. The read only shows that the database answers.
        await bot.app.database.read(lambda db: metadata.recall(db, "health"))
    except StoreError as error:
        return f"Database trouble: {error}"
    return WELL


def _write(file: Path, report: str) -> None:
    """Replace the file in one step, so that a reader never sees half a report."""
    draft = file.with_name(f"{file.name}.new")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(report, encoding="utf-8")
        draft.replace(file)
    except OSError as error:
        log.warning("Cannot write HEALTH_FILE: %s", error)


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()
