"""Adjust: whatever else the table rules, with the dice as they fell."""

import pytest

from bot.core.refusal import Refusal
from tests.support.paper import FRIEND, GM, labels, words


@pytest.fixture
def band(band):
    band.join("Ann", "Fox")
    band.join("Bob", "Fox", by=FRIEND)
    return band


@pytest.mark.parametrize(
    ("way", "dice", "result", "xp"),
    [
        ("+1", [], "[3, 3] +0 INT +1 adjusted = 7 · Weak hit", 0),
        ("-2", [], "-2 adjusted = 4 · Miss", 1),
        ("Advantage", [6], "[3, 3, 6] +0 INT = 9", 0),
        ("Count it as 10+", [], "= 6, counted as 10+ (adjusted) · Strong hit", 0),
    ],
)
def test_a_roll(band, way, dice, result, xp):
    assert result in words(band.adjust(band.move("Know Things", [3, 3], who="Ann"), way, dice=dice))
    assert band["Ann"].xp == xp


def test_a_hit_that_becomes_a_miss_marks_xp_and_undo_takes_that_back(band):
    band.adjust(band.move("Know Things", [3, 4], who="Ann"), "-1")
    assert band["Ann"].xp == 1
    band.do("undo")
    assert band["Ann"].xp == 0


def test_a_better_outcome_gives_more_and_what_was_given_cannot_become_less(band):
    card = band.move("Defend", [3, 4], who="Ann")
    band.adjust(card, "+3")
    assert band["Ann"].readiness == 3
    with pytest.raises(Refusal, match="cannot become less"):
        band.adjust(card, "-3")


def test_a_pick_settles_it(band):
    card = band.move("Seek Insight", [3, 4], who="Ann")
    side = band.press(card, "Adjust")
    band.press(card, "Act on it")
    with pytest.raises(Refusal):
        band.pick(side, "Change it by", "+3")


@pytest.mark.parametrize(("way", "dice", "total"), [("+2", [], 5), ("Advantage", [7], 7), ("+1d6", [4], 7)])
def test_damage(band, way, dice, total):
    assert f"= {total} damage" in words(band.adjust(band.do("damage", dice=[3]), way, dice=dice))


@pytest.mark.parametrize(
    ("way", "dice", "hp"),
    [("Halve it", [], 12), ("No damage at all", [], 16), ("Disadvantage", [1], 15), ("+3 damage", [], 6)],
)
def test_harm(band, way, dice, hp):
    band.adjust(band.do("harm", amount="d8", dice=[7]), way, dice=dice)
    assert band["Ann"].hp == hp


def test_harm_that_is_raised_can_fell_them(band):
    band.adjust(band.do("harm", amount="15"), "+1 damage")
    assert band["Ann"].hp == 0 and "Death's Door" in labels(band.do("pending"))


def test_one_roll_of_a_struggle(band):
    panel = band.press(band.do("struggle"), "STR", dice=[3, 3])
    side = band.pick(panel, "adjust", "Adjust: Ann", by=GM)
    assert "= 7 · Weak hit" in words(band.pick(side, "Change it by", "+1", by=GM)) and band["Ann"].xp == 0


def test_it_is_theirs_or_the_gms_and_is_never_pending(band):
    card = band.move("Know Things", [3, 4], who="Ann")
    with pytest.raises(Refusal, match="not yours"):
        band.press(card, "Adjust", by=FRIEND)
    assert "Nothing is waiting" in words(band.do("pending"))
