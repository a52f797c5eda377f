"""End of Session with several people answering at once, and a second End of Session."""

from datetime import timedelta

import pytest

from bot.core.refusal import Refusal
from bot.games.stonetop.content.books import MOVES
from tests.support.paper import FRIEND, GM, PLAYER, labels

LEARNED, THREAT, *_ = MOVES["End of Session"].questions


def end_session(village, who=GM):
    return village.do("move", name="End of Session", who=who)


def pay_one_xp_each(village, panel):
    village.pick(panel, "What did we", LEARNED)
    return village.press(panel, "Mark XP", by=GM)


def xp(village):
    return village["Rhianna"].xp, village["Caradoc"].xp


def test_answers_from_the_same_blank_panel_all_count(village):
    panel = end_session(village)
    village.pick(panel, "instinct", "Rhianna", by=PLAYER)
    village.pick(panel, "instinct", "Caradoc", by=FRIEND)
    village.pick(panel, "relationships", "Caradoc", by=FRIEND)
    village.pick(panel, "relationships", "Rhianna", by=GM)
    village.pick(panel, "What did we", LEARNED, by=PLAYER)
    village.pick(panel, "What did we", THREAT, by=FRIEND)
    village.pick(panel, "What did we", THREAT, by=GM)
    village.press(panel, "Mark XP", by=GM)
    assert xp(village) == (4, 4)


def test_a_player_ticks_and_unticks_only_their_own_character(village):
    panel = end_session(village)
    with pytest.raises(Refusal, match="not yours"):
        village.pick(panel, "instinct", "Caradoc", by=PLAYER)
    panel = village.pick(panel, "instinct", "Rhianna", "Caradoc", by=GM)
    with pytest.raises(Refusal, match="not yours"):
        village.pick(panel, "Untick", "Caradoc: instinct", by=PLAYER)
    village.pick(panel, "Untick", "Rhianna: instinct", by=PLAYER)
    village.press(panel, "Mark XP", by=GM)
    assert xp(village) == (0, 1)


def test_anyone_unticks_one_of_the_groups_questions(village):
    panel = village.pick(end_session(village), "What did we", LEARNED, THREAT)
    village.pick(panel, "Untick", THREAT, by=FRIEND)
    village.press(panel, "Mark XP", by=GM)
    assert xp(village) == (1, 1)


def test_a_second_end_of_session_asks_first(village):
    pay_one_xp_each(village, end_session(village))
    village.move("Seek Insight", [5, 5])
    question = end_session(village, who=PLAYER)
    assert question.private and labels(question) == ["End it again", "Cancel"]
    village.press(question, "Cancel")
    with pytest.raises(Refusal):
        village.press(question, "End it again")
    assert xp(village) == (1, 1)

    panel = village.press(end_session(village, who=PLAYER), "End it again")
    assert not panel.private and "Mark XP" in labels(end_session(village, who=FRIEND))
    pay_one_xp_each(village, panel)
    assert xp(village) == (2, 2)


def test_an_end_of_session_that_was_undone_does_not_count(village):
    pay_one_xp_each(village, end_session(village))
    village.do("undo", who=GM)
    fresh_panel = village.press(end_session(village), "Start afresh", by=GM)
    assert "Mark XP" in labels(fresh_panel) and xp(village) == (0, 0)


def test_the_next_sitting_ends_with_no_question(village):
    pay_one_xp_each(village, end_session(village))
    village.journal.let_time_pass(timedelta(days=7))
    assert "End it again" in labels(end_session(village))  # Nothing has been played since.
    village.move("Seek Insight", [5, 5])
    assert "Mark XP" in labels(end_session(village))
