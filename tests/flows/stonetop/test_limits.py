"""The biggest party that the limits allow, through the real bot."""

from bot.core import limits
from bot.games.stonetop.state import MAX_MEMBERS
from tests.support.dice import SeededDice


async def test_the_fullest_party_and_sheet_fit_on_their_cards(village):
    """The driver fails on any card that Discord would refuse, and on any control that is left off."""
    ann, gm = village.ann, village.gm
    village.bot.app.dice = SeededDice(0)
    tags = ", ".join(f"{number} {'t' * 56}" for number in range(40))
    crew = "C" * limits.NAME
    await ann.do("follower add", name=crew, members=MAX_MEMBERS, tags=tags, cost="c" * limits.NOTE)
    for number in range(limits.CHARACTERS - 3):
        await gm.do("character create", name=f"{number} {'n' * 57}", archetype="Fox", stats="0 0 0 0 0 0")
    await ann.do("item add", name="supplies", count=limits.ITEMS - 1)
    await ann.do("item add", name="I" * limits.NAME, load=20, count=limits.NUMBER)
    assert "100 lines" in await ann.refuse("item add", name="rope")
    await ann.do("character set", field="xp", value="50")

    assert "Supplies 396" in (await ann.do("sheet")).text
    assert crew in (await ann.read_on(await ann.do("party"))).text
    assert "Outfit" in (await ann.do("outfit")).labels
    down = await ann.do("harm", amount="9", character=crew, member="all")
    assert (await ann.read_on(down)).labels.count("Death's Door") == MAX_MEMBERS
    camp = await gm.do("camp")
    assert len((await gm.press(camp, "My line")).messages[0].menus) == 4
    assert "59 mouths" in (await gm.press(camp, "Rest")).text
    struggle = await ann.press(await gm.do("struggle", bonus=-20), "STR")
    assert sum(len(message.menus) for message in struggle.messages) == 3
    assert "Mark XP" in (await gm.do("move", name="end of session")).labels
    await ann.do("move", name="aid")
    assert crew in (await gm.do("home")).text
