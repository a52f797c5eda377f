import pytest

from tests.support import marbles


async def test_a_choice_replaces_its_card_until_none_is_left(yard):
    shot = await yard.ann.do("shoot", faces=[4])
    assert shot.labels == ["Aggie", "Taw", "Undo"] and not shot.private
    first = await yard.ann.press(shot, "Aggie")
    assert first.messages[0].sent.id == shot.messages[0].sent.id
    assert "Marbles 9" in first.text and first.labels == ["Taw", "Undo"]
    last = await yard.ann.press(first, "Taw")
    assert "Marbles 13" in last.text and last.labels == ["Undo"]


@pytest.mark.database
async def test_a_double_click_applies_once(yard):
    shot = await yard.ann.do("shoot", faces=[4])
    first, second = await yard.double_click(yard.ann, shot, "Aggie")
    assert second.refused and "already taken" in second.text
    _, second = await yard.double_click(yard.ann, shot, "Taw")
    assert second.refused and "already made" in second.text
    assert "Marbles 9" in first.text and "Marbles 13" in (await yard.ann.do("sheet")).text


@pytest.mark.database
async def test_a_button_works_after_a_restart(yard):
    shot = await yard.ann.do("shoot", faces=[2])
    await yard.restart()
    await marbles.install(yard)
    assert "Marbles 7" in (await yard.ann.press(shot, "Taw")).text


async def test_only_the_owner_or_a_gm_may_click(yard):
    shot = await yard.ann.do("shoot", faces=[2])
    assert "belongs to Ada or the GM" in await yard.refusal(yard.bob.click(shot, "Taw"))
    assert "not yours" in await yard.refusal(yard.admin.click(shot, "Taw"))
    assert "Marbles 7" in (await yard.gm.press(shot, "Taw")).text


async def test_a_choice_goes_with_its_character_to_a_new_player(yard):
    shot = await yard.ann.do("shoot", faces=[2])
    await yard.ann.do("character assign", name="Ada", player=yard.cat)
    assert "not yours" in await yard.refusal(yard.ann.click(shot, "Taw"))
    assert "Marbles 7" in (await yard.cat.press(shot, "Taw")).text


async def test_pending_posts_only_the_callers_choices_and_they_work(yard):
    await yard.ann.do("shoot", faces=[3])
    assert "Nothing is waiting" in (await yard.bob.do("pending")).text
    again = await yard.ann.do("pending")
    assert again.labels == ["Aggie", "Taw"]
    assert "Marbles 8" in (await yard.ann.press(again, "Aggie")).text


async def test_pending_pages(yard):
    for face in range(1, 7):
        await yard.ann.do("shoot", faces=[face])
    newest = await yard.ann.do("pending")
    assert "[5]" in newest.text and "[4]" not in newest.text and "4 older choices" in newest.text
    older = await yard.ann.press(newest, "Show older")
    assert "[4]" in older.text and "[3]" in older.text
    oldest = await yard.ann.press(older, "Show older")
    assert "[2]" in oldest.text and "[1]" in oldest.text and "Show older" not in oldest.labels
    await yard.gm.do("season", faces=[17])
    assert "17 marbles" in (await yard.gm.press(await yard.gm.do("pending"), "GM notes")).text


async def test_gm_notes_reach_only_a_gm(yard):
    season = await yard.gm.do("season", faces=[17])
    assert "17" not in season.text
    for snoop in (yard.ann, yard.admin):
        assert "Only a GM" in await yard.refusal(snoop.click(season, "GM notes"))
        assert "17" not in (await snoop.do("pending")).text
    for notes in (await yard.gm.press(season, "GM notes"), await yard.gm.do("pending")):
        assert notes.private and "17 marbles" in notes.text


async def test_no_view_is_kept_in_memory(yard):
    await yard.ann.press(await yard.ann.do("shoot", faces=[4]), "Aggie")
    assert not yard.bot._connection._view_store._views


async def test_pending_posts_what_is_owed_and_keeps_mere_offers_private(table):
    await table.gm.do("game start", system="stonetop")
    await table.ann.do("character create", name="Wenna", archetype="Ranger", stats="0 1 0 2 1 -1")
    await table.ann.do("forage", faces=[6, 6, 3])
    await table.ann.do("move", name="Know Things", faces=[1, 1])
    again = await table.ann.do("pending")
    picks, rest = again.messages
    assert ("Forage" in picks.text, picks.private, rest.private) == (True, False, True)
    assert "Know Things" not in again.text
    other_cards = await table.ann.press(again, "Other cards")
    assert other_cards.private
    taken_back = await table.ann.press(other_cards, "Take back XP")
    assert "XP 1 → 0" in taken_back.text and not taken_back.private


async def test_a_form_that_its_choice_no_longer_has_is_refused_privately_and_not_kept(yard):
    shot = await yard.ann.do("shoot", faces=[4])
    aggie = next(button for button in shot.holding("Aggie").buttons if button.label == "Aggie")
    box = {"type": 4, "custom_id": "wish", "label": "Wish", "style": 1}
    opener = await yard.ann.command("help")
    opener.result._interaction.modal = {
        "custom_id": aggie.custom_id,
        "title": "An old form",
        "components": [{"type": 1, "components": [box]}],
    }
    assert "/pending" in await yard.refusal(yard.ann.submit(opener, {"wish": "a steelie"}))
    assert (await yard.ann.do("pending")).labels == ["Aggie", "Taw"]
