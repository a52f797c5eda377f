"""What can change Seasons Change and the rolls for Surplus, and who chooses (pages 516, 524 and 525)."""

import pytest

from bot.core.events import Rolled
from bot.core.refusal import Refusal
from tests.support.paper import FRIEND, GM, labels

STRONG, MISS = [5, 5], [1, 1]


def season(village, dice, **options):
    return village.do("season", who=GM, dice=dice, **options)


def harvest(village):
    [due] = season(village, MISS, to="autumn").then
    return due


def test_bolstering_again_replaces_preparation(village):
    village.press(village.move("Bolster"), "A season")
    assert village["Rhianna"].preparation == 3
    village.press(village.move("Bolster"), "A week")
    assert village["Rhianna"].preparation == 1


def test_aid_does_nothing_for_seasons_change_and_waits_for_the_next_roll(village):
    village.pick(village.move("Aid", who="Caradoc"), "for whom", "Rhianna", by=FRIEND)
    season(village, [3, 3], to="spring", character="Rhianna")
    assert village.noted(Rolled)[0].total == 7
    village.move("Deploy", [1, 5, 5])
    assert village.noted(Rolled)[0].total == 10


def test_preparation_adds_one_to_the_harvest_once(village):
    village.set("Rhianna", preparation=3)
    village.set("Caradoc", preparation=1)
    [offer] = village.press(harvest(village), "Bring in the harvest", by=GM, dice=[2]).then
    with pytest.raises(Refusal, match="not yours"):
        village.press(offer, "Preparation · Rhianna", by=FRIEND)
    assert labels(village.press(offer, "Preparation · Rhianna")) == []
    assert (village.steading.surplus, village["Rhianna"].preparation) == (1 + 2 + 1, 2)
    village.do("undo")
    assert (village.steading.surplus, village["Rhianna"].preparation) == (1 + 2, 3)


def test_only_the_named_roller_adds_to_summers_yield(village):
    village.set("Rhianna", preparation=1, xp=8)
    village.set("Caradoc", preparation=1)
    [offer] = season(village, [*MISS, 1], character="Rhianna").then
    assert labels(offer) == ["Preparation · Rhianna", "Burn Brightly · Rhianna"]
    village.press(village.press(offer, "Preparation · Rhianna"), "Burn Brightly · Rhianna")
    assert (village.steading.surplus, village["Rhianna"].xp) == (1 + 0 + 2, 6)


def test_a_plus_one_that_would_give_nothing_is_not_offered(village):
    village.set("Rhianna", preparation=1)
    assert season(village, [*MISS, 1], adjust=-1).then == []


def test_the_hunters_preparation_adds_to_the_hunts_yield_until_the_season_ends(village):
    village.do("improvement add", name="Aurochs Hunting", who=GM)
    village.set("Rhianna", preparation=2)
    [offer] = village.move("Aurochs Hunt", [*STRONG, 3]).then
    village.press(offer, "Preparation · Rhianna")
    assert village.steading.surplus == 1 + 3 + 1
    village.do("undo")
    season(village, MISS, to="autumn")
    with pytest.raises(Refusal, match="lapsed"):
        village.press(offer, "Preparation · Rhianna")


@pytest.mark.parametrize(("typed", "gained"), [({"by": ""}, 2), ({"by": "-1"}, 1)])
def test_a_disrupted_harvest_keeps_the_lower_die(village, typed, gained):
    form = village.press(harvest(village), "Adjust and roll", by=GM)
    village.fill(form, {"disadvantage": "yes", **typed}, by=GM, dice=[4, 2])
    assert village.steading.surplus == 1 + gained


def test_a_harvest_that_fails_is_a_disaster(village):
    village.do("improvement add", name="Mill", who=GM)
    village.press(harvest(village), "The harvest fails", by=GM)
    assert (village.steading.surplus, village.steading.fortunes) == (1, 0)


def test_the_named_roller_picks_the_gains_for_as_long_as_they_are_in_play(village):
    card = season(village, [*STRONG, 1], character="Rhianna")
    with pytest.raises(Refusal, match="Rhianna rolled"):
        village.press(card, "Population boom", by=FRIEND)
    village.press(card, "Population boom")
    village.set("Rhianna", status="dead")
    village.press(card, "Unexpected bounty", by=FRIEND)
    assert (village.steading.population, village.steading.surplus) == (1, 2)


def test_the_named_roller_picks_what_winters_shortfall_costs(village):
    [shortfall] = season(village, [4, *STRONG], to="winter", character="Rhianna").then
    with pytest.raises(Refusal, match="Rhianna rolled"):
        village.press(shortfall, "The roller's PC is lost", by=FRIEND)
    village.press(shortfall, "Population -1")
    assert village.steading.population == -1


def test_trade_in_another_place_has_no_edge_from_the_steadings_size(village):
    """Page 541."""
    village.set_steading(size="town")
    village.do("trade", item="lantern", prosperity=1, dice=[3, 3])
    assert village.noted(Rolled)[0].total == 7
