"""The Fill in form of a sheet that was made without its stats."""

import pytest

from bot.core.refusal import Refusal
from bot.games.other.game import OTHER
from bot.games.other.state import Adventurer
from tests.support.paper import FRIEND, GM, Paper


@pytest.fixture
def paper():
    paper = Paper(OTHER)
    paper.do("game set", setting="stats", value="STR DEX WIL", who=GM)
    return paper


def figures(paper):
    tam = paper.turn().any_character(Adventurer, "Tam")
    return {stat.name: stat.value for stat in tam.stats}, tam.hp.value, tam.hp.most, tam.armor


def test_one_form_fills_in_the_sheet_and_an_empty_blank_changes_nothing(paper):
    made = paper.do("character create", name="Tam", archetype="Cook")
    paper.fill(paper.press(made, "Fill in"), {"stats": "12 9 14", "HP": "4", "Armor": "1"})
    assert figures(paper) == ({"STR": 12, "DEX": 9, "WIL": 14}, 4, 4, 1)
    paper.fill(paper.press(made, "Fill in"), {"stats": "dex 10"})
    assert figures(paper) == ({"STR": 12, "DEX": 10, "WIL": 14}, 4, 4, 1)
    paper.do("undo")
    assert figures(paper) == ({"STR": 12, "DEX": 9, "WIL": 14}, 4, 4, 1)


@pytest.mark.parametrize(
    "typed", [{}, {"stats": "12 9"}, {"HP": "-1"}, {"HP": "lots"}, {"HP": "d6"}, {"Armor": "1 2 3 4"}]
)
def test_what_cannot_be_read_is_refused(paper, typed):
    form = paper.press(paper.do("character create", name="Tam", archetype="Cook"), "Fill in")
    with pytest.raises(Refusal):
        paper.fill(form, typed)


def test_another_player_cannot_fill_in_the_sheet(paper):
    made = paper.do("character create", name="Tam", archetype="Cook")
    with pytest.raises(Refusal):
        paper.press(made, "Fill in", by=FRIEND)
