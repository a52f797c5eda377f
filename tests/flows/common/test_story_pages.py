"""Notes and clocks that take several pages, and their menus and buttons."""

import pytest

LONG_TEXT = " ".join(f"word{number}" for number in range(120))


@pytest.fixture
async def campaign(table):
    await table.gm.do("game start", system="Plain Sheet")
    await table.ann.do("character create", name="Rhianna", archetype="Ranger")
    return table


async def test_a_long_note_is_read_to_its_last_word(campaign):
    first_page = await campaign.ann.do("note add", name="Ashby", text=LONG_TEXT)
    second_page = await campaign.bob.press(first_page, "Next")
    shown_words = f"{first_page.text} {second_page.text}".split()
    assert [word for word in shown_words if word.startswith("word")] == LONG_TEXT.split()
    assert "A new fact" in (await campaign.ann.do("note add", name="Ashby", text="A new fact")).text


async def test_a_secret_note_stays_private_on_every_page_and_closes_to_a_former_gm(campaign):
    gm = campaign.gm
    await gm.do("note add", name="The king", text=LONG_TEXT, secret=True)
    first_page = await gm.pick(await gm.do("note show"), "Read a note", "The king")
    second_page = await gm.press(first_page, "Next")
    assert first_page.private and second_page.private and "word119" in second_page.text

    await gm.do("game gm", who=campaign.bob)
    await campaign.bob.do("game gm", who=gm, remove=True)
    assert "word" not in await campaign.refusal(gm.click(second_page, "Previous"))


async def test_a_gms_search_stays_private_when_its_page_is_turned(campaign):
    await campaign.ann.do("note add", name="Ashby", text=LONG_TEXT)
    found = await campaign.gm.do("note show", name="word7")
    assert found.private and (await campaign.gm.press(found, "Next")).private


async def test_a_clock_is_ticked_once_from_the_list(campaign):
    for number in range(1, 9):
        await campaign.gm.do("clock add", name=f"Flood {number}", size=4)
    second_page = await campaign.ann.press(await campaign.ann.do("clock show"), "Next")
    await campaign.ann.pick(second_page, "Tick a clock", "Flood 8")
    assert "1/4" in await campaign.refusal(campaign.gm.select(second_page, "Tick a clock", "Flood 8"))
