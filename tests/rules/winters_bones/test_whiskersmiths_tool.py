"""The Right Tool for the Job gives the Upper Hand on a real roll, once."""

import pytest

from bot.games.winters_bones import saves
from tests.rules.winters_bones.packs import gear
from tests.support.paper import FRIEND, GM

QUIET = 20  # on the encounters table
SAVED_BY_THE_TOOL = [19, 2]  # the first die fails any save, and the second passes any save


@pytest.fixture
def smith(village):
    """Casper has camped, carries a broken rope and an opal, and has made his tool."""
    village.write("Casper", items=gear("Rope", whole=0, broken=1))
    village.do("item add", name="Opal (treasure)", who=FRIEND)
    village.press(village.pick(village.do("camp"), "everyone", "Hospitality"), "Rest", dice=[1, 1])
    village.knack_card = village.do("calling knack", who=FRIEND)
    return village


def test_the_tool_mends_the_rope_and_is_then_spent(smith):
    smith.do("repair", item="Rope", who=FRIEND, dice=SAVED_BY_THE_TOOL)
    assert not smith.item("Casper", "Rope").broken
    smith.do("craft", item="Chalk", who=FRIEND, dice=[19])
    assert not smith.mouse("Casper").has_tool


def test_the_knacks_card_has_the_evenings_work(smith):
    smith.pick(smith.knack_card, "Repair", "Rope (Casper)", by=FRIEND, dice=SAVED_BY_THE_TOOL)
    assert not smith.item("Casper", "Rope").broken


def test_the_tool_helps_a_craft(smith):
    smith.do("craft", item="Chalk", who=FRIEND, dice=SAVED_BY_THE_TOOL)
    assert smith.item("Casper", "Chalk").count == 1


def test_the_tool_helps_a_sale_to_its_3d6(smith):
    smith.do("sell", item="Opal", barter=True, who=FRIEND, dice=[*SAVED_BY_THE_TOOL, 4, 5, 6])
    assert smith.mouse("Casper").waxbits == 20 + 15


@pytest.mark.parametrize("pathfinder", ["Casper", "Xavier"])
def test_the_tool_helps_the_first_difficult_hex_whoever_finds_the_way(smith, pathfinder):
    for hex_name in ("C3", "C2"):
        smith.do("map set", hex=hex_name, terrain="marsh", who=GM)
    dice = [QUIET, *SAVED_BY_THE_TOOL, QUIET, 19, QUIET]
    smith.do("travel", to="C4, C3, C2", pathfinder=pathfinder, dice=dice)
    assert smith.mouse("Casper").supplies == 10 - 1 - 1 - 2


def test_the_tool_lasts_through_every_round_of_an_opposed_save(smith):
    both_fail = [19, 18, 19]
    smith.do("opposed", skill="Strength", against="Xavier", who=FRIEND, dice=[*both_fail, 19, 2, 19])
    assert not smith.mouse("Casper").has_tool


def test_a_save_that_needs_no_tool_leaves_the_tool_ready(smith):
    smith.write("Casper", banked=True)
    smith.do("save", skill="Strength", banked=True, who=FRIEND)
    smith.do("save", skill="Strength", upper_hand=True, who=FRIEND, dice=[5, 6])
    smith.do("save", skill="Strength", dice=[5])  # Xavier's own save
    assert smith.mouse("Casper").has_tool


def test_undo_gives_the_tool_back_and_the_odds_count_the_tool(smith):
    smith.do("save", skill="Tracking", who=FRIEND, dice=SAVED_BY_THE_TOOL)
    assert saves.checks(smith.turn(), smith.mouse("Casper"))["Barter"].expression == "d20"
    smith.do("undo", who=FRIEND)
    assert saves.checks(smith.turn(), smith.mouse("Casper"))["Barter"].expression == "2d20kl1"
