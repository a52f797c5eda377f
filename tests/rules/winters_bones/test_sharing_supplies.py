"""A mouse's supplies are shared only by its own player, or by a GM."""

import pytest

from bot.core.refusal import Refusal
from bot.games.winters_bones.state.world import Calendar
from tests.support.paper import FRIEND, GM, PLAYER, words

QUIET = 20  # on the encounters table
THIRD_PLAYER = 900_000_000_000_000_004
NAMES = ("Xavier", "Casper", "Pip")


@pytest.fixture
def trio(village):
    """For a journey of two hexes, Xavier and Casper each have one supply to spare, and Pip has none."""
    village.born("Pip", owner=THIRD_PLAYER)
    for name, count in zip(NAMES, (3, 3, 0), strict=True):
        village.write(name, supplies=count)
    return village


def supplies(paper):
    return [paper.mouse(name).supplies for name in NAMES]


def test_a_hungry_mouse_cannot_help_itself(trio):
    asked = trio.do("travel", to="C4, C3", who=THIRD_PLAYER)
    with pytest.raises(Refusal, match="Ask Xavier or Casper"):
        trio.press(asked, "Share and go", by=THIRD_PLAYER)


def test_the_group_waits_until_enough_is_on_offer(trio):
    before = trio.state(prompts=False)
    asked = trio.press(trio.do("travel", to="C4, C3"), "Share and go")
    assert trio.one(Calendar).day == 1 and "Waiting for Casper" in words(asked)
    with pytest.raises(Refusal, match="Ask Casper"):
        trio.press(asked, "Share and go", by=PLAYER)

    trio.press(asked, "Share and go", by=FRIEND, dice=[QUIET, QUIET])
    assert supplies(trio) == [0, 0, 0] and trio.mouse("Pip").resolve == 10
    trio.do("undo", who=FRIEND)
    assert trio.state(prompts=False) == before


def test_going_with_what_is_shared_leaves_the_other_packs_alone(trio):
    asked = trio.press(trio.do("travel", to="C4, C3"), "Share and go")
    trio.press(asked, "Go with what is shared", by=THIRD_PLAYER, dice=[QUIET, 4, QUIET])
    assert supplies(trio) == [0, 1, 0] and trio.mouse("Pip").resolve == 6


def test_one_giver_is_enough_even_beside_a_richer_friend(trio):
    trio.write("Xavier", supplies=4)
    trio.write("Casper", supplies=9)
    trio.press(trio.do("travel", to="C4, C3"), "Share and go", dice=[QUIET, QUIET])
    assert supplies(trio) == [0, 7, 0]


def test_a_gm_shares_for_everyone(trio):
    trio.press(trio.do("travel", to="C4, C3"), "Share and go", by=GM, dice=[QUIET, QUIET])
    assert supplies(trio) == [0, 0, 0]
