"""The Die of Fate for a night in camp (Book I, p. 335)."""

import pytest

from bot.common.tables.importing import keep
from bot.core.events import RolledDice
from bot.core.refusal import Refusal
from bot.core.tables.formats import read_file
from bot.games.stonetop.gm.night_roll import starter_table
from tests.support.paper import GM, PLAYER


def night_card(village):
    return village.press(village.do("gm", who=GM), "Night in camp", by=GM)


def test_the_starter_table_has_the_books_odds():
    assert [(row.low, row.high) for row in starter_table().rows] == [(1, 1), (2, 2), (3, 3), (4, 5), (6, 6)]


@pytest.mark.parametrize(
    ("label", "dice", "kept"),
    [("Roll the night", [3], 3), ("Well prepared", [2, 5], 5), ("Ill prepared", [2, 5], 2)],
)
def test_the_gm_rolls_in_secret_by_how_well_the_camp_is_prepared(village, label, dice, kept):
    card = village.press(night_card(village), label, dice=dice, by=GM)
    assert card.secret and [event.total for event in village.noted(RolledDice)] == [kept]
    with pytest.raises(Refusal, match="Only a GM"):
        village.press(night_card(village), label, by=PLAYER)


def test_the_gms_own_table_replaces_the_starter_table(village):
    village.play(keep, read_file("night in camp", b"roll,result\n1-3,Wolves\n4-6,Stars"), None, by=GM)
    assert village.press(night_card(village), "Roll the night", dice=[2], by=GM).lines == ["Wolves"]
