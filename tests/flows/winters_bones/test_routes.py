"""A route from start to end, as a GM and two players see it."""

import pytest

QUIET = 20  # on the encounters table
HOLDS = 2  # on the d6 for breakage


@pytest.fixture
async def north(meadow):
    """Hazel Nook is four hexes north. There are Seeds on the way, and then a marsh."""
    await meadow.gm.do("map set", hex="C1", settlement="town", name="Hazel Nook")
    await meadow.gm.do("map set", hex="C3", gift="Seeds")
    await meadow.gm.do("map set", hex="C2", terrain="marsh")
    await meadow.bob.do("item add", name="Rope")
    return meadow


async def test_one_command_and_its_buttons_lead_through_gathering_and_a_camp_to_town(north):
    ann, bob = north.ann, north.bob
    [suggestion] = [place for place in await ann.suggestions("travel", "to") if "Hazel Nook" in place]
    plan = await ann.do("travel", to=suggestion)
    [picture] = plan.messages[0].sent.attachments
    assert "The route: C5, C4, C3, C2, C1" in picture.description

    stop = await bob.press(plan, "Go", faces=[QUIET, QUIET])
    assert "Day 3 · C3" in stop.text and "Difficult terrain" in stop.text
    gathered = await ann.press(stop, "Gather Seeds", faces=[5])
    night = await ann.press(await ann.press(gathered, "Camp"), "Rest", faces=[1, 1])
    crossing = await ann.press(night, "Go on to Hazel Nook")
    town = await bob.press(crossing, "Cross with Rope (Casper)", faces=[HOLDS, QUIET, QUIET])
    assert "Day 6 · C1" in town.text and "Supplies 8 → 6" in town.text

    await bob.press(town, "Undo")
    assert "C3" in (await ann.do("party")).text
    assert "Difficult terrain" in (await ann.press(gathered, "Go on to Hazel Nook")).text


async def test_a_cancelled_route_changes_nothing_and_keeps_no_picture(north):
    before = await north.state()
    called_off = await north.bob.press(await north.ann.do("travel", to="Hazel Nook"), "Cancel")
    assert await north.state() == before
    assert not called_off.messages[0].sent.attachments


async def test_a_question_gives_way_to_a_new_route_when_the_map_has_changed(north):
    await north.ann.do("character set", field="supplies", value="1")
    question = await north.ann.press(await north.ann.do("travel", to="Hazel Nook"), "Go")
    await north.gm.do("map set", hex="C4", terrain="marsh")
    new_plan = await north.bob.press(question, "Share and go")
    [picture] = new_plan.messages[0].sent.attachments
    assert "The route: C5" in picture.description and "Now difficult: C4" in new_plan.text


async def test_an_onlooker_cannot_send_the_group_on_its_way(north):
    plan = await north.ann.do("travel", to="Hazel Nook")
    assert "not yours" in await north.refusal(north.cat.click(plan, "Go"))


async def test_a_route_goes_on_after_a_traveller_is_erased(north):
    await north.ann.do("character set", field="supplies", value="1")
    plan = await north.ann.do("travel", to="Hazel Nook", pathfinder="Casper")
    stop = await north.bob.press(await north.ann.press(plan, "Go"), "Share and go", faces=[QUIET, QUIET])
    gathered = await north.ann.press(stop, "Gather Seeds", faces=[5])
    question = await north.bob.do("forget-me")
    await north.bob.press(question, question.labels[0])
    assert "Casper" not in str(await north.state())

    town = await north.ann.press(gathered, "Go on to Hazel Nook", faces=[2, 1, QUIET, 1, QUIET])
    assert "Day 6 · C1" in town.text
