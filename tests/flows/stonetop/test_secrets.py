"""Two campaigns that differ only in their threats and secret courses must look the same to a player."""

import json
import re

from tests.support.players_view import every_suggestion, looks

THREAT_COMMANDS = {
    "threat add": {"name": "Sajra"},
    "threat advance": {"name": "Sajra"},
    "threat show": {"name": "Sajra"},
    "threat set": {"name": "Sajra", "field": "doom", "value": "none"},
    "threat remove": {"name": "Sajra"},
    "course show": {"secret": True},
    "gm": {},
}


async def play(table, *, threatened):
    """A season and an expedition. When the village is threatened, the GM works on secrets throughout."""
    gm, ann, bob = table.elsewhere(table.gm, table.ann, table.bob)
    await table.env.settle()
    await gm.do("game start", system="stonetop")
    await ann.do("character create", name="Rhianna", archetype="Ranger", stats="0 1 0 2 1 -1")
    await bob.do("character create", name="Caradoc", archetype="Heavy", stats="2 1 -1 0 1 0")
    if threatened:
        await gm.do(
            "threat add", name="Sajra", type="Villain", portents="Lambs vanish; Babes vanish", doom="Thrall"
        )
        course = await gm.do("course chart", destination="The Tomb", steps="a guide; wolves", secret=True)
        await gm.pick(course, "Tick off", "wolves")
    await ann.refuse("course show")

    season = await gm.do("season", faces=[1, 1, 2])
    await ann.click(season, "GM notes")
    notes = await gm.press(season, "GM notes")
    gm_view = notes.text
    if threatened:
        await gm.press(await gm.press(notes, "Advance"), "Undo")
        await gm.press(notes, "Advance")

    await bob.do("course chart", destination="The Tomb")
    await gm.do("course show")
    await ann.do("travel")
    home = await ann.do("home")
    notes = await gm.press(home, "GM notes")
    gm_view += notes.text
    await gm.do("pending")
    if threatened:
        form = await gm.press(await gm.do("threat show", name="Sajra"), "Revise")
        await gm.fill(form, {"notes": "Hunts Rhianna"})
        await gm.press(await gm.press(await gm.do("gm"), "Night in camp"), "Roll the night", faces=[1])

    for command, options in THREAT_COMMANDS.items():
        await ann.refuse(command, **options)
    for command in ("course show", "pending", "help", "recap", "party", "steading show", "undo"):
        await ann.command(command)
    await ann.command("help", topic="Sajra")
    await ann.command("note show", name="Sajra")
    offered = await every_suggestion(table, ann)
    history = re.sub(r"<#\d+>|\d\d \w+ \d\d:\d\d", "", await ann.history())
    seen = [await looks(message) for message in ann.channel.history(viewer=ann.member)]
    return gm_view, (seen, offered, history)


async def test_no_threat_or_secret_course_shows_in_anything_that_a_player_sees(table):
    threatened_notes, threatened = await play(table, threatened=True)
    quiet_notes, quiet = await play(table, threatened=False)
    for secret in ("Sajra", "Lambs vanish", "Babes vanish"):
        assert secret in threatened_notes and secret not in quiet_notes
    for one, other in zip(threatened, quiet, strict=True):
        assert one == other


async def test_a_revealed_course_is_posted_for_the_players_to_tick(village):
    gm = village.gm
    await gm.do("course chart", destination="The Tomb", steps="a guide", secret=True)
    await village.restart()
    course = await gm.pick(await gm.press(await gm.do("gm"), "Courses"), "Open a course", "The Tomb")
    revealed = await gm.press(course, "Reveal")
    assert course.private and not revealed.private
    assert "Only a GM" in await village.refusal(village.ann.click(revealed, "Undo"))
    await village.bob.press(await village.ann.pick(revealed, "Tick off", "a guide"), "Outfit")


async def test_a_refused_revision_keeps_what_the_gm_typed(village):
    gm = village.gm
    form = await gm.press(await gm.do("threat add", name="Sajra"), "Revise")
    refused = await gm.submit(form, {"portents": "x" * 200, "notes": "Lairs in a tomb"})
    assert refused.private
    revised = await gm.fill(await gm.press(refused, "Mend it"), {"portents": "Lambs vanish"})
    assert revised.private and "Lairs in a tomb" in revised.text and "Advance" in revised.labels


async def test_the_secrets_outlive_the_gm_who_wrote_them(village):
    await village.gm.do("game gm", who=village.cat)
    await village.cat.press(await village.cat.do("threat add", name="Sajra"), "Revise")
    await village.cat.do("course chart", destination="The Tomb", secret=True)
    question = await village.cat.do("forget-me")
    await village.cat.press(question, question.labels[0])
    await village.wait()
    stored = json.dumps(list((await village.state()).values()))
    assert "Sajra" in stored and "The Tomb" in stored and str(village.cat.id) not in stored
