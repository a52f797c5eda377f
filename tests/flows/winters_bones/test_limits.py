"""The fullest party, sheet and map that our limits allow still fit Discord's."""

from bot.core import limits
from bot.games.winters_bones.state.secrets import MOST_HARBINGERS, MOST_HORRORS


def longest(label, number):
    return f"{label:*<57}{number:03}"


async def text_of_every_page(gm, card):
    text = card.text
    while "Next" in card.labels:
        card = await gm.press(card, "Next")
        text += card.text
    return text


async def test_the_fullest_campaign(meadow, unscripted):
    gm, ann = meadow.gm, meadow.ann
    unscripted(1)
    for number in range(27):
        await ann.do("item add", name=longest("Tent ", number))
        await ann.do("item edit", item=longest("Tent ", number), field="broken", value="yes")
    await ann.do("character set", field="conditions", value=",".join(longest("Ill", n) for n in range(20)))
    for number in range(limits.CHARACTERS - 2):
        await ann.do("character create", name=longest("Mouse", number), archetype="Palefur", stats="9 " * 9)
    for _ in range(MOST_HORRORS):
        await gm.do(
            "horror add", name=longest("Wyrm", 0), harbingers=";".join(["sign " * 20] * MOST_HARBINGERS)
        )
    assert "20 Horrors" in await gm.refuse("horror add", name="One more")

    panel = await gm.pick(await gm.do("camp"), "everyone", "Hospitality")
    assert longest("Mouse", 37) in [
        option.label
        for menu in (await gm.press(panel, "My line")).messages[0].menus
        for option in menu.options
    ]
    assert (await gm.press(panel, "Rest")).menu("Repair")
    travelled = await gm.press(await ann.do("travel", to="C4, C5, C4, C5"), "Share and go")
    assert "Day 5" in (await ann.read_on(travelled)).text
    assert "#20" in await text_of_every_page(gm, await gm.do("horror list"))
    notes = await gm.press(await gm.do("season", to="winter"), "GM notes")
    assert "#20" in await text_of_every_page(gm, notes)
    assert "GM notes" in (await gm.do("season")).labels
    sheet = await ann.read_on(await ann.do("sheet", character="Xavier"))
    assert longest("Tent ", 26).removeprefix("Tent ") in sheet.text  # A page may end after the first word.
    assert longest("Mouse", 37) in (await ann.read_on(await ann.do("party"))).text
