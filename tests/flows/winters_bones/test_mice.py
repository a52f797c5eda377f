"""Making a mouse, its saves and powers, harm, and death."""

TEN = [3, 3, 4]


async def test_guided_creation_survives_a_restart_and_a_double_click(burrow):
    cat = burrow.cat
    panel = await cat.do("character create", name="Pip", archetype="wire", faces=[6, 5, 4])
    assert panel.private and "3d6 [6, 5, 4] = 15" in panel.text
    panel, again = await burrow.double_click(cat, panel, "Dexterity", faces=[2, 2, 2, 3])
    assert again.refused
    assert (
        "Dexterity 16" in panel.text and "You leave no tracks" in panel.text and "starter table" in panel.text
    )

    await burrow.restart()
    panel = await cat.press(panel, "Barter", faces=TEN)
    panel = await cat.press(panel, "Fill the rest in order", faces=TEN * 6)
    answers = {"name": "Pipkin", "resolve": "Roll 4d6", "first-gear": "Rope", "second-gear": "Rope"}
    answers["description"] = "Small and loud."
    made = await cat.fill(await cat.press(panel, "Finish"), answers, faces=[4, 4, 3, 2, 5, 4])
    assert not made.private

    sheet = (await cat.do("sheet")).text
    for figure in (
        "Pipkin",
        "Resolve 13/13",
        "Waxbits 9",
        "Slots 2/5",
        "Movement 8",
        "Barter 6",
        "Rope ×2",
        "Small and loud.",
        "You leave no tracks",
    ):
        assert figure in sheet


async def test_a_copied_sheet_rolls_nothing_and_adds_no_bonus(burrow):
    sheet = (await burrow.ann.do("sheet")).text
    assert all(figure in sheet for figure in ("Dexterity 12", "Resolve 11/11", "Waxbits 0", "Slots 0/6"))
    assert "nine ratings" in await burrow.cat.refuse(
        "character create", name="Pip", archetype="Palefur", stats="9 9"
    )
    assert "Twitchtail" in await burrow.cat.refuse("character create", name="Pip", archetype="Twichtale")


async def test_save(burrow):
    ann = burrow.ann
    made = await ann.do("save", skill="str", faces=[10])
    assert made.text.startswith("Success · 10") and "d20 [10] against Strength 11" in made.text
    assert "Failure" in (await ann.do("save", skill="Strength", faces=[11])).text
    await burrow.gm.do("game set", setting="equal_succeeds", value="on")
    assert "Success" in (await ann.do("save", skill="Strength", faces=[11])).text
    assert "Critical failure" in (await ann.do("save", skill="flora and fauna", faces=[20])).text
    lucky = await ann.do("save", skill="Barter", upper_hand=True, faces=[20, 1])
    assert "[~20~, 1]" in lucky.text and "Critical success" in lucky.text
    assert "Success" in (await ann.do("save", skill="Barter", banked=True)).text
    assert "no banked success" in await ann.refuse("save", skill="Barter", banked=True)
    assert "Success · 14" in (await burrow.gm.do("save", skill="Strength", rating=15, faces=[14])).text
    assert "1 to 20" in await burrow.gm.refuse("save", skill="Strength", rating=0)
    assert "not yours" in await ann.refuse("save", skill="Strength", character="Casper")
    assert "Tracking" in await ann.refuse("save", skill="Trakking")


async def test_opposed(burrow):
    contest = await burrow.ann.do(
        "opposed", skill="Strength", against="cas", their_skill="dex", faces=[15, 15, 4, 4, 9, 8]
    )
    told = await burrow.ann.in_full(contest)
    assert all(line in told for line in ("Both fail", "a tie", "Dexterity 9", "Casper wins"))
    assert (
        "Xavier wins"
        in (await burrow.ann.do("opposed", skill="Strength", against="Shrew", rating=6, faces=[10, 6])).text
    )
    assert "rating" in await burrow.ann.refuse("opposed", skill="Strength", against="Shrew")
    assert "takes two" in await burrow.ann.refuse("opposed", skill="Strength", against="Xavier")


async def test_odds_and_dice_know_the_sheet(burrow):
    odds = (await burrow.ann.do("odds", dice="Stealth")).text
    assert "Pale Shadows" in odds and "Critical success" in odds
    assert "15" in (await burrow.ann.do("roll", dice="d6+strength", faces=[4])).text


async def test_knacks_offer_the_upper_hand(burrow):
    offer = await burrow.ann.do("calling knack")
    sneak = await burrow.ann.press(offer, "Roll stealth with the Upper Hand", faces=[17, 11])
    assert "Success · 11" in sneak.text
    await burrow.bob.do("calling knack")
    assert "Success" in (await burrow.bob.do("save", skill="Tracking", faces=[5, 19])).text
    assert "once a day" in await burrow.bob.refuse("calling knack")


async def test_insects_watch_only_a_hex_that_was_passed_through(meadow):
    await meadow.ann.do("character set", field="calling", value="Entomancer")
    await meadow.ann.do("travel", to="C4", faces=[20])
    await meadow.gm.do("horror add", name="Wyrm", hex="C5", faces=[1])
    assert "passed through" in await meadow.ann.refuse("calling knack", hex="A1")
    watch = await meadow.ann.do("calling knack", hex="c5")
    assert "Wyrm" not in watch.text
    assert "insects watch C5: Wyrm" in (await meadow.gm.press(watch, "GM notes")).text


async def test_a_coup_returns_with_the_day(burrow):
    await burrow.ann.do("character set", field="calling", value="Wire Runner")
    assert "= 13" in (await burrow.ann.do("calling coup", weapon="d6", faces=[9, 4])).text
    assert "used today" in (await burrow.ann.do("sheet")).text
    assert "once a day" in await burrow.ann.refuse("calling coup")
    assert "Only a GM" in await burrow.ann.refuse("day")
    await burrow.gm.do("day")
    assert "d12 [2]" in (await burrow.ann.do("calling coup", weapon="d6", faces=[2, 1])).text


async def test_harm_and_healing(burrow):
    ann = burrow.ann
    hurt = await ann.do("harm", amount="d6+1", condition="poisoned", faces=[4])
    assert "Resolve 11 → 6/11" in hurt.text and "Poisoned" in hurt.text
    assert "is at 0 Resolve" in (await ann.do("harm", amount="50")).text
    assert "Resolve 0 → 11/11" in (await ann.do("heal", amount="50", condition="pois")).text
    assert "no condition" in await ann.refuse("heal", condition="poisoned")
    assert "means nothing" in await ann.refuse("harm", amount="1", piercing=1)
    assert "amount" in await ann.refuse("harm")


async def test_the_sheet_can_be_corrected(burrow):
    ann = burrow.ann
    assert "Strength 11 → 13" in (await ann.do("character set", field="strength", by=2)).text
    await ann.do("character set", field="max resolve", value="9")
    await ann.do("character set", field="touched", value="Cold, and proud of it")
    sheet = (await ann.do("sheet")).text
    assert "Resolve 9/9" in sheet and "Slots 0/7" in sheet and "1. Cold, and proud of it" in sheet
    assert "1 mark → 0 marks" in (await ann.do("character set", field="touched", value="-1")).text
    assert "3 to 18" in await ann.refuse("character set", field="strength", value="19")


async def test_death_and_an_heir(burrow):
    ann = burrow.ann
    await ann.do("item add", name="Rope")
    await ann.do("item add", name="bits", count=7)
    await ann.do("character create", name="Pip", archetype="Deepsinger", stats="9 " * 9)
    await ann.do("character retire", name="Xavier", dead=True, heir="Pip")
    heir = (await ann.do("sheet")).text
    assert "Light Weapons (d6), Rope" in heir and "Waxbits 7" in heir
    assert "Xavier" not in (await ann.do("party")).text
    assert "dead" in (await ann.do("sheet", character="Xavier")).text


async def test_help_and_the_other_game(burrow):
    assert "/shop" in (await burrow.ann.do("help")).text
    assert "keep the lower" in (await burrow.ann.do("help", topic="upper hand")).text
    assert "/gather" in await burrow.ann.refuse("forage")


async def test_an_npc_saves_on_morale_and_a_mouse_on_bartering(burrow):
    gm, ann = burrow.gm, burrow.ann
    assert "Success · 9" in (await gm.do("save", skill="morale", rating=10, faces=[9])).text
    brawl = await ann.do("opposed", skill="str", against="Rat", their_skill="bite", rating=8, faces=[9, 8])
    assert "Bite 8: Failure" in brawl.text and "Xavier wins" in brawl.text
    assert "Did you mean Strength" in await gm.refuse("save", skill="strenght", rating=10)
    assert "no skill" in await ann.refuse("save", skill="morale")
    assert "against Barter 9" in (await ann.do("save", skill="Bartering", faces=[8])).text


async def test_a_dead_mouse_leaves_no_choices_open(burrow):
    gm, ann, bob = burrow.gm, burrow.ann, burrow.bob
    await gm.do("game set", setting="season", value="winter")
    await gm.do("season", faces=[1])
    await gm.do("character set", field="banked", value="yes", character="Casper")
    await ann.do("calling coup")
    await ann.do("buy", item="rope", barter=True, faces=[5])
    challenge = await ann.do("opposed", skill="strength", against="Casper")
    await ann.do("character retire", name="Xavier", dead=True)

    assert "Xavier" not in (await gm.do("pending")).text
    assert "Age" not in (await ann.do("sheet", character="Xavier")).labels
    assert "Xavier is dead" in await burrow.refusal(bob.click(challenge, "Spend it"))
