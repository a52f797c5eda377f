from bot.games.stonetop.content.improvement import improvements


async def test_a_mill_from_its_checklist_to_its_harvest(village):
    ann, bob, gm = village.ann, village.bob, village.gm
    await gm.do("steading set", field="surplus", value="2")
    assert await ann.suggestions("improvement start", "name", "mill") == ["Mill"]
    await ann.do("improvement start", name="Mill")
    await bob.press(await bob.do("improvement show", name="mill"), "Pull Together", faces=[5, 5])
    await village.restart()
    weak = await ann.press(await ann.do("improvement show", name="mill"), "Pull Together", faces=[3, 4])
    card = await ann.press(weak, "Crude work")
    rest = [step.text for step in improvements()["mill"].steps if not step.work]
    card = await ann.pick(card, "Tick off", *rest)
    assert "Fortunes +1 → +2" in (await bob.press(card, "Finish")).text
    autumn = await gm.do("season", to="autumn", faces=[1, 1])
    harvest = await gm.press(autumn, "Bring in the harvest", faces=[2])
    assert "[2] +1 Mill = 3" in harvest.text and "Surplus 0 → 3" in harvest.text


async def test_the_weather_and_the_inns_news_are_new_cards_for_whoever_presses(village):
    await village.gm.do("improvement add", name="Inn")
    winter = await village.gm.do("season", to="winter", faces=[1, 6, 6])
    assert (
        "News at the Inn · Caradoc" in (await village.bob.press(winter, "News at the Inn", faces=[4, 4])).text
    )
    journey = await village.ann.do("travel")
    assert "blizzard" in (await village.bob.press(journey, "Weather", faces=[1])).text
    assert "Travel" in village.now(journey).text and "Seasons Change" in village.now(winter).text


async def test_a_homebrew_move_and_a_plan_outlast_the_player_who_made_them(village):
    ann, bob = village.ann, village.bob
    form = await ann.do("homebrew add", name="The *Orb*", stat="STR")
    await ann.fill(form, {"trigger": "When you lift it, @everyone", "strong": "It hums"})
    await ann.do("plan make", goal="A bridge")
    await ann.press(await ann.do("forget-me"), "Forget me")
    assert "It hums" in (await bob.do("move", name="the *orb*", faces=[4, 4])).text
    assert "It hums" in (await bob.do("help", topic="The *Orb*")).text
    assert "A bridge" in (await bob.do("plan show")).text
