"""A first session, as a GM and two players have it."""

import json

from tests.fixtures.scenes.people import fox_and_judge
from tests.support.files import exported
from tests.support.pdf import downloaded


async def both_turn(ann, hers, bob, his):
    return await ann.press(hers, "Next"), await bob.press(his, "Next")


async def introduce(table):
    ann, bob = table.ann, table.bob
    await fox_and_judge(table.gm, ann, bob)
    hers = await ann.press(await ann.do("sheet"), "Introductions")
    his = await bob.press(await bob.do("sheet"), "Introductions")
    assert not hers.private
    hers = await ann.fill(await ann.press(hers, "Describe"), {"pronouns": "she/her", "origin": "Lygos"})
    for _ in range(3):
        hers, his = await both_turn(ann, hers, bob, his)

    hers = await ann.fill(await ann.press(hers, "Answer 1"), {"names": "Bryn and Nia"})
    await table.restart()
    his = await bob.fill(await bob.press(his, "Answer 3"), {"names": "Nia"})
    hers, his = await both_turn(ann, hers, bob, his)
    his = await bob.fill(await bob.press(his, "Ask 2"), {"who": ["Rhianna"]})
    hers, his = await both_turn(ann, hers, bob, his)
    hers = await ann.fill(await ann.press(hers, "Name your home"), {"place": "The loft"})
    await ann.press(hers, "Done")
    await bob.press(his, "Done")


async def test_introductions_fill_the_residents_the_notes_and_the_sheets(table):
    await introduce(table)
    kept = await table.gm.press(await table.gm.do("npc", faces=[1, 1]), "Keep")
    assert not kept.private

    residents = await table.bob.press(await table.bob.do("steading show"), "Residents")
    assert all(name in residents.text for name in ("Aderyn", "Bryn", "Nia"))
    nia = await table.ann.pick(residents, "Read a note", "Nia")
    assert nia.private and "Rhianna" in nia.text and "Caradoc" in nia.text
    assert "The loft" in (await table.bob.do("note show", kind="place")).text

    file = json.dumps(await exported(table.gm)).encode()
    [gm] = table.elsewhere(table.gm)
    await gm.do("game import", file=("campaign.json", file))
    sheet = "\n".join(await gm.every_page(await gm.do("sheet", character="Rhianna")))
    assert all(words in sheet for words in ("she/her", "Lygos", "Bryn and Nia", "The loft"))
    await gm.do("season", to="spring", faces=[3, 3])


async def test_the_pdf_has_pronouns_origin_and_ties(table):
    await introduce(table)
    text = " ".join(await downloaded(table.ann))
    assert all(words in text for words in ("she/her", "Lygos", "Bryn and Nia"))


async def test_forget_me_takes_a_characters_ties_and_leaves_the_village_its_people(table):
    await introduce(table)
    await table.ann.do("npc", faces=[1, 1])
    await table.ann.press(await table.ann.do("forget-me"), "Forget me")
    export = json.dumps(await exported(table.gm))
    assert all(trace not in export for trace in ("Rhianna", "she/her", str(table.ann.id)))
    assert "Bryn" in (await table.bob.press(await table.bob.do("steading show"), "Residents")).text


async def test_a_review_leaves_the_level_up_card_to_be_answered(table):
    ann = table.ann
    await fox_and_judge(table.gm, ann, table.bob)
    await ann.do("character set", field="xp", value="8")
    level_up = await ann.do("move", name="Level Up")
    reviewed = await ann.fill(await ann.press(level_up, "Review"), {"picked": ["Comfort"]})
    assert "Comfort" in reviewed.text and "Undo" in reviewed.labels
    assert "Catlike" in (await ann.pick(table.now(level_up), "?", "Catlike")).text
