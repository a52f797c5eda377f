"""The question about an heir's counters, among the other things that a table does."""

import pytest

from tests.support.files import found_in


@pytest.fixture
async def question(table):
    """Ann's Ysolde has died with Gold 12, and Bob's Osk is her heir."""
    await table.gm.do("game start", system="other")
    await table.ann.do("character create", name="Ysolde", archetype="Fletcher", stats="STR 12 HP 4")
    await table.bob.do("character create", name="Osk", archetype="Cook", stats="STR 9 HP 6")
    await table.ann.do("counter", name="Gold", value=12)
    return await table.ann.do("character retire", name="Ysolde", dead=True, heir="Osk")


async def counters_of(table, name):
    [sheet] = [body for body in (await table.state()).values() if body.get("name") == name]
    return {counter["name"]: counter["value"] for counter in sheet["counters"]}


async def test_the_question_waits_through_a_restart_and_a_double_click_counts_once(table, question):
    await table.restart()
    _, second = await table.double_click(table.bob, await table.bob.do("pending"), "Pass all on")
    assert second.refused and await counters_of(table, "Osk") == {"Gold": 12}


async def test_undoing_the_death_withdraws_the_question(table, question):
    await table.ann.do("undo")
    await table.refusal(table.bob.click(question, "Pass all on"))
    assert await counters_of(table, "Ysolde") == {"Gold": 12}


@pytest.mark.parametrize("answered", [True, False])
async def test_erasing_the_departed_leaves_no_trace_of_them(table, question, answered):
    if answered:
        await table.bob.press(question, "Pass none")
    await table.ann.press(await table.ann.do("forget-me"), "Forget me")
    assert await found_in(table.bot.app.database, table.ann.id, "Ysolde") == []
