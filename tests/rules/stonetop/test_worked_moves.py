"""The worked examples of Book I's chapter on player moves (pages 207 to 236), played with its figures.

The book gives a roll's total and not the stat, so every stat here is +0 and the dice make up the total.
The examples of Caradoc's doorway and of the Heavy's damage are in test_worked_examples.py.
"""

import pytest

from bot.common.fights.state import Fight
from bot.core.events import Rolled
from bot.core.refusal import Refusal
from tests.support.paper import FRIEND, GM, labels

STRONG, WEAK, MISS = "Strong hit", "Weak hit", "Miss"


@pytest.fixture
def party(band):
    """Rhianna, Caradoc and Blodwen are PLAYER's. Vahid is FRIEND's."""
    band.join("Vahid", "Seeker", by=FRIEND)
    band.join("Blodwen", "Blessed")
    band.join("Caradoc", "Would-be Hero")
    band.join("Rhianna", "Marshal", background="Luminary")
    return band


def outcome(party):
    [rolled] = party.noted(Rolled)
    return rolled.total, rolled.outcome


def foes_hp(party):
    return [foe.hp_left for foe in party.turn().campaign.one(Fight).foes]


def aid(party, helper, aided):
    party.pick(party.move("Aid", who=helper), "for whom", aided, by=GM)


@pytest.mark.parametrize(
    ("who", "move", "stat", "total", "result"),
    [
        pytest.param("Caradoc", "Defy Danger", "STR", 10, STRONG, id="211, the bough"),
        pytest.param("Blodwen", "Defy Danger", "INT", 7, WEAK, id="211, the clay pot"),
        pytest.param("Rhianna", "Defy Danger", "DEX", 9, WEAK, id="211, the cave mouth"),
        pytest.param("Rhianna", "Interfere", "DEX", 7, WEAK, id="219, the shield swing"),
        pytest.param("Vahid", "Interfere", "CHA", 4, MISS, id="219, the evasion"),
        pytest.param("Rhianna", "Know Things", None, 11, STRONG, id="221, the ruin"),
        pytest.param("Vahid", "Know Things", None, 6, MISS, id="221, Thornthumb"),
        pytest.param("Blodwen", "Know Things", None, 9, WEAK, id="221, the herb"),
        pytest.param("Rhianna", "Persuade", None, 11, STRONG, id="225, the crinwin"),
        pytest.param("Blodwen", "Persuade", None, 10, STRONG, id="225, Nia"),
        pytest.param("Vahid", "Persuade", None, 8, WEAK, id="225, Mutra"),
        pytest.param("Vahid", "Seek Insight", None, 3, MISS, id="229, Thornthumb"),
        pytest.param("Vahid", "Know Things", None, 7, WEAK, id="235, the Crossroads"),
    ],
)
def test_a_plain_roll_has_the_books_outcome_and_only_a_miss_marks_xp(party, who, move, stat, total, result):
    party.move(move, [total // 2, total - total // 2], who=who, stat=stat)
    assert outcome(party) == (total, result)
    assert party[who].xp == int(result == MISS)


def test_blodwen_aids_caradoc_under_the_nailadd(party):
    """Page 213."""
    aid(party, "Blodwen", "Caradoc")
    party.move("Defy Danger", [1, 4, 4], who="Caradoc", stat="STR")
    assert outcome(party) == (8, WEAK)


def test_rhianna_misses_the_drake_with_her_crews_aid(party):
    """Page 213: the drake then deals d8+2 to her, and to one of her crew."""
    party.do("foe add", who=GM, name="Drake", hp=9, damage="d8+2 (1 piercing)")
    party.outfit("Crew", "thick hides")
    aid(party, "Crew", "Rhianna")
    party.move("Let Fly", [1, 3, 3])
    assert outcome(party) == (6, MISS) and party["Rhianna"].xp == 1
    party.do("foe attack", who=GM, foe="Drake", target="Rhianna, Crew", member="1", dice=[3, 3])
    assert (party["Rhianna"].hp, party["Crew"].bodies[0].hp) == (20 - 5, 6 - 5)


def test_caradocs_two_damage_does_not_pass_the_nailadds_armor(party):
    """Page 215."""
    party.do("foe add", who=GM, name="Nailadd", hp=6, armor=2)
    clash = party.move("Clash", [5, 6], who="Caradoc")
    [dealt] = party.press(clash, "Damage, and keep clear", dice=[2]).then
    party.press(dealt, "Apply to Nailadd")
    assert foes_hp(party) == [6]


def test_rhianna_strikes_hard_and_drops_the_crinwin(party):
    """Page 215: her d8 and a d6 come to 7, and she still suffers its attack."""
    party.do("foe add", who=GM, name="Crinwin", hp=3, armor=1, damage="d6")
    dealt = party.press(party.move("Clash", [6, 6]), "Damage +1d6", dice=[4, 3])
    party.press(dealt, "Apply to Crinwin")
    assert foes_hp(party) == [0]
    party.do("foe attack", who=GM, foe="Crinwin", target="Rhianna", dice=[4])
    assert party["Rhianna"].hp == 20 - 4


@pytest.mark.parametrize("has_a_sheet", [True, False])
def test_vahid_takes_the_nailadds_five_damage_for_rheinal(party, has_a_sheet):
    """Page 217."""
    defend = party.move("Defend", [4, 4], who="Vahid")
    if has_a_sheet:
        party.recruit("Rheinal")
        harmed = party.do("harm", who=GM, character="Rheinal", amount="d8", dice=[5])
        party.press(harmed, "Take the hit · Vahid", by=FRIEND)
        assert party["Rheinal"].hp == party["Rheinal"].max_hp
    else:
        party.press(defend, "Take an NPC's hit", by=FRIEND)
        party.do("harm", who=FRIEND, amount="d8", dice=[5])
    assert (party["Vahid"].hp, party["Vahid"].readiness) == (16 - 5, 0)


def test_rhianna_draws_the_drakes_attention(party):
    """Page 217."""
    defend = party.move("Defend", [3, 4])
    assert party["Rhianna"].readiness == 1
    party.press(defend, "Draw attention")
    assert party["Rhianna"].readiness == 0


def test_blodwen_takes_the_flower_in_spite_of_vahid(party):
    """Page 219: the choice is hers, and her next roll has disadvantage, whatever it is for."""
    interfered = party.move("Interfere", [5, 5], who="Vahid", stat="DEX")
    party.pick(interfered, "Who carries on", "Blodwen", by=GM)
    party.move("Know Things", [6, 4, 3], who="Blodwen")
    assert outcome(party) == (7, WEAK)
    party.move("Know Things", [6, 4], who="Blodwen")


@pytest.mark.parametrize(("move", "question"), [("Interfere", "carries on"), ("Persuade a PC", "goes along")])
def test_the_roller_cannot_answer_for_the_other_who_may_answer_late(party, move, question):
    card = party.move(move, [5, 5], stat="CHA")
    with pytest.raises(Refusal, match="not yours"):
        party.pick(card, question, "Vahid")
    assert (party["Vahid"].xp, party["Vahid"].disadvantage) == (0, [])

    party.move("Know Things", [5, 5])
    party.pick(card, question, "Vahid", by=FRIEND)
    assert party["Vahid"].xp + len(party["Vahid"].disadvantage) == 1


def test_a_player_cannot_answer_for_somebody_elses_character(party):
    persuaded = party.move("Persuade a PC", [5, 5])
    with pytest.raises(Refusal):
        party.pick(persuaded, "Who goes along", "Blodwen", by=FRIEND)
    party.pick(persuaded, "Who goes along", "Vahid", by=FRIEND)
    assert (party["Vahid"].xp, party["Blodwen"].xp) == (1, 0)


def test_rhiannas_arrow_scratches_the_drake(party):
    """Page 223: 2 damage against 1 armor."""
    party.outfit("Rhianna", "bow")
    party.do("foe add", who=GM, name="Drake", hp=6, armor=1)
    party.press(party.press(party.move("Let Fly", [5, 5]), "Deal damage", dice=[2]), "Apply to Drake")
    assert foes_hp(party) == [5]


def test_caradoc_rushes_a_spear_which_has_no_ammo_to_deplete(party):
    """Page 223."""
    party.outfit("Caradoc", "spear")
    party.do("foe add", who=GM, name="Nailadd", hp=6, armor=2)
    thrown = party.move("Let Fly", [3, 4], who="Caradoc")
    assert "Deplete ammo" not in labels(thrown)
    party.press(party.press(thrown, "Take a complication", dice=[4]), "Apply to Nailadd")
    assert foes_hp(party) == [4]


def test_blodwen_waits_for_her_shot_while_caradoc_dodges(party):
    """Pages 223 and 234: she does not roll again, and the road-stone's d8 ignores armor."""
    party.add("Blodwen", "Road-stone (d8, thrown, ignores armor, small)")
    party.do("foe add", who=GM, name="Shadow", hp=9, armor=4)
    aimed = party.move("Let Fly", [4, 4], who="Blodwen")
    party.move("Defy Danger", [5, 5], who="Caradoc", stat="DEX")
    party.press(party.press(aimed, "Wait for the shot", dice=[8]), "Apply to Shadow")
    assert foes_hp(party) == [1]


def test_six_of_the_crew_shoot_three_crinwin_for_one_more_each(party):
    """Page 223."""
    party.do("foe add", who=GM, name="Crinwin", count=3, hp=3, armor=1)
    party.do("damage", character="Crew", member="all", target="all", dice=[1, 2, 3])
    assert foes_hp(party) == [2, 1, 0]


def test_blodwens_aid_cancels_vahids_interfering(party):
    """Page 227: Rhianna rolls two dice, and Vahid marks no XP as he names his terms."""
    party.pick(party.move("Interfere", [5, 6], who="Vahid", stat="WIS"), "Who carries on", "Rhianna")
    aid(party, "Blodwen", "Rhianna")
    party.move("Persuade a PC", [5, 5])
    assert outcome(party) == (10, STRONG) and party["Vahid"].xp == 0


def test_three_answers_about_the_nest_give_advantage_once(party):
    """Pages 228 and 229."""
    aid(party, "Crew", "Rhianna")
    studied = party.move("Seek Insight", [1, 5, 5])
    assert outcome(party) == (10, STRONG)
    party.press(studied, "Act on it")
    party.press(party.move("Know Things", [1, 4]), "Seek Insight: advantage", dice=[4])
    assert outcome(party) == (8, WEAK)
    assert "Seek Insight: advantage" not in labels(party.move("Know Things", [1, 4]))
