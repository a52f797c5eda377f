"""How many of what, and numbers, as people type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core import fields, names, quantities
from bot.core.dice.notation import roll_amount
from bot.core.quantities import Quantity
from bot.core.refusal import Refusal
from bot.core.text import split_list
from tests.support.dice import ScriptedDice

LISTED = ["Rope", "Torch", "Supplies", "Silver coin", "Gloves", "Sword", "Seven League Boots", "Box"]


def gained(typed):
    found = quantities.to_gain(typed, LISTED)
    return found.total(), names.in_full(found.name, LISTED) or found.name


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "2 torches",
            "two torches",
            "Two Torches.",
            "torch x2",
            "torch X 2",
            "torch ×2",
            "torch*2",
            "torchx2",
        ),
        *("2x torch", "2 x torch", "x2 torch", "2×torch", "2torches", "torches 2", "torch: 2", "torch (2)"),
        *(
            "torch (x2)",
            "torch, x2",
            "torch 2x",
            "a couple of torches",
            "a pair of torches",
            "+2 torches",
            "torches +2",
        ),
        *(
            "2 more torches",
            "two more torches",
            "2 torches more",
            "another 2 torches",
            "2 more of my torches",
        ),
        *("2 of my torches", "２ torches。", "٢ torches", "torch х2", "2 tоrches", " 2\u00a0 torches . "),
    ],
)
def test_two_torches(typed):
    assert gained(typed) == (2, "Torch")


@pytest.mark.parametrize(
    ("typed", "count", "name"),
    [
        ("a torch", 1, "Torch"),
        ("The rope.", 1, "Rope"),
        ("2 coils of rope", 2, "Rope"),
        ("a coil of rope", 1, "Rope"),
        ("a pair of gloves", 1, "Gloves"),
        ("1,000 silver coins", 1000, "Silver coin"),
        ("a dozen torches", 12, "Torch"),
        ("half a dozen torches", 6, "Torch"),
        ("two hundred silver coins", 200, "Silver coin"),
        ("1 000 silver coins", 1000, "Silver coin"),
        ("1 500 silver coins", 1500, "Silver coin"),
        ("silver coins 1 000", 1000, "Silver coin"),
        ("1 000 glass beads", 1000, "glass beads"),
        ("1 500 acorns", 1500, "acorns"),
        ("2 100 ft ropes", 2, "100 ft ropes"),
        ("x2 100 ft rope", 2, "100 ft rope"),
        ("3 100 gp gems", 3, "100 gp gems"),
        ("two hundred fifty supplies", 250, "Supplies"),
        ("a hundred and one acorns", 101, "acorns"),
        ("nine thousand nine hundred and ninety-nine acorns", 9999, "acorns"),
        ("a couple hundred acorns", 200, "acorns"),
        ("a dozen two handed swords", 12, "two handed swords"),
        ("another torch", 1, "Torch"),
        ("Another acorn", 1, "acorn"),
        ("3 more acorns", 3, "acorns"),
        ("2 flint and steel", 2, "flint and steel"),
        ("2 gems, 50 gp each", 2, "gems, 50 gp each"),
        ("2 ropes, 50 ft", 2, "ropes, 50 ft"),
        ("2 potions, heals 3", 2, "potions, heals 3"),
        ("2 lamps (1 lit, 1 dry)", 2, "lamps (1 lit, 1 dry)"),
        ("a ring, a gift from Ada", 1, "ring, a gift from Ada"),
        ("a chest with a key and a map", 1, "chest with a key and a map"),
        ('"2 nuts and a bolt"', 1, "2 nuts and a bolt"),
        ("twenty-five supplies", 25, "Supplies"),
        ("box 2", 2, "Box"),
        ("seven league boots", 1, "Seven League Boots"),
        ("3 acorns", 3, "acorns"),
        ("an acorn", 1, "acorn"),
        ("one goat", 1, "goat"),
        ("Two Goats", 2, "Goats"),
        ("goats 3", 3, "goats"),
        ("kindling 3", 3, "kindling"),
        ("2 dried fish", 2, "dried fish"),
        ("3 wolf pelt", 3, "wolf pelt"),
        ("2 horned helms", 2, "horned helms"),
        ("2 xylophones", 2, "xylophones"),
        ("2 jars of honey", 2, "jars of honey"),
        ("2 50 ft ropes", 2, "50 ft ropes"),
        ("10 foot pole x3", 3, "10 foot pole"),
        ('2 "50 coins"', 2, "50 coins"),
        ("“3 Wishes”", 1, "3 Wishes"),
    ],
)
def test_other_counts(typed, count, name):
    assert gained(typed) == (count, name)


@pytest.mark.parametrize(
    "name",
    [
        *(
            "50 ft rope",
            "50ft rope",
            "50' rope",
            "50-foot rope",
            "50 feet of rope",
            "10 foot pole",
            "Ten foot pole",
        ),
        *(
            "3 lbs of salt",
            "2 man tent",
            "One eyed idol",
            "one-eyed idol",
            "Two handed sword",
            "three legged stool",
        ),
        *(
            "20 sided die",
            "4 leaf clover",
            "One Ring",
            "Two Rivers Map",
            "Key 7",
            "potion no. 9",
            "Key #7",
        ),
        *(
            "+1 sword",
            "sword +1",
            "sword and rope",
            "Sword, of the Deep",
            "All seeing eye",
            "The Black Key",
            "2nd key",
            "Phalanx",
            "Flint and steel",
            "Rope, 3 strands",
            "Another Man's Boots",
            "Many Hands",
            "many coloured beads",
            "half boots",
            "1/2 inch nails",
            "7",
        ),
    ],
)
def test_a_number_that_describes_stays_in_the_name(name):
    assert gained(name) == (1, name)


@pytest.mark.parametrize("typed", ["50 ft rope", "50ft. of rope", "50' rope", "fifty feet of rope"])
def test_a_measure_of_something_listed_is_like_it(typed):
    assert quantities.to_gain(typed, LISTED) == Quantity(typed, like="Rope")


@pytest.mark.parametrize(
    "typed",
    [
        *("a few torches", "d6 supplies", "2d6 supplies", "-3 supplies", "1.5 rope", "3-4 torches"),
        *(
            "half my supplies",
            "all torches",
            "0 torches",
            "10,000 torches",
            "2 torches x3",
            "2 torches, 1 rope",
            "rope, torch",
            "2 torches and a rope",
        ),
    ],
)
def test_what_is_unclear_is_refused(typed):
    with pytest.raises(Refusal):
        gained(typed)


@pytest.mark.parametrize("listed", [LISTED, []])
@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("10 supplies & 20 silver coins", "more than one thing"),
        ("2 torches and a rope", "more than one thing"),
        ("2 torches, 3 apples", "more than one thing"),
        ("a rope and a torch", "more than one thing"),
        ("rope x2 plus torch x3", "more than one thing"),
        ("a few torches", "How many"),
        ("lots of gold", "How many"),
        ("many torches", "How many"),
        ("d6 torches", "How many"),
        ("two and a half loaves", "How many"),
        ("1 500 glass beads", "one number or two"),
    ],
)
def test_no_count_is_left_in_a_name_whether_or_not_the_thing_is_listed(listed, typed, why):
    with pytest.raises(Refusal, match=why):
        quantities.to_gain(typed, listed)


@pytest.mark.parametrize("name", ["few torches", "2 nuts and a bolt"])
def test_what_is_held_under_an_unclear_name_can_still_be_named(name):
    assert quantities.to_gain(name, LISTED, [name]) == quantities.to_lose(name, [name]) == Quantity(name)


def test_a_count_in_the_name_must_agree_with_the_option():
    assert [quantities.read(typed).total(3) for typed in ("3 torches", "torches", "a torch")] == [3, 3, 3]
    with pytest.raises(Refusal, match=r"says 2, but .* says 3"):
        quantities.read("2 torches").total(3)


@pytest.mark.parametrize("typed", ["all torches", "All my torches.", "all of the tor", "every torch"])
def test_all_is_as_many_as_are_held(typed):
    assert quantities.to_lose(typed, ["Torch"]).total(held=7) == 7


def test_an_old_write_in_can_be_dropped_by_name_but_never_takes_the_place_of_listed_gear():
    assert quantities.to_lose("10 supplies", ["10 supplies", "Supplies"]) == Quantity("10 supplies")
    assert quantities.to_gain("10 supplies", LISTED, ["10 supplies"]) == Quantity("supplies", 10)
    assert quantities.to_gain("3 Wishes", LISTED, ["3 Wishes"]) == Quantity("3 Wishes")


PIECES = [*'20²½x×*().+-"   ', "1,000", "a ", " of ", "all ", "two", "dozen", "ft", "pair", "rope", "Key"]
PIECES += [" and ", ",", " more ", "another ", " 500 ", "hundred"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join))
def test_anything_is_read_or_refused(typed):
    try:
        count, name = gained(typed)
    except Refusal:
        return
    assert count >= 1 and (name in LISTED or name in " ".join(typed.split()))


@pytest.mark.parametrize(
    "typed",
    ["3 damage", "3 Damage.", "3dmg", "3 HP", "three", "3 points of damage", "３", "3。", "3 Resolve"],
)
def test_an_amount_may_say_what_it_is(typed):
    assert roll_amount(typed, ScriptedDice()) == (3, "")


def test_so_may_dice_but_nothing_that_would_change_the_blow_is_dropped():
    assert roll_amount("d6+1 damage.", ScriptedDice(4)).total == 5
    for typed in ("3 damage, 1 piercing", "3 damage ignoring armor", "damage", "full"):
        with pytest.raises(Refusal):
            roll_amount(typed, ScriptedDice())


@pytest.mark.parametrize("typed", ["full", "Full.", "to full", "full HP", "max", "all"])
def test_full_is_what_is_missing(typed):
    assert roll_amount(typed, ScriptedDice(), missing=7).total == 7


def set_on(sheet, name, value):
    def cap():
        sheet["hp"] = min(sheet["hp"], sheet["max"])

    held = [
        fields.number("HP", sheet, "hp", 0, lambda: sheet["max"]),
        fields.number("Max HP", sheet, "max", 1, then=cap),
        fields.number("Loyalty", sheet, "loyalty", 0, 3),
        fields.number("Coins", sheet, "coins"),
        fields.flag("Fed", sheet, "fed"),
        fields.words("Tags", sheet, "tags"),
    ]
    return fields.set_field(held, name, value, None)


@pytest.fixture
def sheet():
    return {"hp": 5, "max": 18, "loyalty": 0, "coins": 1, "fed": False, "tags": ["shy"]}


@pytest.mark.parametrize(
    ("name", "value", "line"),
    [
        ("hp", "12/18", "HP 5 → 12"),
        ("hp", "12 of 18 HP.", "HP 5 → 12"),
        ("hp", "20 / 22", "HP 5 → 20 · Max HP 18 → 22"),
        ("hp", "3/4", "HP 5 → 3 · Max HP 18 → 4"),
        ("hp", "full", "HP 5 → 18"),
        ("hp", "+2 HP.", "HP 5 → 7"),
        ("hp", "−２", "HP 5 → 3"),
        ("loyalty", "2/3", "Loyalty 0 → 2"),
        ("coins", "1,000 coins", "Coins 1 → 1000"),
        ("coins", "1 000", "Coins 1 → 1000"),
        ("coins", "two hundred and five", "Coins 1 → 205"),
        ("coins", "twelve", "Coins 1 → 12"),
        ("fed", "Yes.", "Fed no → yes"),
        ("tags", "None.", "Tags shy → none"),
        ("tags", "brave，loud، keen、old.", "Tags shy → brave, loud, keen, old"),
    ],
)
def test_a_value_means_what_it_says(sheet, name, value, line):
    assert set_on(sheet, name, value) == line


@pytest.mark.parametrize(
    ("name", "value"),
    [("hp", "19/18"), ("loyalty", "2/4"), ("coins", "1/2"), ("coins", "full"), ("coins", "1.5")],
)
def test_or_is_refused(sheet, name, value):
    with pytest.raises(Refusal):
        set_on(sheet, name, value)


def test_a_list_is_not_split_inside_a_number():
    assert split_list("1,000 coins,rope；1,2,30") == ["1,000 coins", "rope", "1", "2", "30"]


def test_a_look_alike_letter_counts_only_in_a_latin_word():
    assert names.choose("Rоре。", ["Rope", "Torch"], "item") == "Rope"
    assert names.choose("мо", ["Мост", "Moss"], "name") == "Мост"
