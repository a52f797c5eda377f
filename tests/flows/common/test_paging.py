"""One command posts at most three messages, and nothing of a longer reply is lost."""

import re
from dataclasses import replace

import pytest

from bot.core.card import Card
from bot.store.database import StoreError
from bot.store.messages import pages
from tests.support import marbles
from tests.support.files import found_in

LINES = [f"Line {number} {'x' * 820}" for number in range(40)]  # four to a message


@pytest.fixture
def shooting(yard, monkeypatch):
    """Have /shoot answer with a long card, so many more choices, and so many secrets."""
    shoot = marbles.shoot

    async def command(lines=(), choices=0, secrets=0, **how):
        def at_length(turn, name):
            first, *more = [shoot(turn, name) for _ in range(1 + choices)]
            told = [Card(f"Secret {number}", private=True) for number in range(secrets)]
            return replace(first, lines=[*first.lines, *lines], then=more + told, **how)

        monkeypatch.setattr(marbles, "shoot", at_length)
        return await yard.ann.do("shoot", faces=range(1, 2 + choices))

    return command


def numbers(pattern, seen):
    return [int(number) for number in re.findall(pattern, seen.text)]


@pytest.mark.database
async def test_details_answer_anyone_privately_and_stay_in_the_history(yard, shooting):
    shot = await shooting(details=["d20 [13] for the wind"])
    assert "wind" not in shot.text and shot.labels[-2:] == ["Details", "Undo"]
    await yard.restart()
    await marbles.install(yard)
    shown = await yard.bob.press(shot, "Details")
    assert shown.private and "d20 [13] for the wind" in shown.text
    assert "for the wind" in (await yard.bob.do("history", change="1")).text


async def test_the_details_of_a_forgotten_player_go_too(yard, shooting):
    shot = await shooting(details=["Ada has a ferret"], logged=[])
    await yard.ann.press(await yard.ann.do("forget-me"), "Forget me")
    assert not await found_in(yard.bot.app.database, "ferret")
    assert "/history" in await yard.refusal(yard.bob.click(shot, "Details"))


async def test_a_hint_is_shown_once_in_a_sitting(yard, shooting):
    assert "Mind the gap" in (await shooting(hint="Mind the gap")).text
    await yard.env.advance_time(5 * 3600)
    assert "Mind the gap" not in (await shooting(hint="Mind the gap")).text
    await yard.env.advance_time(6 * 3600)
    assert "Mind the gap" in (await shooting(hint="Mind the gap")).text


async def test_three_messages_are_posted_as_they_are(shooting):
    shot = await shooting(LINES[:8], choices=1)
    assert len(shot.messages) == 3 and numbers(r"Line (\d+)", shot) == list(range(8))
    assert shot.labels == ["Aggie", "Taw", "Undo", "Aggie", "Taw"]


@pytest.mark.database
async def test_anyone_turns_the_pages_in_place_even_after_a_restart(yard, shooting):
    shot = await shooting(LINES)
    assert "Page 1 of 8" in shot.text and shot.labels == ["Aggie", "Taw", "Undo", "Next"]
    await yard.restart()
    assert numbers(r"Line (\d+)", await yard.bob.read_on(shot)) == list(range(40))
    last = yard.now(shot)
    assert "Page 8 of 8" in last.text and last.labels[-1] == "Previous"
    assert "Page 7 of 8" in (await yard.bob.press(last, "Previous")).text


async def test_every_choice_can_be_reached_and_answered_without_reading_the_pages(yard, shooting):
    shot = await shooting(LINES, choices=4)
    assert numbers(r"d6 \[(\d)\]", shot) == [1, 2]
    more = await yard.ann.press(shot, "Show more cards")
    last = await yard.ann.press(yard.now(shot), "Show 1 more card")
    assert numbers(r"d6 \[(\d)\]", more) == [3, 4] and numbers(r"d6 \[(\d)\]", last) == [5]
    assert "Marbles 10" in (await yard.ann.press(last, "Taw")).text
    assert yard.now(shot).labels[-1] == "Next"


async def test_what_is_private_pages_privately(yard, shooting):
    shot = await shooting(LINES, choices=2, secrets=3)
    whole = await yard.ann.read_on(shot)
    assert [message.private for message in shot.messages] == [False, False, True]
    assert all(message.private == ("Secret" in message.text) for message in whole.messages)
    assert sorted(numbers(r"Secret (\d)", whole)) == [0, 1, 2]
    assert sorted(numbers(r"d6 \[(\d)\]", whole)) == [1, 2, 3]
    assert sorted(numbers(r"Line (\d+)", whole)) == list(range(40))


@pytest.mark.parametrize("secrets", [0, 1])
async def test_an_announcement_and_its_receipt_are_three_messages_together(yard, shooting, secrets):
    news = yard.server.create_text_channel("news")
    await yard.gm.do("game set", setting="announcement channel", value="news")
    shot = await shooting(LINES, secrets=secrets, announce=True)
    assert len(news.history()) == 2 and len(shot.messages) == 1 and "Announced in" in shot.text


@pytest.mark.database
async def test_pages_go_when_someone_is_forgotten(yard, shooting):
    shot = await shooting([*LINES, "Ada has a ferret"], logged=[])
    assert await found_in(yard.bot.app.database, "ferret")
    await yard.ann.press(await yard.ann.do("forget-me"), "Forget me")
    assert not await found_in(yard.bot.app.database, "ferret")
    assert "no longer kept" in await yard.refusal(yard.bob.click(shot, "Next"))


@pytest.mark.database
async def test_a_campaign_keeps_only_its_newest_pages(yard, shooting, monkeypatch):
    monkeypatch.setattr(pages, "_MOST_REPLIES", 1)
    old, new = await shooting(LINES), await shooting(LINES)
    assert "no longer kept" in await yard.refusal(yard.ann.click(old, "Next"))
    assert "Page 2 of 8" in (await yard.ann.press(new, "Next")).text


async def test_pages_that_cannot_be_kept_leave_the_card_and_say_so(shooting, monkeypatch):
    def full(*_):
        raise StoreError("database or disk is full")

    monkeypatch.setattr(pages, "keep", full)
    shot = await shooting(LINES)
    assert "could not keep" in shot.text and shot.labels == ["Aggie", "Taw", "Undo"]
