"""Sheets that have left play give up their room, and a follower's sheet gives up its name."""

import pytest

from bot.core import limits
from bot.core.documents import Character
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.games.stonetop.game import STONETOP
from tests.support.paper import FRIEND, GM, Paper
from tests.support.paper_archive import export_of, imported

RANGER = {"archetype": "Ranger", "stats": "0 1 0 2 1 -1"}


@pytest.fixture
def paper():
    paper = Paper(STONETOP)
    paper.do("character create", name="Wenna", **RANGER)
    paper.do("character create", name="Bram", who=FRIEND, **RANGER)
    return paper


def statuses(paper):
    return {sheet.name: sheet.status for sheet in paper.turn().campaign.all(Character)}


def test_deleting_a_retired_sheet_makes_room(paper, monkeypatch):
    monkeypatch.setattr(limits, "SHEETS", 2)
    paper.do("character retire", name="Wenna")
    for options in (RANGER, {"archetype": "Ranger"}):  # Step by step is refused before the first step.
        with pytest.raises(Refusal, match="/character delete"):
            paper.do("character create", name="Sol", **options)
    paper.do("character delete", name="Wenna")
    paper.do("character create", name="Sol", **RANGER)
    assert statuses(paper) == {"Bram": "active", "Sol": "active"}


def test_a_full_campaign_can_still_bring_a_character_back(paper, monkeypatch):
    monkeypatch.setattr(limits, "SHEETS", 2)
    paper.do("character retire", name="Wenna")
    paper.do("character set", character="Wenna", field="status", value="active")
    assert statuses(paper)["Wenna"] == "active"


def test_only_a_whole_name_out_of_play_is_deleted_and_only_by_its_player_or_a_gm(paper):
    with pytest.raises(Refusal, match="in play"):
        paper.do("character delete", name="Wenna")
    paper.do("character retire", name="Wenna")
    with pytest.raises(Refusal, match="in full"):
        paper.do("character delete", name="Wen")
    with pytest.raises(Refusal, match="not yours"):
        paper.do("character delete", name="Wenna", who=FRIEND)
    paper.do("character delete", name="wenna", who=GM)
    assert list(statuses(paper)) == ["Bram"]


def test_nothing_refers_to_a_deleted_sheet_and_undo_brings_everything_back(paper):
    paper.do("follower add", name="Mule")
    paper.do("follower dismiss", follower="Mule")
    paper.do("forage", dice=[1, 1])
    paper.do("camp")
    wenna = paper.turn().any_character(Character, "Wenna")
    paper.do("character retire", name="Wenna", dead=True)
    before = paper.state()

    paper.do("character delete", name="Wenna")
    assert not [row.kind for row in paper.stored.values() if f'"{wenna.id}"' in row.body]
    assert [prompt.kind for prompt in paper.turn().campaign.all(Prompt)] == ["stonetop.camp"]
    for command in ("pending", "party", "history", "recap"):
        paper.do(command, who=GM)
    imported(STONETOP, export_of(paper))
    paper.do("undo")
    assert paper.state() == before


def test_each_new_mule_takes_the_name_of_the_last(paper):
    for _ in range(2):
        paper.do("follower add", name="Mule")
        paper.do("follower dismiss", follower="Mule")
    paper.do("follower add", name="Mule", who=FRIEND)
    mules = {name: status for name, status in statuses(paper).items() if "Mule" in name}
    assert mules == {"Mule (former)": "retired", "Mule (former 2)": "retired", "Mule": "active"}
    with pytest.raises(Refusal, match="already has a sheet"):
        paper.do("follower add", name="mule")
    paper.do("undo", who=FRIEND)
    assert statuses(paper)["Mule"] == "retired"


def test_renaming_takes_a_former_followers_name_but_never_a_characters(paper):
    long_name = "M" * limits.NAME
    paper.do("follower add", name=long_name)
    paper.do("follower dismiss", follower=long_name)
    paper.do("follower add", name="Pony")
    paper.do("character set", character="Pony", field="name", value=long_name)
    assert statuses(paper)[long_name] == "active"
    paper.do("character retire", name="Bram", who=FRIEND)
    with pytest.raises(Refusal, match="who is retired"):
        paper.do("follower add", name="Bram")
