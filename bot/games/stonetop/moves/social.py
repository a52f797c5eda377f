"""Moves that leave something on a sheet for later: Seek Insight, Aid, Interfere and Persuade."""

from collections.abc import Sequence
from typing import ClassVar

from pydantic import PrivateAttr

from bot.core.card import Card, Control, Reply, Tone, options_of
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import code, dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop.characters import edges
from bot.games.stonetop.characters.xp import gain_xp
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.effects.tallies import Picks, Questions
from bot.games.stonetop.members import party
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.rolled_move import Picked, RolledMove
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import OnSheet, Result, name_of
from bot.games.stonetop.scenes import Awaited, Scene, why_over
from bot.games.stonetop.state import Hero, Sheet

QUESTIONS = {Tier.STRONG: 3, Tier.WEAK: 1, Tier.MISS: 0}


def _others_in_group(turn: Turn, who: Sheet, kind: type[Sheet]) -> dict[str, str]:
    """The names of the others of a kind in somebody's group, by id."""
    others = [sheet for sheet in party(turn, who.group) if sheet is not who]
    return {sheet.id: sheet.name for sheet in others if isinstance(sheet, kind)}


def _no_longer_open() -> Refusal:
    return Refusal(f"That choice has been made, or they are no longer here. See {code('/pending')}.")


class SeekInsight(RolledMove):
    kind = "stonetop.seek_insight"
    lasts = Scene.EXPEDITION

    def questions_allowed(self, turn: Turn) -> int:
        return QUESTIONS[self.roll.tier] + self.roll.tally(turn, Picks()).total

    def guidance(self, turn: Turn) -> list[str]:
        move = self.printed(turn)
        allowed = self.questions_allowed(turn)
        causes_of_more = [cause for cause, _ in self.roll.tally(turn, Picks()).more_picks]

        lines = []
        if not (causes_of_more and self.is_hit):  # the book's words for a hit have the usual number
            lines.append(move.says(self.roll.tier))
        if causes_of_more:
            lines.append(
                f"Ask {allowed} of these ({listing(causes_of_more)}). Acting on the answers has advantage."
            )
        if allowed:
            lines += [f"• {question}" for question in move.questions]
            for cause, question in self.roll.tally(turn, Questions()).questions:
                lines.append(f"• {question} ({cause})")
        return lines

    def result_lines(self, turn: Turn) -> list[str]:
        """Once the answers are acted on, the questions go, and so do the reminders of free questions."""
        if self.is_choice_made(turn):
            return []
        return super().result_lines(turn)

    def options(self, turn: Turn) -> dict[str, str]:
        # An effect that gives a free question, such as Attuned, has that question as its `says`.
        has_a_free_question = any(applicable.effect.says for applicable in self.roll.in_force(turn))
        if self.questions_allowed(turn) or has_a_free_question:
            return self.open_picks({"act": "Act on it"}, allowed=1)
        return {}

    def is_owed(self, turn: Turn) -> bool:
        return False

    def choose(self, turn: Turn, answer: Answer) -> Sequence[Result]:
        return [edges.hold(turn, self.roller(turn), "advantage", "Seek Insight", scope="answers")]

    def describe_pick(self, turn: Turn, pick: Picked) -> list[str]:
        return [edges.as_sentence(turn, held) for held in pick.results]


class MoveOnAnother(RolledMove):
    """A move whose hit may affect another player's character, whom a menu asks for.

    The choice is that character's to make, so only their player or a GM can pick them in the menu.
    """

    question: ClassVar[str]
    # True only while `take` answers somebody who has picked their own character in the menu.
    _is_own_pick: bool = PrivateAttr(default=False)

    def take(self, turn: Turn, answer: Answer, *, button: bool) -> Reply:
        own_ids = [hero.id for hero in turn.own(Hero)]
        self._is_own_pick = answer.action == "who" and any(value in own_ids for value in answer.values[:1])
        try:
            return super().take(turn, answer, button=button)
        finally:
            self._is_own_pick = False

    def is_for_actor(self, turn: Turn) -> bool:
        return self._is_own_pick or super().is_for_actor(turn)

    def open_to(self, turn: Turn) -> bool:
        """Whoever can answer the menu finds the card in `/pending`, though its buttons are the roller's."""
        if self.obstacle(turn):
            return False
        return self.is_for_actor(turn) or self._can_actor_use_menu(turn)

    def holds_a_choice(self, turn: Turn) -> bool:
        return self._can_actor_use_menu(turn)

    def _can_actor_use_menu(self, turn: Turn) -> bool:
        if not self.menus(turn):
            return False
        others = _others_in_group(turn, self.roller(turn), Hero)
        return any(turn.may_act_for(turn.campaign.get(Hero, other_id)) for other_id in others)

    def carry_on(self, turn: Turn) -> Card:
        card = super().carry_on(turn)
        if self.menus(turn):  # The other player may answer late, so the menu outlasts other rolls.
            self.slot = f"{self.kind}:{self.who}"
        return card

    def show(self, turn: Turn) -> Card:
        card = super().show(turn)
        if self.menus(turn):
            card.footer = "Their player answers, or the GM."
        return card

    def affect(self, turn: Turn, other: Hero) -> Result:
        raise NotImplementedError

    def menus(self, turn: Turn) -> list[Control]:
        others = _others_in_group(turn, self.roller(turn), Hero)
        if self.is_hit and others and not self.taken:
            return [self.menu(self.question, "who", options_of(others))]
        return []

    def choose(self, turn: Turn, answer: Answer) -> Sequence[Result]:
        is_first_pick = len(self.taken) == 1
        if not is_first_pick or answer.values[0] not in _others_in_group(turn, self.roller(turn), Hero):
            raise _no_longer_open()
        other = turn.campaign.get(Hero, answer.values[0])
        turn.require_control(other)
        turn.subjects.add(other.id)
        return [self.affect(turn, other)]


class Interfere(MoveOnAnother):
    kind = "stonetop.interfere"
    question = "Who carries on regardless?"

    def affect(self, turn: Turn, other: Hero) -> Result:
        edges.hold(turn, other, "disadvantage", "Interfere", giver=self.roller(turn))
        return CarriesOn(who=other.id)


class CarriesOn(Result):
    kind = "carries on"

    who: str

    def words(self, turn: Turn) -> str:
        return f"{name_of(turn, self.who)} carries on, with disadvantage on their next roll."


class Persuade(MoveOnAnother):
    kind = "stonetop.persuade"
    lasts = Scene.EXPEDITION
    question = "Who goes along with it?"

    def affect(self, turn: Turn, other: Hero) -> Result:
        return OnSheet(who=other.id, results=[gain_xp(turn, other, 1)])


def aid(turn: Turn, who: Sheet, options: MoveOptions) -> Card:
    if not _others_in_group(turn, who, Sheet):
        raise Refusal(f"Nobody is with {who.name} to Aid. {code('/party')} shows who is where.")
    return Aid(who=who.id, characters=[who.id], slot=f"stonetop.aid:{who.id}").open(turn).show(turn)


class Aid(Personal, Awaited):
    """Asks who is Aided, in case the GM grants advantage."""

    kind = "stonetop.aid"
    draft = True

    who: str

    def obstacle(self, turn: Turn) -> str:
        return super().obstacle(turn) or why_over(turn, self, Scene.DAY, [self.who])

    def title(self, turn: Turn) -> str:
        return dotted("Aid", turn.campaign.get(Sheet, self.who).name)

    def has_choice_left(self, turn: Turn) -> bool:
        return bool(_others_in_group(turn, turn.campaign.get(Sheet, self.who), Sheet))

    def show(self, turn: Turn) -> Card:
        helper = turn.campaign.get(Sheet, self.who)
        card = Card(self.title(turn), [MOVES["Aid"].about])
        others = _others_in_group(turn, helper, Sheet)
        if others:
            card.controls.append(self.menu("If it is advantage: for whom?", "who", options_of(others)))
        return card

    def answer(self, turn: Turn, answer: Answer) -> Card:
        helper = turn.campaign.get(Sheet, self.who)
        if answer.values[0] not in _others_in_group(turn, helper, Sheet):
            raise _no_longer_open()
        aided = turn.campaign.get(Sheet, answer.values[0])
        edges.hold(turn, aided, "advantage", edges.AID, giver=helper)
        turn.subjects.add(aided.id)
        self.close(turn)
        line = f"It is held for their next roll, and {helper.name} shares the risk."
        return Card(self.title(turn), [line], outcome=f"Advantage for {aided.name}", tone=Tone.GOOD)
