"""The next step, and the longest of each sort of help."""


async def show_help(table):
    yield "no campaign", await table.ann.do("help")
    await table.gm.do("game start", system="stonetop", name="The Great Wood")
    await table.ann.do("character create", name="Rhianna", archetype="Ranger", stats="0 1 0 2 1 -1")
    next_step = await table.ann.do("help")
    yield "the next step", next_step

    first_pages = {"all commands": await table.ann.press(next_step, "All commands")}
    for topic in ("Invocations", "Seeker", "Dice", "Privacy", "Forage", "/item", "/foe add"):
        first_pages[topic] = await table.ann.do("help", topic=topic)
    for name, page in first_pages.items():
        yield name, page
        while "Next" in page.labels:
            page = await table.ann.press(page, "Next")
            yield f"{name}, a further page", page
