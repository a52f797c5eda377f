"""An undo never takes a campaign past a limit, and an export from a release that allowed that imports."""

from dataclasses import replace

import pytest

from bot.common.story import clocks, notes
from bot.common.tables import importing
from bot.common.undo import undo
from bot.core import limits
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.tables.table import Table
from tests.support.marbles import MARBLES, shoot
from tests.support.paper import GM, Paper
from tests.support.paper_archive import export_of, imported
from tests.support.table_files import reading


@pytest.fixture
def paper(monkeypatch):
    monkeypatch.setattr(limits, "TABLES", 1)
    monkeypatch.setattr(limits, "NOTES", 1)
    monkeypatch.setattr(limits, "CLOCKS", 1)
    monkeypatch.setattr(limits, "SHEETS", 1)
    monkeypatch.setattr(limits, "OPEN_CHOICES", 2)
    monkeypatch.setattr(notes, "NOTES", replace(notes.NOTES, limit=1))
    monkeypatch.setattr(clocks, "CLOCKS", replace(clocks.CLOCKS, limit=1))
    return Paper(MARBLES)


def add_table(paper, name):
    paper.play(importing.keep, reading("Fog", name), None, by=GM)


def undo_entry(paper, number):
    return paper.play(undo.undo_number, number, by=GM)


def test_a_removed_table_does_not_come_back_to_a_full_campaign(paper):
    add_table(paper, "Omens")
    removal = paper.clock
    paper.do("table reset", name="Omens", who=GM)
    add_table(paper, "Rumours")
    with pytest.raises(Refusal, match="2 tables, and a campaign can hold 1"):
        undo_entry(paper, removal)
    paper.do("table reset", name="Rumours", who=GM)
    undo_entry(paper, removal)
    assert list(paper.turn().campaign.names(Table)) == ["Omens"]


@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize(("noun", "options"), [("note", {"text": "Deep."}), ("clock", {"size": 4})])
def test_public_and_secret_notes_and_clocks_each_keep_to_their_own_limit(paper, noun, options, secret):
    paper.do(f"{noun} add", name="Flood", secret=secret, who=GM, **options)
    removal = paper.clock
    paper.do(f"{noun} remove", name="Flood", who=GM)
    paper.do(f"{noun} add", name="Siege", secret=not secret, who=GM, **options)
    paper.do(f"{noun} add", name="Winter", secret=secret, who=GM, **options)
    with pytest.raises(Refusal, match="can hold 1"):
        undo_entry(paper, removal)
    paper.do(f"{noun} remove", name="Winter", who=GM)
    undo_entry(paper, removal)


def test_a_redo_does_not_bring_a_sheet_back_to_a_full_campaign(paper):
    paper.do("character create", name="Ada", archetype="Shooter")
    removal = paper.clock
    undo_entry(paper, removal - 1)
    paper.do("character create", name="Bo", archetype="Shooter")
    with pytest.raises(Refusal, match="2 sheets"):
        undo_entry(paper, removal)


def test_a_choice_that_comes_back_takes_the_place_of_the_oldest_other_choice(paper):
    paper.do("character create", name="Ada", archetype="Shooter")
    card = paper.play(shoot, None, dice=[4])
    [answered] = paper.turn().campaign.ids(Prompt)
    paper.press(card, "Aggie")
    last_answer = paper.clock
    paper.press(card, "Taw")
    for _ in range(2):
        paper.play(shoot, None, dice=[4])
    _, newest = paper.turn().campaign.ids(Prompt)
    undo_entry(paper, last_answer)
    assert paper.turn().campaign.ids(Prompt) == [answered, newest]


def test_a_campaign_that_is_already_past_a_limit_imports_and_can_still_undo(paper, monkeypatch):
    monkeypatch.setattr(limits, "TABLES", 2)
    add_table(paper, "Omens")
    add_table(paper, "Rumours")
    monkeypatch.setattr(limits, "TABLES", 1)
    _, bodies, _ = imported(MARBLES, export_of(paper))
    assert bodies.keys() == paper.stored.keys()
    paper.do("note add", name="The Maw", text="Deep.", who=GM)
    paper.do("undo", who=GM)


def test_a_campaign_that_no_import_would_take_is_not_exported(paper, monkeypatch):
    monkeypatch.setattr(limits, "TABLES", 3)
    for name in ("Omens", "Rumours", "Sights"):
        add_table(paper, name)
    monkeypatch.setattr(limits, "TABLES", 1)
    with pytest.raises(Refusal, match="too big to be imported again, as it holds more than 2 tables"):
        export_of(paper)
