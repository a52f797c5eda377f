PICKS = ["Provisions: 4 uses", "Extra provisions: 4 uses", "Discovery", "Avoid danger"]


async def test_a_strong_hit_gives_two_picks_that_roll_and_add_provisions(village):
    rolled = await village.ann.do("forage", faces=[5, 3, 4])
    assert "2d6 [5, 3] +2 WIS = 10" in rolled.text
    assert rolled.labels == [*PICKS, "Adjust", "Undo"] and not rolled.private
    first = await village.ann.press(rolled, "Provisions: 4 uses", faces=[6])
    assert "Provisions 0 → 4" in first.text
    assert first.labels == ["Extra provisions: 6 uses", *PICKS[2:], "Adjust", "Undo"]
    second = await village.ann.press(first, "Extra provisions: 6 uses")
    assert "Provisions 4 → 10" in second.text and "There is some danger" in second.text
    assert second.labels == ["Adjust", "Camp", "Undo"]
    assert "Load 1 (light) · Supplies 0 · Provisions 10" in (await village.ann.do("sheet")).text


async def test_winter_drops_the_best_die_and_a_miss_marks_xp(village):
    await village.gm.do("game set", setting="season", value="winter")
    missed = await village.ann.do("forage", faces=[6, 1, 3])
    assert "3d6 [~6~, 1, 3] +2 WIS = 6" in missed.text and "disadvantage: winter" in missed.text
    assert "XP 0 → 1" in missed.text
    await village.ann.press(missed, "Take back XP")
    assert "XP 0" in (await village.ann.do("sheet")).text


async def test_mode_and_bonus_join_what_the_sheet_gives(village):
    await village.ann.do("harm", condition="dazed")
    rolled = await village.ann.do("forage", mode="advantage", bonus=-1, faces=[3, 3, 4])
    assert "+2 WIS -1 bonus = 7" in rolled.text and "they cancel" in rolled.text
    assert "runs from" in await village.ann.refuse("forage", bonus=10**6)


async def test_undo_offers_a_pick_again_and_then_withdraws_the_roll(village):
    before = await village.state()
    rolled = await village.ann.do("forage", faces=[3, 3, 4])
    await village.ann.press(rolled, "Provisions: 4 uses")
    offered = await village.ann.do("undo")
    assert set(PICKS) <= set(offered.labels)
    assert "Provisions" not in (await village.ann.do("sheet")).text
    await village.ann.do("undo")
    assert await village.state() == before
    assert "no longer open" in await village.refusal(village.ann.click(offered, "Discovery"))
    assert "[3, 3]" in (await village.ann.history())


async def test_a_double_click_applies_once(village):
    rolled = await village.ann.do("forage", faces=[6, 6, 2])
    _, second = await village.double_click(village.ann, rolled, "Provisions: 2 uses", faces=[5])
    assert second.refused
    assert "Provisions 2" in (await village.ann.do("sheet")).text


async def test_another_players_click_is_refused_but_the_gms_is_not(village):
    rolled = await village.ann.do("forage", faces=[3, 3, 4])
    assert "belongs to Rhianna" in await village.refusal(village.bob.click(rolled, "Provisions: 4 uses"))
    assert "not yours" in await village.bob.refuse("forage", character="Rhianna")
    assert "Provisions 0 → 4" in (await village.gm.press(rolled, "Provisions: 4 uses")).text


async def test_a_pick_survives_a_restart(village):
    rolled = await village.ann.do("forage", faces=[3, 3, 4])
    await village.restart()
    assert "Provisions 0 → 4" in (await village.ann.press(rolled, "Provisions: 4 uses")).text


async def test_picks_wait_through_later_rolls(village):
    await village.ann.do("forage", faces=[3, 3, 4])
    await village.ann.do("move", name="know things", faces=[1, 1])
    await village.ann.do("move", name="know things", faces=[1, 2])
    waiting = await village.ann.do("pending")
    assert waiting.labels == [*PICKS, "Adjust", "Other cards"]


async def test_two_players_have_supplies_before_a_journey(village):
    for player in (village.ann, village.bob):
        await player.do("outfit", items="1 undefined")
    question = await village.gm.do("travel", days=4)
    await village.ann.pick(question, "Have What You Need", "Supplies · Rhianna")
    await village.restart()
    fed = await village.bob.pick(question, "Have What You Need", "Supplies · Caradoc")
    assert "Veto" in fed.labels and not fed.private
    assert "ate 8 uses" in (await village.gm.press(fed, "Travel")).text
