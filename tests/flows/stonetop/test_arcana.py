"""Arcana on the real bot: a GM and two players, from the finding to the erasure of a bearer."""

import pytest

from tests.support.pdf import downloaded


@pytest.fixture
async def players(table):
    await table.gm.do("game start", system="stonetop")
    await table.ann.do("character create", name="Vahid", archetype="Seeker", stats="0 0 2 1 -1 1")
    await table.bob.do("character create", name="Caradoc", archetype="Heavy", stats="2 1 -1 0 1 0")
    return table.gm, table.ann, table.bob


async def test_the_flute_is_found_mastered_and_outlives_its_finder(table, players):
    gm, ann, bob = players
    assert await ann.suggestions("arcanum give", "name", "flute") == []
    assert await ann.suggestions("help", "topic", "A cracked flute") != ["A cracked flute"]
    assert "A cracked flute" in await gm.suggestions("arcanum give", "name", "flute")

    found = await gm.do("arcanum give", name="cracked flute", character="Vahid")
    assert "Marks 0/3" in found.text and "Dancing" not in found.text
    assert await ann.suggestions("arcanum show", "name") == ["A cracked flute"]
    assert "Practice the Flute" in await ann.suggestions("move", "name", "practice")
    assert "zephyr" in (await bob.do("help", topic="Practice the Flute")).text
    assert "Strong hit" in (await ann.do("odds", dice="Practice the Flute")).text
    assert (await bob.click(found, "Its back")).refused

    await table.restart()
    card = await ann.press(found, "Mark")
    for _ in range(2):
        await ann.do("move", name="Practice the Flute", faces=[5, 5])
    assert (await ann.click(card, "Mark")).refused
    unlocked = await ann.press(await ann.do("arcanum show", name="flute"), "Unlock")
    tune = await ann.pick(unlocked, "Make a move", "Dancing Wind Spirit")
    await ann.press(tune, "Call the andalau")
    assert "Damage none" in (await ann.do("sheet", character="Andalau")).text
    assert "Dancing Wind Spirit" in " ".join(await downloaded(ann))

    await ann.do("item give", item="Dancing Wind Spirit", to="Caradoc")
    await ann.press(await ann.do("forget-me"), "Forget me")
    assert "Vahid" not in str(await table.state())
    await bob.press(await bob.do("move", name="Dancing Wind Spirit"), "Call the andalau")
    assert "Follows Caradoc" in (await bob.do("sheet", character="Andalau")).text


async def test_a_gm_writes_an_arcanum_that_no_player_sees_until_it_is_given(table, players):
    gm, ann, _ = players
    form = await gm.do("arcanum add", name="Glass Eye", stat="WIS")
    saved = await gm.fill(form, {"about": "It blinks.", "marks": "1"})
    back = await gm.press(saved, "Write the back")
    await gm.fill(back, {"trigger": "When you look through it.", "strong": "You see it all."})
    assert await ann.suggestions("arcanum show", "name", "Glass") == []
    assert "Glass" not in (await ann.do("history")).text
    assert "Glass" not in (await ann.do("pending")).text

    card = await gm.do("arcanum give", name="Glass Eye", character="Vahid")
    await ann.press(await ann.press(card, "Mark"), "Unlock")
    assert "You see it all." in (await ann.do("move", name="Glass Eye", faces=[5, 5])).text
    assert "You see it all." in (await ann.do("help", topic="Glass Eye")).text
