import re

import pytest

WEATHER = (
    "weather.csv",
    "roll;result;clue\r\n1-3;Fog;\r\n4-6;1d4 crows at the café;An owl\r\n".encode("cp1252"),
)


async def test_a_gm_imports_a_file_and_anyone_rolls_on_it(yard):
    imported = await yard.gm.do("table import", name="Weather", file=WEATHER)
    assert imported.private and "2 rows, rolled with d6" in imported.text
    assert await yard.ann.suggestions("table roll", "name", "we") == ["Weather"]
    rolled = await yard.ann.do("table roll", name="wea", faces=[5, 3])
    assert (
        rolled.text == "Roll on Weather · ann\n3 crows at the café\nd6 [5] · 1d4 [3]" and not rolled.private
    )
    assert "Fog" in (await yard.bob.press(rolled, "Roll again", faces=[1])).text


async def test_further_columns_reach_only_the_gm(yard):
    await yard.gm.do("table import", name="weather", file=WEATHER)
    public, private = (await yard.gm.do("table roll", name="weather", faces=[5, 3])).messages
    assert "owl" not in public.text and "clue: An owl" in private.text and private.private
    assert "owl" not in (await yard.ann.history())


async def test_only_a_gm_looks_after_tables(yard):
    for command in ("import", "show", "export", "reset"):
        assert "Only a GM" in await yard.ann.refuse(f"table {command}", name="prizes")
    assert "Only a GM" in await yard.ann.refuse("table import", name="weather", file=WEATHER)


@pytest.mark.database
async def test_a_secret_table_is_unknown_to_players(yard):
    unknown = await yard.ann.refuse("table roll", name="traitors")
    await yard.gm.do("table import", name="traitors", file=WEATHER, secret=True)
    await yard.gm.do("table import", name="traitors", file=("again.txt", b"The miller\nThe cook"))
    hidden = await yard.gm.do("table roll", name="traitors", faces=[2])
    assert hidden.private
    assert await yard.ann.refuse("table roll", name="traitors") == unknown
    assert await yard.ann.suggestions("table roll", "name") == ["prizes"]
    assert "traitors" not in (await yard.ann.history())
    revealed = await yard.gm.press(hidden, "Reveal")
    assert any("The cook" in message.text and not message.private for message in revealed.messages)


async def test_a_refused_file_leaves_the_old_table(yard):
    await yard.gm.do("table import", name="weather", file=WEATHER)
    gap, huge = ("gap.csv", b"1-3,Fog\n5-6,Sun\n"), ("huge.csv", b"a" * (2**20 + 1))
    assert "row 1 (1-3) and row 2 (5-6)" in await yard.gm.refuse("table import", name="weather", file=gap)
    assert "1 MB" in await yard.gm.refuse("table import", name="weather", file=huge)
    assert "need a worth" in await yard.gm.refuse("table import", name="prizes", file=WEATHER)


async def test_a_starter_table_is_replaced_and_comes_back(yard):
    async def prize():
        return (await yard.ann.do("table roll", name="prizes", faces=[1])).text

    assert "A taw\nd4 [1]\nstarter table" in await prize()
    assert "already the starter" in await yard.gm.refuse("table reset", name="prizes")
    await yard.gm.do("table import", name="Prizes", file=("p.csv", b"name,worth\nAn aggie,3\n"))
    assert (await prize()).endswith("An aggie\nd1 [1]")
    reset = await yard.gm.do("table reset", name="prizes")
    assert "A taw" in await prize()
    await yard.gm.press(reset, "Undo")
    assert (await prize()).endswith("An aggie\nd1 [1]")


@pytest.mark.database
async def test_undoing_an_import_brings_back_the_table_before_it(yard):
    await yard.gm.do("table import", name="weather", file=WEATHER)
    before = await yard.state()
    await yard.gm.do("table import", name="weather", file=("new.txt", b"Sun"), secret=True)
    await yard.gm.do("undo")
    assert await yard.state() == before


async def test_a_refused_paste_can_be_mended(yard):
    form = await yard.gm.do("table import", name="weather")
    problem = await yard.gm.fill(form, {"rows": "1-3 Fog\n5-6 Sun"})
    assert problem.private and "nothing covers 4" in problem.text
    form = await yard.gm.press(problem, "Mend it")
    assert "5-6 Sun" in str(form.result.modal)
    assert "2 rows" in (await yard.gm.fill(form, {"rows": "1-4 Fog\n5-6 Sun"})).text
    assert "Fog" in (await yard.ann.do("table roll", name="weather", faces=[4])).text
    assert "Nothing is waiting" in (await yard.gm.do("pending")).text


async def test_pending_works_out_again_why_a_paste_was_refused(yard):
    await yard.gm.fill(await yard.gm.do("table import", name="prizes"), {"rows": "A taw\nAn aggie"})
    waiting = await yard.gm.do("pending")
    assert "need a worth" in waiting.text
    form = await yard.gm.press(waiting, "Mend it")
    await yard.gm.fill(form, {"rows": "name,worth\nA taw,€5"})
    assert "worth: €5" in (await yard.gm.do("table show", name="prizes")).text


async def test_a_paste_can_be_given_up(yard):
    before = await yard.state()
    problem = await yard.gm.fill(await yard.gm.do("table import", name="weather"), {"rows": "roll,result"})
    await yard.gm.press(problem, "Cancel")
    assert await yard.state() == before


async def test_a_long_table_is_shown_in_pages(yard):
    name = "n" * 60
    await yard.gm.do(
        "table import", name=name, file=("t.txt", b"\n".join(b"Entry %d" % n for n in range(1, 61)))
    )
    first = await yard.gm.do("table show", name=name)
    pages = await yard.gm.every_page(first)
    assert first.private and pages[-1].endswith(f"Page {len(pages)} of {len(pages)}")
    assert re.findall(r"Entry (\d+)", "\n".join(pages)) == [str(number) for number in range(1, 61)]
    assert f"Yours\n{name}\nStarter tables\nprizes" in (await yard.gm.do("table show")).text


async def test_an_export_imports_as_the_same_table(yard):
    await yard.gm.do("table import", name="weather", file=WEATHER)
    shown = (await yard.gm.do("table show", name="weather")).text
    exported = await yard.gm.do("table export", name="weather")
    [file] = exported.messages[0].sent.attachments
    await yard.gm.do("table import", name="weather", file=(file.filename, await file.read()))
    assert exported.private and (await yard.gm.do("table show", name="weather")).text == shown


async def test_a_button_makes_a_pasted_lists_first_line_its_header(yard):
    form = await yard.gm.do("table import", name="folk")
    card = await yard.gm.fill(form, {"rows": "Wer\tWas\nAlda\tSmith\nBren\tMiller"})
    again = await yard.gm.press(card, "The first line is a header")
    assert "3 rows" in card.text and "2 rows" in again.text and again.private
    assert "Alda" in (await yard.ann.do("table roll", name="folk", faces=[1])).text
