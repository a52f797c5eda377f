"""The Ghost, the Revenant and the Thrall, with the figures of pp. 148-153."""

import pytest

from bot.common import counters
from bot.common.undo.undo import undo_number
from bot.core.refusal import Refusal
from bot.games.stonetop.characters.sheet_fields import check
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.moves import odds
from bot.games.stonetop.printed_sheet import printed_sheet
from bot.games.stonetop.state import Hero
from tests.support.paper import FRIEND, GM, labels, offered, words

PURPOSE = {"instinct": "Denial", "purpose": "Duty", "purpose_names": "Guard the ford"}
ANSWERS = {
    "Ghost": {**PURPOSE, "tether": "Her bow", "mark": "Quarry"},
    "Revenant": {**PURPOSE, "mark": "Quarry"},
    "Thrall": {
        "master": "The Drowned King",
        "impulse": "Leave others wanting",
        "instinct": "Shame",
        "mark": "A Festering Rot",
    },
}


def become(village, insert, *marks):
    """Rhianna has 18 HP, CON +1 and WIS +2."""
    card = village.do("character set", field="insert", value=insert)
    village.fill(village.press(card, "Make the choices"), ANSWERS[insert])
    field = "consequences"
    if insert == "Thrall":
        field = "marks"
    for mark in marks:
        village.set("Rhianna", **{field: f"+{mark}"})


def hp(village):
    return village["Rhianna"].hp


def counter(village, name):
    return counters.value_of(village.turn(), village["Rhianna"], name)


def use(village, move, button, dice=()):
    return village.press(village.move(move), button, dice=dice)


# Taking an insert


@pytest.mark.parametrize("insert", ANSWERS)
def test_lingering_on_asks_for_the_insert_and_its_choices(village, insert):
    village.set("Rhianna", instinct="to roam")
    missed = village.press(village.do("harm", amount="30"), "Death's Door", dice=[1, 2])
    [which] = village.press(missed, "Lingers on").then
    assert labels(which) == ["Ghost", "Revenant", "Thrall"]
    with pytest.raises(Refusal, match="not yours"):
        village.press(which, insert, by=FRIEND)

    form = village.press(village.press(which, insert), "Make the choices")
    assert {field.key for field in form.fields} == set(ANSWERS[insert])
    assert village.fill(form, ANSWERS[insert]).all_controls == []
    rhianna = village["Rhianna"]
    assert (rhianna.undeath.insert, len(rhianna.undeath.marks), rhianna.hp) == (insert.lower(), 1, 9)
    assert rhianna.instinct.startswith(ANSWERS[insert]["instinct"])
    with pytest.raises(Refusal):
        village.press(which, "Ghost")
    with pytest.raises(Refusal):
        village.fill(form, ANSWERS[insert])


def test_a_follower_who_lingers_on_gets_no_insert(village):
    village.recruit("Dog")
    missed = village.press(village.do("harm", amount="9", character="Dog"), "Death's Door", dice=[1, 1])
    assert village.press(missed, "Lingers on").then == []


def test_taking_the_insert_off_gives_back_the_sheet_as_it_was(village):
    village.set("Rhianna", instinct="to roam", hp=5)
    before = village["Rhianna"]
    become(village, "Thrall", "Red Wrath", "Speak Truth, Whisper Secrets")
    village.do("counter", name="Favor", value=2)
    assert village["Rhianna"].max_hp == 14
    village.set("Rhianna", insert="none")
    assert village["Rhianna"] == before


def test_setting_the_same_insert_again_loses_nothing(village):
    become(village, "Ghost", "Specter")
    before = village["Rhianna"]
    village.set("Rhianna", insert="ghost")
    assert village["Rhianna"] == before


def test_undo_takes_back_the_choices_and_then_the_insert(village):
    before = village.state()
    card = village.do("character set", field="insert", value="Thrall")
    taken = village.played.record.number
    village.fill(village.press(card, "Make the choices"), ANSWERS["Thrall"] | {"mark": "Red Wrath"})
    chosen = village.played.record.number
    with pytest.raises(Refusal):
        village.play(undo_number, taken)
    village.play(undo_number, chosen)
    village.play(undo_number, taken)
    assert village.state() == before


def test_moves_that_were_written_down_are_offered_the_real_insert(village):
    village.set("Rhianna", moves="Unliving, Undying, Nightkin, Longing, Lucky", hp=12)
    which = village.press(village.do("sheet"), "Take the insert")
    assert labels(which) == ["Revenant"]
    form = village.press(village.press(which, "Revenant"), "Make the choices")
    assert [field.key for field in form.fields] == ["instinct", "purpose_names"]
    rhianna = village["Rhianna"]
    assert (rhianna.moves, rhianna.undeath.chosen_ids, rhianna.hp) == (["Lucky"], ("longing", "nightkin"), 12)
    village.do("harm", amount="6")
    assert hp(village) == 9


def test_unliving_alone_could_be_either_of_two_inserts(village):
    card = village.do("character set", field="moves", value="+Unliving")
    assert labels(village.press(card, "Take the insert")) == ["Ghost", "Revenant"]


def test_a_written_mark_does_not_lower_max_hp_again(village):
    village.set("Rhianna", moves="Urges, Red Wrath", max_hp=16, insert="Thrall")
    assert (village["Rhianna"].max_hp, village["Rhianna"].undeath.marks) == (16, ["red-wrath"])


def test_a_sheet_that_names_an_unknown_mark_is_refused(village):
    become(village, "Ghost")
    turn = village.turn()
    turn.any_character(Hero, "Rhianna").undeath.marks.append("red-wrath")
    with pytest.raises(Refusal):
        check(turn)


def test_the_sheet_and_its_pdf_have_the_insert(village):
    become(village, "Ghost", "Poltergeist")
    for fact in ("Ghost", "Duty", "Guard the ford", "Her bow", "Poltergeist", "Fury 0/4", "Disembodied"):
        assert fact in words(village.do("sheet"))
    [block] = [
        block for block in printed_sheet(village.turn(), village["Rhianna"]).blocks if block.title == "Ghost"
    ]
    assert "Her bow" in str(block) and "silver" in str(block) and "Hurl an Object" in str(block)


# Unliving


@pytest.mark.parametrize("insert", ["Ghost", "Revenant"])
def test_the_unliving_neither_eat_nor_heal(village, insert):
    become(village, insert)
    village.outfit("Rhianna", "supplies x2, bedroll")
    village.set("Rhianna", hp=3, dazed="yes")
    village.press(village.press(village.do("camp"), "Peaceful"), "Rest")
    village.do("travel", days=2)
    village.move("Convalesce")
    with pytest.raises(Refusal, match="Unliving"):
        village.do("recover")
    rhianna = village["Rhianna"]
    assert (rhianna.hp, rhianna.debilities, rhianna.hunger, rhianna.advantage) == (3, ["dazed"], 0, [])
    assert inventory.uses(rhianna, "Supplies") == 8 - 3  # Only Caradoc ate.
    assert "Convalesce" not in labels(village.do("home"))


def test_an_allys_healing_passes_the_unliving_by(village):
    become(village, "Revenant")
    village.set("Rhianna", hp=3)
    village.set("Caradoc", hp=3, moves="+Break Bread")
    shared = village.press(village.move("Break Bread", who="Caradoc"), "Share a meal", dice=[4], by=FRIEND)
    assert (shared.then, hp(village), village["Caradoc"].hp) == ([], 3, 7)


def test_a_terrible_purpose_heals_and_clears(village):
    become(village, "Revenant", "Breakdown", "Unstable")
    village.set("Rhianna", hp=2, debilities="dazed, weakened")
    use(village, "Duty", "Toil: all HP")
    assert (hp(village), len(village["Rhianna"].debilities)) == (18, 2)
    village.set("Rhianna", hp=2)
    use(village, "Duty", "Milestone: restore")
    assert (hp(village), village["Rhianna"].debilities) == (18, [])

    [which] = use(village, "Duty", "Clear a consequence").then
    assert offered(which) == ["Quarry", "Unstable"]
    village.pick(which, "clear", "Quarry")
    assert village["Rhianna"].undeath.marks == ["breakdown", "unstable"]


@pytest.mark.parametrize(("button", "status"), [("Last Door", "dead"), ("Final Consequence", "retired")])
def test_a_terrible_purpose_can_end_the_character(village, button, status):
    become(village, "Ghost")
    assert labels(use(village, "Duty", button)) == []
    assert village["Rhianna"].status == status


def test_two_owed_consequences_are_chosen_one_at_a_time_from_either_card(village):
    become(village, "Ghost")
    [first] = use(village, "Duty", "Setback").then
    [second] = use(village, "Duty", "Setback").then
    assert "Unstable" not in offered(first)
    after_one = village.pick(first, "consequence", "Breakdown")
    with pytest.raises(Refusal):
        village.pick(second, "consequence", "Breakdown")
    village.pick(after_one, "consequence", "Unstable")
    assert village["Rhianna"].undeath.marks == ["quarry", "breakdown", "unstable"]
    assert "Unstable" in words(village.move("Know Things", [1, 2]))


# The Revenant


def test_undying_halves_what_gets_past_armor_and_rounds_up(village):
    become(village, "Revenant")
    village.set("Rhianna", armor=2)
    harmed = village.do("harm", amount="9")
    assert hp(village) == 18 - 4
    village.press(harmed, "Undying: full damage")
    assert hp(village) == 18 - 7
    village.press(village.do("harm", amount="8"), "Undying: poison")
    assert hp(village) == 18 - 7


@pytest.mark.parametrize(("dice", "picks"), [([5, 4], ["Maimed"]), ([3, 3], ["Maimed", "Out until sunset"])])
def test_a_revenant_gets_up_with_half_hp_and_pays(village, dice, picks):
    become(village, "Revenant")
    fallen = village.do("harm", amount="40")
    assert "Death's Door" not in labels(fallen)
    card = village.press(fallen, "Undying", dice=dice)
    assert (hp(village), labels(card)) == (9, ["Mark a consequence", "Out until sunset", "Maimed"])
    village.do("travel")  # The costs outlast the day.
    for pick in picks:
        card = village.press(card, pick)
    assert labels(card) == []


def test_a_better_result_does_not_raise_a_revenant_twice(village):
    become(village, "Revenant")
    village.set("Rhianna", xp=20)
    card = village.move("Death's Door", [4, 4])
    card = village.press(village.press(card, "Burn Brightly"), "Maimed")
    assert (hp(village), labels(card)) == (9, [])


def test_a_revenant_who_misses_clings_on_with_1_hp(village):
    become(village, "Revenant")
    card = village.press(village.move("Death's Door", [1, 1]), "Cling on")
    assert (hp(village), village["Rhianna"].undeath.marks_due, len(card.then)) == (1, 1, 1)


def test_a_revenant_who_misses_may_become_a_ghost_with_the_same_purpose(village):
    become(village, "Revenant", "Home to Vermin")
    assert (village["Vermin"].max_hp, village["Vermin"].mouths) == (1, 0)
    assert "Damage none" in words(village.do("sheet", character="Vermin"))
    [choices] = village.press(village.move("Death's Door", [1, 1]), "Become a Ghost").then
    village.fill(village.press(choices, "Make the choices"), {"tether": "The ford", "mark": "Specter"})
    rhianna = village["Rhianna"]
    assert (rhianna.undeath.insert, rhianna.undeath.chosen_ids) == ("ghost", ("duty", "specter"))
    assert rhianna.instinct.startswith("Denial") and not village["Vermin"].in_play


def test_strange_appetites_asks_for_its_fare_and_heals_half(village):
    become(village, "Revenant")
    village.pick(
        village.do("character set", field="consequences", value="+Strange Appetites"), "feed", "Eyes"
    )
    village.set("Rhianna", hp=2)
    use(village, "Strange Appetites", "Feed: regain HP")
    assert (hp(village), village["Rhianna"].undeath.fare) == (11, "Eyes")


# The Ghost


def test_only_silver_or_salt_hurts_a_ghost(village):
    become(village, "Ghost")
    harmed = village.do("harm", amount="7")
    assert hp(village) == 18
    village.press(harmed, "Disembodied: silver or salt")
    assert hp(village) == 11


def test_a_ghost_disperses_once_for_each_fall_and_reforms_with_half_hp(village):
    become(village, "Ghost")
    for consequence in ("Specter", "Disturbing"):
        fallen = village.press(village.do("harm", amount="20"), "Disembodied: silver or salt")
        dispersed = village.press(fallen, "Tethered")
        village.pick(dispersed.then[0], "consequence", consequence)
        again = village.move("Death's Door")
        assert (hp(village), again.then) == (0, [])
        assert "Toil: all HP" not in labels(village.move("Duty"))
        village.press(again, "Reform at sunset")
        assert hp(village) == 9
    assert len(village["Rhianna"].undeath.marks) == 3


def test_a_poltergeist_turns_hp_into_fury_and_spends_it(village):
    become(village, "Ghost", "Poltergeist")
    village.outfit("Rhianna", "sword")
    with pytest.raises(Refusal, match="Fury"):
        village.move("Hurl an Object")
    use(village, "Poltergeist", "Get angry", [3])
    assert (hp(village), counter(village, "Fury")) == (15, 3)
    hurled = village.press(village.move("Hurl an Object", [3, 4]), "Strike, and lose 1d4 HP", dice=[5, 2])
    assert (hp(village), counter(village, "Fury")) == (13, 2)
    assert hurled.then[0].outcome.startswith("5") and "forceful" in words(hurled.then[0])


# The Thrall


def test_a_thrall_eats_and_heals_like_the_living(village):
    become(village, "Thrall")
    village.outfit("Rhianna", "supplies")
    village.set("Rhianna", hp=3)
    village.press(village.do("camp"), "Rest")
    assert (hp(village), inventory.uses(village["Rhianna"], "Supplies")) == (12, 2)


def test_a_fourth_favor_empties_the_track_for_a_mark_and_a_crossing_off(village):
    become(village, "Thrall")
    card = village.move("Urges")
    for favor in (1, 2, 3, 0):
        card = village.press(card, "Give in")
        assert counter(village, "Favor") == favor
    card = village.pick(card.then[0], "reward", "A new Mark")
    card = village.pick(card, "new Mark", "Red Wrath")
    village.pick(card, "cross off", "Ravenous")
    rhianna = village["Rhianna"]
    assert (rhianna.hp, rhianna.max_hp, rhianna.undeath.crossed_off) == (16, 16, ["ravenous"])


def test_dark_succor_rolls_favor_and_a_task_keeps_favor_at_0(village):
    become(village, "Thrall")
    village.do("counter", name="Favor", value=3)
    card = village.press(village.do("harm", amount="30"), "Dark Succor", dice=[3, 4])
    assert (card.outcome, counter(village, "Favor"), hp(village)) == ("Strong hit · 10", 0, 9)
    assert labels(village.press(card, "Take a task")) == []
    use(village, "Urges", "Give in")
    village.do("counter", name="Favor", by=1)
    assert counter(village, "Favor") == 0
    use(village, "Favor", "Task done")
    use(village, "Urges", "Give in")
    assert counter(village, "Favor") == 1


def test_a_thrall_with_no_mark_left_is_lost(village):
    become(village, "Thrall")
    others = "Child, Death Mask, Quicksilver, Ravenous, Red Wrath, Shadow's, Speak Truth, Torment's"
    village.set("Rhianna", crossed_off=others)
    card = village.move("Death's Door", [1, 1])
    assert "Cross off a Mark" not in labels(card)
    village.press(village.press(card, "Gain a Mark").then[0], "Unholy Vessel", by=GM)
    assert village["Rhianna"].status == "retired"


def test_a_thralls_camp_is_hungry_and_full_of_nightmares(village):
    become(village, "Thrall", "Ravenous", "Quicksilver Dreams")
    village.outfit("Rhianna", "supplies")
    village.outfit("Caradoc", "supplies")
    village.press(village.do("camp"), "Rest", dice=[4])
    rhianna, caradoc = village["Rhianna"], village["Caradoc"]
    assert (inventory.uses(rhianna, "Supplies"), inventory.uses(caradoc, "Supplies")) == (0, 2)
    assert (len(rhianna.disadvantage), len(caradoc.disadvantage)) == (0, 1)


@pytest.mark.parametrize(
    ("heal", "regained"),
    [
        (lambda village: village.do("recover"), 2),
        (lambda village: village.do("heal", amount="7"), 4),
        (lambda village: village.press(village.do("camp"), "Rest"), 5),
        (lambda village: village.move("Convalesce"), 8),
    ],
)
def test_torments_blessing_halves_all_healing(village, heal, regained):
    become(village, "Thrall", "Torment's Blessing")
    village.outfit("Rhianna", "supplies")
    village.set("Rhianna", hp=2)
    heal(village)
    assert hp(village) == 2 + regained


def test_a_word_of_torment_adds_the_favor_that_is_spent(village):
    become(village, "Thrall", "Torment's Blessing")
    village.do("counter", name="Favor", value=2)
    assert odds.checks(village.turn(), village["Rhianna"])["Torment's Blessing 3"].expression == "2d6+3"
    card = village.move("Torment's Blessing")
    assert labels(card) == ["Roll: 1 Favor", "Roll: 2 Favor"]
    card = village.press(card, "Roll: 2 Favor", dice=[3, 4])
    assert (card.outcome, labels(card), counter(village, "Favor")) == ("Weak hit · 9", ["Pain: d6"], 0)


def test_no_favor_is_spent_in_the_light(village):
    become(village, "Thrall", "Shadow's Cold Embrace", "Red Wrath")
    village.do("counter", name="Favor", value=2)
    assert labels(use(village, "Shadow's Cold Embrace", "Into the light")) == ["Out of the light"]
    assert labels(village.move("Red Wrath")) == []


def test_every_roll_has_disadvantage_without_the_death_mask(village):
    become(village, "Thrall", "Death Mask")
    use(village, "Death Mask", "Mask off")
    assert odds.checks(village.turn(), village["Rhianna"])["Urges"].expression == "3d6kl2+2"
    assert "Doubles" in words(village.move("Know Things", [4, 6, 4]))
    use(village, "Death Mask", "Mask on")
    assert "Doubles" not in words(village.move("Know Things", [4, 6]))
