"""The minor arcana whose moves have the fullest cards."""


async def a_fox(table):
    await table.gm.do("game start", system="stonetop")
    player = table.join("vahid")
    await player.do("character create", name="Vahid", archetype="Fox", stats="0 0 2 1 1 -1")
    return player


async def unlock(table, name):
    await table.gm.do("arcanum give", name=name, character="Vahid")
    card = await table.gm.do("arcanum show", name=name, character="Vahid")
    card = await table.gm.pick(await table.gm.press(card, "More"), "Correct it", "Fill every box")
    return await table.gm.press(card, "Unlock")


async def show_moves(table):
    player = await a_fox(table)
    await unlock(table, "A redwood basin")
    yield "seven prices", await player.do("move", name="Bittersweet Elixir")
    await unlock(table, "A fine drinking horn")
    yield "a table of dice", await player.do("move", name="Horn of Storms")
    await unlock(table, "An oversized codex")
    ice = await player.do("move", name="Ice Weaving")
    yield "extras before a roll", ice
    yield "picks, and a price for another", await player.press(ice, "Roll: +CON", faces=[3, 4])
    await unlock(table, "A wolf pelt")
    yield "picks and circumstances", await player.do("move", name="Call of the Hunt", faces=[4, 4])
    await unlock(table, "A… key?")
    insight = await player.do("move", name="Seek Insight", faces=[5, 5])
    yield "other questions", await player.press(insight, "The Eye, Opened")
    yield "a sheet with five arcana", await player.do("sheet")


async def show_fast_and_burial(table):
    player = await a_fox(table)
    await unlock(table, "A length of prayer beads")
    await player.do("character set", field="preparation", value="2")
    yield "a fast", await player.do("move", name="Cold Mind, Iron Body")
    await unlock(table, "A beaded satchel")
    yield "a day's food", await player.do("move", name="Satchel of Plenty")
    await unlock(table, "A giant oak leaf")
    await table.bob.do("character create", name="Caradoc", archetype="Heavy", stats="2 1 -1 0 1 0")
    await table.bob.do("character retire", name="Caradoc", dead=True)
    burial = await player.do("move", name="Goldleaf Burial", faces=[2, 3])
    yield "a burial", burial
    yield "the dead return", await player.press(burial, "Keep this result")
