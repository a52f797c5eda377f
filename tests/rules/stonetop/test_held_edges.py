"""Held advantage has a source and a scope."""

import json

import pytest

from bot.core.events import Rolled
from bot.games.stonetop.characters import edges
from bot.games.stonetop.content.books import SCOPES
from tests.support.paper import GM, labels


def last_total(band):
    return [event.total for event in band.played.record.events if isinstance(event, Rolled)][-1]


def scopes_held(band, name):
    return [(edge.cause, edge.scope) for edge in (*band[name].advantage, *band[name].disadvantage)]


@pytest.fixture
def judge(band):
    band.join("Ann", "Judge", "Truth or Consequences")
    band.press(band.move("Truth or Consequences", who="Ann"), "You lied")
    return band


def test_a_judges_lie_does_not_hinder_a_forage(judge):
    """Page 119: the disadvantage is only against whoever was deceived."""
    card = judge.do("forage", dice=[6, 4, 1])
    assert last_total(judge) == 10
    assert "Truth or Consequences: disadvantage" not in labels(card)
    assert scopes_held(judge, "Ann") == [("Truth or Consequences", "against-them")]


def test_the_lie_is_a_button_on_a_roll_that_could_be_against_them_and_is_spent_there(judge):
    judge.press(judge.move("Persuade", [6, 4], who="Ann"), "Truth or Consequences: disadvantage", dice=[1])
    assert last_total(judge) == 5
    assert (judge["Ann"].xp, scopes_held(judge, "Ann")) == (1, [])
    assert "Truth or Consequences: disadvantage" not in labels(judge.move("Persuade", [6, 4], who="Ann"))


def test_seek_insight_waits_for_the_roll_that_acts_on_it(village):
    insight = village.press(village.move("Seek Insight", [4, 4]), "Act on it")
    assert "Seek Insight: advantage" not in labels(insight)
    village.move("Know Things", [3, 3])
    assert scopes_held(village, "Rhianna") == [("Seek Insight", "answers")]

    village.press(village.move("Let Fly", [1, 4]), "Seek Insight: advantage", dice=[5])
    assert last_total(village) == 4 + 5 + 1
    assert scopes_held(village, "Rhianna") == []


def test_an_edge_is_no_use_to_a_roll_that_was_made_before_it(band):
    band.join("Ann", "Marshal", "Speak Softly")
    band.do("forage", dice=[4, 4, 1])
    band.press(band.move("Speak Softly", who="Ann"), "They refuse")
    band.set("Ann", advantage="yes")
    assert not [label for label in labels(band.do("pending")) if "advantage" in label]


def test_the_next_roll_spends_aid_and_leaves_a_narrower_edge(village):
    village.press(village.move("Seek Insight", [4, 4]), "Act on it")
    village.pick(village.move("Aid", who="Caradoc"), "for whom", "Rhianna", by=GM)
    village.move("Know Things", [1, 5, 5])
    assert last_total(village) == 10
    assert scopes_held(village, "Rhianna") == [("Seek Insight", "answers")]


@pytest.mark.parametrize("scope", SCOPES)
def test_every_scope_reaches_defy_danger(village, scope):
    def give(turn):
        edges.hold(turn, turn.campaign.get(type(hero), hero.id), "advantage", "Alpha", scope=scope)

    hero = village["Rhianna"]
    village.play(give)
    if scope == "next-roll":
        village.move("Defy Danger", [1, 4, 4], stat="STR")
    else:
        village.press(village.move("Defy Danger", [1, 4], stat="STR"), "Alpha: advantage", dice=[4])
    assert last_total(village) == 8


def test_an_edge_of_format_2_gets_the_scope_of_its_source(village):
    body = {"name": "Wenna", "playbook": "Fox", "advantage": [{"cause": "Seek Insight"}, {"cause": "Aid"}]}
    hero = village.turn().campaign.parse("stonetop.hero", 3, json.dumps(body))
    assert [edge.scope for edge in hero.advantage] == ["answers", "next-roll"]


@pytest.mark.parametrize(
    ("button", "dice", "readiness", "xp", "edges_left"),
    [
        ("Truth or Consequences: disadvantage", [1], 0, 1, 0),
        ("Truth or Consequences: disadvantage", [6], 3, 0, 0),
        ("Keep this result", [], 3, 0, 1),
    ],
)
def test_a_hit_gives_nothing_until_a_held_disadvantage_is_settled(
    judge, button, dice, readiness, xp, edges_left
):
    card = judge.move("Defend", [6, 4], who="Ann")
    assert judge["Ann"].readiness == 0
    judge.press(card, button, dice=dice)
    assert (judge["Ann"].readiness, judge["Ann"].xp, len(judge["Ann"].disadvantage)) == (
        readiness,
        xp,
        edges_left,
    )


def test_a_playbook_moves_outcome_waits_in_the_same_way(judge):
    judge.change("Ann", "moves", "+Silver Tongued")
    judge.press(
        judge.move("Silver Tongued", [6, 4], who="Ann"), "Truth or Consequences: disadvantage", dice=[3]
    )
    assert judge.counter("Ann", "Nerve") == "1/3"


def test_two_insights_are_spent_one_at_a_time(village):
    for _ in range(2):
        village.press(village.move("Seek Insight", [4, 4]), "Act on it")
    village.press(village.move("Let Fly", [1, 4]), "Seek Insight: advantage", dice=[5])
    assert scopes_held(village, "Rhianna") == [("Seek Insight", "answers")]


def test_a_follower_can_act_on_an_answer_and_the_button_names_who_gave_it(band):
    band.join("Ann", "Seeker", "Countermeasures")
    band.recruit("Dog")
    [question] = band.press(band.move("Countermeasures", who="Ann"), "Act on it").then
    band.pick(question, "For whom?", "Dog")
    band.press(band.order("Dog", "Defy Danger", [1, 4]), "Countermeasures: advantage from Ann", dice=[4])
    assert (last_total(band), band["Dog"].advantage) == (8, [])


def test_one_stale_source_can_be_dropped(village):
    village.press(village.move("Seek Insight", [4, 4]), "Act on it")
    village.set("Rhianna", advantage="yes")
    village.set("Rhianna", advantage="-seek insight")
    assert scopes_held(village, "Rhianna") == [("called for", "next-roll")]


def test_a_result_that_was_kept_no_longer_offers_the_disadvantage(judge):
    kept = judge.press(judge.move("Defend", [6, 4], who="Ann"), "Keep this result")
    assert "Truth or Consequences: disadvantage" not in labels(kept)


def test_a_second_defend_that_becomes_a_miss_leaves_the_first_card_to_spend_from(judge):
    first = judge.press(judge.move("Defend", [6, 4], who="Ann"), "Keep this result")
    judge.press(judge.move("Defend", [6, 4], who="Ann"), "Truth or Consequences: disadvantage", dice=[1])
    judge.press(first, "Draw attention")
    assert judge["Ann"].readiness == 2
