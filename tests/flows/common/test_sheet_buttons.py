"""Moves, Inventory and Download on a sheet, and the pages of a long sheet or party, in all three games."""

from bot.games.stonetop.content.playbook import on_sheets
from tests.gallery import veterans
from tests.support.pdf import downloaded


async def stored(table, name):
    [sheet] = [body for body in (await table.state()).values() if body.get("name") == name]
    return sheet


async def page_with(player, character, move):
    """The page of Moves that has a move, reached through the menu."""
    moves = await player.press(await player.do("sheet", character=character), "Moves")
    while True:
        labels = [option.label for option in moves.menu("Go to")[1].options]
        for label in labels:
            if move in label.split(", "):
                return await player.pick(moves, "Go to", label)
        moves = await player.pick(moves, "Go to", "Later moves…")


async def test_a_marshals_pdf_has_her_whole_sheet_and_her_crew_on_two_pages(table):
    await veterans.marshal_with_crew(table)
    before = await table.state()
    pages = await downloaded(table.bob, "Rhianna")
    assert len(pages) == 2 and await table.state() == before

    text = " ".join(pages)
    expected = ["Level 8", "+2 Strength", "11/20 HP", "13/22 XP", "0/2 Command", "Cracked ribs", "Dazed"]
    expected += [
        "Luminary",
        "Distillery",
        "Thick hides (warm, 1 armor)",
        "Owes Brennan",
        "Grey at the temples",
    ]
    expected += ["Follows Rhianna", "Glaw HP 2/6", "Siân HP 6/6", "eagle-eyed", "Bow & arrows"]
    expected += (await stored(table, "Rhianna"))["moves"]
    expected.append(on_sheets()["logistics"].about)
    assert [words for words in expected if words not in text] == []

    [crews_page] = await downloaded(table.ann, "Crew")
    assert "Lowri" in crews_page and "Logistics" not in crews_page


async def test_a_mouses_pdf(table):
    await veterans.five_mice(table)
    [page] = await downloaded(table.ann)
    expected = ["Xavier", "14/14 Resolve", "6 Movement", "12 Dexterity", "10 Supplies", "Needle (d6)"]
    expected += ["Frostbitten", "All Too Predictable", "Hears the Deep", "notched ear", "Promised Hazel"]
    assert [words for words in expected if words not in page] == []


async def test_a_plain_sheet_has_no_moves_and_its_pdf_follows_a_new_name(table):
    await veterans.five_adventurers(table)
    sheet = await table.ann.do("sheet")
    assert sheet.labels == ["Inventory", "Download"]
    assert "Torch" in (await table.ann.press(sheet, "Inventory")).text

    await table.ann.do("character set", field="name", value="Ярослава")
    [page] = await downloaded(table.ann)
    expected = ["Ярослава", "Fletcher", "12 STR", "4/4 HP", "7/10 Slots", "12 Gold", "Deprived", "third urn"]
    assert [words for words in [*expected, "Torch (3/3 uses)"] if words not in page] == []

    await table.ann.do("character retire", name="Ярослава")
    await table.ann.do("character delete", name="Ярослава")
    await table.refusal(table.ann.click(sheet, "Download"))


async def test_a_move_is_read_in_private_and_rolled_in_public_with_undo(table):
    await veterans.marshal_with_crew(table)
    clash = await page_with(table.ann, "Rhianna", "Clash")
    assert clash.private and "Fight someone at close quarters" in clash.text

    missed = await table.ann.press(clash, "Roll", faces=[2, 2], beside="Clash")  # 4 + STR 2 is a miss
    assert not missed.private and (await stored(table, "Rhianna"))["xp"] == 14
    await table.ann.press(missed, "Undo")
    assert (await stored(table, "Rhianna"))["xp"] == 13

    assert "Muster" in (await page_with(table.ann, "Rhianna", "Muster")).text  # beyond the first menu
    assert "Roll" not in (await page_with(table.bob, "Rhianna", "Clash")).labels


async def test_a_follower_is_ordered_from_its_sheet_and_its_own_move_adds_one(table):
    await veterans.marshal_with_crew(table)
    await table.ann.do("follower add", name="Andras")
    await veterans.correct(table.ann, "Andras", moves="+Track a beast")
    moves = await table.ann.press(await table.ann.do("sheet", character="Andras"), "Moves")
    assert "Weak hit" in (await table.ann.press(moves, "Track a beast", faces=[3, 3])).text


async def test_an_old_moves_card_refuses_a_lost_move_a_new_player_and_the_dead(table):
    await veterans.marshal_with_crew(table)
    ann = table.ann
    shake_it_off = await page_with(ann, "Rhianna", "Shake It Off")
    clash = await page_with(ann, "Rhianna", "Clash")
    await veterans.correct(ann, "Rhianna", moves="-Shake It Off")
    assert "no longer" in await table.refusal(ann.click(shake_it_off, "Roll", beside="Shake It Off"))

    await ann.do("character assign", name="Rhianna", player=table.bob)
    assert "not yours" in await table.refusal(ann.click(clash, "Roll"))
    await ann.do("undo")
    await ann.do("character retire", name="Rhianna", dead=True)
    assert "dead" in await table.refusal(ann.click(clash, "Roll"))


async def test_a_mouse_saves_and_uses_its_coup_once_from_its_sheet(table):
    await veterans.five_mice(table)
    cat = table.cat  # plays Hazel, a Palefur with Dexterity 12
    powers = await cat.press(await cat.do("sheet"), "Moves")
    await cat.press(powers, "Use", beside="Vanish")
    assert (await stored(table, "Hazel"))["coup_day"] is not None
    assert "used" in await table.refusal(cat.click(powers, "Use", beside="Vanish"))

    saves = await cat.press(powers, "Next")
    await cat.press(saves, "Stealth 12", faces=[19, 1])  # The Knack gives a second die, and a 1 is banked.
    assert (await stored(table, "Hazel"))["banked"]


async def test_the_later_pages_of_a_sheet_are_private_and_lose_nothing(table):
    await veterans.five_adventurers(table)
    words = [f"word{number}" for number in range(120)]
    corrected = await table.ann.do("character set", field="notes", value=" ".join(words))
    assert len(corrected.text) < 500
    sheet = await table.ann.do("sheet")
    assert "Next" in sheet.labels and "word119" not in sheet.text

    everything = await table.bob.read_on(sheet)
    assert [word for word in everything.text.split() if word.startswith("word")] == words
    assert all(message.private for message in everything.messages[1:])
    assert table.now(sheet).text == sheet.text


async def test_a_pinned_card_keeps_its_first_page_while_somebody_reads_the_next(table):
    await veterans.five_mice(table)
    for letter in "ABCDEFGH":
        await table.gm.do("clock add", name=f"Clock {letter}", size=4, secret=False)
    await table.gm.do("clock add", name="The traitor", size=4, secret=True)
    pinned = await table.gm.do("party", pin=True)
    later = await table.gm.press(pinned, "Next")
    assert later.private and "Clock H" in later.text and "traitor" not in later.text

    await table.ann.do("harm", amount="3")
    await table.wait()
    assert "Resolve 11/14" in table.now(pinned).text and "Next" in table.now(pinned).labels


async def test_a_correction_to_a_long_list_shows_only_the_new_entry_once(table):
    await veterans.marshal_with_crew(table)
    corrected = await table.ann.do("character set", field="moves", value="+Arts of War")
    assert corrected.text.count("+Arts of War") == 1 and "Logistics" not in corrected.text
