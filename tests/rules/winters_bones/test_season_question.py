"""`/season` asks first when the command may be a slip."""

import pytest

from bot.core.refusal import Refusal
from bot.games.winters_bones.characters.deep import Ageing
from bot.games.winters_bones.state.world import Calendar
from tests.support.dice import SeededDice
from tests.support.paper import FRIEND, GM, words

HIGH = [6, 6, 5] * 9  # ages nobody


def roll_season(paper, **options):
    return paper.do("season", who=GM, dice=SeededDice(1), **options)


@pytest.mark.parametrize("season", ["summer", "winter"])
def test_the_same_season_again_changes_nothing_until_the_gm_says_yes(pair, season):
    roll_season(pair, to=season)
    before = pair.state(prompts=False)
    question = pair.do("season", to=season, who=GM)
    assert pair.state(prompts=False) == before
    with pytest.raises(Refusal):
        pair.press(question, "Go ahead")

    pair.press(question, "Go ahead", by=GM, dice=SeededDice(2))
    assert pair.played.record.dice
    with pytest.raises(Refusal):
        pair.press(question, "Go ahead", by=GM)
    pair.do("undo", who=GM)
    assert pair.state(prompts=False) == before


def test_winter_asks_while_a_mouse_has_yet_to_age_and_the_ageing_stays_owed(pair):
    roll_season(pair, to="winter")
    pair.press(roll_season(pair), "Age Xavier", dice=HIGH)
    question = pair.do("season", who=GM)
    assert "Casper" in words(question) and "Xavier" not in words(question)
    assert pair.one(Calendar).season == "summer"

    pair.press(question, "Go ahead", by=GM, dice=SeededDice(1))
    assert pair.one(Calendar).season == "winter"
    assert len(Ageing.owed_to(pair.turn(), pair.mouse("Casper"))) == 1


def test_nothing_is_asked_once_every_living_mouse_has_aged(pair):
    roll_season(pair, to="winter")
    pair.press(roll_season(pair), "Age Xavier", dice=HIGH)
    pair.do("character retire", name="Casper", dead=True, who=FRIEND)
    roll_season(pair)
    assert pair.one(Calendar).season == "winter"


def test_summer_asks_while_an_echos_reroll_is_owed(pair):
    roll_season(pair, to="winter")
    pair.do("echo", character="Xavier", who=GM, dice=[2, 1])
    pair.press(pair.do("season", who=GM), "Cancel", by=GM)
    assert pair.one(Calendar).season == "winter"


def test_an_old_question_cannot_roll_a_later_season(pair):
    roll_season(pair)
    question = pair.do("season", to="summer", who=GM)
    pair.do("game set", setting="season", value="winter", who=GM)
    with pytest.raises(Refusal):
        pair.press(question, "Go ahead", by=GM)
