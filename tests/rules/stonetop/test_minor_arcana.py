"""Minor arcana played from their unlocking onwards, with the figures of Book II, pp. 508 to 539."""

import pytest

from bot.core.refusal import Refusal
from bot.games.stonetop.content.arcanum import arcanum_ids, printed_arcanum
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.state import Hero
from tests.support.dice import SeededDice
from tests.support.paper import FRIEND, GM, labels, menus, words

STRONG, WEAK, MISS = [6, 6], [3, 4], [1, 1]


@pytest.fixture
def table(band):
    """Ann has 16 HP, a d8, no moves, STR +2, CON +1 and CHA -1."""
    band.join("Ann", "Fox", stats="2 0 0 0 1 -1")
    band.join("Bob", "Fox", by=FRIEND)
    band.play(_without_moves, by=GM)
    return band


def _without_moves(turn):
    for hero in turn.campaign.all(Hero):
        hero.moves, hero.specials = [], []


def unlock(table, name):
    """Give Ann an arcanum, tick its steps and unlock it. Whatever the steps cost her is then made good."""
    given = table.do("arcanum give", name=name, character="Ann", who=GM)
    card = [given, *given.then][-1]
    while "Unlock" not in labels(card):
        [steps] = [menu for menu in menus(card) if menu.placeholder == "Tick a step"]
        card = table.pick(card, "Tick a step", steps.options[0].label, dice=SeededDice(1))
        for asking in card.then:
            table.press(asking, labels(asking)[0])
        table.play(_refresh_ann, by=GM)
    return table.press(card, "Unlock", dice=SeededDice(1))


def _refresh_ann(turn):
    ann = turn.any_character(Hero, "Ann")
    ann.hp, ann.debilities = ann.max_hp, []


def press(table, move, label, dice=()):
    return table.press(table.move(move, who="Ann"), label, dice=dice)


def hp(table):
    return table["Ann"].hp, table["Ann"].max_hp


def track(table, item_name, track_name):
    [value] = [track.value for track in table.item("Ann", item_name).tracks if track.name == track_name]
    return value


def test_the_book_has_two_minor_arcana_on_each_of_its_32_pages():
    pages = sorted(printed_arcanum(arcanum_id).page for arcanum_id in arcanum_ids("minor"))
    assert pages == sorted([*range(508, 540), *range(508, 540)])


def test_the_galvanic_infusion_lends_hp_above_the_maximum_until_a_miss(table):
    unlock(table, "An old scroll case")
    table.move("Galvanic Infusion", [*STRONG, 5], who="Ann")
    assert hp(table) == (21, 21)

    missed = table.move("Seek Insight", [1, 1, 2], who="Ann")  # Three dice are advantage.
    table.press(missed, "Galvanic Infusion: the spell ends", dice=[7])
    assert hp(table) == (14, 16)
    table.move("Seek Insight", STRONG, who="Ann")


def test_ending_the_galvanic_infusion_leaves_no_hp_above_the_maximum(table):
    unlock(table, "An old scroll case")
    table.move("Galvanic Infusion", [*STRONG, 8], who="Ann")
    press(table, "Galvanic Infusion", "End the spell", [1])
    assert hp(table) == (16, 16)


def test_hp_that_is_woven_into_ice_cannot_be_regained_until_the_ice_is_gone(table):
    unlock(table, "An oversized codex")
    card = press(table, "Ice Weaving", "Stone-hard: 1 HP")
    card = table.press(card, "Roll: +CON", dice=WEAK)
    card = table.press(card, "Ice Weaving: 2 HP for a second pick")
    card = table.press(table.press(card, "Fast"), "At near range")
    assert "Finely shaped" not in labels(card)
    table.do("heal", amount="10")
    assert table["Ann"].hp == 12

    press(table, "Ice Weaving", "The ice is gone")
    assert hp(table) == (12, 16)


@pytest.mark.parametrize(
    ("dice", "max_hp_now", "max_hp_next_season"), [(STRONG, 16, 16), (WEAK, 14, 16), (MISS, 14, 14)]
)
def test_preserving_runes_keep_their_hp_for_as_long_as_the_roll_says(
    table, dice, max_hp_now, max_hp_next_season
):
    unlock(table, "A timeless vault")
    table.press(press(table, "Preserving Runes", "Portable: 1 HP"), "Roll: +CON", dice=dice)
    assert hp(table) == (14, max_hp_now)
    assert table["Ann"].xp == 0
    table.season("summer", [6, 6, 1])
    assert table["Ann"].max_hp == max_hp_next_season


def test_a_body_holds_as_many_souls_as_its_con_and_one_dies_in_its_place(table):
    unlock(table, "Carvings in a cave")
    table.move("Shell Game of Souls", [*WEAK, 3], who="Ann")
    assert hp(table) == (12, 12)
    with pytest.raises(Refusal, match="CON"):
        table.move("Shell Game of Souls", who="Ann")

    table.set("Ann", hp=0)
    door = table.press(table.move("Death's Door", MISS, who="Ann"), "Shell Game of Souls")
    assert door.outcome.startswith("Weak hit")
    assert table.counter("Ann", "Bound souls") == "0/3"


def test_the_ward_of_still_waters_fails_on_a_roll_under_its_strain(table):
    unlock(table, "A clear, natural pool")
    card = press(table, "Ward of Still Waters", "Bond with the pool")
    card = table.press(card, "The ward protects you", dice=[1])
    assert "The ward protects you" in labels(card)
    card = table.press(card, "The ward protects you", dice=[1])
    assert "The ward protects you" not in labels(card)
    assert table.counter("Ann", "Ward strain") == "2/7"


def test_the_staff_of_magnetism_loses_charge_on_a_roll_over_its_charge(table):
    unlock(table, "A copper-banded staff")
    press(table, "Staff of Magnetism", "Tap: far range", [3])
    assert track(table, "Staff of Magnetism", "Magnetic charge") == 3
    press(table, "Staff of Magnetism", "Tap: far range", [4])
    assert track(table, "Staff of Magnetism", "Magnetic charge") == 2


def test_the_polymorph_swaps_stats_gathers_ire_and_takes_its_revenge(table):
    unlock(table, "A large wooden jar")
    card = table.press(press(table, "Impudent Polymorph", "Demand: no debility"), "Demand: swap two stats")
    card = table.press(card, "Roll: +CHA", dice=[4, 4])
    assert track(table, "Impudent Polymorph", "Ire") == 2
    [which] = table.press(card, "Impudent Polymorph: Swap two stats").then
    table.pick(which, "Which?", "Ann: STR and CHA swapped")
    assert (table["Ann"].stats["STR"], table["Ann"].stats["CHA"]) == (-1, 2)

    card = press(table, "Impudent Polymorph", "Swap your stats back")
    assert (table["Ann"].stats["STR"], table["Ann"].stats["CHA"]) == (2, -1)
    table.press(card, "Roll: +CHA", dice=[*MISS, 4, 9])
    assert table["Ann"].hp == 3
    assert track(table, "Impudent Polymorph", "Ire") == 0


def test_the_flaming_sword_burns_hotter_after_each_clash(table):
    unlock(table, "A rusty steel blade")
    press(table, "Flaming Sword", "Light it")

    first = table.press(table.move("Clash", WEAK, who="Ann"), "Deal damage", dice=[5])
    assert "6 damage" in words(first)  # d8 and the sword's +1
    second = table.press(table.move("Clash", [*WEAK, 3], who="Ann"), "Deal damage", dice=[5, 2])
    assert "8 damage" in words(second)  # and a d4
    assert table["Ann"].hp == 13
    assert track(table, "Flaming Sword", "Sword's blaze") == 2

    card = press(table, "Flaming Sword", "Sheathe it")
    assert "Light it" not in labels(table.press(card, "An hour passes"))
    assert "Light it" in labels(press(table, "Flaming Sword", "An hour passes"))


def test_a_miss_with_the_aetherium_spears_lightning_clears_its_last_three_steps(table):
    unlock(table, "A corroded spearhead")
    missed = table.move("Let Fly", MISS, who="Ann")
    table.press(missed, "Aetherium Spear: drained")
    spearhead = table.item("Ann", "A corroded spearhead")
    assert spearhead.arcanum.steps == ["clean", "decipher"]
    assert (spearhead.arcanum.unlocks, spearhead.damage) == (0, 0)


def test_the_moonstone_deals_a_d6_for_each_hour_and_goes_dark(table):
    unlock(table, "A vein of milky crystal")
    for _ in range(3):
        press(table, "Moonstone", "A night of full moon")
    [damage] = press(table, "Moonstone", "Blaze", [1, 2, 6]).then
    assert damage.outcome == "9 damage"
    assert track(table, "Moonstone", "Hours of moonlight") == 0


def test_the_hand_heals_three_times_and_then_needs_new_crystals(table):
    unlock(table, "A mummified hand")
    table.set("Ann", hp=0, debilities="dazed", wounds="a cut hand")
    card = press(table, "Hand of Aals Sannan", "Heal: your look changes")
    assert (table["Ann"].hp, table["Ann"].debilities, table["Ann"].wounds) == (16, [], [])

    for label in ("Heal: your instinct changes", "Heal: your heart hardens", "The crystals crumble"):
        card = table.press(card, label)
    assert table.item("Ann", "A mummified hand").arcanum.steps == ["name", "words"]


def test_the_bittersweet_elixir_costs_its_maker_and_restores_its_drinker(table):
    unlock(table, "A redwood basin")
    table.set("Bob", hp=2)
    press(table, "Bittersweet Elixir", "-1 STR")
    [for_whom] = press(table, "Drink the Bittersweet Elixir", "All HP, debilities and wounds").then
    table.pick(for_whom, "For whom?", "Bob")
    assert (table["Ann"].stats["STR"], table["Bob"].hp) == (1, 16)
    assert "-1 CON" not in labels(table.move("Bittersweet Elixir", who="Ann"))


def test_the_convocation_of_the_soil_trades_blood_and_seed_for_a_harvest(table):
    unlock(table, "A sunken tablet")
    table.set_steading(surplus=3)
    table.move("Convocation of the Soil", [6, 6, 6], who="Ann")  # She is dazed by then.
    assert (table["Ann"].hp, len(table["Ann"].debilities)) == (1, 3)
    card = press(table, "Convocation of the Soil", "Sow the fallows: 1 Surplus")
    table.press(card, "Reap the extra crop", dice=[2])
    assert table.steading.surplus == 5


def test_the_chimeric_spell_rolls_a_d10_and_con(table):
    unlock(table, "A stretched vellum")
    assert "= 8" in words(table.move("Chimeric Transmogrification", [*STRONG, 7], who="Ann"))


def test_the_prayer_beads_spend_the_preparation_of_bolster(table):
    unlock(table, "A length of prayer beads")
    table.set("Ann", preparation=2)
    table.press(table.do("harm", amount="7", character="Ann"), "Cold Mind, Iron Body")
    assert (table["Ann"].hp, table["Ann"].preparation) == (16, 1)


def test_the_call_of_the_hunt_adds_up_its_circumstances(table):
    unlock(table, "A wolf pelt")
    card = table.move("Call of the Hunt", [4, 4], who="Ann")
    assert card.outcome.endswith("7")
    card = table.press(table.press(card, "Call of the Hunt: alone"), "Call of the Hunt: scent")
    assert card.outcome.endswith("10")
    card = table.press(card, "A wolf's instinct")
    [damage] = table.press(card, "Deal damage", dice=[3, 4]).then
    assert damage.outcome == "11 damage"


def test_the_silver_branch_goes_bare_after_fading_twice(table):
    unlock(table, "A treasure map")
    for _ in range(2):
        table.press(table.move("The Silver Branch", STRONG, who="Ann"), "The branch fades")
    with pytest.raises(Refusal):
        table.move("The Silver Branch", who="Ann")


def test_the_tulpa_costs_2_max_hp_and_takes_two_more_tags(table):
    unlock(table, "A beautiful scroll")
    card = table.press(press(table, "Little Friend", "Sly"), "Kind")
    assert "Fierce" not in labels(card)
    assert table["Tulpa"].tags == ["spirit", "construct", "tiny", "naive", "eager", "sly", "kind"]
    assert (table["Ann"].max_hp, table["Tulpa"].max_hp) == (14, 8)


def test_thistlewisk_has_6_armor_but_2_against_iron(table):
    unlock(table, "A stone idol")
    press(table, "The Angry Little God", "Beg it to wake")
    harm = table.do("harm", amount="8", character="All-mighty Thistlewisk", who=GM)
    assert table["All-mighty Thistlewisk"].hp == 13
    table.press(harm, "All-mighty Thistlewisk: iron", by=GM)
    assert table["All-mighty Thistlewisk"].hp == 9


def test_the_bronze_protector_holds_one_more_readiness_only_on_a_hit(table):
    unlock(table, "A metal man")
    table.order("Bronze protector", "Defend", MISS, bonus=0)
    assert table["Bronze protector"].readiness == 0
    table.order("Bronze protector", "Defend", STRONG, bonus=0)
    assert table["Bronze protector"].readiness == 4


def test_the_signet_ring_is_charged_with_a_followers_loyalty(table):
    table.recruit("Lowri")
    table.set("Lowri", loyalty=2)
    unlock(table, "A silvery signet ring")
    assert table["Lowri"].loyalty == 1


def test_the_thunderbolt_bow_is_refilled_by_lightning_and_not_by_coming_home(table):
    unlock(table, "A bow with no string")
    table.outfit("Ann", "Thunderbolt Bow")
    damage = table.do("damage", item="Thunderbolt Bow", dice=[5])
    table.press(damage, "Thunderbolt Bow", dice=[2])
    table.do("home")
    assert table.item("Ann", "Thunderbolt Bow").marked == 1
    press(table, "Thunderbolt Bow", "Lightning strikes it")
    assert table.item("Ann", "Thunderbolt Bow").marked == 0


def test_the_hand_does_not_heal_the_unliving(table):
    unlock(table, "A mummified hand")

    def make_unliving(turn):
        turn.any_character(Hero, "Ann").undeath.unliving = True

    table.play(make_unliving, by=GM)
    assert labels(table.move("Hand of Aals Sannan", who="Ann")) == []


def test_the_satchel_takes_surplus_and_gives_provisions(table):
    table.set_steading(surplus=2)
    unlock(table, "A beaded satchel")
    card = press(table, "Satchel of Plenty", "Take today's food", [6])
    card = table.press(card, "Empty it: 10 uses")
    assert inventory.uses(table["Ann"], "provisions") == 11
    assert table.steading.surplus == 1
    assert labels(card) == ["Feed it: 1 Surplus"]


def test_a_searing_touch_deals_a_d10_and_a_miss_ends_it_until_convalescence(table):
    unlock(table, "A runic branding iron")
    card = press(table, "Searing Touch", "Deal damage", [9])
    assert card.then[0].outcome == "9 damage"
    assert "1 piercing" in words(card.then[0])
    table.press(card, "Roll: +CON", dice=MISS)
    with pytest.raises(Refusal):
        table.move("Searing Touch", who="Ann")
    table.move("Convalesce", who="Ann")
    assert "Roll: +CON" in labels(table.move("Searing Touch", who="Ann"))
