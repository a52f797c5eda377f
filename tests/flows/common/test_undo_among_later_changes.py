"""Undo, when the table has moved on: names taken since, shared panels, and the next fight."""

import re

import pytest


@pytest.fixture
async def wood(table):
    """Ann's Wenna has 18 HP, Bob's Bram 20 and Cat's Cadi 20. None has STR."""
    await table.gm.do("game start", system="stonetop", name="Wood")
    await table.ann.do("character create", name="Wenna", archetype="Ranger", stats="0 2 0 1 1 -1")
    await table.bob.do("character create", name="Bram", archetype="Heavy", stats="0 1 -1 0 1 2")
    await table.cat.do("character create", name="Cadi", archetype="Marshal", stats="0 1 0 1 -1 2")
    return table


@pytest.mark.parametrize(
    ("add", "remove", "options"),
    [
        ("note add", "note remove", {"text": "It grinds"}),
        ("clock add", "clock remove", {"size": 4}),
        ("table import", "table reset", {"file": ("mill.txt", b"Flour\nRats")}),
    ],
)
async def test_what_was_removed_does_not_come_back_behind_a_namesake(wood, add, remove, options):
    await wood.gm.do(add, name="Mill", **options)
    removed = await wood.gm.do(remove, name="Mill")
    again = await wood.gm.do(add, name="mill", **options)
    assert "The name Mill has been taken since, by" in await wood.refusal(wood.gm.click(removed, "Undo"))
    await wood.gm.press(again, "Undo")
    assert "Mill is back" in (await wood.gm.press(removed, "Undo")).text
    assert "has been taken since, by" in await wood.gm.refuse("undo", change="mill is gone")


async def test_a_secret_namesake_is_in_the_way_of_a_table_but_not_of_a_note(wood):
    await wood.ann.do("note add", name="Mill", text="It grinds")
    await wood.ann.do("note remove", name="Mill")
    await wood.gm.do("note add", name="Mill", text="It is haunted", secret=True)
    assert "Mill is back" in (await wood.ann.do("undo")).text

    await wood.gm.do("table import", name="Loot", file=("loot.txt", b"Gold\nRags"))
    removed = await wood.gm.do("table reset", name="Loot")
    await wood.gm.do("table import", name="Loot", file=("loot.txt", b"Teeth\nBones"), secret=True)
    assert "Loot has been taken" in await wood.refusal(wood.gm.click(removed, "Undo"))


async def test_each_undoes_their_own_roll_in_a_struggle(wood):
    panel = await wood.bob.press(await wood.gm.do("struggle", stat="STR"), "STR", faces=[1, 1])
    await wood.cat.press(panel, "STR", faces=[1, 2])
    undone = await wood.bob.do("undo")
    assert "Bram: XP 1 → 0" in undone.text
    assert "Cadi: 3, in a spot" in undone.text and "Waiting for Wenna and Bram" in undone.text
    await wood.ann.press(undone, "STR", faces=[4, 4])
    redone = await wood.bob.in_full(await wood.bob.press(undone, "Redo"))
    assert all(roll in redone for roll in ("Bram: 2d6 [1, 1]", "Cadi: 3, in a spot", "Wenna: 2d6 [4, 4]"))


async def test_a_rescue_ties_two_rolls_together(wood):
    panel = await wood.bob.press(await wood.gm.do("struggle", stat="STR"), "STR", faces=[1, 1])
    panel = await wood.cat.press(panel, "STR", faces=[6, 6])
    await wood.gm.pick(panel, "out of a spot", "Bram")
    assert "(gm, #" in await wood.bob.refuse("undo")
    await wood.cat.do("undo")  # the GM's say-so spent no 10+

    await wood.gm.do("undo")
    panel = await wood.cat.press(await wood.cat.do("pending"), "STR", faces=[5, 6])
    rescued = await wood.cat.pick(panel, "out of a spot", "Bram")
    assert "Undo the choice first" in await wood.cat.refuse("undo", change="Cadi: 11")
    undone = await wood.cat.press(rescued, "Undo")
    await wood.cat.do("undo")
    await wood.refusal(wood.cat.click(undone, "Redo"))  # there is no 10+ to rescue with


async def test_each_undoes_their_own_tick_of_a_course(wood):
    course = await wood.gm.do("course chart", destination="Marshedge", steps="a boat; a guide; a map")
    course = await wood.ann.pick(course, "Tick", "a boat")
    course = await wood.bob.pick(course, "Tick", "a guide")
    undone = await wood.ann.do("undo")
    assert re.findall("[☐☑]", undone.text) == ["☐", "☑", "☐"]

    await wood.cat.pick(undone, "Untick", "a guide")
    refusal = await wood.bob.refuse("undo")
    assert "(cat, #" in refusal and "Ask them or a GM to undo that first" in refusal


@pytest.mark.parametrize("next_foe", ["Wolf", "Bear"])
async def test_an_old_fight_does_not_come_back_into_the_next(wood, next_foe):
    await wood.gm.do("foe add", name="Wolf", count=2, hp=7)
    ended = await wood.gm.do("fight end")
    await wood.gm.do("foe add", name=next_foe, hp=7)
    assert "by Foes join" in await wood.refusal(wood.gm.click(ended, "Undo"))
    await wood.gm.do("undo")
    assert "Foes +Wolf 1, +Wolf 2" in (await wood.gm.press(ended, "Undo")).text


async def test_a_foe_comes_back_unless_another_has_its_number(wood):
    await wood.gm.do("foe add", name="Wolf", count=2, hp=7)
    removed = await wood.gm.do("foe remove", foe="Wolf 2")
    await wood.gm.do("foe add", name="Wolf")
    assert "by Foes join" in await wood.refusal(wood.gm.click(removed, "Undo"))
    await wood.gm.do("undo")
    await wood.gm.do("foe add", name="Bear", hp=9)
    assert (await wood.gm.press(removed, "Undo")).text.splitlines()[1] == "Foes +Wolf 2"


async def test_a_foes_victim_may_undo_its_attack(wood):
    await wood.gm.do("foe add", name="Wolf", hp=7, damage="d8")
    attack = await wood.gm.do("foe attack", foe="Wolf", target="Wenna", faces=[5])
    assert "not yours" in await wood.refusal(wood.bob.click(attack, "Undo"))
    undone = await wood.ann.press(attack, "Undo")
    assert "HP 13/18 → 18/18" in undone.text and "d8" not in undone.text


async def test_undo_mine_instead_is_offered_only_where_it_would_work(wood):
    await wood.gm.do("harm", character="Bram", amount="3")
    await wood.bob.do("harm", amount="2")
    assert "Undo mine instead" not in (await wood.gm.do("undo")).labels
    assert "HP 17/20 → 20/20" in (await wood.gm.do("undo")).text


async def test_each_step_on_one_card_has_a_label_of_its_own(wood):
    await wood.gm.do("foe add", name="Wolf", hp=17)
    shot = await wood.ann.do("move", name="Let Fly", faces=[6, 5])
    await wood.ann.press(await wood.ann.press(shot, "Deal damage", faces=[8]), "Apply to Wolf")
    applied, dealt, rolled = (await wood.ann.suggestions("undo", "change"))[:3]
    assert "Wolf is hurt" in applied and "d8 [8]" in dealt and "Strong hit · 13" in rolled

    panel = await wood.bob.press(await wood.gm.do("struggle", stat="STR"), "STR", faces=[1, 1])
    await wood.cat.press(panel, "STR", faces=[1, 2])
    assert "Cadi: 3, in a spot" in (await wood.cat.suggestions("undo", "change"))[0]


async def test_undoing_a_turn_or_an_initiative_roll_says_so(table):
    await table.gm.do("game start", system="winters-bones")
    await table.ann.do("character create", name="Pip", archetype="Palefur", stats="9 " * 9)
    await table.gm.do("foe add", name="Rat", hp=3)
    await table.ann.press(await table.ann.do("fight show"), "Initiative", faces=[4])
    assert "Initiative −Pip · Order Pip, the foes → the foes, Pip" in (await table.ann.do("undo")).text
    await table.gm.do("fight next")
    await table.gm.do("fight next")
    assert "Turn Pip → the foes" in (await table.gm.do("undo")).text


async def test_undo_finds_room_on_a_card_with_all_five_rows(wood):
    await wood.bob.do("character set", field="xp", value="8")
    panel = await wood.bob.press(await wood.gm.do("struggle", stat="STR"), "STR", faces=[1, 1])
    assert len(panel.messages[0].menus) == 3 and "Undo" in panel.labels
