import pytest

from bot.common.tables.importing import keep
from bot.core.events import RolledDice
from bot.core.refusal import Refusal
from bot.core.tables.formats import read_file
from bot.games.stonetop.expedition.weather import starter_tables
from tests.support.paper import GM, PLAYER, labels, words


def press(village, card, label, dice, by=PLAYER):
    return village.press(card, label, dice=dice, by=by)


def weather(village, dice, by=PLAYER):
    return press(village, village.do("travel"), "Weather", dice, by)


def bring(village, name, text, secret=None):
    village.play(keep, read_file(name, text.encode()), secret, by=GM)


def test_the_starter_tables_have_the_books_odds():
    """The top of each row, and the roll that calls for another."""
    assert {
        table.name: ([row.high for row in table.rows], [row.low for row in table.rows if row.extra["later"]])
        for table in starter_tables()
    } == {
        "early spring weather": ([1, 3, 4, 6], [4]),
        "spring weather": ([1, 2, 4, 6], []),
        "summer weather": ([1, 2, 3, 5, 6], []),
        "early autumn weather": ([1, 2, 3, 5, 6], [3]),
        "autumn weather": ([1, 2, 3, 6], [3]),
        "winter weather": ([1, 2, 3, 4, 5, 6], []),
    }


@pytest.mark.parametrize(
    ("season", "worst", "end", "at_the_end"),
    [
        ("spring", "storm", "Early spring", "sleet"),
        ("summer", "whirlwinds", "Late summer", "thunder"),
        ("autumn", "sleet", "Early autumn", "thunder"),
        ("winter", "blizzard", "Late winter", "sleet"),
    ],
)
def test_the_weather_is_the_seasons(village, season, worst, end, at_the_end):
    village.set_steading(season=season)
    card = weather(village, [1])
    assert worst in words(card) and at_the_end in words(press(village, card, end, [1]))


def test_tors_blessing_rolls_twice(village):
    village.set_steading(season="winter", tors_blessing="yes")
    card = weather(village, [1, 6])
    assert "blizzard" in words(card) and "The sun is out" in words(card) and "Tor's blessing" in words(card)


def test_weather_on_the_turn_is_rolled_again_with_disadvantage(village):
    village.set_steading(season="autumn")
    later = press(village, weather(village, [3]), "Weather later", [6, 2])
    assert [one.total for one in village.noted(RolledDice)] == [2] and "Weather later" not in labels(later)


def test_an_old_button_rolls_for_the_season_that_it_is_now(village):
    card = weather(village, [1])
    village.set_steading(season="winter")
    assert "blizzard" in words(press(village, card, "Early spring", [1]))


def test_the_gm_replaces_one_table_or_all(village):
    bring(village, "Weather", "Fog\nFrogs")
    assert "Frogs" in words(weather(village, [2]))
    bring(village, "Spring Weather", "roll,result,later\n1,Ash,yes\n2,Sun,no")
    assert "Weather later" in labels(weather(village, [1]))
    assert "Weather later" not in labels(weather(village, [2]))


def test_a_secret_table_is_the_gms_to_roll(village):
    bring(village, "spring weather", "Fog\nFrogs", secret=True)
    with pytest.raises(Refusal):
        weather(village, [])
    assert weather(village, [2], by=GM).secret
