"""`/inventory` for a mouse."""

from tests.support.inventories import choose
from tests.support.paper import labels, words


def two_tents_one_broken(pair):
    pair.do("item add", name="Tent", count=2)
    pair.do("item edit", item="Tent", field="broken", value="1")


def test_the_list_is_by_slot_and_shows_dice_and_breakage(pair):
    two_tents_one_broken(pair)
    pair.do("item add", name="Needle (d6, 2 slots)")
    pair.write("Xavier", supplies=3, waxbits=0)
    card = pair.do("inventory")
    assert "Slots 4/6" in words(card)
    assert [section.lines for section in card.sections] == [
        ["Tent", "Tent (broken)", "Needle (d6) · 2 slots"],
        ["Light Weapons (d6)", "Supplies 3"],
    ]


def test_use_rolls_for_breakage(pair):
    pair.do("item add", name="Rope")
    pair.press(choose(pair, "Rope"), "Use", dice=[1])
    assert pair.pack("Xavier") == ["Rope (broken)"]
    assert "Use" not in labels(choose(pair, "Rope"))


def test_the_broken_tent_is_given_when_it_is_the_one_chosen(pair):
    two_tents_one_broken(pair)
    pair.pick(pair.press(choose(pair, "Tent", "broken"), "Give"), "Give to", "Casper")
    assert (pair.pack("Xavier"), pair.pack("Casper")) == (["Tent"], ["Tent (broken)"])


def test_an_edit_reaches_the_chosen_tent(pair):
    two_tents_one_broken(pair)
    form = pair.pick(pair.press(choose(pair, "Tent", "broken"), "Edit"), "What to edit", "Name")
    pair.fill(form, {"Name": "Rags"})
    assert pair.pack("Xavier") == ["Tent", "Rags (broken)"]


def test_supplies_are_used_one_at_a_time_and_waxbits_by_the_amount(pair):
    pair.write("Xavier", supplies=3, waxbits=12)
    pair.press(choose(pair, "Supplies"), "Use")
    pair.pick(pair.press(choose(pair, "Waxbits"), "Use"), "How many", "5")
    assert (pair.mouse("Xavier").supplies, pair.mouse("Xavier").waxbits) == (2, 7)
