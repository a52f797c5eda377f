import random
from contextlib import suppress

import pytest

from bot.common import gear, party
from bot.core.game_parts import Guide, Sheets
from bot.core.refusal import Refusal
from bot.core.requests import Journey, Portion
from bot.games.stonetop.expedition.camp import make_camp
from bot.games.stonetop.expedition.travel import travel
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear import item_commands
from bot.games.stonetop.gear.have_what_you_need import have
from tests.support.dice import SeededDice
from tests.support.paper import FRIEND, GM, words


def rest(village, dice=()):
    return village.press(village.play(make_camp, "main"), "Rest", dice=dice)


def food(village, name):
    return inv.uses(village[name], "Provisions"), inv.uses(village[name], "Supplies")


@pytest.mark.parametrize(("mouths", "cost"), [(3, 1), (4, 1), (5, 2), (8, 2), (9, 3), (12, 3), (13, 4)])
def test_a_mess_kit_feeds_four_with_one_use(village, mouths, cost):
    village.recruit("Crew", members=mouths - 2)
    village.recruit("Mule", eats=False)
    village.outfit("Rhianna", "supplies x4, mess kit")
    rest(village)
    assert food(village, "Rhianna") == (0, 16 - cost)


def test_the_mess_kit_can_be_switched_off(village):
    village.outfit("Rhianna", "supplies, mess kit")
    village.press(village.press(village.play(make_camp, "main"), "No mess kit", by=FRIEND), "Rest")
    assert food(village, "Rhianna") == (0, 2)


def test_own_provisions_then_own_supplies_and_a_follower_eats_its_leaders(village):
    village.recruit("Dog")
    village.outfit("Rhianna", "supplies")
    village.outfit("Caradoc", "supplies x2")
    village.add("Rhianna", "provisions", uses=1)
    rest(village)
    assert (food(village, "Rhianna"), food(village, "Caradoc")) == ((0, 3), (0, 7))


def test_a_line_can_name_another_pack_or_go_without(village):
    village.outfit("Rhianna", "supplies")
    village.outfit("Caradoc", "supplies")
    camp = village.play(make_camp, "main")
    village.pick(village.press(camp, "My line"), "Food", "Caradoc's supplies")
    village.pick(village.press(camp, "My line", by=FRIEND), "Food", "Go without", by=FRIEND)
    village.press(camp, "Rest")
    assert (food(village, "Rhianna"), food(village, "Caradoc")) == ((0, 4), (0, 3))
    assert village["Caradoc"].hunger == 1


def test_half_max_hp_rounds_up_and_a_bedroll_adds_a_d6(village):
    village.outfit("Rhianna", "supplies, bedroll")
    village.set("Rhianna", max_hp=17, hp=2)
    village.set("Caradoc", hp=15)
    rest(village, [4])
    assert (village["Rhianna"].hp, village["Caradoc"].hp) == (2 + 9 + 4, 20)


def test_a_debility_can_be_cleared_instead_and_the_bedroll_still_counts(village):
    village.outfit("Rhianna", "supplies, bedroll")
    village.set("Rhianna", hp=2, debilities="dazed, miserable")
    camp = village.play(make_camp, "main")
    village.pick(village.press(camp, "My line"), "Pick", "Clear miserable")
    village.press(camp, "Rest", dice=[4])
    assert (village["Rhianna"].hp, village["Rhianna"].debilities) == (6, ["dazed"])


def test_the_hungry_get_no_pick_bedroll_or_advantage(village):
    village.add("Rhianna", "supplies", uses=1)
    village.outfit("Caradoc", "bedroll")
    village.set("Caradoc", hp=3)
    camp = village.press(village.play(make_camp, "main"), "Peaceful")
    assert "Caradoc: hungry" in words(camp)
    village.press(camp, "Rest")
    hungry = village["Caradoc"]
    assert (hungry.hp, hungry.hunger, hungry.advantage) == (3, 1, [])
    assert [edge.cause for edge in village["Rhianna"].advantage] == ["peaceful rest"]
    rest(village)
    assert "Caradoc: 2 days without food" in words(village.play(village.game.part(Guide).notes, by=GM))


def test_part_of_a_group_can_go_hungry(village):
    village.recruit("Crew", members=3)
    village.set("Crew", hp=1)
    village.outfit("Rhianna", "supplies")
    assert "1 of 3 went hungry" in words(rest(village))
    assert [member.hp for member in village["Crew"].members] == [4, 4, 1]


def test_rest_shows_the_new_bill_first_if_the_sheets_changed(village):
    village.outfit("Rhianna", "supplies")
    camp = village.play(make_camp, "main")
    village.set("Rhianna", hp=1)
    again = village.press(camp, "Rest")
    assert "new bill" in words(again) and village["Rhianna"].hp == 1
    village.press(again, "Rest")
    assert village["Rhianna"].hp == 10


def test_only_the_opener_or_a_gm_rests_the_party(village):
    with pytest.raises(Refusal, match="whoever opened"):
        village.press(village.play(make_camp, "main"), "Rest", by=FRIEND)


def test_those_who_are_away_neither_eat_nor_heal(village):
    village.outfit("Caradoc", "supplies")
    village.set("Caradoc", hp=1)
    village.play(party.regroup, "Caradoc", "away", by=FRIEND)
    before = village["Caradoc"]
    rest(village)
    assert village["Rhianna"].hunger == 1
    assert village["Caradoc"] == before


def test_travel_eats_each_day_heals_nobody_and_counts_hunger(village):
    village.outfit("Rhianna", "supplies x2, mess kit")
    village.set("Rhianna", hp=1)
    village.play(travel, "main", Journey(days=3))
    assert food(village, "Rhianna") == (0, 5)
    village.play(travel, "main", Journey(days=4, mess_kit=False))
    assert [(village[name].hunger, village[name].days_out) for name in ("Rhianna", "Caradoc")] == [
        (1, 7),
        (2, 7),
    ]
    assert village["Rhianna"].hp == 1


def test_a_stash_ends_the_counting_of_meals_and_uses(village):
    village.set_steading(stash=1)
    village.set("Rhianna", hp=1)
    village.play(travel, "main", Journey(days=30))
    village.move("Recover")
    village.act(have, "Rhianna", "chalk")
    rest(village)
    assert (village["Rhianna"].hp, village["Rhianna"].hunger) == (14, 0)
    assert "friendly community" not in words(village.outfit("Rhianna", "supplies"))


NAMES = ["Rhianna", "Caradoc", "Crew", "Dog"]


def _packed(new_village, chance):
    village = new_village()
    village.recruit("Crew", members=chance.randint(2, 6))
    village.recruit("Dog")
    for name in NAMES:
        village.outfit(
            name,
            f"supplies x{chance.randint(1, 3)}, 2 undefined, shield" + ", mess kit" * (chance.random() < 0.2),
        )
        village.add(name, "provisions", uses=chance.randint(1, 12))
    return village


@pytest.mark.parametrize("seed", range(10))
def test_food_is_never_made_or_lost_by_giving_and_camping(new_village, seed):
    chance = random.Random(seed)
    village = _packed(new_village, chance)

    def larder():
        return [sum(column) for column in zip(*(food(village, name) for name in NAMES), strict=True)]

    mouths = 3 + village["Crew"].heads
    daily = -(-mouths // 4) if any("Mess kit" in village.gear(name) for name in NAMES) else mouths
    for _ in range(40):
        before = larder()
        if chance.random() < 0.75:
            size = chance.choice([{"count": chance.randint(1, 2)}, {"uses": chance.randint(1, 9)}])
            with suppress(Refusal):
                village.play(
                    gear.give, *chance.sample(NAMES, 2), Portion(chance.choice(inv.FOODS), **size), by=GM
                )
            assert larder() == before
        else:
            rest(village)
            assert sum(larder()) == max(sum(before) - daily, 0)
            assert any(village[name].hunger for name in NAMES) == (sum(before) < daily)


@pytest.mark.parametrize("seed", range(10))
def test_load_always_equals_the_marks_of_what_is_carried(new_village, seed):
    chance = random.Random(seed)
    village = _packed(new_village, chance)
    village.set("Caradoc", moves="Armored")
    things = ["supplies", "provisions", "shield", "rope", "torch", "knife", "bow", "undefined"]
    for _ in range(60):
        (name, other), thing = chance.sample(NAMES, 2), chance.choice(things)
        with suppress(Refusal):
            match chance.randrange(7):
                case 0:
                    village.add(name, thing, dice=SeededDice(seed))
                case 1:
                    village.act(item_commands.drop_item, name, Portion(thing))
                case 2:
                    village.act(item_commands.use_item, name, Portion(thing, chance.randint(1, 4)))
                case 3:
                    village.play(gear.give, name, other, Portion(thing), by=GM)
                case 4:
                    village.act(have, name, thing)
                case 5:
                    village.outfit(name, ", ".join(chance.sample(things, 3)))
                case _:
                    rest(village)
        sheet = words(village.act(village.game.part(Sheets).sheet, name))
        marks = village[name].undefined + sum(item.load * item.count for item in village[name].gear)
        if name == "Caradoc":  # Armored makes a shield one mark in place of two.
            marks -= sum(item.count for item in village[name].gear if item.name == "Shield")
        assert f"Load {marks} (" in sheet
        assert all(item.uses for item in village[name].gear if item.name in inv.FOODS)
