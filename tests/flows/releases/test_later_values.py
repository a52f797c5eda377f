"""What players wrote down in the kinds of document that came with 0.2.0, as they read it today."""

import pytest

from tests.fixtures.make import seats
from tests.support.releases import Scene, assert_reads, since

pytestmark = since("0.2.0")


@pytest.fixture
def database(kept):
    return kept / "scenes.sqlite"


async def test_clocks_notes_counters_and_macros(table, database, kept):
    scene = Scene.of(table, kept, "story")
    await assert_reads(scene.gm, "clock show", "Flood 2/6", "Betrayal 1/4")
    await assert_reads(scene.bob, "note show", "Owes us a goat", name="Old Gwilym")
    await assert_reads(scene.gm, "note show", "Is a spy", name="The miller")
    assert "Betrayal" not in (await scene.ann.do("clock show")).text
    assert "miller" not in (await scene.ann.do("note show")).text
    await assert_reads(scene.bob, "sheet", "Favors 2/5")
    await assert_reads(scene.ann, "roll", "2d8 [1, 8] + 3 = 12", dice="volley", faces=[1, 8])


async def test_a_fight_and_the_bestiary(table, database, kept):
    scene = Scene.of(table, kept, "stonetop foes")
    await assert_reads(scene.ann, "fight show", "Hagr: unhurt", "Caradoc: HP 8/20")
    hagr = "Hagr: HP 20/20 · Armor 1 · d10+3", "Fears fire"
    await assert_reads(scene.gm, "foe list", *hagr)
    await scene.gm.do("fight end")
    await scene.gm.do("foe add", name="Hagr")
    await assert_reads(scene.gm, "foe list", *hagr)


async def test_a_turn_order(table, database, kept):
    scene = Scene.of(table, kept, "mice fight")
    order = "Rhianna → the foes", "Yet to roll: Caradoc"
    await assert_reads(scene.bob, "fight show", "Shrew 1, 2, 3, 4, 5, 6, 7, 8: unhurt", *order)


async def test_finished_playbooks(table, database, kept):
    scene = Scene.of(table, kept, "stonetop lending")
    fox = "Background: The Natural", "Instinct: Trickery", "Ambush", "Perceptive", "Hidden stash", "Nerve 3/3"
    await assert_reads(scene.ann, "sheet", *fox)
    judge = "Background: Legacy", "Instinct: Zeal", "Break Bread", "Makerglass shield", "Diligence 2/3"
    await assert_reads(scene.bob, "sheet", *judge)
    for player in (scene.ann, scene.bob):
        assert "Finish sheet" not in (await player.do("sheet")).labels


async def test_an_animal_companion(table, database, kept):
    scene = Scene.of(table, kept, "stonetop wilds")
    beast = "Follows Rhianna", "HP 0/16", "d6+3", "forceful", "injured", "your time and affection"
    await assert_reads(scene.ann, "sheet", *beast, character="Companion")


async def test_improvements_and_plans(table, database, kept):
    scene = Scene.of(table, kept, "stonetop building")
    await assert_reads(scene.ann, "steading show", "Surplus 5", "Herd of Horses", "Horse ×12")
    hives = "Bees for all", "Summer yield +1", "On finishing: Fortunes +1", "☑ ~a swarm~"
    await assert_reads(scene.ann, "improvement show", *hives, name="Hives")
    await assert_reads(scene.ann, "plan show", "A bridge", "☑ ~timber~", "2 Surplus (0/2)")


async def test_a_homebrew_move(table, database, kept):
    scene = Scene.of(table, kept, "stonetop forms")
    orb = "+2 WIS = 8", "It flickers", "Light", "Heat"
    await assert_reads(scene.ann, "move", *orb, name="The Orb", faces=[3, 3])


async def test_plain_sheets_and_their_house_rules(table, database, kept):
    scene = Scene.of(table, kept, "plain sheets")
    await assert_reads(
        scene.ann,
        "sheet",
        *("Fletcher", "STR 9/12 · DEX 9 · WIL 14", "HP 3/4", "Deprived", "Gold 12"),
        *("Slots 3/10", "Bow (d6, 2 slots)", "Torch (2/3 uses)"),
    )
    await assert_reads(scene.bob, "sheet", "Gravedigger", "HP 6/6", "Armor 1")
    await assert_reads(scene.gm, "game show", "The Barrow", "STR", "Rolls under: yes")


class TestEvenings:
    @pytest.fixture
    def database(self, kept):
        return kept / "database.sqlite"

    async def test_a_playbook_a_counter_and_a_macro(self, table, database, kept):
        _, _, bob = seats(table)["stonetop"]
        heavy = "Background: Sheriff", "Instinct: Pride", "Uncanny Reflexes", "Smithy", "Favors 2"
        await assert_reads(bob, "sheet", *heavy)
        await assert_reads(bob, "macro list", "volley", "2d8+3")


async def test_an_old_note_is_among_the_other_notes_until_it_is_refiled(table, database, kept):
    scene = Scene.of(table, kept, "story")
    await assert_reads(scene.bob, "note show", "Old Gwilym", kind="other")
    refiled = await scene.gm.do("note add", name="Old Gwilym", home="The mill")
    await assert_reads(scene.bob, "note show", "Old Gwilym", kind="person")
    await scene.gm.press(refiled, "Undo")
    assert "Gwilym" not in (await scene.bob.do("note show", kind="person")).text
    await assert_reads(scene.bob, "note show", "Owes us a goat", name="Old Gwilym")
