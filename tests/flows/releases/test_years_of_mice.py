"""A GM and three players take a Winter's Bones campaign from release 0.2.0 through two more years."""

import re

import pytest

from tests.fixtures.make import seats
from tests.support.releases import since
from tests.support.table import Player

MOST_PRESSES = 40  # far more than any route on the map needs
WAYS_ON = ("Go", "Share and go", "Roll Pathfinding", "Go on to")


@pytest.fixture
def database(kept):
    return kept / "database.sqlite"


def way_on(card):
    """The label of the button that takes a route further, or None once the group has arrived."""
    for label in card.labels:
        if label.startswith(WAYS_ON) and label != "Go without sharing":
            return label
    return None


async def walk_to_the_furthest_place(gm, traveller, outsider):
    """Somebody from another group tries each step first, and is refused."""
    destination = (await traveller.suggestions("travel", "to"))[-1]
    card = await traveller.do("travel", to=destination)
    for _ in range(MOST_PRESSES):
        label = way_on(card)
        if label is None:
            break
        assert (await outsider.click(card, label)).refused
        card = await gm.press(card, label)
    assert destination.split()[0] in card.text and way_on(card) is None
    return card


@since("0.2.0")
async def test_two_years_of_routes_camps_and_seasons(table, database, kept):
    table.dice.seed(5)
    gm, ann, bob = seats(table)["winters-bones"]
    cat = Player(table, gm.member.guild.add_member(table.env.create_user("Dot")), gm.channel)
    await cat.do("character create", name="Dock", archetype="Twitchtail", stats="10 " * 9)
    await cat.do("party", group="scouts")

    for season in ("Summer of year 2", "Winter of year 2", "Summer of year 3", "Winter of year 3"):
        announcement = await gm.do("season")
        if announcement.private:  # the mice have put off their ageing
            await gm.press(announcement, "Go ahead")
        assert re.search(rf"{season} · Day 1\b", (await bob.do("party")).text)
        await ann.do("item add", name="supplies", count=20)

        arrival = await walk_to_the_furthest_place(gm, ann, outsider=cat)
        told = await gm.press(await gm.press(arrival, "GM notes"), "Read aloud")
        assert not told.private
        night = await ann.press(await ann.press(arrival, "Camp"), "Rest")
        await ann.press(night, "Undo")
        await ann.press(arrival, "Undo")
        assert way_on(await bob.do("travel")).startswith("Go")
        await walk_to_the_furthest_place(gm, cat, outsider=ann)

    epitaph = await cat.do("character retire", name="Dock", dead=True)
    assert "outlived 2 winters" in epitaph.text
