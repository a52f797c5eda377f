"""A sheet holds 20 stats. HP and armor are not stats."""

from string import ascii_lowercase

import pytest

from bot.core.refusal import Refusal
from bot.games.other.state import HouseRules
from bot.games.other.typed_stats import read_scores

WITH_AND_WITHOUT_HP_AND_ARMOR = pytest.mark.parametrize("others", [[], ["HP 4"], ["HP 4", "Armor 1"]])


def typed_stats(count):
    return [f"Skill{letter} 1" for letter in ascii_lowercase[:count]]


@WITH_AND_WITHOUT_HP_AND_ARMOR
def test_20_stats_are_read(others):
    scores = read_scores(", ".join(typed_stats(20) + others), HouseRules())
    assert len(scores) == 20 + len(others)


@WITH_AND_WITHOUT_HP_AND_ARMOR
@pytest.mark.parametrize("count", [21, 22])
def test_more_than_20_stats_are_refused(count, others):
    with pytest.raises(Refusal, match="holds 20 stats"):
        read_scores(", ".join(typed_stats(count) + others), HouseRules())
