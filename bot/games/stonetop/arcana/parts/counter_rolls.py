"""The parts that roll against a counter, that roll a die for each of its points, or that move its points."""

from typing import Literal

from bot.common.command_links import with_commands_as_code
from bot.common.fights.kept_roll import KeptRoll
from bot.core.card import Card
from bot.core.text import bold
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts
from bot.games.stonetop.content.entries import Attack, Data
from bot.games.stonetop.effects import library
from bot.games.stonetop.effects.actions import DealDamage, TakeDamage, cannot_help
from bot.games.stonetop.effects.effect import Action, ApplicableEffect
from bot.games.stonetop.members import stored_sheet
from bot.games.stonetop.results import Result

# Rolling 1d6 against a counter


class Risk(Data):
    """The table that `roll_under` takes."""

    counter: str
    mark: bool = True  # The counter rises by 1 before the die is rolled.
    says: str  # what happens on a roll under the counter
    clear: list[str] = []  # the counters that a roll under the counter empties


class RollUnder(Action):
    """Raise a counter by 1, and roll 1d6 against it. A roll lower than the counter is the bad result."""

    roll_under: Risk

    def counters(self) -> list[str]:
        return [self.roll_under.counter, *self.roll_under.clear]

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        who = stored_sheet(applicable.sheet)
        risk = self.roll_under
        results: list[Result] = []
        if risk.mark:
            results += counts.shift(turn, who, risk.counter, 1)
        rolled = RolledUnder(
            effect=applicable.effect.full_id,
            face=KeptRoll.roll("d6", turn.dice).amount.total,
            count=counts.amount(turn, who, risk.counter),
        )
        results.append(rolled)
        if rolled.is_under:
            for counter in risk.clear:
                results += counts.put(turn, who, counter, 0)
        return results


class RolledUnder(Result):
    kind = "rolled under a counter"

    effect: str  # the full id of the effect, which says what a roll under the counter brings
    face: int
    count: int

    @property
    def is_under(self) -> bool:
        return self.face < self.count

    def words(self, turn: Turn) -> str:
        if not self.is_under:
            return f"The d6 is {bold(self.face)}, which is not under {self.count}, so nothing comes of it"
        words = f"The d6 is {bold(self.face)}, which is under {self.count}"
        effect = library.find_effect(self.effect)
        if effect is None:
            return words
        [part] = effect.parts_of(RollUnder)
        return f"{words}. {with_commands_as_code(part.roll_under.says)}"


class RollOver(Action):
    """Roll 1d6. On a roll that is more than the counter, the counter loses 1."""

    roll_over: str

    def counters(self) -> list[str]:
        return [self.roll_over]

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        who = stored_sheet(applicable.sheet)
        face = KeptRoll.roll("d6", turn.dice).amount.total
        rolled = RolledOver(face=face, count=counts.amount(turn, who, self.roll_over))
        if rolled.is_over:
            return [rolled, *counts.shift(turn, who, self.roll_over, -1)]
        return [rolled]


class RolledOver(Result):
    kind = "rolled over a counter"

    face: int
    count: int

    @property
    def is_over(self) -> bool:
        return self.face > self.count

    def words(self, turn: Turn) -> str:
        if self.is_over:
            return f"The d6 is {bold(self.face)}, which is over {self.count}"
        return f"The d6 is {bold(self.face)}, which is not over {self.count}, so nothing is lost"


# A die for each point of a counter


class DicePerPoint(Data):
    counter: str
    die: Literal[4, 6, 8, 10, 12]
    tags: list[str] = []  # of damage that is dealt


class TakeDamageForEach(Action):
    """Take a die of damage, less armor, for each point of a counter, and empty the counter."""

    hurt_for_each: DicePerPoint

    def counters(self) -> list[str]:
        return [self.hurt_for_each.counter]

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        who = stored_sheet(applicable.sheet)
        points = counts.amount(turn, who, self.hurt_for_each.counter)
        if points == 0:
            return []
        harm = TakeDamage(hurt=f"{points}d{self.hurt_for_each.die}")
        results = harm.perform(turn, applicable, follow_ups)
        return [*results, *counts.put(turn, who, self.hurt_for_each.counter, 0)]


class DealDamageForEach(Action):
    """Deal a die of damage for each point of a counter, and empty the counter."""

    opens_a_card = True

    damage_for_each: DicePerPoint

    def counters(self) -> list[str]:
        return [self.damage_for_each.counter]

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        who = stored_sheet(applicable.sheet)
        points = counts.amount(turn, who, self.damage_for_each.counter)
        if points == 0:
            return []
        attack = Attack(dice=f"{points}d{self.damage_for_each.die}", tags=self.damage_for_each.tags)
        results = DealDamage(damage=attack).perform(turn, applicable, follow_ups)
        return [*results, *counts.put(turn, who, self.damage_for_each.counter, 0)]


# Moving a counter's points


class Transfer(Action):
    """Empty the first counter into the second."""

    transfer: tuple[str, str]

    def counters(self) -> list[str]:
        return list(self.transfer)

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        source, _ = self.transfer
        if counts.amount(turn, applicable.sheet, source) > 0:
            return ""
        return cannot_help(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        who = stored_sheet(applicable.sheet)
        source, target = self.transfer
        points = counts.amount(turn, who, source)
        counts.put(turn, who, source, 0)
        return counts.shift(turn, who, target, points)


class Discard(Action):
    """Empty a counter. Unlike `clear`, this lets the rest of the effect happen if the counter is empty."""

    discard: str

    def counters(self) -> list[str]:
        return [self.discard]

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        who = stored_sheet(applicable.sheet)
        if counts.amount(turn, who, self.discard) == 0:
            return []
        return counts.put(turn, who, self.discard, 0)
