"""The questions that come before a journey, an explosion or a season, played on the simulator."""

QUIET = 20  # on the encounters table


async def test_a_rope_with_a_long_name_is_offered_from_the_travel_menu_and_outlives_a_restart(meadow):
    await meadow.gm.do("map set", hex="C4", terrain="mountains")
    await meadow.bob.do("item add", name="Rope")
    await meadow.bob.do("item edit", item="Rope", field="name", value="Long " * 11 + "Rope")
    asked = await meadow.ann.pick(await meadow.ann.do("travel"), "Travel on", "C4 · mountains, difficult")
    await meadow.restart()
    [with_the_rope] = [label for label in asked.labels if label.startswith("Cross with")]
    crossed = await meadow.bob.press(asked, with_the_rope, faces=[1, QUIET])
    assert "Supplies 10 → 9" in crossed.text
    assert "broken" in (await meadow.bob.do("sheet")).text


async def test_an_exploding_weapon_asks_for_its_die_in_a_form(burrow):
    await burrow.bob.do("item edit", item="Light Weapons", field="damage", value="none")
    form = await burrow.bob.pick(await burrow.bob.do("calling coup"), "explode", "Light Weapons")
    assert "= 14" in (await burrow.bob.fill(form, {"damage": "d6"}, faces=[10, 4])).text


async def test_the_tool_is_used_from_the_knacks_own_card(meadow):
    await meadow.bob.do("item add", name="Rope (broken)")
    camp = await meadow.bob.pick(await meadow.bob.do("camp"), "everyone", "Hospitality")
    await meadow.bob.press(camp, "Rest", faces=[1, 1])
    knack = await meadow.bob.do("calling knack")
    await meadow.bob.pick(knack, "Repair", "Rope (Casper)", faces=[19, 2])
    assert "broken" not in (await meadow.bob.do("sheet")).text


async def test_a_season_that_was_asked_about_in_private_is_announced_in_public(burrow):
    await burrow.gm.do("season", faces=[1])
    question = await burrow.gm.do("season", to="summer")
    summer = await burrow.gm.press(question, "Go ahead", faces=[2])
    assert question.private and not summer.private
    assert "Summer comes" in summer.text
