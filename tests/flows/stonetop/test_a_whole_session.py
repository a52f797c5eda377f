from benchmarks import session


async def test_a_typical_session_takes_few_commands_and_few_words(table):
    table.dice.seed(1)
    tally = await session.play(table)
    assert tally.commands <= 25 and tally.public_words() <= 800
