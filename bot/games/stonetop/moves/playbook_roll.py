"""A playbook's move that rolls. Its cost, outcomes, picks and attack all come from its TOML entry."""

from collections.abc import Sequence

from bot.core.card import Card, Shortcut
from bot.core.prompt import Answer
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters import counts
from bot.games.stonetop.combat.damage import attack_card
from bot.games.stonetop.combat.weapons import ANY_RANGE
from bot.games.stonetop.content.entries import Move
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.insert import InsertEntry
from bot.games.stonetop.effects import using
from bot.games.stonetop.effects.actions import Spend, counters_spent_by
from bot.games.stonetop.effects.benefits import Hold, HoldAdvantage
from bot.games.stonetop.effects.effect import ApplicableEffect, Effect
from bot.games.stonetop.effects.library import EntryEffects, effects_of
from bot.games.stonetop.effects.lookup import tally_of
from bot.games.stonetop.effects.tallies import AttackPicks, Picks
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.armed_move import ArmedMove
from bot.games.stonetop.results import AnyResult, Result, in_one_line
from bot.games.stonetop.state import Sheet

ATTACK = "attack"


def move_button(who: Sheet, entry: Feature, label: str = "") -> Shortcut:
    """A button that opens a move's own card."""
    return Shortcut(label or entry.name, "move", f"{who.id}:{entry.id}")


def _as_one_payment(payments: list[Result]) -> list[Result]:
    """Several payments from one counter as a single change, such as `Favor 3 → 1/3`."""
    first, last = payments[0], payments[-1]
    if isinstance(first, counts.CounterChanged) and isinstance(last, counts.CounterChanged):
        return [last.model_copy(update={"before": first.before})]
    return payments


class PlaybookRoll(ArmedMove):
    kind = "stonetop.playbook_move"
    picks_add_up = True

    @classmethod
    def make(cls, turn: Turn, who: Sheet, move: Move, options: MoveOptions, stake: int = 1) -> Card:
        """`stake` is how often the cost is paid, for a move that has `stakes`."""
        cost = effects_of(features.move_entry(move.id)).cost
        follow_ups: list[Card] = []
        paid = []
        if cost:
            for _ in range(stake):
                paid += using.perform(turn, using.as_own(cost, who), follow_ups)
        staked = []
        if isinstance(move, Feature) and move.stakes:
            staked.append((move.stat, stake))
            paid = _as_one_payment(paid)
        prompt = cls.throw(turn, who, move, options, more_parts=staked)
        prompt.roll.log = paid + prompt.roll.log
        prompt._follow_ups = follow_ups + prompt._follow_ups
        return prompt.begin(turn)

    @property
    def entry(self) -> Feature:
        return features.move_entry(self.roll.move)

    @property
    def effects(self) -> EntryEffects:
        return effects_of(self.entry)

    def printed(self, turn: Turn) -> Move:
        return self.entry

    # The outcome

    def hit_gives_unasked(self) -> bool:
        has_forced_pick = self.entry.picks_for(self.roll.tier) > 0 and any(
            pick.forced for pick in self.effects.picks
        )
        return self.roll.tier.key in self.effects.outcomes or has_forced_pick

    def settle(self, turn: Turn) -> Sequence[Result]:
        results = []
        outcome = self.effects.outcomes.get(self.roll.tier.key)
        if outcome:
            results += self.give_outcome(turn, using.as_own(outcome, self.roller(turn)))
        for pick in self.effects.picks:
            if pick.forced:
                results += self._settle_forced(turn, pick)
        return results

    def give_outcome(self, turn: Turn, outcome: ApplicableEffect) -> list[Result]:
        if not using.can_use(turn, outcome):
            return []
        return using.perform(turn, outcome, self._follow_ups)

    def _settle_forced(self, turn: Turn, pick: Effect) -> list[Result]:
        """Make a pick that leaves no choice, or take the pick back if the outcome now allows no picks."""
        roller = self.roller(turn)
        if pick.key in self._open_picks(turn):
            self.taken.append(pick.key)
            return [using.use(turn, using.as_own(pick, roller), self._follow_ups)]
        if pick.key not in self.taken or self.entry.picks_for(self.roll.tier) > 0:
            return []

        # Reverse the pick. Loading has checked that a forced pick does nothing but spend and hold.
        self.taken.remove(pick.key)
        restored = []
        for spend in pick.parts_of(Spend):
            restored += counts.shift(turn, roller, spend.spend, 1)
        for hold in pick.parts_of(Hold):
            for counter, amount in hold.hold.items():
                if counts.amount(turn, roller, counter):
                    restored += counts.shift(turn, roller, counter, -amount)
        if not restored:
            return []
        return [PickTakenBack(results=restored)]

    # Picks

    def _picked(self) -> list[Effect]:
        return [pick for pick in self.effects.picks if pick.key in self.taken]

    def _picks_left(self, turn: Turn) -> int:
        allowed = self.entry.picks_for(self.roll.tier)
        if allowed:
            allowed += self.roll.tally(turn, Picks()).total
        return max(allowed - len(self._picked()), 0)

    def _open_picks(self, turn: Turn) -> dict[str, Effect]:
        if not self._picks_left(turn):
            return {}
        closed_groups = {pick.group for pick in self._picked() if pick.group}
        offered_ids = [pick.id for pick in self.effects.picks]
        for outcome, pick_ids in self.entry.offered.items():
            if outcome == self.roll.tier.key:
                offered_ids = pick_ids
        open_picks = {}
        for pick in self.effects.picks:
            if pick.key in self.taken or pick.group in closed_groups or pick.id not in offered_ids:
                continue
            if using.can_use(turn, using.as_own(pick, self.roller(turn))):
                open_picks[pick.key] = pick
        return open_picks

    def options(self, turn: Turn) -> dict[str, str]:
        picks = self._open_picks(turn)
        if picks:
            return {key: pick.label for key, pick in picks.items()}
        if self.has_damage_to_deal(turn):
            return {ATTACK: "Deal damage"}
        return {}

    def is_owed(self, turn: Turn) -> bool:
        """Any open pick is owed, except a chance to hold advantage, which is only an offer."""
        return any(not pick.part(HoldAdvantage) for pick in self._open_picks(turn).values())

    def why_lapsed(self, turn: Turn) -> str:
        roller = self.roller(turn)
        if isinstance(self.entry, InsertEntry) and self.entry not in features.held(roller):
            # The picks would give a consequence, a Mark or a task of an insert that the roller has given up.
            return f"{self.entry.name} is no longer on {roller.name}'s sheet."
        if self.entry.owed and self._open_picks(turn):
            return ""
        return super().why_lapsed(turn)

    def can_change(self, turn: Turn) -> bool:
        """Dealing the damage settles the roll, and so does a pick that was the price of a worse outcome."""
        if ATTACK in self.taken:
            return False
        if self.entry.offered and self.taken:  # Another outcome might not have offered that pick.
            return False
        strong, weak, miss = self.entry.picks
        picks_are_rewards = strong >= weak >= miss  # where a worse outcome has more picks, they are costs
        return picks_are_rewards or all(pick.forced for pick in self._picked())

    def effect_labels(self, turn: Turn) -> dict[str, str]:
        """An effect with negative `picks`, such as a holy relic, is offered only while a pick is owed."""
        labels = super().effect_labels(turn)
        for action, applicable in self.roll.offers(turn).items():
            if self._picks_left(turn) + applicable.modify(turn, Picks()).total < 0:
                labels.pop(action, None)
        return labels

    def choose(self, turn: Turn, answer: Answer) -> Sequence[Result]:
        roller = self.roller(turn)
        attack = self.entry.attack
        if answer.action == ATTACK and attack:
            picks = self._attack_picks(turn)
            card = attack_card(turn, roller, self.entry.id, self.entry.name, attack, self.weapon(turn), picks)
            self._follow_ups.append(card)
            return []
        [pick] = [pick for pick in self.effects.picks if pick.key == answer.action]
        return [using.use(turn, using.as_own(pick, roller), self._follow_ups)]

    # The attack

    def is_attack(self) -> bool:
        return self.entry.attack is not None

    def ranges(self) -> set[str]:
        if self.entry.attack and self.entry.attack.ranges:
            return set(self.entry.attack.ranges)
        return ANY_RANGE

    def _attack_picks(self, turn: Turn) -> AttackPicks:
        picked = [using.as_own(pick, self.roller(turn)) for pick in self._picked()]
        return tally_of(turn, picked, AttackPicks())

    def has_damage_to_deal(self, turn: Turn) -> bool:
        if not self.is_attack() or not self.is_hit or ATTACK in self.taken:
            return False
        return not self._attack_picks(turn).called_off

    # The card

    def is_choice_made(self, turn: Turn) -> bool:
        """A forced pick is no choice of the player's, so the words for the outcome stay."""
        has_chosen = any(not pick.forced for pick in self._picked())
        return has_chosen and not self._open_picks(turn)

    def guidance(self, turn: Turn) -> list[str]:
        lines = super().guidance(turn)
        if len(self._open_picks(turn)) <= 1:
            return lines
        if self.taken:
            return [*lines, f"Pick {self._picks_left(turn)} more."]
        return [*lines, f"Pick {self._picks_left(turn)}."]

    def show(self, turn: Turn) -> Card:
        card = super().show(turn)
        roller = self.roller(turn)
        spendable = self._spendable_counters(turn)
        if spendable:
            card.controls.append(move_button(roller, self.entry, f"Spend {spendable[0]}"))
        if self.is_hit:
            card.controls += [move_button(roller, option) for option in self._known_options(roller)]
        return card

    def _spendable_counters(self, turn: Turn) -> list[str]:
        """The move's own counters that are held now, and that a button on the move's card spends."""
        spent = counters_spent_by(self.effects.buttons)
        held = [name for name in self.entry.counters if counts.amount(turn, self.roller(turn), name)]
        return [name for name in held if name in spent]

    def _known_options(self, roller: Sheet) -> list[Feature]:
        """The options of this move that the roller has and can then use, such as Invocations."""
        options = []
        for ask in self.entry.asks:
            options += ask.options
        return [entry for entry in features.held(roller) if entry in options and entry.about]


class PickTakenBack(Result):
    kind = "pick taken back"

    results: list[AnyResult]

    def words(self, turn: Turn) -> str:
        return f"Taken back: {in_one_line(turn, self.results)}"
