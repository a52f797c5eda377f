"""The parts that read or change a character's stats."""

from itertools import combinations
from typing import Literal

from bot.common.fights.kept_roll import KeptRoll
from bot.core.card import Card
from bot.core.text import bold, change, signed
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts
from bot.games.stonetop.content.entries import Data
from bot.games.stonetop.effects.actions import Dice, cannot_help
from bot.games.stonetop.effects.effect import Action, ApplicableEffect, Benefit
from bot.games.stonetop.effects.modifiers import CharacterStat
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import LOWEST, STATS, Hero, Sheet

# Every pair of stats, by the name of the counter that a sheet holds while that pair is swapped.
_PAIRS_BY_COUNTER = {
    f"{first} and {second} swapped": (first, second) for first, second in combinations(STATS, 2)
}


def _stat_of(who: Sheet, stat: str) -> int:
    """A follower has no stats, and so has 0."""
    if isinstance(who, Hero):
        return who.stats[stat]
    return 0


def _set_stat(hero: Hero, stat: str, value: int) -> Result:
    before = hero.stats[stat]
    hero.stats = hero.stats | {stat: value}
    return StatSet(stat=stat, before=before, after=value)


class StatSet(Result):
    kind = "stat set by an arcanum"

    stat: str
    before: int
    after: int

    def words(self, turn: Turn) -> str:
        return change(self.stat, signed(self.before), signed(self.after))


class BelowStat(Action):
    """The effect is refused unless each counter is lower than its stat.

    This changes nothing. It is an action and not a condition, so that its refusal can give the figures.
    """

    below_stat: dict[str, CharacterStat]

    def counters(self) -> list[str]:
        return list(self.below_stat)

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        who = applicable.sheet
        for counter, stat in self.below_stat.items():
            held = counts.amount(turn, who, counter)
            limit = _stat_of(who, stat)
            if held >= limit:
                return f"{counter} cannot go above {stat}. {who.name} has {held}, and {stat} {signed(limit)}."
        return ""

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        return []


class DiceAndStat(Data):
    dice: Dice
    stat: CharacterStat


class ThrowWithStat(Action):
    """Roll dice and add a stat, for the table to read."""

    throw_plus: DiceAndStat

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        stat = self.throw_plus.stat
        roll = KeptRoll.roll(self.throw_plus.dice, turn.dice)
        return [ThrownWithStat(roll=roll, stat=stat, bonus=_stat_of(applicable.sheet, stat))]


class ThrownWithStat(Result):
    kind = "dice thrown with a stat"

    roll: KeptRoll
    stat: str
    bonus: int

    def words(self, turn: Turn) -> str:
        amount = self.roll.amount
        return f"{amount.working} {signed(self.bonus)} {self.stat} = {bold(amount.total + self.bonus)}"


class LowerStat(Action):
    """Lower a stat by 1 for good. A stat that is as low as stats go cannot pay this."""

    lower_stat: CharacterStat

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        if isinstance(applicable.holder, Hero) and applicable.holder.stats[self.lower_stat] > LOWEST:
            return ""
        return cannot_help(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        hero = applicable.holder
        assert isinstance(hero, Hero)
        return [_set_stat(hero, self.lower_stat, hero.stats[self.lower_stat] - 1)]


# Swapping two stats for a time


def _swaps_in_force(who: Sheet) -> list[str]:
    """The names of the counters on the sheet that each record a swapped pair of stats."""
    return [counter for counter in _PAIRS_BY_COUNTER if counts.stored_amount(who, counter)]


def _swap(hero: Hero, counter: str) -> list[Result]:
    first, second = _PAIRS_BY_COUNTER[counter]
    first_value, second_value = hero.stats[first], hero.stats[second]
    return [_set_stat(hero, first, second_value), _set_stat(hero, second, first_value)]


def _swap_back(turn: Turn, hero: Hero) -> list[Result]:
    results = []
    for counter in _swaps_in_force(hero):
        counts.put(turn, hero, counter, 0)
        results += _swap(hero, counter)
    return results


class SwapStats(Benefit):
    """Two stats of the player's choosing trade values. Any earlier swap ends first."""

    swap_stats: Literal[True]

    def would_change_anything(self, turn: Turn, recipient: Sheet) -> bool:
        return isinstance(recipient, Hero)

    def choices(self, recipient: Sheet) -> list[str]:
        return list(_PAIRS_BY_COUNTER)

    def give(self, turn: Turn, applicable: ApplicableEffect, recipient: Sheet, choice: str) -> list[Result]:
        assert isinstance(recipient, Hero)
        results = _swap_back(turn, recipient)
        counts.put(turn, recipient, choice, 1)
        return [*results, *_swap(recipient, choice)]


class SwapStatsBack(Benefit):
    """End the swap that `swap_stats` made."""

    restore_stats: Literal[True]

    def would_change_anything(self, turn: Turn, recipient: Sheet) -> bool:
        return isinstance(recipient, Hero) and bool(_swaps_in_force(recipient))

    def give(self, turn: Turn, applicable: ApplicableEffect, recipient: Sheet, choice: str) -> list[Result]:
        assert isinstance(recipient, Hero)
        return _swap_back(turn, recipient)
