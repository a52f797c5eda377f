import json

import pytest
from sqlalchemy import update

from bot.store.database import Database, StoreError
from bot.store.maintenance import purging
from bot.store.schema import entries
from tests.support.files import attached, document, exported, found_in, rows, upload

pytestmark = pytest.mark.database


def database(table):
    return table.bot.app.database


async def test_deleting_hands_over_an_export_and_then_erases_the_campaign(yard):
    other = yard.cat.at(yard.server.create_text_channel("other"))
    await other.do("game start", system="marbles", name="The Lane")
    await yard.ann.do("character set", field="notes", value="Keeps a ferret")
    old_card = await yard.ann.do("shoot", faces=[4])
    asked = await yard.gm.do("game delete")
    file = await attached(asked)
    assert asked.private and asked.labels == ["Delete", "Erase now", "Cancel"]
    assert await found_in(database(yard), "Keeps a ferret")

    done = await yard.gm.press(asked, "Erase now")
    assert "erased this campaign" in done.text and not done.private
    assert await attached(yard.now(asked)) == file
    assert not await found_in(database(yard), "The Yard", "Keeps a ferret", yard.ann.id, yard.gm.id)
    assert "The Lane" in (await other.do("game show")).text

    await yard.gm.do("game import", file=file)
    assert "Keeps a ferret" in (await yard.ann.do("sheet")).text
    assert "no longer on this server" in await yard.refusal(yard.ann.click(old_card, "Taw"))


async def test_a_double_click_deletes_once(yard):
    _, second = await yard.double_click(yard.gm, await yard.gm.do("game delete"), "Delete")
    assert second.refused and "no longer on this server" in second.text


@pytest.mark.parametrize(("who", "command"), [("gm", "game delete"), ("ann", "forget-me")])
async def test_cancelling_changes_nothing(yard, who, command):
    before, player = await rows(database(yard)), getattr(yard, who)
    assert (await player.press(await player.do(command), "Cancel")).labels == []
    assert await rows(database(yard)) == before


@pytest.mark.parametrize(
    ("who", "command", "label"), [("gm", "game delete", "Delete"), ("ann", "forget-me", "Forget me")]
)
async def test_only_whoever_asked_can_confirm(yard, who, command, label):
    asked = await getattr(yard, who).do(command)
    message = asked.holding(label).sent
    yard.env.backend.get_message(message.channel.id, message.id).flags = 0  # as if everybody could see it
    assert "not yours" in await yard.refusal(yard.admin.click(asked, label))


async def test_a_player_cannot_delete_and_nor_can_a_gm_who_has_stepped_down(yard):
    assert "Only a GM" in await yard.ann.refuse("game delete")
    asked = await yard.gm.do("game delete")
    await yard.gm.do("game gm", who=yard.cat)
    await yard.cat.do("game gm", who=yard.gm, remove=True)
    assert "Only a GM" in await yard.refusal(yard.gm.click(asked, "Delete"))


async def test_nothing_is_deleted_that_the_export_lacks(yard):
    asked = await yard.gm.do("game delete")
    await yard.ann.do("character set", field="marbles", value="77")
    again = await yard.gm.press(asked, "Delete")
    assert "changed since you asked" in again.text
    assert document(json.loads((await attached(again))[1]), "Ada")["body"]["marbles"] == 77
    await yard.gm.press(again, "Erase now")
    assert await yard.state() == {}


async def test_deletion_is_not_offered_if_the_export_could_not_be_sent(yard):
    yard.expects_errors = True
    yard.env.inject_error("PATCH", "/webhooks/*", status=413)
    assert (await yard.gm.command("game delete")).labels == []


async def test_a_server_manager_deletes_from_anywhere_but_gets_no_secrets(yard):
    await yard.gm.do("season", faces=[13])
    await database(yard).write(
        lambda db: db.execute(update(entries).where(entries.c.number == 3).values(secret=True, text="Psst"))
    )
    admin = yard.admin.at(yard.server.create_text_channel("office"))
    asked = await admin.do("game delete", campaign="The Yard")
    name, data = await attached(asked)
    assert "lacks the GM's secrets" in asked.text
    assert not [word for word in (b"stash", b"hidden", b"Psst", b"[20,13]") if word in data]
    await admin.press(asked, "Delete")
    assert "no campaign" in await yard.ann.refuse("sheet")
    await admin.do("game import", file=(name, data))
    assert "Marbles 5" in (await admin.do("sheet", character="Ada")).text


@pytest.fixture
async def erased_user(yard):
    """Someone who has left traces of every kind."""
    zed = yard.join("Zedekiah")
    await zed.do("character create", name="Mistake", archetype="Shooter")
    await zed.press(await zed.do("undo"), "Remove")
    await yard.gm.do("character create", name="Quillon", archetype="Shooter", player=zed)
    await yard.gm.do("game gm", who=zed)
    await zed.do("character set", field="notes", value="afraid of geese")
    await zed.do("item give", item="marble", to="Ada", count=2)
    await zed.do("character set", field="name", value='Wren "Ω" O\'Néill')
    await yard.gm.do("character set", character="Wren", field="notes", value="sleepwalks")
    await yard.ann.do("item give", item="marble", to="Wren", count=1)
    await zed.do("shoot", faces=[3])
    await zed.do("season", faces=[13])
    await zed.do("character create", name="Oldtimer", archetype="Shooter")
    await zed.do("character retire", name="Oldtimer")
    return zed


TRACES = ["Zedekiah", "Mistake", "Quillon", "Wren", "Néill", "Oldtimer", "geese", "sleepwalks"]


@pytest.mark.parametrize("pruned", [False, True])
async def test_forgetting_leaves_no_trace(yard, erased_user, pruned):
    if pruned:
        await database(yard).write(lambda db: db.execute(update(entries).values(images=None)))
    asked = await erased_user.do("forget-me")
    assert asked.private and "Wren" in asked.text and "Oldtimer" in asked.text and "backups" in asked.text
    assert len(await found_in(database(yard), erased_user.id, *TRACES)) == 9
    done = await erased_user.press(asked, "Forget me")
    assert done.private and "backups" in done.text and done.labels == []
    assert await found_in(database(yard), erased_user.id, *TRACES) == []


async def test_forgetting_takes_nothing_from_the_others(yard, erased_user):
    shot = await yard.ann.do("shoot", faces=[4])
    await yard.bob.do("character set", field="scrapes", value="2")
    before = await exported(yard.gm)
    await erased_user.press(await erased_user.do("forget-me"), "Forget me")

    after = await exported(yard.gm)
    for name in ("Ada", "Bo", "marbles.stash"):
        assert document(after, name) == document(before, name)
    assert [entry.get("dice") for entry in after["history"][:-1]] == [
        entry.get("dice") for entry in before["history"]
    ]
    history = await yard.ann.history(character="Ada")
    assert "Give · someone — someone\nMarbles 5 → 7" in history and "Give · Ada — ann" in history
    assert "Scrapes 2 → 0" in (await yard.bob.do("undo")).text
    assert "Marbles 10" in (await yard.ann.press(shot, "Taw")).text
    [gm] = yard.elsewhere(yard.gm)
    await gm.do("game import", file=upload(after))


async def test_undo_cannot_bring_a_forgotten_person_back(yard, erased_user):
    given = await yard.ann.do("item give", item="marble", to="Wren", count=1)
    await erased_user.press(await erased_user.do("forget-me"), "Forget me")
    await yard.ann.press(given, "Undo")
    assert "Marbles 6" in (await yard.ann.do("sheet")).text  # her half of it stays hers to undo
    assert await found_in(database(yard), erased_user.id, *TRACES) == []


async def test_a_name_within_somebody_elses_name_stays_there(yard):
    await yard.cat.do("character create", name="Ada Marie", archetype="Shooter")
    await yard.ann.press(await yard.ann.do("forget-me"), "Forget me")
    assert "New kid · Ada Marie — cat" in (await yard.cat.history())


async def test_forgetting_covers_every_campaign_here_and_none_elsewhere(yard):
    lane = yard.server.create_text_channel("lane")
    far_gm, far_ann = yard.elsewhere(yard.gm, yard.ann)
    for gm, ann, name in [(yard.gm.at(lane), yard.ann.at(lane), "Nearby"), (far_gm, far_ann, "Faraway")]:
        await gm.do("game start", system="marbles")
        await ann.do("character create", name=name, archetype="Shooter")
    await yard.ann.press(await yard.ann.do("forget-me"), "Forget me")
    assert await found_in(database(yard), "Nearby", '"Ada"', "Faraway") == ["Faraway"]


async def test_a_sole_gm_hands_over_first(yard):
    assert "only GM of The Yard" in await yard.gm.refuse("forget-me")
    await yard.gm.do("game gm", who=yard.cat)
    asked = await yard.gm.do("forget-me")
    await yard.cat.do("game gm", who=yard.cat, remove=True)
    assert "only GM of The Yard" in await yard.refusal(yard.gm.click(asked, "Forget me"))


async def test_a_sheet_that_was_not_listed_is_not_erased(yard):
    asked = await yard.ann.do("forget-me")
    await yard.bob.do("character assign", name="Bo", player=yard.ann)
    again = await yard.ann.press(asked, "Forget me")
    assert "look again" in again.text and "Ada and Bo" in again.text


async def test_a_second_click_finds_nothing_left(yard):
    _, second = await yard.double_click(yard.ann, await yard.ann.do("forget-me"), "Forget me")
    assert "I hold nothing about you" in second.text
    assert (await yard.dev.do("forget-me")).labels == []


async def test_a_purge_that_failed_is_done_at_the_next_upkeep(yard, erased_user, monkeypatch):
    async def full(self, give_way):
        raise StoreError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(Database, "rewrite", full)
        assert "Forgotten" in (await erased_user.press(await erased_user.do("forget-me"), "Forget me")).text
    await yard.env.advance_time(120)
    assert await found_in(database(yard), erased_user.id, *TRACES) == []


@pytest.mark.parametrize("restart", [False, True])
async def test_a_big_file_is_rewritten_when_nobody_is_playing(yard, monkeypatch, restart):
    if not database(yard).is_sqlite:
        pytest.skip("PostgreSQL looks after its own files")

    async def spare_pages():
        return await database(yard).read(lambda db: db.exec_driver_sql("PRAGMA freelist_count").scalar())

    monkeypatch.setattr(purging, "_MOST_BYTES_REWRITTEN_DURING_PLAY", 0)
    await yard.ann.do("character set", field="notes", value="🐭" * 1000)
    await yard.gm.press(await yard.gm.do("game delete"), "Erase now")
    assert not await found_in(database(yard), "🐭") and await spare_pages() > 0
    for _ in range(10):
        await yard.env.advance_time(120)
        await yard.ann.do("roll", dice="d6", faces=[1])
    assert await spare_pages() > 0
    await (yard.restart() if restart else yard.env.advance_time(15 * 60))
    assert await spare_pages() == 0
