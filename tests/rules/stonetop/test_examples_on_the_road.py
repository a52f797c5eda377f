"""The worked examples of Book I's chapters on expeditions and followers, played with the book's figures.

Where the book gives only a total or an outcome, the dice are any that make it. The mudslide (page 323), the
shots at the hagr (463) and the swarm's damage (472) are in `test_worked_examples.py`.
"""

import pytest

from bot.core.events import Rolled, RolledDice
from bot.games.stonetop.gear import inventory, load
from bot.games.stonetop.members import member_sheets
from tests.support.paper import FRIEND, GM, PLAYER, labels

VAHID, CARADOC = 900_000_000_000_000_004, 900_000_000_000_000_005
HUNTERS = "archers, observant, stealthy, respected, woods-wise"


@pytest.fixture
def party(band):
    """The book's four characters, each with +0 in every stat, and Rhianna's followers."""
    band.join("Rhianna", "Marshal", background="Luminary")
    band.join("Blodwen", "Blessed", by=FRIEND)
    band.join("Vahid", "Seeker", by=VAHID)
    band.join("Caradoc", "Would-be Hero", by=CARADOC)
    band.set("Crew", tags=HUNTERS)
    band.recruit("Andras", tags="archer, observant, eager, rookie", cost="recognition")
    return band


def rolled(party):
    """The total and the outcome of the last turn's roll."""
    [roll] = party.noted(Rolled)
    return roll.total, roll.outcome


def xp(party):
    return [party[name].xp for name in ("Rhianna", "Blodwen", "Vahid", "Caradoc")]


def aid(party, helper, whom, by):
    party.pick(party.move("Aid", who=helper), "", whom, by=by)


def load_of(party, name):
    return load.load_figure(party.turn(), party[name])


# Expeditions


def test_outfitting_for_the_bear_hunt(party):
    """Page 307."""
    party.outfit("Rhianna", "bow, cloak, sled, 2 undefined")
    party.outfit("Crew", "bow, thick hides, 3 undefined")
    party.outfit("Blodwen", "thick hides, staff, 3 undefined")
    party.outfit("Vahid", "Mindgem (2 load), cloak, flute (1 load), 5 undefined, amulet (small)")
    party.outfit("Caradoc", "spear, shield, cloak, 2 undefined")
    for name in ("Rhianna", "Crew", "Blodwen", "Caradoc"):
        assert (load_of(party, name), party[name].undefined_small) == ("6 (normal)", 4)
    assert (load_of(party, "Vahid"), party["Vahid"].undefined_small) == ("9 (heavy)", 3)


def test_fion_refuses_the_horse(party):
    """Page 309: Fortunes +0 and advantage from Logistics make only a 6, and Rhianna lets it go."""
    party.set_steading(fortunes=0, surplus=3)
    card = party.do("requisition", asset="horse, cart", surplus=3, dice=[1, 2, 4])
    assert rolled(party) == (6, "Miss")
    party.press(card, "Leave it")
    assert (party.steading.fortunes, party.steading.surplus, party.steading.loans) == (0, 3, [])
    assert xp(party) == [0, 0, 0, 0]


@pytest.mark.parametrize(
    ("page", "name", "move", "stat", "dice", "outcome"),
    [
        (311, "Blodwen", "Persuade an NPC", None, [4, 4], (8, "Weak hit")),
        (323, "Vahid", "Know Things", None, [5, 6], (11, "Strong hit")),
        (323, "Rhianna", "Forage", None, [3, 3], (6, "Miss")),
        (463, "Blodwen", "Persuade an NPC", None, [1, 3], (4, "Miss")),
        (467, "Vahid", "Persuade an NPC", None, [3, 5], (8, "Weak hit")),
        (471, "Rhianna", "Defy Danger", "DEX", [4, 6], (10, "Strong hit")),
        (481, "Vahid", "Persuade an NPC", None, [2, 2], (4, "Miss")),
        (481, "Vahid", "Defy Danger", "STR", [1, 2], (3, "Miss")),
    ],
)
def test_a_plain_roll_has_the_books_outcome_and_only_a_miss_marks_xp(
    party, page, name, move, stat, dice, outcome
):
    party.move(move, dice, who=name, stat=stat)
    assert rolled(party) == outcome
    assert party[name].xp == sum(xp(party)) == int(outcome[1] == "Miss")


def test_two_days_to_titan_bones_with_nothing_marked(party):
    """Page 327: Andras has the mess kit and Caradoc the supplies, and five people eat all 4 uses."""
    party.regroup("Crew", "away")
    for name in ("Rhianna", "Blodwen", "Vahid", "Caradoc", "Andras"):
        party.outfit(name, "3 undefined")
    question = party.do("travel", days=2, who=GM)
    question = party.pick(question, "Have What", "Mess kit · Andras", by=PLAYER)
    question = party.pick(question, "Have What", "Supplies · Caradoc", by=CARADOC)
    party.press(question, "Travel", by=GM)
    assert (party.gear("Caradoc"), party["Caradoc"].undefined) == ([], 2)

    # Eight more days take 16 uses, which is four more diamonds.
    question = party.do("travel", days=8, who=GM)
    for name in ("Rhianna", "Blodwen", "Vahid", "Andras"):
        assert "Travel" not in labels(question)
        question = party.pick(question, "Have What", f"Supplies · {name}", by=GM)
    party.press(question, "Travel", by=GM)
    for name in ("Rhianna", "Blodwen", "Vahid", "Caradoc", "Andras"):
        who = party[name]
        assert (who.days_out, who.hunger, inventory.uses(who, "Supplies")) == (10, 0, 0)


def test_sneaking_through_crinwin_territory(party):
    """Page 330: the stealthy crew roll +1 and Andras +0, and Rhianna's 10+ saves Vahid."""
    panel = party.do("struggle", stat="DEX", who=GM)
    party.press(panel, "WIS", dice=[5, 5])
    party.press(panel, "DEX", dice=[4, 4], by=FRIEND)
    party.press(panel, "DEX", dice=[4, 4], by=CARADOC)
    party.order("Crew", "Struggle as One", [3, 3], fits="stealthy")
    assert rolled(party) == (7, "Weak hit")
    party.order("Andras", "Struggle as One", [3, 4])
    assert rolled(party) == (7, "Weak hit")
    panel = party.press(panel, "DEX", dice=[2, 3], by=VAHID)
    party.pick(panel, "out of a spot", "Vahid")
    assert xp(party) == [0, 0, 0, 0]


def test_hauling_the_sleds_home(party):
    """Page 331: Vahid's heavy load gives disadvantage. Rhianna's 10+ saves him, and Caradoc marks XP."""
    panel = party.do("struggle", who=GM)
    party.press(panel, "STR", dice=[5, 6])
    party.press(panel, "WIS", dice=[4, 4], by=FRIEND)
    party.move("Struggle as One", [6, 4, 2], who="Vahid", stat="CON", mode="disadvantage")
    assert rolled(party) == (6, "Miss")
    party.order("Crew", "Struggle as One", [3, 3], fits="woods-wise")
    assert rolled(party) == (7, "Weak hit")
    panel = party.press(panel, "STR", dice=[2, 2], by=CARADOC)
    party.pick(panel, "out of a spot", "Vahid")
    assert xp(party) == [0, 0, 0, 1]


def test_the_die_of_fate_picks_vahids_watch(party):
    """Page 335: a 2 on the Die of Fate is no miss, and marks no XP."""
    party.move("Die of Fate", [2], who="Blodwen")
    assert [roll.total for roll in party.noted(RolledDice)] == [2]
    assert xp(party) == [0, 0, 0, 0]


def test_rhianna_and_andras_bring_down_some_doves(party):
    """Page 337: a 10 with Aid, a 3 for provisions, and no danger."""
    aid(party, "Andras", "Rhianna", by=PLAYER)
    card = party.do("forage", dice=[1, 4, 6, 3])
    assert rolled(party) == (10, "Strong hit")
    party.press(party.press(card, "Avoid danger"), "Provisions: 3 uses")
    assert inventory.uses(party["Rhianna"], "Provisions") == 3


@pytest.mark.parametrize(("pick", "uses"), [("Provisions: 2 uses", 2), ("Avoid danger", 0)])
def test_blodwen_finds_honey_and_may_leave_it_to_the_bees(party, pick, uses):
    """Page 337: an 8 with Aid, and 2 uses at stake before she chooses."""
    aid(party, "Caradoc", "Blodwen", by=CARADOC)
    card = party.do("forage", who=FRIEND, dice=[1, 4, 4, 2])
    assert rolled(party) == (8, "Weak hit")
    assert labels(party.press(card, pick, by=FRIEND)) == ["Camp"]
    assert inventory.uses(party["Blodwen"], "Provisions") == uses


def test_the_hillfolk_ambush_the_hunters(party):
    """Page 337: a 5 rolls no provisions. The GM gives a ram of 8 uses, and an arrow does 1d8 to Andras."""
    aid(party, "Andras", "Rhianna", by=PLAYER)
    party.do("forage", dice=[1, 2, 3])
    assert rolled(party) == (5, "Miss") and xp(party) == [1, 0, 0, 0]
    party.add("Andras", "provisions", uses=8)
    party.do("harm", character="Andras", amount="1d8", dice=[4])
    assert (party["Andras"].hp, load_of(party, "Andras")) == (2, "1 (light)")


# Followers


def test_the_books_followers_can_be_typed_in_as_printed(party):
    """Pages 461 and 462: the wind spirit deals no damage, and spies at +1 with disadvantage."""
    party.recruit("Fflur", hp=10, damage="hoofs 1d6+3 (hand, close, forceful)")
    assert (party["Fflur"].damage, party["Fflur"].max_hp) == ("1d6+3", 10)
    party.recruit("Andalau", hp=8, damage="none", tags="spirit, tiny, stealthy, mischievous")
    party.do("damage", character="Andalau")  # no die is scripted, so none may be rolled
    party.order("Andalau", "Seek Insight", [6, 4, 3], fits="stealthy", hindered="mischievous")
    assert rolled(party) == (8, "Weak hit")


def test_andras_fails_to_guard_the_cart(party):
    """Page 463: observant adds 1 for a 5, and the XP is Rhianna's."""
    party.order("Andras", "Defy Danger", [2, 2], fits="observant")
    assert rolled(party) == (5, "Miss") and xp(party) == [1, 0, 0, 0]


def test_two_initiates_aid_blodwen_with_one_extra_die(party):
    """Page 463."""
    for name in ("Gwendyl", "Seren"):
        party.do("follower add", name=name, who=FRIEND)
        aid(party, name, "Blodwen", by=FRIEND)
    party.move("Know Things", [6, 1, 6], who="Blodwen")
    assert rolled(party) == (12, "Strong hit")


def test_grooming_fflur_at_the_next_camp_is_not_a_new_payment(party):
    """Page 465: a day's passing is not enough, so she still holds 1 Loyalty for the frythanc."""
    party.do("follower add", name="Fflur", cost="extensive care, grooming", eats=False, who=FRIEND)
    party.do("follower pay", follower="Fflur", who=FRIEND)
    party.press(party.do("camp"), "Rest")
    party.do("follower pay", follower="Fflur", who=FRIEND)
    assert party["Fflur"].loyalty == 1
    party.do("follower spend", follower="Fflur", who=FRIEND)
    assert party["Fflur"].loyalty == 0


def test_the_crew_creep_up_on_the_ziggurat(party):
    """Pages 470 and 471: the crew roll once for a 7. Two tags give Glaw only +1, for an 11."""
    party.set("Crew", loyalty=1)
    party.order("Crew", "Defy Danger", [3, 3], fits="stealthy")
    assert rolled(party) == (7, "Weak hit")
    party.set("Crew", "4", name="Glaw", tags="small")
    party.order("Crew", "Defy Danger", [5, 5], fits="stealthy, small", member="Glaw")
    assert rolled(party) == (11, "Strong hit")
    party.do("follower spend", follower="Crew", member="Glaw")
    assert party["Crew"].loyalty == 0


def test_the_crew_run_for_the_waystone(party):
    """Page 472: no tag helps a sprint."""
    party.order("Crew", "Defy Danger", [1, 1])
    assert rolled(party) == (2, "Miss") and xp(party) == [1, 0, 0, 0]


def test_lowri_has_a_litter_and_the_rest_have_supplies(party):
    """Page 473: five members have 20 uses, and eight who Recover leave 12."""
    party.set("Crew", "2", name="Lowri")
    party.outfit("Crew", "bow, hatchet, thick hides, 2 undefined")
    party.do("have", item="litter", character="Crew", member="Lowri")
    party.do("have", item="supplies", character="Crew")
    members = member_sheets(party["Crew"])
    assert inventory.uses(party["Crew"], "Supplies") == 20
    assert [member.undefined for member in members] == [1, 0, 1, 1, 1, 1]
    assert [load.total_load(party.turn(), member) for member in members] == [6] * 6
    assert load_of(party, "Crew") == "6 (normal)"

    party.do("harm", character="Crew", member="3, 4, 5, 6", amount="3")
    party.do("recover", character="Crew")
    for name in ("Rhianna", "Blodwen", "Vahid", "Caradoc"):
        party.set(name, hp=5)
        party.do("recover", character=name, payer="Crew", who=GM)
    assert inventory.uses(party["Crew"], "Supplies") == 12
