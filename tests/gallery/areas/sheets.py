from tests.gallery import veterans


async def pages_of(player, caption, card):
    """A card, and each page after it."""
    yield caption, card
    page_number = 1
    while "Next" in card.labels:
        card = await player.press(card, "Next")
        page_number += 1
        yield f"{caption}, page {page_number}", card


async def show_stonetop(table):
    await veterans.five_heroes(table)
    ann = table.ann
    for name in ("Rhianna", "Crew", "Caradoc", "Andras"):
        async for page in pages_of(ann, f"the sheet of {name}", await ann.do("sheet", character=name)):
            yield page
    async for page in pages_of(ann, "the pinned party", await ann.do("party", pin=True)):
        yield page
    yield "Download", await ann.press(await ann.do("sheet"), "Download")

    yield "a correction", await ann.do("character set", field="moves", value="+Arts of War")
    yield "splitting up", await table.gm.do("party", who="Rhianna, Vahid", group="scouts")
    yield "a new player", await table.bob.do("character assign", name="Caradoc", player=ann)
    yield "switching", await ann.do("character switch", name="Caradoc")
    yield "a death with an heir", await ann.do("character retire", name="Rhianna", dead=True, heir="Caradoc")
    yield "a deleted sheet", await ann.do("character delete", name="Rhianna")


async def show_moves(table):
    await veterans.marshal_with_crew(table)
    moves = await table.ann.press(await table.ann.do("sheet"), "Moves")
    async for page in pages_of(table.ann, "a Marshal's moves", moves):
        yield page


async def show_mice(table):
    await veterans.five_mice(table)
    ann = table.ann
    sheet = await ann.do("sheet")
    async for page in pages_of(ann, "a mouse's sheet", sheet):
        yield page
    async for page in pages_of(ann, "a mouse's powers and saves", await ann.press(sheet, "Moves")):
        yield page
    async for page in pages_of(ann, "the pinned party", await ann.do("party", pin=True)):
        yield page
    yield "a death with an heir", await ann.do("character retire", name="Xavier", dead=True, heir="Casper")


async def show_plain(table):
    await veterans.five_adventurers(table)
    ann = table.ann
    yield "a plain sheet", await ann.do("sheet")
    yield "the pinned party", await ann.do("party", pin=True)
    await veterans.correct(ann, "Ysolde", notes="She keeps a long and careful diary of the barrow. " * 19)
    async for page in pages_of(ann, "a sheet with long notes", await ann.do("sheet")):
        yield page
    yield "retiring with an heir", await ann.do("character retire", name="Ysolde", heir="Osk")
