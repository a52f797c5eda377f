"""A button, menu or form that its prompt no longer understands is refused, and changes nothing."""

from dataclasses import replace

import pytest

from bot.common import prompts, refused_forms
from bot.common.panels import SharedPanel
from bot.core.card import Blank, Card, Option
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from tests.support.marbles import MARBLES
from tests.support.paper import PLAYER, Paper


class Bet(Prompt):
    """It takes whatever answer reaches it, as a prompt with a last `else` does."""

    kind = "marbles.bet"
    side_menus = frozenset({"side"})
    form_actions = frozenset({"written"})

    taken: list[str] = []

    def show(self, turn):
        stakes = self.menu("Stake", "stake:0", [Option("taw", "Taw")])
        more_stakes = self.menu("Stake", "stake:1", [Option("aggie", "Aggie")])
        return Card("Bet", controls=[self.button("Adjust", "adjust"), stakes, more_stakes])

    def blank_form(self, turn, action):
        return self.form("Terms", action, [Blank("terms", "Terms")])

    def answer(self, turn, answer):
        self.taken.append(answer.action)
        return self.show(turn)


class DraftBet(Bet):
    kind = "marbles.draft-bet"
    draft = True


class SharedBet(Bet, SharedPanel):
    kind = "marbles.shared-bet"


class BetWithNoForm(Bet):
    kind = "marbles.bet-with-no-form"
    form_actions = frozenset()
    blank_form = Prompt.blank_form


BETS = [Bet, DraftBet, SharedBet]


def opened(kind):
    paper = Paper(replace(MARBLES, documents=[*MARBLES.documents, *BETS, BetWithNoForm]))
    card = paper.play(lambda turn: kind(users=[PLAYER]).open(turn).show(turn))
    return paper, card.controls[0].prompt


def send(paper, prompt_id, answer):
    is_button = not answer.values and not answer.typed
    return paper.play(prompts.answer, prompt_id, answer, button=is_button)


@pytest.mark.parametrize("kind", BETS)
@pytest.mark.parametrize(
    "answer",
    [
        Answer("wager"),
        Answer("wager", ["taw"]),
        Answer("stake:0", ["steelie"]),
        Answer("wager", typed={"terms": "keepsies"}),
        Answer("written", typed={"odds": "2 to 1"}),
    ],
    ids=["button", "menu", "option", "form", "blank"],
)
def test_what_is_not_understood_is_refused_and_names_pending(kind, answer):
    paper, prompt_id = opened(kind)
    with pytest.raises(Refusal, match="/pending"):
        send(paper, prompt_id, answer)
    assert prompts.pending(paper.turn()).title == "Bet"


@pytest.mark.parametrize("kind", BETS)
@pytest.mark.parametrize(
    "answer",
    [
        Answer("adjust"),
        Answer("stake:0", ["taw"]),
        Answer("stake:0", ["aggie"]),
        Answer("adjust", ["+1"]),
        Answer("side:7", ["anything"]),
        Answer("written", typed={"terms": ""}),
    ],
    ids=["button", "menu", "option that has moved", "menu behind a button", "side menu", "form"],
)
def test_what_is_understood_reaches_the_prompt(kind, answer):
    paper, prompt_id = opened(kind)
    send(paper, prompt_id, answer)
    assert paper.turn().campaign.get(Bet, prompt_id).taken == [answer.action]


@pytest.mark.parametrize(("kind", "action"), [(Bet, "wager"), (BetWithNoForm, "written")])
def test_a_form_that_is_gone_is_not_answered_kept_or_opened(kind, action):
    paper, prompt_id = opened(kind)
    answer = Answer(action, typed={"terms": "keepsies"})
    with pytest.raises(Refusal, match="/pending") as refused:
        send(paper, prompt_id, answer)
    with pytest.raises(Refusal, match="/pending"):
        paper.play(refused_forms.keep, prompt_id, answer, refused.value)
    with pytest.raises(Refusal, match="/pending"):
        paper.play(refused_forms.open_form, f"{prompt_id}:{action}")
