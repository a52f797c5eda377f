"""A rolled move and its card. Each move with bookkeeping of its own is a subclass."""

from typing import ClassVar, Self

from pydantic import PrivateAttr

from bot.core.card import Button, Card, Control, Menu, Section
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, italic
from bot.core.turn import Turn
from bot.games.stonetop import effects
from bot.games.stonetop.content.entries import Move
from bot.games.stonetop.members import alone, called, gone, named, one_body, pinned
from bot.games.stonetop.moves import pressing
from bot.games.stonetop.moves.move_roll import MoveRoll, roll_move
from bot.games.stonetop.moves.pressing import ADJUST, Pressable
from bot.games.stonetop.moves.registry import move_called
from bot.games.stonetop.moves.rolls import How, Tier
from bot.games.stonetop.scenes import Owed, Scene, why_over
from bot.games.stonetop.state import Body, Sheet

NO_XP = "no xp"


class RolledMove(Pressable):
    """It stays open while it has a pick to make, or its result can still change."""

    kind = "stonetop.roll"
    version = 3
    lasts: ClassVar[Scene] = Scene.DAY
    # Whether a better outcome only adds picks. Otherwise the first pick settles the roll.
    picks_add_up: ClassVar[bool] = False

    move: str
    title: str
    who: str = ""
    member: str | None = None  # by number
    roll: MoveRoll
    taken: list[str] = []
    log: list[str] = []
    gave: bool = False  # a hit has changed the sheets unasked, so it cannot become a worse one

    _then: list[Card] = PrivateAttr(default_factory=list)  # cards that this turn's effects call for
    _news: list[str] = PrivateAttr(default_factory=list)  # lines for this turn's card alone

    # What a move may override

    def settle(self, turn: Turn) -> list[str]:
        """Apply what the outcome gives unasked. It runs again when a +1 improves the outcome."""
        return []

    def reckon(self, turn: Turn) -> list[str]:
        """Apply whatever an effect that was just pressed gives, beyond the outcome."""
        return []

    def options(self, turn: Turn) -> dict[str, str]:
        """The labels of the picks that are open now, by action."""
        return {}

    def menus(self, turn: Turn) -> list[Control]:
        return []

    def choose(self, turn: Turn, answer: Answer) -> list[str]:
        """Apply a pick, which is already among those `taken`."""
        raise NotImplementedError

    def owed(self, turn: Turn) -> bool:
        """Whether the picks must wait to be made, where a mere offer lapses at the next roll."""
        return bool(self.options(turn))

    def why_lapsed(self, turn: Turn) -> str:
        return why_over(turn, self, self.lasts, [self.who])

    def boosts(self, turn: Turn) -> dict[str, str]:
        return self.roll.boosts(turn)

    def can_change(self, turn: Turn) -> bool:
        """Whether its outcome can still become another."""
        return self.picks_add_up or not self.taken

    def printed(self, turn: Turn) -> Move:
        return move_called(turn, self.move)

    def guidance(self, turn: Turn) -> list[str]:
        move, tier = self.printed(turn), self.roll.tier
        return [tier.says(move), *(f"• {one}" for one in (*(move.questions if tier else ()), *move.choices))]

    def sections(self, turn: Turn) -> list[Section]:
        return []

    # The path that they share

    @classmethod
    def throw(cls, turn: Turn, who: Sheet | None, move: Move, how: How, *extra: tuple[str, int]) -> Self:
        """Roll the dice. The caller adds what its move needs, and then calls `begin`."""
        roll = roll_move(turn, who, move, how, *extra)
        if who is None:
            return cls(move=move.name, title=move.name, roll=roll)
        title = dotted(move.name, called(who, one_body(who, how.member)))
        member = pinned(who, how.member)
        return cls(move=move.name, title=title, roll=roll, who=who.id, member=member, characters=[who.id])

    @classmethod
    def make(cls, turn: Turn, who: Sheet, move: Move, how: How) -> Card:
        return cls.throw(turn, who, move, how).begin(turn)

    def begin(self, turn: Turn) -> Card:
        self.log += [self.roll.mark_xp(turn), *self._settle(turn)]
        if self.who and self._out_of_the_action(turn):
            self.log.append("At 0 HP they are out of the action, so this is the GM's call.")
        self.slot = offers_slot(self.who, self.member)  # the last roll's offers lapse
        self.open(turn)
        return self.carry_on(turn)

    def _settle(self, turn: Turn) -> list[str]:
        given = [line for line in self.settle(turn) if line]
        self.gave = self.gave or (self.hit and bool(given))
        return [*given, *self.roll.follow_through(turn, self._then)]

    def _out_of_the_action(self, turn: Turn) -> bool:
        expected = self.roll.move in ("deaths-door", "loyal-to-the-end") or effects.on(
            "down", self.roller(turn)
        )
        return not (expected or any(body.hp for body in self.bodies(turn)))

    def carry_on(self, turn: Turn) -> Card:
        self.log = [line for line in self.log if line]
        self.roll.note_names(turn)
        self.slot = "" if self.owed(turn) else offers_slot(self.who, self.member)
        card = self.show(turn)
        if self.obstacle(turn):  # the pick was the roller's death
            card.controls = []
        if not any(
            isinstance(control, Button | Menu) and control.prompt == self.id for control in card.controls
        ):
            self.close(turn)
        card.lines += self._news
        card.then += self._then
        return card

    def roller(self, turn: Turn) -> Sheet:
        return turn.campaign.get(Sheet, self.who)

    def bodies(self, turn: Turn) -> list[Body]:
        """Those who made the move, less any who have died or left since."""
        return [body for body in named(self.roller(turn), self.member) if body.in_play]

    def bearer(self, turn: Turn) -> Sheet:
        """Whose gear is to hand: a member who acts alone has their own as well."""
        acting = self.bodies(turn)
        return alone(self.roller(turn), acting[0]) if len(acting) == 1 else self.roller(turn)

    def obstacle(self, turn: Turn) -> str:
        return super().obstacle(turn) or self._absent(turn) or self.why_lapsed(turn)

    def _absent(self, turn: Turn) -> str:
        try:
            if self.member and not self.bodies(turn):
                return gone(self.roller(turn), named(self.roller(turn), self.member)[0])
        except Refusal as nobody:
            return str(nobody)
        return ""

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        if any(key in erased_user.sheets for key in self.roll.givers):
            self.log = erased_user.all_unnamed(self.log)
        self.roll.forget(erased_user)

    def admit(self, turn: Turn) -> None:
        super().admit(turn)
        turn.subjects.update(self.roll.subjects)

    def lines(self, turn: Turn) -> list[str]:
        return [*self.result(turn), *self.log]

    def result(self, turn: Turn) -> list[str]:
        causes = dotted(*self.roll.causes)
        unasked = [one for one in self.roll.applying(turn) if one.says and not one.when]
        notes = [f"{bold(one.cause)}: {one.says}" for one in unasked]
        return [self.roll.working(), italic(causes) if causes else "", *self.guidance(turn), *notes]

    def show(self, turn: Turn) -> Card:
        controls: list[Control] = [self.button(label, action) for action, label in self.options(turn).items()]
        controls += [
            self.button(label, action, "success") for action, label in self._open_boosts(turn).items()
        ]
        if self.roll.marked:
            controls.append(self.button("Take back XP", NO_XP, "secondary"))
        if self.can_change(turn):
            controls.append(pressing.adjust_button(self))
        return Card(
            self.title,
            self.lines(turn),
            sections=self.sections(turn),
            tone=self.roll.tier.tone,
            controls=[*self.menus(turn), *controls],
        )

    def _open_boosts(self, turn: Turn) -> dict[str, str]:
        """Once the outcome is settled, only those that come of it."""
        if self.can_change(turn):
            return self.boosts(turn)
        earned = {action for action, one in self.roll.offers(turn).items() if one.effect.result}
        return {action: label for action, label in self.boosts(turn).items() if action in earned}

    def _reconsider(self, turn: Turn, was: Tier) -> None:
        if self.roll.tier < was and (self.gave or self.roll.rewarded or self.taken):
            raise cannot_lower(was)
        if self.roll.tier is not was:
            self.log += self._settle(turn)

    def _adjust(self, turn: Turn, answer: Answer) -> Card:
        if not self.can_change(turn):
            raise Refusal(f"A pick has settled that roll. {bold('Undo')} takes the pick back.")
        told = len(self.log)
        if answer.values:
            was = self.roll.tier
            self.log += self.roll.adjust(turn, pressing.way_of(answer, self.roll.ways()))
            self._reconsider(turn, was)
            self.carry_on(turn)
        lines = [self.roll.working(), *self.log[told:], *self._news]
        panel = pressing.adjusting(self, self.title, lines, self.roll.ways())
        panel.then = self._then
        return panel

    def answer(self, turn: Turn, answer: Answer) -> Card:
        if answer.action == ADJUST:
            return self._adjust(turn, answer)
        if answer.action in self._open_boosts(turn):
            was = self.roll.tier
            self.log += self.roll.boost(turn, answer.action, self._then)
            self._reconsider(turn, was)
            self.log += self.reckon(turn)
        elif answer.action == NO_XP:
            self.log.append(f"Taken back. {self.roll.unmark_xp(turn)}")
        else:
            self.taken.append(answer.action)
            self.log += self.choose(turn, answer)
        return self.carry_on(turn)

    def picks(self, labels: dict[str, str], allowed: int) -> dict[str, str]:
        """The options not yet taken, while fewer than `allowed` have been."""
        if len(self.taken) >= allowed:
            return {}
        return {action: label for action, label in labels.items() if action not in self.taken}

    @property
    def hit(self) -> bool:
        return self.roll.tier is not Tier.MISS


class CostlyMove(RolledMove, Owed):
    """A move whose picks are costs, which stay owed however much time passes."""

    def why_lapsed(self, turn: Turn) -> str:
        return "" if self.options(turn) else super().why_lapsed(turn)

    def show(self, turn: Turn) -> Card:
        card = super().show(turn)
        card.footer = self.dated("Owed until it is picked") if self.options(turn) else ""
        return card


def cannot_lower(was: Tier) -> Refusal:
    return Refusal(
        f"The {was.words.lower()} has changed the sheets already, so it cannot become less. "
        f"{bold('Undo')} takes back a pick, and {code('/character set')} corrects the rest."
    )


def offers_slot(who: str, member: str | None = None) -> str:
    return f"stonetop.offers:{who}" + (f":{member}" if member else "")
