"""Winter's Bones with five players in a citadel: the shop, the stores and the starter content."""

from tests.gallery.areas.mice import five_mice

OMEN_OF_TRADE = 18  # a face of the d20 on the starter table of Omens


async def show_shop(table):
    gm = table.gm
    players = await five_mice(table)
    ann, bob, cat, dee, _ = players
    await gm.do("map set", hex="C5", settlement="citadel", name="Thistlecrown", party=True)
    for player in players:
        await player.do("item add", name="waxbits", count=20)
    await gm.do("season", to="winter", faces=[1, OMEN_OF_TRADE])
    shop = await ann.do("shop")
    yield "the stock of a citadel", shop
    shop = await ann.fill(await ann.press(shop, "Supplies for all"), {"count": "10"})
    shop = await ann.press(shop, "Lodging")
    shop = await ann.pick(shop, "Put in", "Tent · 5 Waxbits", "Rope · 3 Waxbits")
    shop = await cat.pick(shop, "Put in", "Heavy Weapons · 12 Waxbits")
    shop = await bob.fill(await bob.press(shop, "My basket"), {"goods": "5 candles, chalk"})
    shop = await dee.fill(await dee.press(shop, "My basket"), {"goods": "Silver bell"})
    yield "five baskets", shop
    offer = await ann.fill(await ann.press(shop, "Barter"), {"barter": "With the Upper Hand"}, faces=[15, 4])
    yield "after a Barter save", offer
    offer = await gm.fill(await gm.press(offer, "Name the total (GM)"), {"total": "16"})
    await ann.do("harm", amount="4", condition="Frostbitten")
    yield "a purchase", await ann.press(offer, "Pay 16")


async def show_stores(table):
    gm = table.gm
    ann, *_ = await five_mice(table)
    for hex_name, name in (
        ("C6", "Hazel Nook"),
        ("D5", "Sloewick"),
        ("B5", "Mossford"),
        ("C5", "Barleymarket"),
    ):
        await gm.do("map set", hex=hex_name, settlement="town", name=name, mousepower=14, party=True)
        for goods in ("12 Timber", "8 Seeds", "20 Supplies", "Tent", "3 Beeswax"):
            await ann.do("item add", name=goods)
            left = await ann.do("item give", item=goods, to=name)
    yield "goods are left", left
    yield "goods are taken", await ann.do("item take", item="5 supplies")
    await gm.do("map set", hex="C6", buildings="Smithy, Shrine, Library")
    short = await ann.do("travel", to="C6")
    yield "arriving at a store", await ann.press(short, "Share and go")
    yield "winter, with stores", await gm.do("season", to="winter", faces=[20, 1])
    for horror in ("Owl", "Aunt"):
        await gm.do("horror set", horror=horror, field="revealed", value="yes")
    yield "the map, with stores", await ann.do("map show")
    yield "the GM's map, with stores", await gm.do("map show", gm=True)
    yield "a Horror's figures", await gm.press(await gm.do("horror list"), "Read", beside="Knotted King")
    yield "a building", await ann.do("help", topic="Library")
    yield "a treasure", await gm.do("table roll", name="treasure")
