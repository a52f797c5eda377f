HEROES = {"Wenna": "Ranger", "Bram": "Heavy", "Rhianna": "Marshal", "Caradoc": "Fox"}


async def show_history(table):
    gm = table.gm
    await gm.do("game start", system="stonetop")
    for player, (name, playbook) in zip(
        [table.ann, table.bob, table.cat, table.dev], HEROES.items(), strict=True
    ):
        await player.do("character create", name=name, archetype=playbook, stats="2 1 1 0 0 -1")
        await player.do("outfit", items="supplies, bedroll, cloak, knife")
        await gm.do("harm", amount="d6+2", character=name, condition="dazed")
    await table.ann.do("forage")
    await gm.press(await gm.do("camp"), "Rest")
    yield "an undone camp", await gm.do("undo")
    page = await gm.do("history")
    yield "the history", page
    camp = page.messages[0].menus[0].options[1].label
    yield "one change", await gm.pick(page, "Open a change", camp)
    yield "what is pending", await gm.do("pending")
    await table.join("eve").do("roll", dice="d6")
    yield "a question before an undo", await table.dev.command("undo")
