"""The shop: stock, baskets, lodging, Barter and selling."""

import pytest

from bot.common.undo import undo
from bot.core.refusal import Refusal
from bot.games.winters_bones.shop.basket import Basket
from tests.support.paper import FRIEND, GM, PLAYER, labels, menus, offered, words

ROPE = "Rope · 3 Waxbits"
ROLL = {"barter": "Roll under Barter 9"}


def fill_basket(paper, goods, by=PLAYER, **more):
    form = paper.press(paper.do("shop", who=by), "My basket", by=by)
    return paper.fill(form, {"goods": goods, **more}, by=by)


def name_total(paper, card, total, label="Name the total (GM)"):
    return paper.fill(paper.press(card, label, by=GM), {"total": total}, by=GM)


def baskets(paper):
    return [basket.contents for basket in paper.turn().campaign.all(Basket)]


@pytest.mark.parametrize(
    ("size", "has_lantern", "has_glider"),
    [("hamlet", False, False), ("village", False, False), ("town", True, False), ("citadel", True, True)],
)
def test_a_settlement_sells_what_its_size_allows(village, size, has_lantern, has_glider):
    village.do("map set", hex="C5", settlement=size, who=GM)
    stock = offered(village.do("shop"))
    assert ROPE in stock
    assert ("Lantern · 7 Waxbits" in stock, "Glider · 25 Waxbits" in stock) == (has_lantern, has_glider)


def test_the_wild_has_no_shop_and_an_old_card_buys_nothing_there(village):
    shop = fill_basket(village, "rope")
    village.do("travel", to="C4", dice=[1])
    assert "no shop" in village.refusal("shop")
    with pytest.raises(Refusal):
        village.press(shop, "Pay 3 (Xavier)")


def test_arriving_offers_the_shop(village):
    assert "Shop" not in labels(village.do("travel", to="C4", dice=[1]))
    arrival = village.do("travel", to="C5", dice=[1])
    assert ROPE in offered(village.press(arrival, "Shop", by=FRIEND))


def test_two_mice_shop_at_once_and_each_purchase_is_undone_alone(village):
    shop = village.do("shop")
    village.pick(shop, "Put in", ROPE, "Tent · 5 Waxbits")
    village.pick(shop, "Put in", "Candle · 1 Waxbit", by=FRIEND)
    shop = village.do("shop", who=FRIEND)
    assert village.played.record is None and village.pack("Xavier") == []

    village.press(shop, "Pay 8 (Xavier)")
    xaviers_purchase = village.played.record.number
    village.press(shop, "Pay 1 (Casper)", by=FRIEND)
    assert (village.mouse("Xavier").waxbits, village.pack("Xavier")) == (12, ["Rope", "Tent"])
    assert baskets(village) == []
    village.play(undo.undo_number, xaviers_purchase)
    assert (village.mouse("Xavier").waxbits, village.pack("Xavier")) == (20, [])
    assert (village.mouse("Casper").waxbits, village.pack("Casper")) == (19, ["Candle"])
    assert baskets(village) == ["Rope, Tent"]


def test_nobody_pays_from_a_friends_purse(village):
    shop = fill_basket(village, "rope")
    with pytest.raises(Refusal, match="not yours"):
        village.press(shop, "Pay 3 (Xavier)", by=FRIEND)


def test_supplies_and_lodging_for_everyone_are_not_doubled_by_a_second_press(village):
    village.write("Xavier", resolve=2, conditions=["Sick"])
    shop = village.do("shop")
    for player in (PLAYER, FRIEND):
        village.fill(village.press(shop, "Supplies for all", by=player), {"count": "5"}, by=player)
        shop = village.press(shop, "Lodging", by=player)
    village.press(shop, "Pay 7 (Xavier)", dice=[8])
    xavier = village.mouse("Xavier")
    assert (xavier.supplies, xavier.waxbits, xavier.resolve, xavier.conditions) == (15, 13, 10, [])
    assert xavier.camp_day == 1 and village.mouse("Casper").supplies == 10


def test_lodging_has_the_gms_price_and_heals_the_chosen_condition(village):
    village.do("game set", setting="lodging price", value="4", who=GM)
    village.write("Xavier", conditions=["Sick", "Injured"])
    shop = fill_basket(village, "", lodging="A night's lodging for 4 Waxbits", cure="Injured")
    village.press(shop, "Pay 4 (Xavier)", dice=[1])
    assert village.mouse("Xavier").conditions == ["Sick"]


def test_after_barter_ten_supplies_can_cost_eight(village):
    shop = fill_basket(village, "10 supplies")
    offer = village.fill(village.press(shop, "Barter"), ROLL, dice=[4])
    assert "Name the total (GM)" in labels(village.press(shop, "Barter"))  # and there is no second save
    with pytest.raises(Refusal, match="Only a GM"):
        village.press(offer, "Name the total (GM)")
    name_total(village, offer, "-2")

    offer = village.press(shop, "Pay 10 (Xavier)")  # the old total pays nothing
    assert village.mouse("Xavier").waxbits == 20
    village.press(offer, "Pay 8")
    assert (village.mouse("Xavier").waxbits, village.mouse("Xavier").supplies) == (12, 20)


def test_the_gms_total_holds_only_for_the_goods_that_it_was_named_for(village):
    shop = fill_basket(village, "10 supplies")
    name_total(village, village.fill(village.press(shop, "Barter"), ROLL, dice=[4]), "8")
    assert "Pay 8 (Xavier)" in labels(village.press(shop, "Lodging", by=FRIEND))
    assert "Pay 8 (Xavier)" in labels(village.fill(village.press(shop, "My basket"), {}))
    assert "Pay 13 (Xavier)" in labels(village.pick(shop, "Put in", ROPE))


def test_buy_also_takes_a_total_after_barter(village):
    offer = village.do("buy", item="supplies", count=10, barter=True, dice=[4])
    offer = name_total(village, offer, "8", label="Name the price (GM)")
    village.press(offer, "Pay 8")
    assert (village.mouse("Xavier").waxbits, village.mouse("Xavier").supplies) == (12, 20)


def test_a_count_in_the_form_can_be_corrected(village):
    form = village.press(fill_basket(village, "rope\n2 candles"), "My basket")
    village.fill(form, {"goods": form.blanks[0].value.replace("x2", "x3")})
    assert baskets(village) == ["Rope, Candle ×3"]


def test_a_basket_that_costs_too_much_says_so_and_changes_nothing(village):
    shop = fill_basket(village, "23 supplies")
    assert "3 Waxbits short" in words(shop)
    with pytest.raises(Refusal):
        village.press(shop, "Pay 23 (Xavier)")
    assert baskets(village) == ["Supplies ×23"]


def test_an_overload_is_shown_before_it_is_paid_for(village):
    shop = fill_basket(village, "6 candles")
    assert "Overload" not in words(shop)
    village.do("item add", name="Rope")
    warned = village.press(shop, "Pay 6 (Xavier)")
    assert "Slots 7/6" in words(warned) and village.mouse("Xavier").waxbits == 20
    village.press(warned, "Pay 6")
    assert village.mouse("Xavier").slots_used == 7


def test_a_backpack_makes_room_for_the_rest_of_its_basket(village):
    assert "Overload" not in words(fill_basket(village, "8 candles, backpack"))


def test_goods_that_are_not_sold_here_wait_for_the_gms_total(village):
    shop = fill_basket(village, "glider, rope")
    village.press(name_total(village, shop, "19", label="Price (GM)"), "Pay 19 (Xavier)")
    assert (village.mouse("Xavier").waxbits, village.pack("Xavier")) == (1, ["Glider", "Rope"])


def test_a_secret_gear_list_shows_no_name_or_price_even_to_a_gm(village):
    village.import_table("gear", "name,price\nMoonsilk,17\nRope,13\n", secret=True)
    empty = village.do("shop", who=GM)
    filled = fill_basket(village, "rope")
    for card in (
        empty,
        filled,
        *(basket.show(village.turn(GM)) for basket in village.turn().campaign.all(Basket)),
    ):
        assert not menus(card)
        assert not any(secret in words(card) + str(labels(card)) for secret in ("Moonsilk", "17", "13"))


def test_a_long_stock_turns_its_pages(village):
    village.import_table("gear", "name,price\n" + "".join(f"Charm {number},1\n" for number in range(30)))
    first_page = village.do("shop")
    assert len(offered(village.press(first_page, "More stock (1/2)", by=FRIEND))) == 5
    village.pick(first_page, "Put in", "Charm 0 · 1 Waxbit")
    assert baskets(village) == ["Charm 0"]


def test_a_gm_shops_for_a_named_mouse(village):
    with pytest.raises(Refusal, match="no mouse here"):
        village.pick(village.do("shop", who=GM), "Put in", ROPE, by=GM)
    shop = village.pick(village.do("shop", character="Casper", who=GM), "Put in", ROPE, by=GM)
    village.press(shop, "Pay 3 (Casper)", by=GM)
    assert village.pack("Casper") == ["Rope"]


def test_selling_is_on_the_same_card(village):
    village.do("item add", name="Sea Glass")
    shop = village.do("shop")
    village.fill(village.press(shop, "Sell"), {"item": "Sea Glass (treasure)"}, dice=[3, 4])
    village.fill(village.press(shop, "Sell"), {"item": "Supplies 10", "count": "4", "price": "1"})
    xavier = village.mouse("Xavier")
    assert (xavier.waxbits, xavier.supplies, village.pack("Xavier")) == (31, 6, [])


def test_lodging_for_all_leaves_out_a_mouse_that_has_lodged_today(village):
    shop = village.press(village.do("shop"), "Lodging")
    village.press(shop, "Pay 2 (Xavier)", dice=[1])
    shop = village.press(shop, "Lodging", by=FRIEND)
    assert "Pay 2 (Casper)" in labels(shop) and "Pay 2 (Xavier)" not in labels(shop)
    assert "Xavier" in words(shop)


def test_a_basket_is_not_paid_for_once_its_goods_leave_the_gear_table(village):
    shop = fill_basket(village, "rope")
    village.import_table("gear", "name,price\nMoonsilk,17\nRope,13\n", secret=True)
    offer = village.press(shop, "Pay 3 (Xavier)")
    assert village.mouse("Xavier").waxbits == 20
    for card in (offer, offer.redrawn_panel):
        assert "13" not in words(card) and not any(label.startswith("Pay") for label in labels(card))


def test_more_of_a_resource_than_a_mouse_can_carry_is_refused(village):
    shop = name_total(village, fill_basket(village, "21 timber"), "5", label="Price (GM)")
    assert "at most 20" in words(shop)
    with pytest.raises(Refusal, match="at most 20"):
        village.press(shop, "Pay 5 (Xavier)")
    assert village.mouse("Xavier").waxbits == 20
