"""On the camp's shared panel, one player's answer never replaces another player's choice."""

import pytest

from bot.games.winters_bones.road.camp import CampPanel
from tests.support.paper import FRIEND, GM, PLAYER, words


def choose_own_night(paper, panel, night, player):
    paper.pick(paper.press(panel, "My line", by=player), "The night", night, by=player)


def nights(paper):
    [panel] = paper.turn().campaign.all(CampPanel)
    return [stay.night for stay in panel.shown]


@pytest.mark.parametrize("caller", [PLAYER, GM])
def test_changing_it_for_everyone_keeps_another_players_choice(village, caller):
    panel = village.do("camp", who=caller)
    choose_own_night(village, panel, "Plain rest", FRIEND)
    village.pick(panel, "everyone", "Hospitality", by=caller)
    assert nights(village) == ["hospitality", "rest"]

    village.press(panel, "Rest", by=caller, dice=[8, 6])
    assert village.played.record.dice == [(8, 8), (6, 6)]


def test_changing_it_for_everyone_replaces_ones_own_choice_and_an_earlier_change(village):
    panel = village.do("camp")
    choose_own_night(village, panel, "Plain rest", PLAYER)
    village.pick(panel, "everyone", "Plain rest")
    village.pick(panel, "everyone", "Hospitality")
    assert nights(village) == ["hospitality", "hospitality"]


def test_two_players_change_their_lines_at_the_same_time(village):
    panel = village.do("camp")
    first_line = village.press(panel, "My line")
    second_line = village.press(panel, "My line", by=FRIEND)
    village.pick(second_line, "The night", "Hospitality", by=FRIEND)
    village.pick(first_line, "The night", "Plain rest")
    assert nights(village) == ["rest", "hospitality"]


def test_the_bill_waits_for_whoever_may_settle_it(village):
    assert "Waiting for Xavier or the GM" in words(village.do("camp"))
    assert "Waiting for Xavier, Casper or the GM" in words(village.do("camp", who=FRIEND))


def test_the_bill_says_what_a_mouse_pays_for_its_friends(village):
    village.do("item add", name="Tent")
    village.write("Casper", supplies=1)
    assert "pays 5 of 10, 2 for friends" in words(village.do("camp"))
