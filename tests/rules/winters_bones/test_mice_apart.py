"""Mice in different hexes cannot simply hand each other things."""

import pytest

from bot.common.party import regroup
from bot.core.refusal import Refusal
from tests.support.inventories import choose
from tests.support.paper import FRIEND, GM, words

QUIET = 20  # on the encounters table


@pytest.fixture
def apart(village):
    """Xavier has taken a rope to C2, three hexes from Casper."""
    village.do("item add", name="Rope")
    village.do("party", group="scouts")
    village.do("travel", to="C4, C3, C2", dice=[QUIET] * 3)
    return village


@pytest.mark.parametrize("thing", ["Rope", "Supplies", "Waxbits"])
def test_a_player_cannot_give_across_three_hexes(apart, thing):
    assert "3 hexes apart" in apart.refusal("item give", item=thing, to="Casper")


def test_a_gm_can_and_the_card_says_how_far(apart):
    card = apart.do("item give", item="Rope", to="Casper", character="Xavier", who=GM)
    assert apart.pack("Casper") == ["Rope"]
    assert "3 hexes apart" in words(card)


def test_two_groups_in_one_hex_give_freely(apart):
    apart.do("travel", to="C4, C3, C2", who=FRIEND, dice=[QUIET] * 3)
    card = apart.do("item give", item="Rope", to="Casper")
    assert apart.pack("Casper") == ["Rope"]
    assert "⚠" not in words(card)


@pytest.mark.parametrize("group", ["scouts", "away"])
def test_where_the_distance_is_unknown_the_gift_passes_with_a_warning(pair, group):
    pair.do("item add", name="Rope")
    pair.do("party", group=group, who=FRIEND)
    assert "⚠" in words(pair.do("item give", item="Rope", to="Casper"))
    assert pair.pack("Casper") == ["Rope"]


def test_a_contest_and_an_inheritance_say_how_far_apart_the_mice_are(apart):
    assert "3 hexes apart" in words(apart.do("opposed", skill="Strength", against="Casper", dice=[2, 19]))
    assert "3 hexes apart" in words(apart.do("character retire", name="Xavier", heir="Casper", who=GM))


def test_a_player_rejoins_only_by_walking_back(apart):
    assert "3 hexes" in apart.refusal("party", group="main")
    apart.do("travel", to="C3, C4, C5", dice=[QUIET] * 3)
    assert "⚠" not in words(apart.do("party", group="main"))
    assert apart.mouse("Xavier").group == "main"


def test_a_gm_moves_a_mouse_any_distance_and_splitting_off_says_nothing(apart):
    assert "3 hexes" in words(apart.play(regroup, "Xavier", "main", by=GM))
    assert "⚠" not in words(apart.do("party", group="scouts"))


def test_a_new_mouse_and_a_mouse_that_was_away_join_any_group(apart):
    apart.born("Pip", owner=FRIEND)
    apart.play(regroup, "Pip", "scouts", by=FRIEND)
    for group in ("away", "scouts"):
        apart.play(regroup, "Casper", group, by=FRIEND)
    assert [apart.mouse(name).group for name in ("Pip", "Casper")] == ["scouts", "scouts"]


def test_the_give_button_cannot_reach_across_three_hexes_either(apart):
    asked = apart.press(choose(apart, "Rope"), "Give")
    with pytest.raises(Refusal, match="3 hexes apart"):
        apart.pick(asked, "Give to", "Casper")
