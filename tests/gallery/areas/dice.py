async def show_macros(table):
    for number in range(20):
        saved = await table.ann.do("macro save", name=f"attack {number}", dice="d20+5; 2d6+3 # longsword")
    yield "a saved macro", saved
    yield "twenty macros", await table.ann.do("macro list")


async def show_rolls(table):
    ann = table.ann
    yield "one roll", await ann.do("roll", dice="d20+5>=15 adv # climb the wall")
    yield "six stats", await ann.do("roll", dice="6x 4d6kh3")
    secret = await ann.do("roll", dice="2d6+1", secret=True)
    yield "a secret roll, revealed", await ann.press(secret, "Reveal")
    yield "even odds", await ann.do("odds", dice="d20<=12")
    yield "the most bars", await ann.do("odds", dice="4d6kh3>=14")
    yield "a refusal", await ann.command("roll", dice="2d")


async def show_tables(table):
    gm = table.gm
    await gm.do("game start", system="stonetop")
    form = await gm.do("table import", name="Rumours")
    rows = [
        f"{number}. A pedlar swears that he saw {number} lights on the old road" for number in range(1, 21)
    ]
    imported = await gm.fill(form, {"rows": "\n".join(rows)})
    yield "an imported table", imported
    yield "a table's rows", await gm.press(imported, "Show all")
    yield "a roll on a table", await gm.do("table roll", name="Rumours")
    yield "all tables", await gm.do("table show")
    yield "an exported table", await gm.do("table export", name="Rumours")
