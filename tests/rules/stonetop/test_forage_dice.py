"""Forage's provisions are rolled before the player picks (page 336)."""

import pytest

from bot.games.stonetop.gear import inventory
from tests.support.paper import GM, labels


def provisions(village):
    return inventory.uses(village["Rhianna"], "Provisions")


@pytest.mark.parametrize("pick", ["Provisions: 5 uses", "Extra provisions: 5 uses"])
def test_a_weak_hit_has_one_die_whichever_food_is_picked(village, pick):
    village.press(village.do("forage", dice=[3, 3, 5]), pick)
    assert provisions(village) == 5


def test_the_second_die_is_rolled_before_the_second_pick(village):
    card = village.press(village.do("forage", dice=[5, 5, 1]), "Provisions: 1 use", dice=[6])
    assert labels(card) == ["Extra provisions: 6 uses", "Discovery", "Avoid danger"]
    village.press(card, "Extra provisions: 6 uses")
    assert provisions(village) == 7


def test_undoing_a_pick_keeps_the_die(village):
    card = village.do("forage", dice=[3, 3, 2])
    village.press(card, "Provisions: 2 uses")
    village.do("undo")
    village.press(card, "Extra provisions: 2 uses")
    assert provisions(village) == 2


def test_a_miss_that_becomes_a_hit_rolls_its_provisions_then(village):
    village.set("Rhianna", preparation=1)
    card = village.press(village.do("forage", dice=[2, 2]), "Preparation", dice=[4])
    village.press(card, "Provisions: 4 uses", by=GM)
    assert provisions(village) == 4
