"""Every release opens what every earlier one wrote. tests/fixtures/make.py keeps the files."""

import tomllib

import discord
import pytest

from bot.common.archive.contents import FORMAT
from bot.common.kinds import kinds_of
from bot.core.documents import Document
from bot.core.turn import Actor
from bot.demo.driver import seen
from bot.store import migrate
from bot.store.engines import files
from bot.store.play import turns
from bot.store.play.campaigns import Place
from tests.fixtures.make import HERE, seats
from tests.fixtures.shapes import shapes
from tests.flows.releases.expected import rewritten_fields
from tests.support import evenings
from tests.support.files import exported
from tests.support.releases import KEPT, Scene, bookmark, each_release, read

each_evening = pytest.mark.parametrize(
    ("kept", "game"),
    [
        pytest.param(kept, game, id=f"{game}-{kept.name}")
        for kept in KEPT
        for game in read(kept / "buttons.json")
    ],
)


def holds(now, was):
    """Whether a value of today's has all that an old one had. Later versions may add fields."""
    if isinstance(was, dict):
        return isinstance(now, dict) and all(key in now and holds(now[key], was[key]) for key in was)
    if isinstance(was, list):
        return isinstance(now, list) and len(now) == len(was) and all(map(holds, now, was))
    return now == was


async def assert_whole(player, export):
    """The campaign, as today's rules read it, against the old file's own JSON."""
    app = player.table.bot.app
    place = Place(player.member.guild.id, (player.channel.id,))
    request = turns.Request(app.games, None, place, Actor(player.id))
    loaded = await app.database.read(
        lambda db: turns.query(db, request, lambda turn: turn.campaign.all(Document))
    )
    now = {one.id: one for one in loaded}
    assert now.keys() == {one["body"]["id"] for one in export["documents"]}
    for old in export["documents"]:
        document, rewritten = now[old["body"]["id"]], rewritten_fields(old["kind"], old["version"])
        assert document.kind == old["kind"]
        for field, value in old["body"].items():
            assert field in rewritten or holds(document.model_dump(mode="json")[field], value), (old, field)

    history = (await exported(player))["history"]
    assert len(history) - len(export["history"]) in (0, 1)  # an import makes an entry of its own
    for now, was in zip(history, export["history"], strict=False):
        assert holds(now, _with_ids_as_strings(_told(was))), (now, was)


def _with_ids_as_strings(value):
    """Formats 1 and 2 wrote Discord ids as numbers. No other number in a kept file is as long."""
    if isinstance(value, dict):
        return {key: _with_ids_as_strings(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_with_ids_as_strings(part) for part in value]
    if isinstance(value, int) and value > 2**53:
        return str(value)
    return value


def _told(entry):
    """An import drops what would undo a change to the setup."""
    setup = any(image["kind"] == "setup" for image in entry.get("images") or ())
    return {key: value for key, value in entry.items() if not (setup and key == "images")}


def scenes_of(table, kept):
    for name, scene in read(kept / "scenes.json").items():
        if (export := kept / "scenes" / f"{name.replace(' ', '-')}.json").exists():
            yield Scene(table, scene), export


class TestEvenings:
    @pytest.fixture
    def database(self, kept):
        return kept / "database.sqlite"

    @each_evening
    async def test_a_kept_database_opens_whole_and_its_posted_buttons_work(self, table, database, kept, game):
        table.dice.seed(2)
        gm, ann, _ = seats(table)[game]
        await assert_whole(gm, read(kept / f"{game}.json"))
        rewind = await bookmark(gm)
        for custom_id in read(kept / "buttons.json")[game]:
            view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id=custom_id))
            view.stop()
            card = await table.bot.get_channel(gm.channel.id).send(view=view)
            player = ann if custom_id.endswith(":STR") else gm  # a struggle rolls for whoever presses
            pressed = table.checked(seen(await player.member.click(card, custom_id=custom_id)))
            assert not pressed.refused
            await rewind()
        await evenings.play_on(gm, ann)

    @each_evening
    async def test_a_kept_export_imports_whole_and_plays_on(self, table, kept, game):
        table.dice.seed(2)
        gm, ann, _ = seats(table)[game]
        await gm.do("game import", file=("kept.json", (kept / f"{game}.json").read_bytes()))
        await assert_whole(gm, read(kept / f"{game}.json"))
        await gm.press(await gm.do("undo"), "Redo")
        assert await evenings.play_on(gm, ann) >= 2


class TestScenes:
    @pytest.fixture
    def database(self, kept):
        return kept / "scenes.sqlite"

    @each_release
    async def test_every_kind_of_document_opens_whole_from_a_database(self, table, database, kept):
        for scene, export in scenes_of(table, kept):
            await assert_whole(scene.gm, read(export))

    @each_release
    async def test_and_from_an_export(self, table, kept):
        for scene, export in scenes_of(table, kept):
            await scene.gm.do("game import", file=("kept.json", export.read_bytes()))
            await assert_whole(scene.gm, read(export))


@each_release
def test_the_scenes_hold_every_kind_of_document(kept):
    stored = {one["kind"] for file in kept.glob("scenes/*.json") for one in read(file)["documents"]}
    assert stored == read(kept / "shapes.json").keys()


def todays_shapes(table):
    return shapes(
        {kind: model for game in table.bot.app.games.values() for kind, model in kinds_of(game).items()}
    )


@each_release
async def test_any_change_to_a_documents_shape_raises_its_version(table, kept):
    now = todays_shapes(table)
    for kind, was in read(kept / "shapes.json").items():
        assert now[kind]["version"] > was["version"] or now[kind] == was, f"raise the version of {kind}"


async def test_a_released_version_is_kept_as_it_stands(table):
    """If this fails, raise the project's version: to x.y.z.dev0 until the release, and then keep it."""
    version = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text())["project"]["version"]
    if ".dev" in version:
        assert not (HERE / version.partition(".dev")[0]).exists()
        return
    assert KEPT[-1].name == version
    assert files.revision(KEPT[-1] / "database.sqlite") == migrate.revisions()[0]
    assert read(KEPT[-1] / "stonetop.json")["format"] == FORMAT
    assert read(KEPT[-1] / "buttons.json").keys() == evenings.GAMES.keys()
    assert read(KEPT[-1] / "shapes.json") == todays_shapes(table)
