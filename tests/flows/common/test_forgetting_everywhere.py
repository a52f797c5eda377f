"""/forget-me in a direct message, `haversack forget`, and what a restore does about both."""

import asyncio
import shutil
from datetime import UTC, datetime

import pytest

from bot.app.retention import Retention
from bot.cli.backup import backup, restore
from bot.cli.errors import CommandError
from bot.cli.forget import forget
from bot.demo.driver import seen
from bot.store import dates
from bot.store.database import Database
from bot.store.engines import files
from tests.support.files import found_in
from tests.support.releases import each_release

pytestmark = pytest.mark.database


@pytest.fixture
async def far_ann(table, tmp_path, monkeypatch):
    """Ann plays Nearby here. On another server she has a macro, and plays Faraway as the only GM."""
    monkeypatch.chdir(tmp_path)
    await table.gm.do("game start", system="other", name="Home")
    await table.ann.do("character create", name="Nearby", archetype="Scout")
    await table.bob.do("character create", name="Bystander", archetype="Scout")
    [far_ann] = table.elsewhere(table.ann)
    await far_ann.do("game start", system="other", name="Abroad")
    await far_ann.do("character create", name="Faraway", archetype="Scout")
    await far_ann.do("macro save", name="zweihander", dice="d10")
    return far_ann


@pytest.fixture
def haversack(table, capsys):
    async def run(command, argument):
        assert await asyncio.to_thread(command, table.settings, argument) == 0
        return capsys.readouterr().out

    return run


async def traces(table, database=None):
    return await found_in(
        database or table.bot.app.database, "Nearby", "Faraway", "zweihander", table.ann.id, "Bystander"
    )


async def forget_me(player):
    return await player.press(await player.do("forget-me"), "Forget me")


async def forget_me_in_a_direct_message(table, player):
    user = player.member.user
    asked = table.checked(seen(await user.slash("forget-me")))
    message = asked.holding("Forget me")
    done = table.checked(seen(await user.click(message.sent, custom_id=message.buttons[0].custom_id)))
    return asked, done


async def test_a_direct_message_covers_every_server_even_one_that_removed_the_bot(table, far_ann):
    table.env.backend.remove_guild(far_ann.member.guild.id)
    await table.env.settle()
    asked, done = await forget_me_in_a_direct_message(table, table.ann)
    for words in ("every server", "Home: Nearby", "Abroad: Faraway. You are its only GM", "zweihander"):
        assert words in asked.text
    assert "Forgotten" in done.text
    assert await traces(table) == ["Bystander"]


async def test_the_card_says_when_the_last_automatic_backup_goes_and_it_does(
    table, far_ann, monkeypatch, days_pass
):
    monkeypatch.setattr(dates, "now", lambda: datetime(2030, 3, 1, 23, tzinfo=UTC))
    await table.env.advance_time(3600)
    asked = await table.ann.do("forget-me")
    assert "by 9 March 2030" in asked.text
    assert "by 9 March 2030" in (await table.ann.press(asked, "Forget me")).text

    def backups_that_hold_her():
        return [file for file in table.settings.backup_dir.glob("*.db") if b"Nearby" in file.read_bytes()]

    assert backups_that_hold_her()
    days_pass(7.1)
    await table.env.advance_time(3600)
    assert not backups_that_hold_her() and list(table.settings.backup_dir.glob("*.db"))

    table.bot.app.retention = Retention(backup_days=0)
    assert "until whoever runs the bot deletes them" in (await table.bob.do("forget-me")).text


async def test_the_operator_forgets_a_person_beside_the_running_bot(table, far_ann, haversack):
    assert "from 2 campaigns, with 1 macro" in await haversack(forget, str(table.ann.id))
    assert await traces(table) == ["Bystander"]
    assert "Bystander" in (await table.bob.do("party")).text
    assert "holds nothing" in await haversack(forget, f"<@{table.ann.id}>")


@pytest.mark.parametrize("typed", ["ann", "7", "-900000000000000011", "9" * 19, "9" * 30])
def test_what_is_no_user_id_is_refused(settings, typed):
    with pytest.raises(CommandError, match="not a Discord user id"):
        forget(settings, typed)


def test_a_database_that_was_never_used_is_not_taken_for_a_clean_one(settings, tmp_path):
    with pytest.raises(CommandError, match="Check DATABASE_URL"):
        forget(settings, "900000000000000011")
    assert list(tmp_path.iterdir()) == []


async def test_a_restore_repeats_an_erasure_on_its_own_server_only(table, far_ann, haversack, tmp_path):
    await haversack(backup, tmp_path / "old.db")
    await forget_me(table.ann)
    for _ in range(2):  # The request outlives the first restore.
        shutil.rmtree(table.settings.backup_dir)
        assert "Left out 1 person" in await haversack(restore, tmp_path / "old.db")
        assert await traces(table) == ["Faraway", "zweihander", table.ann.id, "Bystander"]
    assert "Bystander" in (await table.bob.do("party")).text


async def test_a_restore_repeats_an_erasure_even_after_the_database_is_lost(
    table, far_ann, haversack, tmp_path
):
    await haversack(backup, tmp_path / "old.db")
    await forget_me_in_a_direct_message(table, table.ann)
    [note] = (table.settings.backup_dir / "forgotten").iterdir()
    assert str(table.ann.id) not in note.name + note.read_text()
    assert note.stat().st_mode & 0o777 == 0o600 and note.parent.stat().st_mode & 0o777 == 0o700

    table.settings = table.settings.model_copy(update={"database_url": str(tmp_path / "new" / "new.db")})
    await haversack(restore, tmp_path / "old.db")
    database = Database(table.settings.database_url)
    assert await traces(table, database) == ["Bystander"]
    await database.close()


async def test_a_person_who_came_back_keeps_what_a_later_backup_holds(table, far_ann, haversack, tmp_path):
    await haversack(backup, tmp_path / "old.db")
    await forget_me(table.ann)
    await table.ann.do("character create", name="Returner", archetype="Scout")
    await haversack(backup, tmp_path / "later.db")
    await haversack(restore, tmp_path / "old.db")
    assert "Left out" not in await haversack(restore, tmp_path / "later.db")
    assert "Returner" in (await table.ann.do("sheet")).text


async def test_a_person_whom_only_a_backup_holds_can_still_ask(table, far_ann, haversack):
    await haversack(backup, None)
    [old] = table.settings.backup_dir.glob("*.db")
    await table.gm.press(await table.gm.do("game delete"), "Erase now")
    asked = await table.gm.do("forget-me")
    assert "I hold nothing about you" in asked.text
    await table.gm.press(asked, "Forget me")
    await haversack(restore, old)
    assert await found_in(table.bot.app.database, table.gm.id, "Bystander") == ["Bystander"]


async def test_a_person_who_is_only_mentioned_is_found_in_a_backup(table, far_ann, haversack, tmp_path):
    await table.gm.do("game gm", who=table.cat)
    await table.gm.do("game gm", who=table.cat, remove=True)
    await haversack(backup, tmp_path / "old.db")
    await forget_me(table.cat)
    assert "Left out 1 person" in await haversack(restore, tmp_path / "old.db")
    assert await found_in(table.bot.app.database, table.cat.id) == []


async def test_a_folder_of_backups_that_is_out_of_reach_holds_up_nobody(
    table, far_ann, monkeypatch, tmp_path
):
    name_too_long_to_open = tmp_path / ("x" * 300)
    monkeypatch.setattr(Database, "backup_folders", [name_too_long_to_open])
    assert "Forgotten" in (await forget_me(table.ann)).text
    assert "Nearby" not in await traces(table)


@each_release
async def test_a_backup_of_an_earlier_release_is_restored_without_the_forgotten(
    table, haversack, kept, tmp_path
):
    released = shutil.copy(kept / "scenes.sqlite", tmp_path / "released.db")
    with files.reading(released) as db:
        people = [person for (person,) in db.execute("SELECT DISTINCT actor_id FROM entries") if person]
    *forgotten_people, bystander = sorted(people)
    assert forgotten_people
    for person in forgotten_people:
        await haversack(forget, str(person))
    assert f"Left out {len(forgotten_people)} " in await haversack(restore, released)
    assert await found_in(table.bot.app.database, *people) == [bystander]
