"""Packs, shops and the camp."""


async def test_items_are_used_given_edited_and_dropped(burrow):
    ann = burrow.ann
    assert "Slots 7/6 (overloaded)" in (await ann.do("item add", name="candles", count=7)).text
    assert "Candle 7 → 5" in (await ann.do("item use", item="candle", count=2)).text
    assert "Casper: Candle 0 → 2" in (await ann.do("item give", item="candle", to="Casper", count=2)).text
    assert "Slots 0/6" in (await ann.do("item edit", item="candle", field="slots", value="0")).text
    assert "Candle 3 → 0" in (await ann.do("item drop", item="candle", count=3)).text
    assert "no item" in await ann.refuse("item use", item="candle")


async def test_supplies_and_waxbits_are_traded_and_take_no_slot(meadow):
    await meadow.ann.do("item add", name="Waxbits", count=5)
    await meadow.ann.do("item give", item="bits", to="Casper", count=2)
    given = await meadow.ann.do("item give", item="supplies", to="Casper", count=4)
    assert "Supplies 14 · Waxbits 2 · Slots 0/4" in (await meadow.bob.do("sheet")).text
    assert "Waxbits 3" in await meadow.ann.refuse("item give", item="Waxbits", to="Casper", count=4)
    await meadow.bob.press(given, "Undo")
    assert "Supplies 10" in (await meadow.ann.do("sheet")).text


async def test_buy(meadow):
    ann = meadow.ann
    assert "Waxbits 0" in await ann.refuse("buy", item="Rope")
    await ann.do("item add", name="Waxbits", count=20)
    bought = await ann.do("buy", item="supplies", count=4)
    assert "Waxbits 20 → 16" in bought.text and "Supplies 10 → 14" in bought.text
    assert "towns and citadels" in await ann.refuse("buy", item="Lantern")
    assert "GM's call" in (await ann.do("buy", item="Lantern", price=9)).text
    assert "no price" in await ann.refuse("buy", item="Tiara")
    assert "count" in await ann.refuse("buy", item="Rope", count=-1)
    assert "price" in await ann.refuse("buy", item="Rope", price=-1)


async def test_after_a_barter_save_the_gm_names_the_price(meadow):
    ann, gm = meadow.ann, meadow.gm
    await ann.do("item add", name="Waxbits", count=4)
    deal = await ann.do("buy", item="Tent", barter=True, faces=[8])
    assert "Barter 9: Success" in deal.text
    assert "Waxbits 4" in await meadow.refusal(ann.click(deal, "Pay 5"))
    assert "Only a GM" in await meadow.refusal(ann.click(deal, "Name the price (GM)"))
    deal = await gm.fill(await gm.press(deal, "Name the price (GM)"), {"price": "3"})
    paid, again = await meadow.double_click(ann, deal, "Pay 3")
    assert "Waxbits 4 → 1" in paid.text and "Tent 0 → 1" in paid.text and again.refused


async def test_sell(meadow):
    ann = meadow.ann
    await ann.do("item add", name="Amber bead", count=2)
    asked = await ann.do("sell", item="amber")
    assert "Waxbits 0 → 7" in (await ann.press(asked, "It is treasure", faces=[3, 4])).text
    assert "Waxbits 7 → 19" in (await ann.do("sell", item="amber", barter=True, faces=[2, 3, 4, 5])).text
    assert "Only treasure" in await ann.refuse("sell", item="supplies")
    assert "Waxbits 19 → 25" in (await ann.do("sell", item="supplies", count=3, price=2)).text


async def test_what_is_not_treasure_is_sold_at_the_price_in_a_form(meadow):
    ann = meadow.ann
    await ann.do("item add", name="Bent pin")
    form = await ann.press(await ann.do("sell", item="pin"), "Not treasure")
    assert "Waxbits 0 → 2" in (await ann.fill(form, {"price": "2"})).text


async def test_namesakes_and_kinds_are_suggested(meadow):
    ann = meadow.ann
    for name in ("Needle (d6)", "Needle (d12)"):
        await ann.do("item add", name=name)
    for command in ("item drop", "sell", "damage"):
        assert await ann.suggestions(command, "item", "need") == ["Needle (d6)", "Needle (d12)"]
    assert (await ann.suggestions("item edit", "value", "ten", item="Needle (d6)", field="Kind"))[0] == "Tent"


async def test_broken_gear_waits_for_a_camp(meadow):
    ann, bob = meadow.ann, meadow.bob
    for name in ("Rope", "Tent"):
        await ann.do("item add", name=name)
    assert "breaks" in (await ann.do("item use", item="Rope", faces=[1])).text
    assert "is broken" in await ann.refuse("item use", item="Rope")
    assert "/camp" in await ann.refuse("repair", item="Rope")
    assert "/camp" in await ann.refuse("craft", item="Rope")

    fire = await ann.press(await ann.do("camp"), "Rest", faces=[1, 1, 1])
    assert "Tent: d6 [1], it does its job and breaks" in fire.text
    assert "still broken" in (await ann.do("repair", item="Rope", faces=[8])).text
    assert "Xavier's Rope is mended" in (await bob.do("repair", item="Rope", faces=[14])).text
    assert "Tent is mended" in (await bob.pick(fire, "Repair", "Tent (Xavier)", faces=[14])).text
    assert "Shovel 0 → 1" in (await ann.pick(fire, "Craft", "Shovel", faces=[7])).text
    assert "Whiskersmith" in await ann.refuse("craft", item="Glider")
    assert "Glider 0 → 1" in (await bob.do("craft", item="Glider", faces=[2])).text

    await meadow.gm.do("day")
    assert "behind you" in await meadow.refusal(ann.select(fire, "Craft", "Shovel"))


async def test_each_player_changes_their_own_line_and_the_opener_rests(meadow):
    ann, bob = meadow.ann, meadow.bob
    await ann.do("item add", name="Tent")
    await bob.do("character set", field="conditions", value="Sick, Injured")
    await bob.do("harm", amount="7")
    panel = await ann.do("camp")
    assert "6 of 20 supplies" in panel.text and "heals Sick" in panel.text
    line = await bob.press(panel, "My line")
    line = await bob.pick(line, "condition", "Heal Injured")
    await bob.pick(line, "night", "Hospitality")
    panel = meadow.now(panel)
    assert "3 of 20 supplies" in panel.text and "heals Injured" in panel.text
    assert "opened this camp" in await meadow.refusal(bob.click(panel, "Rest"))

    await ann.do("harm", amount="2")
    panel = await ann.press(panel, "Rest")
    assert "new bill" in panel.text
    before = await meadow.state(prompts=False)
    rested, again = await meadow.double_click(ann, panel, "Rest", faces=[8, 5, 2])
    assert again.refused and "Resolve 9 → 11/11 · Supplies 10 → 7" in rested.text
    assert "Resolve 6/8 · Supplies 10 · Waxbits 0 · Slots 0/4 · Sick" in (await bob.do("party")).text
    await bob.do("undo", change="1. Camp")
    assert await meadow.state(prompts=False) == before


async def test_without_a_tent_the_party_rests_or_finds_a_host(meadow):
    panel = await meadow.ann.do("camp")
    assert "no tent place" in panel.text and "No supplies needed" in panel.text
    assert "d6 [6]" in (await meadow.ann.press(panel, "Rest", faces=[6, 6])).text
    panel = await meadow.gm.pick(await meadow.ann.do("camp"), "everyone", "Hospitality")
    assert "d8 [8]" in (await meadow.gm.press(panel, "Rest", faces=[8, 8])).text


async def test_only_the_starting_light_weapons_take_no_slot(burrow):
    ann = burrow.ann
    assert "Slots 2/6" in (await ann.do("item add", name="light weapons", count=2)).text
    await ann.do("character retire", name="Xavier", dead=True, heir="Casper")
    sheet = (await burrow.bob.do("sheet")).text
    assert "Light Weapons ×3" in sheet and "Slots 2/4" in sheet


async def test_slots_and_movement_are_set_as_the_sheet_shows_them(burrow):
    ann = burrow.ann
    assert "Slots 6 → 8" in (await ann.do("character set", field="slots", value="8")).text
    assert "Movement 6 → 4" in (await ann.do("character set", field="movement", by=-2)).text
    await ann.do("character set", field="strength", value="7")
    sheet = (await ann.do("sheet")).text
    assert "Slots 0/6" in sheet and "Movement 4" in sheet


async def test_a_deal_sells_only_what_was_offered(burrow):
    ann = burrow.ann
    await ann.do("item add", name="Gem")
    assert "only 1" in await ann.refuse("sell", item="gem", count=2, price=4, barter=True)
    deal = await ann.do("sell", item="gem", price=4, barter=True, faces=[4])
    await ann.do("item drop", item="gem")
    await ann.do("item add", name="Gem crown")
    assert "no longer carries Gem" in await burrow.refusal(ann.click(deal, "Take 4"))


async def test_help_describes_the_gear_list_in_use(burrow):
    ann = burrow.ann
    assert "starter table" in (await ann.do("help", topic="rope")).text
    gear = b"name,price,rarity\nRope,7,rare\nSupplies,2,common\nThimble Helm,,\nBackpack,1,common"
    await burrow.gm.do("table import", name="gear", file=("gear.csv", gear))
    rope = (await ann.do("help", topic="rope")).text
    assert "7 Waxbits; rare" in rope and "starter" not in rope
    assert "2 Waxbits" in (await ann.do("help", topic="supplies")).text
    assert "Never breaks" in (await ann.do("help", topic="backpack")).text
    assert await ann.suggestions("help", "topic", "thimble") == ["Thimble Helm", "Silver Thimble"]
    assert "no topic" in await ann.refuse("help", topic="Dewdrop Spyglass")
