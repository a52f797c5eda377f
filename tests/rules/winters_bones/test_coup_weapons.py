"""A Coup De Grâce that adds a d12 to a weapon's damage must know the weapon's dice before it rolls."""

import pytest

from bot.core.events import RolledDamage
from bot.core.refusal import Refusal
from tests.support.paper import FRIEND, GM, offered


@pytest.fixture
def dieless(pair):
    """The pair, whose Light Weapons have no die, as under a gear list that gives none."""
    for name in ("Xavier", "Casper"):
        pair.do("item edit", item="Light Weapons", field="damage", value="none", character=name, who=GM)
    return pair


@pytest.fixture
def runner(dieless):
    dieless.write("Xavier", calling="Wire Runner")
    return dieless


def damage_rolled(paper):
    [rolled] = paper.noted(RolledDamage)
    return rolled.amount


def test_a_plunging_strike_with_no_die_asks_and_is_not_spent(runner):
    assert "weapon:d4" in runner.refusal("calling coup")
    assert "no damage die" in runner.refusal("calling coup", weapon="Light Weapons")
    runner.do("calling coup", weapon="d6", dice=[12, 6])
    assert damage_rolled(runner) == 18


def test_a_plunging_strike_with_two_weapons_asks_which(runner):
    runner.do("item add", name="Needle (d6)")
    runner.do("item add", name="Thorn (d10)")
    assert "Needle or Thorn" in runner.refusal("calling coup")
    runner.do("calling coup", weapon="thorn", dice=[12, 10])
    assert runner.played.record.dice == [(12, 12), (10, 10)]


def test_a_plunging_strike_takes_the_only_whole_weapon(runner):
    runner.do("item add", name="Needle (d6, broken)")
    runner.do("item add", name="Thorn (d10)")
    assert "broken" in runner.refusal("calling coup", weapon="Needle")
    runner.do("calling coup", dice=[3, 10])
    assert damage_rolled(runner) == 13


@pytest.mark.parametrize(("typed", "dice", "damage"), [("d6", [12, 6], 18), ("none", [12], 12)])
def test_a_weapon_with_no_die_explodes_only_once_its_die_is_given(pair, dieless, typed, dice, damage):
    form = pair.pick(pair.do("calling coup", who=FRIEND), "explode", "Light Weapons", by=FRIEND)
    with pytest.raises(Refusal):
        pair.fill(form, {"damage": "a lot"}, by=FRIEND)
    assert pair.item("Casper", "Light Weapons").count == 1

    pair.fill(form, {"damage": typed}, by=FRIEND, dice=dice)
    assert damage_rolled(pair) == damage
    assert pair.mouse("Casper").items == []


def test_a_broken_weapon_cannot_explode(pair):
    pair.do("item add", name="Needle (d6)", who=FRIEND)
    choice = pair.do("calling coup", who=FRIEND)
    pair.do("item edit", item="Needle", field="broken", value="yes", who=FRIEND)
    with pytest.raises(Refusal):
        pair.pick(choice, "explode", "Needle", by=FRIEND)
    assert offered(pair.do("pending", who=FRIEND)) == ["Light Weapons"]
