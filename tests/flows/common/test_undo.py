import pytest

pytestmark = pytest.mark.database


async def sheet(player):
    return (await player.do("sheet")).text


async def test_undo_twice_goes_two_steps_back(yard):
    start = await yard.state()
    await yard.ann.do("character set", field="marbles", value="8")
    await yard.ann.do("character set", field="marbles", by=2)
    assert "Marbles 10 → 8" in (await yard.ann.do("undo")).text
    assert "Marbles 8 → 5" in (await yard.ann.do("undo")).text
    assert await yard.state() == start


async def test_a_player_undoes_their_own_last_change_and_a_gm_anyones(yard):
    await yard.ann.do("character set", field="marbles", value="8")
    await yard.bob.do("character set", field="marbles", value="9")
    assert "Ada: Marbles 8 → 5" in (await yard.ann.do("undo")).text
    assert "Bo: Marbles 9 → 5" in (await yard.gm.do("undo")).text
    assert "nothing to undo" in await yard.cat.refuse("undo")


async def test_undoing_a_pick_offers_it_again_and_undoing_the_roll_withdraws_it(yard):
    start = await yard.state()
    picked = await yard.ann.press(await yard.ann.do("shoot", faces=[4]), "Aggie")
    again = await yard.ann.press(picked, "Undo")
    assert "Marbles 9 → 5" in again.text and {"Aggie", "Taw"} <= set(again.labels)
    assert yard.now(picked).labels == [] and "Undone" in yard.now(picked).text
    await yard.ann.do("undo")
    assert await yard.state() == start
    assert "no longer open" in await yard.refusal(yard.ann.click(again, "Aggie"))
    assert "d6 [4]" in (await yard.bob.history())


async def test_a_roll_cannot_be_undone_from_under_its_pick(yard):
    shot = await yard.ann.do("shoot", faces=[4])
    await yard.ann.press(await yard.ann.do("pending"), "Aggie")
    assert "the choice first" in await yard.refusal(yard.ann.click(shot, "Undo"))


async def test_undo_leaves_later_changes_to_other_fields(yard):
    first = await yard.ann.do("character set", field="marbles", value="8")
    await yard.ann.do("character set", field="scrapes", value="2")
    await yard.ann.press(first, "Undo")
    assert "Marbles 5 · Scrapes 2" in await sheet(yard.ann)


async def test_undo_names_what_is_in_the_way(yard):
    first = await yard.ann.do("character set", field="marbles", value="8")
    await yard.gm.do("character set", field="marbles", value="1", character="Ada")
    assert "Ada has changed since, by Sheet · Ada: Marbles 8 → 1 (gm" in await yard.refusal(
        yard.ann.click(first, "Undo")
    )


async def test_whoever_was_affected_may_undo_and_nobody_else(yard):
    gift = await yard.ann.do("item give", item="marbles", to="Bo", count=2)
    assert "not yours to undo" in await yard.refusal(yard.cat.click(gift, "Undo"))
    [newest, *_] = await yard.bob.suggestions("undo", "change")
    await yard.bob.do("undo", change=newest)
    assert "Marbles 5" in await sheet(yard.ann) and "Marbles 5" in await sheet(yard.bob)
    assert "already undone" in await yard.refusal(yard.ann.click(gift, "Undo"))


async def test_a_double_click_on_undo_goes_one_step_back(yard):
    await yard.ann.do("character set", field="marbles", value="6")
    last = await yard.ann.do("character set", field="marbles", value="7")
    _, second = await yard.double_click(yard.ann, last, "Undo")
    assert second.refused and "Marbles 6" in await sheet(yard.ann)


async def test_only_a_gm_undoes_what_touched_a_secret(yard):
    season = await yard.gm.do("season", faces=[17])
    assert "Only a GM" in await yard.refusal(yard.ann.click(season, "Undo"))
    undone = await yard.gm.press(season, "Undo")
    assert "17" not in undone.text and "stash" not in undone.text.lower()


async def test_redo_brings_back_a_character_undone_by_mistake(yard):
    before = await yard.state()
    undone = await yard.bob.press(await yard.bob.do("undo"), "Remove")
    assert "Bo is gone" in undone.text
    await yard.bob.press(undone, "Redo")
    assert await yard.state() == before
    assert "Bo is gone" in (await yard.bob.press(await yard.bob.do("undo"), "Remove")).text


async def test_a_pick_is_not_redone_without_its_move(yard):
    await yard.ann.press(await yard.ann.do("shoot", faces=[4]), "Aggie")
    pick_undone = await yard.ann.do("undo")
    await yard.ann.do("undo")
    assert "by Undone: Shoot · Ada" in await yard.refusal(yard.ann.click(pick_undone, "Redo"))


async def test_undo_never_makes_two_sheets_of_one_name(yard):
    renamed = await yard.ann.do("character set", field="name", value="Addie")
    await yard.cat.do("character create", name="ada", archetype="Shooter")
    assert "two sheets" in await yard.refusal(yard.ann.click(renamed, "Undo"))


async def test_history_pages_and_filters(yard):
    for count in range(10, 20):
        await yard.ann.do("character set", field="marbles", value=str(count))
    newest = await yard.bob.do("history")
    assert "Sheet · Ada: Marbles 18 → 19 (ann, " in newest.text and "5 → 10" not in newest.text
    older = await yard.bob.press(newest, "Older")
    assert "Marbles 5 → 10" in older.text and older.labels[0] == "Newest"
    only_bo = await yard.ann.do("history", character="bo")
    assert "New kid · Bo" in only_bo.text and "Ada" not in only_bo.text
    assert "Marbles 17 → 18" in (await yard.ann.do("history", change="2")).text
    assert "Marbles 18 → 19" in (await yard.ann.do("history", change="1")).text  # and not 10, 11…


async def test_a_change_that_is_chosen_in_the_history_opens_and_can_be_undone(yard):
    before = await yard.state()
    await yard.ann.do("character set", field="marbles", value="9")
    opened = await yard.ann.pick(await yard.ann.do("history"), "Open a change", "Sheet · Ada — ann")
    assert opened.private and "Marbles 5 → 9" in opened.text
    await yard.ann.press(opened, "Undo it")
    assert await yard.state() == before
    assert "(undone, ann, " in (await yard.ann.press(opened, "Back")).text


async def test_a_secret_change_does_not_open_for_someone_who_is_no_longer_a_gm(yard):
    await yard.gm.do("roll", dice="d20", secret=True, faces=[17])
    await yard.gm.do("game gm", who=yard.bob)
    page = await yard.bob.do("history")
    await yard.gm.do("game gm", who=yard.bob, remove=True)
    refusal = await yard.refusal(
        yard.bob.select(page, "Open a change", "Secret roll 1d20 · gm — gm (secret)")
    )
    assert "not in your history" in refusal


async def test_two_undos_are_redone_in_order(yard):
    await yard.ann.press(await yard.ann.do("shoot", faces=[4]), "Aggie")
    played = await yard.state()
    pick_undone, roll_undone = await yard.ann.do("undo"), await yard.ann.do("undo")
    await yard.ann.press(roll_undone, "Redo")
    await yard.ann.press(pick_undone, "Redo")
    assert await yard.state() == played
    assert yard.now(pick_undone).messages[0].text.startswith("↩ Redone")


async def test_a_free_roll_does_not_let_a_pick_be_redone_without_its_move(yard):
    await yard.ann.press(await yard.ann.do("shoot", faces=[4]), "Aggie")
    pick_undone = await yard.ann.do("undo")
    await yard.ann.do("undo")
    await yard.bob.do("roll", dice="d6", faces=[1])
    assert "by Undone: Shoot · Ada" in await yard.refusal(yard.ann.click(pick_undone, "Redo"))


async def test_undo_never_leaves_a_campaign_without_a_gm(yard):
    keepers = yard.server.create_role("Keepers")
    keeper = yard.join("keeper", roles=[keepers])
    appointed = await yard.gm.do("game gm", who=keepers)
    await yard.gm.do("game gm", who=yard.gm, remove=True)
    assert "no GM" in await yard.refusal(keeper.click(appointed, "Undo"))


async def test_an_undo_says_what_it_put_back_besides_the_figures(yard):
    await yard.ann.do("party", group="Swings")
    assert "Group Swings → main" in (await yard.ann.do("undo")).text
    await yard.ann.do("character retire", name="Ada", dead=True)
    assert "Status dead → active" in (await yard.ann.do("undo")).text
    await yard.ann.do("character assign", name="Ada", player=yard.cat)
    assert "Player cat → ann" in (await yard.ann.do("undo")).text
