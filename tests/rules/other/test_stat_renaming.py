import pytest

from bot.core.refusal import Refusal
from bot.games.other.state import Adventurer, HouseRules
from tests.support.paper import GM


def name_stats(paper, typed):
    return paper.do("game set", setting="stats", value=typed, who=GM)


def stats_of(paper, name="Ysolde"):
    turn = paper.turn()
    stats = turn.any_character(Adventurer, name).stats_in_use(turn.campaign.one(HouseRules))
    return {stat.name: stat.figure for stat in stats}


def test_respelled_stats_keep_their_values_on_every_sheet(barrow):
    barrow.do("character set", field="STR", by=-3)
    barrow.do("character retire", name="Osk", who=GM)
    before = barrow.state()
    name_stats(barrow, "Willpower, Strength, Dexterity")
    assert stats_of(barrow) == {"Willpower": "14", "Strength": "9/12", "Dexterity": "9"}
    assert stats_of(barrow, "Osk") == {"Willpower": "10", "Strength": "8", "Dexterity": "15"}
    name_stats(barrow, "STR DEX WIL")
    assert barrow.state() == before
    barrow.do("undo", who=GM)
    assert stats_of(barrow)["Strength"] == "9/12"


@pytest.mark.parametrize(
    ("old", "new", "value"),
    [
        ("Strength", "STR", "3"),
        ("Agility", "AGL", "3"),
        ("Strenght", "Strength", "3"),
        ("Will", "Wits", "0"),
        ("Might", "Sight", "0"),
        ("Intelligence", "Intuition", "0"),
    ],
)
def test_a_players_own_spelling_follows_the_gms_only_if_both_are_one_word(blank, old, new, value):
    blank.do("character create", name="Ysolde", archetype="Cook", stats=f"{old} 3")
    name_stats(blank, new)
    assert stats_of(blank) == {new: value}


def test_a_name_that_fits_two_stats_takes_neither_until_the_gm_says_which(blank):
    blank.do("character create", name="Ysolde", archetype="Cook", stats="Intellect 3, Intuition 5")
    name_stats(blank, "INT")
    assert stats_of(blank) == {"INT": "0"}
    name_stats(blank, "Intuition = INT")
    assert stats_of(blank) == {"INT": "5"}


def test_a_stat_takes_a_wholly_new_name_in_its_place(barrow):
    name_stats(barrow, "DEX = Sleight of Hand")
    assert list(stats_of(barrow).items()) == [("STR", "12"), ("Sleight of Hand", "9"), ("WIL", "14")]
    with pytest.raises(Refusal, match="a stat already"):
        name_stats(barrow, "STR = WIL")


def test_a_new_stat_cannot_take_a_counters_name(barrow):
    barrow.do("counter", name="Luck", value=2)
    with pytest.raises(Refusal, match="counter called Luck"):
        name_stats(barrow, "+luck")
