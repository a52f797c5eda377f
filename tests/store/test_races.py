import asyncio
import sqlite3

import pytest
from sqlalchemy import update
from sqlalchemy.exc import IntegrityError

from bot.common import campaigns
from bot.core.refusal import Refusal
from bot.store import migrate, schema
from bot.store.play import turns
from bot.store.play.journal import AlreadyApplied
from tests.support import postgres
from tests.support.desk import Desk, win


@pytest.fixture
async def pair(desk, database_url):
    """Two pools of connections, as two processes would have."""
    async with Desk(database_url) as other:
        yield desk, other


async def test_200_commands_at_once_on_one_party_lose_no_update(desk, pair):
    await asyncio.gather(*(pair[n % 2].play(win, interaction=n) for n in range(200)))
    assert await desk.marbles() == [205, 205]
    assert sum(entry.title == "Win" for entry in await desk.history()) == 200


async def test_a_reader_never_sees_half_a_change(desk):
    steps = []
    for _ in range(40):
        steps += [desk.play(win), desk.marbles()]
    seen = await asyncio.gather(*steps)
    assert all(ada == bo for ada, bo in seen[1::2])


async def test_one_interaction_applies_once_however_often_it_arrives(desk, pair):
    results = await asyncio.gather(
        *(process.play(win, interaction=1) for process in pair * 5), return_exceptions=True
    )
    assert sum(isinstance(result, AlreadyApplied) for result in results) == 9
    assert await desk.marbles() == [6, 6]


async def test_two_campaigns_cannot_start_in_one_channel(desk, pair):
    def start(db):
        return turns.start(
            db, desk.request(channel=11), "marbles", lambda turn: campaigns.start(turn, None, 11)
        )

    results = await asyncio.gather(
        *(process.database.write(start) for process in pair), return_exceptions=True
    )
    assert sorted(type(result).__name__ for result in results) == ["Played", Refusal.__name__]


@postgres.needed
async def test_two_processes_migrate_once(database_url, monkeypatch):
    upgrade, calls = migrate.upgrade, []
    monkeypatch.setattr(migrate, "upgrade", lambda db: calls.append(upgrade(db)))
    databases = [Desk(database_url).database for _ in range(3)]
    await asyncio.gather(*(database.open() for database in databases))
    await asyncio.gather(*(database.close() for database in databases))
    assert len(calls) == 1


@postgres.needed
async def test_exclusive_keeps_others_out_but_lets_play_go_on(pair):
    steps = []

    async def inside(desk):
        async with desk.database.exclusive():
            steps.append("in")
            await desk.play(win)
            steps.append("out")
            raise LookupError

    failures = await asyncio.gather(*map(inside, pair * 2), return_exceptions=True)
    assert steps == ["in", "out"] * 4 and all(isinstance(error, LookupError) for error in failures)


async def test_a_turn_that_fails_among_others_takes_only_itself_back(desk):
    def spoilt(db):
        turns.commit(db, desk.request(), win)
        raise Refusal("No.")

    writes = []
    for _ in range(4):
        writes += [desk.database.write(spoilt), desk.play(win), desk.play(win)]
    results = await asyncio.gather(*writes, return_exceptions=True)
    assert [isinstance(result, Refusal) for result in results] == [True, False, False] * 4
    assert await desk.marbles() == [13, 13]


async def test_only_a_repeated_interaction_is_a_second_delivery(desk):
    await desk.database.write(lambda db: db.execute(update(schema.campaigns).values(clock=1)))
    with pytest.raises((IntegrityError, sqlite3.IntegrityError)):  # the entry's number is taken
        await desk.play(win, interaction=1)
    assert await desk.marbles() == [5, 5]
