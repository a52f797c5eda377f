"""An upgrade step may read other documents. Loading, undo, import and erasure must all show it the same."""

import json
from dataclasses import replace

import pytest
from sqlalchemy import literal_column, select

from bot.app import erasure, upkeep
from bot.common import campaigns
from bot.common.undo import undo
from bot.core.card import Card
from bot.core.documents import Character, Document
from bot.core.game_parts import Sheets
from bot.core.items import CARRIED, Carrier, Item, derive_ids, kind_id
from bot.core.refusal import Refusal
from bot.core.tables.table import Row, Table
from bot.core.turn import Actor
from bot.store import jobs
from bot.store.play import documents, turns
from tests.support.desk import Desk
from tests.support.marbles import MARBLES

ANN = Actor(900_000_000_000_000_011, "Ann")
IMPORTED = 11  # the channel of an imported campaign


class OldKid(Character):
    kind = "marbles.kid"

    pocket: list[str] = []
    friend: int | None = None  # a user's id


class OldDen(Document):
    kind = "marbles.den"

    shelf: list[str] = []
    keeper: str = ""  # a sheet's id


class NewKid(Carrier):
    kind = OldKid.kind
    version = OldKid.version + 1

    pocket: list[Item] = []
    friend: int | None = None

    @property
    def item_lists(self):
        return {CARRIED: self.pocket}

    def forget(self, erased_user):
        if self.friend == erased_user.person:
            self.friend = None


class NewDen(Document):
    kind = OldDen.kind
    version = OldDen.version + 1

    shelf: list[Item] = []
    keeper_name: str = ""


def as_items(holder_id, item_names, campaign):
    """A name that is in the GM's `gear` table gets a kind."""
    listed = []
    tables = campaign.names(Table)
    if "gear" in tables:
        listed = [row.result for row in campaign.get(Table, tables["gear"]).rows]
    items = [{"name": name} for name in item_names]
    for item in items:
        if item["name"] in listed:
            item["kind"] = kind_id(item["name"])
    derive_ids(holder_id, CARRIED, items)
    return items


def upgrade_kid(kid, campaign):
    kid["pocket"] = as_items(kid["id"], kid["pocket"], campaign)
    return kid


def upgrade_den(den, campaign):
    den["shelf"] = as_items(den["id"], den["shelf"], campaign)
    den["keeper_name"] = campaign.get(NewKid, den.pop("keeper")).name
    return den


PARTS = [Sheets(create=None, glance=lambda turn, kid: f"{len(kid.pocket)} things")]
OLD = replace(MARBLES, documents=[OldKid, OldDen], parts=PARTS)
NEW = replace(
    OLD,
    documents=[NewKid, NewDen],
    upgrades={(OldKid.kind, OldKid.version): upgrade_kid, (OldDen.kind, OldDen.version): upgrade_den},
)


@pytest.fixture
async def desk(database_url):
    """An older release's campaign. Bo's last change dropped his Conker, and Ada is Ann's."""

    def set_the_scene(turn):
        turn.campaign.add(OldKid(name="Ada", owner=ANN.id))
        bo = turn.campaign.add(OldKid(name="Bo", pocket=["Conker", "Chalk", "String"], friend=ANN.id))
        turn.campaign.add(OldDen(id=OldDen.kind, shelf=["Conker"], keeper=bo.id))
        rows = [Row(low=1, high=1, result="Conker"), Row(low=2, high=2, result="Chalk")]
        turn.campaign.add(Table(name="gear", rows=rows))
        return Card("Scene")

    def drop_conker(turn):
        turn.campaign.all(OldKid)[-1].pocket.remove("Conker")
        return Card("Dropped")

    def start(db):
        return turns.start(db, desk.request(), OLD.key, lambda turn: campaigns.start(turn, "Yard", 10))

    async with Desk(database_url, OLD) as desk:
        await desk.database.write(start)
        await desk.play(set_the_scene)
        await desk.play(drop_conker)
        desk.game = NEW
        yield desk


def bos_items(turn):
    return turn.campaign.all(NewKid)[-1].pocket


def undo_the_drop(turn):
    [drop] = [entry for entry in turn.journal.entries(limit=10, secrets=True) if entry.title == "Dropped"]
    return undo.undo_number(turn, drop.number)


async def assert_the_drop_undoes(desk, live_items, channel=10):
    await desk.play(undo_the_drop, channel=channel)
    conker, *others = await desk.read(bos_items, channel)
    assert (conker.name, conker.kind) == ("Conker", "conker")
    assert others == live_items


async def forget_ann(desk):
    request = replace(desk.request(), actor=ANN)
    question = await erasure.ask(desk.app, request)
    await erasure.forget(desk.app, request, question.controls[0].argument)


async def test_an_old_undo_image_has_the_items_of_the_live_sheet(desk):
    live_items = await desk.read(bos_items)
    assert [(item.name, item.kind) for item in live_items] == [("Chalk", "chalk"), ("String", "")]
    await assert_the_drop_undoes(desk, live_items)


@pytest.mark.parametrize("history_first", [False, True])
async def test_an_old_export_has_the_items_of_the_live_campaign(desk, history_first):
    _, data = await desk.export()
    export = json.loads(data)
    if history_first:
        export = {"history": export.pop("history"), **export}
    await desk.import_campaign(json.dumps(export).encode(), IMPORTED)

    den = await desk.read(lambda turn: turn.campaign.one(NewDen), IMPORTED)
    assert den == await desk.read(lambda turn: turn.campaign.one(NewDen))
    assert (den.shelf[0].kind, den.keeper_name) == ("conker", "Bo")
    live_items = await desk.read(bos_items)
    assert await desk.read(bos_items, IMPORTED) == live_items
    await assert_the_drop_undoes(desk, live_items, IMPORTED)


async def test_a_fault_in_the_table_that_a_step_reads_is_found_in_the_table(desk):
    _, data = await desk.export()
    export = json.loads(data)
    [table] = [saved for saved in export["documents"] if saved["kind"] == Table.kind]
    table["body"]["rows"] = "none"
    with pytest.raises(Refusal, match="in the table gear"):
        await desk.import_campaign(json.dumps(export).encode(), IMPORTED)


async def test_erasure_upgrades_sheets_and_undo_images_as_loading_does(desk):
    live_items = await desk.read(bos_items)
    await forget_ann(desk)
    [bo] = await desk.read(lambda turn: turn.campaign.all(NewKid))
    assert bo.friend is None
    assert bo.pocket == live_items
    await assert_the_drop_undoes(desk, live_items)


async def test_erasure_waits_for_a_table_that_it_cannot_fetch_and_drops_no_undo_image(desk, monkeypatch):
    live_items = await desk.read(bos_items)

    def move_out(turn):
        turn.campaign.remove(turn.campaign.one(NewDen))
        return Card("The den is gone", undoable=False)

    await desk.play(move_out)  # This saves the sheets upgraded, so only undo images need the table.
    with monkeypatch.context() as patch:
        patch.setattr(documents, "_FETCH_BODY", select(literal_column("no_such_column")))
        await forget_ann(desk)
    [job] = await desk.database.read(jobs.unfinished)
    assert job.stage == jobs.Stage.ERASING_HISTORY

    await upkeep.Upkeep(desk.app).finish_jobs()
    await assert_the_drop_undoes(desk, live_items)
