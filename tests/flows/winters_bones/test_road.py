"""The map, and travelling over it."""

import pytest

QUIET = 20  # on the encounters table


async def test_the_example_of_play(meadow):
    """Four hexes north to the village, by way of the foothills and the mountains."""
    gm, xavier, casper = meadow.gm, meadow.ann, meadow.bob
    for at, terrain in {"C4": "hills", "C3": "hills", "C2": "mountains"}.items():
        await gm.do("map set", hex=at, terrain=terrain)
    await gm.do("map set", hex="C1", settlement="village", name="Farside")
    await xavier.do("item add", name="flint and tinder")

    foothills = await casper.do("travel", to="north, north", faces=[QUIET, QUIET])
    assert "Xavier and Casper: Supplies 10 → 8" in foothills.text

    ascent = await casper.do("travel", to="C2", faces=[6, 1])
    assert "Xavier: d20 [6] against Pathfinding 14: Success" in ascent.text
    assert "Xavier and Casper: Supplies 8 → 7" in ascent.text and "hawk" not in ascent.text
    assert "A hawk" in (await gm.press(ascent, "GM notes")).text

    assert "It holds" in (await xavier.do("item use", item="flint", faces=[4])).text
    assert "Success · 3" in (await casper.do("save", skill="Flora and Fauna", faces=[3])).text

    await casper.pick(ascent, "Travel on", "C1 · Farside (village)", faces=[QUIET])
    party = (await gm.do("party")).text
    assert "Day 5" in party and "Farside" in party and party.count("Supplies 6") == 2


async def test_travel_without_a_map_counts_days_and_supplies(burrow):
    ann = burrow.ann
    await ann.do("item add", name="supplies", count=3)
    await burrow.bob.do("item add", name="supplies", count=1)
    road = await ann.press(await ann.do("travel", days=2), "Go without sharing", faces=[QUIET, 5, QUIET])
    assert "Day 3" in road.text and "Supplies 3 → 1" in road.text
    assert "Casper: Supplies 1 → 0 · Resolve 8 → 3/8" in road.text

    bog = await ann.do("travel", difficult=True, pathfinder="Casper", faces=[7, 2, 6, QUIET])
    assert "Xavier: Supplies 1 → 0 · Resolve 11 → 9/11" in bog.text and "No Resolve left" in bog.text
    assert "/map generate" in await ann.refuse("travel", to="A1")
    assert "at most 30" in await ann.refuse("travel", days=31)


async def test_difficult_terrain(meadow):
    ann = meadow.ann
    for at in ("D5", "E5"):
        await meadow.gm.do("map set", hex=at, terrain="marsh")
    assert "Supplies 10 → 8" in (await ann.do("travel", to="D5", faces=[14, QUIET])).text
    assert "Supplies 8 → 7" in (await ann.do("travel", to="E5", aided=True, faces=[QUIET])).text
    await ann.do("character set", field="banked", value="yes")
    assert "not yours" in await meadow.bob.refuse("travel", to="D5", banked=True)
    twice = await ann.do("travel", to="D5, E5", banked=True, upper_hand=True, faces=[QUIET, 19, 18, QUIET])
    assert "banked success spent" in twice.text and "Supplies 7 → 4" in twice.text


async def test_only_adjacent_hexes_are_reached_at_once(meadow):
    ann = meadow.ann
    assert "2 days to D6" in (await ann.do("travel", to="D6")).text
    assert "3 days to D7" in (await ann.do("travel", to="D5, D7")).text
    assert "already" in await ann.refuse("travel", to="C5")
    assert "A1 to L8" in await ann.refuse("travel", to="Z9")
    assert "a day is one hex" in await ann.refuse("travel", days=2)
    await meadow.gm.do("map set", hex="D4", terrain="swamp", name="Here, Be Frogs")
    offered = await ann.suggestions("travel", "to")
    assert [label[:2] for label in offered] == ["C4", "D4", "D5", "C6", "B5", "B4"]
    assert "Day 2 · D4" in (await ann.do("travel", to=offered[1], faces=[2, QUIET])).text
    assert "Day 3 · C5" in (await ann.do("travel", to="home", faces=[QUIET])).text


async def test_a_split_party_moves_apart_and_the_absent_do_not_eat(meadow):
    await meadow.cat.do("character create", name="Pip", archetype="Palefur", stats="9 " * 9)
    await meadow.cat.do("party", group="away")
    await meadow.bob.do("party", group="scouts")
    menu = await meadow.bob.do("travel")
    assert "not yours" in await meadow.refusal(meadow.ann.select(menu, "Travel on", "C6 · meadow"))
    await meadow.bob.pick(menu, "Travel on", "C6 · meadow", faces=[QUIET])
    party = (await meadow.ann.do("party")).text
    assert "The party · C5" in party and "Scouts · C6" in party
    days = await meadow.gm.do("day", count=2, supplies=2)
    assert "Supplies 10 → 6" in days.text and "Supplies 9 → 5" in days.text and "Pip" not in days.text


async def test_map_generate_and_show(burrow, unscripted):
    assert "/map generate" in await burrow.ann.refuse("map show")
    assert "Only a GM" in await burrow.ann.refuse("map generate")
    assert "columns" in await burrow.gm.refuse("map generate", columns=1000)
    unscripted(1)
    assert "(citadel)" in await burrow.gm.in_full(await burrow.gm.do("map generate"))

    shown, full = await burrow.ann.do("map show"), await burrow.gm.do("map show", gm=True)
    [picture] = shown.messages[0].sent.attachments
    assert (await picture.read()).startswith(b"\x89PNG")
    assert "A hex map in summer" in picture.description and "citadel" in picture.description
    assert not shown.private and "Echo" not in await burrow.ann.in_full(shown)
    assert full.private and "Echo at" in await burrow.gm.in_full(full)
    assert "Only a GM" in await burrow.ann.refuse("map show", gm=True)


async def test_map_set(meadow):
    gm = meadow.gm
    await gm.do("map set", hex="f2", settlement="town", name="Ashby", buildings="Mill, Forge", mousepower=12)
    await gm.do("map set", hex="G3", terrain="river", difficult=False, gift="nut")
    assert (await gm.do("map set", hex="H4", site="The Old Boot", echo=True)).private
    shown = await meadow.ann.in_full(await meadow.ann.do("map show"))
    assert (
        "F2 · Ashby (town) · Mill, Forge · Mousepower 12" in shown
        and "Nuts at G3" in shown
        and "H4" not in shown
    )

    found = await gm.do("map set", hex="H4", site="The Old Boot", revealed=True)
    shown = await meadow.ann.in_full(await meadow.ann.do("map show"))
    assert "The Old Boot at H4" in shown and "Echo" not in shown + found.text

    assert "building slots" in await gm.refuse("map set", hex="C5", buildings="Mill")
    assert "building slots" in await gm.refuse("map set", hex="F2", buildings="a, b, c, d")
    assert "terrain" in await gm.refuse("map set", hex="F2", terrain="lava")
    assert "Only a GM" in await meadow.ann.refuse("map set", hex="F2", terrain="forest")


async def test_a_split_party_lives_the_same_days(meadow):
    """Two groups that each cross two hexes have spent two days, not four."""
    ann, bob, gm = meadow.ann, meadow.bob, meadow.gm
    await bob.do("party", group="scouts")
    await bob.do("calling knack")
    north = await ann.do("travel", to="C4, C3", faces=[1, QUIET])
    assert "Scouts · C5 · Home (village) · still on day 1" in (await ann.do("party")).text
    assert "once a day" in await bob.refuse("calling knack")

    south = await bob.do("travel", to="C6", faces=[QUIET])
    assert "Day 2 · C6" in south.text and "calendar is at day 3" in south.text
    await bob.do("calling knack")
    assert "Day 3 · C7" in (await bob.do("travel", to="C7", faces=[QUIET])).text
    party = (await ann.do("party")).text
    assert "Day 3" in party and "still on" not in party
    assert "A hawk" in (await gm.press(await gm.press(north, "GM notes"), "Next")).text

    assert "Day 3 → 5" in (await gm.do("day", count=2, group="scouts")).text
    assert "still on day 3" in (await ann.do("party")).text
    await gm.do("party", who="Casper", group="main")
    assert "Day 6 · C2" in (await ann.do("travel", to="C2", faces=[QUIET])).text


@pytest.mark.parametrize(
    ("command", "options", "faces", "day"),
    [
        ("day", {}, [], 4),
        ("game set", {"setting": "day", "value": "1"}, [], 2),
        ("season", {}, [1, 1], 3),
    ],
)
async def test_the_gm_brings_every_group_to_one_day(meadow, command, options, faces, day):
    await meadow.bob.do("party", group="scouts")
    await meadow.ann.do("travel", to="C4", faces=[QUIET])
    await meadow.gm.do(command, faces=faces, **options)
    assert f"Day {day} · C6" in (await meadow.bob.do("travel", to="C6", faces=[QUIET])).text


async def test_any_traveller_can_undo_a_journey_and_learns_nothing_of_its_encounter(meadow):
    before = await meadow.state(prompts=False)
    road = await meadow.ann.do("travel", to="C4", faces=[1])
    assert "not yours" in await meadow.refusal(meadow.cat.click(road, "Undo"))
    undone = await meadow.bob.press(road, "Undo")
    assert await meadow.state(prompts=False) == before
    assert "hawk" not in undone.text + (await meadow.bob.history())


async def test_a_direction_with_no_hex_is_refused_with_those_that_have_one(meadow):
    await meadow.gm.do("map set", hex="A1", party=True)
    for direction in ("north", "E"):
        assert "south-east and south" in await meadow.ann.refuse("travel", to=direction)
    easy = await meadow.ann.do("travel", to="South East", pathfinder="Casper", faces=[QUIET])
    assert "Day 2 · B1" in easy.text and "No save is needed" in easy.text
