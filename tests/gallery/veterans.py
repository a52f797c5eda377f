"""Parties whose sheets have filled up over a long campaign, in each game."""

_MARSHALS_MOVES = [
    *("Armored", "Veteran Crew", "Stentorian", "Front Line Leader", "We Happy Few", "Set-Up Strike"),
    *("Read the Land", "Shield Wall", "Shake It Off", "Heroes to the Last"),
]
_CREW = ["Lowri", "Eira", "Glaw", "Harri", "Kerrin", "Siân"]


async def correct(player, character, **values):
    for field, value in values.items():
        await player.do("character set", character=character, field=field.replace("_", " "), value=str(value))


async def marshal_with_crew(table):
    """Ann plays Rhianna, a level 8 Marshal with a full pack and a crew of six."""
    ann = table.ann
    await table.gm.do("game start", system="stonetop", name="The Great Wood")
    await ann.do("character create", name="Rhianna", archetype="Marshal", stats="2 1 0 1 0 2")
    await correct(
        ann,
        "Rhianna",
        level=8,
        xp=13,
        hp=11,
        background="Luminary",
        instinct="Honor: to live by your word and your code",
        appearance="Grey at the temples, with a voice that carries and a cloak that was her mother's.",
        moves=", ".join(f"+{move}" for move in _MARSHALS_MOVES),
        special_possessions="+Distillery, +Personal symbol",
        wounds="Cracked ribs",
        dazed="yes",
        notes="Owes Brennan of Marshedge a favour. Swore to bring Glaw home before the harvest.",
    )
    await ann.do(
        "outfit", items="spear, shield, thick hides, 2 supplies, cloak, rope, knife, tinderbox, 1 undefined"
    )
    await ann.do("outfit", character="Crew", items="spear, bow, shield, supplies, cloak")
    for number, name in enumerate(_CREW, start=1):
        await ann.do("character set", character="Crew", member=str(number), field="name", value=name)
    await ann.do("character set", character="Crew", member="Lowri", field="tags", value="+eagle-eyed")
    await ann.do("character set", character="Crew", member="Glaw", field="hp", value="2")


async def five_heroes(table):
    """The Marshal and her crew, four more heroes, a hired guide and a clock."""
    await marshal_with_crew(table)
    others = {"Caradoc": "Heavy", "Blodwen": "Blessed", "Vahid": "Seeker", "Maelis": "Fox"}
    players = [table.bob, table.cat, table.dev, table.gm]
    for player, (name, playbook) in zip(players, others.items(), strict=True):
        await player.do("character create", name=name, archetype=playbook, stats="2 1 1 0 0 -1")
        await player.do("outfit", items="spear, thick hides, 2 supplies, knife, 2 undefined")
    await table.bob.do(
        "follower add", name="Andras", tags="woods-wise, eager", cost="coin", instinct="to wander"
    )
    await table.gm.do("clock add", name="The thaw", size=6)


async def five_mice(table):
    """Ann plays Xavier, who has seen two winters. Four more mice keep him company."""
    await table.gm.do("game start", system="winters-bones", name="The Burrow")
    await table.gm.do("map set", hex="C5", settlement="village", name="Home", party=True)
    mice = {
        "Xavier": "Twitchtail",
        "Casper": "Whiskersmith",
        "Hazel": "Palefur",
        "Bramble": "Entomancer",
        "Tansy": "Ashen One",
    }
    players = [table.ann, table.bob, table.cat, table.dev, table.gm]
    for player, (name, calling) in zip(players, mice.items(), strict=True):
        await player.do("character create", name=name, archetype=calling, stats="14 12 10 8 9 7 13 14 6")
        await player.do("item add", name="supplies", count=10)
    for item in ("Tent", "Rope", "Needle (d6)", "Snowshoes", "Glass bead"):
        await table.ann.do("item add", name=item)
    await table.ann.do("harm", condition="Frostbitten")
    await correct(
        table.ann,
        "Xavier",
        winters=2,
        description="A lean grey mouse with a notched ear, who never sits with his back to a door.",
        touched="+Hears the Deep humming under every stone",
        notes="Promised Hazel to find her brother before the snow.",
    )


async def five_adventurers(table):
    """Five plain sheets. Ann plays Ysolde, whose pack is full."""
    await table.gm.do("game start", system="other", name="The Barrow")
    await table.gm.do("game set", setting="stats", value="STR DEX WIL")
    await table.gm.do("game set", setting="slots", value="10")
    players = [table.ann, table.bob, table.cat, table.dev, table.gm]
    for player, name in zip(players, ["Ysolde", "Osk", "Brannoch", "Wren", "Pell"], strict=True):
        await player.do("character create", name=name, archetype="Fletcher", stats="12 9 14 HP 4")
        await player.do("counter", name="Gold", value=12)
    for item in ("Bow (d6, 2 slots)", "Torch (3 uses)", "Rations (3 uses)", "Rope", "Dagger (d6)", "Lantern"):
        await table.ann.do("item add", name=item)
    await table.ann.do("harm", condition="Deprived")
    await correct(table.ann, "Ysolde", notes="Left the guild after the fire. Looks for the third urn.")
