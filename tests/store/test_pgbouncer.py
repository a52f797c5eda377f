"""Through a pooler in transaction mode, where no two transactions need share a session."""

import asyncio

import pytest

from bot.store.database import Database
from bot.store.maintenance import backups
from tests.support import pgbouncer, postgres
from tests.support.desk import Desk, win

pytestmark = postgres.needed


@pytest.fixture
def pooled_url(database_url):
    with pgbouncer.pooling(database_url) as url:
        yield url


async def test_turns_at_once_are_all_kept_and_every_backup_holds_them(pooled_url, tmp_path):
    async with Desk(pooled_url) as desk:
        await desk.start()
        await asyncio.gather(*(desk.play(win) for _ in range(20)))
        assert await desk.marbles() == [25, 25]
        # More backups than the pool has connections, so that some connection streams the same tables twice.
        for number in range(7):
            backup = await backups.back_up(desk.database, tmp_path / f"{number}.db")
        await desk.play(win)
        await backups.restore(desk.database, backup)
        assert await desk.marbles() == [25, 25]


async def test_more_processes_than_the_pool_has_connections_start_together_and_leave_no_lock(
    pooled_url, database_url
):
    databases = [Database(pooled_url) for _ in range(6)]
    async with asyncio.timeout(60):
        await asyncio.gather(*(database.open() for database in databases))
    await asyncio.gather(*(database.close() for database in databases))
    locks = """SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database
        WHERE locktype = 'advisory' AND datname = current_database()"""
    assert postgres.execute(locks, database_url) == []


async def test_the_lock_has_one_holder_even_where_idle_transactions_are_ended(pooled_url, database_url):
    name = database_url.rpartition("/")[2]
    postgres.execute(f"ALTER DATABASE {name} SET idle_in_transaction_session_timeout = '500ms'")
    steps = []

    async def hold_the_lock():
        database = Database(pooled_url)
        async with database.exclusive():
            steps.append("in")
            await asyncio.sleep(1)
            steps.append("out")
        await database.close()

    async with asyncio.timeout(60):
        await asyncio.gather(hold_the_lock(), hold_the_lock())
    assert steps == ["in", "out", "in", "out"]
