"""The undead from day to day: a Thrall's food, dreams, Favor and Maw, healing, and old cards."""

import pytest

from bot.common.undo.undo import undo_number
from bot.core.refusal import Refusal
from bot.games.stonetop.combat import weapons
from bot.games.stonetop.expedition import meals
from bot.games.stonetop.gear import inventory
from tests.rules.stonetop.test_undead import become, counter, hp, use
from tests.support.paper import labels, menus, words


def supplies(village, name):
    return inventory.uses(village[name], "Supplies")


@pytest.fixture
def ravenous(village):
    """Rhianna is Ravenous, and has 8 uses of supplies. Caradoc has 4."""
    become(village, "Thrall", "Ravenous")
    village.outfit("Rhianna", "supplies x2")
    village.outfit("Caradoc", "supplies")
    return village


# Ravenous and Quicksilver Dreams


def test_a_ravenous_thrall_devours_on_each_day_of_travel(ravenous):
    before = ravenous.state(prompts=False)
    card = ravenous.do("travel", days=2, dice=[3, 2])
    assert (supplies(ravenous, "Rhianna"), supplies(ravenous, "Caradoc")) == (8 - 2 - 5, 4 - 2)
    assert "5 more uses" in words(card)
    ravenous.play(undo_number, ravenous.played.record.number)
    assert ravenous.state(prompts=False) == before


def test_what_is_devoured_on_one_day_is_missing_on_the_next(ravenous):
    ravenous.do("travel", days=3, dice=[4, 4])  # No die is rolled once the packs are empty.
    assert (ravenous["Rhianna"].hunger, ravenous["Caradoc"].hunger) == (1, 1)


def test_travel_waits_if_a_ravenous_thrall_could_empty_the_packs(ravenous):
    ravenous.set("Caradoc", undefined=1)
    card = ravenous.do("travel", days=3)
    assert "Up to 6 uses short" in words(card) and menus(card)  # 3 days of 2 + 4 uses, less 12
    ravenous.press(card, "Travel", dice=[1, 1, 1])
    assert supplies(ravenous, "Rhianna") + supplies(ravenous, "Caradoc") == 3


def test_the_days_of_food_allow_for_a_ravenous_thrall(ravenous):
    assert "2 to 4 days" in meals.days_of_food(ravenous.turn(), ravenous["Rhianna"].group)


def test_the_camp_shows_the_die_before_it_is_rolled(ravenous):
    camp = ravenous.do("camp")
    assert "1d4" in words(camp)
    ravenous.press(camp, "Rest", dice=[2])
    assert supplies(ravenous, "Rhianna") == 8 - 1 - 2


@pytest.mark.parametrize("meal", ["elsewhere", "fasting"])
def test_a_thrall_who_does_not_eat_from_the_packs_devours_nothing(ravenous, meal):
    side_panel = ravenous.press(ravenous.do("camp"), "My line")
    for menu in menus(side_panel):
        for option in menu.options:
            if option.value == meal:
                ravenous.pick(side_panel, menu.placeholder, option.label)
    ravenous.press(ravenous.do("camp"), "Rest")
    assert (supplies(ravenous, "Rhianna"), supplies(ravenous, "Caradoc")) == (8, 3)


def test_quicksilver_dreams_trouble_only_those_who_travel_along(village):
    become(village, "Thrall", "Quicksilver Dreams")
    assert "Quicksilver Dreams" in words(village.do("travel", days=3))
    assert (len(village["Rhianna"].disadvantage), len(village["Caradoc"].disadvantage)) == (0, 1)


# The Maw


def test_the_maw_is_a_weapon_only_after_favor_is_spent(ravenous):
    def has_maw():
        return "Maw" in weapons.weapon_labels(ravenous.turn(), ravenous["Rhianna"])

    assert not has_maw()
    with pytest.raises(Refusal, match="Ravenous"):
        weapons.find_weapon(ravenous["Rhianna"], "Maw")

    ravenous.do("counter", name="Favor", value=2)
    grown = use(ravenous, "Ravenous", "Grow the maw")
    assert has_maw() and counter(ravenous, "Favor") == 1
    assert "Grow the maw" not in labels(grown)
    ravenous.press(grown, "Shed the maw")
    assert not has_maw()


# Favor


@pytest.mark.parametrize(("held", "gained", "left"), [(3, 1, 0), (2, 3, 1)])
def test_a_fourth_favor_from_the_counter_earns_the_reward(village, held, gained, left):
    become(village, "Thrall")
    village.do("counter", name="Favor", value=held)
    [reward] = village.do("counter", name="Favor", by=gained).then
    assert counter(village, "Favor") == left
    village.pick(reward, "reward", "An answer")
    assert len(village["Rhianna"].advantage) == 1


def test_correcting_favor_earns_no_reward(village):
    become(village, "Thrall")
    village.do("counter", name="Favor", value=4)
    with pytest.raises(Refusal):
        village.do("counter", name="Favor", by=11)
    assert (counter(village, "Favor"), village["Rhianna"].undeath.rewards_due) == (3, 0)


# Healing


@pytest.mark.parametrize("insert", ["Ghost", "Revenant"])
def test_heal_warns_of_the_unliving_and_goes_ahead(village, insert):
    become(village, insert)
    village.set("Rhianna", hp=3)
    assert "Unliving" in words(village.do("heal", amount="4"))
    assert hp(village) == 7


@pytest.mark.parametrize("insert", ["Ghost", "Revenant"])
def test_a_terrible_purpose_is_no_way_round_the_move_for_0_hp(village, insert):
    become(village, insert)
    village.set("Rhianna", hp=0)
    assert "Toil: all HP" not in labels(village.move("Duty"))


def test_a_dispersed_ghost_does_not_fall_again(village):
    become(village, "Ghost")
    village.move("Death's Door")
    assert "Tethered" not in labels(village.do("harm", amount="3"))


# Old cards


@pytest.mark.parametrize(
    ("insert", "next_insert", "pick"),
    [("Revenant", "none", "Cling on"), ("Thrall", "Ghost", "Take a task"), ("Thrall", "none", "Gain a Mark")],
)
def test_the_costs_of_an_insert_go_with_the_insert(village, insert, next_insert, pick):
    become(village, insert)
    missed = village.move("Death's Door", [1, 1])
    village.set("Rhianna", insert=next_insert)
    with pytest.raises(Refusal, match="no longer on"):
        village.press(missed, pick)


def test_lingering_on_asks_nothing_of_a_character_who_has_taken_an_insert_since(village):
    missed = village.move("Death's Door", [1, 1])
    become(village, "Revenant")
    assert village.press(missed, "Lingers on").then == []


def test_undoing_an_insert_lists_none_of_its_unmade_choices(village):
    village.do("character set", field="insert", value="Ghost")
    undone = words(village.play(undo_number, village.played.record.number))
    assert "Insert" in undone and "Tether" not in undone
