"""Events go wherever their entry goes, and listeners hear of each commit."""

import pytest
from sqlalchemy import update

from bot.core.events import RolledDice
from bot.store.schema import documents
from tests.support.files import exported, found_in, rows, upload


@pytest.mark.database
async def test_events_are_stored_exported_imported_and_erased_with_their_entry(yard):
    await yard.ann.do("roll", dice="d97", faces=[41])
    export = await exported(yard.gm)
    [event] = export["history"][-1]["events"]
    assert (event["kind"], event["what"], event["total"]) == ("dice", "1d97", 41)

    export["history"][-1]["events"].append({"kind": "from a newer release"})
    gm, ann = yard.elsewhere(yard.gm, yard.ann)
    await gm.do("game import", file=upload(export))
    assert (await exported(gm))["history"][-2]["events"][0] == event
    assert "[41]" in (await ann.history())

    for player in (yard.ann, ann):
        await player.press(await player.do("forget-me"), "Forget me")
    assert await found_in(yard.bot.app.database, event["who"] + '"') == []


async def test_a_listener_hears_of_what_was_committed_and_nothing_else(yard):
    heard = []
    yard.bot.app.listeners.append(
        lambda request, played: heard.append((request.actor.id, played.record.events))
    )
    await yard.ann.do("sheet")
    await yard.ann.refuse("character set", field="marbles", value="many")
    await yard.cat.do("roll", dice="d6", faces=[4])
    assert heard == [(yard.cat.id, [RolledDice(what="1d6", total=4)])]


async def test_a_listener_that_fails_does_not_fail_the_command(yard):
    yard.expects_errors = True
    yard.bot.app.listeners.append(lambda request, played: 1 / 0)
    assert "Marbles 5 → 8" in (await yard.ann.do("character set", field="marbles", value="8")).text


@pytest.mark.parametrize("command", ["party", "undo", "shoot"])
async def test_a_process_that_meets_a_newer_sheet_says_so_and_changes_nothing(yard, command):
    database = yard.bot.app.database
    await database.write(
        lambda db: db.execute(update(documents).where(documents.c.name == "Bo").values(version=99))
    )
    before = await rows(database)
    seen = await yard.ann.command(command)
    assert seen.refused and "newer Haversack" in seen.text
    assert await rows(database) == before
    assert 99 in [document["version"] for document in (await exported(yard.gm))["documents"]]
