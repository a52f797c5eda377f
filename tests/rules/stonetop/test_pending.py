"""What `/pending` posts and in what order, and whose choice lapses when a campaign has too many."""

import pytest

from bot.common import party, prompts
from bot.core import limits
from bot.core.card import Shortcut
from bot.core.prompt import Prompt
from bot.games.stonetop.game import STONETOP
from tests.support.dice import SeededDice
from tests.support.paper import FRIEND, GM, PLAYER, Paper, words


class Fives:
    """Dice on which every move is a strong hit."""

    def roll(self, sides):
        return min(sides, 5)


@pytest.fixture
def paper():
    paper = Paper(STONETOP)
    paper.do("character create", name="Wenna", archetype="Ranger", stats="0 1 0 2 1 -1")
    paper.do("character create", name="Sol", archetype="Lightbearer", stats="0 1 0 2 1 -1", who=FRIEND)
    return paper


def forage(paper, who):
    """Forage, and return the id of the choice that is left open."""
    return paper.do("forage", who=who, dice=Fives()).controls[0].prompt


def open_ids(paper):
    return paper.turn().campaign.ids(Prompt)


def posted(card):
    """The ids of the prompts that a reply posts, in order."""
    ids = []
    for message in (card, *card.then):
        ids += [control.prompt for control in message.controls if not isinstance(control, Shortcut)]
    return list(dict.fromkeys(ids))


def test_cards_that_ask_nothing_are_kept_behind_a_button(paper):
    paper.do("character set", field="background", value="Itinerant Mystic", who=FRIEND)
    picks = forage(paper, FRIEND)
    paper.do("move", name="Itinerant Mystic", who=FRIEND)
    paper.do("move", name="Know Things", who=FRIEND, dice=[1, 1])
    assert len(open_ids(paper)) == 3
    pending = paper.do("pending", who=FRIEND)
    assert posted(pending) == [picks]
    assert [control.label for control in pending.then[-1].controls] == ["Other cards"]
    assert {picks, *posted(paper.play(prompts.extras, by=FRIEND))} == set(open_ids(paper))


def test_an_owed_harvest_comes_before_every_newer_choice(paper):
    paper.do("season", to="autumn", who=GM, dice=SeededDice(1))
    [harvest] = [prompt.id for prompt in paper.turn().campaign.all(Prompt) if prompt.kind == "stonetop.due"]
    for player in (PLAYER, FRIEND) * 3:
        newest = forage(paper, player)
    assert posted(paper.do("pending", who=GM)) == [harvest, newest]


def test_a_hundred_forages_lapse_only_the_foragers_own_and_say_so(paper):
    sols = [forage(paper, FRIEND)]
    paper.do("move", name="Know Things", who=FRIEND, dice=[1, 1])
    sols += [open_ids(paper)[-1]]
    wennas = [forage(paper, PLAYER) for _ in range(limits.OPEN_CHOICES)]
    assert open_ids(paper) == [*sols, *wennas[2:]]
    assert "Forage · Wenna has lapsed" in words(paper.played.reply)

    # Sol's next Forages do not cost Sol the first, since it is Wenna who has filled the campaign.
    later = [forage(paper, FRIEND) for _ in range(2)]
    assert {sols[0], *later} <= set(open_ids(paper))
    assert len(open_ids(paper)) == limits.OPEN_CHOICES


def test_a_choice_whose_expedition_is_over_lapses_before_any_that_can_be_answered(paper, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_CHOICES", 3)
    paper.play(party.regroup, None, "scouts", by=FRIEND)
    kept = forage(paper, PLAYER)
    forage(paper, FRIEND)
    paper.do("travel", who=FRIEND, dice=Fives())
    paper.do("home", who=FRIEND)
    later = [forage(paper, PLAYER) for _ in range(2)]
    assert open_ids(paper) == [kept, *later]
    assert "lapsed" not in words(paper.played.reply)


def test_show_older_pressed_late_posts_the_choices_that_are_left(paper):
    picks = forage(paper, PLAYER)
    assert posted(paper.play(prompts.pending, 2)) == [picks]
