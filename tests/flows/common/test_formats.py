"""Every release opens what every earlier one wrote. tests/fixtures/make.py keeps the files."""

import json
import shutil
from datetime import UTC, datetime

import discord
import pytest

from bot.core.campaign import Campaign
from bot.core.common.archive import FORMAT
from bot.demo.driver import seen
from bot.store import backups, files, migrate
from bot.store.database import Database
from tests.fixtures.make import HERE, seats
from tests.support import evenings
from tests.support.files import exported

KEPT = sorted(
    (file.parent for file in HERE.glob("*/database.sqlite")),
    key=lambda folder: [int(part) for part in folder.name.split(".")],
)
each_release = pytest.mark.parametrize("kept", KEPT, ids=lambda folder: folder.name)
each_game = pytest.mark.parametrize("game", evenings.GAMES)


@pytest.fixture
async def settings(settings, request, tmp_path, monkeypatch):
    """For a test that takes `opened`, the bot starts on the kept database, as it would after an upgrade."""
    if "opened" in request.fixturenames:
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(
            "bot.store.pruning.UNDO_LASTS", datetime.now(UTC) - datetime(2000, 1, 1, tzinfo=UTC)
        )
        old, database = request.getfixturevalue("kept") / "database.sqlite", Database(settings.database_url)
        if database.file:
            shutil.copy(old, database.file)
        else:
            await backups.restore(database, old)
            await database.close()
    return settings


@pytest.fixture
def opened(table):
    table.dice.seed(2)
    return seats(table)


def today(table, export):
    """An export's documents and undo images as today's models, and what its history says."""
    shelf = Campaign(table.bot.runner.games[export["game"]].kinds)

    def model(one, part):
        return one[part] and shelf.parse(one["kind"], one["version"], json.dumps(one[part]))

    documents = [model(one, "body") for one in export["documents"] if one["kind"] != "setup"]
    images = [
        (model(one, "before"), model(one, "after"))
        for entry in export["history"]
        for one in entry.get("images") or ()
    ]
    said = [(one["title"], one.get("text")) for one in export["history"] if "Import" not in one["title"]]
    return documents, images, said


@each_release
@each_game
async def test_a_kept_database_opens_whole_and_its_posted_buttons_work(table, opened, kept, game):
    gm, ann, _ = opened[game]
    assert today(table, await exported(gm)) == today(table, json.loads((kept / f"{game}.json").read_bytes()))

    answered = 0
    for custom_id in json.loads((kept / "buttons.json").read_text())[game]:
        view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id=custom_id))
        view.stop()
        card = await table.bot.get_channel(gm.channel.id).send(view=view)
        answered += not table.checked(seen(await gm.member.click(card, custom_id=custom_id))).refused
    assert answered >= 2  # one answer may close another choice
    await evenings.play_on(gm, ann)


@each_release
@each_game
async def test_a_kept_export_imports_whole_and_plays_on(table, kept, game):
    table.dice.seed(2)
    gm, ann, _ = seats(table)[game]
    data = (kept / f"{game}.json").read_bytes()
    await gm.do("game import", file=("kept.json", data))
    assert today(table, await exported(gm)) == today(table, json.loads(data))
    await gm.press(await gm.do("undo"), "Redo")
    assert await evenings.play_on(gm, ann) >= 2


async def test_the_newest_fixtures_are_in_todays_formats(table):
    """If this fails, raise the project's version and run `python -m tests.fixtures.make`."""
    assert files.revision(KEPT[-1] / "database.sqlite") == migrate.revisions()[0]
    for game in evenings.GAMES:
        export, kinds = (
            json.loads((KEPT[-1] / f"{game}.json").read_bytes()),
            table.bot.runner.games[game].kinds,
        )
        assert export["format"] == FORMAT
        assert all(one["version"] == kinds[one["kind"]].version for one in export["documents"])
