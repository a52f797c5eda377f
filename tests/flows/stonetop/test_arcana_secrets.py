"""No player learns of an arcanum that is not in play, or reads a back too soon, on the real bot."""

import pytest

from tests.support.files import exported, upload
from tests.support.pdf import downloaded

SWORD = "Blood-quenched Sword"
# Names that are only on the backs of the sword and the flute, and arcana that nobody is given.
SECRETS = ("Unquenched", "Flickering", "Paranoia", "Sustenance", "Wind Spirit", "ndalau", "Daagon", "Hushed")


@pytest.fixture
async def players(table):
    await table.gm.do("game start", system="stonetop")
    await table.ann.do("character create", name="Rhianna", archetype="Ranger", stats="0 2 0 1 1 -1")
    await table.bob.do("character create", name="Caradoc", archetype="Heavy", stats="2 1 -1 0 1 0")
    return table.gm, table.ann, table.bob


async def all_that_a_player_finds(player):
    texts = [await player.history(), *await downloaded(player, "Rhianna")]
    for command in ("recap", "pending", "party", "arcanum show"):
        texts.append((await player.command(command)).text)
    for command in ("sheet", "inventory", "arcanum show"):
        texts += await player.every_page(await player.do(command, character="Rhianna"))
    suggesting = [
        ("arcanum give", "name"),
        ("arcanum show", "name"),
        ("arcanum add", "name"),
        ("arcanum remove", "name"),
        ("help", "topic"),
        ("move", "name"),
        ("odds", "dice"),
        ("item add", "name"),
        ("character set", "field"),
    ]
    for secret in SECRETS:
        start = secret[:-1]  # A refusal may repeat what was typed, but must not complete it.
        for command, option in suggesting:
            texts += await player.suggestions(command, option, start)
        for command, option in (("arcanum show", "name"), ("help", "topic"), ("move", "name")):
            texts.append((await player.command(command, **{option: start})).text)
    return "\n".join(texts)


def lines_with_secrets(text):
    return [line for line in text.splitlines() if any(secret in line for secret in SECRETS)]


async def test_locked_backs_and_unfound_arcana_stay_hidden_through_a_whole_evening(table, players):
    gm, ann, bob = players
    await gm.fill(await gm.do("arcanum add", name="Hushed Bell"), {"about": "It never rings.", "marks": "1"})
    await gm.do("arcanum show", name="Ring of Daagon")
    seen = [
        await gm.do("arcanum give", name="Dancing Wind Spirit", character="Rhianna"),
        await gm.do("arcanum give", name=SWORD, character="Rhianna"),
    ]
    card = seen[-1]
    await gm.press(card, "Its back")
    seen += [await bob.click(card, "Mark"), await bob.click(card, "Its back"), await ann.press(card, "Mark")]
    seen.append(await ann.do("undo"))
    seen.append(await ann.press(await ann.do("arcanum show", name=SWORD), "Mark"))
    seen.append(await ann.do("item edit", item=SWORD, field="name", value="Biter"))
    seen.append(await ann.do("item give", item="Biter", to="Caradoc"))
    assert (await ann.click(await bob.do("arcanum show", name="Biter"), "Mark")).refused
    seen += [await ann.do("undo"), await bob.command("undo")]
    assert lines_with_secrets("\n".join(shown.text for shown in seen)) == []
    assert lines_with_secrets(await all_that_a_player_finds(ann)) == []

    export = upload(await exported(gm))
    gm, ann = table.elsewhere(gm, ann)
    await gm.do("game import", file=export)
    card = await ann.do("arcanum show", name="Biter")
    assert "Marks 1/5" in card.text and (await ann.click(card, "Its back")).refused
    assert lines_with_secrets(await ann.history()) == []
    assert "Hushed Bell" in await gm.suggestions("arcanum give", "name", "Hushed")


async def test_an_owed_consequence_outlasts_an_import_and_the_marks_reach_an_heir(table, players):
    gm, ann, bob = players
    card = await gm.do("arcanum give", name=SWORD, character="Rhianna")
    for _ in range(5):
        card = await ann.press(card, "Mark")
    await ann.press(card, "Unlock")
    await ann.press(await ann.do("move", name="Clash", faces=[3, 4]), "Unquenched")

    export = upload(await exported(gm))
    gm, ann, bob = table.elsewhere(gm, ann, bob)
    await gm.do("game import", file=export)
    owed = await ann.do("pending")
    assert (await bob.select(owed, "Which", "Paranoia")).refused
    await ann.pick(owed, "Which", "Paranoia")
    await gm.do("character retire", name="Rhianna", heir="Caradoc")

    assert "Consequences 1: Paranoia" in (await bob.do("arcanum show", name=SWORD)).text
    assert "Paranoia, to" not in "\n".join(await bob.every_page(await bob.do("sheet")))
    assert "Unquenched" in (await bob.do("move", name="Clash", faces=[2, 3])).labels
