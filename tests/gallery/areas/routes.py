"""Winter's Bones with five players: a long route with stops, a careful camp, and a death."""

from tests.gallery.areas.mice import five_mice

COLD_WINTER, FOG = 1, 18  # faces of the d20 on the starter tables of winter and of Omens


async def show_route(table):
    gm = table.gm
    ann, bob, cat, dee, eli = await five_mice(table)
    await gm.do("map generate")
    await gm.do("season", to="winter", faces=[COLD_WINTER, FOG])
    await gm.do("map set", hex="B7", party=True)
    await gm.do("map set", hex="C7", terrain="meadow", settlement="none", site="The Old Boot", revealed=True)
    await gm.do("map set", hex="D6", terrain="hills", settlement="none")
    await gm.do("map set", hex="J2", settlement="town", name="Hazel Nook")
    for player, count in ((ann, 18), (bob, 14), (cat, 7), (dee, 2), (eli, 9)):
        await player.do("item add", name="supplies", count=count)
    for name in ("Rope", "Snowshoes", "Tent"):
        await ann.do("item add", name=name)
    await bob.do("character set", field="banked", value="yes")

    route = await ann.do("travel", to="C7, D6, Hazel Nook")
    yield "a long route", route
    await gm.do("game set", setting="Omen hinders", value="none")
    yield "a long route that recalls the Omen", await ann.do("travel", to="C7, D6, Hazel Nook")
    await gm.do("game set", setting="Omen hinders", value="hills")
    route = await ann.do("travel", to="C7, D6, Hazel Nook")
    await gm.do("map set", hex="C7", terrain="marsh")
    changed = await bob.press(route, "Go")
    yield "a route that has become difficult", changed
    await gm.do("map set", hex="C7", terrain="meadow")
    short = await bob.press(changed, "Go")
    stop = await gm.press(short, "Share and go")
    yield "a stop before difficult terrain", stop

    for player in (cat, dee):
        await player.do("harm", amount="8", condition="Frostbitten")
    bill = await ann.do("camp")
    yield "a camp that spares the last supplies", bill
    await ann.pick(bill, "everyone", "Hospitality")
    night = await ann.press(bill, "Rest", faces=[1, 1, 1, 1, 1])
    yield "a night on a route", night
    await bob.do("craft", item="Glider", faces=[2])
    yield "a second costly craft", await bob.do("craft", item="Lantern")

    await gm.do("horror add", name="Wyrm", hex="G7")
    notes = await gm.press(stop, "GM notes")
    yield "GM notes with an encounter", notes
    yield "an encounter is read aloud", await gm.press(notes, "Read aloud")
    dossier = await gm.press(await gm.do("horror list"), "Read", beside="Wyrm")
    yield "a Horror comes nearer", await gm.press(dossier, "Toward the party")
    await gm.do("foe add", name="Shrew", hp=6)
    yield "a rest in a fight", await ann.do("camp")

    await eli.do("character set", field="winters", value="3")
    for number in range(4):
        mark = (
            f"Frost grows on its whiskers in pattern {number}, and anyone who looks too long forgets a name."
        )
        await eli.do("character set", field="Touched by the Deep", value=mark)
    yield "an epitaph", await eli.do("character retire", name="Thistledown", dead=True, heir="Sorrel")
    await gm.do("map set", hex="E5", party=True)
    await gm.do("horror add", name="Grub", hex="H4", harbingers="2")
    yield "a grave and a buried Horror", await gm.do("map show", gm=True)
