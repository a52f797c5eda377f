"""The worked examples of Book I's chapters on harm (pages 237 to 250) and dangers (pages 379 to 420).

Every stat here is +0, and the dice make up the book's totals. The example of the coedwig is in test_foes.py,
and that of Caradoc's knife is in test_worked_examples.py.
"""

import pytest

from bot.common.fights.state import Fight
from bot.core.events import Rolled
from bot.core.refusal import Refusal
from tests.support.paper import GM


@pytest.fixture
def party(band):
    band.join("Vahid", "Seeker")
    band.join("Blodwen", "Blessed")
    band.join("Caradoc", "Would-be Hero")
    band.join("Rhianna", "Marshal", background="Luminary")
    return band


def total(party):
    return party.noted(Rolled)[-1].total


def foes_hp(party):
    return [foe.hp_left for foe in party.turn().campaign.one(Fight).foes]


# Harm and healing


def test_one_piercing_passes_one_of_two_armor_for_that_attack_only(party):
    """Page 239."""
    party.outfit("Caradoc", "hauberk")
    party.do("harm", character="Caradoc", amount="5", piercing=1)
    assert party["Caradoc"].hp == 16 - 4
    party.do("harm", character="Caradoc", amount="5")
    assert party["Caradoc"].hp == 16 - 4 - 3


def test_a_bleeding_wound_ignores_armor(party):
    """Page 244."""
    party.outfit("Caradoc", "hauberk")
    party.do("harm", character="Caradoc", amount="1d6", ignores_armor=True, dice=[2])
    assert party["Caradoc"].hp == 14


@pytest.mark.parametrize(("dice", "hp"), [([5, 5], 1), ([4, 4], 0), ([2, 2], 0)])
def test_a_long_fall_is_deaths_door_at_no_hp(party, dice, hp):
    """Pages 245 and 383."""
    party.move("Death's Door", dice, who="Caradoc")
    assert party["Caradoc"].hp == hp


def test_caradoc_recovers_once_after_the_bears(party):
    """Page 247: he has lost 9 HP, and is still 5 short."""
    party.outfit("Caradoc", "supplies")
    party.do("harm", character="Caradoc", amount="9", condition="dazed")
    party.do("recover", character="Caradoc")
    assert party["Caradoc"].hp == 16 - 5
    with pytest.raises(Refusal):
        party.do("recover", character="Caradoc")


def test_blodwen_saves_garet(party):
    """Page 247: after her 8, a use of her supplies wakes him with 4 HP."""
    party.outfit("Blodwen", "supplies")
    party.do("harm", character="Crew", member="1", amount="6")
    party.move("Defy Danger", [4, 4], who="Blodwen", stat="INT")
    party.do("recover", character="Crew", member="1", payer="Blodwen")
    assert party["Crew"].bodies[0].hp == 4


def test_a_night_near_titan_bones_restores_half_of_max_hp(party):
    """Page 248."""
    party.outfit("Rhianna", "3 supplies")
    for name, hp in (("Vahid", 6), ("Caradoc", 7), ("Rhianna", 12)):
        party.set(name, hp=hp)
    party.set("Vahid", debilities="dazed, weakened")
    party.press(party.do("camp"), "Rest", by=GM)
    assert [party[name].hp for name in ("Vahid", "Caradoc", "Rhianna")] == [14, 15, 20]
    assert sorted(party["Vahid"].debilities) == ["dazed", "weakened"]


def test_convalescing_clears_a_followers_debility_and_no_other_tag(party):
    """Pages 242 and 249."""
    party.set("Crew", tags="archers")
    party.do("harm", character="Crew", condition="weakened")
    party.do("harm", character="Crew", member="2", condition="dazed")
    party.move("Convalesce")
    assert (party["Crew"].tags, party["Crew"].members[1].tags) == (["archers"], [])


# Dangers


def test_vahid_studies_the_broken_landing(party):
    """Page 382: his weak hit gives advantage on the Struggle as One that follows."""
    party.press(party.move("Seek Insight", [4, 4], who="Vahid"), "Act on it")
    party.do("character switch", name="Vahid")
    panel = party.press(party.do("struggle"), "DEX", dice=[1, 4])
    party.press(panel, "Seek Insight: advantage: Vahid", dice=[4])
    assert total(party) == 8


def test_a_fall_from_the_crinwins_tree(party):
    """Page 388: 1d10+3 that ignores armor, and then a roll of +CON."""
    party.outfit("Caradoc", "hauberk")
    party.do("harm", character="Caradoc", amount="1d10+3", ignores_armor=True, dice=[6])
    party.move("Fall from the boughs", [4, 4], who="Caradoc", stat="CON")
    assert (party["Caradoc"].hp, total(party)) == (16 - 9, 8)


def test_the_almtakers_strike_with_disadvantage(party):
    """Pages 399 and 405."""
    damage = "powerful blows d6+3 w/disadvantage (close, reach, forceful)"
    party.do("foe add", who=GM, name="Almtaker", count=2, hp=14, armor=5, damage=damage)
    party.do("foe attack", who=GM, foe="Almtaker 1", target="Vahid", dice=[6, 2])
    party.do("foe attack", who=GM, foe="all", target="Caradoc", dice=[6, 2])
    assert (party["Vahid"].hp, party["Caradoc"].hp) == (16 - 5, 16 - 6)


def test_blodwen_dives_for_the_broom(party):
    """Page 408: an 8 to Seek Insight, a 9 with advantage, and a cut for 5."""
    party.do("foe add", who=GM, name="Cutthroat", hp=6, damage="d8")
    party.press(party.move("Seek Insight", [4, 4], who="Blodwen"), "Act on it")
    dived = party.move("Defy Danger", [1, 4], who="Blodwen", stat="DEX")
    party.press(dived, "Seek Insight: advantage", dice=[5])
    assert (total(party), party["Blodwen"].xp) == (9, 0)
    party.do("foe attack", who=GM, foe="Cutthroat", target="Blodwen", dice=[5])
    assert party["Blodwen"].hp == 18 - 5


def test_blodwen_and_caradoc_each_deal_the_cutthroat_one_damage(party):
    """Pages 410 and 411: her weak hit with the broom, and his 12 with a tackle."""
    party.do("foe add", who=GM, name="Cutthroat", hp=6)
    dealt = party.press(party.move("Clash", [4, 4], who="Blodwen"), "Deal damage", dice=[1])
    party.press(dealt, "Apply to Cutthroat")
    assert foes_hp(party) == [5]
    [dealt] = party.press(party.move("Clash", [6, 6], who="Caradoc"), "Damage, and keep clear", dice=[1]).then
    party.press(dealt, "Apply to Cutthroat")
    assert foes_hp(party) == [4]


def test_rhianna_knows_what_hurts_a_ghost(party):
    """Page 413."""
    party.move("Know Things", [5, 5])
    assert party.noted(Rolled)[-1].outcome == "Strong hit"


def test_two_riders_and_their_horses_deal_d6_plus_five(party):
    """Page 414: a horse's dice, with a warrior's piercing."""
    party.outfit("Caradoc", "hauberk")
    party.do("foe add", who=GM, name="Warrior", count=2, hp=6, damage="d8 (1 piercing)")
    party.do("foe add", who=GM, name="Horse", count=2, hp=10, damage="d6+2 (forceful)")
    party.do("foe attack", who=GM, foe="all", target="Caradoc", dice=[3])
    assert party["Caradoc"].hp == 16 - (3 + 5 - 1)


def test_rhianna_and_two_of_her_crew_wade_into_four_crinwin(party):
    """Page 415: she deals 7 and 2, and they deal 4 and 3. The three then take 4, 1 and 5."""
    party.do("foe add", who=GM, name="Crinwin", count=4, hp=3, armor=1, damage="d6")
    party.move("Clash", [4, 4])
    party.do("damage", character="Rhianna", target="Crinwin 1-2", dice=[7, 2])
    party.do("damage", character="Crew", member="1, 2", target="Crinwin 3-4", dice=[4, 3])
    assert foes_hp(party) == [0, 2, 0, 1]
    party.do("foe attack", who=GM, foe="all", target="Rhianna, Crew", member="1, 2", dice=[4, 1, 5])
    assert [party["Rhianna"].hp, *(body.hp for body in party["Crew"].bodies[:2])] == [20 - 4, 6 - 1, 6 - 5]


def test_only_rhianna_would_take_one_more_from_four_crinwin(party):
    """Page 415, as the GM first rules it: she faces two, and each of her crew faces one."""
    party.do("foe add", who=GM, name="Crinwin", count=4, hp=3, armor=1, damage="d6")
    party.do("foe attack", who=GM, foe="all", target="Rhianna, Crew", member="1, 2", dice=[4, 1, 5])
    assert [party["Rhianna"].hp, *(body.hp for body in party["Crew"].bodies[:2])] == [20 - 5, 6 - 1, 6 - 5]


def test_a_horde_is_one_foe_with_armor_for_its_numbers(party):
    """Page 416: the GM gives the horde +2 armor and damage, and the crew's 4 takes it from 3 HP to 2."""
    party.do("foe add", who=GM, name="Horde", hp=3, armor=1 + 2, damage="d6+2")
    party.do("damage", character="Crew", target="Horde", dice=[4])
    assert foes_hp(party) == [2]
