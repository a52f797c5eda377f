"""Import, export, deletion and erasure go in batches. Whenever one stops, nobody sees it half done."""

import asyncio
import json
from contextlib import contextmanager
from itertools import count

import pytest
from sqlalchemy import update

from bot.app import upkeep
from bot.app.long_jobs import LongJobs
from bot.store import batches, jobs
from bot.store.database import StoreError
from bot.store.long_jobs import imports
from bot.store.schema import entries
from tests.support.files import attached, document, exported, found_in, rows, upload

pytestmark = pytest.mark.database

ROUND = 120  # seconds between looks for unfinished jobs


@pytest.fixture(autouse=True)
async def long(yard, monkeypatch):
    """With two or three entries to a batch."""
    for day in range(4):
        await yard.ann.do("character set", field="notes", value=f"ferret {day}")
    await yard.bob.do("character set", field="scrapes", value="2")
    monkeypatch.setattr(batches, "BATCH_WEIGHT", 3000)
    monkeypatch.setattr(batches, "_ENTRIES_WEIGHED_AT_ONCE", 5)
    monkeypatch.setattr(imports, "_OVERDUE_AFTER", -1)


@pytest.fixture
def stopping(yard, monkeypatch):
    """Within `stopping(n)`, long jobs can write n batches and then nothing, not even to tidy up."""

    @contextmanager
    def stopping(after):
        write, written = LongJobs.write, count()

        async def failing(self, batch):
            if next(written) >= after:
                raise StoreError("gone")
            return await write(self, batch)

        yard.expects_errors = True
        with monkeypatch.context() as patch:
            patch.setattr(LongJobs, "write", failing)
            yield

    return stopping


async def finish(yard):
    await yard.env.advance_time(ROUND)
    assert await yard.bot.app.database.read(jobs.unfinished) == []


async def test_an_import_that_stops_anywhere_is_never_seen_and_is_cleared_away(yard, stopping):
    file, [gm] = upload(await exported(yard.gm)), yard.elsewhere(yard.gm)
    await finish(yard)  # which also notes where the cards so far were posted
    before = await rows(yard.bot.app.database)
    for batch_count in count():
        with stopping(batch_count):
            if not (await gm.command("game import", file=file)).refused:
                break
        assert "no campaign" in await gm.refuse("party")
        assert await gm.suggestions("game show", "campaign") == []
        await finish(yard)
        assert await rows(yard.bot.app.database) == before
    assert batch_count > 4 and "ferret 3" in (await gm.do("sheet", character="Ada")).text


async def test_an_import_in_hand_is_not_taken_for_abandoned(yard, monkeypatch):
    write, app = LongJobs.write, yard.bot.app

    async def with_upkeep_between(self, batch):
        done = await write(self, batch)
        await upkeep.Upkeep(app).finish_jobs()
        return done

    file, [gm] = upload(await exported(yard.gm)), yard.elsewhere(yard.gm)
    monkeypatch.setattr(LongJobs, "write", with_upkeep_between)
    assert "2 sheets" in (await gm.do("game import", file=file)).text


async def test_an_import_whose_channel_is_taken_meanwhile_is_refused(yard, monkeypatch):
    publish = imports.publish

    def late(db, request, *rest):
        db.exec_driver_sql(f"UPDATE channels SET channel_id = {request.place.channels[0]}")
        publish(db, request, *rest)

    file, [gm] = upload(await exported(yard.gm)), yard.elsewhere(yard.gm)
    monkeypatch.setattr(imports, "publish", late)
    assert "already has a campaign" in await gm.refuse("game import", file=file)


@pytest.mark.parametrize("batch_count", [0, 2])
async def test_a_deletion_that_stops_is_told_as_done_and_is_finished_at_the_next_start(
    yard, stopping, batch_count
):
    asked = await yard.gm.do("game delete")
    with stopping(batch_count):
        assert "erased this campaign" in (await yard.gm.press(asked, "Erase now")).text
    assert "no campaign" in await yard.ann.refuse("sheet")
    await yard.gm.do("game start", system="marbles", name="Anew")
    assert await found_in(yard.bot.app.database, "ferret")
    await yard.restart()
    assert not await found_in(yard.bot.app.database, "ferret", yard.ann.id)


@pytest.mark.parametrize("batch_count", [0, 1, 3])
async def test_an_erasure_that_stops_shows_nothing_of_them_and_is_finished(yard, stopping, batch_count):
    asked = await yard.ann.do("forget-me")
    with stopping(batch_count):
        assert "will finish it" in (await yard.ann.press(asked, "Forget me")).text
    for command in ("history", "undo", "game export", "game delete", "forget-me"):
        assert "asked to be forgotten" in await yard.gm.refuse(command)
    if batch_count:  # their sheets are gone, so play goes on
        assert "Ada" not in (await yard.bob.do("party")).text
        await yard.bob.do("shoot", faces=[4])
        await yard.bob.do("character set", field="notes", value="no ferrets now")
    else:
        assert "asked to be forgotten" in await yard.bob.refuse("party")
    await finish(yard)
    assert await found_in(yard.bot.app.database, yard.ann.id, "Ada", "ferret 0", "ferret 3") == []
    assert "Scrapes 2 → 0" in (await yard.bob.do("undo", change="Scrapes 0 → 2")).text


async def test_an_erasure_holds_in_every_campaign_from_its_first_commit(yard, stopping):
    lane = yard.server.create_text_channel("lane")
    await yard.gm.at(lane).do("game start", system="marbles")
    await yard.ann.at(lane).do("character create", name="Nearby", archetype="Shooter")
    asked = await yard.ann.do("forget-me")
    with stopping(1):
        await yard.ann.press(asked, "Forget me")
    shown = [(await gm.command("party")).text for gm in (yard.gm, yard.gm.at(lane))]
    assert "Ada" not in shown[0] and "Nearby" not in shown[1]
    await finish(yard)
    assert await found_in(yard.bot.app.database, yard.ann.id, "Ada", "Nearby") == []


async def test_two_that_resume_the_same_erasure_do_it_once(yard, stopping):
    asked = await yard.ann.do("forget-me")
    with stopping(0):
        await yard.ann.press(asked, "Forget me")
    app = yard.bot.app
    apps = [type(app)(app.database, app.dice, app.games) for _ in range(2)]
    await asyncio.gather(*(upkeep.Upkeep(app).finish_jobs() for app in apps))
    assert (await yard.gm.history()).count("asked to be forgotten") == 1
    assert "Ada" not in json.dumps(await exported(yard.gm))


async def test_an_undo_image_that_cannot_be_read_is_dropped_and_stops_nothing(yard):
    spoil = update(entries).where(entries.c.text.contains("ferret 1")).values(images='[["Ada"')
    await yard.bot.app.database.write(lambda db: db.execute(spoil))
    await yard.ann.press(await yard.ann.do("forget-me"), "Forget me")
    assert await found_in(yard.bot.app.database, yard.ann.id, "Ada", "ferret") == []


async def test_an_export_is_of_one_moment_though_play_goes_on(yard, monkeypatch):
    from bot.app import fairness

    before, run_in_thread, app = await exported(yard.gm), fairness.run_in_thread, yard.bot.app

    async def with_play_between(server, work):
        await app.database.write(lambda db: db.execute(update(entries).values(undone=True)))
        return await run_in_thread(server, work)

    monkeypatch.setattr(fairness, "run_in_thread", with_play_between)
    during = json.loads((await attached(await yard.gm.do("game export")))[1])
    assert during == before and document(during, "Ada")
