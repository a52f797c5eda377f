"""The road, for five players with a crew of six and a mule."""

PLAYBOOKS = {
    "Rhianna": ("Ranger", ["A Safe Place", "On the Hoof"]),
    "Caradoc": ("Judge", ["Break Bread"]),
    "Blodwen": ("Lightbearer", ["Keep the Home-Fires Burning"]),
    "Vahid": ("Seeker", []),
    "Gwendolyn": ("Marshal", []),
}
COURSE = (
    "Bring warm clothes OR the way is grueling; First reach the ford; > Find a guide; "
    "You risk getting lost; The way is perilous; It takes at least six days"
)


async def gather_party(table, pack):
    """Returns the players. Each character packs the same list."""
    await table.gm.do("game start", system="stonetop", name="The Great Wood")
    players = [table.ann, table.bob, table.cat, table.dev, table.join("eve")]
    for player, (name, (playbook, moves)) in zip(players, PLAYBOOKS.items(), strict=True):
        await player.do("character create", name=name, archetype=playbook, stats="0 1 0 2 1 1")
        for move in moves:
            await player.do("character set", field="moves", value=f"+{move}")
        await player.do("outfit", items=pack)
    await players[-1].do("follower add", name="Crew", members=6, tags="archers, stealthy, respected")
    await table.ann.do("follower add", name="Mule", eats=False)
    return players


async def wound_everyone(table):
    for hp, name in enumerate(PLAYBOOKS, start=2):
        await table.gm.do("character set", character=name, field="HP", value=str(hp))
    await table.gm.do("character set", character="Rhianna", field="debilities", value="dazed")
    await table.gm.do("character set", character="Caradoc", field="debilities", value="weakened")
    await table.gm.do("character set", character="Crew", field="HP", value="4")
    await table.gm.do("character set", character="Crew", field="HP", value="1", member="1, 2")


async def show_camp(table):
    ann, bob, cat, *_ = await gather_party(table, "supplies x2, mess kit, bedroll")
    await wound_everyone(table)
    travelled = await ann.do("travel", days=2)
    yield "two days of travel", travelled
    yield "On the Hoof", await ann.press(travelled, "On the Hoof · Rhianna")
    yield "the weather", await table.gm.press(travelled, "Weather")

    camp = await ann.press(travelled, "Camp")
    yield "a new camp", camp
    my_line = await ann.press(camp, "My line")
    yield "My line", await ann.pick(my_line, "Pick", "Clear dazed")
    await ann.pick(camp, "Camp moves", "A Safe Place · Rhianna")
    await bob.pick(camp, "Camp moves", "Break Bread · Caradoc")
    await cat.pick(camp, "Camp moves", "Keep the Home-Fires Burning · Blodwen")
    await ann.press(camp, "Peaceful")
    camp = await bob.do("camp")
    yield "a camp with every move, called twice", camp
    rested = await ann.press(camp, "Rest")
    yield "Make Camp", rested
    yield "the night's details", await ann.press(rested, "Details")


async def show_hunger(table):
    ann, *_ = await gather_party(table, "2 undefined")
    await wound_everyone(table)
    question = await ann.do("travel", days=3)
    yield "short of food", question
    hungry = await ann.press(question, "Travel hungry")
    yield "three hungry days", hungry
    foraged = await ann.press(hungry, "Forage", faces=[5, 5, 4, 4])
    yield "Forage", foraged
    foraged = await ann.press(foraged, "Provisions: 4 uses", faces=[3])
    foraged = await ann.press(foraged, "Extra provisions: 3 uses")
    yield "Forage, picked", foraged
    camp = await ann.press(foraged, "Camp")
    yield "a hungry camp", camp
    yield "a hungry night", await ann.press(camp, "Rest")


async def show_struggle(table):
    ann, bob, cat, dev, eve = await gather_party(table, "supplies")
    panel = await table.gm.do("struggle", stat="CON")
    yield "a new struggle", panel
    await ann.press(panel, "CON", faces=[6, 5])
    await bob.press(panel, "CON", faces=[1, 2])
    await cat.press(panel, "CON", faces=[1, 3])
    await dev.press(panel, "CON", faces=[4, 3])
    side_panel = await eve.pick(panel, "Roll for a follower", "Crew")
    await eve.pick(side_panel, "Roll with", "Fits: stealthy", faces=[1, 1])
    await ann.do("order", follower="Mule", move="Struggle as One", faces=[4, 4])
    panel = await table.gm.do("struggle")
    yield "one roll to go, called twice", panel
    panel = await eve.press(panel, "CON", faces=[5, 5])
    yield "a rescue", await ann.pick(panel, "out of a spot", "Caradoc")


async def show_there_and_back(table):
    ann, *_ = await gather_party(table, "supplies x2, mess kit, bedroll")
    course = await table.gm.do("course chart", destination="Three Coven Lake", steps=COURSE)
    yield "a course", await ann.pick(course, "Tick off", "Bring warm clothes")
    yield "Requisition", await ann.do("requisition", asset="horses and a cart", faces=[6, 6])
    travelled = await ann.pick(course, "Set out", "Travel 3 days")

    await wound_everyone(table)
    await ann.do("item add", name="Silver torc", load=0)
    await ann.do("character set", field="XP", value="9")
    for debility in ("diminished", "lacking"):
        await table.gm.do("steading set", field=debility, value="yes")
    home = await ann.pick(travelled, "What next?", "Return Triumphant")
    yield "Return Triumphant", home
    yield "a lost cart", await ann.press(home, "Lost: Cart")


async def show_followers(table):
    await table.gm.do("game start", system="stonetop", name="The Great Wood")
    ann = table.ann
    await ann.do("character create", name="Rhianna", archetype="Marshal", stats="0 1 0 2 1 -1")
    tags = "archers, observant, stealthy, respected"
    yield (
        "a new crew",
        await ann.do("follower add", name="Hunters", members=6, tags=tags, cost="merry-making"),
    )
    yield "an order", await ann.do("order", follower="Hunters", move="Defy Danger", faces=[4, 4])
    yield "paid", await ann.do("follower pay", follower="Hunters")
    yield "paid again", await ann.do("follower pay", follower="Hunters")
    yield "Loyalty spent", await ann.do("follower spend", follower="Hunters")
    yield "two members leave", await ann.do("follower dismiss", follower="Hunters", member="1, 2")
    yield "dismissed", await ann.do("follower dismiss", follower="Hunters")
