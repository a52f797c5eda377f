"""A group against a group, with the figures of Book I, p. 416."""

import pytest

from bot.common.fights.state import Fight
from bot.core.refusal import Refusal
from tests.support.paper import FRIEND, GM, labels, words

AS_A_GROUP = "As a group · Crinwin"


@pytest.fixture
def battle(village):
    """A crew of six, with 8 HP and 1 armor, against twenty crinwin."""
    village.recruit("Crew", members=6, hp=8, armor=1)
    village.do("foe add", who=GM, name="Crinwin", count=20)
    return village


def crinwin_standing(village):
    return len(village.turn().campaign.one(Fight).standing)


def crew_standing(village):
    return sum(member.hp > 0 for member in village["Crew"].members)


def volley(village, face):
    return village.press(village.do("damage", character="Crew", dice=[face]), AS_A_GROUP)


def swarm(village, face):
    return village.do("foe attack", who=GM, foe="Crinwin", target="Crew", as_group=True, dice=[face])


def test_the_books_example(battle):
    let_fly = battle.order("Crew", "Let Fly", [5, 5])
    battle.press(battle.press(let_fly, "Deal damage", dice=[4]), AS_A_GROUP)
    assert crinwin_standing(battle) == 13  # 4 damage, less 1 armor and 2 for three to one: a third of them

    volley(battle, 2)  # at two to one their armor is 2
    assert crinwin_standing(battle) == 13
    battle.do("harm", who=GM, character="Crinwin 1-5", condition="engaged")
    volley(battle, 2)  # eight against six is even
    assert 5 < crinwin_standing(battle) < 13
    assert volley(battle, 2).outcome == "The group is defeated"
    assert crinwin_standing(battle) == 5


def test_foes_who_outnumber_a_crew_add_damage_and_half_its_hp_is_half_its_members(battle):
    card = swarm(battle, 3)  # 3, +2 for three to one, -1 armor
    assert crew_standing(battle) == 3 and labels(card).count("Dead") == 3
    assert "d6" not in words(card) and card.then[-1].private
    swarm(battle, 1)  # 1, +5 for six to one, -1 armor
    assert crew_standing(battle) == 0
    with pytest.raises(Refusal, match="down already"):
        battle.do("foe attack", who=GM, foe="Crinwin", target="Crew", as_group=True)


def test_a_crew_that_outnumbers_its_foes_adds_damage_and_armor_and_small_hurts_add_up(village):
    village.recruit("Crew", members=6, hp=8, armor=1)
    village.do("foe add", who=GM, name="Crinwin", count=2, hp=12, armor=2)
    swarm(village, 3)  # 3, less 1 armor and 2 for three to one
    assert village.turn().campaign.one(Fight).group_harm[village["Crew"].id].harm == 0
    volley(village, 2)  # 2, +2 for three to one, -2 armor: a sixth of their HP
    assert crinwin_standing(village) == 2
    volley(village, 4)  # half of their HP in all
    assert crinwin_standing(village) == 1


def test_undo_brings_back_the_casualties_and_the_groups_hp(battle):
    before = battle.state(prompts=False)
    damage = battle.do("damage", character="Crew", dice=[4])
    battle.press(damage, AS_A_GROUP)
    with pytest.raises(Refusal):
        battle.press(damage, AS_A_GROUP)
    battle.do("undo")
    swarm(battle, 6)
    battle.do("undo", who=GM)
    assert battle.state(prompts=False) == before


def test_an_exception_to_armor_applies_to_a_group_too(battle):
    panel = battle.press(volley(battle, 4), "Armor (GM)", by=GM)
    battle.pick(panel, "Which armor", "No armor", by=GM)
    assert crinwin_standing(battle) == 7  # 4 damage, less 2 for three to one: two thirds of them
    battle.pick(panel, "Which armor", "The usual armor", by=GM)
    assert crinwin_standing(battle) == 13


def test_foes_strike_back_as_a_group_with_the_numbers_that_are_left(battle):
    clash = battle.order("Crew", "Clash", [4, 4])
    dealt = battle.press(battle.press(clash, "Deal damage", dice=[4]), AS_A_GROUP)
    battle.press(battle.press(dealt, "Foe strikes back", by=GM), "As a group", by=GM, dice=[4])
    assert crew_standing(battle) == 3  # 4, +1 for two to one, -1 armor


def test_a_new_fight_begins_with_no_harm_to_either_group(battle):
    volley(battle, 4)
    swarm(battle, 1)
    battle.do("fight end", who=GM)
    assert battle.turn().campaign.one(Fight).group_harm == {}


@pytest.mark.parametrize("first_wave", ["removed", "felled"])
def test_a_second_wave_begins_with_no_harm_as_a_group(battle, first_wave):
    battle.do("foe add", who=GM, name="Broodfather")  # keeps the fight going
    volley(battle, 5)  # 2 of the group's 3 HP
    if first_wave == "removed":
        battle.do("foe remove", who=GM, foe="Crinwin 1-20")
    else:
        battle.do("foe set", who=GM, foe="Crinwin 1-20", field="HP", value="0")
    battle.do("foe add", who=GM, name="Crinwin", count=6)
    volley(battle, 2)  # 1 past their armor: a third of six
    assert crinwin_standing(battle) == 4 + 1  # with the broodfather


def test_only_a_group_fights_as_a_group(battle):
    assert AS_A_GROUP not in labels(battle.do("damage", who=FRIEND, dice=[4]))
    assert AS_A_GROUP not in labels(battle.do("damage", character="Crew", member="2", dice=[4]))
    with pytest.raises(Refusal, match="group follower"):
        battle.do("foe attack", who=GM, foe="Crinwin", target="Caradoc", as_group=True)
