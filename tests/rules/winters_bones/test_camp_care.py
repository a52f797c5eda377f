"""A camp spares the last supplies, and a doubtful rest or craft asks first."""

import pytest

from bot.core.refusal import Refusal
from tests.rules.winters_bones.packs import gear
from tests.support.paper import FRIEND, GM, labels

HOLDS = 2  # on the d6 for breakage
MADE = 2  # passes any Handicraft save
FAILED = 19


@pytest.fixture
def campers(village):
    """Casper is hurt, and Xavier is not. Xavier has the tent."""
    village.write("Xavier", items=gear("Tent"))
    village.write("Casper", resolve=1)
    return village


def give_each(paper, supplies):
    for name in ("Xavier", "Casper"):
        paper.write(name, supplies=supplies)


def supplies(paper):
    return [paper.mouse(name).supplies for name in ("Xavier", "Casper")]


def test_the_last_supplies_are_not_spent_on_a_mouse_that_needs_no_rest(campers):
    give_each(campers, 3)
    bill = campers.do("camp")
    assert bill.outcome == "3 of 6 supplies"
    campers.press(bill, "Rest", dice=[1, 4, HOLDS])
    assert supplies(campers) == [3, 0] and campers.mouse("Casper").resolve == 5


def test_the_only_place_that_can_be_paid_for_goes_to_the_hurt_mouse(campers):
    campers.write("Xavier", supplies=3)
    campers.write("Casper", supplies=0)
    campers.press(campers.do("camp"), "Rest", dice=[1, 7, HOLDS])
    assert campers.played.record.dice[:2] == [(6, 1), (8, 7)]


def test_a_hurt_mouse_gets_a_tent_place_before_a_mouse_that_needs_no_rest(campers):
    for name in ("Pip", "Moss", "Dock"):
        campers.born(name, supplies=10)
    campers.write("Casper", supplies=0)
    campers.press(campers.do("camp"), "Rest", dice=[1, 1, 1, 1, 1, HOLDS])
    assert campers.mouse("Casper").camp_day == 1 and campers.mouse("Dock").camp_day is None


def test_with_supplies_to_spare_everyone_camps(campers):
    give_each(campers, 4)
    campers.press(campers.do("camp"), "Rest", dice=[1, 1, HOLDS])
    assert supplies(campers) == [1, 1]


@pytest.mark.parametrize("far_from_home", [False, True])
def test_supplies_are_kept_for_the_route_ahead_or_for_the_way_home(campers, far_from_home):
    give_each(campers, 6)
    if far_from_home:
        campers.do("map set", hex="C1", party=True, who=GM)
    else:
        campers.do("travel", to="C1")
    campers.press(campers.do("camp"), "Rest", dice=[1, 1, HOLDS])
    assert supplies(campers) == [6, 3]


@pytest.mark.parametrize("on_own_line", [False, True])
def test_a_spared_mouse_can_still_choose_to_camp(campers, on_own_line):
    give_each(campers, 3)
    bill = campers.do("camp")
    if on_own_line:
        campers.pick(campers.press(bill, "My line"), "The night", "Camp")
    else:
        campers.pick(bill, "everyone", "Camp")
    campers.press(bill, "Rest", dice=[1, 1, HOLDS])
    assert supplies(campers) == [0, 0]


@pytest.mark.parametrize(("resolve", "dice", "left"), [(1, [1, 1, HOLDS], 1), (8, [1, 1], 4)])
def test_a_camp_with_one_price_for_all_is_spared_only_if_nobody_needs_it(campers, resolve, dice, left):
    campers.do("game set", setting="Camp cost", value="party", who=GM)
    give_each(campers, 2)
    campers.write("Casper", resolve=resolve)
    campers.press(campers.do("camp"), "Rest", dice=dice)
    assert sum(supplies(campers)) == left
    assert (campers.mouse("Xavier").camp_day == 1) is (left == 1)


def test_a_second_free_rest_in_one_day_asks_first(village):
    village.write("Casper", resolve=1)
    village.press(village.do("camp"), "Rest", dice=[1, 1])
    again = village.do("camp")
    assert "Rest" not in labels(again)
    village.press(again, "Rest anyway", dice=[1, 1])
    assert village.mouse("Casper").resolve == 3

    village.do("day", who=GM)
    assert "Rest" in labels(village.do("camp"))


def test_a_rest_that_was_undone_does_not_count(village):
    village.write("Casper", resolve=1)
    village.press(village.do("camp"), "Rest", dice=[1, 1])
    village.do("undo")
    assert "Rest" in labels(village.do("camp"))


def test_a_fight_that_starts_after_the_bill_is_posted_asks_before_the_rest(village):
    village.write("Casper", resolve=1)
    bill = village.do("camp")
    village.do("foe add", name="Shrew", hp=3, who=GM)
    asked = village.press(bill, "Rest")
    assert village.mouse("Casper").resolve == 1
    village.press(asked, "Rest anyway", dice=[1, 2])
    assert village.mouse("Casper").resolve == 3


@pytest.fixture
def crafters(village):
    for name in ("Xavier", "Casper"):
        village.write(name, camp_day=1)
    return village


def test_a_second_costly_craft_in_one_night_asks_first(crafters):
    crafters.do("craft", item="Glider", who=FRIEND, dice=[FAILED])
    crafters.do("craft", item="Glider", who=FRIEND, dice=[MADE])
    crafters.do("craft", item="Chalk", who=FRIEND, dice=[MADE])
    asked = crafters.do("craft", item="Lantern", upper_hand=True, who=FRIEND)
    assert asked.private

    crafters.press(asked, "Craft anyway", by=FRIEND, dice=[FAILED, MADE])
    assert crafters.item("Casper", "Lantern").count == 1
    with pytest.raises(Refusal):
        crafters.press(asked, "Craft anyway", by=FRIEND)


def test_two_mice_are_asked_at_once_and_the_question_ends_with_the_night(crafters):
    crafters.do("craft", item="Tent", dice=[MADE])
    crafters.do("craft", item="Tent", who=FRIEND, dice=[MADE])
    first = crafters.do("craft", item="Tent")
    second = crafters.do("craft", item="Tent", who=FRIEND)
    crafters.press(first, "Craft anyway", dice=[MADE])
    assert crafters.item("Xavier", "Tent").count == 2

    crafters.do("day", who=GM)
    with pytest.raises(Refusal, match="behind you"):
        crafters.press(second, "Craft anyway", by=FRIEND)
