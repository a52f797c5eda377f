"""An item on a plain sheet is a thing with figures of its own, whatever it is called."""

import pytest

from bot.common import autocomplete
from bot.core import limits
from bot.core.events import RolledDamage
from bot.core.refusal import Refusal
from bot.games.other.state import Adventurer
from tests.support.paper import FRIEND, words


def items_of(barrow, name="Ysolde"):
    return barrow.turn().any_character(Adventurer, name).items


def held(barrow, *figures, name="Ysolde"):
    return [tuple(getattr(item, figure) for figure in figures) for item in items_of(barrow, name)]


def edit(barrow, item, field, value, **options):
    return barrow.do("item edit", item=item, field=field, value=value, **options)


def undone(barrow):
    return words(barrow.do("undo")).splitlines()[1:]


@pytest.fixture
def needles(barrow):
    """Ysolde holds a Needle (d6), and has been given a Needle (d12)."""
    barrow.do("item add", name="Needle (d6)")
    barrow.do("item add", name="Needle (d12)", who=FRIEND)
    barrow.do("item give", item="Needle", to="Ysolde", who=FRIEND)
    return barrow


def test_a_weapon_given_to_the_holder_of_its_namesake_keeps_its_die(needles):
    assert held(needles, "name", "count", "damage") == [("Needle", 1, "d6"), ("Needle", 1, "d12")]
    labels = ["Needle (d6)", "Needle (d12)"]
    assert autocomplete.carried(needles.turn(), {}) == labels
    assert autocomplete.weapons(needles.turn(), {}) == labels


@pytest.mark.parametrize(("typed", "sides"), [("Needle (d6)", 6), ("needle d12", 12), ("d6", 6), ("d4", 4)])
def test_each_namesake_rolls_its_own_die(needles, typed, sides):
    card = needles.do("damage", item=typed, dice=[sides])
    assert [event.amount for event in needles.noted(RolledDamage)] == [sides]
    assert f"1d{sides} [" in words(card)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("damage", {"item": "Needle"}),
        ("item add", {"name": "Needle"}),
        ("item drop", {"item": "needles"}),
        ("item give", {"item": "a needle", "to": "Osk"}),
        ("item edit", {"item": "Needle", "field": "slots", "value": "2"}),
    ],
)
def test_a_name_that_could_mean_either_needle_is_refused_with_both(needles, command, options):
    with pytest.raises(Refusal, match=r"could be Needle \(d6\) or Needle \(d12\)"):
        needles.do(command, **options)


def test_a_command_that_is_typed_twice_does_not_take_the_other_needle(needles):
    needles.do("item drop", item="Needle (d12)")
    with pytest.raises(Refusal, match="differs"):
        needles.do("item drop", item="Needle (d12)")
    assert held(needles, "damage") == [("d6",)]


def test_a_new_item_joins_the_namesake_that_has_its_figures(needles):
    needles.do("item add", name="2 needles (d12)")
    needles.do("item add", name="Needle (d4)")
    assert held(needles, "count", "damage") == [(1, "d6"), (3, "d12"), (1, "d4")]


def test_a_new_item_copies_a_namesakes_figures_but_not_its_wear_notes_or_tracks(barrow):
    barrow.do("item add", name="Wand (d8, 1/3 uses, 2 slots)", who=FRIEND)
    edit(barrow, "Wand", "notes", "cursed", who=FRIEND)
    edit(barrow, "Wand", "tracks", "Charge 1/2", who=FRIEND)
    barrow.do("item add", name="wands")
    figures = held(barrow, "name", "damage", "slots", "uses_left", "notes", "tracks")
    assert figures == [("Wand", "d8", 2, 3, "", [])]


@pytest.mark.parametrize(
    ("field", "value", "label"),
    [
        ("damage", "d12", "Staff (d12)"),
        ("slots", "2", "Staff (2 slots)"),
        ("uses of each", "5", "Staff (5 uses)"),
        ("uses", "1", "Staff (1/3 uses)"),
        ("notes", "cracked", "Staff (cracked)"),
        ("tracks", "Charge 1/3", "Staff (Charge 1/3)"),
    ],
)
def test_an_item_given_away_and_back_is_the_same_item(barrow, field, value, label):
    barrow.do("item add", name="Staff (d6, 3 uses)")
    barrow.do("item add", name="Staff (d6, 3 uses)", who=FRIEND)
    edit(barrow, "Staff", field, value)
    before = items_of(barrow), items_of(barrow, "Osk")

    barrow.do("item give", item="Staff", to="Osk")
    assert items_of(barrow, "Osk") == before[1] + before[0]
    barrow.do("item give", item=label, to="Ysolde", who=FRIEND)
    assert (items_of(barrow), items_of(barrow, "Osk")) == before


def test_an_heir_takes_a_namesake_as_a_line_of_its_own(barrow):
    barrow.do("item add", name="Sword (d8)")
    barrow.do("item add", name="Rope")
    barrow.do("item add", name="Sword (d6)", who=FRIEND)
    barrow.do("item add", name="Rope", who=FRIEND)
    barrow.do("character retire", name="Ysolde", dead=True, heir="Osk")
    inherited = held(barrow, "name", "count", "damage", name="Osk")
    assert inherited == [("Sword", 1, "d6"), ("Rope", 2, ""), ("Sword", 1, "d8")]
    assert items_of(barrow) == []


def test_what_an_heir_has_no_room_for_stays_on_the_old_sheet(barrow):
    for number in range(limits.ITEMS):
        barrow.do("item add", name=f"Key {number}", who=FRIEND)
    barrow.do("item add", name="Rope")
    barrow.do("item add", name="Key 7")
    barrow.do("character retire", name="Ysolde", heir="Osk")
    assert held(barrow, "name") == [("Rope",)]
    assert ("Key 7", 2) in held(barrow, "name", "count", name="Osk")


def test_renaming_one_of_two_ropes_leaves_the_other(barrow):
    barrow.do("item add", name="2 Rope (2 slots)")
    edit(barrow, "Rope", "name", "Good rope")
    assert held(barrow, "name", "count", "slots") == [("Rope", 1, 2), ("Good rope", 1, 2)]
    assert undone(barrow) == ["Ysolde: Good rope → Rope"]
    edit(barrow, "Rope", "name", "Cord", count=2)
    assert held(barrow, "name", "count") == [("Cord", 2)]


def test_a_name_gives_no_figure_and_takes_none_away(barrow):
    barrow.do("item add", name="Sword (d8)")
    barrow.do("item add", name="Stick")
    edit(barrow, "Sword", "name", "Stick")
    edit(barrow, "Stick (plain)", "name", "Club (d12, 3 uses)")
    assert held(barrow, "name", "damage", "uses") == [("Stick", "d8", 0), ("Club (d12, 3 uses)", "", 0)]
    assert "Stick · 1d8 [8]" in words(barrow.do("damage", dice=[8]))


def test_uses_are_spent_from_one_item_after_another(barrow):
    barrow.do("item add", name="4 Torch (3 uses)")
    barrow.do("item use", item="Torch")
    assert sorted(held(barrow, "uses_left", "count")) == [(2, 1), (3, 3)]
    barrow.do("item use", item="Torch", count=6)
    assert sorted(held(barrow, "uses_left", "count")) == [(0, 2), (2, 1), (3, 1)]
    barrow.do("item use", item="all torches")
    assert held(barrow, "uses_left", "count") == [(0, 4)]


def test_the_count_is_that_of_every_torch_however_worn(barrow):
    barrow.do("item add", name="3 Torch (3 uses)")
    barrow.do("item use", item="Torch")
    assert "Count 3 → 5" in words(edit(barrow, "Torch", "count", "5"))
    assert sorted(held(barrow, "uses_left", "count")) == [(2, 1), (3, 4)]
    edit(barrow, "Torch", "count", "2")
    assert held(barrow, "uses_left", "count") == [(3, 2)]


def test_a_card_counts_every_torch_however_worn(barrow):
    barrow.do("item add", name="2 Torch (3 uses)")
    barrow.do("item use", item="Torch")
    assert "Torch 2 → 3" in words(barrow.do("item add", name="Torch"))
    assert "Torch 3 → 2" in words(barrow.do("item drop", item="Torch (2/3 uses)"))
    assert held(barrow, "uses_left", "count") == [(3, 2)]


def test_more_uses_left_than_an_item_holds_are_refused(barrow):
    with pytest.raises(Refusal, match="cannot be 4 out of 3"):
        barrow.do("item add", name="Torch (4/3 uses)")


@pytest.mark.parametrize("count", [1, 3])
def test_undo_says_that_a_torch_has_its_use_back(barrow, count):
    barrow.do("item add", name="Torch (3 uses)", count=count)
    before = items_of(barrow)
    barrow.do("item use", item="Torch")
    assert undone(barrow) == ["Ysolde: Torch 2 → 3 uses"]
    assert items_of(barrow) == before


@pytest.mark.parametrize(
    ("field", "value", "said"),
    [
        ("damage", "d8", "Bow d8 → d6"),
        ("slots", "1", "Bow 1 → 2 slots"),
        ("notes", "warped", "Bow no longer “warped”"),
        ("count", "3", "Bow ×3 → ×1"),
    ],
)
def test_undo_names_the_figure_that_it_put_back(barrow, field, value, said):
    barrow.do("item add", name="Bow (d6, 2 slots)")
    edit(barrow, "Bow", field, value)
    assert undone(barrow) == [f"Ysolde: {said}"]
