"""Stonetop's basic and playbook moves, for a party of five with a crew."""

PARTY = {
    "Rhianna": ("Marshal", "+We Happy Few, +Stentorian, +Shield Wall"),
    "Caradoc": ("Heavy", "+Unstoppable, +Unfettered, +Guardian"),
    "Blodwen": ("Blessed", "+Rites of the Land, +Danu's Grasp, +Healer's Arts"),
    "Trahaern": ("Judge", "+Many Hands Make Light Work, +Hound of Aratis, +Vision Unclouded"),
    "Vahid": ("Lightbearer", "+Piety"),
}
FICTION = "I kneel where the tracks leave the road, and look for whatever made the crows go quiet."


async def five_players(table):
    """The players, by the names of their characters."""
    await table.gm.do("game start", system="stonetop")
    players = {}
    for name, (playbook, moves) in PARTY.items():
        players[name] = table.join(name.lower())
        await players[name].do("character create", name=name, archetype=playbook, stats="1 1 1 1 1 1")
        await players[name].do("character set", field="moves", value=moves)
    await players["Rhianna"].do("follower add", name="Wardens", members=6, hp=6)
    return players


async def show_rolls(table):
    players = await five_players(table)
    marshal, heavy, blessed, judge, _ = players.values()
    await judge.do("counter", name="Diligence", value=3)
    await judge.do("character set", field="xp", value="9")
    await judge.do("character set", field="dazed", value="yes")
    yield "which stat", await heavy.do("move", name="Defy Danger")
    insight = await judge.do("move", name="Seek Insight", say=FICTION, faces=[4, 4, 6])
    yield "Seek Insight with a line of fiction", insight
    yield "Seek Insight, acted on", await judge.press(insight, "Act on it")

    missed = await heavy.do("move", name="Know Things", faces=[1, 2])
    yield "a miss", missed
    for _ in range(3):
        missed = await judge.press(missed, "Chronicler of Stonetop: Diligence · Trahaern")
    yield "three Diligence", missed
    yield "Adjust", await heavy.press(missed, "Adjust")

    await heavy.do("item add", name="Shield")
    defend = await heavy.do("move", name="Defend", faces=[6, 5])
    yield "Defend", defend
    for way in ("Draw attention", "Take an NPC's hit", "Halve an attack"):
        defend = await heavy.press(defend, way)
    yield "Defend, mostly spent", defend

    yield "We Happy Few", await marshal.do("move", name="We Happy Few", faces=[1, 1])
    yield "Interfere", await marshal.do("move", name="Interfere", stat="STR", faces=[4, 3])
    grasp = await blessed.do("move", name="Danu's Grasp", faces=[6, 5])
    yield "Danu's Grasp", grasp
    await table.gm.do("harm", amount="20", character="Caradoc")
    await table.gm.do("harm", amount="2", character="Caradoc")
    yield "Death's Door", await heavy.do("move", name="Death's Door", faces=[2, 2])


async def show_other_moves(table):
    players = await five_players(table)
    marshal, heavy, blessed, _, lightbearer = players.values()
    rites = await blessed.do("move", name="Rites of the Land")
    yield "Rites of the Land", rites
    yield "Rites of the Land, pressed", await blessed.press(rites, rites.labels[0])
    worship = await lightbearer.press(await lightbearer.do("move", name="Piety"), "Worship")
    yield "Piety", worship
    yield "Piety, shared", await lightbearer.pick(worship, "Who else", *list(PARTY)[:4])
    unfettered = await heavy.press(await heavy.do("move", name="Unfettered"), "Break free")
    yield "a debility to pick", unfettered
    yield "a debility marked", await heavy.press(unfettered, "Dazed")
    aid = await heavy.do("move", name="Aid")
    yield "Aid", aid
    yield "Aid, given", await heavy.pick(aid, "for whom", "Vahid")
    yield "Keep Company", await heavy.do("move", name="Keep Company")

    await marshal.do("outfit", items="supplies x3")
    await table.gm.do("harm", amount="9", character="Rhianna")
    yield "Recover with care", await blessed.press(await marshal.do("recover"), "Healer's Arts · Blodwen")
    for member, amount in enumerate("123345", start=1):
        await table.gm.do("harm", amount=amount, character="Wardens", member=str(member))
    yield "a crew Recovers", await marshal.do("recover", character="Wardens")
    await table.gm.do("harm", amount="2", character="Wardens", member="all")
    yield "Convalesce", await marshal.do("move", name="Convalesce")
