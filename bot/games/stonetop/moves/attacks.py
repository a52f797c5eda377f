"""Clash and Let Fly."""

from collections.abc import Sequence
from typing import ClassVar

from bot.common.fiction import fiction_lines
from bot.common.fights.state import Fight
from bot.core.card import Card
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Answer
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.stonetop.combat.amount_prompt import EarlierRoll, offer_amount
from bot.games.stonetop.combat.amount_roll import AmountRoll
from bot.games.stonetop.combat.counterattack import Counterattack, counterattack_buttons, open_counterattack
from bot.games.stonetop.combat.damage import plan_damage, roll_damage
from bot.games.stonetop.combat.weapons import MELEE, RANGED
from bot.games.stonetop.effects.effect_used import with_repeats_merged
from bot.games.stonetop.effects.tallies import NO_CAUSE
from bot.games.stonetop.gear.using import ammo_for, mark_ammo
from bot.games.stonetop.moves.armed_move import ArmedMove
from bot.games.stonetop.moves.move_roll import MoveRoll
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import Result, in_lines

# The actions of the two ways to deal damage that have a rule of their own.
STRIKE_HARD = "hard"
DEPLETE_AMMO = "ammo"


def about_harm(turn: Turn, clause: str) -> str:
    """End a sentence about a foe's attack. With no foes entered, no button can deal it, so name `/harm`."""
    if turn.campaign.one(Fight).foes:
        return f"{clause}."
    return f"{clause}: {code('/harm')}."


class BasicAttack(ArmedMove):
    """Each way to deal the damage is a pick, and the damage then takes over the card."""

    ways: ClassVar[dict[Tier, dict[str, str]]]  # by outcome, the label of each action

    def options(self, turn: Turn) -> dict[str, str]:
        return self.open_picks(self.ways.get(self.roll.tier, {}), allowed=1)

    def is_owed(self, turn: Turn) -> bool:
        return False

    def offer_counterattack(self, turn: Turn, way: str) -> str:
        """The id of the GM's offer to strike back, if this way of dealing damage allows the foe an attack."""
        return ""

    def answer(self, turn: Turn, answer: Answer) -> Card:
        if answer.action not in self.options(turn):
            return super().answer(turn, answer)
        turn.subjects.update(self.roll.named)
        price, damage = self._deal_damage(turn, answer.action)
        self.taken.append(answer.action)
        counterattack = self.offer_counterattack(turn, answer.action)

        if self.lost_readiness or self.effect_labels(turn):  # the roll's own card still has buttons
            self._follow_ups.insert(0, offer_amount(turn, damage, "Damage", price, counterattack))
            return self.carry_on(turn)
        self.close(turn)
        card = offer_amount(turn, damage, self.move, [AttackRolled(roll=self.roll), *price], counterattack)
        card.tone = self.roll.tier.tone
        card.then += self._follow_ups
        return card

    def _deal_damage(self, turn: Turn, way: str) -> tuple[list[Result], AmountRoll]:
        """Returns what this way of attacking cost, and its damage."""
        attacker = self.bearer(turn)
        weapon = self.weapon(turn)
        price: list[Result] = [WayChosen(way=way)]
        if way == DEPLETE_AMMO and weapon:
            price += mark_ammo(attacker, weapon)

        standing = [body for body in self.bodies(turn) if body.hp > 0]
        damage = plan_damage(turn, attacker, weapon, move=self.roll.move, attackers=max(len(standing), 1))
        if way == STRIKE_HARD:
            damage.modifiers.extra_dice.append((NO_CAUSE, 6))  # +1d6
        roll_damage(turn, damage, self._follow_ups)
        return price, damage


class Clash(BasicAttack):
    kind = "stonetop.clash"
    ways = {
        Tier.STRONG: {"clear": "Damage, and keep clear", STRIKE_HARD: "Damage +1d6"},
        Tier.WEAK: {"trade": "Deal damage"},
    }

    counterattack: str = ""  # the id of the GM's offer to strike back, which is kept once the offer is used

    def ranges(self) -> set[str]:
        return MELEE

    def settle(self, turn: Turn) -> Sequence[Result]:
        """A weak hit or a miss opens the roller to the foe's attack. A better outcome withdraws the offer."""
        if self.roll.tier is not Tier.STRONG:
            self._open_to_attack(turn)
            return []
        unused_offer = turn.campaign.find(Counterattack, self.counterattack)
        if unused_offer:
            unused_offer.close(turn)
            self.counterattack = ""
        return []

    def offer_counterattack(self, turn: Turn, way: str) -> str:
        if way == STRIKE_HARD:
            self._open_to_attack(turn)
        return self.counterattack

    def _open_to_attack(self, turn: Turn) -> None:
        """One Clash allows the foe one attack, however often the outcome changes."""
        if not self.counterattack:
            self.counterattack = open_counterattack(turn, self.roller(turn), self.member)

    def show(self, turn: Turn) -> Card:
        card = super().show(turn)
        if not self.taken:  # After the pick, the damage's card has the button.
            card.controls += counterattack_buttons(turn, self.counterattack)
        return card


class LetFly(BasicAttack):
    kind = "stonetop.let_fly"
    ways = {
        Tier.STRONG: {"shoot": "Deal damage"},
        Tier.WEAK: {
            DEPLETE_AMMO: "Deplete ammo",
            "wait": "Wait for the shot",
            "expose": "Expose yourself",
            "rush": "Take a complication",
        },
    }

    def ranges(self) -> set[str]:
        return RANGED

    def options(self, turn: Turn) -> dict[str, str]:
        options = super().options(turn)
        weapon = self.weapon(turn)
        if weapon is None or ammo_for(self.bearer(turn), weapon) is None:
            options.pop(DEPLETE_AMMO, None)
        return options

    def guidance(self, turn: Turn) -> list[str]:
        lines = super().guidance(turn)
        if self.weapon(turn) is None:
            lines.append(f"{self.roller(turn).name} carries no ranged weapon with ammo left.")
        return lines


class WayChosen(Result):
    """How a hit to Clash or Let Fly was followed through."""

    kind = "way chosen"

    way: str

    def words(self, turn: Turn) -> str:
        words_by_way = {
            "clear": "You keep clear of their attack.",
            STRIKE_HARD: about_harm(turn, "You strike hard, and take their attack"),
            "trade": about_harm(turn, "Their attack lands too"),
            "wait": "The shot takes a while to come.",
            "expose": "You step into danger to get the shot.",
            "rush": "The GM says what goes wrong.",
        }
        return words_by_way.get(self.way, "")


class AttackRolled(EarlierRoll):
    """The roll that led to some damage, for the damage's card."""

    kind = "attack rolled"

    roll: MoveRoll

    def forget(self, erased_user: ErasedUser) -> None:
        self.roll.forget(erased_user)

    def words(self, turn: Turn) -> str:
        return self.roll.working()

    def lines(self, turn: Turn) -> list[str]:
        log_lines = in_lines(turn, with_repeats_merged(self.roll.log))
        return [*fiction_lines(self.roll.say), *self.roll.reminders(turn), *log_lines]

    def working_lines(self, turn: Turn) -> list[str]:
        return [self.roll.outcome, *self.roll.working_lines(turn)]
