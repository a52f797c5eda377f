"""Leaving goods in a settlement, and taking them out."""

import pytest

from bot.core.refusal import Refusal
from bot.games.winters_bones.state.stores import Stores
from bot.games.winters_bones.state.world import Land
from tests.support.dice import SeededDice
from tests.support.inventories import choose
from tests.support.paper import FRIEND, GM, offered, words


def stored(paper, hex_name="C5"):
    return paper.one(Stores).contents(hex_name)


def leave(paper, goods, **options):
    paper.do("item add", name=goods, **options)
    paper.do("item give", item=goods, to="Home", **options)


def test_a_store_holds_more_of_a_resource_than_a_mouse_can_take(village):
    leave(village, "20 Timber")
    leave(village, "15 Timber", who=FRIEND)
    assert stored(village) == {"Timber": 35} and village.pack("Xavier") == []
    assert "at most 20" in village.refusal("item take", item="all timber")
    village.do("item take", item="timber", count=20)
    assert stored(village) == {"Timber": 15} and village.mouse("Xavier").slots_used == 1


def test_an_item_keeps_its_id_and_figures_in_a_store(village):
    village.do("item add", name="Needle (d8, broken)")
    needle = village.item("Xavier", "Needle")
    village.do("item give", item="Needle", to="c5")
    village.do("item take", item="needle", who=FRIEND)
    assert village.item("Casper", "Needle") == needle and stored(village) == {}


@pytest.mark.parametrize(("counter", "carried"), [("Supplies", 10), ("Waxbits", 20)])
def test_supplies_and_waxbits_can_be_stored(village, counter, carried):
    village.do("item give", item=counter, count=6, to="Home")
    assert "too few" in village.refusal("item take", item=counter, count=7)
    village.do("item take", item=counter, count=4, who=FRIEND)
    assert stored(village) == {counter: 2}
    assert getattr(village.mouse("Casper"), counter.lower()) == carried + 4


def test_a_mouse_must_stand_in_the_settlement(village):
    leave(village, "Rope")
    village.do("travel", to="C4", dice=[1])
    village.refusal("item take", item="Rope")
    village.refusal("item give", item="Supplies", to="Home")
    assert stored(village) == {"Rope": 1}


def test_a_mouse_outranks_a_settlement_unless_the_settlement_is_named_in_full(village):
    village.do("map set", hex="C5", name="Caspergate", who=GM)
    village.do("item give", item="Supplies", to="Casp")
    village.do("item give", item="2 Supplies", to="Caspergate")
    assert village.mouse("Casper").supplies == 11 and stored(village) == {"Supplies": 2}


def test_undo_cannot_bring_back_goods_that_a_friend_has_taken(village):
    leave(village, "Rope")
    village.do("item take", item="Rope", who=FRIEND)
    village.refusal("undo")
    village.do("undo", who=FRIEND)
    village.do("undo")
    assert (village.pack("Xavier"), village.pack("Casper"), stored(village)) == (["Rope"], [], {})


def test_arrival_the_map_and_winter_show_the_store_and_its_mousepower(village):
    leave(village, "7 Timber")
    village.do("map set", hex="C5", mousepower=12, who=GM)
    village.do("travel", to="C4", dice=[1])
    arrival = village.do("travel", to="C5", dice=[1])
    [winter] = village.do("season", to="winter", who=GM, dice=SeededDice(1)).then
    for card in (arrival, village.do("map show"), winter):
        assert "Timber 7 · Mousepower 12" in words(card)


def test_goods_outlast_their_settlement_and_their_map(village):
    leave(village, "2 Rope")
    village.do("map set", hex="C5", settlement="none", who=GM)
    village.do("item take", item="Rope")
    village.do("map generate", who=GM, dice=SeededDice(1))
    assert stored(village, village.one(Land).camps["main"]) == {"Rope": 1}


def test_the_inventorys_give_button_offers_the_store_at_hand(village):
    village.do("item add", name="7 Timber")
    for goods, amount in (("Timber", "5"), ("Supplies", "All 10")):
        amounts = village.pick(village.press(choose(village, goods), "Give"), "Give to", "Home")
        village.pick(amounts, "How many", amount)
    assert stored(village) == {"Timber": 5, "Supplies": 10} and village.pack("Xavier") == ["Timber ×2"]


def test_an_inventorys_card_stores_nothing_once_the_mouse_has_left(village):
    amounts = village.pick(village.press(choose(village, "Waxbits"), "Give"), "Give to", "Home")
    village.do("travel", to="C4", dice=[1])
    with pytest.raises(Refusal, match="only in a settlement"):
        village.pick(amounts, "How many", "5")
    assert offered(village.press(choose(village, "Waxbits"), "Give")) == ["Casper"]
