"""How often, for whom and on which attacks a playbook's move works, and which costs cannot be paid."""

import pytest

from bot.common.undo.undo import undo_number
from bot.core.refusal import Refusal
from bot.games.stonetop.effects import library
from bot.games.stonetop.effects.modifiers import Disadvantage
from bot.games.stonetop.effects.reading import MeaninglessEffect, read_effect
from tests.support.paper import FRIEND, GM, labels, offered, words

DILIGENCE = "Chronicler of Stonetop: Diligence · Bob"
VESSEL = "2d4 HP for 1 Stock"


def style_of(card, label_start):
    [style] = [c.style for c in card.controls if getattr(c, "label", "").startswith(label_start)]
    return style


# Spending more than once


@pytest.fixture
def chronicled(band):
    """Bob is a Judge who holds 3 Diligence."""
    band.join("Ann", "Fox")
    band.join("Bob", "Judge", by=FRIEND)
    band.do("counter", name="Diligence", value=3, who=FRIEND)
    return band


def test_three_diligence_turn_a_four_into_a_seven(chronicled):
    """Page 118 sets no limit for one roll, as Burn Brightly and Preparation do."""
    card = chronicled.move("Know Things", [2, 2], who="Ann")
    for _ in range(3):
        assert chronicled["Ann"].xp == 1
        card = chronicled.press(card, DILIGENCE, by=FRIEND)
    assert (chronicled["Ann"].xp, chronicled.counter("Bob", "Diligence")) == (0, "0/3")
    assert DILIGENCE not in labels(card)


def test_a_double_click_spends_one_diligence_and_undo_gives_it_back(chronicled):
    first_card = chronicled.move("Know Things", [2, 2], who="Ann")
    second_card = chronicled.press(first_card, DILIGENCE, by=FRIEND)
    with pytest.raises(Refusal):
        chronicled.press(first_card, DILIGENCE, by=FRIEND)
    with pytest.raises(Refusal):  # Ann's player cannot spend the Judge's second Diligence
        chronicled.press(second_card, DILIGENCE)
    chronicled.press(second_card, DILIGENCE, by=FRIEND)
    assert chronicled.counter("Bob", "Diligence") == "1/3"
    chronicled.do("undo", who=FRIEND)
    assert chronicled.counter("Bob", "Diligence") == "2/3"


def test_diligence_is_spent_twice_on_one_roll_of_a_struggle(chronicled):
    panel = chronicled.press(chronicled.do("struggle"), "STR", dice=[2, 3])
    for _ in range(2):
        panel = chronicled.press(panel, f"{DILIGENCE}: Ann", by=FRIEND)
    assert (chronicled["Ann"].xp, chronicled.counter("Bob", "Diligence")) == (0, "1/3")


def test_diligence_adds_to_the_die_of_fate(chronicled):
    card = chronicled.press(chronicled.move("Die of Fate", [3], who="Ann"), DILIGENCE, by=FRIEND)
    assert "= 5" in words(chronicled.press(card, DILIGENCE, by=FRIEND))


def test_both_sanction_go_on_one_roll(band):
    band.join("Ann", "Judge", background="Prophet")
    band.do("counter", name="Sanction", value=2)
    card = band.move("Know Things", [2, 3], who="Ann")
    band.press(band.press(card, "Prophet: Sanction"), "Prophet: Sanction")
    assert (band["Ann"].xp, band.counter("Ann", "Sanction")) == (0, "0/2")


@pytest.mark.parametrize(
    ("counter", "label"), [("Inspiration", "Inspiration"), ("Resolve", "Anger is a Gift: strike hard")]
)
def test_what_is_spent_one_for_one_adds_a_die_each_time(band, counter, label):
    band.join("Ann", "Would-be Hero")
    band.do("counter", name=counter, value=2)
    card = band.press(band.do("damage", dice=[1]), label, dice=[2])
    card = band.press(card, label, dice=[4])
    assert "= 7 damage" in words(card) and label not in labels(card)


def test_a_move_that_costs_nothing_is_pressed_once(band):
    band.join("Ann", "Heavy", "Payback")
    assert "Payback" not in labels(band.press(band.do("damage", dice=[1, 1]), "Payback", dice=[2]))


# For whom


def test_a_bundle_of_sticks_helps_the_judge_and_one_ally(band):
    band.join("Ann", "Fox")
    band.join("Cat", "Fox")
    band.join("Bob", "Judge", "A Bundle of Sticks Unbroken", by=FRIEND)
    for_ann, for_cat = (f"A Bundle of Sticks Unbroken · Bob: {name}" for name in ("Ann", "Cat"))
    panel = band.press(band.do("struggle"), "STR", dice=[1, 4, 4], by=FRIEND)
    panel = band.press(band.press(panel, "STR", dice=[1, 3]), "STR", dice=[1, 3])

    assert for_cat not in labels(band.press(panel, for_ann, dice=[4], by=FRIEND))
    with pytest.raises(Refusal):
        band.press(panel, for_cat, by=FRIEND)
    with pytest.raises(Refusal):
        band.pick(panel, "Improve", for_cat, by=FRIEND)
    assert (band["Ann"].xp, band["Cat"].xp) == (0, 1)

    band.do("undo", who=FRIEND)
    band.press(panel, for_cat, dice=[4], by=FRIEND)
    assert (band["Ann"].xp, band["Cat"].xp) == (1, 0)


def test_a_redo_does_not_give_a_bundle_of_sticks_to_a_second_ally(band):
    band.join("Ann", "Fox")
    band.join("Cat", "Fox")
    band.join("Bob", "Judge", "A Bundle of Sticks Unbroken", by=FRIEND)
    for_ann, for_cat = (f"A Bundle of Sticks Unbroken · Bob: {name}" for name in ("Ann", "Cat"))
    panel = band.press(band.press(band.do("struggle"), "STR", dice=[1, 3]), "STR", dice=[1, 3])
    band.pick(panel, "Improve", for_ann, dice=[4], by=FRIEND)
    band.do("undo", who=FRIEND)
    the_undo = band.journal.entries(limit=1, secrets=False)[0].number
    band.pick(panel, "Improve", for_cat, dice=[4], by=FRIEND)

    with pytest.raises(Refusal):
        band.play(undo_number, the_undo, by=FRIEND)
    assert (band["Ann"].xp, band["Cat"].xp) == (1, 0)

    band.do("undo", who=FRIEND)
    band.play(undo_number, the_undo, by=FRIEND)
    assert (band["Ann"].xp, band["Cat"].xp) == (0, 1)


@pytest.mark.parametrize(
    ("move", "button"),
    [
        ("Sage Advice", "Give counsel"),
        ("Voice of Experience", "Give counsel"),
        ("Tough Love", "Call them out"),
        ("Up With People", "Open up to a PC"),
        ("Piety", "Worship"),
        ("Stentorian", "Shout to the PCs"),
    ],
)
def test_a_move_that_speaks_of_pcs_leaves_out_followers(band, move, button):
    band.join("Ann", "Fox", move)
    band.recruit("Tam")
    band.join("Bob", "Fox", by=FRIEND)
    band.join("Cat", "Fox", by=FRIEND)
    band.do("counter", name="Command", value=1)
    [question] = band.press(band.move(move, who="Ann"), button).then
    assert offered(question) == ["Bob", "Cat"]
    with pytest.raises(Refusal, match="not yours"):
        band.pick(question, "?", "Bob", by=FRIEND)


def test_a_shout_helps_an_order_and_not_a_follower_at_deaths_door(band):
    band.join("Ann", "Marshal", "Stentorian")
    band.recruit("Tam")
    band.do("counter", name="Command", value=2)
    assert "Stentorian · Ann" in labels(band.order("Tam", "Defy Danger", [2, 2]))
    fallen = band.do("harm", amount="30", character="Tam")
    assert "Stentorian · Ann" not in labels(band.press(fallen, "Death's Door", dice=[2, 2], by=GM))


# Which attacks


@pytest.mark.parametrize("item", ["Spear", "Naphtha", "Throwing blades", "Pike"])
def test_musclebound_makes_any_swung_or_thrown_attack_forceful(band, item):
    band.join("Ann", "Fox", "Musclebound", "All in the Wrist")
    for carried in ("Spear", "Naphtha", "Pike (d8, reach, 1 load)"):
        band.add("Ann", carried)
    assert "forceful" in words(band.do("damage", item=item, dice=[3]))


def test_musclebound_adds_nothing_to_a_bow_or_a_voice(band):
    band.join("Ann", "Judge", "Musclebound", "Castigate")
    band.add("Ann", "Bow")
    assert "forceful" not in words(band.do("damage", item="Bow", dice=[3]))
    [damage] = band.press(band.move("Castigate", who="Ann"), "Deal damage", dice=[3]).then
    assert "forceful" not in words(damage)


def test_berserker_is_for_a_spear_in_the_hand_and_not_for_one_that_is_thrown(band):
    band.join("Ann", "Fox", "Berserker", "Call the Shot")
    band.add("Ann", "Spear")
    assert "Berserker" in labels(band.do("damage", item="Spear", dice=[3]))
    shot = band.press(band.move("Call the Shot", [4, 4], who="Ann"), "Stun or hobble")
    [damage] = band.press(shot, "Deal damage", dice=[3]).then
    assert "Berserker" not in labels(damage)


def test_resolve_strikes_hard_with_an_items_own_die(band):
    band.join("Ann", "Would-be Hero")
    band.add("Ann", "Naphtha")
    band.do("counter", name="Resolve", value=1)
    band.press(band.do("damage", item="Naphtha", dice=[3]), "Anger is a Gift: strike hard", dice=[2])
    assert band.counter("Ann", "Resolve") == "0"


def test_only_an_empowered_bath_heals_ten(band):
    band.join("Ann", "Lightbearer", picks="+Bath of Healing Light", hp=1)
    assert "Heal 10 HP, empowered" not in labels(band.move("Bath of Healing Light", who="Ann"))
    band.change("Ann", "moves", "+Empowered Invocations")
    band.press(band.move("Bath of Healing Light", who="Ann"), "Heal 10 HP, empowered")
    assert band["Ann"].hp == 11


# Costs that cannot be paid


def test_a_vessel_can_pay_their_last_hp_and_no_more(band):
    band.join("Ann", "Blessed", background="Vessel", hp=3)
    band.do("counter", name="Stock", value=0)
    card = band.press(band.move("Vessel", who="Ann"), VESSEL, dice=[2, 3])
    assert (band["Ann"].hp, band.counter("Ann", "Stock")) == (0, "1/3")
    assert VESSEL not in labels(card)
    assert f"Vessel: {VESSEL}" not in labels(band.move("Danu's Grasp", [4, 4], who="Ann"))
    with pytest.raises(Refusal, match="takes 1 Stock"):
        band.move("Danu's Grasp", who="Ann")


@pytest.mark.parametrize(("move", "button"), [("Vessel", VESSEL), ("Iron Will", "Throw it off")])
def test_a_card_from_before_the_fall_takes_no_hp_that_is_not_there(band, move, button):
    band.join("Ann", "Blessed", "Iron Will", background="Vessel")
    band.do("counter", name="Stock", value=0)
    card = band.move(move, who="Ann")
    band.set("Ann", hp=0)
    with pytest.raises(Refusal):
        band.press(card, button)
    assert band.counter("Ann", "Stock") == "0/3"


def test_a_youth_at_deaths_door_cannot_pay_by_getting_hurt(band):
    band.join("Ann", "Would-be Hero", background="Impetuous Youth", hp=0)
    buttons = labels(band.move("Death's Door", [2, 2], who="Ann"))
    assert "Impetuous Youth: lose something" in buttons and "Impetuous Youth: get hurt" not in buttons


@pytest.mark.parametrize(("own_hp", "beasts_hp", "can_lend"), [(5, 1, True), (0, 1, False), (5, 5, False)])
def test_strength_is_lent_only_with_hp_to_lend_and_a_beast_that_is_hurt(band, own_hp, beasts_hp, can_lend):
    band.join("Ann", "Ranger", "Lend it strength", hp=own_hp)
    band.answer(band.change("Ann", "moves", "+Animal Companion"), "Bird")
    band.set("Companion", hp=beasts_hp)
    assert ("Lend 1d6 HP" in labels(band.move("Lend it strength", who="Ann"))) == can_lend


def test_nobody_owes_more_debilities_than_they_have_left_to_mark(band):
    """Page 241: with all three marked, a Heavy cannot trigger Unfettered."""
    band.join("Ann", "Heavy", "Unfettered", dazed="yes")
    first = band.press(band.move("Unfettered", who="Ann"), "Break free")
    second = band.press(first, "Break free")
    assert "Break free" not in labels(second)
    band.press(first.then[0], "Weakened")
    band.press(second.then[0], "Miserable")
    assert sorted(band["Ann"].debilities) == ["dazed", "miserable", "weakened"]


def test_a_borrowed_power_needs_room_in_the_pouch_and_is_rolled_only_while_held(band):
    band.join("Ann", "Blessed", "Borrow Power")
    card = band.move("Borrow Power", who="Ann")
    assert labels(card) == ["Store a power"]
    for _ in range(3):
        card = band.press(card, "Store a power")
    assert labels(card) == ["Roll: +WIS"]


def test_a_lasting_charm_costs_two_stock_and_nobody_has_two_charms(band):
    band.join("Ann", "Blessed", "Amulets & Talismans", "Potent Workings")
    assert "A lasting charm" not in labels(band.move("Potent Workings", who="Ann"))
    band.press(band.move("Amulets & Talismans", who="Ann"), "Make a charm")
    band.press(band.move("Potent Workings", who="Ann"), "A lasting charm")
    assert {counter.name: counter.value for counter in band["Ann"].counters} == {
        "Stock": 1,
        "Lasting charm": 1,
    }
    band.press(band.move("Amulets & Talismans", who="Ann"), "Make a charm")
    assert {counter.name: counter.value for counter in band["Ann"].counters} == {"Stock": 0, "Charm": 1}


# The colour of a button


def test_held_disadvantage_is_red_and_held_advantage_is_green(band):
    band.join("Ann", "Judge", "Truth or Consequences", "Speak Softly")
    band.press(band.move("Truth or Consequences", who="Ann"), "You lied")
    band.press(band.move("Speak Softly", who="Ann"), "They refuse")
    roll = band.move("Know Things", [4, 4], who="Ann")
    struggle = band.press(band.do("struggle"), "STR", dice=[4, 4])
    for card in (roll, struggle):
        assert (style_of(card, "Truth or"), style_of(card, "Speak Softly")) == ("danger", "success")


def test_disadvantage_on_harm_is_a_benefit(band):
    band.join("Ann", "Heavy", "Uncanny Reflexes")
    assert style_of(band.do("harm", amount="d6", dice=[5]), "Uncanny Reflexes") == "success"


def test_every_button_that_only_hinders_a_roll_is_a_setback():
    hindrances = []
    for effect in library.all_effects().values():
        is_on_own_dice = any(trigger.startswith(("roll.", "damage.")) for trigger in effect.on)
        if is_on_own_dice and effect.when and effect.part(Disadvantage) and not effect.benefits:
            hindrances.append(effect)
    assert hindrances and all(effect.setback for effect in hindrances)


@pytest.mark.parametrize(
    "keys",
    [
        {"stacks": True, "when": "it is free"},
        {"one_ally": True, "whose": ["allies"], "when": "it is no struggle"},
        {"pcs_only": True},
        {"setback": True},
        {"with_move": "no-such-move"},
    ],
)
def test_a_limit_that_would_mean_nothing_fails_at_load(keys):
    with pytest.raises(MeaninglessEffect):
        read_effect("test", "Test", {"id": "test", "on": "roll.any", "add": 1, **keys})
