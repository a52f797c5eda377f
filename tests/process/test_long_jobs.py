"""Long jobs in the real process: their progress, and a kill in the middle of one."""

import gzip
import json
import signal

import pytest

from tests.support.loopback.host import database_of, until
from tests.support.loopback.play import GM, gather

ANN = 101
ENTRIES = 10_000


@pytest.fixture
async def bot(host):
    host.hurried = True
    return await host.start()


@pytest.fixture
async def file(bot, discord):
    """An uploaded export of another server's campaign, in which Ann has rolled many times."""
    await gather(discord, discord.servers[1], [ANN])
    export = json.loads((await discord.do(discord.servers[1], GM, "game export")).files[0])
    roll = {"at": "2026-01-02T20:15:00Z", "actor_id": ANN, "actor_name": "Annwn", "title": "Roll"}
    export["history"] = [roll | {"number": number} for number in range(1, ENTRIES + 1)]
    return discord.upload(gzip.compress(json.dumps(export).encode()))


def count(host, rows):
    with database_of(host) as db:
        return db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


async def kill_when(host, bot, condition):
    """Kill the bot in the middle of a job, and wait until a new process has dealt with the job."""
    await until(condition)
    await bot.stop(signal.SIGKILL)
    assert count(host, "campaigns WHERE job IS NOT NULL") == 1, "the job was over before the kill"
    await host.start()
    await until(lambda: count(host, "campaigns WHERE job IS NOT NULL") == 0)


async def test_an_import_that_is_killed_leaves_nothing_and_can_be_made_again(
    host, bot, discord, server, file
):
    before = count(host, "entries")
    await discord.send(server, GM, "game import", file=file)
    await kill_when(host, bot, lambda: count(host, "entries") > before)
    assert (count(host, "campaigns"), count(host, "entries")) == (1, before)
    assert "10000 entries" in (await discord.do(server, GM, "game import", file=file)).text.replace(",", "")


async def test_an_erasure_that_is_killed_is_finished_at_the_next_start(host, bot, discord, server, file):
    await discord.do(server, GM, "game import", file=file)
    await discord.press(await discord.do(server, ANN, "forget-me"), "Forget me")
    await kill_when(host, bot, lambda: count(host, "entries WHERE actor_name = 'Annwn'") < ENTRIES)
    assert count(host, "entries WHERE actor_name = 'Annwn'") == 0
    assert count(host, "entries WHERE title = 'Roll'") == ENTRIES


async def test_a_job_that_was_deferred_shows_its_progress_until_its_answer(bot, discord, server, file):
    discord.lag = 2  # so that each command is deferred before its job begins
    imported = await discord.do(server, GM, "game import", file=file)
    exported = await discord.do(server, GM, "game export")
    assert imported.notes[0].startswith("Reading the file") and imported.message["content"] == ""
    assert exported.notes[0].startswith("Exporting…") and exported.notes[0].endswith("%")
