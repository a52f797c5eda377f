"""Snowshoes, a rope or a glider spare the Pathfinding save, and then roll for breakage like any gear."""

import pytest

from bot.core.events import Rolled
from bot.core.refusal import Refusal
from bot.games.winters_bones.state.world import Calendar, Land
from tests.rules.winters_bones.packs import gear
from tests.support.paper import FRIEND, GM, labels, offered

QUIET = 20  # on the encounters table
HOLDS, BREAKS = 2, 1  # on the d6 for breakage
LOST = 19  # fails any Pathfinding save


@pytest.fixture
def wilds(village):
    """North of the village lie two hexes of mountains, and then water."""
    for hex_name, terrain in [("C4", "mountains"), ("C3", "mountains"), ("C2", "water")]:
        village.do("map set", hex=hex_name, terrain=terrain, who=GM)
    return village


def supplies(paper):
    return [paper.mouse(name).supplies for name in ("Xavier", "Casper")]


@pytest.mark.parametrize("name", ["Snowshoes", "Rope", "Glider"])
@pytest.mark.parametrize(("face", "broken"), [(HOLDS, False), (BREAKS, True)])
def test_gear_spares_the_save_even_when_it_breaks(wilds, name, face, broken):
    wilds.do("item add", name=name, who=FRIEND)
    before = wilds.state(prompts=False)
    asked = wilds.do("travel", to="C4")
    assert wilds.state(prompts=False) == before

    wilds.press(asked, f"Cross with {name} (Casper)", by=FRIEND, dice=[face, QUIET])
    assert wilds.noted(Rolled) == []
    assert supplies(wilds) == [9, 9]
    assert wilds.item("Casper", name).broken is broken

    wilds.do("undo", who=FRIEND)
    assert wilds.state(prompts=False) == before


def test_the_save_can_be_chosen_instead(wilds):
    wilds.write("Xavier", items=gear("Rope"))
    wilds.press(wilds.do("travel", to="C4"), "Roll Pathfinding", dice=[LOST, QUIET])
    assert supplies(wilds) == [8, 8]


def test_after_the_gear_breaks_the_next_hex_takes_the_save(wilds):
    wilds.write("Xavier", items=gear("Rope"))
    asked = wilds.do("travel", to="C4, C3")
    wilds.press(asked, "Cross with Rope (Xavier)", dice=[BREAKS, QUIET, LOST, QUIET])
    assert supplies(wilds) == [7, 7]


def test_a_spare_rope_takes_over_and_the_broken_ropes_stack(wilds):
    wilds.write("Xavier", items=gear("Rope", whole=2))
    asked = wilds.do("travel", to="C4, C3")
    wilds.press(asked, "Cross with Rope (Xavier)", dice=[BREAKS, QUIET, BREAKS, QUIET])
    assert [(item.count, item.broken) for item in wilds.mouse("Xavier").items] == [(2, True)]
    assert supplies(wilds) == [8, 8]


def test_each_terrain_is_asked_about_and_a_second_press_answers_nothing(wilds):
    wilds.do("item add", name="Rope")
    wilds.do("item add", name="Walnut Coracle")
    mountains = wilds.do("travel", to="C4, C3, C2")
    assert labels(mountains) == ["Cross with Rope (Xavier)", "Roll Pathfinding", "Cancel"]

    water = wilds.press(mountains, "Cross with Rope (Xavier)")
    with pytest.raises(Refusal):
        wilds.press(mountains, "Cross with Rope (Xavier)", by=FRIEND)
    dice = [HOLDS, QUIET, HOLDS, QUIET, BREAKS, QUIET]
    wilds.press(water, "Cross with Walnut Coracle (Xavier)", dice=dice)
    assert not wilds.item("Xavier", "Rope").broken
    assert wilds.item("Xavier", "Walnut Coracle").broken
    assert wilds.one(Land).camps["main"] == "C2"


def test_nothing_is_asked_about_broken_gear_easy_going_or_a_guided_way(wilds):
    wilds.write("Xavier", items=gear("Rope", whole=0, broken=1))
    wilds.do("travel", to="C4", dice=[LOST, QUIET])
    wilds.write("Xavier", items=gear("Rope"))
    wilds.do("travel", to="C3", aided=True, dice=[QUIET])
    wilds.do("travel", to="D3", dice=[QUIET])
    assert supplies(wilds) == [6, 6]


def test_a_renamed_rope_is_offered_without_a_map_and_off_the_gear_list(pair):
    pair.import_table("gear", "name,price\nChalk,1")
    pair.do("item add", name="Rope")
    pair.do("item edit", item="Rope", field="name", value="Old Faithful")
    for name in ("Xavier", "Casper"):
        pair.write(name, supplies=5)
    asked = pair.do("travel", days=1, difficult=True)
    pair.press(asked, "Cross with Old Faithful (Xavier)", dice=[HOLDS, QUIET])
    assert supplies(pair) == [4, 4]


def test_gear_that_the_gms_table_consumes_is_used_up(wilds):
    wilds.import_table("gear", "name,price,consumed\nGlider,9,yes")
    wilds.do("item add", name="Glider")
    wilds.press(wilds.do("travel", to="C4"), "Cross with Glider (Xavier)", dice=[QUIET])
    assert wilds.pack("Xavier") == []


def test_much_gear_is_offered_in_a_menu(wilds):
    for name in ("Xavier", "Casper"):
        wilds.write(name, items=gear("Rope") + gear("Glider"))
    asked = wilds.do("travel", to="C4")
    assert len(offered(asked)) == 4
    wilds.pick(asked, "Cross with", "Glider (Casper)", by=GM, dice=[BREAKS, QUIET])
    assert wilds.item("Casper", "Glider").broken


def test_gear_that_was_dropped_meanwhile_cannot_be_chosen(wilds):
    wilds.do("item add", name="Rope")
    asked = wilds.do("travel", to="C4")
    wilds.do("item drop", item="Rope")
    with pytest.raises(Refusal):
        wilds.press(asked, "Cross with Rope (Xavier)")
    assert wilds.one(Calendar).day == 1


def test_sharing_is_asked_about_only_if_the_gear_leaves_a_mouse_short(wilds):
    wilds.write("Xavier", items=gear("Rope"))
    wilds.write("Casper", supplies=1)
    wilds.press(wilds.do("travel", to="C4"), "Cross with Rope (Xavier)", dice=[HOLDS, QUIET])
    assert supplies(wilds) == [9, 0]

    short = wilds.press(wilds.do("travel", to="C3"), "Cross with Rope (Xavier)")
    wilds.press(short, "Share and go", dice=[HOLDS, QUIET])
    assert supplies(wilds) == [7, 0]


def test_a_friends_rope_is_not_yours_to_risk(wilds):
    wilds.write("Casper", items=gear("Rope"))
    asked = wilds.do("travel", to="C4")
    with pytest.raises(Refusal, match="Only Casper's player"):
        wilds.press(asked, "Cross with Rope (Casper)")
    wilds.press(asked, "Roll Pathfinding", dice=[LOST, QUIET])
    assert supplies(wilds) == [8, 8]


def test_a_friend_can_offer_a_rope_on_a_journey_that_spends_your_banked_success(wilds):
    wilds.write("Xavier", banked=True)
    wilds.write("Casper", items=gear("Rope"))
    asked = wilds.do("travel", to="C4, C3", banked=True)
    wilds.press(asked, "Cross with Rope (Casper)", by=FRIEND, dice=[BREAKS, QUIET, QUIET])
    assert supplies(wilds) == [8, 8]
    assert not wilds.mouse("Xavier").banked
