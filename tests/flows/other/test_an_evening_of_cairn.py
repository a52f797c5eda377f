"""A game that the bot does not know: saves under a stat, ten slots, and damage that runs over into STR."""

from tests.support.files import exported, upload


async def test_an_evening_of_cairn(table):
    gm, ann, bob = table.gm, table.ann, table.bob
    assert "setting:stats" in (await gm.do("game start", system="other", name="The Barrow")).text
    for setting, value in ("stats", "STR DEX WIL"), ("slots", "10"), ("rolls under", "yes"):
        await gm.do("game set", setting=setting, value=value)
    await ann.do("character create", name="Ysolde", archetype="Fletcher", stats="12 9 14 HP 4")
    await bob.do(
        "character create", name="Osk", archetype="Gravedigger", stats="6 HP, 1 Armor, 8 STR, 15 DEX, 10 WIL"
    )
    assert "d20<=STR" in (await ann.do("help")).text
    await ann.do("item add", name="Bow (d6, 2 slots)")
    await bob.do("item add", name="Spade (d8)")
    await ann.do("item add", name="Torch (3 uses)")
    await bob.do("counter", name="Gold", value=12)
    pinned = await gm.do("party", pin=True)
    await gm.do("table import", name="Barrow finds", file=("finds.txt", b"A silver torc\nA cracked urn"))
    await gm.do("clock add", name="The dead stir", size=4)
    await gm.do("note add", name="The third urn", text="Holds the key", secret=True)

    await ann.do("item use", item="torch")
    assert "Success" in (await bob.do("roll", dice="d20<=DEX", faces=[15])).text
    assert "Success" in (await ann.do("roll", dice="d20<=dex adv", faces=[17, 4])).text
    await gm.do("foe add", name="Barrow wight", hp=7, armor=1, damage="d8")
    shot = await ann.do("damage", faces=[4])
    assert "is hurt" in (await ann.press(shot, "Apply to Barrow wight")).text
    struck = await gm.do("foe attack", foe="wight", target="Ysolde", faces=[7])
    assert "HP 4 → 0/4\n3 more" in struck.text
    await ann.do("character set", field="STR", by=-3)
    assert "Failure" in (await ann.do("roll", dice="d20<=STR", faces=[10])).text
    await ann.do("harm", condition="Critical damage")
    assert "is down" in (await bob.do("damage", target="wight", faces=[5])).text
    await gm.do("fight end")
    await table.wait()
    assert "Ysolde: HP 0/4 · STR 9/12 · Slots 3/10 · Critical damage" in table.now(pinned).text

    assert "silver torc" in (await gm.do("table roll", name="barrow", faces=[1])).text
    await bob.do("item add", name="Silver torc", load=0)
    await bob.do("item give", item="torc", to="Ysolde")
    await ann.do("heal", amount="full", condition="critical")
    assert "Silver torc" in (await bob.do("undo")).text
    await ann.do("item add", name="Fatigue")
    assert "no rule for that" in await ann.refuse("camp")
    assert "Here, use /roll" in await ann.refuse("save", skill="STR")
    assert "means nothing" in await ann.refuse("item drop", item="torch", uses=1)
    recap = (await ann.do("recap")).text
    assert "Barrow wight" in recap and "Silver torc" in recap and "urn" not in recap

    await table.restart()
    there, _ = table.elsewhere(gm, ann)
    await there.do("game import", file=upload(await exported(gm)))
    sheet = (await there.do("sheet", character="Ysolde")).text
    assert "STR 9/12 · DEX 9 · WIL 14" in sheet and "HP 4/4" in sheet and "Slots 4/10" in sheet
    assert "Torch (2/3 uses)" in sheet and "torc\n" not in sheet
