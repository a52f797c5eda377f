"""Creatures that are added or traded for by name, with the figures of Book I, p. 97."""

import pytest

from bot.core.refusal import Refusal
from bot.games.stonetop import autocomplete
from bot.games.stonetop.characters import creature_followers
from bot.games.stonetop.content.creature import AsFollower, all_creatures
from bot.games.stonetop.content.listed_gear import GEAR
from bot.games.stonetop.state import Follower
from tests.support.paper import FRIEND, GM, PLAYER, labels

LIVESTOCK = [
    ("Dog", 6, "d6", 1),
    ("Goat", 3, "d4", 1),
    ("Sheep", 3, "d4", 1),
    ("Pig", 6, "d4", 1),
    ("Donkey", 10, "d4+2", 2),
    ("Mule", 14, "d6+1", 3),
    ("Horse", 10, "d6+3", 3),
]


@pytest.mark.parametrize(("name", "hp", "damage", "value"), LIVESTOCK)
def test_a_beasts_name_fills_in_its_sheet(village, name, hp, damage, value):
    village.do("follower add", name=name.lower())
    beast = village[name]
    assert (beast.hp, beast.max_hp, beast.damage, beast.leader) == (hp, hp, damage, village["Rhianna"].id)
    assert beast.tags and beast.instinct and beast.eats == (name == "Dog")
    assert GEAR[name].item.value == creature_followers.value_of(all_creatures()[name.lower()]) == value


def test_a_named_beast_takes_its_kind_and_whatever_else_is_given(village):
    village.do("follower add", name="Bess", kind="hors", tags="swift, Large", hp=12, eats=True)
    bess = village["Bess"]
    assert (bess.max_hp, bess.damage, bess.eats) == (12, "d6+3", True)
    assert bess.tags == ["large", "powerful", "keen-nosed", "swift"]
    village.do("follower add", name="Mule", kind="none")
    assert (village["Mule"].max_hp, village["Mule"].tags) == (6, [])


def test_every_creature_that_can_follow_makes_a_sheet():
    for creature in all_creatures().values():
        if creature.follower:
            sheet = creature_followers.sheet_of(creature)
            assert Follower.model_validate(sheet.model_dump()).armor == creature.armor


def test_a_bought_dog_is_a_follower_and_a_second_dog_gets_a_name_of_its_own(village):
    for name in ("Dog", "Dog 2"):
        deal = village.do("trade", who=FRIEND, item="a dog", dice=[5, 6])
        assert deal.outcome == "Strong hit · 10" and "Buy as a follower" not in labels(deal)
        village.press(deal, "Buy it", by=FRIEND)
        assert (village[name].leader, village[name].owner) == (village["Caradoc"].id, FRIEND)
    assert village["Caradoc"].possessions == []
    village.do("undo", who=FRIEND)
    assert len(village.turn().campaign.all(Follower)) == 1


def test_livestock_is_bought_as_a_possession_or_as_followers(village):
    village.press(village.do("trade", item="donkey", dice=[6, 6]), "Buy it")
    assert [item.name for item in village["Rhianna"].possessions] == ["Donkey"]
    village.press(village.do("trade", item="3 goats", dice=[6, 6]), "Buy as a follower")
    assert [member.hp for member in village["Goat"].members] == [3, 3, 3]


@pytest.fixture
def tame_broodfather(monkeypatch):
    tame = all_creatures()["broodfather"].model_copy(update={"follower": AsFollower(cost="Grubs")})
    monkeypatch.setitem(all_creatures(), "broodfather", tame)


@pytest.mark.usefixtures("tame_broodfather")
def test_a_player_learns_nothing_of_a_creature_that_only_the_gm_knows(village):
    for suggest in (autocomplete.recruits, autocomplete.to_trade):
        assert "Broodfather" not in suggest(village.turn(PLAYER), {"character": "Rhianna"})
        assert "Broodfather" in suggest(village.turn(GM), {"character": "Rhianna"})
    with pytest.raises(Refusal) as refusal:
        village.do("follower add", name="Pet", kind="brood")
    assert "Broodfather" not in str(refusal.value)
    village.do("follower add", name="Broodfather")
    assert village["Broodfather"].max_hp == 6


@pytest.mark.usefixtures("tame_broodfather")
def test_a_gm_adds_or_trades_for_any_creature_that_can_follow(village):
    village.do("follower add", who=GM, name="Pet", kind="Broodfather", character="Rhianna")
    assert (village["Pet"].max_hp, village["Pet"].damage, village["Pet"].cost) == (12, "d8", "Grubs")
    assert "maw d10+2" in village["Pet"].notes
    deal = village.do("trade", who=GM, item="broodfather", value=2, character="Rhianna", dice=[6, 6])
    village.press(deal, "Buy it")
    assert village["Broodfather"].max_hp == 12


def test_a_glasbren_starts_with_the_loyalty_that_the_book_gives_her(village):
    village.do("follower add", who=GM, name="Glasbren", character="Caradoc")
    assert village["Glasbren"].loyalty == 2  # Book II, p. 366
