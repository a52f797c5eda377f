from benchmarks import evening


async def test_a_typical_evening_takes_few_commands_and_few_clicks(table):
    table.dice.seed(1)
    tally = await evening.play(table)
    assert tally.commands <= 4 and tally.clicks <= 14

    sorrels_pack = await table.cat.do("inventory")
    assert "Lantern" in sorrels_pack.text and "Waxbits" not in sorrels_pack.text
    assert "Barleymarket: Timber 6" in (await table.ann.do("map show")).text
