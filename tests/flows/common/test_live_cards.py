"""The pinned party card, on a table that keeps changing."""

import asyncio
import json

import discord
import pytest

from bot.app.app import App
from bot.common import characters
from bot.core.turn import Actor
from bot.demo.driver import Message
from bot.store.database import Database
from bot.store.play.campaigns import Place
from bot.ui.live.keeper import SECONDS_PER_BEAT, Keeper
from tests.support import marbles
from tests.support.files import exported

EDITS = "/channels/*/messages/*"


def edits(table):
    return [
        request
        for request in table.env.http_requests
        if request.method == "PATCH" and request.path.startswith("/channels")
    ]


def pinned(table):
    return [Message(message) for message in table.channel.pinned_messages()]


def party_cards(table):
    return [
        Message(message) for message in table.channel.history() if "Kept up to date" in Message(message).text
    ]


async def delete(table, message):
    await table.bot.http.delete_message(message.sent.channel.id, message.sent.id)


async def set_marbles(player, count):
    await player.do("character set", field="marbles", value=str(count))


@pytest.fixture
async def card(yard):
    posted = await yard.gm.do("party", pin=True)
    await yard.wait()
    return posted


async def test_a_busy_table_makes_one_edit_and_a_change_that_does_not_show_makes_none(yard, card):
    assert [message.sent.id for message in pinned(yard)] == [card.messages[0].sent.id] and not edits(yard)
    for count in range(11, 16):
        await set_marbles(yard.ann, count)
        await set_marbles(yard.bob, count + 10)
    await yard.gm.do("clock add", name="Bell", size=4)
    assert not edits(yard)
    await yard.wait()
    assert len(edits(yard)) == 1
    assert all(part in yard.now(card).text for part in ("Ada: Marbles 15", "Bo: Marbles 25", "Bell 0/4"))

    await yard.ann.do("character set", field="notes", value="Left-handed")
    await yard.gm.do("clock add", name="Teacher", size=4, secret=True)
    await yard.wait()
    assert len(edits(yard)) == 1


async def test_play_that_never_pauses_is_shown_once_a_beat(yard, card):
    for second in range(4 * SECONDS_PER_BEAT):
        await set_marbles(yard.ann, 20 + second)
        await yard.env.advance_time(1)
    assert 3 <= len(edits(yard)) <= 4


async def test_it_follows_an_undo_and_a_restart(yard, card):
    await set_marbles(yard.ann, 17)
    await yard.restart()  # before the edit
    await marbles.install(yard)
    await yard.wait()
    assert "Ada: Marbles 17" in yard.now(card).text
    await yard.ann.do("undo")
    await yard.wait()
    assert yard.now(card).text == card.text


async def test_it_drops_whoever_asks_to_be_forgotten(yard, card):
    await yard.ann.press(await yard.ann.do("forget-me"), "Forget me")
    await yard.wait()
    assert "Ada" not in yard.now(card).text and "Bo" in yard.now(card).text


async def test_a_deleted_card_comes_back_once(yard, card):
    await delete(yard, card.messages[0])
    for count in (11, 12):
        await set_marbles(yard.ann, count)
        await yard.wait()
        [again] = party_cards(yard)
        assert f"Ada: Marbles {count}" in again.text and again.sent.pinned
    await delete(yard, again)
    await set_marbles(yard.ann, 13)
    await yard.wait()
    assert not party_cards(yard)
    assert "No party card" in await yard.gm.refuse("party", pin=False)


async def test_pinning_again_retires_the_old_card_and_false_retires_that(yard, card):
    second = await yard.ann.do("party", pin=True)
    assert [message.sent.id for message in pinned(yard)] == [second.messages[0].sent.id]
    await set_marbles(yard.ann, 11)
    await yard.wait()
    assert "Marbles 11" in yard.now(second).text
    assert "no longer kept" in yard.now(card).text and "Marbles 11" not in yard.now(card).text

    assert "Only a GM or a player" in await yard.cat.refuse("party", pin=False)
    assert "by itself" in await yard.ann.refuse("party", pin=False, group="away")
    await yard.gm.do("party", pin=False)
    await set_marbles(yard.ann, 12)
    await yard.wait()
    assert not pinned(yard) and yard.now(second).text == yard.now(card).text


@pytest.mark.parametrize(
    ("status", "code", "advice"), [(403, 50013, "Pin Messages"), (400, 30003, "holds 250")]
)
async def test_it_works_unpinned_and_says_why(yard, status, code, advice):
    yard.env.inject_error("PUT", "/channels/*/pins/*", status=status, code=code)
    card = await yard.gm.do("party", pin=True)
    warning = card.messages.pop()
    assert warning.private and advice in warning.text and not pinned(yard)
    await set_marbles(yard.ann, 11)
    await yard.wait()
    assert "Marbles 11" in yard.now(card).text


@pytest.mark.parametrize(("status", "code"), [(429, 30046), (400, 30046), (503, 0)])
async def test_an_edit_that_discord_puts_off_is_made_later(yard, card, status, code):
    yard.env.inject_error("PATCH", EDITS, status=status, code=code)
    await set_marbles(yard.ann, 11)
    await yard.wait()
    await set_marbles(yard.ann, 12)
    await yard.wait()
    assert len(edits(yard)) == 1
    await yard.env.advance_time(60)
    assert "Marbles 12" in yard.now(card).text


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (403, 50013), (400, 50083), (403, 160005)])
async def test_an_edit_that_is_forbidden_waits_for_the_next_change(yard, card, status, code):
    yard.env.inject_error("PATCH", EDITS, status=status, code=code)
    await set_marbles(yard.ann, 11)
    await yard.env.advance_time(600)
    assert len(edits(yard)) == 1 and len(party_cards(yard)) == 1
    await set_marbles(yard.ann, 12)
    await yard.wait()
    assert "Marbles 12" in yard.now(card).text


async def test_no_export_has_it_and_a_deleted_campaign_leaves_it_be(yard, card):
    assert str(card.messages[0].sent.id) not in json.dumps(await exported(yard.gm))
    await set_marbles(yard.ann, 11)
    await yard.gm.press(await yard.gm.do("game delete"), "Delete")
    await yard.wait()
    assert not edits(yard)


async def test_a_party_too_big_for_a_phone_has_pages(yard):
    for number in range(38):
        await yard.gm.do("character create", name=f"{number} {'*_' * 28}", archetype="Shooter")
        await yard.gm.do("clock add", name=f"{number} {'*_' * 28}", size=12)
    pinned = await yard.gm.do("party", pin=True)
    assert len(pinned.messages) == 1
    assert (await yard.gm.read_on(pinned)).text.count("*_" * 28) == 2 * 38


@pytest.fixture
async def other(yard, database_url):
    """A second process's way of setting Bo's marbles."""
    app = App(Database(database_url), yard.dice, yard.bot.app.games)
    keeper = Keeper(app, yard.bot)
    app.listeners.append(keeper.listen)
    request = app.request(Place(yard.server.id, (yard.channel.id,)), Actor(yard.bob.member.id))

    async def play(count):
        with yard.env._bot_scope():
            await app.commit(
                request, lambda turn: characters.correct(turn, None, "marbles", str(count), None, None)
            )

    yield play
    await keeper.close()
    await app.close()


@pytest.mark.database
async def test_a_change_back_is_shown_although_another_process_drew_the_one_between(yard, card, other):
    await set_marbles(yard.bob, 11)
    await yard.wait()
    await other(12)
    await yard.wait()
    assert "Bo: Marbles 12" in yard.now(card).text
    await set_marbles(yard.bob, 11)
    await yard.wait()
    assert "Bo: Marbles 11" in yard.now(card).text


@pytest.mark.database
async def test_an_edit_that_lands_after_another_process_s_newer_one_is_put_right(
    yard, card, other, monkeypatch
):
    edit, held = discord.PartialMessage.edit, []

    async def first_is_slow(message, **changes):
        if not held:
            held.append((message, changes))
            await yard.env.external_wait(overtaken.wait(), reason="a slow edit")
        return await edit(message, **changes)

    overtaken = asyncio.Event()
    monkeypatch.setattr(discord.PartialMessage, "edit", first_is_slow)
    await set_marbles(yard.bob, 11)
    await yard.wait()
    await other(12)
    await yard.wait()
    assert "Bo: Marbles 12" in yard.now(card).text
    assert "Marbles 12" in (await yard.bob.do("sheet")).text  # and no command waits for the slow one
    overtaken.set()
    await yard.env.settle()
    assert "Bo: Marbles 11" in yard.now(card).text
    await yard.wait()
    assert "Bo: Marbles 12" in yard.now(card).text


@pytest.mark.database
async def test_two_processes_post_a_deleted_card_once_between_them(yard, card, other):
    await delete(yard, card.messages[0])
    await set_marbles(yard.ann, 11)
    await other(12)
    await yard.wait()
    [again] = party_cards(yard)
    assert "Ada: Marbles 11" in again.text and "Bo: Marbles 12" in again.text
