"""Notes are listed as people, places and the rest, in every game."""

import pytest

from bot.common.story import notes
from bot.core.refusal import Refusal
from tests.support.marbles import MARBLES
from tests.support.paper import GM, Paper


@pytest.fixture
def paper():
    paper = Paper(MARBLES)
    paper.do("note add", name="Rumour", text="The ford is haunted.", who=GM)
    paper.do("note add", name="The Ford", text="Floods.", kind="place", who=GM)
    paper.do("note add", name="Mab", text="Keeps bees by the ford.", home="Oakhollow", who=GM)
    paper.do("note add", name="Spy", text="The miller.", kind="person", secret=True, who=GM)
    return paper


def listed(card):
    return {section.title: section.lines[0] for section in card.sections}


def test_the_list_has_people_places_and_the_rest_apart(paper):
    public = {"People": "Mab", "Places": "The Ford", "Other notes": "Rumour"}
    assert listed(paper.do("note show")) == public
    assert listed(paper.do("note show", who=GM)) == public | {"Secret": "Spy"}


def test_kind_narrows_the_list_and_the_search(paper):
    assert listed(paper.do("note show", kind="person")) == {"People": "Mab"}
    assert listed(paper.play(notes.turn_list_page, "place:0")) == {"Places": "The Ford"}
    assert paper.do("note show", name="ford", kind="person").title == "Note · Mab"
    assert paper.do("note show", name="oakhollow").title == "Note · Mab"


def test_a_note_is_refiled_without_text_and_keeps_its_kind_when_added_to(paper):
    paper.do("note add", name="Mab", kind="place", who=GM)
    paper.do("note add", name="Mab", text="A hill, really.", who=GM)
    assert listed(paper.do("note show"))["Places"] == "The Ford, Mab"
    paper.do("undo", who=GM)
    assert "Oakhollow" in paper.do("undo", who=GM).lines[0]
    assert listed(paper.do("note show"))["People"] == "Mab"


@pytest.mark.parametrize(
    "options",
    [{"name": "Nobody", "kind": "person"}, {"name": "Mab"}, {"name": "Mab", "kind": "place", "home": "Here"}],
)
def test_options_that_mean_nothing_are_refused(paper, options):
    with pytest.raises(Refusal):
        paper.do("note add", who=GM, **options)


def test_the_kind_survives_the_question_of_who_sees_a_note(paper):
    question = paper.do("note add", name="Spy's den", text="A cellar.", kind="place", who=GM)
    paper.press(question, "Show the table", by=GM)
    assert listed(paper.do("note show"))["Places"] == "The Ford, Spy's den"
