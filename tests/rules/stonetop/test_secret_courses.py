"""A course that the GM charts in secret, and later reveals."""

import pytest

from bot.common import prompts
from bot.core.refusal import Refusal
from bot.games.stonetop.checklists.checklist import turn_checklist_page
from bot.games.stonetop.expedition.course import Course, SecretCourse
from tests.support.paper import GM, PLAYER, offered


def prepare(village, destination="The Tomb"):
    return village.do("course chart", destination=destination, steps="a guide; wolves", secret=True, who=GM)


def courses(village, kind):
    return village.turn().campaign.all(kind)


def test_every_answer_on_a_secret_course_is_secret(village):
    card = prepare(village)
    assert village.played.record.secret
    card = village.pick(card, "Tick off", "a guide", by=GM)
    assert village.played.record.secret
    card = village.fill(village.press(card, "Edit the list", by=GM), {"steps": "a guide"}, by=GM)
    assert village.played.record.secret
    village.press(card, "Close", by=GM)
    assert village.played.record.secret and not village.played.record.events
    undone = village.do("undo", who=GM)
    assert [card.secret for card in (undone, *undone.then)] == [True, True]


def test_revealing_hands_the_list_and_its_ticks_to_the_table(village):
    card = village.pick(prepare(village), "Tick off", "a guide", by=GM)
    revealed = village.press(card, "Reveal", by=GM)
    assert not revealed.private and "wolves" in village.played.record.text
    with pytest.raises(Refusal):
        village.press(card, "Reveal", by=GM)
    village.pick(revealed, "Tick off", "wolves", by=PLAYER)
    [course] = courses(village, Course)
    assert [step.ticked for step in course.steps] == [True, True] and not courses(village, SecretCourse)


def test_revealing_fills_in_the_course_that_the_players_have_asked_for(village):
    card = prepare(village)
    village.do("course chart", destination="the tomb")
    village.press(card, "Reveal", by=GM)
    assert [len(course.steps) for course in courses(village, Course)] == [2]
    village.do("undo", who=GM)
    assert [len(course.steps) for course in courses(village, Course)] == [0]
    assert len(courses(village, SecretCourse)) == 1


def test_a_player_can_neither_make_nor_reach_a_secret_course(village):
    card = prepare(village)
    [course] = courses(village, SecretCourse)
    for attempt in (
        lambda: village.do("course chart", destination="Elsewhere", secret=True),
        lambda: village.do("course show"),
        lambda: village.do("course show", secret=True),
        lambda: village.press(card, "Reveal"),
        lambda: village.play(turn_checklist_page, f"{course.id}:0"),
    ):
        with pytest.raises(Refusal) as refusal:
            attempt()
        assert "Tomb" not in str(refusal.value)
    assert prompts.waiting(village.turn(PLAYER)) == prompts.waiting(village.turn(GM)) == []


def test_secret_courses_take_no_room_from_the_table(village):
    for number in range(SecretCourse.most_open):
        card = prepare(village, f"Tomb {number}")
    assert len(offered(village.do("course show", who=GM))) == SecretCourse.most_open
    for number in range(Course.most_open):
        village.do("course chart", destination=f"Ford {number}")
    with pytest.raises(Refusal, match="open already"):
        village.press(card, "Reveal", by=GM)
