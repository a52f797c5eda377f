"""`/season` asks before a costly slip, and changes nothing until the GM says yes."""

import pytest

from bot.common import prompts
from bot.core.events import Rolled, SeasonBegan
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from tests.support.paper import GM, labels

STRONG, MISS = [5, 5], [1, 1]
YES = "Change the season"


def season(village, dice=(), **options):
    return village.do("season", who=GM, dice=dice, **options)


@pytest.mark.parametrize("command", [("season", {}), ("move", {"name": "Seasons Change"})])
def test_winter_waits_for_the_harvest(village, command):
    season(village, MISS, to="autumn")
    before = village.state(prompts=False)
    name, options = command
    question = village.do(name, who=GM, **options)
    assert question.private and village.played.record is None and village.state(prompts=False) == before

    [harvest] = question.then
    assert not village.press(harvest, "Bring in the harvest", by=GM, dice=[3]).private
    winter = village.press(question, YES, by=GM, dice=[4, *STRONG])
    assert winter.announce and winter.then == []
    assert (village.steading.season, village.steading.surplus) == ("winter", 0)


def test_the_same_season_asks_and_the_first_spring_does_not(village):
    season(village, MISS, to="spring")
    assert village.noted(SeasonBegan)
    question = season(village, to="spring")
    assert labels(question) == [YES, "Cancel"]
    with pytest.raises(Refusal):
        village.press(question, YES)
    village.press(question, "Cancel", by=GM)
    assert village.played.record is None


def test_a_yes_keeps_the_commands_options_and_is_undone_as_the_season(village):
    season(village, [*MISS, 1], to="summer")
    before = village.state(prompts=False)
    question = season(village, to="summer", character="Rhianna", mode="advantage", bonus=2, adjust=3)
    village.press(question, YES, by=GM, dice=[1, 2, 3, 2])
    [roll] = village.noted(Rolled)
    assert (roll.who, roll.total) == (village["Rhianna"].id, 2 + 3 + 1 + 2)
    assert village.steading.surplus == 1 + (2 - 1 + 3)
    undone = village.do("undo", who=GM)
    assert village.state(prompts=False) == before and undone.then == []


def test_a_question_that_was_left_open_cannot_turn_the_season_later(village):
    season(village, MISS, to="spring")
    yes_button = season(village, to="spring").controls[0]
    season(village, [*MISS, 1])
    with pytest.raises(Refusal, match="no longer open"):
        village.play(prompts.answer, yes_button.prompt, Answer(yes_button.action), button=True, by=GM)
    assert village.steading.season == "summer"


def test_spring_asks_until_winters_second_consumption_can_be_paid(village):
    [due] = season(village, [1, *MISS], to="winter").then
    assert YES in labels(season(village))
    village.press(due, "Roll what is owed", by=GM, dice=[2])
    assert YES in labels(season(village))
    village.set_steading(surplus=2)
    season(village, MISS)
    assert (village.steading.season, village.steading.surplus) == ("spring", 0)


def test_a_bad_option_is_refused_before_any_question(village):
    season(village, MISS, to="autumn")
    with pytest.raises(Refusal, match="adjust"):
        season(village, to="autumn", adjust=1)
