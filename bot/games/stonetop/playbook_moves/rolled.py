"""A playbook's move that rolls: its cost, its outcomes, its picks and its damage, all from the data."""

from bot.core.card import Card, Shortcut
from bot.core.prompt import Answer
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters import counts
from bot.games.stonetop.combat.damage import deed_damage
from bot.games.stonetop.combat.fighting import Armed
from bot.games.stonetop.combat.weapons import MELEE, RANGED
from bot.games.stonetop.content.entries import Deed, Move
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.playbook import makeable
from bot.games.stonetop.moves import deeds
from bot.games.stonetop.moves.rolls import How, Tier
from bot.games.stonetop.state import Sheet

ATTACK = "attack"


def move_button(who: Sheet, entry: Feature, label: str = "") -> Shortcut:
    """Opens the move's own card."""
    return Shortcut(label or entry.name, "move", f"{who.id}:{entry.id}")


class PlaybookMove(Armed):
    kind = "stonetop.playbook_move"
    picks_add_up = True

    @classmethod
    def make(cls, turn: Turn, who: Sheet, move: Move, how: How) -> Card:
        cost, then = makeable()[move.id].cost, list[Card]()
        paid = deeds.do(turn, cost, who, then) if cost else []
        made = cls.throw(turn, who, move, how)
        made.log, made._then = paid, then
        return made.begin(turn)

    @property
    def entry(self) -> Feature:
        return makeable()[self.roll.move]

    def printed(self, turn: Turn) -> Move:
        return self.entry

    def ranges(self) -> set[str]:
        return set(self.entry.attack.ranges if self.entry.attack else ()) or MELEE | RANGED

    def settle(self, turn: Turn) -> list[str]:
        deed = self.entry.outcomes.get(("miss", "weak", "strong")[self.roll.tier])
        who = self.roller(turn)
        given = deeds.do(turn, deed, who, self._then) if deed and not deeds.obstacle(turn, deed, who) else []
        return [
            *given,
            *(line for one in self.entry.options if one.forced for line in self._force(turn, one)),
        ]

    def _force(self, turn: Turn, deed: Deed) -> list[str]:
        """Make a pick that leaves no choice; or take it back, now that the outcome is better."""
        who = self.roller(turn)
        if deed.key in self._open_picks(turn):
            self.taken.append(deed.key)
            return [deeds.told(turn, deed, who, self._then)]
        if deed.key not in self.taken or self.entry.picks[Tier.STRONG - self.roll.tier]:
            return []
        self.taken.remove(deed.key)
        back = {name: -held for name, held in deed.hold.items() if counts.amount(turn, who, name)}
        back |= {deed.spend: 1} if deed.spend else {}
        return [f"Taken back: {counts.shift(turn, who, name, by)}" for name, by in back.items()]

    # Picks

    def _picked(self) -> list[Deed]:
        return [one for one in self.entry.options if one.key in self.taken]

    def _left(self, turn: Turn) -> int:
        printed = self.entry.picks[Tier.STRONG - self.roll.tier]
        more = sum(one.picks for one in self.roll.applying(turn)) if printed else 0
        return max(printed + more - len(self._picked()), 0)

    def _open_picks(self, turn: Turn) -> dict[str, Deed]:
        if not self._left(turn):
            return {}
        closed = {one.group for one in self._picked() if one.group}
        return {
            one.key: one
            for one in self.entry.options
            if one.key not in self.taken
            and one.group not in closed
            and not deeds.obstacle(turn, one, self.roller(turn))
        }

    def boosts(self, turn: Turn) -> dict[str, str]:
        """Nothing can stand in for a pick that is not owed."""
        left = self._left(turn)
        idle = [key for key, one in self.roll.offers(turn).items() if one.effect.picks < -left]
        return {action: label for action, label in super().boosts(turn).items() if action not in idle}

    def is_attack(self) -> bool:
        return bool(self.entry.attack)

    def attacks(self) -> bool:
        spared = any(one.harmless for one in self._picked())
        return self.is_attack() and self.hit and ATTACK not in self.taken and not spared

    def options(self, turn: Turn) -> dict[str, str]:
        picks = {key: one.label for key, one in self._open_picks(turn).items()}
        return picks or ({ATTACK: "Deal damage"} if self.attacks() else {})

    def owed(self, turn: Turn) -> bool:
        """A chance of advantage is only an offer."""
        return any(not one.advantage for one in self._open_picks(turn).values())

    def can_change(self, turn: Turn) -> bool:
        """A pick that was the price of a worse outcome settles it, and so does the damage."""
        strong, weak, miss = self.entry.picks
        return ATTACK not in self.taken and (
            strong >= weak >= miss or all(one.forced for one in self._picked())
        )

    def choose(self, turn: Turn, answer: Answer) -> list[str]:
        who = self.roller(turn)
        if answer.action == ATTACK and self.entry.attack:
            self._then.append(deed_damage(turn, self.entry.attack, who, self.weapon(turn), *self._picked()))
            return []
        deed = next(one for one in self.entry.options if one.key == answer.action)
        line = deeds.told(turn, deed, who, self._then)
        self._then += [deed_damage(turn, deed, who)] if deed.damage else []
        return [line]

    # The card

    def guidance(self, turn: Turn) -> list[str]:
        counted = len(self._open_picks(turn)) > 1
        more = " more" if self.taken else ""
        return [*super().guidance(turn), f"Pick {self._left(turn)}{more}." if counted else ""]

    def show(self, turn: Turn) -> Card:
        card, who = super().show(turn), self.roller(turn)
        spendable = [name for name in self.entry.counters if counts.amount(turn, who, name)]
        if any(deed.spend in spendable for deed in self.entry.deeds):
            card.controls.append(move_button(who, self.entry, f"Spend {spendable[0]}"))
        offered = [option for ask in self.entry.asks for option in ask.options] if self.hit else []
        card.controls += [move_button(who, one) for one in features.held(who) if one in offered and one.about]
        return card
