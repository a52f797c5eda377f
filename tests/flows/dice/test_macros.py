import pytest
from sqlalchemy import event

from bot.demo.driver import seen
from tests.support.files import found_in


@pytest.fixture
async def village(table):
    """Wenna has STR +0 and Bram STR +2. Ann's sword is `d20+STR; d8`."""
    await table.gm.do("game start", system="stonetop")
    await table.ann.do("character create", name="Wenna", archetype="Ranger", stats="0 1 0 2 1 -1")
    await table.bob.do("character create", name="Bram", archetype="Heavy", stats="2 1 -1 0 1 0")
    await table.ann.do("macro save", name="sword", dice="d20+STR; d8")
    return table


def totals(card):
    return [int(line.rpartition("= ")[2]) for line in card.text.splitlines() if "] " in line]


@pytest.mark.database
async def test_saving_replacing_listing_and_removing_lose_nothing_without_a_word(table):
    ann = table.ann
    assert "None yet" in (await ann.do("macro list")).text
    assert (await ann.do("macro save", name="Fire ball", dice="8d6 ⇒ from 8 to 48")).private
    assert "Until now it was 8d6." in (await ann.do("macro save", name="fire BALL", dice="2d6")).text
    await table.restart()
    listed = await ann.do("macro list")
    assert listed.private and "fire BALL 2d6\n1 macro of 50" in listed.text
    assert totals(await ann.do("roll", dice="fireball", faces=[3, 4])) == [7]
    assert await ann.suggestions("macro remove", "name", "f") == ["fire BALL"]
    assert "name it in full" in await ann.refuse("macro remove", name="fire")
    assert "no macro of yours" in await table.bob.refuse("macro remove", name="fire ball")
    assert "name:fire BALL dice:2d6" in (await ann.do("macro remove", name="fire ball")).text
    await ann.refuse("roll", dice="fireball")


async def test_a_macro_is_its_players_in_any_campaign_of_the_server_and_reads_the_sheet_there(village):
    ann, gm = village.ann, village.gm
    assert totals(await ann.do("roll", dice="sword", faces=[10, 4])) == [10, 4]
    await ann.do("character set", field="STR", value="3")
    assert totals(await ann.do("roll", dice="sword adv", faces=[5, 10, 4])) == [13, 4]
    assert "1d20+STR" not in await village.bob.refuse("roll", dice="sword")
    await village.elsewhere(ann)[0].refuse("roll", dice="sword")

    there = village.server.create_text_channel("mice")
    await gm.at(there).do("game start", system="winters-bones")
    await ann.at(there).do("character create", name="Xavier", archetype="Palefur", stats="9 " * 9)
    assert totals(await ann.at(there).do("roll", dice="sword", faces=[10, 4])) == [19, 4]


async def test_a_gm_rolls_one_in_secret_for_any_character(village):
    await village.gm.do("macro save", name="notice", dice="+str")
    hidden = await village.gm.do("roll", dice="notice", character="Bram", secret=True, faces=[3, 3])
    assert hidden.private and totals(hidden) == [8]
    assert totals(await village.gm.press(hidden, "Roll again", faces=[1, 1])) == [4]
    assert not (await village.gm.press(hidden, "Reveal")).private


async def test_roll_again_rolls_the_same_dice_for_anyone_whatever_became_of_the_macro(village):
    rolled = await village.ann.do("roll", dice="sword+1", faces=[10, 4])
    await village.bob.do("macro save", name="sword", dice="d4")
    await village.ann.do("macro remove", name="sword")
    assert totals(await village.bob.press(rolled, "Roll again", faces=[10, 8])) == [13, 8]
    assert totals(await village.ann.press(rolled, "Roll again", faces=[20, 1])) == [21, 1]


async def test_a_stat_is_never_shadowed(village):
    assert "already means" in await village.ann.refuse("macro save", name="wis", dice="d4")
    await village.cat.at(village.server.create_text_channel("chat")).do("macro save", name="wis", dice="d4")
    await village.gm.do("character assign", name="Wenna", player=village.cat)
    assert totals(await village.cat.do("roll", dice="wis", faces=[3, 3])) == [8]
    assert "names a stat" in (await village.cat.do("macro list")).text


async def test_they_are_suggested_with_their_reading_and_have_odds(village):
    ann, reading = village.ann, "sword ⇒ 1d20+STR · STR +0 · from 1 to 20; 1d8 · from 1 to 8"
    assert (await ann.suggestions("roll", "dice"))[:2] == [reading, "2d6+1"]
    assert await ann.suggestions("roll", "dice", "sw") == [reading]
    assert (await ann.suggestions("roll", "dice", "sword+2"))[0].startswith("sword+2 ⇒ 1d20+STR+2")
    assert (await ann.suggestions("odds", "dice", "s"))[0] == reading
    assert "Seek Insight" in await ann.suggestions("odds", "dice", "s")
    assert reading not in await village.bob.suggestions("roll", "dice", "sw")
    await ann.do("roll", dice=reading, faces=[1, 1])
    assert "Success 30.0%" in (await ann.do("odds", dice="sword>=15")).text
    assert "Strong hit" in (await ann.do("odds", dice="forage")).text


async def test_plain_dice_never_look_macros_up(village):
    sent, database = [], village.bot.app.database
    for engine in {database._reader, database._writer}:
        event.listen(engine.sync_engine, "before_cursor_execute", lambda *call: sent.append(call[2]))
    for dice, faces in (("2d6", [1, 1]), ("d20+STR", [1]), ("+wis", [1, 1]), ("2x d6", [1, 1])):
        await village.ann.do("roll", dice=dice, faces=faces)
    assert not any("macros" in statement for statement in sent)
    await village.ann.do("roll", dice="sword", faces=[1, 1])
    assert any("macros" in statement for statement in sent)


@pytest.mark.database
async def test_a_direct_message_knows_those_of_every_server_unless_they_differ(table):
    [abroad], ann = table.elsewhere(table.ann), table.ann.member.user
    for player in (table.ann, abroad):
        await player.do("macro save", name="bow", dice="d6")
    assert totals(await table.success(_direct(ann, "bow"), [5])) == [5]
    await abroad.do("macro save", name="bow", dice="d8")
    assert "d6 or d8" in await table.refusal(_direct(ann, "bow"))


async def _direct(user, dice):
    return seen(await user.slash("roll", dice=dice))


@pytest.mark.database
async def test_forget_me_names_and_erases_them_even_if_they_are_all_there_is(table):
    ann, [abroad] = table.ann, table.elsewhere(table.ann)
    await table.bob.do("macro save", name="Bobsword", dice="d6")
    await abroad.do("macro save", name="Farsword", dice="d6")
    await ann.do("macro save", name="Annsword", dice="d6")
    asked = await ann.do("forget-me")
    await ann.do("macro save", name="Annbow", dice="d8 # Annlabel")
    again = await ann.press(asked, "Forget me")
    assert "look again" in again.text and "Annbow and Annsword" in again.text
    assert "Forgotten" in (await ann.press(again, "Forget me")).text
    names = "Bobsword", "Farsword", "Annsword", "annsword", "Annbow", "Annlabel"
    assert await found_in(table.bot.app.database, *names) == ["Bobsword", "Farsword"]
    assert "nothing about you" in (await ann.do("forget-me")).text


async def test_a_forgotten_macros_name_leaves_the_history_too(village):
    await village.ann.do("roll", dice="sword", faces=[10, 4])
    await village.ann.do("macro save", name="Heirloom", dice="d6")
    await village.ann.do("roll", dice="heirloom", faces=[2])
    await village.ann.press(await village.ann.do("forget-me"), "Forget me")
    assert await found_in(village.bot.app.database, "Heirloom", village.ann.id) == []
