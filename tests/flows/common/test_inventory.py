"""`/inventory` through the real bot: the list and its panel are private, and what is done there is public."""

import pytest


@pytest.fixture
async def listed(table):
    await table.gm.do("game start", system="other", name="The Barrow")
    await table.ann.do("character create", name="Ysolde", archetype="Fletcher")
    await table.bob.do("character create", name="Osk", archetype="Gravedigger")
    await table.ann.do("item add", name="Torch (3 uses)")
    return await table.ann.do("inventory")


async def test_a_double_click_after_a_restart_uses_an_item_once(table, listed):
    panel = await table.ann.pick(listed, "Choose an item", "Torch")
    await table.restart()
    first, second = await table.double_click(table.ann, panel, "Use")
    assert (listed.private, panel.private, first.private, second.refused) == (True, True, False, True)
    assert "Torch (2/3 uses)" in (await table.ann.press(panel, "Back")).text


async def test_a_gift_is_posted_with_undo(table, listed):
    before = await table.state()
    asked = await table.ann.press(await table.ann.pick(listed, "Choose an item", "Torch"), "Give")
    given = await table.ann.pick(asked, "Give to", "Osk")
    assert "Torch" in (await table.bob.do("inventory")).text
    await table.ann.press(given, "Undo")
    assert await table.state() == before


async def test_a_refused_edit_can_be_mended(table, listed):
    asked = await table.ann.press(await table.ann.pick(listed, "Choose an item", "Torch"), "Edit")
    form = await table.ann.pick(asked, "What to edit", "Uses")
    refused = await table.ann.submit(form, {"Uses": "some"})
    await table.ann.fill(await table.ann.press(refused, "Mend it"), {"Uses": "1"})
    assert "Torch (1/3 uses)" in (await table.ann.do("inventory")).text


async def test_an_added_item_is_corrected_from_its_card(table, listed):
    added = await table.ann.do("item add", name="Wand, 3 charges")
    assert (await table.bob.press(added, "Edit")).messages[0].menus == []  # Another player can only look.
    form = await table.ann.pick(await table.ann.press(added, "Edit"), "What to edit", "Uses")
    await table.ann.fill(form, {"Uses": "3"})
    assert "charges (3/3 uses)" in (await table.ann.do("inventory")).text


async def test_an_empty_item_is_dropped_from_its_card(table, listed):
    emptied = await table.ann.do("item use", item="Torch", count=3)
    await table.ann.press(await table.ann.press(emptied, "Drop or refill"), "Drop")
    assert "Torch" not in (await table.ann.do("inventory")).text
