"""Whatever is written on a button can be looked up."""

import pytest

import bot.common
import bot.core
import bot.games.winters_bones
from bot.games.winters_bones.game import WINTERS_BONES
from tests.support.buttons import explained, labels_in
from tests.support.marbles import MARBLES


@pytest.mark.parametrize(
    ("package", "game"),
    [(bot.games.winters_bones, WINTERS_BONES), (bot.common, MARBLES), (bot.core, MARBLES)],
)
def test_every_button_in_the_source_has_a_topic(package, game):
    found = set(labels_in(package))
    assert found and [label for label in found if not explained(game, label)] == []


@pytest.mark.parametrize(
    ("label", "topic"),
    {
        "Pay 12": "Pay",
        "Age Xavier": "Age…",
        "Waive (GM)": "Waive",
        "Keep it": "Keep it",
        "Stays": "Stays",
        "Show now": "Show now",
        "Show early": "Show early",
        "Reveal": "Reveal…",
        "Gather Seeds": "Gather…",
        "Repair (Handicraft)": "/repair",
        "Undo": "Undo",
        "Redo": "Redo",
        "Next": "Next",
        "+1": "+1",
    }.items(),
)
def test_a_label_leads_to_its_own_term(label, topic):
    assert explained(WINTERS_BONES, label) == topic
