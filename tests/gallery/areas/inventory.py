async def chosen(player, name, **whose):
    return await player.pick(await player.do("inventory", **whose), "Choose an item", name)


async def show_stonetop(table):
    ann = table.ann
    await table.gm.do("game start", system="stonetop", name="The Long Winter")
    await ann.do("character create", name="Wenna", archetype="Ranger", stats="0 1 0 2 1 -1")
    await table.bob.do("character create", name="Bram", archetype="Heavy", stats="2 1 -1 0 1 0")
    await ann.do(
        "outfit",
        items="supplies x2, bow, spear, bedroll, cloak, lantern, 2 undefined, knife, whisky, tinderbox",
    )
    yield "an inventory", await ann.do("inventory")
    yield "an item", await chosen(ann, "Bedroll")
    yield "have", await ann.do("have", item="rope")
    yield "have, unlisted", await ann.do("have", item="Tin")
    yield "have, not owned", await ann.do("have", item="Sword")
    yield "add, overloaded", await ann.do("item add", name="Red sword (close, +1 damage, 1 piercing, 2 load)")
    yield "add a write-in", await ann.do("item add", name="Tin")
    yield "add provisions", await ann.do("item add", name="Provisions", count=2)
    yield "use ammo", await ann.do("item use", item="bow")
    yield "use whisky", await ann.do("item use", item="whisky")
    yield "use supplies", await ann.do("item use", item="supplies")
    yield "give", await ann.do("item give", item="supplies", to="Bram")
    yield "drop", await ann.do("item drop", item="spear")
    yield "edit", await ann.do("item edit", item="Red sword", field="load", value="1")
    yield "a full inventory", await ann.do("inventory")


async def show_crew(table):
    ann = table.ann
    await table.gm.do("game start", system="stonetop", name="The Long Winter")
    await ann.do("character create", name="Rhianna", archetype="Marshal", stats="0 1 0 2 1 -1")
    await ann.do("follower add", name="Crew", members=6)
    for number, name in enumerate(["Aled", "Lowri", "Eira", "Gethin", "Carys", "Harri"], start=1):
        await ann.do("character set", character="Crew", member=str(number), field="name", value=name)
    await ann.do("outfit", character="Crew", items="supplies, shield, spear, bow, cloak, 2 undefined, knife")
    yield "have, for three members", await ann.do("have", item="rope", character="Crew", member="1, 2, 3")
    yield "one member's shield", await chosen(ann, "Shield", character="Crew", member="Lowri")
    yield "one member drops it", await ann.do("item drop", item="shield", character="Crew", member="Lowri")
    await ann.do("character retire", name="Crew", member="Harri", dead=True)
    yield "a crew of six", await ann.do("inventory", character="Crew")
    yield "one member", await ann.do("inventory", character="Crew", member="Aled")
    yield "give to…", await ann.press(await chosen(ann, "Spear", character="Crew", member="Harri"), "Give")
    yield "the whole crew gives", await ann.do("item give", item="spear", character="Crew", to="Rhianna")
    yield "drop a mark", await ann.do("item drop", item="undefined", character="Crew")
    veto = await ann.do("have", item="tinderbox", character="Crew")
    yield "vetoed", await table.gm.press(veto, "Veto")


async def show_mice(table):
    ann = table.ann
    await table.gm.do("game start", system="winters-bones", name="The Burrow")
    await ann.do("character create", name="Xavier", archetype="Palefur", stats="11 12 10 8 9 7 13 14 6")
    await table.bob.do(
        "character create", name="Casper", archetype="Whiskersmith", stats="8 9 12 15 10 11 6 7 13"
    )
    for name in ("2 Tent", "4 Rope", "Snowshoes", "12 Waxbits", "5 Supplies"):
        await ann.do("item add", name=name)
    yield "add", await ann.do("item add", name="Needle (d6, 2 slots)")
    yield "edit", await ann.do("item edit", item="Tent", field="broken", value="1")
    yield "a pack", await ann.do("inventory")
    yield "an item", await chosen(ann, "Rope")
    yield "use", await ann.do("item use", item="Snowshoes")
    yield "use four", await ann.do("item use", item="Rope", count=4)
    yield "use supplies", await ann.do("item use", item="Supplies")
    yield "give", await ann.do("item give", item="Tent", to="Casper")
    yield "drop", await ann.do("item drop", item="Needle")


async def show_plain_sheet(table):
    ann = table.ann
    await table.gm.do("game start", system="other", name="The Barrow")
    await table.gm.do("game set", setting="slots", value="10")
    await ann.do("character create", name="Ysolde", archetype="Fletcher")
    await table.bob.do("character create", name="Osk", archetype="Gravedigger")
    yield "an empty inventory", await ann.do("inventory")
    for name in ("Bow (d6, 2 slots)", "Halberd (d10, 2 slots)", "Rations (3 uses)", "Rope", "Oil (6 uses)"):
        await ann.do("item add", name=name)
    for name in ("Chalk", "Whistle", "Silver locket", "Letter of passage"):
        await ann.do("item add", name=name, load=0)
    yield "add", await ann.do("item add", name="3 Torch (3 uses)")
    yield "use up", await ann.do("item use", item="Rations", count=3)
    yield "use", await ann.do("item use", item="Chalk")
    yield "an inventory", await ann.do("inventory")
    yield "how many", await ann.press(await chosen(ann, "Torch"), "Drop")
    yield "give", await ann.do("item give", item="Torch", to="Osk")
    yield "edit", await ann.do("item edit", item="Torch", field="name", value="Brand")
    counter = await ann.do("counter", name="Luck", max=3)
    yield "a counter", counter
    yield "a counter, spent", await ann.do("counter", name="Luck", by=-1)
    await ann.do("counter", name="Gold", value=12)
    yield "an heir's counters", await ann.do("character retire", name="Ysolde", dead=True, heir="Osk")
