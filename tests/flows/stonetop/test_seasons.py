async def test_the_season_roll_takes_a_roller_a_mode_and_a_bonus(village):
    await village.ann.do("character set", field="advantage", value="yes")
    autumn = await village.gm.do("season", to="autumn", character="Rhianna", bonus=1, faces=[1, 4, 4])
    assert "3d6 [~1~, 4, 4] +1 Fortunes +1 bonus = 10" in autumn.text
    assert "Advantage" not in (await village.ann.do("sheet")).text
    question = await village.gm.do("season", to="spring", mode="disadvantage")  # The harvest is still owed.
    spring = await village.gm.press(question, "Change the season", faces=[6, 2, 3])
    assert "Miss · 6" in spring.text


async def test_the_gm_adjusts_a_surplus_figure_for_one_season_only(village):
    gm = village.gm
    summer = await gm.do("season", adjust=2, faces=[1, 1, 3])
    assert "1d4 [3] -1 +2 adjusted = 4" in summer.text and "Surplus 1 → 5" in summer.text
    assert "brought in" in await gm.refuse("season", adjust=1)
    assert "runs from" in await gm.refuse("season", to="winter", adjust=10**6)
    assert "Surplus 5 → 2" in (await gm.do("season", to="winter", adjust=-1, faces=[4, 6, 6])).text
    assert "Surplus 2 → 4" in (await gm.do("season", to="summer", faces=[1, 1, 3])).text


async def test_whoever_burns_brightly_on_the_season_becomes_its_roller(village):
    ann, bob, gm = village.ann, village.bob, village.gm
    assert "Burn Brightly" not in (await gm.do("season", to="spring", faces=[2, 3])).labels
    await ann.do("character set", field="xp", value="8")
    await bob.do("character set", field="preparation", value="1")
    missed = await gm.press(await gm.do("season", to="spring"), "Change the season", faces=[2, 3])
    assert "only to Rhianna" in await village.refusal(bob.click(missed, "Burn Brightly"))
    hit = await ann.press(missed, "Burn Brightly")
    assert "Weak hit · 7" in hit.text and "XP 8 → 6" in hit.text
    assert "Preparation" not in hit.labels
    assert "Rhianna rolled" in await village.refusal(bob.click(hit, "Unexpected bounty"))
    assert "Surplus 1 → 2" in (await ann.press(hit, "Unexpected bounty")).text


async def test_the_gm_brings_in_the_harvest_from_the_question_and_goes_on(village):
    gm = village.gm
    await gm.do("season", to="autumn", faces=[1, 1])
    question = await gm.do("season")
    assert question.private
    harvest = await gm.press(question, "Bring in the harvest", faces=[3])
    assert not harvest.private and "Surplus 1 → 4" in harvest.text
    winter = await gm.press(question, "Change the season", faces=[4, 5, 5])
    assert not winter.private and "Surplus 4 → 0" in winter.text
    assert (await gm.press(winter, "Undo")).text.startswith("Undone: Seasons Change · Winter")


async def test_undoing_a_pick_is_not_titled_as_undoing_the_season(village):
    spring = await village.gm.do("season", to="spring", faces=[5, 5])
    await village.ann.press(spring, "Unexpected bounty")
    undone = await village.ann.do("undo")
    assert undone.text.startswith("Undone: a choice on Seasons Change · Spring")
    redone = await village.ann.press(undone, "Redo")
    assert redone.text.startswith("Redone: a choice on Seasons Change · Spring")


async def test_a_second_end_of_session_is_asked_in_private_and_opens_in_public(village):
    ann, gm = village.ann, village.gm
    await gm.press(await gm.do("move", name="End of Session"), "Mark XP")
    question = await ann.do("move", name="End of Session")
    assert question.private
    panel = await ann.press(question, "End it again")
    assert not panel.private and "Mark XP" in panel.labels
