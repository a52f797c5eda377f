"""The figures that an item has when a mouse adds, buys or crafts it."""

import pytest

from tests.support.paper import labels, words

ONLY_A_NAME = "only part of the name"


def add(village, typed):
    return village.do("item add", name=typed)


def buy(village, typed):
    return village.do("buy", item=typed, price=1)


def barter(village, typed):
    return village.press(village.do("buy", item=typed, price=1, barter=True, dice=[2]), "Pay 1")


def craft(village, typed):
    village.write("Xavier", camp_day=1)
    return village.do("craft", item=typed, dice=[2])


in_every_way = pytest.mark.parametrize("gain", [add, buy, barter, craft])


@in_every_way
def test_a_die_and_slots_are_read(village, gain):
    card = gain(village, "Needle (d6, 2 slots)")
    needle = village.item("Xavier", "Needle")
    assert (needle.damage, needle.slots, village.mouse("Xavier").slots_used) == ("d6", 2, 2)
    assert "Damage d6 · 2 slots each" in words(card) and ONLY_A_NAME not in words(card)


@in_every_way
def test_a_measure_of_listed_gear_has_the_listed_figures(village, gain):
    gain(village, "6 inch candle")
    candle = village.item("Xavier", "6 inch candle")
    assert (candle.kind, candle.consumed, candle.breaks) == ("", True, False)


def test_a_measure_of_rare_gear_is_rare(village):
    assert "is rare" in words(buy(village, "2 ft glider"))


@pytest.mark.parametrize(
    ("typed", "count"),
    [
        ("Tent (broken)", 1),
        ("broken tent", 1),
        ("tent, broken", 1),
        ("2 broken tents", 2),
        ("Tent ×2 (broken)", 2),
    ],
)
def test_a_broken_tent_is_a_tent_and_is_broken(village, typed, count):
    add(village, typed)
    tent = village.item("Xavier", "Tent")
    assert (tent.kind, tent.broken, tent.count) == ("tent", True, count)


@pytest.mark.parametrize(
    ("typed", "name", "figures"),
    [
        ("Needle (d6) (broken)", "Needle", {"damage": "d6", "broken": True}),
        ("Needle (d6) x2", "Needle", {"damage": "d6", "count": 2}),
        ("Needle d8+1, 2 slots", "Needle", {"damage": "d8+1", "slots": 2}),
        ("Needle (slots 2)", "Needle", {"slots": 2}),
        ("Feather (no slots)", "Feather", {"slots": 0}),
        ("Opal (treasure)", "Opal", {"treasure": True}),
        ("Opal (not treasure)", "Opal", {"treasure": False}),
        ("Tent (whole)", "Tent", {"kind": "tent", "broken": False}),
        ("50 ft rope (2 slots)", "50 ft rope", {"slots": 2}),
        ("Broken Crown", "Broken Crown", {"broken": False}),
        ("Satchel with 3 slots", "Satchel with 3 slots", {"slots": 1}),
    ],
)
def test_figures_are_read_however_they_are_typed(village, typed, name, figures):
    add(village, typed)
    assert village.item("Xavier", name).model_dump(include=set(figures)) == figures


@in_every_way
@pytest.mark.parametrize(
    ("typed", "name", "damage"),
    [
        ("Needle (d6, rusty)", "Needle (rusty)", "d6"),
        ("Flask (3 uses)", "Flask (3 uses)", ""),
        ('"Needle (d6)"', "Needle (d6)", ""),
    ],
)
def test_the_card_says_when_words_in_brackets_are_only_a_name(village, gain, typed, name, damage):
    assert ONLY_A_NAME in words(gain(village, typed))
    assert village.item("Xavier", name).damage == damage


def test_a_listed_name_that_looks_like_figures_is_kept_whole(village):
    village.import_table("gear", "name,price\nPike (2 slots),4")
    assert ONLY_A_NAME not in words(village.do("buy", item="2 Pike (2 slots)"))
    pikes = village.item("Xavier", "Pike (2 slots)")
    assert (pikes.kind, pikes.count) == ("pike-2-slots", 2)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Anvil (100 slots)", "at most 99"),
        ("Needle (d6, d8)", "twice"),
        ("3 supplies (2 slots)", "only a number"),
    ],
)
def test_impossible_figures_are_refused(village, typed, why):
    assert why in village.refusal("item add", name=typed)


@pytest.mark.parametrize("gain", [buy, barter])
def test_a_bought_namesake_of_a_treasure_is_not_treasure(village, gain):
    add(village, "Opal (d4)")
    village.do("item edit", item="Opal", field="treasure", value="yes")
    gain(village, "Opal")
    gain(village, "Opal")
    opals = [(item.treasure, item.damage, item.count) for item in village.mouse("Xavier").items[1:]]
    assert opals == [(True, "d4", 1), (None, "d4", 2)]
    assert "It is treasure" in labels(village.do("sell", item="Opal (plain)"))


def test_a_found_namesake_of_a_treasure_is_more_of_the_treasure(village):
    add(village, "Opal (treasure)")
    add(village, "Opal")
    assert village.pack("Xavier") == ["Opal ×2 (treasure)"]


def test_nothing_is_bought_or_crafted_as_treasure(village):
    village.write("Xavier", camp_day=1)
    assert "Treasure is found" in village.refusal("buy", item="Opal (treasure)", price=1)
    assert "Treasure is found" in village.refusal("craft", item="Opal (treasure)")
