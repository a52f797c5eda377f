"""/help answers the question that was asked, or says that it cannot."""

import pytest

from bot.common import help
from bot.core.refusal import Refusal
from bot.games.stonetop.game import STONETOP
from bot.games.winters_bones.game import WINTERS_BONES
from tests.support.buttons import explained


def refusal_of(typed, *games):
    with pytest.raises(Refusal) as refusal:
        help.explain(typed, help.topics(games), {})
    return str(refusal.value)


@pytest.mark.parametrize(
    ("game", "typed", "near"),
    [
        (STONETOP, "attention", "Draw attention"),  # a word of a button's label
        (STONETOP, "GM tricks", "GM"),  # a topic, and then another word
        (STONETOP, "Blood-quenched sword", "Sword"),
        (STONETOP, "poison", "Suck the Poison Out"),  # a word of a move's name
        (STONETOP, "guard", "Guardian"),  # the start of another word
        (STONETOP, "forrage", "Forage"),
        (WINTERS_BONES, "Attack of opportunity", "Attack"),
        (WINTERS_BONES, "flame", "Up in Flames"),
    ],
)
def test_text_that_only_shares_a_word_with_a_topic_gets_a_list_and_no_answer(game, typed, near):
    assert explained(game, typed) is None
    _, _, suggestions = refusal_of(typed, game).partition("Did you mean")
    assert near in suggestions


def test_a_threat_is_not_readiness_and_the_gms_moves_are_not_the_gms_seats():
    assert explained(STONETOP, "threat") not in ("Threat is over", "Readiness")
    assert explained(STONETOP, "GM moves") not in ("GM", "Co-GMs")


@pytest.mark.parametrize(
    ("typed", "topic"),
    {
        "danus grasp": "Danu's Grasp",
        "bedrolls": "Bedroll",
        "Hammer and the Book": "The Hammer and the Book",
        "how do I make a plan?": "Make a Plan",
        "what does messy mean?": "Messy",
        "Sword (close, +1 damage)": "Sword",
        "Dead · Lowri": "Dead",
        "Population -1": "Population",
        "Clear lacking": "Lacking",
        "Apply to Crinwin 2": "Apply to…",
        "advantage": "Advantage",
        "dagger": "Dagger",
        "items": "/item",
        "/item add name:rope": "/item add",
        "/roll 2d6": "/roll",
    }.items(),
)
def test_text_with_one_clear_meaning_is_answered(typed, topic):
    assert explained(STONETOP, typed) == topic


def test_a_word_that_names_no_topic_leads_to_the_topics_that_speak_of_it():
    rules = {"Wells": "A spring feeds it.", "Dig": "Wells\nA spring feeds it.", "Kin": "Your offspring."}
    with pytest.raises(Refusal, match=r"comes up under Wells\.$"):
        help.explain("springs", rules, {})


def test_outside_a_campaign_a_name_that_two_games_share_offers_both():
    refusal = refusal_of("rope", STONETOP, WINTERS_BONES)
    assert "Rope (Stonetop)" in refusal and "Rope (Winter's Bones)" in refusal


@pytest.mark.parametrize("typed", ["", " ", "/", "?", "…", "(", "a", "[*"])
def test_text_with_no_topic_in_it_is_refused(typed):
    assert "no topic" in refusal_of(typed, STONETOP)
