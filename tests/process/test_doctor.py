"""`haversack doctor` says what to mend, and changes nothing."""

import sqlite3
from contextlib import closing

import pytest

from bot.cli import doctor as command
from bot.settings import Settings
from bot.store.database import Database
from tests.support import postgres


async def doctor(host, **settings):
    """Run the doctor, check that it changed nothing, and return its exit status and its output."""

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in host.folder.rglob("*")}

    before = contents()
    status, said = await host.haversack("doctor", **settings)
    assert contents() == before
    assert host.discord.syncs == 0 and host.discord.gateway.identified == []
    return status, said


async def create_database(url):
    database = Database(str(url))
    await database.open()
    await database.close()


async def test_before_the_first_run(host):
    status, said = await doctor(host, GAMES="stonetop")
    assert status == 0 and "GAMES leaves out winters-bones and other" in said
    assert "Discord knows it as Haversack" in said and "client_id=4242" in said
    assert "will be made at the first run" in said


@pytest.mark.database
async def test_all_is_well(host, database_url):
    await create_database(database_url)
    status, said = await doctor(host, DATABASE_URL=database_url)
    assert status == 0 and "up to date" in said and "mend" not in said


async def test_it_goes_on_past_a_fault_to_find_them_all(host):
    file = host.folder / "newer.db"
    await create_database(file)
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    status, said = await doctor(host, DISCORD_TOKEN="an.old.one", DATABASE_URL=file)
    assert status == 1
    assert "rejected the token" in said and "newer Haversack" in said and "2 things to mend" in said


async def test_what_is_set_wrongly_at_discord_or_left_open_here(host, discord):
    discord.application |= {"interactions_endpoint_url": "http://127.0.0.1/", "bot_require_code_grant": True}
    (host.folder / ".env").touch()
    (host.folder / ".env").chmod(0o644)
    status, said = await doctor(host, DATABASE_URL=".env/haversack.db")
    assert status == 1
    for advice in ("Interactions Endpoint URL", "Code Grant", "chmod 600", "is not a folder"):
        assert advice in said


async def test_no_token_and_a_postgresql_that_is_down(host, dead_end):
    status, said = await doctor(
        host, DISCORD_TOKEN=None, DATABASE_URL=f"postgres://gm:hunter2@{dead_end}/ours"
    )
    assert status == 1
    assert "DISCORD_TOKEN is not set" in said and "Could not connect to PostgreSQL" in said
    assert "hunter2" not in said


@postgres.needed
async def test_an_empty_postgresql_stays_empty(host, database_url):
    status, said = await doctor(host, DATABASE_URL=database_url)
    assert status == 0 and "none yet" in said
    assert postgres.execute("SELECT * FROM pg_tables WHERE schemaname = 'public'", database_url) == []


@pytest.mark.parametrize("public", [True, False])
async def test_a_public_bot_is_worth_a_note(host, discord, public):
    discord.application["bot_public"] = public
    status, said = await doctor(host)
    assert status == 0 and ("note  Public Bot is on" in said) == public


def test_a_sqlite_that_is_too_old(sqlite_url, monkeypatch, capsys):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert command.doctor(Settings(_env_file=None, discord_token=None, database_url=sqlite_url)) == 1
    assert "Haversack needs 3.35 or newer" in capsys.readouterr().out


async def test_the_note_says_whether_strangers_can_keep_campaigns(host, discord):
    discord.application["bot_public"] = True
    _, said = await doctor(host)
    assert "only if the application's owner" in said
    _, said = await doctor(host, SERVERS="any")
    assert "keep campaigns on your disk" in said


def test_a_backup_folder_that_cannot_be_made(sqlite_url, tmp_path, capsys):
    (tmp_path / "a file").touch()
    settings = Settings(_env_file=None, database_url=sqlite_url, backup_dir=tmp_path / "a file" / "backups")
    assert command.doctor(settings) == 1
    assert "BACKUP_DIR" in capsys.readouterr().out
