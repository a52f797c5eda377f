import pytest

from bot.core.refusal import Refusal
from tests.support.paper import FRIEND, GM, words


def carrying(barrow, name="Ysolde"):
    return barrow.do("sheet", character=name).sections[0].lines


@pytest.mark.parametrize(
    ("options", "line", "slots"),
    [
        ({"name": "Rope"}, "Rope", 1),
        ({"name": "Long sword d8+1"}, "Long sword (d8+1)", 1),
        ({"name": "Halberd (d10, 2 slots)"}, "Halberd (d10, 2 slots)", 2),
        ({"name": "Halberd (d10 damage, rusty)", "load": 2}, "Halberd (rusty) (d10, 2 slots)", 2),
        ({"name": "2 Torches (3 uses)"}, "Torches ×2 (3/3 uses each)", 2),
        ({"name": "Torch (3 uses) x2"}, "Torch ×2 (3/3 uses each)", 2),
        ({"name": "Torch (1/3 uses)"}, "Torch (1/3 uses)", 1),
        ({"name": "Oil, 6 uses"}, "Oil (6/6 uses)", 1),
        ({"name": "Oil with 6 uses."}, "Oil (6/6 uses)", 1),
        ({"name": "Wand, d8, 2 slots, 3 uses"}, "Wand (d8, 3/3 uses, 2 slots)", 2),
        ({"name": "Wand (d8), 3 uses"}, "Wand (d8, 3/3 uses)", 1),
        ({"name": "Backpack with 6 slots"}, "Backpack with 6 slots", 1),
        ({"name": "Chalk", "load": 0, "uses": 5}, "Chalk (5/5 uses, no slot)", 0),
        ({"name": "120 gold (no slots)"}, "gold ×120 (no slot)", 0),
    ],
)
def test_an_item_takes_several_slots_or_none_and_can_have_uses(barrow, options, line, slots):
    assert f"Slots {slots}/10" in words(barrow.do("item add", **options))
    assert carrying(barrow) == [line]


def test_slots_warn_and_do_not_forbid_and_may_be_a_character_s_own(barrow):
    assert "Slots 11/10 (overloaded)" in words(barrow.do("item add", name="Anvil", load=11))
    barrow.do("character set", field="slots", by=2)
    barrow.do("game set", setting="slots", value="0", who=GM)
    party = words(barrow.do("party"))
    assert "Slots 11/12" in party and party.count("Slots") == 1


def test_the_fullest_is_given_and_the_emptiest_dropped(barrow):
    barrow.do("item add", name="Torch (3 uses)", count=3)
    assert "Uses 9 → 5/9" in words(barrow.do("item use", item="torch", count=4))
    barrow.do("item give", item="a torch", to="Osk")
    barrow.do("item drop", item="torch")
    assert (carrying(barrow), carrying(barrow, "Osk")) == (["Torch (2/3 uses)"], ["Torch (3/3 uses)"])
    with pytest.raises(Refusal, match="2 uses left"):
        barrow.do("item use", item="torch", count=3)
    barrow.do("item edit", item="torch", field="uses", value="full")
    barrow.do("item add", name="torches", count=2)
    assert carrying(barrow) == ["Torch ×3 (3/3 uses each)"]


def test_what_has_no_uses_is_used_up_unless_it_is_a_weapon(barrow):
    barrow.do("item add", name="Potion")
    barrow.do("item add", name="Potion of flight")
    barrow.do("item add", name="Sword (d8)")
    barrow.do("item use", item="Potion")
    for item, why in ("Potion", "no longer has Potion"), ("Sword", "no uses"):
        with pytest.raises(Refusal, match=why):
            barrow.do("item use", item=item)
    assert carrying(barrow) == ["Potion of flight", "Sword (d8)"]


def test_damage_is_a_weapon_s_or_any_dice(barrow):
    barrow.do("foe add", name="Ghoul", hp=6, armor=1, who=GM)
    with pytest.raises(Refusal, match="Dice will do"):
        barrow.do("damage")
    assert "Ghoul is hurt" in words(barrow.do("damage", item="d4", target="Ghoul", dice=[2]))
    barrow.do("item add", name="Bow (d6)")
    assert "Ghoul is down" in words(barrow.press(barrow.do("damage", bonus=1, dice=[5]), "Apply to Ghoul"))


def test_an_item_that_names_its_armor_says_where_armor_is_kept(barrow):
    assert "/character set" in words(barrow.do("item add", name="Gambeson (+1 armor)"))
    assert "Armor 1" in words(barrow.do("sheet"))


def test_an_item_whose_uses_were_not_read_says_so_and_offers_an_edit(barrow):
    card = barrow.do("item add", name="Wand, 3 charges")
    assert "no uses" in card.footer
    assert [control.label for control in card.controls] == ["Edit"]


def test_more_of_something_joins_what_is_held(barrow):
    for typed in ("Torch", "2 more torches", "another torch"):
        barrow.do("item add", name=typed)
    assert carrying(barrow) == ["Torch ×4"]


@pytest.mark.parametrize(
    "typed",
    ["Torch (3 uses)", "2 Torches (3 uses)", "Oil, 6 uses", "Halberd (d10, rusty, 2 slots)", "Axe d8"],
)
def test_the_text_that_added_an_item_gives_it_and_drops_it(barrow, typed):
    barrow.do("item add", name=typed)
    added = carrying(barrow)
    barrow.do("item give", item=typed, to="Osk")
    assert (carrying(barrow), carrying(barrow, "Osk")) == ([], added)
    barrow.do("item drop", item=typed, who=FRIEND)
    assert carrying(barrow, "Osk") == []


def test_traits_that_are_not_the_item_s_own_are_refused(barrow):
    barrow.do("item add", name="Oil, 6 uses")
    with pytest.raises(Refusal, match="differs"):
        barrow.do("item use", item="Oil, 2 uses")


@pytest.mark.parametrize("typed", ["5 gold", "all my gold"])
def test_a_counter_that_is_taken_for_an_item_says_which_command_changes_it(barrow, typed):
    barrow.do("counter", name="Gold", value=12)
    with pytest.raises(Refusal, match=r"Gold is a counter.*/counter"):
        barrow.do("item give", item=typed, to="Osk")
