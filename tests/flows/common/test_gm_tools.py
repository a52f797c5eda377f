"""Foes, clocks and notes at a table: the fight's card, restarts, exports, and what a player can find out."""

import re

import pytest

from bot.demo.driver import Message, Seen
from tests.support.files import attached, exported, upload

SECRETS = "8317", "419", "d97", "Fears fire", "Betrayal", "The heir", "miller"


@pytest.fixture(params=["stonetop", "winters-bones"])
async def ambush(table, request):
    """Two rats are fighting Ann's Wenna, and the GM has a secret clock and a secret note."""
    gm, stonetop = table.gm, request.param == "stonetop"
    table.dice.seed(1)
    await gm.command("game start", system=request.param)
    sheet = ("Ranger", "0 1 0 2 1 -1") if stonetop else ("Palefur", "9 " * 9)
    await table.ann.command("character create", name="Wenna", archetype=sheet[0], stats=sheet[1])
    armor = {"armor": 419} if stonetop else {}
    added = await gm.do("foe add", name="Rat", count=2, hp=8317, damage="d97", notes="Fears fire", **armor)
    assert added.private
    table.fight = Seen(added.result, [Message(table.channel.history()[-1])])
    await gm.do("clock add", name="Betrayal", size=6, secret=True)
    await gm.do("note add", name="The heir", text="It is the miller", secret=True)
    await gm.do("clock add", name="Flood", size=4)
    await table.ann.do("note add", name="Old Marta", text="Owes us a goat")
    return table


async def test_one_fight_card_follows_the_fight_to_its_end_and_back(ambush):
    async def card():
        await ambush.wait()
        return ambush.now(ambush.fight).text

    assert "Rat 1, 2: unhurt" in await card()
    await ambush.ann.do("harm", character="Rat 2", amount="500")
    await ambush.gm.do("foe add", name="Stoat", hp=5)
    shown = await card()
    assert "Rat 1: unhurt" in shown and "Rat 2: hurt" in shown and "Stoat: unhurt" in shown
    await ambush.restart()
    await ambush.ann.do("harm", character="Rat 2", amount="9999")
    assert "~Rat 2~: down" in await card()
    await ambush.gm.press(ambush.now(ambush.fight), "End (GM)")
    assert "It is over" in await card() and not ambush.now(ambush.fight).labels
    await ambush.gm.do("undo")
    assert "~Rat 2~: down" in await card() and "Undone" not in await card()
    assert sum("The party" in Message(message).text for message in ambush.channel.history()[:-1]) == 1


async def test_showing_the_fight_again_moves_its_card(ambush):
    again = await ambush.bob.do("fight show")
    await ambush.gm.do("foe remove", foe="Rat 1")
    await ambush.wait()
    assert "no longer kept" in ambush.now(ambush.fight).text and not ambush.now(ambush.fight).labels
    assert "Rat 1" not in ambush.now(again).text and not ambush.channel.pinned_messages()


async def test_a_player_finds_no_secret_anywhere(ambush):
    gm, ann = ambush.gm, ambush.ann
    await gm.do("party", pin=True)
    await gm.do("clock tick", name="Betrayal", by=6)
    await gm.do("foe set", foe="Rat 1", field="hp", by=-1)
    await gm.do("foe attack", foe="Rat 1", target="Wenna", faces=[1])
    await ann.do("harm", character="Rat 2", amount="500")
    seen = [(await ann.do("undo")).text]
    await gm.do("fight end")
    await gm.do("undo")
    await gm.do("foe remove", foe="Rat 1")
    await gm.do("undo")
    await ambush.wait()
    for command in (
        "history",
        "pending",
        "recap",
        "clock show",
        "note show",
        "fight show",
        "foe list",
        "help",
    ):
        seen.append((await ann.command(command)).text)
    seen.append((await ann.command("note show", name="mill")).text)
    seen.append((await ann.click(await ann.do("fight show"), "Figures (GM)")).text)
    for command, option in [
        ("undo", "change"),
        ("clock tick", "name"),
        ("note show", "name"),
        ("foe add", "name"),
        ("foe set", "field"),
        ("damage", "target"),
        ("harm", "character"),
    ]:
        seen += await ann.suggestions(command, option)
    seen += [Message(message).text for message in ambush.channel.history(viewer=ann.member)]
    everything = "\n".join(seen)
    assert "Flood" in everything and "Rat 2" in everything
    assert not [secret for secret in (*SECRETS, "8316") if secret in re.sub(r"#\w+|<t:\d+", "", everything)]
    assert "8317" in (await gm.history()) + (await gm.do("foe list")).text


async def test_a_server_manager_s_copy_has_no_secrets(ambush):
    _, data = await attached(await ambush.admin.do("game delete"))
    copy = re.sub(r"[0-9a-f]{12,}", "", data.decode())  # A random id may spell d97.
    assert "Old Marta" in copy and not [secret for secret in SECRETS[2:] if secret in copy]


async def test_all_of_it_goes_on_after_an_export_and_an_import(ambush):
    await ambush.ann.do("harm", character="Rat 2", amount="9999")
    gm, ann = ambush.elsewhere(ambush.gm, ambush.ann)
    await gm.do("game import", file=upload(await exported(ambush.gm)))
    for command in ("foe list", "fight show", "clock show", "note show", "recap"):
        assert (await gm.do(command)).text == (await ambush.gm.do(command)).text
    assert "It is the miller" in (await gm.do("note show", name="miller")).text
    await ann.do("undo")
    assert "Rat 1, 2: unhurt" in (await ann.do("fight show")).text


async def test_the_recap_leaves_out_whoever_asked_to_be_forgotten(ambush):
    await ambush.ann.do("harm", character="Rat 2", amount="9999")
    assert "Wenna" in (await ambush.gm.do("recap")).text
    await ambush.ann.press(await ambush.ann.do("forget-me"), "Forget me")
    await ambush.wait()
    assert "Wenna" not in (await ambush.gm.do("recap")).text + ambush.now(ambush.fight).text


async def test_new_figures_for_a_kind_say_that_they_will_be_remembered(ambush):
    assert "remembered" not in (await ambush.gm.do("foe add", name="Rat")).text
    assert "Rat is remembered like this from now on" in (await ambush.gm.do("foe add", name="Rat", hp=4)).text


async def test_a_fight_begun_in_an_unlinked_channel_tells_everyone_its_campaign(ambush):
    lobby = ambush.server.create_text_channel("lobby")
    await ambush.gm.do("fight end")
    await ambush.gm.at(lobby).do("foe add", name="Rat")
    card = Message(lobby.history(viewer=ambush.ann.member)[-1]).text
    assert "Rat: unhurt" in card and "In the campaign" in card


async def test_a_foes_conditions_are_marked_and_healed_several_at_once(ambush):
    await ambush.ann.do("harm", character="Rat 1", condition="prone, blind, wet")
    healed = await ambush.ann.do("heal", character="Rat 1", condition="wet, prone")
    assert healed.text.splitlines()[-1] == "Rat 1: unhurt, blind"


async def test_a_note_that_may_be_a_secret_reaches_the_channel_only_when_the_gm_says(ambush):
    gm = ambush.gm

    def what_ann_sees():
        return "\n".join(Message(sent).text for sent in ambush.channel.history(viewer=ambush.ann.member))

    question = await gm.do("note add", name="The heir of Marshedge", text="Has a scar")
    assert question.private and "Has a scar" not in what_ann_sees()
    await ambush.restart()
    assert (await gm.press(question, "Add to The heir")).private
    assert "Has a scar" in (await gm.do("note show", name="The heir")).text

    await gm.do("note add", name="The heir's horse", text="A grey mare")
    await gm.press(await gm.do("pending"), "Show the table")
    assert "A grey mare" in what_ann_sees() and "Has a scar" not in what_ann_sees()
