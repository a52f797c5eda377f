"""Two campaigns that differ only in their secrets must look the same to a player."""

import re

from tests.support.players_view import every_suggestion, looks

HORROR_COMMANDS = {
    "horror list": {},
    "horror add": {"name": "Owl"},
    "horror move": {"horror": "Moth", "to": "C4"},
    "horror track": {"horror": "Moth"},
    "horror set": {"horror": "Moth", "field": "revealed", "value": "yes"},
    "horror remove": {"horror": "Moth"},
}


async def play(table, unscripted, *, haunted):
    """One evening. When it is haunted, something is hidden wherever the mouse goes."""
    gm, ann = table.elsewhere(table.gm, table.ann)
    await table.env.settle()
    table.bot.app.dice = table.dice
    await gm.do("game start", system="winters-bones")
    await ann.do("character create", name="Pip", archetype="Entomancer", stats="10 " * 9)
    await ann.do("item add", name="supplies", count=9)
    await gm.do("map set", hex="C5", party=True, settlement="town")
    await gm.do("season", to="winter", faces=[1, 1, 20, 1] if haunted else [1, 1, 96, 6])  # under C4, or L8
    if haunted:
        await gm.do("map set", hex="C4", echo=True, site="The Old Boot")
        await gm.do("map set", hex="C3", echo=True)
        await gm.do("horror add", name="Wyrm", hex="C4", faces=[2])
        await gm.do("horror move", horror="Wyrm", to="C3")
    else:
        await gm.do("horror set", horror="Moth", field="name", value="Nobody")

    road = await ann.do("travel", to="C4", faces=[1 if haunted else 20])
    for label in ("GM notes", "Map"):
        await ann.click(road, label)
    await ann.press(await ann.press(road, "Undo"), "Redo")
    await ann.do("calling knack")
    notes = await gm.press(await gm.do("day", count=3), "GM notes")
    gm_view = notes.text
    while "Next" in notes.labels:
        notes = await gm.press(notes, "Next")
        gm_view += notes.text
    await gm.do("map set", hex="C4", terrain="forest")
    await gm.do("undo")
    await gm.do("map set", hex="C3", site="The Mill", revealed=True)
    await ann.do("harm", amount="1")
    undone = await ann.do("undo")
    if haunted:
        await gm.do("horror set", horror="Moth", field="interval", value="3")
    await ann.click(undone, "Redo")

    await ann.press(await ann.do("map show"), "Details")
    for command in (
        "echo",
        "gather",
        "map show",
        "party",
        "sheet",
        "pending",
        "help",
        "game show",
        "undo",
        "undo",
    ):
        await ann.command(command)
    for command, options in {
        **HORROR_COMMANDS,
        "map show": {"gm": True},
        "travel": {"to": "The Old Boot"},
    }.items():
        await ann.refuse(command, **options)
    offered = await every_suggestion(table, ann)

    unscripted(1)
    await gm.do("season")
    await gm.do("map generate")
    await gm.do("undo")
    page = await ann.do("history")
    pages = [await ann.history(), page.text]
    while "Older" in page.labels:
        page = await ann.press(page, "Older")
        pages.append(page.text)
    seen = [await looks(message) for message in ann.channel.history(viewer=ann.member)]
    return gm_view, (seen, offered, [re.sub(r"<#\d+>|\d\d \w+ \d\d:\d\d", "", text) for text in pages])


async def test_no_secret_shows_in_anything_that_a_player_sees(table, unscripted):
    haunted_notes, haunted = await play(table, unscripted, haunted=True)
    quiet_notes, quiet = await play(table, unscripted, haunted=False)
    for secret in ("hidden Echo", "The Old Boot", "Wyrm", "Lantern Moth", "hawk"):
        assert secret in haunted_notes and secret not in quiet_notes
    assert sum(bool(message["files"]) for message in quiet[0]) >= 4
    for one, other in zip(haunted, quiet, strict=True):
        assert one == other


async def test_no_option_suggests_anything_from_a_secret_table(meadow):
    for name, csv in {
        "gear": b"name,price\nMoonglass,9",
        "summer": b"roll,result,gifts\n1,A summer,Moondew",
        "horrors": b"name,harbingers\nMoon Hare,Tracks",
    }.items():
        await meadow.gm.do("table import", name=name, file=("table.csv", csv), secret=True)
    for who, found in ((meadow.ann, set()), (meadow.gm, {"Moonglass", "Moondew", "Moon Hare"})):
        offered = await every_suggestion(meadow, who, "Moon")
        assert {name for names in offered.values() for name in names if re.match(r"Moon ?\w", name)} == found
