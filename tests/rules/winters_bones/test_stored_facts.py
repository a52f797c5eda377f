"""An open choice stores facts, and words its card from them each time that it is shown."""

import pytest

from bot.common.fights.state import Fight
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.text import plain
from tests.support.dice import SeededDice
from tests.support.paper import FRIEND, GM, words


def a_deal(paper):
    paper.write("Xavier", waxbits=20)
    return paper.do("buy", item="Lantern", barter=True, upper_hand=True, dice=[19, 1])


def an_echo(paper):
    paper.do("season", to="winter", who=GM, dice=SeededDice(1))
    return paper.do("echo", character="Xavier", who=GM, dice=[2, 1])


def a_vanishing(paper):
    return paper.do("calling coup")


def a_plunging_strike(paper):
    paper.write("Xavier", calling="Wire Runner")
    paper.do("foe add", who=GM, name="Rat", hp=20)
    return paper.do("calling coup", weapon="2d4+1", dice=[7, 2, 3])


def a_camp(paper):
    return paper.do("camp")


def a_new_mouse(paper):
    panel = paper.do("character create", name="Pip", archetype="Palefur", dice=[4, 4, 4, 1])
    return paper.press(panel, "Dexterity", dice=[2, 2, 2, 2])


def shown_now(paper):
    turn = paper.turn()
    [prompt] = turn.campaign.all(Prompt)
    return prompt.model_dump_json(), prompt.show(turn)


@pytest.mark.parametrize("choice", [a_deal, an_echo, a_vanishing, a_plunging_strike, a_camp, a_new_mouse])
def test_a_choice_stores_no_line_and_draws_the_same_card_again(pair, choice):
    posted = choice(pair)
    stored, shown = shown_now(pair)
    assert words(shown) == words(posted)
    assert plain(stored) == stored and "Xavier" not in stored
    assert [line for line in posted.lines if line and line in stored] == []


@pytest.mark.parametrize("choice", [a_deal, an_echo, a_vanishing, a_plunging_strike, a_camp])
def test_a_choice_calls_a_renamed_mouse_by_its_new_name(pair, choice):
    posted = choice(pair)
    pair.do("character set", field="name", value="Bramble")
    assert words(shown_now(pair)[1]) == words(posted).replace("Xavier", "Bramble")


def test_renaming_a_mouse_does_not_make_a_new_bill(pair):
    panel = a_camp(pair)
    pair.do("character set", field="name", value="Bramble")
    assert pair.press(panel, "Rest", dice=[1, 1]).title.startswith("Rest")


def test_a_plunging_strike_adds_its_die_to_the_weapons_dice(pair):
    card = pair.press(a_plunging_strike(pair), "Apply to Rat")
    assert "d12 [7] + 2d4 [2, 3] + 1 = 13" in words(card)
    assert pair.one(Fight).foes[0].hp_left == 7


def test_a_coups_choice_closes_if_the_calling_changes(pair):
    choice = pair.do("calling coup", who=FRIEND)
    pair.write("Casper", calling="Deepsinger")
    with pytest.raises(Refusal, match="Calling has changed"):
        pair.press(choice, "Set it alight", by=FRIEND)
