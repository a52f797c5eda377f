"""A maximum changes only when somebody sets the maximum."""

import pytest

from bot.core.refusal import Refusal
from bot.games.other.state import Adventurer
from tests.support.paper import GM


def score(paper, name, who="Ysolde"):
    sheet = paper.turn().any_character(Adventurer, who)
    [found] = [stored for stored in [sheet.hp, *sheet.stats] if stored.name == name]
    return found.value, found.most


@pytest.mark.parametrize(("field", "most"), [("HP", 4), ("STR", 12)])
@pytest.mark.parametrize("gain", [{"by": 20}, {"value": "+20"}, {"value": "full"}])
def test_a_gain_stops_at_the_maximum(barrow, field, most, gain):
    barrow.do("character set", field=field, value="0")
    barrow.do("character set", field=field, **gain)
    assert score(barrow, field) == (most, most)


@pytest.mark.parametrize("field", ["HP", "STR"])
@pytest.mark.parametrize("gain", [{"by": 1}, {"value": "13"}])
def test_going_past_the_maximum_is_refused_with_the_way_to_raise_the_maximum(barrow, field, gain):
    with pytest.raises(Refusal, match="raise the maximum"):
        barrow.do("character set", field=field, **gain)
    barrow.do("character set", field=field, value="13/13")
    assert score(barrow, field) == (13, 13)


def test_the_first_value_is_also_the_maximum(barrow):
    barrow.do("character create", name="Tam", archetype="Cook")
    for field in ("HP", "STR"):
        barrow.do("character set", field=field, value="7", character="Tam")
        assert score(barrow, field, "Tam") == (7, 7)


def test_a_lowered_stat_keeps_its_maximum_where_stats_are_added(blank):
    blank.do("character create", name="Ysolde", archetype="Cook", stats="STR 9/12")
    blank.do("character set", field="STR", by=1)
    assert score(blank, "STR") == (10, 12)


def test_heal_restores_a_stat_and_leaves_the_hp_alone(barrow):
    barrow.do("character set", field="STR", by=-9)
    barrow.do("character set", field="HP", value="1")
    barrow.do("heal", stat="str", amount="d6", dice=[4])
    assert score(barrow, "STR") == (7, 12)
    barrow.do("heal", stat="Strength", amount="20")
    assert score(barrow, "STR") == (12, 12)
    barrow.do("undo")
    barrow.do("heal", stat="STR")
    assert (score(barrow, "STR"), score(barrow, "HP")) == ((12, 12), (1, 4))


@pytest.mark.parametrize("options", [{"stat": "STR"}, {"stat": "CHA"}, {"stat": "STR", "character": "Ghoul"}])
def test_heal_refuses_a_stat_that_is_whole_or_unknown(barrow, options):
    barrow.do("foe add", name="Ghoul", hp=6, who=GM)
    with pytest.raises(Refusal):
        barrow.do("heal", amount="1", **options)
