"""Choices whose character has left play, and a GM who has no character."""

import pytest


@pytest.mark.parametrize(
    ("command", "options", "faces", "label"),
    [
        ("forage", {}, [6, 6, 3], "Provisions: 3 uses"),
        ("outfit", {}, [], "Outfit"),
        ("have", {"item": "chalk"}, [], "Veto"),
        ("requisition", {"asset": "cart"}, [3, 4], "Convinced: take it"),
        ("move", {"name": "bolster"}, [], "A week"),
        ("move", {"name": "defy danger"}, [], "WIS +2"),
        ("harm", {"amount": "18"}, [], "Death's Door"),
    ],
)
async def test_the_dead_make_no_choices(village, command, options, faces, label):
    ann = village.ann
    await ann.do("outfit", items="supplies")
    card = await ann.do(command, faces=faces, **options)
    await ann.do("character retire", name="Rhianna", dead=True)
    assert "Rhianna is dead" in await village.refusal(ann.click(card, label))
    assert label not in (await village.gm.do("pending")).labels
    await ann.do("undo")
    assert label in (await ann.do("pending")).labels


async def test_a_seasons_gain_outlives_its_roller(village):
    spring = await village.gm.do("season", to="spring", character="Rhianna", faces=[6, 6])
    await village.ann.do("character retire", name="Rhianna")
    assert "Surplus 1 → 2" in (await village.bob.press(spring, "Unexpected bounty")).text


async def test_a_gm_needs_no_character_for_moves_that_need_no_sheet(village):
    gm = village.gm
    await village.ann.do("follower add", name="Dog", tags="swift")
    assert "d6 [5] = 5" in (await gm.do("move", name="die of fate", faces=[5])).text
    assert "Marshedge" in (await gm.fill(await gm.do("move", name="chart a course"), {"0": "Marshedge"})).text
    paid = await gm.fill(await gm.do("move", name="strengthen your bond"), {"0": "Dog"})
    assert "Loyalty 0/3 → 1/3" in paid.text
    told = {"0": "Dog", "1": "defy danger", "2": "swift"}
    ordered = await gm.fill(await gm.do("move", name="order followers"), told, faces=[2, 3])
    assert "+1 swift = 6" in ordered.text and "Rhianna: XP 0 → 1" in ordered.text


async def test_a_player_with_two_characters_struggles_for_each_in_turn(village):
    await village.ann.do("character create", name="Vahid", archetype="Seeker", stats="0 0 2 1 1 -1")
    panel = await village.ann.do("struggle")
    assert "Struggle as One · The party" in panel.text
    panel = await village.ann.press(panel, "WIS", faces=[3, 3])
    panel = await village.ann.press(panel, "WIS", faces=[3, 3])
    rolls = await village.ann.in_full(panel)
    assert "Vahid: 2d6 [3, 3] +1 WIS" in rolls and "Rhianna: 2d6 [3, 3] +2 WIS" in rolls
