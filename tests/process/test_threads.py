"""Live cards where Discord refuses the bot's edits: private and archived threads, and hidden channels."""

import json

import pytest

from tests.support.loopback import payloads
from tests.support.loopback.host import until
from tests.support.loopback.play import GM, gather

ANN = 101


@pytest.fixture
async def bot(host, discord, server):
    host.hurried = True
    bot = await host.start()
    await gather(discord, server, [ANN])
    return bot


async def enter_thread(discord, server, kind):
    thread = await discord.add_thread(payloads.new_thread(payloads.channel(server), "ambush", kind))
    discord.channel = thread
    return thread


def shows(edits, words):
    return bool(edits) and words in json.dumps(edits[-1]["components"])


async def test_a_private_thread_uses_the_token_and_then_asks_for_a_mention(bot, discord, server):
    thread = await enter_thread(discord, server, payloads.PRIVATE_THREAD)
    pinned = await discord.do(server, GM, "party", pin=True)
    await until(lambda: "Mention me in this thread" in pinned.text)
    assert "is kept up to date" not in pinned.text and not discord.pinned

    await discord.do(server, GM, "clock add", name="Flood", size=4)
    await until(lambda: shows(discord.token_edits, "Flood"))

    discord.expire_tokens()
    await discord.do(server, GM, "clock add", name="Famine", size=4)
    await bot.says("Could not redraw a card")
    rolled = await discord.do(server, ANN, "roll", dice="d6")
    await until(lambda: "out of date" in rolled.text)
    assert "Mention me in this thread" in rolled.text and not discord.edits

    await discord.mention_bot_in(thread)
    await until(lambda: shows(discord.edits, "Famine"), patience=20)
    assert "out of date" not in (await discord.do(server, ANN, "roll", dice="d6")).text


async def test_a_foe_goes_down_on_a_fight_card_in_a_private_thread(bot, discord, server):
    await enter_thread(discord, server, payloads.PRIVATE_THREAD)
    added = await discord.do(server, GM, "foe add", name="Wolf", hp=3)
    await until(lambda: len(added.messages) == 3)
    assert "Only you can see this" in added.text and "Mention me in this thread" in added.text

    shown = await discord.do(server, GM, "fight show")
    await until(lambda: "Mention me in this thread" in shown.text)
    assert "unhurt" in shown.text
    await discord.do(server, GM, "harm", character="Wolf", amount="3")
    await until(lambda: shows(discord.token_edits, "down"))


async def test_a_private_thread_that_the_bot_is_in_gets_no_warning(bot, discord, server):
    await discord.mention_bot_in(await enter_thread(discord, server, payloads.PRIVATE_THREAD))
    pinned = await discord.do(server, GM, "party", pin=True)
    await until(lambda: discord.pinned)
    assert len(pinned.messages) == 1


async def test_a_card_catches_up_when_its_thread_reopens(bot, discord, server):
    thread = await enter_thread(discord, server, payloads.PUBLIC_THREAD)
    await discord.do(server, GM, "party", pin=True)
    await until(lambda: discord.pinned)
    await discord.set_archived(thread, True)
    discord.channel = None
    await discord.do(server, GM, "clock add", name="Flood", size=4)
    await bot.says("Thread is archived")
    assert not discord.edits

    await discord.set_archived(thread, False)
    await until(lambda: shows(discord.edits, "Flood"), patience=20)


async def test_a_card_catches_up_when_the_bot_may_view_its_channel(bot, discord, server):
    cellar = await discord.put_channel(payloads.new_channel(server, "cellar", viewers=[GM]))
    discord.channel = cellar
    pinned = await discord.do(server, GM, "party", pin=True)
    await until(lambda: "View Channel" in pinned.text)
    discord.expire_tokens()
    await discord.do(server, GM, "clock add", name="Flood", size=4)
    await bot.says("Could not redraw a card")

    await discord.put_channel(cellar | {"permission_overwrites": []})
    await until(lambda: shows(discord.edits, "Flood"), patience=20)
