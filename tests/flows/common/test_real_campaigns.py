"""Export and erasure in the real games, whose documents refer to each other."""

import pytest

from bot.common.sittings import BREAK
from tests.support import evenings
from tests.support.files import document, exported, found_in, upload

pytestmark = pytest.mark.database


@pytest.fixture(params=evenings.GAMES)
async def evening(request, table):
    table.dice.seed(1)
    table.ann = table.join("Annabelle")
    await evenings.GAMES[request.param](table.gm, table.ann, table.bob)
    return table


async def test_everything_round_trips_and_plays_on(evening):
    before = await exported(evening.gm)
    gm, ann = evening.elsewhere(evening.gm, evening.ann)
    await gm.do("game import", file=upload(before))
    after = await exported(gm)
    document(before, "setup")["body"]["channels"] = [str(gm.channel.id)]
    assert (after["documents"], after["history"][:-1]) == (before["documents"], before["history"])
    await evening.env.advance_time(BREAK.total_seconds())  # so that both tables get the same hints
    assert (await ann.do("sheet")).text == (await evening.ann.do("sheet")).text
    here, there = await evenings.waiting(evening.gm), await evenings.waiting(gm)
    assert [(page.text, page.labels) for page in there] == [(page.text, page.labels) for page in here]
    assert await evenings.play_on(gm, ann) >= 2


async def test_a_player_is_forgotten_and_the_rest_play_on(evening):
    ann, before = evening.ann, await exported(evening.gm)
    traces = [ann.id, "Annabelle", "Rhianna", "Bramblefoot", "Sorrel", "geese", "grandmother"]
    await ann.press(await ann.do("forget-me"), "Forget me")
    assert await found_in(evening.bot.app.database, *traces) == []

    after = await exported(evening.gm)
    lasting = [
        document
        for document in before["documents"]
        if "characters" not in document["body"]
        and document["body"].get("owner") != str(ann.id)  # no choice, and not hers
    ]
    assert len(lasting) >= 5 and all(document in after["documents"] for document in lasting)
    assert len(after["history"]) == len(before["history"]) + 1
    await evenings.play_on(evening.gm, evening.bob)
    [gm] = evening.elsewhere(evening.gm)
    await gm.do("game import", file=upload(after))


async def test_a_server_managers_export_has_no_secrets_and_still_plays(evening):
    asked = await evening.admin.do("game delete")
    data = await asked.messages[0].sent.attachments[0].read()
    assert b"Rhianna" in data and b"Stoat" not in data and b"grandmother" not in data
    await evening.admin.press(asked, "Delete")
    await evening.admin.do("game import", file=("left.json", data))
    await evenings.play_on(evening.admin, evening.bob)
