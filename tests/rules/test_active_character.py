"""A player's active character changes only when the player chooses, has no other, or names an heir."""

import pytest

from bot.common import characters
from bot.core.documents import Character
from tests.support.marbles import MARBLES
from tests.support.paper import FRIEND, GM, PLAYER, Paper, words


@pytest.fixture
def yard():
    paper = Paper(MARBLES)
    create(paper, "Ada")
    return paper


def create(yard, name, player=PLAYER, by=None):
    return yard.play(characters.create, name, "Shooter", None, player, by=by or player)


def active(yard, player=PLAYER):
    return yard.turn(player).any_character(Character, None).name


@pytest.mark.parametrize("maker", [PLAYER, GM])
def test_a_second_character_does_not_take_the_players_harm(yard, maker):
    create(yard, "Cy", by=maker)
    assert "still Ada" in words(yard.played.reply)
    yard.do("harm", amount="2")
    assert {kid.name: kid.scrapes for kid in yard.turn().own(Character)} == {"Ada": 2, "Cy": 0}
    yard.do("character switch", name="Cy")
    create(yard, "Di", by=maker)
    assert active(yard) == "Cy"


def test_a_character_who_is_handed_over_stays_behind_the_players_own(yard):
    create(yard, "Bo", FRIEND)
    create(yard, "Cy", FRIEND)
    newcomer = FRIEND + 1
    yard.play(characters.assign, "Cy", newcomer, by=GM)
    yard.play(characters.assign, "Ada", newcomer, by=GM)  # Ada is older than Cy.
    assert (active(yard, newcomer), active(yard, FRIEND)) == ("Cy", "Bo")


def test_a_character_who_comes_back_does_not_push_the_successor_aside(yard):
    create(yard, "Cy")
    yard.do("character retire", name="Ada")
    assert active(yard) == "Cy" and "now plays Cy" in words(yard.played.reply)
    yard.do("character set", character="Ada", field="status", value="active", who=GM)
    assert active(yard) == "Cy"


@pytest.mark.parametrize("died_first", [False, True])
def test_an_heir_becomes_active_and_undo_takes_that_back(yard, died_first):
    create(yard, "Cy")
    if died_first:
        yard.do("character retire", name="Ada", dead=True)
    create(yard, "Di")
    active_before = active(yard)
    yard.do("character retire", name="Ada", dead=True, heir="Di")
    assert active(yard) == "Di"
    yard.do("undo")
    assert active(yard) == active_before != "Di"


def test_another_players_heir_or_a_second_characters_heir_changes_nobodys_active_character(yard):
    for name, player in (("Cy", PLAYER), ("Di", PLAYER), ("Bo", FRIEND), ("Eve", FRIEND)):
        create(yard, name, player)
    yard.do("character retire", name="Cy", heir="Di")
    assert active(yard) == "Ada"
    yard.do("character retire", name="Ada", heir="Eve")
    assert (active(yard), active(yard, FRIEND)) == ("Di", "Bo")
