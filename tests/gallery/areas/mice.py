"""Winter's Bones with five players: the road, a camp, a bad winter with four Horrors, and the thaw."""

from bot.demo.driver import Message, Seen

MICE = {
    "Xavier": ("Palefur", "11 12 10 8 9 7 13 14 6"),
    "Casper": ("Whiskersmith", "8 9 12 15 10 11 6 7 13"),
    "Bramblewick": ("Wire Runner", "13 14 9 10 8 12 11 9 10"),
    "Sorrel": ("Beast Talker", "10 10 15 9 13 8 12 11 14"),
    "Thistledown": ("Entomancer", "12 8 11 13 14 15 10 12 9"),
}
# Faces of the d20 on the starter tables of the seasons
RICHEST_SUMMER = 20
FOUR_HORRORS = 20


async def five_mice(table):
    """Returns the five players."""
    players = [table.ann, table.bob, table.cat, table.join("Dee"), table.join("Eli")]
    await table.gm.do("game start", system="winters-bones", name="Under the Hedge")
    for player, (name, (calling, stats)) in zip(players, MICE.items(), strict=True):
        await player.do("character create", name=name, archetype=calling, stats=stats)
    return players


async def show_road(table):
    gm = table.gm
    ann, bob, cat, dee, eli = await five_mice(table)
    await gm.do("map set", hex="C5", party=True)
    await gm.do("map set", hex="C4", terrain="marsh")
    yield "a hex is set", await gm.do("map set", hex="C3", terrain="marsh")
    await gm.do("map set", hex="C2", settlement="town", name="Barleymarket", buildings="Smithy, Shrine, Mill")
    await gm.do("map set", hex="C2", gift="Beeswax")
    for player, count in ((ann, 6), (bob, 7), (cat, 2), (dee, 1)):
        await player.do("item add", name="supplies", count=count)
    for name in ("Rope", "Snowshoes", "Tent"):
        await ann.do("item add", name=name)

    yield "where next", await ann.do("travel")
    crossing = await ann.do("travel", to="C4, C3, C2")
    yield "gear in difficult terrain", crossing
    short = await ann.press(crossing, "Cross with Rope (Xavier)")
    yield "short of supplies", short
    short = await ann.press(short, "Share and go")
    yield "one mouse has shared", short
    road = await ann.press(short, "Go with what is shared", faces=[1])  # the rope breaks
    yield "a hard journey", road
    yield "gathering", await bob.press(road, "Gather Beeswax")

    await ann.do("item add", name="supplies", count=14)
    for player in (ann, bob, cat, dee):
        await player.do("harm", amount="1", condition="Frostbitten")
    panel = await bob.do("camp")
    yield "a camp's bill", panel
    yield "my line", await eli.press(panel, "My line")
    yield "a camp that is open already", await ann.do("camp")
    night = await bob.press(await bob.do("camp"), "Rest")
    yield "a night in camp", night
    yield "a tool", await bob.do("calling knack")
    yield "a repair", await bob.pick(night, "Repair", "Rope (Xavier)")
    yield "crafting", await bob.do("craft", item="Snare")
    yield "days pass", await gm.do("day", count=2, supplies=1)


async def show_rolls(table):
    ann, bob, cat, dee, eli = await five_mice(table)
    yield "a save", await ann.do("save", skill="Dexterity", faces=[7])
    yield "a critical", await ann.do("save", skill="Stealth", faces=[12, 1])
    challenge = await bob.do("opposed", skill="Strength", against="Xavier")
    yield "a challenge", challenge
    yield "a long contest", await ann.press(challenge, "Keep it", faces=[19, 18, 4, 4, 17, 16, 3, 5])
    yield "a Knack", await ann.do("calling knack")
    yield "Vanish", await ann.do("calling coup")
    yield "Up in Flames", await bob.do("calling coup")
    yield "Animal Companion", await dee.do("calling coup")
    await table.gm.do("foe add", name="Shrew", count=3, hp=6, damage="d6")
    yield "Plunging Strike", await cat.do("calling coup", weapon="d6")
    yield "Wasps in a Jar", await eli.do("calling coup")
    yield "harm", await ann.do("harm", amount="d6+20", condition="Injured")
    yield "healing", await ann.do("heal", amount="d6", condition="Injured")

    await ann.do("item add", name="waxbits", count=50)
    offer = await ann.do("buy", item="Glider", count=2, barter=True, faces=[15])
    yield "an offer", offer
    yield "a purchase", await ann.press(offer, offer.labels[0])
    await ann.do("item add", name="Opal")
    question = await ann.do("sell", item="Opal", barter=True)
    yield "is it treasure", question
    yield "a sale", await ann.press(question, "It is treasure")


async def show_year(table):
    gm = table.gm
    ann, *_ = await five_mice(table)
    yield "a new world", await gm.do("map generate")
    yield "the richest summer", await gm.do("season", faces=[RICHEST_SUMMER])
    await gm.do("map set", hex="C5", party=True)
    road = await ann.do("travel", to="C4, D3, E3, F3", aided=True)
    yield "a journey with no supplies", road
    yield "the map in summer", await ann.do("map show")

    yield "a winter with four Horrors", await gm.do("season", faces=[FOUR_HORRORS, 1])
    yield "the same season again", await gm.do("season", to="winter")
    horrors = await gm.do("horror list")
    yield "four Horrors", horrors
    yield "one Horror", await gm.press(horrors, "Read", beside="Knotted King")
    yield "a secret is placed", await gm.do("map set", hex="F4", echo=True, site="The Old Boot")
    await ann.do("heal", amount="full")
    await ann.do("travel", to="F4", aided=True)
    notes = await gm.press(await gm.do("day", count=6), "GM notes")
    echo = await gm.press(notes, "Reveal", beside="Echo at F4")
    yield "GM notes", notes
    yield "a harbinger", await gm.press(notes, "Show now", beside="Antlered Silence")
    yield "GM notes, page 2", await gm.press(notes, "Next")
    yield "an Echo is revealed", echo
    faced = await ann.press(echo, "Face the Echo", faces=[3])
    yield "an Echo is faced", faced
    yield "an Echo's reward", await ann.pick(faced, "Reroll", "Barter", faces=[5, 5, 5])
    tracked = await gm.do("horror track", horror="Owl")  # answered privately, with its card posted apart
    yield "tracking a Horror", Seen(tracked.result, [Message(table.channel.history(viewer=ann.member)[-1])])
    for horror in ("Owl", "Aunt"):
        await gm.do("horror set", horror=horror, field="surfaced", value="yes")
    await gm.do("horror set", horror="Owl", field="revealed", value="yes")
    yield "the GM's map", await gm.do("map show", gm=True)
    yield "a Horror is added", await gm.do("horror add", name="Gravedelver")

    summer = await gm.do("season", faces=[RICHEST_SUMMER])
    yield "the thaw", summer
    yield "Horrors in summer", await gm.press(summer, "GM notes")
    yield "ageing", await ann.press(summer, "Age Xavier", faces=[2, 2, 2])
