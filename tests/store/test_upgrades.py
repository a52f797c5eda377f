import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect

import migrations
from bot.common.undo import undo
from bot.core.card import Card
from bot.core.documents import Character, Count
from bot.core.game_parts import Sheets
from bot.core.refusal import Refusal
from bot.store import migrate
from bot.store.database import Database, StoreError
from bot.store.engines import files
from bot.store.maintenance import backups
from bot.store.schema import all_tables
from tests.support.desk import Desk, win
from tests.support.files import rows
from tests.support.marbles import MARBLES, Kid


async def test_the_migrations_make_the_schema(desk):
    def differences(db):
        keys = {
            table.name: [column.name for column in table.primary_key] for table in all_tables.sorted_tables
        }
        assert keys == {name: inspect(db).get_pk_constraint(name)["constrained_columns"] for name in keys}
        return compare_metadata(MigrationContext.configure(db), all_tables)

    assert await desk.database.read(differences) == []


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Call this to install a later release, whose one migration adds a table and then runs `more`."""
    folder = tmp_path / "release"
    config = migrate._config()
    config.set_main_option("script_location", str(folder))

    def install(more="pass"):
        shutil.copytree(Path(migrations.__file__).parent, folder)
        (folder / "versions" / "later.py").write_text(
            f"from alembic import op\nrevision, down_revision = 'later', '{migrate.revisions()[0]}'\n"
            f"def upgrade():\n    op.execute('CREATE TABLE novelties (id INTEGER)')\n    {more}\n"
        )
        monkeypatch.setattr(migrate, "_config", lambda: config)
        migrate.revisions.cache_clear()

    yield install
    migrate.revisions.cache_clear()


@pytest.fixture
async def old(sqlite_url):
    """A SQLite database that has been played on and closed."""
    async with Desk(sqlite_url) as desk:
        await desk.start()
    return desk.database


async def test_sqlite_is_backed_up_before_a_migration_and_only_then(old, sqlite_url, release):
    async with Desk(sqlite_url):
        assert not old.backups.exists()
    was = files.revision(old.file)
    release()
    for _ in range(2):
        async with Desk(sqlite_url) as desk:
            assert await desk.marbles() == [5, 5]
    [kept] = old.backups.iterdir()
    assert (files.revision(kept), files.revision(old.file)) == (was, "later")
    assert backups.count_campaigns(kept) == 1


async def test_without_that_backup_there_is_no_migration(old, sqlite_url, release):
    old.backups.write_text("a file, where a folder should be")
    before = old.file.read_bytes()
    release()
    with pytest.raises(StoreError, match="has not been upgraded"):
        await Database(sqlite_url).open()
    assert old.file.read_bytes() == before


async def test_a_migration_that_fails_leaves_nothing_behind(desk, database_url, release):
    release("op.execute('SELECT * FROM nowhere')")
    with pytest.raises(StoreError, match="nowhere"):
        await Database(database_url).open()
    assert not await desk.database.read(lambda db: inspect(db).has_table("novelties"))


async def test_an_older_backup_restores_into_a_later_release(desk, tmp_path, release):
    release()
    await backups.back_up(desk.database, tmp_path / "copy.db")  # before the later release has ever run
    await backups.restore(desk.database, tmp_path / "copy.db")
    assert await desk.database.read(migrate.revision) == "later"
    assert await desk.marbles() == [5, 5]


def from_the_future(db):
    db.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")


async def test_a_database_from_a_newer_release_is_refused(desk, database_url):
    await desk.database.write(from_the_future)
    before = await rows(desk.database)
    with pytest.raises(StoreError, match="newer Haversack"):
        await Database(database_url).open()
    assert await rows(desk.database) == before


@pytest.mark.parametrize("state", ["closed", "killed", "backup"])
async def test_and_its_files_are_untouched_byte_for_byte(sqlite_url, tmp_path, state):
    folder = tmp_path / "newer"
    folder.mkdir()
    async with Desk(sqlite_url) as desk:
        await desk.start()
        await desk.database.write(from_the_future)
        if state == "killed":  # only its log knows that it is newer
            for ending in ("", "-wal"):
                shutil.copy(f"{desk.database.file}{ending}", folder)
        elif state == "backup":
            await backups.back_up(desk.database, folder / "haversack.db")
    if state == "closed":
        shutil.copy(desk.database.file, folder)

    def contents():  # the -shm file is only an index of the log, which any reader rebuilds
        return {
            file: file.read_bytes()
            for file in folder.iterdir()
            if state != "killed" or "shm" not in file.name
        }

    before = contents()
    with pytest.raises(StoreError, match="newer Haversack"):
        await Database(str(folder / "haversack.db")).open()
    assert contents() == before


async def test_an_upgrade_is_rolled_back_by_restoring_its_backup(old, sqlite_url, tmp_path):
    await backups.back_up(old, tmp_path / "copy.db")
    async with Desk(sqlite_url) as desk:
        await desk.database.write(from_the_future)
    await backups.restore(old, tmp_path / "copy.db")
    async with Desk(sqlite_url) as desk:
        assert await desk.marbles() == [5, 5]


class LaterKid(Character):
    """The next version called marbles `glass`, and this one counts them in halves."""

    kind = "marbles.kid"
    version = Kid.version + 2

    halves: Count
    scrapes: Count


def marbles_to_glass(kid, campaign):
    kid["glass"] = kid.pop("marbles")
    return kid


def glass_to_halves(kid, campaign):
    kid["halves"] = 2 * kid.pop("glass")
    return kid


def glance(turn, kid):
    return f"Halves {kid.halves}"


LATER = replace(
    MARBLES,
    documents=[LaterKid],
    parts=[Sheets(create=None, glance=glance)],
    upgrades={(Kid.kind, Kid.version): marbles_to_glass, (Kid.kind, Kid.version + 1): glass_to_halves},
)


def halves(turn):
    return [kid.halves for kid in turn.campaign.all(LaterKid)]


def undo_last(turn):
    return undo.undo_last(turn, None)


async def test_upgrade_steps_serve_loading_and_undo(desk):
    await desk.play(win)
    desk.game = LATER
    assert await desk.read(halves) == [12, 12]
    await desk.play(undo_last)
    assert await desk.read(halves) == [10, 10]
    desk.game = MARBLES
    with pytest.raises(Refusal, match="newer Haversack"):
        await desk.marbles()


async def test_the_first_change_saves_every_sheet_upgraded_and_undo_leaves_them_so(desk):
    await desk.play(win)
    desk.game = LATER

    def outdated(turn):
        return [turn.campaign.is_outdated(key) for key in turn.campaign.ids(LaterKid)]

    def rename(turn):
        turn.campaign.setup.name = "The yard"
        return Card("Renamed")

    assert await desk.read(outdated) == [True, True]
    played = await desk.play(rename)
    assert [image.kind for image in played.record.images] == ["setup"]
    await desk.play(undo_last)
    assert await desk.read(outdated) == [False, False]
    assert await desk.read(halves) == [12, 12]


async def test_upgrade_steps_serve_an_import(desk):
    await desk.play(win)
    _, data = await desk.export()
    assert json.loads(data)["documents"][0]["body"]["marbles"] == 6

    desk.game = LATER
    await desk.import_campaign(data, 11)
    assert await desk.read(halves, channel=11) == [12, 12]
    await desk.play(undo_last, channel=11)
    assert await desk.read(halves, channel=11) == [10, 10]
