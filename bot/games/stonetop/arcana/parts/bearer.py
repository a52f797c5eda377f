"""The parts that change the person who uses an arcanum, or their steading."""

from typing import Literal

from bot.common.fights.kept_roll import KeptRoll
from bot.core.card import Card
from bot.core.text import change
from bot.core.turn import Turn
from bot.games.stonetop.characters.playbooks.gifts import MaxHpChanged
from bot.games.stonetop.characters.playbooks.taking import InstinctChosen
from bot.games.stonetop.effects import debility_choice
from bot.games.stonetop.effects.actions import Dice, SurplusSpent
from bot.games.stonetop.effects.benefits import DiceRolled
from bot.games.stonetop.effects.debility_choice import DebilityMarked
from bot.games.stonetop.effects.effect import Action, ApplicableEffect, Benefit, Modifier
from bot.games.stonetop.effects.tallies import DamageReduction
from bot.games.stonetop.healing import is_beyond_healing, regain_hp
from bot.games.stonetop.members import about_body, roster, stored_sheet
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Appetite, Body, Follower, Hero, Sheet, half_of
from bot.games.stonetop.steading.stats import set_stat
from bot.games.stonetop.steading_state import Steading


class HealHalf(Benefit):
    """Regain half of max HP."""

    heal_half: Literal[True]

    def would_change_anything(self, turn: Turn, recipient: Sheet) -> bool:
        return not is_beyond_healing(recipient)

    def give(self, turn: Turn, applicable: ApplicableEffect, recipient: Sheet, choice: str) -> list[Result]:
        if is_beyond_healing(recipient):  # The recipient is here for the effect's other benefits.
            return []
        results = []
        for body in recipient.bodies:
            regained = regain_hp(turn, recipient, body, half_of(recipient.max_hp))
            results += about_body(body, [regained])
        return results


class MarkDebilities(Action):
    """Mark the named debilities, with no choice. A debility that is marked already stays as it is."""

    debilities: list[Literal["weakened", "dazed", "miserable"]]

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        hero = applicable.holder
        if not isinstance(hero, Hero):
            return []
        unmarked = [debility for debility in self.debilities if debility not in hero.debilities]
        hero.debilities += unmarked
        return [DebilityMarked(debility=debility) for debility in unmarked]


class MarkDebilityIfAble(Action):
    """Mark a debility of the player's choosing, as harm and not as a price.

    `debility` refuses its whole effect when no debility is left to mark. This key lets the rest happen.
    """

    opens_a_card = True

    debility_if_able: Literal[True]

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        who = stored_sheet(applicable.sheet)
        if not debility_choice.can_pay_another(turn, who):
            return []
        return [debility_choice.charge(turn, who, applicable.effect.cause, follow_ups)]


def set_max_hp(who: Sheet, max_hp: int) -> Result:
    """Change max HP, to no less than 1. A rise in max HP adds as much HP, except to anybody at 0 HP."""
    before = who.max_hp
    who.max_hp = max(max_hp, 1)
    every_body: list[Body] = [who, *roster(who)]
    for body in every_body:
        if body.hp > 0 and who.max_hp > before:
            body.hp += who.max_hp - before
        body.hp = min(body.hp, who.max_hp)
    return MaxHpChanged(before=before, after=who.max_hp)


class RaiseMaxHp(Action):
    """Raise max HP for good."""

    max_hp: Dice

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        who = stored_sheet(applicable.sheet)
        roll = KeptRoll.roll(self.max_hp, turn.dice)
        return [DiceRolled(roll=roll), set_max_hp(who, who.max_hp + roll.amount.total)]


class LowerMaxHp(Action):
    """Lower max HP for good."""

    lose_max_hp: Dice

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        who = stored_sheet(applicable.sheet)
        roll = KeptRoll.roll(self.lose_max_hp, turn.dice)
        return [DiceRolled(roll=roll), set_max_hp(who, who.max_hp - roll.amount.total)]


class ReplaceInstinct(Action):
    instinct: str

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        who = stored_sheet(applicable.sheet)
        assert isinstance(who, Hero | Follower)
        who.instinct = self.instinct
        return [InstinctChosen(instinct=self.instinct)]


class SetAppetite(Action):
    """Change how much the bearer eats from the party's food."""

    appetite: Appetite

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        hero = applicable.holder
        if not isinstance(hero, Hero):
            return []
        changed = AppetiteChanged(before=hero.appetite, after=self.appetite)
        hero.appetite = self.appetite
        return [changed]


class AppetiteChanged(Result):
    kind = "appetite changed"

    before: str
    after: str

    def words(self, turn: Turn) -> str:
        return change("Eats:", self.before, self.after)


class SureArmor(Modifier[DamageReduction]):
    """So much armor counts, whether the damage pierces armor or ignores it."""

    changes = DamageReduction

    sure_armor: int

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: DamageReduction) -> None:
        tally.sure_armor = max(tally.sure_armor, self.sure_armor)


class ChangeSteading(Action):
    """Change the steading's Surplus or a stat. A minus covers the whole amount: `-d4+1` takes away d4+1."""

    steading: dict[Literal["Surplus", "Fortunes", "Population", "Prosperity", "Defenses"], str]

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        steading = turn.campaign.one(Steading)
        results: list[Result] = []
        for figure, amount in self.steading.items():
            roll = KeptRoll.roll(amount.lstrip("+-"), turn.dice)
            by = max(roll.amount.total, 0)
            if amount.startswith("-"):
                by = -by
            results.append(DiceRolled(roll=roll))
            if figure == "Surplus":
                before = steading.surplus
                steading.surplus = max(before + by, 0)
                results.append(SurplusSpent(before=before, after=steading.surplus))
            else:
                results.append(set_stat(steading, figure, getattr(steading, figure.lower()) + by))
        return results
