"""Four characters, a crew of six and a dog go out in winter, and the village lives through the next year."""


async def test_a_winter_expedition_and_the_year_after(table):
    gm, ann, bob, cat, dev = table.gm, table.ann, table.bob, table.cat, table.dev
    await gm.do("game start", system="stonetop")
    await ann.do("character create", name="Rhianna", archetype="Marshal", stats="0 1 0 2 1 -1")
    await bob.do("character create", name="Caradoc", archetype="Heavy", stats="2 1 -1 0 1 0")
    await cat.do("character create", name="Vahid", archetype="Seeker", stats="-1 0 2 1 0 1")
    await dev.do("character create", name="Blodwen", archetype="Blessed", stats="0 0 1 2 -1 1")
    await ann.do("character set", field="moves", value="Logistics")
    await bob.do("character set", field="moves", value="Armored")
    await ann.do("follower add", name="Crew", members=6, tags="archers, brave, noisy", cost="a feast")
    await dev.do("follower add", name="Dog", tags="keen-nosed", exceptional=True, party=True)

    # Winter eats 2 of 3 Surplus, and on an 8 it will eat again.
    await gm.do("steading set", field="surplus", value="3")
    winter = await gm.do("season", to="winter", faces=[2, 4, 3])
    assert "Surplus 3 → 1" in winter.text and "Weak hit · 8" in winter.text

    # Logistics keeps the 2 and the 3: a miss, with no XP. The horses cost 1 Fortunes.
    course = await gm.do(
        "course chart", destination="The Barrow", steps="warm clothes OR a grueling road; wolves"
    )
    horses = await ann.do("requisition", asset="horses", faces=[1, 2, 3])
    assert "Fortunes +1 → +0" in (await ann.press(horses, "Take it anyway")).text

    packs = [
        (ann, "Rhianna", "supplies, mess kit, bow, cloak, 2 undefined", "Load 6 (normal)", "Supplies 4"),
        (
            bob,
            "Caradoc",
            "supplies, shield, hides, spear, bedroll",
            "Load 6 (normal)",
            "Supplies 4 · Armor 2",
        ),
        (cat, "Vahid", "supplies, lamp, cloak, chalk", "Load 3 (light)", "Supplies 4"),
        (dev, "Blodwen", "supplies, staff, cloak, blanket", "Load 4 (normal)", "Supplies 4"),
        (ann, "Crew", "supplies, bow, cloak", "Load 3 (light) each", "Supplies 24"),
    ]
    for player, name, items, load, figures in packs:
        packed = await player.do("outfit", items=items, character=name)
        assert load in packed.text and figures in packed.text
    course = await gm.pick(course, "Tick off", "warm clothes")

    # Eleven mouths and a mess kit eat 3 a day: 24 of the 40 uses.
    assert "Food for 5 days (16 uses" in await gm.in_full(await gm.do("travel", days=8))

    # A blizzard. Caradoc pulls Vahid out of a drift, but nobody reaches Blodwen, who marks XP.
    blizzard = await gm.do("struggle", stat="CON")
    for player, faces in ((ann, [3, 3]), (bob, [4, 5]), (cat, [2, 2]), (dev, [3, 4])):
        blizzard = await player.press(blizzard, "CON", faces)
    await gm.press(await bob.pick(blizzard, "out of a spot", "Vahid"), "Done")

    # Winter drops the 6 from each Forage. The dog's 5 + 2 is a weak hit.
    found = await dev.do("forage", faces=[6, 4, 4, 5])
    found = await dev.press(await dev.press(found, "Provisions: 5 uses", [2]), "Extra provisions: 2 uses")
    assert "Provisions 5 → 7" in found.text
    sniffed = await cat.do("order", follower="dog", move="forage", fits="keen-nosed", faces=[2, 3, 6, 1])
    await cat.press(sniffed, "Avoid danger")

    # Wolves. Six archers roll one d6 and add 5; Caradoc's armor stops 2 of 11.
    volley = await ann.do("order", follower="crew", move="let fly", fits="archers", faces=[3, 3])
    assert "= 9 damage" in (await ann.press(volley, "Deplete ammo", [4])).text
    clash = await bob.do("move", name="clash", faces=[4, 4])
    assert "= 10 damage" in (await bob.press(clash, "Damage +1d6", [7, 3])).text
    assert "HP 20 → 11" in (await bob.do("harm", amount="d10+2", faces=[9])).text
    await gm.do("harm", amount="12", condition="dazed", character="Vahid")
    await ann.do("harm", amount="5", character="Crew", member="2")
    assert "not yet chosen 2 → 1" in (await ann.do("have", item="rope")).text
    assert "HP 11 → 15" in (await bob.do("recover")).text
    assert "Load 6 (normal) → 8 (heavy)" in (await bob.do("item add", name="Bronze idol", load=2)).text
    assert "you reach The Barrow" in (await gm.pick(course, "Tick off", "wolves")).text

    # Camp costs 3 provisions, and gives each half their max HP.
    camp = await gm.press(await gm.press(await ann.do("camp"), "Peaceful"), "Rest")
    whole_night = await gm.in_full(camp)
    for figure in ("Provisions 7 → 4", "HP 15 → 20", "HP 4 → 12", "#2 HP 1 → 4"):
        assert figure in whole_night
    lore = await cat.do("move", name="know things", faces=[4, 4])
    assert "they cancel" in lore.text and "Strong hit · 10" in lore.text

    # 4 provisions and 15 supplies, less four days at 3.
    assert "(7 uses" in await ann.in_full(await ann.do("travel", days=4))
    home = await ann.do("home", triumphant=True)
    for news in ("after 13 days", "Caradoc keeps Bronze idol", "Fortunes +0 → +1"):
        assert news in await ann.in_full(home)
    await ann.press(home, "All came back")
    assert "Loyalty 0/3 → 1/3" in (await ann.do("follower pay", follower="Crew")).text
    await cat.do("move", name="convalesce")

    # The last of the Surplus just sees the winter out, and the year turns.
    assert "Surplus 1 → 0" in (await gm.press(winter, "Consume Surplus", [1])).text
    await dev.press(await gm.do("season", faces=[5, 4]), "Population boom")
    summer = await bob.press(await gm.do("season", faces=[3, 3, 4]), "Unexpected bounty")
    assert "Surplus 0 → 3" in summer.text and "Surplus 3 → 4" in summer.text
    autumn = await gm.do("season", faces=[1, 2])
    assert "Threats abound" in autumn.text
    assert "Surplus 4 → 6" in (await gm.press(autumn, "Bring in the harvest", [2])).text
    assert "A mild winter" in (await gm.do("season", faces=[4, 5, 5])).text

    village = (await ann.do("steading show")).text
    for figure in ("Winter, year 2", "Fortunes +1 · Surplus 1", "Population +1", "Draft horse ×2"):
        assert figure in village
    party = (await ann.do("party")).text
    for line in ("Rhianna: HP 20/20 · XP 0", "Vahid: HP 16/16 · XP 0", "Blodwen: HP 18/18 · XP 1", "at home"):
        assert line in party
