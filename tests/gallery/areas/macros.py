async def show_macros(table):
    for number in range(20):
        saved = await table.ann.do("macro save", name=f"attack {number}", dice="d20+5; 2d6+3 # longsword")
    yield "a saved macro", saved
    yield "twenty macros", await table.ann.do("macro list")
