from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.content.improvement import improvements

PLAYBOOKS = {
    "Rhianna": "Ranger",
    "Caradoc": "Heavy",
    "Blodwen": "Blessed",
    "Vahid": "Seeker",
    "Morwenna": "Marshal",
}
BUILT = [
    "Herd of Horses",
    "Standing Watch",
    "Weapons of War",
    "Well-trained Militia",
    "Market",
    "Raincatching",
    "Harnessing the Stream",
    "Inn",
    "Aurochs Hunting",
]


async def five_heroes(table):
    """Start a campaign. Returns each character's player, by the character's name."""
    await table.gm.do("game start", system="stonetop", name="The Great Wood")
    players = dict(zip(PLAYBOOKS, [table.ann, table.bob, table.cat, table.dev, table.admin], strict=True))
    for name, player in players.items():
        await player.do("character create", name=name, archetype=PLAYBOOKS[name], stats="2 1 1 0 0 -1")
    return players


async def set_steading(table, **values):
    for field, value in values.items():
        card = await table.gm.do("steading set", field=field.replace("_", " "), value=str(value))
    return card


async def show_seasons(table):
    gm, ann = table.gm, table.ann
    await five_heroes(table)
    yield "a plain summer", await gm.do("season", faces=[4, 4, 3])
    for name in BUILT:
        await gm.do("improvement add", name=name)
    await set_steading(table, tactics="Archery, Formations", population=1, surplus=3, fortunes=0)
    await ann.do("character set", field="xp", value="9")
    await ann.do("character set", field="preparation", value="2")

    spring = await gm.do("season", to="spring", faces=[4, 4])
    yield "a busy spring", spring
    yield "the Aurochs Hunt", await ann.press(spring, "Aurochs Hunt", faces=[4, 4, 3])
    summer = await gm.do("season", faces=[5, 5, 3, 2])
    yield "a busy summer", summer
    yield "a summer with one gain picked", await ann.press(summer, "Tor's blessing")
    yield "autumn", await gm.do("season", faces=[1, 2])
    question = await gm.do("season")
    yield "the harvest is owed", question
    yield "the harvest", await gm.press(question, "Bring in the harvest", faces=[1])

    await set_steading(table, surplus=1, fortunes=-1, debilities="diminished, lacking")
    winter = await gm.press(question, "Change the season", faces=[4, 1, 2, 3, 4])
    yield "a bad winter", winter
    await set_steading(table, mustered="yes", silver_coins=12, assets_out="+wagon")
    steading = await ann.do("steading show")
    yield "the steading's figures", steading
    yield "the steading's assets", await ann.press(steading, "Assets")
    yield "the steading's resources", await ann.press(steading, "Resources")


async def show_improvements(table):
    ann = table.ann
    await five_heroes(table)
    await set_steading(table, surplus=5)
    not_begun = await ann.do("improvement show", name="Herd of Horses")
    yield "not begun", not_begun
    herd = await ann.press(not_begun, "Start")
    yield "a new checklist", herd
    steps = [step.text[:100] for step in improvements()["herd-of-horses"].steps]
    herd = await ann.pick(herd, "Tick off", *steps)
    yield "a checklist that is met", herd
    yield "finished", await ann.press(herd, "Finish")

    militia = await ann.do("improvement start", name="Well-trained Militia")
    yield "a miss on one of five jobs", await ann.pick(militia, "Pull Together", "Archery", faces=[1, 2])
    mill = await ann.pick(
        await ann.do("improvement start", name="Mill"), "Tick off", "A miller who does nothing else"
    )
    yield "a weak hit on Pull Together", await ann.press(mill, "Pull Together", faces=[4, 4])
    yield "all the improvements", await ann.do("improvement show")
    yield "a new plan", await ann.do("plan make", goal="A bridge over the Stream")


async def show_downtime(table):
    gm, ann = table.gm, table.ann
    players = await five_heroes(table)
    offer = await ann.do("trade", item="donkey", faces=[5, 5])
    yield "an offer", offer
    yield "a deal", await ann.press(offer, "Buy it")
    yield "a common item", await ann.do("trade", item="rope")
    yield "Muster", await ann.do("move", name="Muster", faces=[5, 5])
    yield "Deploy", await ann.do("move", name="Deploy", faces=[4, 4])
    yield "Bolster", await ann.press(await ann.do("move", name="Bolster"), "A month")

    for player in players.values():
        await player.do("character set", field="xp", value="3")
    panel = await gm.do("move", name="End of Session")
    yield "a new End of Session", panel
    panel = await gm.pick(panel, "What did we", *MOVES["End of Session"].questions)
    panel = await gm.pick(panel, "instinct", "Rhianna", "Caradoc", "Blodwen")
    panel = await gm.pick(panel, "relationships", "Rhianna", "Caradoc", "Vahid")
    yield "a full End of Session", panel
    marked = await gm.press(panel, "Mark XP")
    yield "XP is marked", marked
    level = await ann.press(marked, "Level Up")
    yield "Level Up", level
    yield "the moves to choose from", await ann.press(level, "Read them")
