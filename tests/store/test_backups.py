import asyncio
import sqlite3
import time
from contextlib import closing

import pytest

from bot.cli.backup import backup, restore
from bot.settings import Settings
from bot.store.database import StoreError
from tests.support.desk import Desk, win
from tests.support.files import rows


@pytest.fixture
def haversack(database_url, capsys):
    """Runs a subcommand beside the bot, and gives what it said."""

    async def run(command, path, url=database_url, status=0):
        assert await asyncio.to_thread(command, Settings(_env_file=None, database_url=url), path) == status
        return "".join(capsys.readouterr())

    return run


@pytest.fixture
def far_from_greenwich(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "NZST-12")
        time.tzset()
        yield
    time.tzset()


async def test_a_restore_brings_back_every_row_under_a_running_bot(
    desk, haversack, tmp_path, far_from_greenwich
):
    before = await rows(desk.database)
    file = tmp_path / "new" / "copy.db"
    assert "Backed up 1 campaign" in await haversack(backup, file)
    assert list(file.parent.iterdir()) == [file] and file.stat().st_mode & 0o777 == 0o600
    taken = file.read_bytes()
    await desk.play(win)
    said = await haversack(restore, file)
    assert await rows(desk.database) == before and file.read_bytes() == taken
    await desk.play(win)
    await desk.play(win)
    assert await desk.marbles() == [7, 7]

    [replaced] = desk.database.backups.iterdir()
    assert str(replaced) in said
    await haversack(restore, replaced)
    assert await desk.marbles() == [6, 6]


async def test_backups_and_restores_during_play_are_whole(desk, haversack, tmp_path):
    async def play():
        while not chores.done():
            await desk.play(win)

    async def back_up_and_restore():
        for n in range(3):
            await haversack(backup, tmp_path / f"{n}.db")
            await haversack(restore, tmp_path / f"{n}.db")

    chores = asyncio.create_task(back_up_and_restore())
    await asyncio.gather(chores, play(), play())
    for url in [str(tmp_path / f"{n}.db") for n in range(3)]:
        async with Desk(url) as copy:
            assert await copy.marbles() == [5 + len(await copy.history()) - 3] * 2
    assert await desk.marbles() == [5 + len(await desk.history()) - 3] * 2


async def test_a_backup_moves_a_bot_to_another_database(database_url, haversack, tmp_path):
    old = str(tmp_path / "old.db")
    async with Desk(old) as desk:
        await desk.start()
        await desk.play(win)
    await haversack(backup, tmp_path / "move.db", url=old)
    assert "held before" not in await haversack(restore, tmp_path / "move.db")
    async with Desk(database_url) as moved:
        assert await moved.marbles() == [6, 6]


async def test_a_backup_never_overwrites(desk, haversack, tmp_path):
    for destination in (None, None, desk.database.backups):
        await haversack(backup, destination)
    assert len(list(desk.database.backups.glob("haversack-*.db"))) == 3
    precious = tmp_path / "precious"
    precious.write_text("mine")
    assert "exists already" in await haversack(backup, precious, status=1)
    assert "Could not back up" in await haversack(backup, precious / "copy.db", status=1)
    assert precious.read_text() == "mine"


async def test_a_database_that_was_never_used_is_not_backed_up(haversack, tmp_path):
    assert "Check DATABASE_URL" in await haversack(backup, tmp_path / "copy.db", status=1)
    assert list(tmp_path.iterdir()) == []


async def test_a_bad_backup_is_refused_and_nothing_changes(desk, haversack, tmp_path):
    newer = tmp_path / "newer.db"
    await haversack(backup, newer)
    whole = newer.read_bytes()
    with closing(sqlite3.connect(newer)) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    before = await rows(desk.database)
    assert "no file" in await haversack(restore, tmp_path / "typo.db", status=1)
    assert "is a folder" in await haversack(restore, tmp_path, status=1)
    for data, cause in [
        (b"", "not a Haversack backup"),
        (b'{"haversack": "campaign"}' * 10, "not a backup"),
        (whole[: len(whole) // 2], "damaged"),
        (whole[:-8192] + b"\xff" * 8192, "damaged"),
        (newer.read_bytes(), "newer Haversack"),
    ]:
        bad = tmp_path / "bad.db"
        bad.write_bytes(data)
        assert cause in await haversack(restore, bad, status=1)
    assert await rows(desk.database) == before


async def test_a_ruined_file_is_set_aside_and_restored(sqlite_url, haversack, tmp_path):
    async with Desk(sqlite_url) as desk:
        await desk.start()
    await haversack(backup, tmp_path / "copy.db", url=sqlite_url)
    desk.database.file.write_bytes(b"ruin" * 2000)
    assert ".damaged" in await haversack(restore, tmp_path / "copy.db", url=sqlite_url)
    assert [file.read_bytes() for file in desk.database.backups.iterdir()] == [b"ruin" * 2000]
    async with Desk(sqlite_url) as desk:
        assert await desk.marbles() == [5, 5]


async def test_a_deleted_file_takes_no_more_play_until_it_is_restored(sqlite_url, haversack, tmp_path):
    async with Desk(sqlite_url) as desk:
        await desk.start()
        await haversack(backup, tmp_path / "copy.db", url=sqlite_url)
        await desk.play(win)
        desk.database.file.unlink()
        with pytest.raises(StoreError, match="No such file"):
            await desk.play(win)
        await haversack(restore, tmp_path / "copy.db", url=sqlite_url)
        assert await desk.marbles() == [5, 5]
        await desk.play(win)
    async with Desk(sqlite_url) as desk:
        assert await desk.marbles() == [6, 6]
