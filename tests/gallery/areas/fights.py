STONETOP_PARTY = {
    "Rhianna": "Ranger",
    "Caradoc": "Heavy",
    "Blodwen": "Blessed",
    "Vahid": "Seeker",
    "Sawyl": "Fox",
}
MICE = {
    "Sorrel": "Palefur",
    "Tuck": "Whiskersmith",
    "Bramble": "Palefur",
    "Juniper": "Palefur",
    "Pip": "Palefur",
}


async def seat_five(table, system, archetypes, stats):
    await table.gm.do("game start", system=system)
    players = [table.ann, table.bob, table.cat, table.dev, table.join("eve")]
    for player, (name, archetype) in zip(players, archetypes.items(), strict=True):
        await player.command("character create", name=name, archetype=archetype, stats=stats)


async def show_stonetop(table):
    gm, ann, bob = table.gm, table.ann, table.bob
    await seat_five(table, "stonetop", STONETOP_PARTY, "2 1 1 0 0 -1")
    await ann.do("follower add", name="The Crew", members=6, tags="archers, stealthy")
    await bob.do("outfit", items="spear, warhammer, thick hides, shield")
    yield "six foes join", await gm.do("foe add", name="Crinwin", count=6, hp=3, armor=1, damage="d6")
    await gm.do("foe add", name="Hagr", hp=16, armor=2, damage="d10+2 (reach, forceful)", notes="Fears fire")
    fight = await gm.do("fight show")

    weak = await bob.press(await bob.press(fight, "Attack"), "Clash", [3, 3])
    yield "a weak Clash", weak
    damage = await bob.press(weak, "Deal damage", [5])
    yield "its damage", damage
    dealt = await bob.pick(damage, "Apply to", "Crinwin 1")
    yield "its damage dealt", dealt
    yield "the foe strikes back", await gm.press(dealt, "Foe strikes back", [5])

    panel = await ann.pick(await ann.press(fight, "Attack"), "Who attacks", "The Crew")
    yield "a crew's panel", panel
    volley = await ann.press(await ann.press(panel, "Let Fly", [5, 5]), "Deal damage", [4])
    crinwin = [f"Crinwin {number}" for number in range(2, 7)]
    yield "a volley", await ann.pick(volley, "Apply to", *crinwin, "Hagr", faces=[1, 2, 6, 3, 5])
    yield "damage with four foes left", await bob.do("damage", faces=[4])

    panel = await gm.pick(
        await gm.press(fight, "Foe attacks (GM)"), "Which foes", "Crinwin 3", "Crinwin 4", "Hagr"
    )
    panel = await gm.pick(panel, "Whom", *STONETOP_PARTY)
    yield "the GM's panel", panel
    yield "three foes on five", await gm.press(panel, "Roll damage", [3, 4, 9, 2, 6])

    await bob.do("move", name="Defend", faces=[5, 5])
    yield "harm with a defender", await ann.do("harm", amount="d8", condition="dazed", faces=[6])
    whole_crew = {"character": "The Crew", "member": "all"}
    yield "harm to a crew", await gm.do("harm", amount="d8", faces=[8, 2, 7, 2, 6, 4], **whole_crew)
    yield "a crew healed", await gm.do("heal", amount="d4", faces=[1, 2, 3, 4, 1, 2], **whole_crew)
    yield "a whole crew falls", await gm.do("harm", amount="9", **whole_crew)
    yield "the fight", await gm.do("fight show")
    yield "the foes' figures", await gm.do("foe list")

    await bob.do("party", who="Caradoc", group="scouts")
    await gm.do("foe add", name="Drake", hp=9, damage="d8", group="scouts")
    yield "two fights", await gm.do("fight show")
    yield "the end", await gm.do("fight end", group="main")


async def show_mice(table):
    gm, ann = table.gm, table.ann
    await seat_five(table, "winters-bones", MICE, "9 15 11 8 10 12 13 14 7")
    await gm.do("foe add", name="Rat", count=6, hp=4, damage="d4")
    fight = await gm.do("fight show")
    await ann.press(fight, "Initiative", [3])
    panel = await ann.press(fight, "Attack")
    yield "a mouse's panel", panel
    damage = await ann.pick(panel, "Attack with", "d6", faces=[5])
    yield "damage on two foes", await ann.pick(damage, "Apply to", "Rat 1", "Rat 2", faces=[2])
    yield "five foes on five", await gm.do("foe attack", foe="all", target="everyone", faces=[1, 2, 3, 4, 2])
    yield "harm to a mouse", await ann.do("harm", amount="d20", condition="Frightened", faces=[20])
    await gm.do("fight next")
    yield "the fight", await gm.do("fight show")
    await table.bob.do("party", group="scouts")
    await gm.do("foe add", name="Weasel", hp=9, damage="d8", group="scouts")
    yield "two fights", await gm.do("fight show")
