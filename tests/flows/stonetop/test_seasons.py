async def test_the_season_roll_takes_a_roller_a_mode_and_a_bonus(village):
    await village.ann.do("character set", field="advantage", value="yes")
    autumn = await village.gm.do("season", to="autumn", character="Rhianna", bonus=1, faces=[1, 4, 4])
    assert "3d6 [~1~, 4, 4] +1 Fortunes +1 bonus = 10" in autumn.text
    assert "Advantage" not in (await village.ann.do("sheet")).text
    spring = await village.gm.do("season", to="spring", mode="disadvantage", faces=[6, 2, 3])
    assert "= 6 · Miss" in spring.text


async def test_the_gm_adjusts_a_surplus_figure_for_one_season_only(village):
    gm = village.gm
    summer = await gm.do("season", adjust=2, faces=[1, 1, 3])
    assert "1d4 [3] -1 +2 adjusted = 4 · Surplus 1 → 5" in summer.text
    assert "brought in" in await gm.refuse("season", adjust=1)
    assert "runs from" in await gm.refuse("season", to="winter", adjust=10**6)
    assert "Surplus 5 → 2" in (await gm.do("season", to="winter", adjust=-1, faces=[4, 6, 6])).text
    assert "Surplus 2 → 4" in (await gm.do("season", to="summer", faces=[1, 1, 3])).text


async def test_whoever_burns_brightly_on_the_season_becomes_its_roller(village):
    ann, bob, gm = village.ann, village.bob, village.gm
    assert "Burn Brightly" not in (await gm.do("season", to="spring", faces=[2, 3])).labels
    await ann.do("character set", field="xp", value="8")
    await bob.do("character set", field="preparation", value="1")
    missed = await gm.do("season", to="spring", faces=[2, 3])
    assert "only to Rhianna" in await village.refusal(bob.click(missed, "Burn Brightly"))
    hit = await ann.press(missed, "Burn Brightly")
    assert "= 7 · Weak hit" in hit.text and "XP 8 → 6" in hit.text
    assert "Preparation" not in hit.labels
    assert "Surplus 1 → 2" in (await bob.press(hit, "Unexpected bounty")).text
