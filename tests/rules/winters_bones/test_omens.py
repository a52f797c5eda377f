"""An Omen changes which terrain is difficult, and is recalled on the cards that it touches."""

import pytest

from bot.core.refusal import Refusal
from bot.games.winters_bones.state.world import Calendar
from bot.games.winters_bones.upgrades.world import calendar_1_to_2
from tests.support.dice import SeededDice
from tests.support.paper import GM, words

QUIET = 20  # on the encounters table
LOST = 19  # fails any Pathfinding save
FROZEN_RIVERS, SOFT_WAX, FOG = 8, 9, 18  # on the starter table of Omens


def fall_winter(paper, omen_face):
    paper.import_table("winter", "roll,result\n1-20,Cold")
    paper.do("season", to="winter", who=GM, dice=[1, omen_face])


def cost_of_going_north(paper, dice):
    before = paper.mouse("Xavier").supplies
    paper.do("travel", to="north", dice=[*dice, QUIET])
    return before - paper.mouse("Xavier").supplies


def test_frozen_rivers_are_roads_until_the_thaw(village):
    for hex_name in ("C4", "C3"):
        village.do("map set", hex=hex_name, terrain="water", who=GM)
    fall_winter(village, FROZEN_RIVERS)
    assert cost_of_going_north(village, dice=[]) == 1
    village.do("season", who=GM, dice=SeededDice(1))
    assert cost_of_going_north(village, dice=[LOST]) == 2


def test_a_route_counts_the_frozen_river_as_easy(village):
    for hex_name in ("C4", "C3", "C2"):
        village.do("map set", hex=hex_name, terrain="water", who=GM)
    fall_winter(village, FROZEN_RIVERS)
    plan = words(village.do("travel", to="C1", pathfinder="Casper"))
    assert "4 days" in plan and "\n4 supplies each" in plan and "makes C4, C3 and C2 easy" in plan


def test_fog_makes_hills_difficult_and_the_gm_can_rule_otherwise(village):
    for hex_name in ("C4", "C3"):
        village.do("map set", hex=hex_name, terrain="hills", who=GM)
    fall_winter(village, FOG)
    assert cost_of_going_north(village, dice=[LOST]) == 2
    village.do("game set", setting="Omen hinders", value="none", who=GM)
    assert cost_of_going_north(village, dice=[]) == 1


def test_an_omen_is_recalled_only_on_the_cards_that_it_touches(village):
    fall_winter(village, SOFT_WAX)
    assert "Wax will not harden" in words(village.do("shop"))
    assert "Wax will not harden" in words(village.do("buy", item="Rope"))
    assert "Wax will not harden" in words(village.do("buy", item="Rope", barter=True, dice=[5]))
    assert "Wax will not harden" not in words(village.do("travel", to="C4", dice=[QUIET]))


def test_an_omen_that_the_gm_types_loses_the_old_effects_and_may_touch_anything(village):
    village.do("map set", hex="C4", terrain="water", who=GM)
    fall_winter(village, FROZEN_RIVERS)
    village.do("game set", setting="omen", value="Red snow", who=GM)
    assert "Red snow" in words(village.do("buy", item="Chalk"))
    assert "Red snow" in words(village.do("travel", to="C4", dice=[LOST, QUIET]))


def test_a_gms_table_gives_its_own_effects_and_is_checked(village):
    with pytest.raises(Refusal, match="lava"):
        village.import_table("omens", "roll,result,eases\n1-20,Heat,lava")
    village.import_table("omens", "roll,result,hinders\n1-20,Drifts,meadow; forest")
    fall_winter(village, 1)
    assert cost_of_going_north(village, dice=[LOST]) == 2


def test_a_starter_omen_that_an_earlier_release_rolled_gains_its_effects(village):
    fall_winter(village, FROZEN_RIVERS)
    upgraded = calendar_1_to_2({"omen": village.one(Calendar).omen}, village.turn().campaign)
    assert Calendar(**upgraded).omen_effects.eases == ["water"]
