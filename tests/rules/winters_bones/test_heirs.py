"""An heir, named at the death or afterwards."""

import pytest

from bot.games.winters_bones.state.world import Land
from tests.support.paper import FRIEND, GM, PLAYER

QUIET = 20  # on the encounters table


@pytest.fixture
def scout(village):
    """Xavier is alone at C3, with a rope."""
    village.do("item add", name="Rope")
    village.do("party", group="scouts")
    village.do("travel", to="C4, C3", dice=[QUIET, QUIET])
    return village


def place(paper, name):
    group = paper.mouse(name).group
    return group, paper.one(Land).camps[group]


@pytest.mark.parametrize("owner", [PLAYER, FRIEND, GM])
def test_a_dead_mouse_passes_its_gear_and_its_place_to_an_heir_made_afterwards(scout, owner):
    scout.do("character retire", name="Xavier", dead=True)
    scout.do("party", group="diggers", who=FRIEND)  # which must not make the map forget the scouts
    scout.born("Pip", owner=owner)
    before = scout.state()
    scout.do("character retire", name="Xavier", heir="Pip", who=PLAYER if owner == PLAYER else GM)
    pip, xavier = scout.mouse("Pip"), scout.mouse("Xavier")
    assert (scout.pack("Pip"), pip.supplies, pip.waxbits) == (["Rope"], 8, 20)
    assert (scout.pack("Xavier"), xavier.supplies, xavier.status) == ([], 0, "dead")
    assert place(scout, "Pip") == ("scouts", "C3")
    assert "nothing left" in scout.refusal("character retire", name="Xavier", heir="Pip")
    scout.do("undo", who=GM)
    assert scout.state() == before


def test_so_does_one_whose_heir_was_made_just_before(scout):
    scout.born("Pip")
    scout.do("character retire", name="Xavier", dead=True, heir="Pip")
    assert place(scout, "Pip") == ("scouts", "C3")


def test_the_heir_joins_the_group_wherever_it_has_got_to(scout):
    scout.do("travel", to="C4, C3", who=FRIEND, dice=[QUIET, QUIET])
    scout.do("party", group="scouts", who=FRIEND)
    scout.do("character retire", name="Xavier", dead=True)
    scout.do("travel", to="C2", who=FRIEND, dice=[QUIET])
    scout.born("Pip")
    scout.do("character retire", name="Xavier", heir="Pip")
    assert place(scout, "Pip") == ("scouts", "C2")


def test_an_old_companion_inherits_where_it_stands(scout):
    scout.do("character retire", name="Xavier", dead=True)
    scout.do("character retire", name="Xavier", heir="Casper", who=GM)
    assert (scout.pack("Casper"), place(scout, "Casper")) == (["Rope"], ("main", "C5"))


def test_only_its_player_or_a_gm_names_a_dead_mouses_heir(scout):
    scout.do("character retire", name="Xavier", dead=True)
    assert "not yours" in scout.refusal("character retire", name="Xavier", heir="Casper", who=FRIEND)
    assert "name an heir" in scout.refusal("character retire", name="Xavier")
