"""The history of a plain sheet from before items had ids."""

import pytest

from tests.support.releases import Scene, assert_reads, since


@pytest.fixture
def database(kept):
    return kept / "scenes.sqlite"


@since("0.2.0")
async def test_kept_changes_to_items_can_be_undone(table, database, kept):
    ann = Scene.of(table, kept, "plain sheets").ann
    await ann.do("item edit", item="Torch", field="name", value="Brand")
    await assert_reads(ann, "undo", "Brand 2 → 3 uses", change="Use Torch")
    await assert_reads(ann, "undo", "−Bow", change="Add Bow")
    await assert_reads(ann, "sheet", "Brand (3/3 uses)", "Slots 1/10")
