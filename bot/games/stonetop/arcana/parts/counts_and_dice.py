"""The parts that compare counters, and the parts that roll dice for something other than damage."""

from typing import Literal, Self

from pydantic import model_validator

from bot.common.fights.kept_roll import KeptRoll
from bot.core.card import Card
from bot.core.text import bold, faces
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts
from bot.games.stonetop.content.entries import Data
from bot.games.stonetop.effects import library, tallies
from bot.games.stonetop.effects.actions import Dice
from bot.games.stonetop.effects.benefits import DiceRolled
from bot.games.stonetop.effects.effect import Action, ApplicableEffect, Condition, Modifier
from bot.games.stonetop.effects.triggers import Known
from bot.games.stonetop.members import stored_sheet
from bot.games.stonetop.results import Result


class AtLeast(Condition):
    """Each of these counters or tracks has reached its number."""

    needs = Known.COUNTERS

    at_least: dict[str, int]

    def counters(self) -> list[str]:
        return list(self.at_least)

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        return all(
            counts.amount(turn, applicable.sheet, name) >= least for name, least in self.at_least.items()
        )


class Below(Condition):
    """Each of these counters or tracks is lower than its number."""

    needs = Known.COUNTERS

    below: dict[str, int]

    def counters(self) -> list[str]:
        return list(self.below)

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        return all(counts.amount(turn, applicable.sheet, name) < limit for name, limit in self.below.items())


class DoubleOnes(Condition):
    """Both of the roll's dice that count show a 1."""

    needs = Known.RESULT

    double_ones: Literal[True]

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        return applicable.situation.kept_dice == (1, 1)


class ExtraDice(Modifier[tallies.ExtraDice]):
    """Several more dice, each given by its number of sides."""

    changes = tallies.ExtraDice

    dice: list[Literal[4, 6, 8, 10, 12]]

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.ExtraDice) -> None:
        for sides in self.dice:
            tally.extra_dice.append((applicable.effect.cause, sides))


class GainRolled(Action):
    """Gain a rolled amount of a counter or a track."""

    gain_rolled: dict[str, Dice]

    def counters(self) -> list[str]:
        return list(self.gain_rolled)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        results: list[Result] = []
        for name, dice in self.gain_rolled.items():
            roll = KeptRoll.roll(dice, turn.dice)
            results.append(DiceRolled(roll=roll))
            results += counts.shift(turn, stored_sheet(applicable.sheet), name, roll.amount.total)
        return results


class Throw(Data):
    """The table that `throw` takes."""

    dice: Dice
    results: dict[str, str] = {}  # by a total, such as `3`, or by a span of totals, such as `1-2`
    each: bool = False  # The player assigns the dice one by one, so their sum means nothing.

    @model_validator(mode="after")
    def _has_readable_spans(self) -> Self:
        self.result_for(0)  # No span holds 0, so every span is parsed, and a bad span raises ValueError.
        return self

    def result_for(self, total: int) -> str:
        for span, result in self.results.items():
            lowest, _, highest = span.partition("-")
            if int(lowest) <= total <= int(highest or lowest):
                return result
        return ""


class ThrowDice(Action):
    """Roll dice for the table to read."""

    throw: Throw

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        return [DiceThrown(effect=applicable.effect.full_id, roll=KeptRoll.roll(self.throw.dice, turn.dice))]


class DiceThrown(Result):
    kind = "dice thrown"

    effect: str  # the full id of the effect, which says what the dice mean
    roll: KeptRoll

    def words(self, turn: Turn) -> str:
        amount = self.roll.amount
        working = f"{amount.working} = {bold(amount.total)}"
        effect = library.find_effect(self.effect)
        if effect is None:
            return working
        [part] = effect.parts_of(ThrowDice)
        if part.throw.each:
            return f"{self.roll.dice} {faces(self.roll.faces)}"
        result = part.throw.result_for(amount.total)
        if result:
            return f"{working}. {result}"
        return working
