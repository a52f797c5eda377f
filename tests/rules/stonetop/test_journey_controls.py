"""The controls that lead from one card of a journey to the next."""

import pytest

from bot.core.refusal import Refusal
from bot.games.stonetop.gear import inventory
from tests.support.paper import FRIEND, GM, PLAYER, menus

NEXT = "What next?"


@pytest.fixture
def first_day(village):
    """The card of the first day's travel. Each of the two characters has 11 uses of supplies left."""
    for name in ("Rhianna", "Caradoc"):
        village.outfit(name, "supplies x3")
    return village.do("travel")


def days_out(village):
    return village["Rhianna"].days_out, village["Caradoc"].days_out


def test_a_whole_journey_needs_no_command_after_the_course(village):
    village.outfit("Rhianna", "supplies x3")
    course = village.do("course chart", destination="The ford", steps="Find a guide", who=GM)
    travelled = village.pick(course, "Set out", "Travel 3 days")
    village.press(village.press(travelled, "Forage", dice=[3, 3, 2]), "Provisions: 2 uses")
    assert inventory.uses(village["Rhianna"], "Provisions") == 2
    travelled = village.pick(travelled, NEXT, "Travel 2 days", by=FRIEND)
    assert days_out(village) == (5, 5)
    village.pick(travelled, NEXT, "Return Triumphant", by=GM)
    assert (days_out(village), village.steading.fortunes) == ((0, 0), 2)


def test_a_course_offers_to_set_out_only_until_the_party_has_left(village):
    course = village.do("course chart", destination="The ford", steps="Find a guide", who=GM)
    village.do("travel")
    with pytest.raises(Refusal):
        village.pick(course, "Set out", "Travel 1 day")
    assert [menu.placeholder for menu in menus(village.do("course show"))] == ["Tick off"]


@pytest.mark.parametrize("second", ["Travel 2 days", "Come home", "Return Triumphant"])
def test_two_players_who_choose_at_once_take_one_step(village, first_day, second):
    village.pick(first_day, NEXT, "Travel 2 days")
    with pytest.raises(Refusal, match="moved on"):
        village.pick(first_day, NEXT, second, by=FRIEND)
    assert days_out(village) == (3, 3)


def test_undoing_a_step_makes_the_earlier_card_work_again(village, first_day):
    undone = village.pick(first_day, NEXT, "Travel 7 days")
    village.do("undo")
    with pytest.raises(Refusal):
        village.pick(undone, NEXT, "Travel 1 day")
    village.pick(first_day, NEXT, "Travel 2 days")
    assert days_out(village) == (3, 3)


def test_after_a_split_each_player_moves_only_their_own_group(village, first_day):
    village.regroup("Caradoc", "scouts")
    with pytest.raises(Refusal, match="split up"):
        village.pick(first_day, NEXT, "Travel 2 days", by=GM)
    village.pick(first_day, NEXT, "Travel 2 days", by=FRIEND)
    with pytest.raises(Refusal):
        village.pick(first_day, NEXT, "Travel 2 days", by=FRIEND)
    assert days_out(village) == (1, 3)
    village.pick(first_day, NEXT, "Travel 1 day", by=PLAYER)
    assert days_out(village) == (2, 3)


def test_an_onlooker_moves_nobody(village, first_day):
    with pytest.raises(Refusal):
        village.pick(first_day, NEXT, "Come home", by=FRIEND + 1)
    assert days_out(village) == (1, 1)


def test_the_forage_button_rolls_once_for_each_player_who_presses(village, first_day):
    village.press(first_day, "Forage", dice=[1, 1])
    with pytest.raises(Refusal, match="Foraged today"):
        village.press(first_day, "Forage")
    village.press(first_day, "Forage", dice=[1, 1], by=FRIEND)
    assert (village["Rhianna"].xp, village["Caradoc"].xp) == (1, 1)

    village.press(village.pick(first_day, NEXT, "Travel 1 day"), "Forage", dice=[1, 1])
    assert village["Rhianna"].xp == 2


def test_travelling_on_without_enough_food_asks_first(village):
    village.outfit("Rhianna", "supplies, 1 undefined")
    question = village.pick(village.do("travel"), NEXT, "Travel 3 days")
    assert days_out(village) == (1, 1)
    village.press(village.pick(question, "Have What You Need", "Supplies · Rhianna"), "Travel")
    assert (days_out(village), village["Caradoc"].hunger) == ((4, 4), 0)


def test_a_finished_struggle_leads_on(village, first_day):
    panel = village.pick(first_day, NEXT, "Struggle as One", by=GM)
    village.press(panel, "WIS", dice=[4, 4])
    finished = village.press(panel, "STR", dice=[4, 4], by=FRIEND)
    village.pick(finished, NEXT, "Travel 1 day")
    assert days_out(village) == (2, 2)


def test_a_homecoming_leads_to_end_of_session(village, first_day):
    home = village.pick(first_day, NEXT, "Come home")
    assert village.press(home, "End of Session", by=FRIEND).title.startswith("End of Session")


def test_a_courses_outfit_button_is_for_the_character_of_whoever_presses(village):
    course = village.do("course chart", destination="The ford", steps="Find a guide", who=GM)
    assert "Caradoc" in village.press(course, "Outfit", by=FRIEND).title
    with pytest.raises(Refusal, match="your own character"):
        village.press(course, "Outfit", by=GM)
