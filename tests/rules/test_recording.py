"""What a turn leaves in the history, decided with no database."""

import json
from dataclasses import replace

import pytest

from bot.core import recording
from bot.core.campaign import Stored
from bot.core.card import Card
from bot.core.prompt import Prompt
from bot.core.recording import BrokenRule
from bot.core.refusal import Refusal
from tests.support.dice import ScriptedDice
from tests.support.marbles import MARBLES, Kid, Stash
from tests.support.paper import GM, Paper


class Sketch(Prompt):
    kind = "marbles.sketch"
    draft = True


@pytest.fixture
def yard():
    paper = Paper(replace(MARBLES, documents=[*MARBLES.documents, Sketch]))
    paper.do("character create", name="Ada", archetype="Shooter")
    return paper


def win(turn):
    turn.controlled_character(Kid, None).marbles += 1


def roll(turn):
    turn.dice.roll(6)


def test_a_change_is_recorded_with_its_images_and_whom_it_is_about(yard):
    yard.do("character set", field="marbles", value="8")
    record = yard.played.record
    assert list(record.about.values()) == ["Ada"] and not record.guarded and yard.played.undo == "Undo"
    assert [
        (json.loads(image.before)["marbles"], json.loads(image.after)["marbles"]) for image in record.images
    ] == [(5, 8)]


def test_a_draft_is_saved_and_not_recorded(yard):
    yard.play(lambda turn: Sketch().open(turn).form("Sketch", "done", []))
    assert len(yard.played.changes) == 1 and yard.played.record is None


def test_what_touches_a_secret_is_the_gms_to_undo(yard):
    yard.do("season", who=GM, dice=[13])
    assert yard.played.record.guarded and not yard.played.record.secret
    assert yard.turn().campaign.one(Stash).hidden == 13


@pytest.mark.parametrize("deed", [win, roll])
def test_a_rule_that_opens_a_form_cannot_change_or_roll_anything(yard, deed):
    def rule(turn):
        deed(turn)
        return Sketch().open(turn).form("Sketch", "done", [])

    before = yard.state()
    with pytest.raises(BrokenRule):
        yard.play(rule, dice=[3])
    assert yard.state() == before


@pytest.mark.parametrize("deed", [win, roll, lambda turn: Sketch().open(turn)])
def test_nor_can_one_that_only_shows_something(yard, deed):
    with pytest.raises(BrokenRule):
        recording.read_only(yard.turn(dice=ScriptedDice(3)), deed)


@pytest.mark.parametrize(("kind", "version"), [("marbles.stash", 2), ("marbles.trophy", 1)])
def test_anything_from_a_newer_release_stops_every_rule_even_one_that_would_not_read_it(yard, kind, version):
    yard.stored[kind] = Stored(kind, kind, "", version, "{}")
    with pytest.raises(Refusal, match="newer Haversack"):
        yard.play(win)
    with pytest.raises(Refusal, match="newer Haversack"):
        recording.read_only(yard.turn(), lambda turn: Card("Nothing"))
