"""The `say` option of `/move` and `/save`, through the real commands."""

SAID = "# I creep *past* @everyone"


async def test_a_save_shows_its_fiction_as_it_was_typed(table):
    await table.gm.do("game start", system="winters-bones")
    rolled = await table.gm.do("save", skill="morale", rating=10, character="Rat", say=SAID, faces=[4])
    assert "# I creep *past*" in rolled.text and "@everyone" not in rolled.messages[0].source
    assert "cannot be empty" in await table.gm.refuse("save", skill="morale", rating=10, say="\u200b")


async def test_the_table_reads_the_fiction_of_a_move_whose_panel_is_private(table):
    await table.gm.do("game start", system="stonetop")
    await table.ann.do("character create", name="Rhianna", archetype="Ranger", stats="0 1 0 2 1 -1")
    panel, fiction = (await table.ann.do("move", name="Outfit", say="I pack before dawn.")).messages
    assert panel.private and not fiction.private and "I pack before dawn." in fiction.text
