import pytest

from bot.common import counters
from bot.core.refusal import Refusal
from bot.games.other.state import Adventurer
from tests.support.paper import FRIEND


@pytest.fixture
def heir_made(barrow):
    """Ysolde has Gold 12 and Luck 2/3, and her player has made Tam."""
    barrow.do("counter", name="Gold", value=12)
    barrow.do("counter", name="Luck", value=2, most=3)
    barrow.do("character create", name="Tam", archetype="Cook")
    return barrow


def figures(paper, name):
    turn = paper.turn()
    return counters.figures(turn, turn.any_character(Adventurer, name))


def retire(paper, heir="Tam"):
    [question] = paper.do("character retire", name="Ysolde", dead=True, heir=heir).then
    return question


def test_nothing_passes_until_the_player_says_and_then_only_once(heir_made):
    question = retire(heir_made)
    assert figures(heir_made, "Tam") == ""
    with pytest.raises(Refusal, match="not yours"):
        heir_made.press(question, "Pass all on", by=FRIEND)
    heir_made.press(question, "Pass all on")
    with pytest.raises(Refusal):
        heir_made.press(question, "Pass all on")
    assert (figures(heir_made, "Tam"), figures(heir_made, "Ysolde")) == ("Gold 12 · Luck 2/3", "")


def test_only_the_chosen_counters_pass_and_undo_asks_again(heir_made):
    question = retire(heir_made)
    heir_made.pick(question, "only", "Gold 12")
    assert (figures(heir_made, "Tam"), figures(heir_made, "Ysolde")) == ("Gold 12", "Luck 2/3")
    heir_made.do("undo")
    heir_made.press(question, "Pass none")
    assert (figures(heir_made, "Tam"), figures(heir_made, "Ysolde")) == ("", "Gold 12 · Luck 2/3")


def test_a_counter_adds_to_the_heirs_and_what_does_not_fit_stays(heir_made):
    heir_made.do("counter", name="gold", value=5, character="Tam")
    heir_made.do("counter", name="Luck", value=1, most=2, character="Tam")
    heir_made.press(retire(heir_made), "Pass all on")
    assert (figures(heir_made, "Tam"), figures(heir_made, "Ysolde")) == ("gold 17 · Luck 2/2", "Luck 1/3")


def test_naming_another_heir_withdraws_the_first_question(heir_made):
    first = retire(heir_made)
    second = retire(heir_made, heir="Osk")
    with pytest.raises(Refusal):
        heir_made.press(first, "Pass all on")
    heir_made.press(second, "Pass all on", by=FRIEND)
    assert figures(heir_made, "Osk") == "Gold 12 · Luck 2/3"


def test_a_character_who_comes_back_keeps_their_counters(heir_made):
    question = retire(heir_made)
    heir_made.do("character set", field="status", value="active", character="Ysolde")
    with pytest.raises(Refusal, match="back in play"):
        heir_made.press(question, "Pass all on")


def test_with_no_counters_there_is_no_question(barrow):
    assert barrow.do("character retire", name="Ysolde", heir="Osk").then == []
