"""What the first release's players wrote down, as they read it today."""

import json

import pytest

from bot.common.kinds import kinds_of
from bot.core.campaign import Campaign
from bot.games.stonetop.game import STONETOP
from bot.games.stonetop.state import Hero
from tests.support.pdf import downloaded
from tests.support.releases import FIRST, Scene, assert_reads, read

SCENES = read(FIRST / "scenes.json")


@pytest.fixture
def database():
    return FIRST / "scenes.sqlite"


async def test_stonetops_sheets_and_steading(table, database):
    scene = Scene(table, SCENES["stonetop sheets"])
    await assert_reads(
        scene.ann,
        "sheet",
        *("Ranger", "HP 14/18", "STR +0 · DEX +1 · INT +0", "WIS +2 · CON +1 · CHA -1", "Dazed"),
        *("Advantage held: called for", "Load 7 (heavy)", "Supplies 12", "anvil", "Knife"),
        *("1 load not yet chosen", "4 small items not yet chosen", "O'Néill 🐭 שלום"),
    )
    printed = " ".join(await downloaded(scene.ann))
    assert [figure for figure in ("low ammo", "3 hours", "◆◆ anvil", "Cart") if figure not in printed] == []
    await assert_reads(scene.bob, "sheet", "HP 20/24", "d10", "Carved Out of Wood", "Armored", "Old Grudge")
    crew = "6/6", "4/6", "Armor 1", "Follows Caradoc", "a group of 3", "brave, archers", "glory", "Lowri"
    await assert_reads(scene.bob, "sheet", *crew, character="The Crew")
    moss = "Follows the party", "feeds itself", "HP 10/10", "d6+3"
    await assert_reads(scene.bob, "sheet", *moss, character="Moss")
    await assert_reads(
        scene.gm,
        "steading show",
        *("Spring, year 1", "Fortunes +1", "Surplus 4", "Prosperity +1", "Diminished", "Harvest yield +2"),
        *("+1 use in each diamond", "Draft horse ×2", "Silver coins 7"),
    )
    await assert_reads(scene.gm, "game show", "The Great Wood", "Count advantage: yes")


async def test_old_changes_to_them_can_all_be_undone(table, database):
    scene = Scene(table, SCENES["stonetop sheets"])
    for _ in range(13):  # back to before Rhianna's Outfit
        await scene.gm.do("undo")
    await assert_reads(scene.ann, "sheet", "HP 18/18", "Load 0 (light)")
    await assert_reads(scene.bob, "sheet", "HP 20/20")
    assert "Crew" not in (await scene.gm.do("party")).text


async def test_an_old_crew_is_numbered_alike_on_its_sheet_and_in_its_history(table, database):
    scene, crew = Scene(table, SCENES["stonetop sheets"]), {"character": "The Crew"}
    await scene.bob.do("character set", field="name", value="Eira", member="2", **crew)
    await scene.bob.do("character retire", name="The Crew", member="Lowri", dead=True)
    [harm] = [one for one in await scene.gm.suggestions("undo", "change") if "Harm · The Crew" in one]
    await scene.gm.do("undo", change=harm)
    await assert_reads(scene.bob, "sheet", "#1 · HP 6/6", "#2 Eira · HP 6/6", "#3 Lowri · dead", **crew)


@pytest.mark.parametrize(
    ("was", "now"), [("", []), ("peaceful rest", [("peaceful rest", "")]), ("Aid from Flint", [("Aid", "")])]
)
def test_held_advantage_keeps_its_cause_but_not_a_name_that_could_never_be_erased(was, now):
    body = {"name": "Wenna", "playbook": "Fox", "advantage": was, "disadvantage": was}
    hero = Campaign(kinds_of(STONETOP)).parse(Hero.kind, 1, json.dumps(body))
    assert [(edge.cause, edge.giver) for edge in hero.advantage] == now
    assert hero.disadvantage == hero.advantage


async def test_the_mice_and_their_world(table, database):
    scene = Scene(table, SCENES["mice road"])
    await assert_reads(
        scene.ann,
        "sheet",
        *("Palefur", "Resolve 11/11", "Supplies 9", "Strength 11", "Dexterity 12", "Intelligence 10"),
        *("Tracking 13", "Pathfinding 14", "Flora & Fauna 6", "Light Weapons"),
    )
    known = "Summer of year 1 · Day 2", "The party at C4", "C5 · Home (town) · Mill", "Seeds at C4"
    shown = await scene.ann.in_full(await scene.ann.do("map show"))
    assert [figure for figure in known if figure not in shown] == []
    assert "The Old Boot at C4 (secret)" in await scene.gm.in_full(await scene.gm.do("map show", gm=True))
    dossier = await scene.gm.press(await scene.gm.do("horror list"), "Read")
    horror = "The Stoat · H2", "Harbinger 1 of 2 in 2 days", "3 days apart", "Tracks", "A scream"
    assert [figure for figure in horror if figure not in dossier.text] == []
    await assert_reads(scene.gm, "pending", "day 2 · C4")


async def test_the_gms_tables_and_the_history(table, database):
    scene = Scene(table, SCENES["dice and tables"])
    await assert_reads(
        scene.gm, "table show", "30 rows, rolled with d30", "7 Find 7 · worth: 70", name="Finds"
    )
    await assert_reads(scene.gm, "table show", "1 A spy", "2 A feud", name="Plots")
    assert "Plots" not in await scene.ann.suggestions("table roll", "name")
    history = await scene.gm.history()
    assert "1d20 [13]" in history and "Find 4" in history
    assert "[13]" not in (await scene.ann.history())
