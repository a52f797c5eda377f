import pytest

from bot.core import limits
from bot.store.maintenance import backups
from tests.support.files import exported, found_in

pytestmark = pytest.mark.database

ROUND = 120  # seconds between rounds of upkeep


async def delete(player, **options):
    return await player.press(await player.do("game delete", **options), "Delete")


async def test_a_gm_restores_all_that_a_server_manager_deleted(yard):
    await yard.gm.do("note add", name="The mole", text="It is Bo", secret=True)
    shot = await yard.ann.do("shoot", faces=[4])
    before = await exported(yard.gm)
    asked = await yard.admin.do("game delete")
    assert asked.labels == ["Delete", "Cancel"]
    assert "/game restore" in (await yard.admin.press(asked, "Delete")).text

    assert "no campaign" in await yard.gm.refuse("game show")
    assert await yard.gm.suggestions("game export", "campaign") == []
    assert "no longer on this server" in await yard.refusal(yard.ann.click(shot, "Taw"))
    assert "/game restore" in await yard.refusal(yard.ann.click(shot, "Taw"))
    assert "/game restore" in await yard.ann.refuse("sheet")

    assert await yard.gm.suggestions("game restore", "campaign") == ["The Yard"]
    assert f"<#{yard.channel.id}>" in (await yard.gm.do("game restore")).text
    after = await exported(yard.gm)
    assert (after["documents"], after["history"]) == (before["documents"], before["history"])
    assert "Marbles 9" in (await yard.ann.press(shot, "Taw")).text
    assert "No campaign of yours" in await yard.gm.refuse("game restore")


async def test_only_its_gms_and_its_servers_managers_can_restore_it(yard):
    await delete(yard.gm)
    [gm_elsewhere] = yard.elsewhere(yard.gm)
    for player in (yard.ann, gm_elsewhere):
        assert await player.suggestions("game restore", "campaign") == []
        assert "No campaign of yours" in await player.refuse("game restore", campaign="The Yard")
    await yard.admin.do("game restore", campaign="yard")
    assert "Only a GM" in await yard.admin.refuse("game export")


async def test_a_manager_who_is_no_longer_a_gm_cannot_erase_at_once(yard):
    await yard.gm.do("game gm", who=yard.admin)
    asked = await yard.admin.do("game delete")
    await yard.gm.do("game gm", who=yard.admin, remove=True)
    assert "Only a GM" in await yard.refusal(yard.admin.click(asked, "Erase now"))


async def test_it_is_erased_after_seven_days_and_a_restored_campaign_is_not(yard, days_pass):
    lane_gm = yard.gm.at(yard.server.create_text_channel("lane"))
    await lane_gm.do("game start", system="marbles", name="The Lane")
    await delete(lane_gm)
    await delete(yard.gm)
    days_pass(6.99)
    await yard.env.advance_time(ROUND)
    assert "The Yard or The Lane" in await yard.gm.refuse("game restore")
    await yard.gm.do("game restore", campaign="The Lane")
    days_pass(0.02)
    assert "No campaign of yours" in await yard.gm.refuse("game restore")
    await yard.env.advance_time(ROUND)
    assert await found_in(yard.bot.app.database, "The Yard", yard.ann.id, "The Lane") == ["The Lane"]


async def test_a_channel_that_was_taken_meanwhile_stays_with_its_new_campaign(yard):
    await delete(yard.gm)
    await yard.cat.do("game start", system="marbles", name="Anew")
    restored = await yard.gm.do("game restore")
    assert "Another campaign now has" in restored.text and "/game link" in restored.text
    assert "Anew" in (await yard.cat.do("game show")).text
    lane = yard.server.create_text_channel("lane")
    await yard.gm.at(lane).do("game link", campaign="The Yard")
    assert "Ada" in (await yard.ann.at(lane).do("sheet")).text


async def test_namesakes_are_told_apart_newest_first(yard, days_pass):
    await delete(yard.gm)
    days_pass(1)
    await yard.gm.do("game start", system="marbles", name="The Yard")
    await delete(yard.gm)
    _, older = await yard.gm.suggestions("game restore", "campaign")
    await yard.gm.do("game restore", campaign=older)
    assert "Ada" in (await yard.ann.do("sheet")).text


async def test_a_server_holds_only_so_many_campaigns_and_so_many_deleted_ones(yard, monkeypatch):
    monkeypatch.setattr(limits, "CAMPAIGNS", 1)
    await delete(yard.gm)
    await yard.gm.do("game start", system="marbles", name="Anew")
    assert "Make room" in await yard.gm.refuse("game restore")
    assert "Erase now" in await yard.refusal(yard.gm.click(await yard.gm.do("game delete"), "Delete"))


async def test_forgetting_reaches_into_it_even_for_its_only_gm(yard):
    await delete(yard.admin)
    await yard.cat.do("game start", system="marbles", name="Anew")
    for player in (yard.ann, yard.gm):
        asked = await player.do("forget-me")
        assert "The Yard (deleted)" in asked.text
        await player.press(asked, "Forget me")
    assert await found_in(yard.bot.app.database, yard.ann.id, '"Ada"', yard.gm.id) == []
    await delete(yard.cat)
    assert "has no GM" in (await yard.admin.do("game restore", campaign="The Yard")).text
    await yard.admin.do("game gm", who=yard.bob)
    party = (await yard.bob.do("party")).text
    assert "Bo" in party and "Ada" not in party


async def test_it_waits_afresh_when_an_old_backup_is_restored(yard, days_pass, tmp_path):
    await delete(yard.gm)
    backup = await backups.back_up(yard.bot.app.database, tmp_path / "copy.db")
    days_pass(30)
    await backups.restore(yard.bot.app.database, backup)
    await yard.env.advance_time(ROUND)
    await yard.gm.do("game restore")
