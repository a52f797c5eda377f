"""Counting ways one die at a time, for dice that explode and for rolls that are kept or dropped.

A hand is what must be remembered of the values so far. For `kh2`, a hand is the two highest values. For
`dl1`, a hand is the lowest value and the score of all the other values. Many falls of the dice share one
hand, which keeps the counting short.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.core.dice.notation.chances.budget import WorkBudget
from bot.core.dice.notation.pool import Selection

# The number of ways in which each value comes up.
Ways = Mapping[int, int]
# The values that the selection has picked so far, and the score of the other values where those count.
_Hand = tuple[tuple[int, ...], int]

_DROP_NOTHING = Selection("drop", "lowest", 0)


@dataclass(frozen=True)
class Hands:
    """Every hand that the values so far can make, with the number of ways to make each hand."""

    ways: Counter[_Hand]
    selection: Selection
    score: Callable[[int], int]  # what a value that counts adds to the total

    @classmethod
    def start(cls, selection: Selection | None = None, score: Callable[[int], int] = int) -> "Hands":
        """Make the one hand that there is before any value.

        With no selection, every value counts. The default `score`, `int`, scores each value as itself.
        """
        empty_hand: _Hand = ((), 0)
        return cls(Counter({empty_hand: 1}), selection or _DROP_NOTHING, score)

    def with_value(self, values: Ways, budget: WorkBudget) -> "Hands":
        """Return the hands after one more value, which comes up in the given ways."""
        number_picked = self.selection.number
        pairs = len(self.ways) * len(values)
        # This is only an estimate of the time that the loops below will take: see `budget.py`.
        steps = pairs * (3 + number_picked / 4) + 2 * (len(self.ways) + len(values)) + 30
        budget.spend(steps, max(self.ways.values()).bit_length(), max(values.values()).bit_length())

        picks_highest = self.selection.end == "highest"
        others_are_scored = self.selection.action == "drop"
        value_ways = list(values.items())
        new_ways: Counter[_Hand] = Counter()
        for (picked, others_score), ways_to_hand in self.ways.items():
            for value, ways_to_value in value_ways:
                new_picked = sorted((*picked, value), reverse=picks_highest)
                new_score = others_score
                if len(new_picked) > number_picked:
                    displaced = new_picked.pop()
                    if others_are_scored:
                        new_score += self.score(displaced)
                hand = (tuple(new_picked), new_score)
                new_ways[hand] = new_ways.get(hand, 0) + ways_to_hand * ways_to_value
        return Hands(new_ways, self.selection, self.score)

    def totals(self) -> Ways:
        """Return the ways to each total, once every value has been added."""
        totals: Counter[int] = Counter()
        for (picked, others_score), ways in self.ways.items():
            if self.selection.action == "drop":
                total = others_score
            else:
                total = sum(self.score(value) for value in picked)
            totals[total] += ways
        return totals


def map_values(ways: Ways, change: Callable[[int], int]) -> Ways:
    """Pass each value through `change`, adding up the ways of values that become equal."""
    changed: Counter[int] = Counter()
    for value, count in ways.items():
        changed[change(value)] += count
    return changed
