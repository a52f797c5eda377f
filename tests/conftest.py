import asyncio
import gc
import shutil
from datetime import timedelta

import pytest

pytest.register_assert_rewrite("tests.support")

from bot.client import create_bot  # noqa: E402
from bot.demo.simulation import Simulation  # noqa: E402
from bot.settings import Settings  # noqa: E402
from bot.store import dates  # noqa: E402
from bot.store.database import Database  # noqa: E402
from tests.support import postgres  # noqa: E402
from tests.support.dice import ScriptedDice  # noqa: E402
from tests.support.table import Table  # noqa: E402


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'haversack.db'}"


@pytest.fixture
def database_url(sqlite_url):
    """A clean database: on PostgreSQL if HAVERSACK_TEST_POSTGRES names a server, and else on SQLite."""
    if postgres.SERVER:
        with postgres.database() as url:
            yield url
    else:
        yield sqlite_url


@pytest.fixture
def settings(database_url, tmp_path):
    return Settings(
        _env_file=None, database_url=database_url, rate_limit=1_000_000, backup_dir=tmp_path / "backups"
    )


@pytest.fixture
def days_pass(monkeypatch):
    """Call this to move on the date by which backups, deleted campaigns and removed servers expire."""

    def days_pass(days):
        before = dates.now
        monkeypatch.setattr(dates, "now", lambda: before() + timedelta(days=days))

    return days_pass


@pytest.fixture
def dice():
    return ScriptedDice()


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """A SQLite file with the tables made and nothing in them."""

    async def make():
        await database.open()
        await database.close()

    database = Database(f"sqlite:///{tmp_path_factory.mktemp('migrated') / 'haversack.db'}")
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as aside:  # leaves the tests' own loop alone
        aside.run(make())
    return database.file


@pytest.fixture
async def simcord_env(settings, dice, migrated):
    """In place of simcord's own fixture, whose name it keeps so that a failure shows the transcript."""
    bot = create_bot(settings, dice)
    if (file := bot.app.database.file) and not file.exists():
        shutil.copy(migrated, file)
    env = Simulation(bot)
    await env.start()
    yield env
    await env.shutdown()
    env.raise_errors()


@pytest.fixture
async def table(simcord_env, settings, dice, caplog):
    table = Table(simcord_env, settings, dice, caplog)
    await simcord_env.settle()
    yield table
    await table.bot.app.database.close()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """These are about the database without saying so: the store, kept formats, and what needs PostgreSQL."""
    for item in items:
        of_the_store = item.path.parent.name == "store" and "database_url" in item.fixturenames
        needs_postgres = postgres.needed.mark in item.iter_markers()
        if of_the_store or needs_postgres or item.path.parent.name == "releases":
            item.add_marker("database")


def pytest_collection_finish():
    """Spare the collector from walking every imported module again and again."""
    gc.freeze()
    gc.set_threshold(50_000)
