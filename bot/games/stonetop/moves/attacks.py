"""Clash and Let Fly."""

from typing import ClassVar

from bot.common.fights.state import Fight
from bot.core.card import Card
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Answer
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.stonetop.combat.amount_prompt import offer_amount
from bot.games.stonetop.combat.amount_roll import AmountRoll
from bot.games.stonetop.combat.damage import plan_damage, roll_damage
from bot.games.stonetop.combat.weapons import MELEE, RANGED
from bot.games.stonetop.effects.tallies import NO_CAUSE
from bot.games.stonetop.gear.using import ammo_for, mark_ammo
from bot.games.stonetop.moves.armed_move import ArmedMove
from bot.games.stonetop.moves.move_roll import MoveRoll
from bot.games.stonetop.moves.registry import move_called
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import Result, in_lines

# The actions of the two ways to deal damage that have a rule of their own.
STRIKE_HARD = "hard"
DEPLETE_AMMO = "ammo"


def command_for_harm(turn: Turn) -> str:
    """The command with which a foe's attack is dealt."""
    if turn.campaign.one(Fight).foes:
        return code("/foe attack")
    return code("/harm")


class BasicAttack(ArmedMove):
    """Each way to deal the damage is a pick, and the damage then takes over the card."""

    ways: ClassVar[dict[Tier, dict[str, str]]]  # by outcome, the label of each action

    def options(self, turn: Turn) -> dict[str, str]:
        return self.open_picks(self.ways.get(self.roll.tier, {}), allowed=1)

    def is_owed(self, turn: Turn) -> bool:
        return False

    def answer(self, turn: Turn, answer: Answer) -> Card:
        if answer.action not in self.options(turn):
            return super().answer(turn, answer)
        turn.subjects.update(self.roll.named)
        price, damage = self._deal_damage(turn, answer.action)
        self.taken.append(answer.action)

        if self.lost_readiness or self.effect_labels(turn):  # the roll's own card still has buttons
            self._follow_ups.insert(0, offer_amount(turn, damage, "Damage", price))
            return self.carry_on(turn)
        self.close(turn)
        card = offer_amount(turn, damage, self.move, [AttackRolled(roll=self.roll), *price])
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

    def ranges(self) -> set[str]:
        return MELEE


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
            STRIKE_HARD: f"You strike hard, and take their attack: {command_for_harm(turn)}.",
            "trade": f"Their attack lands too: {command_for_harm(turn)}.",
            "wait": "The shot takes a while to come.",
            "expose": "You step into danger to get the shot.",
            "rush": "The GM says what goes wrong.",
        }
        return words_by_way.get(self.way, "")


class AttackRolled(Result):
    """The roll that led to some damage, for the top of the damage's card."""

    kind = "attack rolled"

    roll: MoveRoll

    def forget(self, erased_user: ErasedUser) -> None:
        self.roll.forget(erased_user)

    def words(self, turn: Turn) -> str:
        return self.roll.working()

    def lines(self, turn: Turn) -> list[str]:
        outcome = move_called(turn, self.roll.name).says(self.roll.tier)
        return [*self.roll.lines(turn), outcome, *self.roll.reminders(turn), *in_lines(turn, self.roll.log)]
