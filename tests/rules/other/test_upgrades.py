"""Plain sheets and their undo images as 0.2.0 stored them, when items had no ids."""

import json
from dataclasses import replace

import pytest

from bot.common.undo import undo
from bot.core import limits
from bot.core.campaign import Change, Stored
from bot.games.other.state import Adventurer
from tests.support.paper import words


def old_item(name, **figures):
    return {"name": name, "count": 1, "slots": 1, "uses": 0, "used": 0, "damage": "", "notes": "", **figures}


def ysolde(barrow):
    return barrow.turn().any_character(Adventurer, "Ysolde")


def old_body(barrow, items):
    return json.dumps({**ysolde(barrow).model_dump(), "items": items})


def store_old_sheet(barrow, items):
    key = ysolde(barrow).id
    barrow.stored[key] = Stored(key, Adventurer.kind, "Ysolde", 2, old_body(barrow, items))


def store_old_change(barrow, before, after):
    """Put an entry of version 2 into the history, and return the entry's number."""
    barrow.do("item add", name="Placeholder")
    record = barrow.played.record
    image = Change(ysolde(barrow).id, Adventurer.kind, 2, old_body(barrow, before), old_body(barrow, after))
    barrow.journal.records[record.number] = replace(record, images=[image])
    store_old_sheet(barrow, after)
    return record.number


def wear(barrow):
    return [(item.name, item.count, item.uses_left) for item in ysolde(barrow).items]


def test_an_old_item_keeps_its_figures_and_always_gets_the_same_id(barrow):
    bow = old_item("Bow", count=2, slots=2, damage="d6", notes="yew")
    store_old_sheet(barrow, [bow, old_item("Rope")])
    first, second = ysolde(barrow).items
    assert first.model_dump(exclude={"id"}) == {**bow, "kind": "", "tracks": []}
    store_old_sheet(barrow, [old_item("Rope"), bow])
    assert ysolde(barrow).items == [second, first]


@pytest.mark.parametrize(
    ("used", "counts_and_uses_left"),
    [
        (0, [(3, 3)]),
        (1, [(2, 3), (1, 2)]),
        (3, [(2, 3), (1, 0)]),
        (4, [(1, 3), (1, 2), (1, 0)]),
        (8, [(1, 1), (2, 0)]),
        (9, [(3, 0)]),
    ],
)
def test_the_spent_uses_of_an_old_stack_go_to_one_item_after_another(barrow, used, counts_and_uses_left):
    store_old_sheet(barrow, [old_item("Torch", count=3, uses=3, used=used)])
    assert [(item.count, item.uses_left) for item in ysolde(barrow).items] == counts_and_uses_left


def test_a_full_inventory_of_worn_stacks_opens_whole(barrow):
    stacks = [old_item(f"Wand {number}", count=3, uses=3, used=4) for number in range(limits.ITEMS)]
    store_old_sheet(barrow, stacks)
    barrow.do("harm", amount="2")
    assert sum(item.count * item.uses_left for item in ysolde(barrow).items) == 5 * limits.ITEMS


@pytest.mark.parametrize("count", [1, 3])
def test_an_old_use_is_undone_after_a_later_change_to_the_sheet(barrow, count):
    torches = old_item("Torch", count=count, uses=3)
    number = store_old_change(barrow, [torches], [{**torches, "used": 1}])
    barrow.do("item add", name="Rope")
    assert "Torch 2 → 3 uses" in words(barrow.play(undo.undo_number, number))
    assert wear(barrow) == [("Torch", count, 3), ("Rope", 1, 0)]


def test_an_old_use_is_undone_after_the_item_is_renamed(barrow):
    number = store_old_change(barrow, [old_item("Torch", uses=3)], [old_item("Torch", uses=3, used=1)])
    barrow.do("item edit", item="Torch", field="name", value="Brand")
    barrow.play(undo.undo_number, number)
    assert wear(barrow) == [("Brand", 1, 3)]


@pytest.mark.parametrize(
    ("before", "after"), [(["Rope"], ["Rope", "Tent"]), (["Rope", "Tent"], ["Tent"]), (["Rope"], ["Cord"])]
)
def test_an_old_gain_loss_or_renaming_is_undone(barrow, before, after):
    store_old_change(barrow, [old_item(name) for name in before], [old_item(name) for name in after])
    barrow.do("undo")
    assert [item.name for item in ysolde(barrow).items] == before
