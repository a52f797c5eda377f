"""What players see when Discord or the database lets the bot down."""

import asyncio
import copy
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import pytest

from bot.demo.driver import Message
from bot.store.database import Database
from bot.store.play import turns
from bot.ui import runner
from bot.ui.rate_limit import RateLimit
from tests.support import postgres
from tests.support.files import rows

pytestmark = pytest.mark.database


def callbacks(table):
    return [request.json for request in table.env.http_requests if request.path.endswith("/callback")]


@pytest.fixture
def slow(monkeypatch):
    """Call this, and from then on the database outlasts the runner's patience, on the simulator's clock."""

    def delayed(transact, delay):
        async def late(self, work):
            await asyncio.sleep(delay)
            return await transact(self, work)

        return late

    def begin(patience=0.02, delay=0.05):
        monkeypatch.setattr(runner, "PATIENCE", patience)
        for name in ("read", "write"):
            monkeypatch.setattr(Database, name, delayed(getattr(Database, name), delay))

    return begin


def deferred(table):
    """Whether the last interaction was."""
    return callbacks(table)[-1]["type"] in (5, 6)


def public(seen):
    return [message.text for message in seen.messages if not message.private]


async def test_a_database_that_takes_longer_than_discord_allows_is_deferred_for(yard, slow):
    slow(runner.PATIENCE, delay=3.1)
    shot = await yard.ann.do("shoot", faces=[4])
    assert deferred(yard) and len(public(shot)) == 1 and shot.labels == ["Aggie", "Taw", "Undo"]


async def test_slow_commands_keep_what_is_private_private(yard, slow):
    await yard.gm.do("season", faces=[13])
    slow()
    for command in ("history", "game export"):
        expected = await yard.gm.do(command)
        assert deferred(yard) and expected.private and len(expected.messages) == 1
    assert expected.messages[0].sent.attachments

    notes = await yard.gm.do("pending")  # which is public more often than not
    assert public(notes) == ["Answered privately."] and "13 marbles" in notes.text
    refused = await yard.ann.command("shoot", character="Bo")
    assert public(refused) == ["Answered privately."] and refused.refused and "not yours" in refused.text


async def test_slow_clicks_keep_what_is_private_private(yard, slow):
    term, shot = await yard.gm.do("season", faces=[13]), await yard.ann.do("shoot", faces=[4])
    slow()
    notes = await yard.gm.press(term, "GM notes")
    assert deferred(yard) and notes.private and "13 marbles" in notes.text
    assert "not yours" in await yard.refusal(yard.bob.click(shot, "Aggie"))
    assert (yard.now(term).text, yard.now(shot).text) == (term.text, shot.text)

    taken = await yard.ann.press(shot, "Aggie")
    assert deferred(yard) and "Marbles 9" in yard.now(shot).text and len(taken.messages) == 1


@pytest.fixture
def twice(yard, monkeypatch):
    """The interactions so far, to send again. Once `at_once` is set, each is sent twice."""
    emit = yard.env.backend.emit

    class Gateway:
        at_once, sent = False, []

    def doubled(event, payload, *rest, **more):
        if event == "INTERACTION_CREATE":
            Gateway.sent.append(copy.deepcopy(payload))
            if Gateway.at_once:
                emit(event, copy.deepcopy(payload), *rest, **more)
        emit(event, payload, *rest, **more)

    monkeypatch.setattr(yard.env.backend, "emit", doubled)
    return Gateway


@pytest.mark.parametrize("late", [False, True])
async def test_an_interaction_that_arrives_twice_at_once_is_applied_and_answered_once(
    yard, twice, slow, late
):
    twice.at_once, answered = True, len(callbacks(yard))
    if late:
        slow()
    shot = await yard.ann.do("shoot", faces=[4])
    assert "Marbles 9" in (await yard.ann.press(shot, "Aggie")).text
    assert "Marbles 9" in (await yard.ann.do("sheet")).text
    assert len(callbacks(yard)) == answered + 3


async def test_an_interaction_that_arrives_again_later_does_nothing(yard, twice):
    await yard.ann.press(await yard.ann.do("shoot", faces=[4]), "Aggie")
    await yard.ann.do("undo")
    before, requests = await rows(yard.bot.app.database), len(yard.env.http_requests)
    for payload in list(twice.sent):
        yard.env.backend.emit("INTERACTION_CREATE", payload)
        await yard.env.settle()
    assert await rows(yard.bot.app.database) == before and len(yard.env.http_requests) == requests


@asynccontextmanager
async def full_disk(database, url):
    """Room for a changed sheet, but not for the entry that goes with it."""

    async def run(*statements):
        for statement in statements:
            await database.write(lambda db, statement=statement: db.exec_driver_sql(statement).close())

    if database.is_sqlite:
        await run("PRAGMA max_page_count = 1")  # no more pages than it has
        yield
        await run("PRAGMA max_page_count = 1000000")
    else:
        await run(
            "CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'",
            "CREATE TRIGGER full_disk BEFORE INSERT ON entries EXECUTE FUNCTION full_disk()",
        )
        yield
        await run("DROP FUNCTION full_disk CASCADE")


@asynccontextmanager
async def lost_database(database, url):
    if database.is_sqlite:
        away = database.file.rename(database.file.with_name("away"))
        yield
        away.rename(database.file)
    else:
        name = urlsplit(url).path[1:]
        postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        cut_connections(url)
        yield
        postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


def cut_connections(url):
    name = urlsplit(url).path[1:]
    postgres.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")


@pytest.mark.parametrize("fault", [full_disk, lost_database])
async def test_a_failing_database_changes_nothing_and_needs_no_restart(yard, database_url, fault):
    yard.expects_errors, database, notes = True, yard.bot.app.database, "🐭" * 1000
    before = await rows(database)
    async with fault(database, database_url):
        for _ in range(2):
            failed = await yard.ann.command("character set", field="notes", value=notes)
            assert failed.private and "out of reach or out of room" in failed.text
    assert await rows(database) == before
    await yard.ann.do("character set", field="notes", value=notes)
    sheet = await yard.ann.read_on(await yard.ann.do("sheet"))
    assert sheet.text.count("🐭") == len(notes)


@postgres.needed
async def test_a_connection_lost_in_mid_turn_changes_nothing(yard, database_url, monkeypatch):
    yard.expects_errors, save = True, turns.save
    with monkeypatch.context() as patch:
        patch.setattr(turns, "save", lambda *what: (save(*what), cut_connections(database_url)))
        assert "out of reach" in await yard.ann.refuse("item give", item="marble", to="Bo", count=2)
    assert "Marbles 5 → 7" in (await yard.ann.do("item give", item="marble", to="Bo", count=2)).text


@pytest.mark.parametrize("failures", [1, 2])
async def test_a_reply_that_fails_after_the_commit_is_in_history_and_pending(yard, failures):
    yard.expects_errors = True
    yard.env.inject_error("POST", "/interactions/*", status=400, times=failures)
    yard.dice.load([4])
    lost = await yard.ann.member.slash(yard.channel, "shoot")
    if failures == 1:
        assert lost.ephemeral and "That went through" in Message(lost.response.message).text
    else:
        assert not lost.acknowledged
    assert (await yard.ann.history()).count("d6 [4]") == 1
    assert "Marbles 9" in (await yard.ann.press(await yard.ann.do("pending"), "Aggie")).text


async def test_a_slow_click_whose_card_cannot_be_redrawn_says_that_it_went_through(yard, slow):
    shot = await yard.ann.do("shoot", faces=[4])
    slow()
    yard.expects_errors = True
    yard.env.inject_error("PATCH", "/webhooks/*", status=400)
    failed = await yard.ann.click(shot, "Aggie")
    assert failed.private and "That went through" in failed.text
    assert (await yard.ann.do("pending")).labels == ["Taw"]


async def test_autocomplete_outlasts_the_database_and_has_a_limit_of_its_own(yard, database_url):
    async with lost_database(yard.bot.app.database, database_url):
        assert await yard.ann.suggestions("sheet", "character") == []
        assert await yard.ann.suggestions("roll", "dice", "2d6") == []
    yard.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    assert await yard.ann.suggestions("sheet", "character") == []  # too late, which is no error
    yard.bot.runner.autocomplete_limit = RateLimit(2)
    assert [await yard.ann.suggestions("sheet", "character", "a") for _ in range(3)] == [["Ada"], ["Ada"], []]
    await yard.ann.do("sheet")
