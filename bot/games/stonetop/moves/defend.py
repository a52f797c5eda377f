"""Defend: +CON for Readiness, which the same card then spends."""

from collections.abc import Sequence

from bot.core.card import Card
from bot.core.prompt import Answer, verb_of
from bot.core.text import bold
from bot.core.turn import Turn
from bot.games.stonetop.combat.amount_prompt import AmountPrompt, offer_amount
from bot.games.stonetop.combat.amount_roll import AmountRoll
from bot.games.stonetop.combat.damage import STRIKE_BACK, plan_damage, roll_damage
from bot.games.stonetop.combat.harm import harm_to_jump_in_on
from bot.games.stonetop.combat.readiness import HALVE_AN_ATTACK, ReadinessChanged, set_readiness
from bot.games.stonetop.combat.taking_the_hit import takes_hits_for_free
from bot.games.stonetop.combat.weapons import MELEE, best_weapon
from bot.games.stonetop.effects import using
from bot.games.stonetop.effects.effect import ApplicableEffect, Situation
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.effects.modifiable import buttons_among
from bot.games.stonetop.effects.tallies import Halving, Picks, ShieldReadiness
from bot.games.stonetop.gear import kinds
from bot.games.stonetop.moves.attacks import about_harm
from bot.games.stonetop.moves.rolled_move import Picked, RolledMove
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import Result, in_lines

READINESS = {Tier.STRONG: 3, Tier.WEAK: 1, Tier.MISS: 0}
# The book's ways to spend 1 Readiness: the label of each, by its action. A hit on a ward who has a sheet is
# taken on the card of that ward's harm, which has the damage to move.
SPENDS = {
    "hit": "Take an NPC's hit",
    "halve": HALVE_AN_ATTACK,
    "draw": "Draw attention",
    "strike": "Strike back",
}
END = "end"

_NEXT_HARM_IS_HALVED = "the next harm to you or your ward is halved."


class Defend(RolledMove):
    kind = "stonetop.defend"

    earned_so_far: int = 0  # the Readiness that this roll had earned when it was last settled

    # Gaining Readiness

    def _bonuses(self, turn: Turn) -> list[tuple[str, int]]:
        """The Readiness beyond what the outcome gives, by cause."""
        more_picks = self.roll.tally(turn, Picks()).more_picks
        has_shield = any(kinds.is_a(item, "shield") for item in self.bearer(turn).kit)
        if not (self.is_hit and has_shield):
            return more_picks
        return [("a shield", 1), *more_picks, *self.roll.tally(turn, ShieldReadiness()).more_readiness]

    def earned(self, turn: Turn) -> int:
        return READINESS[self.roll.tier] + sum(amount for _, amount in self._bonuses(turn))

    def hit_gives_unasked(self) -> bool:
        return True

    def settle(self, turn: Turn) -> Sequence[Result]:
        """Defending again never lowers Readiness. What a worse result gave, and was spent, stays spent."""
        earned = self.earned(turn)
        if not earned:
            return []
        self._replace_earlier_cards(turn)
        roller = self.roller(turn)
        is_first_readiness = not self.earned_so_far
        newly_earned = earned - self.earned_so_far
        due = min(roller.readiness + newly_earned, earned)  # one Defend never gives more than it earned
        self.earned_so_far = earned
        held = set_readiness(roller, max(roller.readiness, due))
        if is_first_readiness:
            self._show_harm_to_jump_in_on(turn)
        return [ReadinessEarned(readiness=held, bonuses=self._bonuses(turn))]

    def _show_harm_to_jump_in_on(self, turn: Turn) -> None:
        """A defender can jump in after an attack has landed. The harm's card then needs their buttons."""
        harm = harm_to_jump_in_on(turn, self.roller(turn))
        if harm:
            turn.subjects.update([harm.harm.who, *harm.harm.named])
            self._follow_ups.append(harm.show(turn))

    def _replace_earlier_cards(self, turn: Turn) -> None:
        """A Defend that gives Readiness takes over from the same defender's other cards."""
        for earlier in turn.campaign.all(Defend):
            if earlier.who == self.who and earlier.id != self.id:
                earlier.close(turn)

    def press(self, turn: Turn, action: str) -> None:
        """An effect such as Shield Wall can add Readiness without changing the outcome."""
        super().press(turn, action)
        if not self.outcome_waits and self.earned(turn) > self.earned_so_far:
            self.roll.record(*self.settle(turn))

    def carry_on(self, turn: Turn) -> Card:
        card = super().carry_on(turn)
        if self.earned(turn):
            self.slot = f"stonetop.defend:{self.who}"  # spending is optional, but outlasts other rolls
        return card

    def guidance(self, turn: Turn) -> list[str]:
        """Once a hit has given its Readiness, the line with that figure says all that the book's words do."""
        if self.is_hit and not self.outcome_waits:
            return []
        return super().guidance(turn)

    # Spending Readiness

    def _other_ways(self, turn: Turn) -> dict[str, ApplicableEffect]:
        """The ways to spend Readiness that the defender's own moves add, by key."""
        effects = applicable_effects(turn, ["readiness"], Situation(self.bearer(turn)))
        return {
            applicable.effect.key: applicable
            for applicable in buttons_among(turn, effects)
            if not applicable.lender
        }

    def options(self, turn: Turn) -> dict[str, str]:
        """Each action carries the number of presses so far, so that a double click spends only once."""
        if not (self.roller(turn).readiness and self.earned(turn)):
            return {}
        labels = dict(SPENDS)
        if takes_hits_for_free(self.roller(turn)):  # That move has its own, free button for an NPC's hit.
            del labels["hit"]
        for key, applicable in self._other_ways(turn).items():
            labels[key] = applicable.label
        options = {f"{way}:#{len(self.taken)}": label for way, label in labels.items()}
        options[END] = "Threat is over"
        return options

    def choose(self, turn: Turn, answer: Answer) -> Sequence[Result]:
        roller = self.roller(turn)
        way = verb_of(answer.action)
        if way == END:
            roller.halving = False
            return [set_readiness(roller, 0)]
        if way not in SPENDS:
            return self._spend_on(turn, self._other_ways(turn)[way])

        results: list[Result] = []
        if way == "halve":
            roller.halving = True
        elif way == "strike":
            results.append(self._strike_back(turn))
        return [*results, set_readiness(roller, roller.readiness - 1)]

    def _strike_back(self, turn: Turn) -> Result:
        """The damage gets a card of its own only if there is more to say or do than its one line."""
        attacker = self.bearer(turn)
        damage = plan_damage(turn, attacker, best_weapon(turn, attacker, MELEE), move=STRIKE_BACK)
        roll_damage(turn, damage, self._follow_ups)
        has_choices = AmountPrompt(roll=damage, cause="", characters=[self.who]).show(turn).has_choices
        if damage.modifiers.advantages or damage.log or has_choices:
            self._follow_ups.append(offer_amount(turn, damage, SPENDS["strike"]))
        return StruckBack(damage=damage.model_copy(deep=True))

    def _spend_on(self, turn: Turn, way: ApplicableEffect) -> list[Result]:
        used = using.press(turn, way, self._follow_ups)
        is_free = not way.effect.changes_sheets
        if is_free and any(isinstance(pick, Picked) and used in pick.results for pick in self.roll.log):
            return []  # the card has this free effect's line already
        if not way.modify(turn, Halving()).halved_by:
            return [used]
        self.roller(turn).halving = True
        return [used, HalvingPrepared()]

    def describe_pick(self, turn: Turn, pick: Picked) -> list[str]:
        way = verb_of(pick.action)
        results = in_lines(turn, pick.results)
        if way == END:
            return [" ".join(["The threat is over.", *results])]
        if way not in SPENDS:
            return results
        consequences = {
            "hit": [about_harm(turn, "it lands on you, not the NPC")],
            "halve": [_NEXT_HARM_IS_HALVED],
            "draw": ["they turn from your ward to you."],
        }
        return [" ".join([f"{bold(SPENDS[way])}:", *consequences.get(way, []), *results])]


class ReadinessEarned(Result):
    kind = "readiness earned"

    readiness: ReadinessChanged
    bonuses: list[tuple[str, int]]

    def words(self, turn: Turn) -> str:
        if not self.bonuses:
            return self.readiness.words(turn)
        bonuses = ", ".join(f"+{amount} for {cause}" for cause, amount in self.bonuses)
        return f"{self.readiness.words(turn)} ({bonuses})"


class StruckBack(Result):
    kind = "struck back"

    damage: AmountRoll

    def words(self, turn: Turn) -> str:
        return f"{self.damage.working(turn)}."


class HalvingPrepared(Result):
    kind = "halving prepared"

    def words(self, turn: Turn) -> str:
        return _NEXT_HARM_IS_HALVED.capitalize()
