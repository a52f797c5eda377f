"""The worked examples of Book I's homefront chapter, played with its figures. Each names its page.

The book gives each roll's total, so the dice here are chosen to come to that total.
"""

import pytest

from bot.core.events import Rolled
from bot.games.stonetop.steading.projects import Project
from tests.support.paper import FRIEND, GM, labels

LOGGING = "Pull Together, costing 1 season, 1 Surplus, and 1 Fortunes"


@pytest.fixture
def table(band):
    """The book's four characters, with +0 in every stat. Rhianna the Marshal has Logistics."""
    band.join("Rhianna", "Marshal", background="Luminary")
    band.join("Vahid", "Seeker", by=FRIEND)
    band.join("Caradoc", "Would-be Hero", by=FRIEND + 1)
    band.join("Blodwen", "Blessed", by=FRIEND + 2)
    return band


def rolled(table):
    """The total and the outcome of the last turn's roll."""
    roll = table.noted(Rolled)[-1]
    return roll.total, roll.outcome


def stores(table):
    return {"surplus": table.steading.surplus, "fortunes": table.steading.fortunes}


def aid(table, helper, aided):
    table.pick(table.move("Aid", who=helper), "for whom", aided, by=GM)


def last_step(table):
    return table.turn().campaign.all(Project)[-1].steps[-1]


# Downtime


def test_seren_fails_to_persuade_tegwen(table):
    """Page 491: a follower's 4 is Blodwen's miss."""
    table.do("follower add", name="Seren", who=FRIEND + 2)
    table.order("Seren", "Persuade", [2, 2], by=FRIEND + 2)
    assert rolled(table) == (4, "Miss") and table["Blodwen"].xp == 1


def test_vahid_practices_the_flute(table):
    """Page 497: a 10, an 8, and with Blodwen's Aid an 11, make the three marks that unlock it."""
    table.do("arcanum give", name="A cracked flute", character="Vahid", who=GM)
    table.move("Practice the flute", [5, 5], who="Vahid")
    assert rolled(table) == (10, "Strong hit")
    table.move("Practice the flute", [4, 4], who="Vahid")
    assert rolled(table) == (8, "Weak hit")
    aid(table, "Blodwen", "Vahid")
    [flute] = table.move("Practice the flute", [5, 1, 6], who="Vahid").then
    assert rolled(table) == (11, "Strong hit")

    table.press(flute, "Unlock", by=GM)
    table.press(table.move("Dancing Wind Spirit", who="Vahid"), "Call the andalau", by=GM)
    andalau = table["Andalau"]
    assert (andalau.hp, andalau.armor, andalau.damage, andalau.loyalty) == (8, 0, "0", 1)
    assert andalau.leader == table["Vahid"].id


@pytest.mark.parametrize(
    ("who", "move", "stat", "dice", "expected", "xp"),
    [
        pytest.param("Rhianna", "Seek Insight", None, [3, 3], (6, "Miss"), 1, id="page 499, the trail"),
        pytest.param("Caradoc", "Defy Danger", "DEX", [1, 1], (2, "Miss"), 1, id="page 500, spying"),
        pytest.param("Rhianna", "Persuade", None, [4, 4], (8, "Weak hit"), 0, id="page 531, the leaders"),
        pytest.param("Vahid", "Defy Danger", "INT", [3, 3], (6, "Miss"), 1, id="page 531, the stones"),
        pytest.param("Caradoc", "Defy Danger", "CHA", [6, 6], (12, "Strong hit"), 0, id="page 533, a speech"),
        pytest.param("Blodwen", "Persuade", None, [3, 4], (7, "Weak hit"), 0, id="page 543, Glenys"),
    ],
)
def test_a_basic_move_at_home_leaves_the_steading_alone(table, who, move, stat, dice, expected, xp):
    table.move(move, dice, who=who, stat=stat)
    assert rolled(table) == expected and table[who].xp == xp
    assert stores(table) == {"surplus": 1, "fortunes": 1}


# The first year


def test_the_first_spring(table):
    """Page 522: Vahid's 7 brings a bounty, and a triumph leaves 2 Surplus and Fortunes +2."""
    card = table.do("season", to="spring", character="Vahid", who=GM, dice=[3, 3])
    assert rolled(table) == (7, "Weak hit")
    card = table.press(card, "Unexpected bounty", by=FRIEND)
    assert "Tor's blessing" not in labels(card)
    table.move("Return Triumphant")
    assert stores(table) == {"surplus": 2, "fortunes": 2}


def test_the_first_summer(table):
    """Page 522: an 11, a yield of 1 and a bounty make 4 Surplus, and drilling the militia leaves 3."""
    table.set_steading(surplus=2, fortunes=2)
    card = table.do("season", character="Rhianna", who=GM, dice=[4, 5, 2])
    assert rolled(table) == (11, "Strong hit") and table.steading.surplus == 3
    table.press(table.press(card, "Unexpected bounty"), "Tor's blessing")
    assert stores(table) == {"surplus": 4, "fortunes": 1}
    militia = table.do("improvement start", name="Well-trained Militia")
    table.pick(militia, "Pull Together", "Readiness", dice=[1, 4, 5])
    assert stores(table) == {"surplus": 3, "fortunes": 1}


def test_the_first_autumn(table):
    """Pages 497 and 523: an 8 is one gain, and a harvest of 1 takes summer's 3 Surplus to 4."""
    table.set_steading(season="summer", surplus=3)
    card = table.do("season", character="Vahid", who=GM, dice=[3, 4])
    assert rolled(table) == (8, "Weak hit") and table.steading.surplus == 3
    [harvest] = card.then
    table.press(card, "Trade opportunity", by=FRIEND)
    table.move("Muster", [1, 5, 5])
    assert table.steading.fortunes == 0
    table.move("Return Triumphant")
    table.press(harvest, "Bring in the harvest", by=GM, dice=[1])
    assert stores(table) == {"surplus": 4, "fortunes": 1}


def test_the_first_winter(table):
    """Page 523: a 4 eats all the Surplus with no disaster, and a 9 leaves 2 more to find by winter's end."""
    table.set_steading(season="autumn", surplus=4)
    card = table.do("season", character="Caradoc", who=GM, dice=[4, 4, 4])
    assert rolled(table) == (9, "Weak hit")
    [second_consumption] = card.then
    owed = table.press(second_consumption, "Roll what is owed", by=GM, dice=[2])
    assert stores(table) == {"surplus": 0, "fortunes": 1}
    table.set_steading(surplus=2)  # from the bear hunt
    assert table.press(owed, "Consume Surplus", by=GM).then == []
    assert stores(table) == {"surplus": 0, "fortunes": 1}


# Deploy and Muster


def test_caradoc_raises_the_alarm(table):
    """Page 527: on a 7 he picks the cost, which leaves the steading unmarked."""
    card = table.move("Deploy", [3, 4], who="Caradoc")
    assert rolled(table) == (7, "Weak hit")
    assert labels(table.press(card, "Less effective", by=FRIEND + 1)) == []
    assert table.steading.debilities == []


def test_the_crew_aids_the_sweep_of_the_village(table):
    """Page 527: a 12, with advantage."""
    aid(table, "Crew", "Rhianna")
    card = table.move("Deploy", [6, 1, 6])
    assert rolled(table) == (12, "Strong hit") and "Diminished" not in labels(card)


def test_the_patrol_meets_with_disaster(table):
    """Pages 527 and 533: the muster and the disaster take Fortunes to -1, so the next loss is Population."""
    table.press(table.move("Muster", [1, 4, 4]), "Defenses +1")
    aid(table, "Crew", "Rhianna")
    table.move("Deploy", [1, 2, 2])
    assert rolled(table) == (5, "Miss") and table.steading.fortunes == 0
    table.do("steading disaster", who=GM)
    assert table.steading.fortunes == -1
    table.press(table.do("steading disaster", who=GM), "Population -1", by=GM)
    assert (table.steading.fortunes, table.steading.population) == (-1, -1)


def test_rhianna_leaves_a_muster_behind(table):
    """Page 535: a 10 has two picks, and neither of hers changes a stat."""
    card = table.move("Muster", [1, 5, 5])
    assert rolled(table) == (10, "Strong hit")
    card = table.press(table.press(card, "Lasts without you"), "Promising people")
    assert "Defenses +1" not in labels(card)
    assert (table.steading.fortunes, table.steading.stat("Defenses")) == (0, 0)


# Pull Together


def test_the_logging_camp_is_paid_for_once(table):
    """Pages 538 and 539: a 5 costs 1 Surplus and 1 Fortunes, and the second try's 8 costs nothing more."""
    table.set_steading(surplus=2, tors_blessing="yes")
    plan = table.do("plan make", goal="Timber", steps=LOGGING, who=GM)
    [plan] = table.press(plan, "Pull Together", dice=[1, 2, 2]).then
    assert rolled(table) == (5, "Miss") and stores(table) == {"surplus": 1, "fortunes": 0}
    card = table.press(plan, "Pull Together", dice=[1, 3, 4])
    assert rolled(table) == (8, "Weak hit")
    table.press(card, "A consequence")
    assert last_step(table).ticked and stores(table) == {"surplus": 1, "fortunes": 0}


def test_vahid_raises_the_palisade(table):
    """Page 539: with Rhianna's Aid he rolls a 7, and the work waits on the challenge."""
    checklist = table.do("improvement start", name="Palisade")
    aid(table, "Rhianna", "Vahid")
    card = table.press(checklist, "Pull Together", by=FRIEND, dice=[1, 3, 4])
    assert rolled(table) == (7, "Weak hit") and table.steading.surplus == 0
    card = table.press(card, "An extra requirement", by=FRIEND)
    assert not last_step(table).ticked
    table.press(card, "Requirement met", by=FRIEND)
    assert last_step(table).ticked


# Trade & Barter


def test_rhianna_keeps_the_silver_sphere(table):
    """Page 497: a 7 finds a buyer at a poor price. The book gives no Value, so this takes it as 2."""
    table.add("Rhianna", "Silver sphere", load=0)
    card = table.do("trade", item="Silver sphere", value=2, selling=True, dice=[4, 5])
    assert rolled(table) == (7, "Weak hit")
    table.press(card, "No deal")
    assert table.item("Rhianna", "Silver sphere").count == 1


def test_caradoc_gets_a_lantern(table):
    """Page 543: a special item takes a roll even at Value 0."""
    card = table.do("trade", item="lantern", who=FRIEND + 1, dice=[5, 6])
    assert rolled(table) == (11, "Strong hit")
    table.press(card, "Buy it", by=FRIEND + 1)
    assert table.item("Caradoc", "Lantern").count == 1


def test_rhianna_looks_for_bronze_arrows(table):
    """Page 543: Value 0, and a 9."""
    table.do("trade", item="bronze arrows", value=0, dice=[4, 5])
    assert rolled(table) == (9, "Weak hit")


def test_blodwen_looks_for_bendis_root(table):
    """Page 543: its Value of 1 comes off the roll, for an 8."""
    table.do("trade", item="bendis root", who=FRIEND + 2, dice=[4, 5])
    assert rolled(table) == (8, "Weak hit")


def test_rhianna_looks_for_a_donkey_in_gordins_delve(table):
    """Page 543: +1 for the Delve's Prosperity, -2 for the Value, and advantage in a town make a 7."""
    table.do("trade", item="donkey", prosperity=1, size="town", dice=[1, 4, 4])
    assert rolled(table) == (7, "Weak hit")


@pytest.mark.parametrize(
    ("beast", "value"),
    {"goat": 1, "sheep": 1, "pig": 1, "donkey": 2, "mule": 3, "horse": 3}.items(),
)
def test_livestock_is_traded_at_its_listed_value(table, beast, value):
    """Page 97. A beast that is bought is owned, and is not carried."""
    card = table.do("trade", item=beast, dice=[6, 6])
    assert rolled(table)[0] == 12 - value
    table.press(card, "Buy it")
    assert beast.capitalize() in [item.name for item in table["Rhianna"].possessions]
