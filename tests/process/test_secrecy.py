"""What another user of the machine, or a reader of the log, can learn."""

import logging
import os
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from pydantic import BaseModel, SecretStr

from bot.cli.logs import Formatter
from bot.store.database import Database
from bot.store.engines import permissions
from tests.support.loopback.discord import TOKEN
from tests.support.loopback.host import database_of
from tests.support.loopback.play import GM, gather

SECRET = "The miller is the traitor"
DATABASE_FILES = ["data/haversack.db", "data/haversack.db-wal", "data/haversack.db-shm"]


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


async def test_files_are_made_private_and_open_files_are_tightened(host, discord, server):
    private = dict.fromkeys([".env", *DATABASE_FILES], 0o600) | {"data": 0o700}
    (host.folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")
    bot = await host.start(DISCORD_TOKEN=None, HEALTH_FILE="data/health")
    await gather(discord, server, [])
    assert {name: mode(host.folder / name) for name in private} == private

    await bot.stop(signal.SIGKILL)  # which leaves the write-ahead log behind
    for name in private:
        (host.folder / name).chmod(0o755 if name == "data" else 0o644)
    await host.start(DISCORD_TOKEN=None)
    assert {name: mode(host.folder / name) for name in private} == private


@pytest.mark.parametrize(("neighbours", "folder_mode"), [([], 0o700), (["index.html"], 0o755)])
async def test_a_folder_is_tightened_only_if_nothing_else_is_in_it(tmp_path, neighbours, folder_mode):
    folder = tmp_path / "games"
    folder.mkdir()
    for name in neighbours:
        (folder / name).touch()
    database = Database(str(folder / "table.db"))
    await database.open()
    await database.close()
    assert (mode(folder), mode(folder / "table.db")) == (folder_mode, 0o600)
    assert all(mode(folder / name) == 0o644 for name in neighbours)


async def open_database(file):
    database = Database(str(file))
    await database.open()
    await database.close()
    assert mode(file) == 0o600


@pytest.mark.parametrize("link", ["data", "data/backups"])
async def test_a_shared_folder_behind_a_link_stays_open(link, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shared = tmp_path / "shared"
    shared.mkdir()
    (shared / "photos.tar").touch()
    (tmp_path / link).parent.mkdir(exist_ok=True)
    (tmp_path / link).symlink_to(shared)
    await open_database(Path("data/haversack.db"))
    assert mode(shared) == 0o755


@pytest.mark.parametrize(("backup", "folder_mode"), [("haversack-1.db", 0o700), ("photos.tar", 0o755)])
async def test_a_folder_of_other_backups_stays_open(backup, folder_mode, tmp_path):
    backups = tmp_path / "games/backups"
    backups.mkdir(parents=True)
    (backups / backup).touch()
    await open_database(tmp_path / "games/table.db")
    assert (mode(backups.parent), mode(backups)) == (folder_mode, folder_mode)


async def test_another_users_folder_stays_open(tmp_path, monkeypatch):
    folder = tmp_path / "games"
    folder.mkdir()
    monkeypatch.setattr(os, "geteuid", lambda: folder.stat().st_uid + 1)
    await open_database(folder / "table.db")
    assert mode(folder) == 0o755


def test_an_empty_folder_of_the_system_is_not_the_bots_own(monkeypatch):
    monkeypatch.setattr(Path, "iterdir", lambda _: iter([]))
    monkeypatch.setattr(os, "geteuid", lambda: Path("/usr").stat().st_uid)
    assert not permissions._is_the_bots_own_folder(Path("/usr"), set())


@pytest.mark.database
async def test_debug_logs_which_command_was_used_and_nothing_that_was_typed(
    host, discord, server, database_url
):
    bot = await host.start(LOG_LEVEL="DEBUG", DATABASE_URL=database_url)
    await gather(discord, server, [])
    await discord.do(server, GM, "note add", name="Suspects", text=SECRET, secret=True)
    shown = await discord.do(server, GM, "note show", name="Suspects")
    assert SECRET in shown.text
    assert await bot.stop() == 0
    assert "/note add" in bot.output
    for private in (SECRET, "Suspects", shown.sent["token"]):
        assert private not in bot.output


async def test_a_damaged_document_is_logged_without_its_contents(host, discord, server):
    bot = await host.start(LOG_LEVEL="DEBUG")
    await gather(discord, server, [])
    await discord.do(server, GM, "note add", name="Suspects", text=SECRET, secret=True)
    with database_of(host) as db:
        db.execute("UPDATE documents SET body = json_set(body, '$.stray', ?)", [SECRET])
    assert not (await (await discord.send(server, GM, "note show", name="Suspects"))).succeeded
    assert await bot.stop() == 0
    host.processes.remove(bot)  # This process is meant to log a traceback.
    assert "extra_forbidden" in bot.output
    assert "traitor" not in bot.output


class Clock(BaseModel):
    segments: int


def logged(**record):
    return Formatter(SecretStr(TOKEN)).format(logging.makeLogRecord(record))


@pytest.mark.parametrize(
    ("fail", "kind"),
    [
        (lambda: {}[SECRET], "KeyError"),
        (lambda: int(SECRET), "ValueError"),
        (lambda: Clock(segments=SECRET), "ValidationError in Clock: int_parsing"),
    ],
)
def test_a_traceback_shows_where_and_what_kind_but_no_value(fail, kind):
    with pytest.raises(RuntimeError) as raised:
        try:
            fail()
        except Exception as cause:
            raise RuntimeError(f"A command raised {cause}") from cause
    text = logged(msg="Error 1a2b", exc_info=(raised.type, raised.value, raised.tb))
    assert kind in text and "RuntimeError" in text and "in <lambda>" in text
    assert "traitor" not in text


def test_asyncio_and_request_paths_give_nothing_away():
    lost_task = f"Task exception was never retrieved\nfuture: <Task exception=KeyError({SECRET!r})>"
    assert logged(name="asyncio", msg=lost_task).endswith("never retrieved")
    assert logged(msg="POST /webhooks/42/aW50-x_y/messages").endswith("/webhooks/42/[token]/messages")


def test_a_librarys_warning_is_logged_without_the_value_that_it_quotes():
    program = f"""
from pydantic import BaseModel, SecretStr
from bot.cli.logs import start_logging

class Clock(BaseModel):
    segments: int

start_logging("DEBUG", SecretStr({TOKEN!r}))
Clock.model_construct(segments={SECRET!r}).model_dump_json()
"""
    output = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stderr
    assert "UserWarning" in output and "pydantic" in output
    assert "traitor" not in output
