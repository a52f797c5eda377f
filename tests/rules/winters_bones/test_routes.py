"""A route to a place that is not adjacent: found, shown, walked in legs, and blind to the GM's secrets."""

from copy import deepcopy

import pytest

from bot.core.events import Rolled
from bot.core.refusal import Refusal
from bot.games.winters_bones.road.travel import RouteOffer
from bot.games.winters_bones.state.world import Calendar, Land
from tests.rules.winters_bones.packs import gear
from tests.support.paper import FRIEND, GM, labels, menus, words

QUIET = 20  # on the encounters table
LOST = 19  # fails any Pathfinding save
HOLDS = 2  # on the d6 for breakage


@pytest.fixture
def north(village):
    """Hazel Nook is four hexes due north of the pair."""
    village.do("map set", hex="C1", settlement="town", name="Hazel Nook", who=GM)
    return village


def lay(paper, terrain, *hex_names):
    for hex_name in hex_names:
        paper.do("map set", hex=hex_name, terrain=terrain, who=GM)


def lay_row(paper, terrain, row):
    """Lay a terrain right across the map, so that no route can go round it."""
    lay(paper, terrain, *(f"{column}{row}" for column in "ABCDEFGHIJKL"))


def route(paper):
    [offer] = paper.turn().campaign.all(RouteOffer)
    return offer.itinerary.route(paper.turn())


def where(paper):
    return paper.one(Land).camps["main"]


def supplies(paper):
    return [paper.mouse(name).supplies for name in ("Xavier", "Casper")]


def test_a_route_is_shown_before_anything_changes_and_one_undo_takes_it_back(north):
    before = north.state(prompts=False)
    plan = north.do("travel", to="Hazel Nook")
    assert route(north) == ["C4", "C3", "C2", "C1"]
    assert "4 days" in plan.outcome and "4 supplies each" in words(plan)
    assert north.state(prompts=False) == before

    north.press(plan, "Go", by=FRIEND, dice=[QUIET] * 4)
    assert (where(north), north.one(Calendar).day, supplies(north)) == ("C1", 5, [6, 6])
    assert north.turn().campaign.all(RouteOffer) == []

    north.do("undo", who=FRIEND)
    assert north.state(prompts=False) == before
    north.press(plan, "Go", dice=[QUIET] * 4)
    assert where(north) == "C1"


@pytest.mark.parametrize(("pathfinding", "days"), [(18, 4), (3, 5)])
def test_a_poor_pathfinder_goes_round_and_a_good_pathfinder_goes_over(north, pathfinding, days):
    """Going round costs one supply more. Two saves cost 2 × 3/20 on average at 18, and 2 × 18/20 at 3."""
    lay(north, "mountains", "C3", "C2")
    north.write("Xavier", pathfinding=pathfinding)
    north.do("travel", to="Hazel Nook", pathfinder="Xavier")
    assert len(route(north)) == days
    assert ("C3" in route(north)) is (days == 4)


def test_a_route_passes_through_each_typed_waypoint(north):
    north.do("travel", to="E5, Hazel Nook")
    assert route(north)[1] == "E5" and route(north)[-1] == "C1" and len(route(north)) == 7


@pytest.mark.parametrize("asker", [FRIEND, GM])
def test_campaigns_that_differ_only_in_secrets_get_the_same_route_picture_and_stops(north, asker):
    north.do("game set", setting="season", value="winter", who=GM)
    haunted = deepcopy(north)
    haunted.do("map set", hex="C4", echo=True, who=GM)
    haunted.do("map set", hex="C3", site="The Old Boot", who=GM)
    haunted.do("horror add", name="Wyrm", hex="C2", who=GM, dice=[1])  # has surfaced, unrevealed
    haunted.do("horror add", name="Grub", hex="C3", harbingers="2", who=GM, dice=[1])

    seen = []
    for paper in (north, haunted):
        suggestions = [option.label for option in menus(paper.do("travel", who=asker))[0].options]
        plan = paper.do("travel", to="Hazel Nook", who=asker)
        planned = route(paper)
        arrival = paper.press(plan, "Go", by=asker, dice=[QUIET] * 4)
        picture = plan.attachment.make(), plan.attachment.alt
        seen.append((suggestions, planned, plan.texts(), picture, arrival.texts(), labels(arrival)))
    assert seen[0] == seen[1]
    assert "no hex" in haunted.refusal("travel", to="The Old Boot")


def test_the_picture_shows_the_route(north):
    pictures = {north.do("travel", to=place).attachment.make() for place in ("C1", "C2")}
    assert len(pictures) == 2


def test_of_two_equal_ways_the_route_takes_the_way_without_a_known_horror(north):
    north.do("travel", to="E5")
    usual_way = route(north)[0]
    north.do("horror add", name="Wyrm", hex=usual_way, who=GM, dice=[1])
    north.do("horror set", horror="Wyrm", field="revealed", value="yes", who=GM)
    north.do("travel", to="E5")
    assert len(route(north)) == 2 and usual_way not in route(north)


def test_a_route_stops_for_a_gift_and_goes_on_after_gathering_and_a_camp(north):
    north.do("map set", hex="C3", gift="Seeds", who=GM)
    stop = north.press(north.do("travel", to="Hazel Nook"), "Go", dice=[QUIET] * 2)
    assert where(north) == "C3"

    gathered = north.press(stop, "Gather Seeds", dice=[5])
    assert {"Camp", "Go on to Hazel Nook"} <= set(labels(gathered))
    night = north.press(north.do("camp"), "Rest", dice=[1, 1])
    north.press(night, "Go on to Hazel Nook", by=FRIEND, dice=[QUIET] * 2)
    assert (where(north), north.one(Calendar).day) == ("C1", 6)


def test_gathering_with_no_route_leads_on_to_the_road(north):
    north.do("map set", hex="C5", gift="Seeds", who=GM)
    gathered = north.do("gather", dice=[5])
    plan = north.pick(gathered, "Travel on", "C1 · Hazel Nook (town)")
    assert labels(plan) == ["Go", "Day by day", "Cancel"]


@pytest.mark.parametrize(("season", "stop"), [("summer", "C1"), ("winter", "C3")])
def test_a_route_stops_at_a_known_echo_only_while_the_echo_is_open(north, season, stop):
    north.do("game set", setting="season", value=season, who=GM)
    north.do("map set", hex="C3", echo=True, revealed=True, who=GM)
    north.press(north.do("travel", to="C1"), "Go", dice=[QUIET] * (5 - int(stop[1])))
    assert where(north) == stop


def test_with_nothing_to_choose_a_route_rolls_the_save_and_does_not_stop(north):
    lay_row(north, "marsh", 3)
    plan = north.do("travel", to="Hazel Nook")
    assert "4 to 5 supplies each" in words(plan)
    north.press(plan, "Go", dice=[QUIET, LOST, QUIET, QUIET, QUIET])
    assert (where(north), supplies(north)) == ("C1", [5, 5])


@pytest.mark.parametrize(
    ("choice", "dice", "left"),
    [
        ("Roll Pathfinding", [LOST], 5),
        ("Cross with Rope (Casper)", [HOLDS], 6),
        ("Banked success (Casper)", [], 6),
    ],
)
def test_a_route_stops_before_difficult_ground_to_offer_a_choice(north, choice, dice, left):
    lay_row(north, "marsh", 3)
    north.write("Casper", items=gear("Rope"), banked=True)
    stop = north.press(north.do("travel", to="Hazel Nook"), "Go", dice=[QUIET])
    assert where(north) == "C4"

    [question] = stop.then
    north.press(question, choice, by=FRIEND, dice=[*dice, QUIET, QUIET, QUIET])
    assert (where(north), supplies(north)) == ("C1", [left, left])
    assert north.mouse("Casper").banked is not choice.startswith("Banked")


def test_a_banked_success_is_its_owners_to_spend_and_passes_one_save(north):
    lay_row(north, "marsh", 4)
    lay_row(north, "marsh", 3)
    north.write("Casper", banked=True)
    question = north.press(north.do("travel", to="Hazel Nook"), "Go")
    with pytest.raises(Refusal, match="not yours"):
        north.press(question, "Banked success (Casper)")
    north.press(question, "Banked success (Casper)", by=FRIEND, dice=[QUIET, LOST, QUIET, QUIET, QUIET])
    assert [roll.who for roll in north.noted(Rolled)] == [north.mouse("Xavier").id]
    assert supplies(north) == [5, 5]


def test_the_banked_option_waits_across_a_stop_for_its_save(north):
    lay_row(north, "marsh", 2)
    north.do("map set", hex="C4", gift="Seeds", who=GM)
    north.write("Xavier", banked=True)
    stop = north.press(north.do("travel", to="Hazel Nook", banked=True), "Go", dice=[QUIET])
    north.press(stop, "Go on to Hazel Nook", dice=[QUIET] * 3)
    assert supplies(north) == [6, 6] and not north.mouse("Xavier").banked


@pytest.mark.parametrize(
    ("answer", "dice", "left"),
    [("Share and go", [QUIET] * 3, [3, 0]), ("Go without sharing", [1, QUIET] * 3, [6, 0])],
)
def test_sharing_is_asked_about_once_for_a_whole_route(north, answer, dice, left):
    north.do("map set", hex="C4", gift="Seeds", who=GM)
    north.write("Casper", supplies=1)
    question = north.press(north.do("travel", to="Hazel Nook"), "Go")
    stop = north.press(question, answer, dice=[QUIET])
    north.press(stop, "Go on to Hazel Nook", dice=dice)
    assert (where(north), supplies(north)) == ("C1", left)


def test_an_offer_to_share_holds_from_hex_to_hex_until_a_settlement(north):
    north.write("Casper", supplies=0)
    road = north.press(north.do("travel", to="C4"), "Share and go", dice=[QUIET])
    north.pick(road, "Travel on", "C3 · meadow", by=FRIEND, dice=[QUIET])
    north.do("travel", to="C2, C1", dice=[QUIET] * 2)
    assert supplies(north) == [2, 0]
    assert "Share and go" in labels(north.do("travel", to="C2"))


def test_a_route_is_off_once_the_group_has_gone_another_way(north):
    plan = north.do("travel", to="Hazel Nook")
    north.do("map set", hex="F5", party=True, who=GM)
    with pytest.raises(Refusal, match="no longer at C5"):
        north.press(plan, "Go")
