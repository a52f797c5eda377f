"""Three players and a GM in one shop, and the card that they share."""

import pytest

from tests.support.files import exported, upload

ROPE = "Rope · 3 Waxbits"
TENT = "Tent · 5 Waxbits"
OMEN_OF_TRADE = 18  # a face of the d20 on the starter table of Omens


@pytest.fixture
async def market(meadow):
    """Cat joins with Sorrel, and each mouse has twenty Waxbits."""
    await meadow.cat.do("character create", name="Sorrel", archetype="Twitchtail", stats="10 " * 9)
    for player in (meadow.ann, meadow.bob, meadow.cat):
        await player.do("item add", name="waxbits", count=20)
    return meadow


async def test_a_paid_basket_leaves_the_shops_card_and_comes_back_after_undo(market):
    ann, bob = market.ann, market.bob
    shop = await ann.pick(await ann.do("shop"), "Put in", ROPE)
    shop = await bob.pick(shop, "Put in", TENT)
    assert "not yours" in await market.refusal(market.cat.click(shop, "Pay 3 (Xavier)"))

    purchase = await ann.press(shop, "Pay 3 (Xavier)")
    assert "Waxbits 20 → 17" in purchase.text
    assert "Xavier" not in market.now(shop).text and "Casper: Tent" in market.now(shop).text
    assert "Undo" not in market.now(shop).labels

    await ann.press(purchase, "Undo")
    assert "Undone" not in market.now(shop).text
    await bob.press(market.now(shop), "Pay 5 (Casper)")
    assert "Waxbits 20 → 17" in (await ann.press(market.now(shop), "Pay 3 (Xavier)")).text
    assert "Xavier 17, Casper 15, Sorrel 20" in market.now(shop).text


async def test_a_double_click_pays_once(market):
    shop = await market.ann.pick(await market.ann.do("shop"), "Put in", ROPE)
    await market.double_click(market.ann, shop, "Pay 3 (Xavier)")
    assert "Xavier 17" in market.now(shop).text


async def test_a_sale_clears_the_warning_of_a_basket_that_cost_too_much(market):
    ann = market.ann
    shop = await ann.fill(await ann.press(await ann.do("shop"), "My basket"), {"goods": "5 tents"})
    assert "5 Waxbits short" in shop.text
    await ann.fill(await ann.press(shop, "Sell"), {"item": "Supplies 10", "count": "5", "price": "1"})
    assert "short" not in market.now(shop).text


async def test_a_new_price_reaches_the_shops_card_before_anything_is_paid(market):
    ann = market.ann
    shop = await ann.press(await ann.do("shop"), "Lodging")
    await market.gm.do("game set", setting="lodging price", value="4")
    before = await market.state()
    await ann.press(shop, "Pay 2 (Xavier)")
    assert await market.state() == before
    assert {"Pay 4 (Xavier)", "Pay 4 (Casper)"} <= set(market.now(shop).labels)


async def test_the_omen_of_trade_stays_on_a_card_with_four_baskets(market):
    await market.dev.do("character create", name="Tuck", archetype="Twitchtail", stats="10 " * 9)
    market.dice.seed(1)  # for wherever the winter's Horrors wake
    await market.gm.do("season", to="winter", faces=[1, OMEN_OF_TRADE])
    shop = await market.ann.press(await market.ann.do("shop"), "Lodging")
    assert "Tuck: lodging" in shop.text and "Guides name their own price" in shop.text


async def test_a_gm_whose_basket_changed_names_the_total_again(market):
    ann, gm = market.ann, market.gm
    shop = await ann.pick(await ann.do("shop"), "Put in", ROPE)
    offer = await ann.fill(await ann.press(shop, "Barter"), {"barter": "Roll under Barter 9"}, faces=[4])
    forms = [await gm.press(offer, "Name the total (GM)"), await gm.press(shop, "Price (GM)")]
    await ann.pick(shop, "Put in", TENT)
    for form in forms:
        assert (await gm.submit(form, {"total": "2"})).refused
    offer = await gm.fill(await gm.press(offer, "Name the total (GM)"), {"total": "6"})
    assert "Waxbits 20 → 14" in (await ann.press(offer, "Pay 6")).text


async def test_baskets_and_stores_survive_an_export(market):
    await market.ann.do("item add", name="7 Timber")
    await market.ann.do("item give", item="all timber", to="Home")
    shop = await market.gm.pick(await market.gm.do("shop", character="Casper"), "Put in", TENT)
    await market.gm.fill(await market.gm.press(shop, "Price (GM)"), {"total": "4"})
    export = await exported(market.gm)

    gm, bob = market.elsewhere(market.gm, market.bob)
    await gm.do("game import", file=upload(export))
    assert "Waxbits 20 → 16" in (await bob.press(await bob.do("shop"), "Pay 4 (Casper)")).text
    assert "Timber 7 → 0" in (await bob.do("item take", item="all timber")).text


async def test_stored_goods_stay_when_whoever_left_them_is_forgotten(market):
    await market.bob.do("item give", item="4 supplies", to="Home")
    shop = await market.ann.press(await market.bob.do("shop"), "Lodging")
    question = await market.bob.do("forget-me")
    await market.bob.press(question, question.labels[0])
    await market.ann.press(shop, "Pay 2 (Xavier)", faces=[1])
    assert "Casper" not in market.now(shop).text
    assert "Supplies 4 → 0" in (await market.cat.do("item take", item="all supplies")).text
