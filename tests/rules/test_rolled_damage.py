"""Rolled damage stores facts, and draws its card from them."""

import pytest

from bot.common import prompts
from bot.common.fights import wounds
from bot.common.fights.state import Fight
from bot.core.documents import Character
from bot.games.other.game import OTHER
from tests.support.paper import GM, Paper, words


@pytest.fixture
def crypt():
    """Ysolde against three wights, each with 17 HP and 2 armor."""
    paper = Paper(OTHER)
    paper.do("character create", name="Ysolde", archetype="Fletcher")
    paper.do("foe add", who=GM, name="Wight", count=3, hp=17, armor=2)
    return paper


def test_the_open_card_follows_a_renamed_character_and_a_renamed_foe(crypt):
    crypt.do("damage", item="d6", target="Wight 1-2", dice=[2, 5])
    crypt.do("character set", field="name", value="Isa")
    crypt.do("foe set", who=GM, foe="Wight 2", field="name", value="Old King")
    assert words(prompts.pending(crypt.turn())).splitlines() == [
        "1 unhurt, 1 hurt",
        "Damage · Isa",
        "Wight 1: unhurt",
        "Old King: hurt",
        "Wight 1: 1d6 [2] = 2 damage",
        "Old King: 1d6 [5] = 5 damage",
    ]


def test_a_foe_that_has_left_the_fight_is_still_named(crypt):
    crypt.do("damage", item="d6", target="Wight 1-2", dice=[2, 5])
    crypt.do("foe remove", who=GM, foe="Wight 2")
    assert "Wight 2: hurt" in words(prompts.pending(crypt.turn()))


def test_the_stored_prompt_holds_no_name_of_a_character_and_no_figure_of_a_foe(crypt):
    crypt.do("damage", item="d6", target="Wight 1-2", dice=[2, 5])
    campaign = crypt.turn().campaign
    [damage] = campaign.all(wounds.Damage)
    [ysolde] = campaign.all(Character)
    first, second, _ = campaign.one(Fight).foes
    assert damage.model_dump(exclude={"id", "slot"}, exclude_defaults=True) == {
        "characters": [ysolde.id],
        "amount": 2,
        "roll": {"dice": "d6", "faces": [2]},
        "dice": "d6",
        "hits": [
            {"wound": {"foe": first.id, "name": "Wight 1", "state": "unhurt"}},
            {
                "wound": {"foe": second.id, "name": "Wight 2", "state": "hurt"},
                "roll": {"dice": "d6", "faces": [5]},
            },
        ],
    }
    assert (first.hp_left, second.hp_left) == (17, 14)
