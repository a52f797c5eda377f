"""What a GM places, times and corrects without a table or a map to do it."""

TOUCH = 1  # on the touched table


async def test_gifts_can_be_listed_and_gathered_with_no_map(burrow):
    gm, ann = burrow.gm, burrow.ann
    assert "/game set gifts" in await ann.refuse("gather")
    await gm.do("game set", setting="gifts", value="Amber x2")
    assert "Amber 0 → 7 · Slots 1/6" in (await ann.do("gather", faces=[7])).text
    assert "Amber 7 → 10" in (await ann.do("gather", faces=[3])).text
    assert "no Gift" in await ann.refuse("gather")
    assert "Amber 0 → 12 · Slots 1/4" in (await burrow.bob.do("item add", name="amber", count=12)).text


async def test_listing_gifts_on_a_map_leaves_the_old_where_they_are(meadow):
    await meadow.gm.do("map set", hex="D4", gift="Seeds")
    await meadow.gm.do("game set", setting="gifts", value="nut; seeds", faces=[1])
    assert "Nuts at A1 and Seeds at D4" in await meadow.ann.in_full(await meadow.ann.do("map show"))


async def test_with_no_map_the_gm_calls_for_an_echo(burrow):
    gm = burrow.gm
    assert "winter" in await gm.refuse("echo", character="Xavier")
    await gm.do("game set", setting="season", value="winter")
    assert "/echo character" in await burrow.ann.refuse("echo")
    faced = await gm.do("echo", character="Xavier", faces=[9, TOUCH])
    assert "Barter 9 → 15" in (await burrow.ann.pick(faced, "Reroll", "Barter", faces=[4, 5, 6])).text


async def test_a_winter_that_was_set_by_hand_gives_a_new_try_at_an_echo(meadow):
    gm, ann = meadow.gm, meadow.ann
    await gm.do("map set", hex="C5", echo=True, revealed=True)
    await gm.do("game set", setting="season", value="winter")
    await ann.do("echo", faces=[15])
    await gm.do("season", faces=[1, 1])
    await gm.do("game set", setting="season", value="winter")
    assert "Failure · 15" in (await ann.do("echo", faces=[15])).text


async def test_a_horror_by_hand(meadow):
    gm = meadow.gm
    added = await gm.do("horror add", name="Wyrm", hex="C2", harbingers="3", faces=[5])
    assert "Harbinger 1 of 3 in 5 days" in added.text
    await gm.do("day")
    await gm.do("horror set", horror="Wyrm", field="interval", value="2")
    dossier = await gm.press(await gm.do("horror list"), "Read")
    assert dossier.private and "in 1 day" in dossier.text and "2 days apart" in dossier.text
    await gm.do("horror set", horror="Wyrm", field="surfaced", value="yes")
    assert "C2 → C3" in (await gm.do("horror move", horror="Wyrm", to="south")).text


async def test_each_button_of_the_gm_notes_works_once_and_only_for_a_gm(meadow):
    gm = meadow.gm
    await gm.do("map set", hex="C5", echo=True, site="The Boot")
    await gm.do("game set", setting="season", value="winter")
    await gm.do("horror add", name="Wyrm", hex="C2", harbingers="Frost; Frost; Frost", faces=[1])
    await gm.do("horror add", name="Owl of Ash", hex="C3", faces=[1])

    async def twice(label, beside):
        notes = await gm.do("pending")
        await gm.press(notes, label, beside=beside)
        assert "done already" in await meadow.refusal(gm.click(notes, label, beside))

    for secret in ("Echo at C5", "The Boot", "Owl of Ash"):
        await twice("Reveal", secret)
    await twice("Show early", "Wyrm")
    await gm.do("day", count=9)
    await twice("Show now", "Wyrm")
    await twice("Show now", "Wyrm")
    await gm.do("season", faces=[1, 1])
    await twice("Stays", "Wyrm")

    notes = await gm.do("pending")
    await gm.do("game gm", who=meadow.dev)
    await meadow.dev.do("game gm", who=gm, remove=True)
    assert "Only a GM" in await meadow.refusal(gm.click(notes, "Goes", "Owl of Ash"))
