THREATS = [
    "The thing beneath the Old Wall",
    "Bandits on the West Road",
    "The wasting cough",
    "Old Tegwen",
    "Drought",
]
PORTENTS = (
    "Sheep go missing from the high pasture; A shepherd comes home, and will not speak; "
    "Half the village dreams the same dream; The elders propose an offering"
)
NOTES = "Woke when the well was deepened. Has a hold over Caradoc's aunt. Will the village side with it? "


async def show_threats(table):
    gm, ann = table.gm, table.ann
    await gm.do("game start", system="stonetop", name="The Great Wood")
    await ann.do("character create", name="Rhianna", archetype="Ranger", stats="0 1 0 2 1 -1")
    for name in THREATS:
        added = await gm.do(
            "threat add",
            name=name,
            type="Magical entity",
            instinct="to be worshipped again",
            portents=PORTENTS,
            doom="Stonetop gives it a child each spring",
            notes=NOTES * 2,
        )
    yield "a new threat", added
    yield "its next page", await gm.press(added, "Next")
    yield "the list", await gm.do("threat show")
    await ann.do("travel", days=2)
    await gm.do("steading set", field="season", value="summer")
    await gm.do("season", faces=[1, 1])
    notes = await gm.press(await ann.do("home"), "GM notes")
    yield "GM notes", notes
    yield "a portent", await gm.press(notes, "Advance", beside=THREATS[0])
    yield "a correction", await gm.do("threat set", name="Drought", field="portents", value="+The well fails")
    yield "an NPC like a threat", await gm.do("npc", name="Tegwen", faces=[1])
    steps = (
        "Bring warm clothes OR the way is grueling; First reach the ford; > Find a guide; Four days; Crinwin"
    )
    yield (
        "a secret course",
        await gm.do("course chart", destination="Three Coven Lake", steps=steps, secret=True),
    )
    yield "a course like the secret course", await gm.do("course chart", destination="The lake", steps=steps)

    await gm.do("foe add", name="Rat", count=3, hp=3)
    for number, name in enumerate(THREATS * 2):
        await gm.do("clock add", name=f"{name} {number}", size=8, secret=number % 2 == 0)
        await gm.do("note add", name=f"{name} {number}", text=NOTES, secret=True)
    screen = await gm.do("gm")
    yield "the screen", screen
    for label in ("Owed", "Clocks", "Notes", "Courses"):
        yield f"the screen's {label}", await gm.press(screen, label)
    night = await gm.press(screen, "Night in camp")
    yield "a night in camp", night
    yield "the night's roll", await gm.press(night, "Ill prepared", faces=[5, 2])
    yield "GM moves", await gm.pick(screen, "Look up", "GM moves")


async def show_screen_for_mice(table):
    await table.gm.do("game start", system="winters-bones")
    await table.gm.do("map set", hex="C5", party=True)
    await table.gm.do("horror add", name="Wyrm", hex="C2", faces=[2])
    yield "the screen", await table.gm.do("gm")
