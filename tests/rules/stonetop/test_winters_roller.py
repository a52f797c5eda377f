"""Whoever rolls for a winter picks what each of its shortfalls costs (page 516)."""

import pytest

from bot.core.refusal import Refusal
from tests.support.paper import FRIEND, GM, PLAYER

MISS = [1, 1]


def assert_only_rhianna_picks(village, shortfall):
    with pytest.raises(Refusal, match="Rhianna rolled"):
        village.press(shortfall, "Population -1", by=FRIEND)
    village.press(shortfall, "Population -1", by=PLAYER)
    assert village.steading.population == -1


def test_the_named_roller_picks_the_cost_of_the_second_shortfall(village):
    [due] = village.do("season", who=GM, to="winter", character="Rhianna", dice=[1, *MISS]).then
    [shortfall] = village.press(due, "Consume Surplus", by=GM, dice=[2]).then
    assert_only_rhianna_picks(village, shortfall)


def test_the_roller_still_picks_when_spring_takes_what_is_owed(village):
    [due] = village.do("season", who=GM, to="winter", character="Rhianna", dice=[1, *MISS]).then
    village.press(due, "Roll what is owed", by=GM, dice=[2])
    [shortfall] = village.season("spring", MISS).then
    assert_only_rhianna_picks(village, shortfall)


def test_whoever_pays_for_a_bonus_becomes_the_one_who_picks(village):
    village.set("Rhianna", preparation=1)
    winter = village.season("winter", [1, *MISS])
    village.press(winter, "Preparation")
    [shortfall] = village.press(winter.then[0], "Consume Surplus", by=GM, dice=[2]).then
    assert_only_rhianna_picks(village, shortfall)


def test_any_player_picks_if_nobody_rolled(village):
    [due] = village.season("winter", [1, *MISS]).then
    [shortfall] = village.press(due, "Consume Surplus", by=GM, dice=[2]).then
    village.press(shortfall, "Population -1", by=FRIEND)
    assert village.steading.population == -1
