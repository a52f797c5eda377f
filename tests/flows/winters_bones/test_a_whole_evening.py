from benchmarks import evening


async def test_a_typical_evening_takes_few_commands_and_few_clicks(table):
    table.dice.seed(1)
    tally = await evening.play(table)
    assert tally.commands <= 4 and tally.clicks <= 14

    cards = "\n".join(tally.public_cards())
    assert cards.count("Lodged") == 3 and cards.count("Bought for") == 3
    assert "Day 7" in (await table.ann.do("party")).text  # from day 1: five hexes, and a day of gathering

    sorrels_pack = await table.cat.do("inventory")
    assert "Lantern" in sorrels_pack.text and "Waxbits" not in sorrels_pack.text
    assert "Barleymarket: Timber 6" in (await table.ann.do("map show")).text


async def test_the_shop_goes_on_after_a_shopper_is_forgotten(meadow):
    shop = await meadow.gm.do("shop", character="Casper")
    await meadow.gm.pick(shop, "Put in my basket", "Rope · 3 Waxbits")
    question = await meadow.bob.do("forget-me")
    await meadow.bob.press(question, question.labels[0])
    for player in (meadow.ann, meadow.gm):
        assert "Casper" not in (await player.do("shop")).text
        assert "Casper" not in (await player.do("pending")).text
