"""Stonetop's arcana: the fullest fronts and backs, a roll with its consequence, and a Seeker's draw."""


async def a_seeker(table):
    await table.gm.do("game start", system="stonetop")
    player = table.join("vahid")
    await player.do("character create", name="Vahid", archetype="Seeker", stats="0 0 2 1 1 -1")
    return player


async def show_finding(table):
    player = await a_seeker(table)
    flute = await table.gm.do("arcanum give", name="A cracked flute", character="Vahid")
    yield "a minor arcanum is found", flute
    yield "a hit that marks", await player.do("move", name="Practice the Flute", faces=[5, 6])
    yield "the GM reads the back", await table.gm.press(flute, "Its back")
    yield "a long front", await table.gm.do("arcanum give", name="Twisted Spear", character="Vahid")
    spear = await player.do("arcanum show", name="Twisted Spear")
    yield "five steps", spear
    spear = await player.pick(spear, "Tick a step", "Meet the Pale Hunter, and live")
    yield "a step is ticked", spear
    yield "More", await player.press(spear, "More")
    yield "the front in full", await player.press(spear, "Its front")
    yield "a sheet's arcana", await player.do("arcanum show")


async def show_mysteries(table):
    player = await a_seeker(table)
    await player.do("character set", field="moves", value="+Conduit of Power")
    await table.gm.do("arcanum give", name="Hec'tumel Codex", character="Vahid")
    codex = await player.do("arcanum show", name="Codex")
    for _ in range(4):
        codex = await player.press(codex, "Mark")
    yield "unlocked, with spells to choose", await player.press(codex, "Unlock")
    yield "a weak hit", await player.do("move", name="Cast a Codex Spell", faces=[3, 3])
    await player.do("move", name="Cast a Codex Spell", faces=[1, 1])
    choice = await player.press(await player.press(codex, "More"), "Mark a consequence")
    yield "which consequence", choice
    yield "the consequences in full", await player.press(choice, "Read them")
    yield "a consequence", await player.pick(choice, "Which consequence?", "Cold-blooded")

    await table.gm.do("arcanum give", name="Ring of Daagon", character="Vahid")
    ring = await player.do("arcanum show", name="Ring of Daagon")
    for label in ("Mark", "Mark", "Mark", "Unlock"):
        ring = await player.press(ring, label)
    yield "a follower comes", ring
    call = await player.do("move", name="Call Up the Deep Ones")
    await player.press(call, "Call: a consequence")
    yield "the move with the most buttons", await player.do("move", name="Shape the Deep Ones")


async def show_burdens(table):
    player = await a_seeker(table)
    await table.gm.do("arcanum give", name="Shield of the Wisent Witch", character="Vahid")
    shield = await player.do("arcanum show", name="Shield")
    for label in ("Mark", "Mark", "Mark", "Mark", "Mark", "Unlock"):
        shield = await player.press(shield, label)
    yield "picks that cost a consequence", await player.do("move", name="Spirits of the Herd", faces=[3, 3])

    await table.gm.do("arcanum give", name="Twisted Spear", character="Vahid", back=True)
    more = await player.press(await player.do("arcanum show", name="Twisted Spear"), "More")
    await player.pick(await player.press(more, "Mark a consequence"), "Which consequence?", "Buried Dreams")
    yield "a camp with bad dreams", await player.do("camp")


async def show_starting(table):
    player = await a_seeker(table)
    await player.do("item add", name="The Red Scepter")
    offers = await player.do("arcanum show")
    yield "a bare name, and the draw", offers
    draw = await player.press(await player.press(offers, "Draw arcana"), "Draw three")
    yield "three are drawn", draw
