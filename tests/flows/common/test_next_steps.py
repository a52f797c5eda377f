"""Buttons that take the table on to what usually comes next."""

import pytest

STATS = {"stonetop": ("Ranger", "0 1 0 2 1 -1"), "winters-bones": ("Palefur", "9 9 9 9 9 9 9 9 9")}


async def begin(table, system):
    archetype, stats = STATS[system]
    await table.gm.do("game start", system=system)
    return await table.ann.do("character create", name="Wenna", archetype=archetype, stats=stats)


async def test_a_new_stonetop_character_is_one_click_from_the_outfit_panel(table):
    made = await begin(table, "stonetop")
    assert "not yours" in await table.refusal(table.bob.click(made, "Outfit"))
    panel = await table.ann.press(made, "Outfit")
    assert panel.private and "Outfit · Wenna" in panel.text and "Choose gear" in panel.labels


@pytest.mark.parametrize("system", STATS)
async def test_a_journey_offers_a_camp_which_can_be_called_off(table, system):
    await begin(table, system)
    await table.ann.do("item add", name="supplies")
    table.dice.seed(1)
    journey = await table.ann.do("travel", days=1)
    before = await table.state()
    assert "no character" in await table.refusal(table.bob.click(journey, "Camp"))
    panel = await table.ann.press(journey, "Camp")
    assert {"Rest", "My line"} <= set(panel.labels)
    assert "Called off" in (await table.ann.press(panel, "Cancel")).text
    assert await table.state() == before
