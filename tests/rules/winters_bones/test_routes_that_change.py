"""A route outlives changes to the map, the group and the packs, and is the cheapest way on any map."""

import random
from fractions import Fraction

import pytest

from bot.core.events import Rolled
from bot.core.refusal import Refusal
from bot.games.winters_bones.road.encounters import Encounters
from bot.games.winters_bones.road.travel import RouteOffer
from bot.games.winters_bones.state.world import Land, WorldMap
from bot.games.winters_bones.upgrades.prompts import shortfall_2_to_3
from tests.rules.winters_bones.packs import gear
from tests.support.dice import SeededDice
from tests.support.paper import FRIEND, GM, PLAYER, labels, words
from tests.support.paper_archive import export_of, imported

QUIET = 20  # on the encounters table
LOST, FOUND, CRITICAL = 19, 2, 1  # on a Pathfinding save
BREAKS, HOLDS = 1, 2  # on the d6 for breakage
FOOTPRINTS = 6  # on the starter table of Omens


@pytest.fixture
def north(village):
    """Hazel Nook is four hexes due north of the pair."""
    village.do("map set", hex="C1", settlement="town", name="Hazel Nook", who=GM)
    return village


def lay_marsh(paper, *rows):
    """Lay marsh right across the map, so that no route can go round the marsh."""
    for row in rows:
        for column in "ABCDEFGHIJKL":
            paper.do("map set", hex=f"{column}{row}", terrain="marsh", who=GM)


def route(paper):
    [offer] = paper.turn().campaign.all(RouteOffer)
    return offer.itinerary.route(paper.turn())


def where(paper, group="main"):
    return paper.one(Land).camps[group]


@pytest.mark.parametrize("seed", range(4))
def test_no_way_across_a_generated_map_is_cheaper_than_the_route(pair, seed):
    """The cheapest costs are worked out afresh, by improving every hex's cost until none can be improved."""
    pair.do("map generate", who=GM, dice=SeededDice(seed))
    rating = 3 + 4 * seed
    pair.write("Xavier", pathfinding=rating)
    world = pair.one(WorldMap)
    costs = dict.fromkeys(world.hexes, Fraction(1))
    for hex_name, map_hex in world.hexes.items():
        if map_hex.difficult:
            costs[hex_name] += Fraction(21 - rating, 20)  # a save fails on the rating or more

    cheapest = {where(pair): Fraction(0)}
    for _ in world.hexes:
        for here in list(cheapest):
            for there in world.grid.neighbours(here).values():
                if there not in cheapest or cheapest[here] + costs[there] < cheapest[there]:
                    cheapest[there] = cheapest[here] + costs[there]

    far_hexes = [hex_name for hex_name in world.hexes if cheapest[hex_name] > 2]
    for end in random.Random(seed).sample(far_hexes, 10):
        pair.do("travel", to=end, pathfinder="Xavier")
        assert sum(costs[hex_name] for hex_name in route(pair)) == cheapest[end]


def test_a_route_that_has_become_difficult_is_found_and_shown_again(north):
    north.do("map set", hex="C4", gift="Seeds", who=GM)
    north.write("Xavier", pathfinding=3)
    plan = north.do("travel", to="C4, C2, E1", pathfinder="Xavier")
    stop = north.press(plan, "Go", dice=[QUIET])
    north.do("map set", hex="C3", terrain="mountains", who=GM)
    lay_marsh(north, 1)

    new_plan = north.press(stop, "Go on to E1", by=FRIEND)
    assert where(north) == "C4" and "Go" in labels(new_plan)
    assert "C2" in route(north) and route(north)[-1] == "E1"
    north.press(new_plan, "Go", dice=SeededDice(3))
    assert where(north) != "C4"


def test_the_new_route_goes_round_what_has_become_difficult(north):
    north.write("Xavier", pathfinding=3)
    plan = north.do("travel", to="Hazel Nook", pathfinder="Xavier")
    for hex_name in ("C3", "C2"):
        north.do("map set", hex=hex_name, terrain="mountains", who=GM)
    new_plan = north.press(plan, "Go")
    north.press(new_plan, "Go", dice=[QUIET] * 5)
    assert where(north) == "C1" and north.mouse("Xavier").supplies == 5


def test_a_route_on_a_larger_map_does_not_get_in_the_way_of_a_camp(north):
    plan = north.do("travel", to="L8")
    north.do("map generate", columns=8, rows=6, who=GM, dice=SeededDice(1))
    north.do("map set", hex="C5", party=True, who=GM)
    north.press(north.do("camp"), "Rest", dice=[1, 1])
    with pytest.raises(Refusal, match="another map"):
        north.press(plan, "Go")


@pytest.mark.parametrize("change", ["the group leaves", "the map shrinks"])
def test_a_campaign_whose_offers_are_out_of_date_can_be_exported_and_imported(north, change):
    north.do("map set", hex="L8", party=True, who=GM)
    lay_marsh(north, 7)
    north.write("Casper", supplies=0)
    north.do("travel")
    north.press(north.do("travel", to="L4"), "Go")  # the group is asked whether to share
    if change == "the group leaves":
        for player in (PLAYER, FRIEND):
            north.do("party", group="scouts", who=player)
    else:
        north.do("map generate", columns=8, rows=6, who=GM, dice=SeededDice(1))
    _, bodies, _ = imported(north.game, export_of(north))
    assert bodies.keys() == north.stored.keys()


def test_a_renamed_pathfinder_still_makes_the_saves(north):
    lay_marsh(north, 3)
    plan = north.do("travel", to="Hazel Nook", pathfinder="Casper")
    north.do("character set", field="name", value="Bramble", who=FRIEND)
    north.press(plan, "Go", dice=[QUIET, FOUND, QUIET, QUIET, QUIET])
    assert [roll.who for roll in north.noted(Rolled)] == [north.mouse("Bramble").id]


def test_a_group_goes_on_without_its_pathfinder_and_spends_no_other_mouses_success(north):
    lay_marsh(north, 4)
    for name in ("Xavier", "Casper"):
        north.write(name, banked=True)
    plan = north.do("travel", to="Hazel Nook", pathfinder="Casper", banked=True, who=FRIEND)
    north.do("party", group="scouts", who=FRIEND)
    north.press(north.press(plan, "Go"), "Roll Pathfinding", dice=[FOUND, *[QUIET] * 4])
    assert (where(north), where(north, "scouts")) == ("C1", "C5")
    assert north.mouse("Xavier").banked and north.mouse("Casper").banked


def test_a_success_that_was_spent_elsewhere_leaves_the_save_to_be_rolled(north):
    lay_marsh(north, 4)
    assert "no banked success" in north.refusal("travel", to="Hazel Nook", banked=True)
    north.write("Xavier", banked=True)
    plan = north.do("travel", to="Hazel Nook", banked=True)
    north.do("save", skill="Strength", banked=True)
    north.press(plan, "Go", dice=[LOST, *[QUIET] * 4])
    assert (where(north), north.mouse("Xavier").supplies) == ("C1", 5)


def test_a_route_stops_to_offer_other_gear_when_the_chosen_gear_breaks(north):
    lay_marsh(north, 4, 3)
    north.write("Xavier", items=[*gear("Rope"), *gear("Snowshoes")])
    question = north.press(north.do("travel", to="Hazel Nook"), "Go")
    stop = north.press(question, "Cross with Rope (Xavier)", dice=[BREAKS, QUIET])
    assert where(north) == "C4"
    north.press(stop.then[0], "Cross with Snowshoes (Xavier)", dice=[HOLDS, *[QUIET] * 3])
    assert (where(north), north.mouse("Xavier").supplies) == ("C1", 6)


def test_a_success_that_is_banked_on_the_way_is_offered_for_the_next_save(north):
    lay_marsh(north, 4, 3)
    stop = north.press(north.do("travel", to="Hazel Nook"), "Go", dice=[CRITICAL, QUIET])
    north.press(stop.then[0], "Banked success (Xavier)", dice=[QUIET] * 3)
    assert where(north) == "C1" and not north.mouse("Xavier").banked


def test_two_mice_can_each_spend_a_success_in_one_marsh(north):
    lay_marsh(north, 4, 3)
    for name in ("Xavier", "Casper"):
        north.write(name, banked=True)
    question = north.press(north.do("travel", to="Hazel Nook"), "Go")
    stop = north.press(question, "Banked success (Xavier)", dice=[QUIET])
    north.press(stop.then[0], "Banked success (Casper)", by=FRIEND, dice=[QUIET] * 3)
    assert (where(north), north.mouse("Xavier").supplies) == ("C1", 6)


def test_a_route_stops_once_where_hunger_takes_a_mouses_last_resolve(north):
    north.write("Xavier", supplies=4)
    north.write("Casper", supplies=0, resolve=4)
    stop = north.press(north.do("travel", to="Hazel Nook"), "Go", dice=[3, QUIET, 1, QUIET])
    assert (where(north), north.mouse("Casper").resolve) == ("C3", 0)
    north.press(stop, "Go on to Hazel Nook", dice=[1, QUIET, 1, QUIET])
    assert where(north) == "C1"


def test_day_by_day_stops_in_every_hex(north):
    stop = north.press(north.do("travel", to="Hazel Nook"), "Day by day", dice=[QUIET])
    for hex_name in ("C3", "C2", "C1"):
        stop = north.press(stop, "Go on to Hazel Nook", by=FRIEND, dice=[QUIET])
        assert where(north) == hex_name
    assert north.turn().campaign.all(RouteOffer) == []


def test_the_gm_keeps_the_encounters_of_every_leg_of_a_route(north):
    north.do("map set", hex="C4", gift="Seeds", who=GM)
    stop = north.press(north.do("travel", to="Hazel Nook"), "Go", dice=[QUIET])
    north.press(stop, "Go on to Hazel Nook", dice=[QUIET] * 3)
    assert [encounter.hex for encounter in north.one(Encounters).latest] == ["C4", "C3", "C2", "C1"]


def test_a_route_recalls_an_omen_of_travel_before_the_group_sets_out(north):
    north.import_table("winter", "roll,result\n1-20,Cold")
    north.do("season", to="winter", who=GM, dice=[1, FOOTPRINTS])
    assert "Footprints do not fill" in words(north.do("travel", to="Hazel Nook"))


def test_a_question_from_an_earlier_release_keeps_its_pathfinder(north):
    mouse_ids = [north.mouse(name).id for name in ("Xavier", "Casper")]
    question = {"group": "main", "characters": mouse_ids, "journey": {"to": "C4", "pathfinder": "cas"}}
    upgraded = shortfall_2_to_3(question, north.turn().campaign)
    assert upgraded["itinerary"]["pathfinder_id"] == north.mouse("Casper").id
