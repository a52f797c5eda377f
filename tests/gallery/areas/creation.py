async def start_stonetop(table):
    await table.gm.do("game start", system="stonetop", name="The Long Winter")


async def create(player, name, playbook, background):
    """The card that offers the Create form, and the cards that the filled form gets."""
    offer = await player.do("character create", name=name, archetype=playbook)
    answers = {"+2": "WIS", "+1": ["DEX", "CON"], "-1": "CHA"}
    if playbook == "Would-be Hero":
        answers = {"+1": "DEX", "-1": "CHA"}
    backgrounds = await player.press(offer, "Read them")
    form = await player.press(offer, "Create")
    instinct = form.form_inputs["instinct"]["options"][0]["label"]
    made = await player.fill(form, answers | {"background": background, "instinct": instinct})
    return offer, backgrounds, made


async def answer_together(player, panel):
    """Fill in the Answer together form with the first options of each question."""
    form = await player.press(panel, "Answer together")
    answers = {}
    for key, component in form.form_inputs.items():
        if "options" in component:
            answers[key] = [option["label"] for option in component["options"][: component["max_values"]]]
    return await player.fill(form, answers)


async def show_stonetop_characters(table):
    await start_stonetop(table)
    offer, backgrounds, made = await create(table.ann, "Solveig", "Lightbearer", "Itinerant Mystic")
    yield "a new Lightbearer", offer
    yield "the longest backgrounds", backgrounds
    yield "reading the Invocations", await table.ann.press(made, "Read them")

    _, _, made = await create(table.dev, "Wenna", "Ranger", "Beast-Bonded")
    panel = await answer_together(table.dev, made)
    yield "a Ranger after the second form", panel
    yield "a Ranger's companion", await answer_together(table.dev, panel)

    _, _, made = await create(table.bob, "Rhianna", "Marshal", "Penitent")
    yield "a Marshal after the first form", made
    yield "a Marshal after the second form", await answer_together(table.bob, made)

    _, _, made = await create(table.cat, "Pedr", "Would-be Hero", "Destined")
    yield "a Would-be Hero after the second form", await answer_together(table.cat, made)


async def show_outfit(table):
    await start_stonetop(table)
    ann = table.ann
    await ann.do("character create", name="Rhianna", archetype="Marshal", stats="1 0 0 1 -1 2")
    await ann.do("character set", field="background", value="Penitent")
    await ann.do("follower add", name="Mule")
    items = "supplies x2, mess kit, bedroll, sword, shield, cloak, 1 undefined, knife, tinderbox"
    yield "a heavy load", await ann.do("outfit", items=items)
    form = await ann.press(await ann.do("outfit"), "Choose gear")
    yield "the panel, over the limit", await ann.fill(form, {"undefined": "3 load not yet chosen"})


async def show_a_new_mouse(table):
    await table.gm.do("game start", system="winters-bones", name="Under the Hedge")
    ann = table.ann
    panel = await ann.do("character create", name="Sorrel", archetype="Ashen One")
    yield "the first roll", panel
    for skill in ("Strength", "Dexterity", "Barter"):
        panel = await ann.press(panel, skill)
    yield "the fourth roll", panel
    panel = await ann.do("character create", name="Tuck", archetype="Ashen One")
    panel = await ann.press(panel, "Fill the rest in order")
    yield "nine rolls at once", panel
    form = await ann.press(panel, "Finish")
    yield "a new mouse", await ann.fill(form, {"name": "Tuck", "resolve": "Roll 4d6", "first-gear": "Rope"})


async def show_a_new_plain_sheet(table):
    await table.gm.do("game start", system="other", name="The Barrow")
    await table.gm.do("game set", setting="stats", value="STR DEX CON INT WIS CHA")
    made = await table.ann.do("character create", name="Ysolde", archetype="Fletcher")
    yield "an empty sheet", made
    form = await table.ann.press(made, "Fill in")
    yield "filled in", await table.ann.fill(form, {"stats": "12 9 14 8 10 11", "HP": "4", "Armor": "1"})
