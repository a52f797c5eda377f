SURNAMES = ["Ashby", "Brennan", "Cadwal", "Dunmore", "Elios", "Fenwick", "Glenys", "Hewyl"]
RUMOUR = "Keeps the ford below Marshedge, owes the village two goats, and is said to trade with the crinwin."


async def show_notes_and_clocks(table):
    gm, ann = table.gm, table.ann
    yield "a new campaign", await gm.do("game start", system="Plain Sheet", name="The Great Wood")
    await ann.do("character create", name="Rhianna", archetype="Ranger")
    for surname in SURNAMES:
        for title in ("Lord", "Widow", "Old Mother"):
            await ann.do("note add", name=f"{title} {surname}", text=RUMOUR)
        await gm.do("clock add", name=f"The revenge of {surname}", size=8)
    yield "a long note", await ann.do("note add", name="Lord Ashby", text=" ".join([RUMOUR] * 9))
    yield "the list of notes", await ann.do("note show")
    yield "a search", await ann.do("note show", name="crinwin")
    await gm.do("note add", name="The drowned king", text=RUMOUR, secret=True)
    yield (
        "who sees a note",
        await gm.do("note add", name="The drowned king's heir", text=" ".join([RUMOUR] * 4)),
    )
    clocks = await ann.do("clock show")
    yield "eight clocks", clocks
    yield "a tick", await ann.pick(clocks, "Tick a clock", "The revenge of Ashby")
    yield "a full clock", await ann.do("clock tick", name="The revenge of Ashby", by=7)
    yield "the campaign", await gm.do("game show")
    question = await gm.do("game delete")
    yield "the question before deleting", question
    yield "deleted", await gm.press(question, "Delete")
    yield "restored", await gm.do("game restore")


async def show_recap(table):
    gm = table.gm
    await gm.do("game start", system="stonetop", name="The Great Wood")
    players = [table.ann, table.bob, table.cat, table.dev, table.admin]
    for player, name in zip(players, SURNAMES, strict=False):
        await player.do("character create", name=name, archetype="Heavy", stats="2 1 1 0 0 -1")
        await player.do("move", name="Know Things", faces=[1, 2])
        await player.do("item add", name=f"Amber idol of {name}", load=1)
        await player.do("character set", field="xp", value="8")
        await player.do("move", name="Level Up")
    await gm.do("foe add", name="Crinwin", count=7, hp=3)
    await gm.do("harm", amount="5", character="all")
    await gm.do("season", faces=[3, 3, 2])
    recap = await gm.do("recap")
    yield "a long recap", recap
    yield "its second page", await gm.press(recap, "Next")
