"""Undo and redo with several people playing at once."""

import pytest
from sqlalchemy import update

from bot.demo.driver import Message
from bot.store.schema import entries
from tests.support import marbles

pytestmark = pytest.mark.database


async def figures(player):
    return (await player.do("sheet")).text.splitlines()[1]


def set_(player, field, value, **options):
    return player.do("character set", field=field, value=str(value), **options)


def mark(table, card):
    return table.now(card).messages[0].note


async def test_somebody_elses_change_does_not_stop_a_redo(yard):
    await set_(yard.ann, "scrapes", 2)
    undone = await yard.ann.do("undo")
    await set_(yard.bob, "marbles", 9)
    await set_(yard.ann, "marbles", 7)
    assert "Ada: Scrapes 0 → 2" in (await yard.ann.press(undone, "Redo")).text
    assert await figures(yard.ann) == "Marbles 7 · Scrapes 2"


async def test_a_change_to_the_same_value_does_and_is_named(yard):
    await set_(yard.ann, "scrapes", 2)
    undone = await yard.ann.do("undo")
    await set_(yard.gm, "scrapes", 1, character="Ada")
    await set_(yard.ann, "marbles", 7)
    assert "by Sheet · Ada: Scrapes 0 → 1 (gm" in await yard.refusal(yard.ann.click(undone, "Redo"))
    await yard.ann.do("undo", change="Scrapes 0 → 1")
    await yard.ann.press(undone, "Redo")
    assert await figures(yard.ann) == "Marbles 7 · Scrapes 2"


@pytest.mark.parametrize("button", [True, False])
async def test_a_player_brings_back_the_character_that_a_gm_undid(yard, button):
    undone = await yard.gm.press(await yard.gm.do("undo"), "Remove")
    assert "Bo is gone" in undone.text and "That was bob's change" in undone.text
    for _ in range(30):
        await yard.ann.do("roll", dice="d6", faces=[1])
    await set_(yard.ann, "marbles", 7)
    assert "not yours to redo" in await yard.refusal(yard.ann.click(undone, "Redo"))
    [label] = await yard.bob.suggestions("undo", "change", "Undone")
    await (yard.bob.press(undone, "Redo") if button else yard.bob.do("undo", change=label))
    assert await figures(yard.bob) == "Marbles 5 · Scrapes 0"


async def test_whoever_redoes_a_change_undoes_it_next(yard):
    gift = await yard.ann.do("item give", item="marbles", to="Bo", count=2)
    await set_(yard.bob, "scrapes", 1)
    redone = await yard.bob.press(await yard.ann.press(gift, "Undo"), "Redo")
    assert "Bo: Marbles 7 → 5" in (await yard.bob.do("undo")).text
    assert "already undone" in await yard.refusal(yard.bob.click(redone, "Undo"))
    assert "Scrapes 1 → 0" in (await yard.bob.do("undo")).text


async def test_the_card_says_what_was_put_back_and_no_more(yard):
    scraped = await set_(yard.ann, "scrapes", 2)
    await set_(yard.ann, "name", "Addie")
    await set_(yard.ann, "notes", "Left-handed")
    assert (await yard.ann.press(scraped, "Undo")).text == "Undone: Sheet · Ada\nAddie: Scrapes 2 → 0"


async def test_undoing_a_tables_replacement_says_so_once(yard):
    for rows in (b"Rain", b"Sun"):
        await yard.gm.do("table import", name="Weather", file=("w.txt", rows))
    assert (await yard.gm.do("undo")).text.splitlines()[1:] == ["Weather is as it was."]


async def test_undo_asks_before_passing_over_a_change_that_it_cannot_undo(yard):
    await set_(yard.ann, "marbles", 7)
    await set_(yard.ann, "scrapes", 2)
    newest = update(entries).where(entries.c.text.contains("Scrapes 0 → 2")).values(images=None)
    await yard.bot.app.database.write(lambda db: db.execute(newest))
    asked = await yard.ann.do("undo")
    assert asked.private and await figures(yard.ann) == "Marbles 7 · Scrapes 2"
    await yard.ann.press(asked, "Undo it")
    assert await figures(yard.ann) == "Marbles 5 · Scrapes 2"


async def test_it_asks_before_passing_over_a_roll_to_remove_a_character(yard):
    await yard.ann.do("roll", dice="d6", faces=[1])
    before = await yard.state()
    asked = await yard.ann.do("undo")
    assert asked.private and "Remove Ada?" in asked.text and await yard.state() == before
    first, second = await yard.double_click(yard.ann, asked, "Remove")
    assert "Ada is gone" in first.text and second.refused


async def test_a_gm_who_undid_somebody_elses_change_can_take_their_own_instead(yard):
    own = await set_(yard.gm, "scrapes", 3, character="Ada")
    hers = await set_(yard.ann, "marbles", 7)
    undone = await yard.gm.do("undo")
    assert "That was ann's change" in undone.text
    assert "for the GM" in await yard.refusal(yard.ann.click(undone, "Undo mine instead"))
    first, second = await yard.double_click(yard.gm, undone, "Undo mine instead")
    assert "Scrapes 3 → 0" in first.text and "Marbles 5 → 7" in first.text and second.refused
    assert await figures(yard.ann) == "Marbles 7 · Scrapes 0"
    assert (mark(yard, own), mark(yard, hers)) == ("↩ **Undone**", "")
    assert "the last change by anyone" in (await yard.gm.do("help")).text
    assert "your last change" in (await yard.ann.do("help")).text


async def test_and_if_their_own_cannot_be_undone_nothing_changes(yard):
    await yard.gm.do("character set", field="marbles", value="3", character="Bo")
    await yard.ann.do("character set", field="marbles", value="7")
    undone = await yard.gm.do("undo")
    await yard.bob.do("character set", field="marbles", value="4")
    assert "Bo has changed since" in await yard.refusal(yard.gm.click(undone, "Undo mine instead"))


async def test_labels_tell_changes_apart_and_stay_as_they_are(yard):
    for count in (6, 5, 6):
        await set_(yard.ann, "marbles", count)
    labels = await yard.ann.suggestions("undo", "change")
    assert len(set(labels)) == 5 and "Marbles 6 → 5" in labels[1]
    await yard.bob.do("roll", dice="d6", faces=[1])
    assert await yard.ann.suggestions("undo", "change") == labels
    await yard.ann.do("undo", change=labels[0])
    assert "already undone" in await yard.ann.refuse("undo", change=labels[0])


async def test_an_undone_card_is_marked_wherever_it_is_and_unmarked_by_redo(yard):
    news = yard.server.create_text_channel("news")
    await yard.gm.do("game set", setting="announcement channel", value="news")
    await yard.gm.do("season", faces=[13])
    await yard.restart()
    await marbles.install(yard)
    undone = await yard.gm.do("undo")
    assert [Message(message).note for message in news.history()] == ["↩ **Undone**"]
    await yard.gm.press(undone, "Redo")
    assert [Message(message).note for message in news.history()] == [""]


async def test_a_card_stays_marked_while_the_pick_that_it_shows_is_undone(yard):
    picked = await yard.ann.press(await yard.ann.do("shoot", faces=[4]), "Aggie")
    pick_undone, roll_undone = await yard.ann.do("undo"), await yard.ann.do("undo")
    await yard.ann.press(roll_undone, "Redo")
    assert mark(yard, picked) == "↩ **Undone**"
    await yard.ann.do("undo", change="Marbles 9 → 5")
    assert (mark(yard, picked), mark(yard, pick_undone)) == ("", "↩ **Redone**")


async def test_a_card_that_has_been_deleted_does_not_fail_the_undo(yard):
    card = (await set_(yard.ann, "marbles", 7)).messages[0].sent
    await yard.bot.get_channel(card.channel.id).get_partial_message(card.id).delete()
    assert "Marbles 7 → 5" in (await yard.ann.do("undo")).text
