import asyncio
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import update

from bot.store.database import Database, StoreError
from bot.store.maintenance import pruning
from bot.store.schema import entries

pytestmark = pytest.mark.database

HOURS = 3600


async def age(table, days):
    """Make all the history so far that old."""
    then = datetime.now(UTC) - timedelta(days=days)
    await table.bot.app.database.write(lambda db: db.execute(update(entries).values(at=then)))


async def test_undo_lasts_thirty_days_and_the_history_for_ever(yard):
    old = await yard.ann.do("character set", field="marbles", value="9")
    await age(yard, 29)
    await yard.env.advance_time(6 * HOURS)
    await yard.bob.do("undo")
    await age(yard, 31)
    recent = await yard.ann.do("character set", field="scrapes", value="1")
    await yard.env.advance_time(6 * HOURS)
    assert "too old to undo" in await yard.refusal(yard.ann.click(old, "Undo"))
    assert "Marbles 5 → 9" in (await yard.ann.history())
    assert "Ada: Scrapes 1 → 0" in (await yard.ann.press(recent, "Undo")).text


async def test_pruning_happens_at_start_too(yard):
    await age(yard, 31)
    await yard.restart()
    assert await pruning.prune(yard.bot.app.database) == 0


async def test_pruning_outlasts_a_lost_database(yard, monkeypatch):
    async def lost(self, work):
        raise StoreError("gone")

    yard.expects_errors = True  # The daily backup is skipped loudly.
    await age(yard, 31)
    with monkeypatch.context() as patch:
        patch.setattr(Database, "write", lost)
        patch.setattr(Database, "read", lost)
        await yard.env.advance_time(6 * HOURS)
    await yard.env.advance_time(6 * HOURS)
    assert "New kid · Bo is too old to undo" in await yard.gm.refuse("undo")


async def test_two_processes_share_the_work(yard, database_url, monkeypatch):
    monkeypatch.setattr(pruning, "_MOST_ENTRIES_AT_ONCE", 1)
    for marbles in range(10, 18):
        await yard.ann.do("character set", field="marbles", value=str(marbles))
    await age(yard, 31)
    pair = [Database(database_url), Database(database_url)]
    pruned = await asyncio.gather(*map(pruning.prune, pair))
    await asyncio.gather(*(database.close() for database in pair))
    assert sum(pruned) == 10


async def test_the_running_bot_takes_a_backup_unasked(yard):
    await yard.env.advance_time(3600)
    assert len(list(yard.settings.backup_dir.glob("*-daily.db"))) == 1
