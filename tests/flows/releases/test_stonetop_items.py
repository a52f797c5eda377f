"""Stonetop's items, and their history, from before items had ids and kinds."""

import pytest

from tests.support.releases import Scene, assert_reads, since


@pytest.fixture
def database(kept):
    return kept / "scenes.sqlite"


@since("0.1.0")
async def test_an_old_change_to_an_item_is_undone_after_the_item_is_renamed(table, database, kept):
    ann = Scene.of(table, kept, "stonetop sheets").ann
    await ann.do("item edit", item="bow", field="name", value="Yew")
    await assert_reads(ann, "undo", "Yew low ammo → full", change="Bow & arrows used")
    await assert_reads(ann, "undo", "−Cart", change="Item added")


@since("0.1.0")
async def test_an_old_item_has_its_kind_under_a_new_name(table, database, kept):
    ann = Scene.of(table, kept, "stonetop sheets").ann
    await ann.do("item edit", item="lamp", field="name", value="Glim")
    await ann.do("item add", name="Extra oil")
    await assert_reads(ann, "item use", "Glim 3 → 0 hours", "Extra oil 5 → 4 hours", item="lamp", count=4)
