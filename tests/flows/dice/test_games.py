"""The dice commands with each game's own sheets and tables."""

import pytest

from bot.games.winters_bones.tables import NAMES


@pytest.fixture
async def stonetop(table):
    await table.gm.do("game start", system="stonetop")
    await table.ann.do("character create", name="Rhianna", archetype="Ranger", stats="1 1 0 2 0 -1")
    return table


@pytest.fixture
async def mice(table):
    await table.gm.do("game start", system="winters-bones")
    return table


async def test_a_stonetop_roll_takes_the_stat_and_its_debility_and_marks_no_xp(stonetop):
    ann = stonetop.ann
    assert "2d6 [3, 4] + 1 (Fortunes) = 8" in (await ann.do("roll", dice="2d6 +Fortunes", faces=[3, 4])).text
    await ann.do("harm", condition="dazed")
    before = await stonetop.state()
    missed = await ann.do("roll", dice="+wis", faces=[1, 6, 2])
    assert "[1, ~6~, 2] + 2 (WIS) = 5\ndisadvantage: dazed" in missed.text
    assert await stonetop.state() == before


async def test_the_odds_of_a_move_follow_the_sheet(stonetop):
    # With WIS +2, 15 of 36 falls reach 8. Of the worst two of three dice, 42 of 216 do.
    assert "Strong hit 41.7%" in (await stonetop.ann.do("odds", dice="forage")).text
    await stonetop.ann.do("harm", condition="dazed")
    assert "Strong hit 19.4%" in (await stonetop.ann.do("odds", dice="forage")).text


async def test_mice_roll_under(mice):
    rolled = await mice.ann.do("roll", dice="d20 adv", faces=[15, 7])
    assert "[~15~, 7] = 7" in rolled.text and "lower" in rolled.text
    await mice.ann.do("character create", name="Pip", archetype="Twitchtail", stats="11 " * 9)
    text = (await mice.ann.do("odds", dice="strength")).text
    assert "Critical success 5.0% (1 in 20)\nSuccess 45.0% (9 in 20)\nFailure 45.0%" in text


async def test_every_starter_table_exports_as_its_own_template(mice):
    for name in NAMES:
        starter = await mice.gm.do("table show", name=name)
        [file] = (await mice.gm.do("table export", name=name)).messages[0].sent.attachments
        await mice.gm.do("table import", name=name, file=(file.filename, await file.read()))
        own = await mice.gm.do("table show", name=name)
        assert "starter table" in starter.text and "starter table" not in own.text
        assert own.text.splitlines()[1] == starter.text.splitlines()[1]


async def test_odds_suggest_a_move_with_the_advantage_that_was_typed(stonetop):
    assert await stonetop.ann.suggestions("odds", "dice", "fora adv") == ["Forage adv"]
