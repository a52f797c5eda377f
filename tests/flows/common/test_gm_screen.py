"""/gm, in every game."""

import pytest

SYSTEMS = ["stonetop", "winters-bones", "other"]


@pytest.mark.parametrize("system", SYSTEMS)
async def test_the_fight_the_clocks_and_the_secret_notes_are_each_a_private_press_away(table, system):
    gm = table.gm
    await gm.do("game start", system=system)
    await gm.do("foe add", name="Rat", hp=7, notes="Carries the key")
    await gm.do("clock add", name="Flood", size=4)
    await gm.do("clock add", name="Treachery", size=6, secret=True)
    await gm.do("note add", name="The heir", text="It is the miller", secret=True)
    screen = await gm.do("gm")

    foes = await gm.press(screen, "Foes")
    clocks = await gm.press(screen, "Clocks")
    tick = await gm.pick(clocks, "Tick a clock", "Treachery (secret)")
    note = await gm.pick(await gm.press(screen, "Notes"), "Read a note", "The heir")
    assert all(card.private for card in (screen, foes, clocks, tick, note))
    assert "Carries the key" in foes.text and "1/6" in tick.text and "miller" in note.text
    assert not (await gm.pick(clocks, "Tick a clock", "Flood")).private
    assert "Only a GM" in await table.ann.refuse("gm")


@pytest.mark.parametrize("system", SYSTEMS)
async def test_every_button_and_reference_list_of_a_new_campaigns_screen_opens_in_private(table, system):
    gm = table.gm
    await gm.do("game start", system=system)
    screen = await gm.press(await gm.do("help"), "GM screen")
    for label in screen.labels:
        assert (await gm.press(screen, label)).private
    [menu] = screen.messages[0].menus
    for option in menu.options:
        topic = await gm.pick(screen, "Look up", option.label)
        assert topic.private and option.label in topic.text


async def test_a_screen_stops_working_when_its_gm_loses_the_seat(table):
    await table.gm.do("game start", system="stonetop")
    await table.gm.do("game gm", who=table.bob)
    await table.gm.do("course chart", destination="The Tomb", secret=True)
    screen = await table.bob.do("gm")
    await table.gm.do("game gm", who=table.bob, remove=True)
    for label in screen.labels:
        assert "Only a GM" in await table.refusal(table.bob.click(screen, label))


async def test_what_is_owed_is_named_in_private_until_it_is_settled(table):
    gm = table.gm
    await gm.do("game start", system="stonetop")
    await gm.do("steading set", field="season", value="summer")
    season = await gm.do("season", faces=[1, 1])
    screen = await gm.do("gm")
    owed = await gm.press(screen, "Owed")
    assert "1 owed" in screen.text and owed.private and "harvest" in owed.text.lower()
    await gm.press(season, "Bring in the harvest", faces=[2])
    assert "Nothing is owed" in (await gm.press(screen, "Owed")).text
