"""A kept campaign upgrades alike from its database, from its export and from its undo images."""

import pytest

from bot.core.documents import Character, Document, Setup
from bot.core.turn import Actor
from bot.store.play.campaigns import Place
from tests.fixtures.make import seats
from tests.support.releases import KEPT, read

pytestmark = pytest.mark.parametrize(
    ("kept", "game"),
    [
        pytest.param(kept, game, id=f"{game}-{kept.name}")
        for kept in KEPT
        for game in read(kept / "buttons.json")
    ],
)


@pytest.fixture
def database(kept):
    return kept / "database.sqlite"


async def ask(player, question):
    app = player.table.bot.app
    place = Place(player.member.guild.id, (player.channel.id,))
    return await app.query(app.request(place, Actor(player.id)), question)


def documents_but_the_setup(turn):
    """An import rightly changes the setup, which holds the channels and the GMs."""
    documents = turn.campaign.all(Document)
    return {document.id: document.model_dump() for document in documents if not isinstance(document, Setup)}


def sheets_with_newest_images(turn):
    """Each live sheet, paired with the `after` side of the sheet's newest undo image."""
    newest_images = {}
    for entry in turn.journal.entries(limit=1000, secrets=True):
        for image in turn.journal.changes(entry) or ():
            newest_images.setdefault(image.key, image)
    pairs = []
    for sheet in turn.campaign.all(Character):
        _, after = turn.campaign.sides(newest_images[sheet.id])
        pairs.append((sheet, after))
    return pairs


async def test_an_export_upgrades_to_the_same_documents_as_its_database(table, database, kept, game):
    gm, _, _ = seats(table)[game]
    [importer] = table.elsewhere(gm)
    await importer.do("game import", file=("kept.json", (kept / f"{game}.json").read_bytes()))
    assert await ask(importer, documents_but_the_setup) == await ask(gm, documents_but_the_setup)


async def test_an_undo_image_upgrades_to_the_live_sheet_item_ids_included(table, database, game):
    gm, _, _ = seats(table)[game]
    pairs = await ask(gm, sheets_with_newest_images)
    assert pairs
    for sheet, imaged in pairs:
        assert imaged.model_dump() == sheet.model_dump()
