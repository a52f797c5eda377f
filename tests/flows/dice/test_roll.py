import pytest

from bot.demo.driver import seen

LONG = "d6" + "+1" * 240 + " # *a_long* label"


async def test_a_roll_needs_no_campaign(table):
    rolled = await table.ann.do("roll", dice="4D6 k3 for @everyone", faces=[1, 4, 5, 6])
    assert "Roll 4d6kh3 · ann\nfor @everyone\n4d6kh3 [~1~, 4, 5, 6] = 15" in rolled.text
    assert not rolled.private and rolled.labels == ["Roll again"]


async def test_rolls_and_odds_work_in_a_direct_message(table):
    ann = table.ann.member.user
    table.dice.load([3, 4, 5, 6])
    rolled = seen(await ann.slash("roll", dice="2d6+1"))
    assert "= 8" in rolled.text
    [message] = rolled.messages
    assert "= 12" in seen(await ann.click(message.sent, custom_id=message.buttons[0].custom_id)).text
    assert "Success 25.0%" in seen(await ann.slash("odds", dice="d20>15")).text


async def test_what_cannot_be_read_is_refused_privately(table):
    assert "1d8 after 2d6" in await table.ann.refuse("roll", dice="2d6 1d8")
    assert "no sheet" in await table.ann.refuse("roll", dice="2d6+WIS")
    assert "too large" in await table.ann.refuse("odds", dice="100d100")


async def test_roll_again_outlives_a_restart_and_rolls_for_whoever_presses(table):
    short = await table.ann.do("roll", dice="d20 # at 10:30", faces=[3])
    long = await table.ann.do("roll", dice=LONG, faces=[2])
    await table.restart()
    assert "· bob\nat 10:30\n1d20 [17] = 17" in (await table.bob.press(short, "Roll again", faces=[17])).text
    again = await table.ann.press(long, "Roll again", faces=[5])
    assert "= 245" in again.text and "*a_long* label" in again.text
    assert "= 241" in (await table.ann.press(again, "Roll again", faces=[1])).text
    assert "1d20 [3]" in table.now(short).text


@pytest.mark.database
async def test_reveal_posts_the_same_dice_once(table):
    hidden = await table.ann.do("roll", dice=LONG, secret=True, faces=[4])
    assert hidden.private
    await table.restart()
    revealed, second = await table.double_click(table.ann, hidden, "Reveal")
    [public] = [message for message in revealed.messages if not message.private]
    assert public.text == f"Revealed\n{hidden.text}" and "= 244" in public.text
    assert second.refused and "already revealed" in second.text


async def test_a_secret_roll_is_rolled_again_in_secret(table):
    hidden = await table.ann.do("roll", dice="d20", secret=True, faces=[4])
    again = await table.ann.press(hidden, "Roll again", faces=[9])
    assert again.private and "Reveal" in again.labels


async def test_a_roll_reads_the_sheet_and_changes_nothing(yard):
    await yard.ann.do("character set", field="scrapes", value="1")
    before = await yard.state()
    rolled = await yard.ann.do("roll", dice="+aim", faces=[6, 1, 2])
    assert "· Ada\n3d6kl2 [~6~, 1, 2] + 5 (Aim) = 8\ndisadvantage: scraped" in rolled.text
    assert await yard.state() == before and "Undo" not in rolled.labels
    assert "/character create" in await yard.bob.refuse("roll", dice="2d6+aim")


async def test_only_a_gm_rolls_from_another_players_sheet(yard):
    rolled = await yard.gm.do("roll", dice="+aim", character="Ada", faces=[1, 2])
    assert "= 9" in (await yard.gm.press(rolled, "Roll again", faces=[2, 2])).text
    assert "not yours" in await yard.refusal(yard.bob.click(rolled, "Roll again"))
    assert "not yours" in await yard.bob.refuse("roll", dice="+aim", character="Ada")


async def test_the_history_keeps_rolls_and_shows_secret_ones_to_the_gm_alone(yard):
    await yard.ann.do("roll", dice="d100", faces=[77])
    await yard.ann.do("roll", dice="d1000", secret=True, faces=[913])
    for_bob, for_gm = (await yard.bob.history()), (await yard.gm.history())
    assert "[77]" in for_bob and "[913]" not in for_bob and "[913]" in for_gm


async def test_autocomplete_shows_the_reading_and_leaves_the_text_alone(yard):
    async def offered(typed):
        return await yard.ann.member.autocomplete(yard.channel, "roll", "dice", typed)

    [choice] = await offered("+aim adv trick")
    assert choice["name"] == "+aim adv trick ⇒ 3d6kh2+Aim · Aim +5 · advantage · from 7 to 17 · label: trick"
    assert choice["value"] == "+aim adv trick"
    assert await offered(choice["name"]) == [choice]
    by_name = await yard.ann.do("roll", dice=choice["name"], faces=[1, 2, 3])
    assert by_name.text == (await yard.ann.do("roll", dice=choice["value"], faces=[1, 2, 3])).text
    [odds] = await yard.ann.suggestions("odds", "dice", "d20>15")
    assert "Odds · 1d20>15\n" in (await yard.ann.do("odds", dice=odds)).text
    assert (await offered("2d6"))[0]["name"] == "2d6 ⇒ from 2 to 12"
    assert (await offered(LONG[:98]))[0]["name"] == LONG[:98]
    assert "cannot keep 9" in (await offered("4d6k9"))[0]["name"]
    assert await offered(LONG) == []
    assert "2d6+1" in await yard.ann.suggestions("roll", "dice")


async def test_odds_of_a_named_move_use_the_sheet(yard):
    assert await yard.ann.suggestions("odds", "dice", "lo") == ["Long shot"]
    text = (await yard.ann.do("odds", dice="long")).text
    assert "Odds · Long shot · Ada" in text and "Hit 33.3% (1 in 3)\nWide 66.7%" in text
    assert "average 12" in (await yard.ann.do("odds", dice="2d6+aim")).text
    assert "Long shot" in await yard.ann.refuse("odds", dice="lnog shot")
