"""The camps, struggles, hunts and homecomings that earlier releases left open can still be finished."""

import json

import pytest

from bot.common.kinds import kinds_of
from bot.core.campaign import Campaign
from bot.games.stonetop.game import STONETOP
from tests.support.releases import Scene, assert_reads, each_release, read, since


@pytest.fixture
def database(kept):
    return kept / "scenes.sqlite"


def upgraded(kept, scene, kind):
    documents = read(kept / "scenes" / f"{scene}.json")["documents"]
    [old] = [document for document in documents if document["kind"] == kind]
    return Campaign(kinds_of(STONETOP)).parse(kind, old["version"], json.dumps(old["body"]))


@each_release
async def test_a_camp_shows_its_bill_once_more_and_then_rests(table, database, kept):
    scene = Scene.of(table, kept, "stonetop camp")
    bill = await scene.ann.press(scene.post("camp", scene.ann), "Rest")
    await assert_reads(scene.ann, "sheet", "HP 6/18")
    await scene.ann.press(bill, "Rest")
    await assert_reads(scene.ann, "sheet", "HP 15/18")


@each_release
async def test_a_rescued_roll_no_longer_says_that_it_marked_xp(table, database, kept):
    scene = Scene.of(table, kept, "stonetop road")
    rescued = await scene.gm.pick(scene.post("struggle", scene.gm), "out of a spot", "Rhianna")
    assert "so no XP" in rescued.text and "→" not in rescued.text


@since("0.2.0")
async def test_a_hunt_is_answered_from_pending(table, database, kept):
    scene = Scene.of(table, kept, "stonetop wilds")
    pending = await scene.ann.read_on(await scene.ann.do("pending"))
    hunted = await scene.ann.press(pending, "On the Hoof · Rhianna", faces=[4])
    assert "Provisions 0 → 4" in hunted.text


@each_release
def test_a_homecoming_keeps_its_triumph_its_questions_and_its_lines(kept):
    homecoming = upgraded(kept, "stonetop-homecoming", "stonetop.homecoming")
    assert (homecoming.triumphant, homecoming.clearing, homecoming.lost) == (True, 1, True)
    lines = [result.text for result in homecoming.log]
    assert lines == ["Back in Stonetop. All marks are cleared.", "Lost: one wagon."]
