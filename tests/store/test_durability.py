"""Killing a process cannot show that a commit reached the disk, so this checks how commits are made."""

import asyncio
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from sqlalchemy import event

from bot.store import jobs
from bot.store.database import StoreError
from bot.store.engines import files, group_commit
from bot.store.engines import postgres as engine
from tests.support import postgres
from tests.support.desk import Desk, win

FULL = 2


async def test_sqlite_waits_for_the_disk_at_every_commit(sqlite_url):
    def pragmas(db):
        return [db.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")]

    async with Desk(sqlite_url) as desk:
        assert await desk.database.write(pragmas) == ["wal", FULL]


@pytest.fixture
async def on_sqlite(sqlite_url, monkeypatch):
    monkeypatch.setattr(group_commit, "_LONGEST_GROUP", 60)
    async with Desk(sqlite_url) as desk:
        await desk.start()
        yield desk


async def test_waiting_turns_share_a_commit_and_none_is_answered_before_it(on_sqlite):
    commits = []
    event.listen(on_sqlite.database._writer.sync_engine, "commit", commits.append)

    async def saved_once_answered():
        await on_sqlite.play(win)
        with closing(sqlite3.connect(on_sqlite.database.file)) as db:
            return db.execute("SELECT count(*) FROM entries WHERE title = 'Win'").fetchone()[0]

    assert await asyncio.gather(*(saved_once_answered() for _ in range(10))) == [10] * 10
    assert len(commits) == 1


async def test_if_a_shared_transaction_is_lost_all_of_its_turns_fail(on_sqlite):
    def as_a_full_disk_may(db):
        db.exec_driver_sql("ROLLBACK")
        raise sqlite3.OperationalError("database or disk is full")

    writes = [on_sqlite.play(win), on_sqlite.play(win), on_sqlite.database.write(as_a_full_disk_may)]
    *lost, later = await asyncio.gather(*writes, on_sqlite.play(win), return_exceptions=True)
    assert all(isinstance(error, StoreError) for error in lost) and later.record
    assert await on_sqlite.marbles() == [6, 6]


async def test_turns_that_are_locked_out_by_another_program_fail_together(sqlite_url, monkeypatch):
    monkeypatch.setattr(files, "LOCK_TIMEOUT", 0.05)
    async with Desk(sqlite_url) as desk:
        await desk.start()
        sent = []

        @event.listens_for(desk.database._writer.sync_engine, "before_cursor_execute", named=True)
        def note(statement, **_):
            sent.append(statement)

        with closing(sqlite3.connect(desk.database.file)) as other:
            other.execute("BEGIN IMMEDIATE")
            failed = await asyncio.gather(*(desk.play(win) for _ in range(5)), return_exceptions=True)
        assert all(isinstance(error, StoreError) for error in failed) and sent == ["BEGIN IMMEDIATE"]
        await desk.play(win)
        assert await desk.marbles() == [6, 6]


async def test_a_rewrite_gives_way_to_a_turn(on_sqlite):
    filler = "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 200000) SELECT i FROM n"
    await on_sqlite.database.write(lambda db: db.exec_driver_sql(f"CREATE TABLE filler AS {filler}").close())
    rewritten, _ = await asyncio.gather(on_sqlite.database.rewrite(give_way=True), on_sqlite.play(win))
    assert not rewritten and await on_sqlite.marbles() == [6, 6]
    assert await on_sqlite.database.rewrite(give_way=True)


async def test_the_log_is_not_waited_for_while_a_reader_needs_it(on_sqlite):
    async with on_sqlite.database.snapshot() as read:
        await read(jobs.unfinished)
        await on_sqlite.play(win)
        assert not await asyncio.wait_for(on_sqlite.database.empty_log(), files.LOCK_TIMEOUT / 2)
    assert await on_sqlite.database.empty_log()


async def test_a_sqlite_that_is_too_old_is_refused_untouched(sqlite_url, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StoreError, match=r"needs 3\.35"):
        await Desk(sqlite_url).database.open()
    assert not list(tmp_path.iterdir())


@postgres.needed
@pytest.mark.parametrize("in_mid_turn", [False, True])
async def test_a_postgresql_that_falls_silent_is_given_up_and_play_resumes(
    database_url, monkeypatch, in_mid_turn
):
    monkeypatch.setattr(engine, "STATEMENT_TIMEOUT", 1)
    server, silent, lines = urlsplit(database_url), False, []

    async def relay(source, sink):
        while data := await source.read(65536):
            if not silent:
                sink.write(data)
        sink.close()

    async def connected(reader, writer):
        theirs, ours = await asyncio.open_connection(server.hostname, server.port)
        lines.append(asyncio.gather(relay(reader, ours), relay(theirs, writer), return_exceptions=True))

    def fall_silent(turn):
        nonlocal silent
        silent = True
        return win(turn)

    async with await asyncio.start_server(connected, "127.0.0.1") as proxy:
        url = database_url.replace(f":{server.port}/", f":{proxy.sockets[0].getsockname()[1]}/")
        async with Desk(url) as desk:
            await desk.start()
            silent = not in_mid_turn
            with pytest.raises(StoreError, match="no answer came in time"):
                await asyncio.wait_for(desk.play(fall_silent), 30)
            silent = False
            await desk.play(win)
            assert await desk.marbles() == [6, 6]
