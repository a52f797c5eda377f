"""Each button, menu and form that a release posted does its job, or else changes nothing and says so."""

import pytest
from sqlalchemy import select

from bot.demo.driver import Message
from bot.store.schema import documents, entries
from tests.flows.releases.expected import jobs_of
from tests.flows.releases.expected.job import FORM, RETIRED
from tests.support.releases import FIRST, KEPT, Scene, bookmark, each_release, read, since

SCENES = read(FIRST / "scenes.json")

each_scene = pytest.mark.parametrize(
    ("kept", "name"),
    [
        pytest.param(kept, name, id=f"{kept.name}-{name}")
        for kept in KEPT
        for name, scene in read(kept / "scenes.json").items()
        if scene["cards"]
    ],
)


@pytest.fixture
def database(kept):
    return kept / "scenes.sqlite"


async def use(scene, card, control, job):
    player = getattr(scene, job.by)
    if control is FORM:
        return await scene.submit(card, player, job.typed)
    posted = scene.post(card, player)
    return await (player.select(posted, control, *job.picks) if job.picks else player.click(posted, control))


async def assert_retired(scene, card, control, job):
    before = await stored_rows(scene)
    refusal = await use(scene, card, control, job)
    assert refusal.refused and refusal.private and "/pending" in refusal.text, (card, control)
    assert await stored_rows(scene) == before


async def stored_rows(scene):
    def read_rows(db):
        return set(db.execute(select(documents))), set(db.execute(select(entries)))

    return await scene.gm.table.bot.app.database.read(read_rows)


def offered(seen):
    menus = [menu for message in seen.messages for menu in message.menus]
    return [*seen.labels, *(option.label for menu in menus for option in menu.options)]


@each_scene
async def test_each_kept_control_does_its_job(table, database, kept, name):
    scene, jobs = Scene.of(table, kept, name), jobs_of(kept.name, name)
    controls = {(card, one) for card, held in scene.cards.items() for one in held.get("controls", [FORM])}
    assert set(jobs) == controls
    rewind = await bookmark(scene.gm)
    for (card, control), job in jobs.items():
        if job.says == RETIRED:
            await assert_retired(scene, card, control, job)
            continue
        done = await table.success(use(scene, card, control, job), job.faces)
        assert job.says in (done.result.modal["title"] if done.result.modal else done.text), (card, control)
        assert not job.offers or job.offers in offered(done), (card, control)
        await rewind()


@each_release
async def test_a_kept_side_panel_still_redraws_the_card_that_it_was_opened_from(table, database, kept):
    scene = Scene.of(table, kept, "stonetop camp")
    behind = int(scene.cards["line"]["controls"]["Pick"].split(":")[4])
    camp = scene.post("camp", scene.ann, behind)
    await scene.ann.pick(scene.post("line", scene.ann), "Pick", "Clear dazed")
    [redrawn] = [one for one in scene.ann.channel.history() if one.id == camp.messages[0].sent.id]
    assert "clears dazed" in Message(redrawn).text


@since("0.2.0")
async def test_and_so_does_adjust(table, database, kept):
    scene = Scene.of(table, kept, "stonetop rulings")
    rolled = scene.post_in_place("roll", scene.ann)
    await scene.gm.pick(scene.post("adjust", scene.gm), "Change it by", "+1")
    assert "+1 adjusted = 7" in scene.now(rolled).text


@since("0.2.0")
async def test_a_kept_pinned_card_is_still_kept_up_to_date(table, database, kept):
    scene = Scene.of(table, kept, "story")
    pinned = scene.post_in_place("pinned", scene.gm)
    await scene.ann.do("harm", amount="4")
    await table.wait()
    assert "Rhianna: HP 14/18" in scene.now(pinned).text


@since("0.2.0")
async def test_a_kept_refusal_reopens_its_form_as_it_was_typed(table, database, kept):
    scene = Scene.of(table, kept, "stonetop forms")
    form = await scene.gm.press(scene.post("refused", scene.gm), "Mend it")
    assert form.result.modal["components"][0]["component"]["value"].startswith("a very long way " * 11)


@since("0.2.0")
def test_every_shortcut_is_among_the_kept_ids(kept):
    ids = [
        custom_id.split(":")
        for scene in read(kept / "scenes.json").values()
        for card in scene["cards"].values()
        for custom_id in card.get("controls", {}).values()
    ]
    assert {name for _, verb, _, name, *_ in ids if verb == "p"} >= {
        *("history", "table", "delete", "forget", "cancel"),
        *("clock", "counter", "fight-next"),
    }
    assert {name for _, verb, _, name, *_ in ids if verb == "s"} >= {
        *("again", "reveal", "commands", "help", "sheet", "party", "pending", "notes", "camp"),
        *("table", "table-again", "outfit", "map", "tell"),
        *("page", "more", "form", "undo", "undo-instead", "recap", "foes", "fight-end", "initiative"),
        *("finish", "move", "at-home", "weather", "seasons-move"),
    }


def test_the_kept_ids_are_of_every_form():
    ids = {
        (scene, name, control): custom_id
        for scene, kept in SCENES.items()
        for name, card in kept["cards"].items()
        for control, custom_id in card.get("controls", {}).items()
    }
    shortcuts = {
        (verb, name) for _, verb, _, name, _ in (one.split(":", 4) for one in ids.values()) if verb in "sp"
    }
    assert {name for verb, name in shortcuts if verb == "p"} == {
        "history",
        "table",
        "delete",
        "forget",
        "cancel",
    }
    assert {name for verb, name in shortcuts if verb == "s"} == {
        *("again", "reveal", "commands", "help", "sheet", "party", "pending", "notes", "camp"),
        *("table", "table-again", "outfit", "map", "tell"),
    }
    assert ids["no campaign", "roll", "Roll again"] == "hv:s::again:::2d6+1"
    assert ids["journal", "harm", "Undo"] == "hv:u:8f5070d69d41:1456436831846400045::"
    assert ids["journal", "switch", "Sheet"] == "hv:s:8f5070d69d41:sheet::00000002000"
    assert ids["journal", "history", "Older"] == "hv:p:8f5070d69d41:history:::8"
    assert (
        ids["stonetop camp", "line", "Pick"]
        == "hv:a:c4287c3c24d7:00000008000bc668a00:1456436831846400207:pick:00000002000"
    )
