"""Items on plain sheets, through Discord's commands and an export."""

from tests.fixtures.scenes.stage import barrow
from tests.support.files import exported, upload


def stored_items(export):
    sheets = [document for document in export["documents"] if document["kind"] == "other.adventurer"]
    return [sheet["body"]["items"] for sheet in sheets]


async def test_items_keep_their_ids_and_figures_through_an_export(table):
    gm, ann, bob = table.gm, table.ann, table.bob
    await barrow(gm, ann, bob)
    await ann.do("item add", name="Needle (d6)")
    await bob.do("item add", name="Needle (d12)")
    await bob.do("item give", item="Needle", to="Rhianna")
    await ann.do("item add", name="Rope", count=3)
    await ann.do("item edit", item="Rope", field="name", value="Good rope", count=2)
    assert "Needle (d6) or Needle (d12)" in await ann.refuse("damage", item="Needle")
    export = await exported(gm)

    there, _ = table.elsewhere(gm, ann)
    await there.do("game import", file=upload(export))
    rhiannas, caradocs = stored_items(await exported(there))
    assert [rhiannas, caradocs] == stored_items(export)
    assert [(item["name"], item["count"], item["damage"]) for item in rhiannas] == [
        ("Needle", 1, "d6"),
        ("Needle", 1, "d12"),
        ("Rope", 1, ""),
        ("Good rope", 2, ""),
    ]
