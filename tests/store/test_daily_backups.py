import asyncio
import logging
import shutil
import threading
from types import SimpleNamespace

import pytest
from sqlalchemy import MetaData, select

from bot.app.retention import Retention
from bot.app.upkeep import Upkeep
from bot.cli import backup as backup_command
from bot.store import migrate, postgres_backup
from bot.store.database import Database, StoreError
from bot.store.engines import files
from bot.store.maintenance import backups, daily_backups
from tests.support import pgbouncer, postgres
from tests.support.desk import Desk, win
from tests.support.releases import each_release


def names(desk):
    return sorted(file.name for file in desk.database.backups.glob("*.db"))


async def chore(desk, days=7):
    app = desk.app
    app.retention = Retention(backup_days=days)
    await Upkeep(app).back_up()


async def test_a_private_backup_is_taken_once_a_day_and_restores(desk, days_pass):
    await chore(desk)
    await desk.play(win)
    days_pass(0.9)
    await chore(desk)
    [file] = desk.database.backups.iterdir()
    assert file.stat().st_mode & 0o777 == 0o600 and file.parent.stat().st_mode & 0o777 == 0o700
    days_pass(0.1)
    await chore(desk)
    assert len(names(desk)) == 2
    await backups.restore(desk.database, file)
    assert await desk.marbles() == [5, 5]


@pytest.mark.parametrize(("days", "kept"), [(7, 7), (2, 2), (0, 0)])
async def test_as_many_days_are_kept_as_the_setting_says(desk, days_pass, days, kept):
    for _ in range(9):
        await chore(desk, days)
        days_pass(1)
    assert len(names(desk)) == kept


async def test_an_empty_database_is_not_backed_up(database_url):
    async with Desk(database_url) as desk:
        await chore(desk)
        assert names(desk) == []


async def test_only_automatic_backups_expire(desk, days_pass):
    folder = desk.database.backups
    before_upgrade = await backups.back_up(desk.database, files.dated(folder, "format-0001"))
    by_hand = [
        await backups.back_up(desk.database, file)
        for file in (files.dated(folder), files.dated(folder, "before-restore"), folder / "daily.db")
    ]
    abandoned_draft = folder / ".unfinished-abc"
    abandoned_draft.mkdir()
    days_pass(6.9)
    await chore(desk)
    assert before_upgrade.exists() and not abandoned_draft.exists()
    days_pass(0.2)
    await chore(desk)
    assert not before_upgrade.exists() and all(file.exists() for file in by_hand)


@pytest.mark.parametrize("damage", [b"", b"ruin" * 2000], ids=["emptied", "overwritten"])
async def test_a_full_disk_skips_the_backup_loudly_and_the_last_sound_backup_stays(
    desk, days_pass, monkeypatch, caplog, damage
):
    for _ in range(3):
        await chore(desk)
        days_pass(1)
    _, sound, damaged = names(desk)
    (desk.database.backups / damaged).write_bytes(damage)
    days_pass(30)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=50_000_000))
        await chore(desk)
    assert names(desk) == [sound, damaged]
    [error] = [record for record in caplog.records if record.levelno == logging.ERROR]
    assert "would fill the disk" in error.getMessage()
    await chore(desk)
    [newest] = names(desk)
    assert newest > damaged


async def test_backups_move_with_the_setting_and_those_left_behind_expire(
    desk, database_url, days_pass, tmp_path
):
    await chore(desk)
    days_pass(8)
    moved = Desk(database_url)
    moved.database = Database(database_url, backup_dir=tmp_path / "usb")
    async with moved:
        await chore(moved)
    assert names(desk) == [] and len(list((tmp_path / "usb").iterdir())) == 1


async def test_a_database_that_took_the_place_of_a_lost_one_leaves_its_backups(
    desk, days_pass, tmp_path, caplog
):
    await chore(desk)
    [of_lost_database] = desk.database.backups.iterdir()
    newcomer = Desk(str(tmp_path / "new.db"))
    newcomer.database = Database(str(tmp_path / "new.db"), backup_dir=desk.database.backups)
    async with newcomer:
        for _ in range(2):
            days_pass(8)
            await chore(newcomer)
        assert of_lost_database.exists() and len(names(desk)) == 2
        assert f"such as {of_lost_database}" in caplog.text

        # After a restore, the backups of both databases are the newcomer's own.
        await backups.restore(newcomer.database, of_lost_database)
        days_pass(8)
        await chore(newcomer)
        assert await newcomer.marbles() == [5, 5]
    [kept] = desk.database.backups.glob("*-daily.db")
    assert kept != of_lost_database


async def test_a_backup_that_another_bot_overwrote_is_taken_again(desk, days_pass, tmp_path):
    if not desk.database.is_sqlite:
        pytest.skip("On PostgreSQL, the last backup may be on another machine, and is not looked for.")
    await chore(desk)
    [overwritten] = desk.database.backups.iterdir()
    neighbour = Desk(str(tmp_path / "neighbour.db"))
    neighbour.database = Database(str(tmp_path / "neighbour.db"), backup_dir=tmp_path / "apart")
    async with neighbour:
        await neighbour.start()
        await chore(neighbour)
    [neighbours_backup] = neighbour.database.backups.iterdir()
    neighbours_backup.replace(overwritten)
    days_pass(0.1)
    await chore(desk)
    assert len(names(desk)) == 2


async def test_backups_go_on_expiring_after_an_unmarked_backup_is_restored(desk, days_pass, tmp_path):
    unmarked = await backups.back_up(desk.database, tmp_path / "unmarked.db")
    await chore(desk)
    [daily] = desk.database.backups.iterdir()
    await backups.restore(desk.database, unmarked)
    days_pass(8)
    await chore(desk)
    assert not daily.exists()


async def test_a_backup_from_a_clock_that_ran_ahead_is_not_taken_for_a_newer_backup(desk, days_pass):
    days_pass(365)
    await chore(desk)
    days_pass(-365)
    await desk.play(win)
    await chore(desk)
    days_pass(8)
    assert await daily_backups.expire(desk.database, days=7) == []
    assert len(names(desk)) == 2


async def test_a_backup_by_hand_cannot_be_given_a_name_that_expires(desk, settings, tmp_path, capsys):
    file = tmp_path / "haversack-20260102-201500-daily.db"
    assert await asyncio.to_thread(backup_command.backup, settings, file) == 1
    assert "Choose another name" in capsys.readouterr().err and not file.exists()


async def test_play_goes_on_while_a_backup_is_checked(desk, monkeypatch):
    checking, played = threading.Event(), threading.Event()
    verify = files.verify

    def slow_verify(file):
        checking.set()
        assert played.wait(20)
        verify(file)

    monkeypatch.setattr(files, "verify", slow_verify)
    backup = asyncio.create_task(chore(desk))
    await asyncio.to_thread(checking.wait, 20)
    await desk.play(win)
    played.set()
    await backup
    assert len(names(desk)) == 1


@postgres.needed
async def test_of_several_processes_one_takes_the_backup(desk, database_url, tmp_path):
    others = [Desk(database_url) for _ in range(3)]
    for number, other in enumerate(others):
        other.database = Database(database_url, backup_dir=tmp_path / f"process{number}")
    await asyncio.gather(*map(chore, others))
    for other in others:
        await other.database.close()
    assert len(list(tmp_path.glob("process*/*.db"))) == 1


@postgres.needed
async def test_postgresql_is_backed_up_once_before_a_migration_or_else_is_not_migrated(
    database_url, tmp_path
):
    folder = tmp_path / "kept"
    first, second = Database(database_url, backup_dir=folder), Database(database_url, backup_dir=folder)
    await first.write(lambda db: migrate.upgrade(db, to="0001"))
    await first.write(lambda db: db.exec_driver_sql("INSERT INTO campaigns VALUES ('a', 1, 'other', 1)"))
    folder.write_text("a file, where a folder should be")
    with pytest.raises(StoreError, match="has not been upgraded"):
        await first.open()
    assert await first.read(migrate.revision) == "0001"

    folder.unlink()
    await asyncio.gather(first.open(), second.open())
    await asyncio.gather(first.close(), second.close())
    [kept] = folder.iterdir()
    assert files.revision(kept) == "0001" and backups.count_campaigns(kept) == 1


@postgres.needed
async def test_the_daily_backup_works_through_a_pooler(database_url):
    with pgbouncer.pooling(database_url) as pooled_url:
        async with Desk(pooled_url) as desk:
            await desk.start()
            await chore(desk)
    [backup] = desk.database.backups.iterdir()
    assert backups.count_campaigns(backup) == 1


@each_release
async def test_a_released_database_keeps_every_row_and_so_does_its_backup(database_url, kept, tmp_path):
    released = shutil.copy(kept / "scenes.sqlite", tmp_path / "released.db")
    old_tables = MetaData()
    with files.transaction(released) as db:
        old_tables.reflect(db, only=lambda name, _: name != "alembic_version")

    def old_rows(db):
        """The values in the columns that the release had. Only PostgreSQL gives a date its time zone."""
        return {
            table.name: sorted(
                repr(tuple(row)).replace(", tzinfo=datetime.timezone.utc", "")
                for row in db.execute(select(table))
            )
            for table in old_tables.sorted_tables
        }

    def install(db):
        migrate.upgrade(db, to=files.revision(released))
        installed_tables = MetaData()
        installed_tables.reflect(db, only=list(old_tables.tables))
        with files.transaction(released) as released_db:
            postgres_backup.copy_rows(released_db, db, installed_tables)

    with files.transaction(released) as db:
        expected = old_rows(db)
    assert expected["entries"]
    database = Database(database_url)
    await database.write(install)
    await database.open()
    migrated_rows = await database.read(old_rows)
    await database.close()
    assert migrated_rows == expected
    [backup] = database.backups.iterdir()
    with files.transaction(backup) as db:
        assert old_rows(db) == expected
