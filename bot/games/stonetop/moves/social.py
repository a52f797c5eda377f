"""Moves that leave something on a sheet for later: Seek Insight, Aid, Interfere and Persuade."""

from typing import ClassVar

from bot.core.card import Card, Control, Option, options_of
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import code, dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop.characters.edges import hold
from bot.games.stonetop.characters.xp import gain_xp
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.members import party
from bot.games.stonetop.moves.rolled_move import RolledMove
from bot.games.stonetop.moves.rolls import How, Tier
from bot.games.stonetop.scenes import Scene, why_over
from bot.games.stonetop.state import Hero, Sheet

QUESTIONS = {Tier.STRONG: 3, Tier.WEAK: 1, Tier.MISS: 0}


def _others(turn: Turn, who: Sheet, kind: type[Sheet]) -> list[Option]:
    return options_of(
        {one.id: one.name for one in party(turn, who.group) if isinstance(one, kind) and one is not who}
    )


def _check(answer: Answer, options: list[Option]) -> str:
    if all(option.value != answer.values[0] for option in options):
        raise Refusal(f"That choice has been made, or they are no longer here. See {code('/pending')}.")
    return answer.values[0]


class SeekInsight(RolledMove):
    kind = "stonetop.seek_insight"
    lasts = Scene.EXPEDITION

    def asked(self, turn: Turn) -> int:
        return QUESTIONS[self.roll.tier] + sum(one.picks for one in self.roll.applying(turn))

    def guidance(self, turn: Turn) -> list[str]:
        applying, move = self.roll.applying(turn), self.printed(turn)
        said, asked = [self.roll.tier.says(move)], self.asked(turn)
        if more := [one.cause for one in applying if one.picks]:
            asks = f"Ask {asked} of these ({listing(more)}). Acting on the answers has advantage."
            said = [asks] if self.hit else [*said, asks]
        listed = [*move.questions, *(f"{text} ({one.cause})" for one in applying for text in one.questions)]
        return [*said, *(f"• {question}" for question in listed if asked)]

    def options(self, turn: Turn) -> dict[str, str]:
        free = any(one.says for one in self.roll.applying(turn))
        return self.picks({"act": "Act on it"}, bool(self.asked(turn) or free))

    def owed(self, turn: Turn) -> bool:
        return False

    def choose(self, turn: Turn, answer: Answer) -> list[str]:
        hold(self.roller(turn).advantage, "Seek Insight")
        return ["Advantage is held for the next roll."]


class Aimed(RolledMove):
    """A move whose hit may touch another player's character."""

    asks: ClassVar[str]

    def touch(self, turn: Turn, other: Hero) -> str:
        raise NotImplementedError

    def menus(self, turn: Turn) -> list[Control]:
        others = _others(turn, self.roller(turn), Hero)
        return [self.menu(self.asks, "who", others)] if self.hit and others and not self.taken else []

    def choose(self, turn: Turn, answer: Answer) -> list[str]:
        offered = _others(turn, self.roller(turn), Hero) if len(self.taken) == 1 else []
        other = turn.campaign.get(Hero, _check(answer, offered))
        turn.subjects.add(other.id)
        return [self.touch(turn, other)]


class Interfere(Aimed):
    kind = "stonetop.interfere"
    asks = "Who carries on regardless?"

    def touch(self, turn: Turn, other: Hero) -> str:
        hold(other.disadvantage, "Interfere", self.roller(turn))
        return f"{other.name} carries on, with disadvantage on their next roll."


class Persuade(Aimed):
    kind = "stonetop.persuade"
    lasts = Scene.EXPEDITION
    asks = "Who goes along with it?"

    def touch(self, turn: Turn, other: Hero) -> str:
        return gain_xp(turn, other, 1)


def aid(turn: Turn, who: Sheet, how: How) -> Card:
    if not _others(turn, who, Sheet):
        raise Refusal(f"Nobody is with {who.name} to Aid. {code('/party')} shows who is where.")
    return Aid(who=who.id, characters=[who.id], slot=f"stonetop.aid:{who.id}").open(turn).show(turn)


class Aid(Personal):
    kind = "stonetop.aid"
    draft = True

    who: str

    def obstacle(self, turn: Turn) -> str:
        return super().obstacle(turn) or why_over(turn, self, Scene.DAY, [self.who])

    def show(self, turn: Turn) -> Card:
        who = turn.campaign.get(Sheet, self.who)
        others = _others(turn, who, Sheet)
        menus: list[Control] = [self.menu("If it is advantage: for whom?", "who", others)] if others else []
        return Card(dotted("Aid", who.name), [MOVES["Aid"].about], controls=menus)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        who = turn.campaign.get(Sheet, self.who)
        aided = turn.campaign.get(Sheet, _check(answer, _others(turn, who, Sheet)))
        hold(aided.advantage, "Aid", who)
        turn.subjects.add(aided.id)
        self.close(turn)
        return Card(
            dotted("Aid", who.name),
            [f"{aided.name} holds advantage for their next roll. {who.name} shares the risk."],
        )
