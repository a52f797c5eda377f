"""Counting the ways to each total of an expression, as an icepool `Die`.

icepool is slow to import, so it is imported only when odds are asked for. The arithmetic before each call to
`budget.spend` only estimates the time that the next step will take: see `budget.py`.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from bot.core.dice.notation.chances.budget import WORK_PER_TOTAL, WorkBudget
from bot.core.dice.notation.chances.hands import Hands, Ways
from bot.core.dice.notation.chances.modified_dice import scores_of_one_die, totals_die_by_die
from bot.core.dice.notation.pool import DicePool
from bot.core.dice.notation.tree import (
    COMPARISONS,
    OPERATIONS,
    Brackets,
    Group,
    Negative,
    Node,
    Number,
    Operation,
    Roll,
)

if TYPE_CHECKING:
    from icepool import Die

# The largest pool that icepool is asked to sort. icepool recurses once for each side.
_MOST_SORTED_DICE = 100
_MOST_SORTED_SIDES = 200


class Chances(NamedTuple):
    ways: Ways  # to each total, lowest total first
    out_of: int  # the ways to all the totals together
    success: Fraction | None  # the chance that the comparison holds, if the roll has a comparison


def chances(roll: Roll) -> Chances:
    """Work out the exact chances of a roll, or refuse a roll that would take too long."""
    import icepool

    try:
        return _count_chances(roll, WorkBudget(roll))
    finally:
        icepool.Pool.clear_cache()  # or icepool would keep every pool that anyone has ever asked about


def _count_chances(roll: Roll, budget: WorkBudget) -> Chances:
    totals = _totals(roll.expression, budget)
    success = None
    if roll.target is not None:
        targets = _totals(roll.target, budget)
        verdicts = _combine(totals, targets, COMPARISONS[roll.comparison], budget, most_outcomes=2)
        success = Fraction(verdicts.quantity(True), verdicts.denominator())
    return Chances(dict(totals.items()), totals.denominator(), success)


def _totals(node: Node, budget: WorkBudget) -> Die[int]:
    match node:
        case Number(value):
            return _as_die({value: 1}, budget)
        case DicePool():
            return _totals_of_pool(node, budget)
        case Brackets(inner):
            return _totals(inner, budget)
        case Negative(inner):
            negated = {-total: ways for total, ways in _totals(inner, budget).items()}
            return _as_die(negated, budget)
        case Operation():
            return _totals_of_operation(node, budget)
        case Group(members, selection):
            hands = Hands.start(selection)  # a hand is the values kept so far, such as the best two for kh2
            for member in members:
                hands = hands.with_value(_totals(member, budget), budget)
            return _as_die(hands.totals(), budget)
    raise TypeError(f"The sheet value {node} must be replaced by its number before odds are counted.")


def _totals_of_operation(operation: Operation, budget: WorkBudget) -> Die[int]:
    left = _totals(operation.left, budget)
    right = _totals(operation.right, budget)
    most_outcomes = len(left) * len(right)
    if operation.sign in ("+", "-"):
        most_outcomes = min(most_outcomes, _spread(left) + _spread(right))
    elif operation.sign == "/":
        largest_dividend = max(abs(total) for total in left.outcomes())
        most_outcomes = min(most_outcomes, 2 * largest_dividend + 1)
    return _combine(left, right, OPERATIONS[operation.sign], budget, most_outcomes)


def _combine(
    left: Die[int],
    right: Die[int],
    operate: Callable[[int, int], int],
    budget: WorkBudget,
    most_outcomes: int,
) -> Die[int]:
    """Apply an operator to every pair of totals. There are at most `most_outcomes` different results."""
    budget.spend(len(left) * len(right), _bits(left), _bits(right))
    budget.spend(WORK_PER_TOTAL * most_outcomes, _bits(left) + _bits(right))
    return left.binary_operator(right, operate)


def _totals_of_pool(pool: DicePool, budget: WorkBudget) -> Die[int]:
    if pool.selection and (pool.adds_dice or pool.success_faces):
        # icepool cannot select among a varying number of dice, or select by face and then count successes.
        return _as_die(totals_die_by_die(pool, budget), budget)
    die = _as_die(scores_of_one_die(pool, budget), budget)
    kept_ranks = pool.kept_ranks(pool.count)
    if len(kept_ranks) == pool.count:
        return _sum_of_all(die, pool.count, budget)
    if len(kept_ranks) == 1:
        return _one_kept(die, pool.count, kept_ranks, budget)
    return _sum_of_kept(die, pool.count, kept_ranks, budget)


def _sum_of_all(die: Die[int], count: int, budget: WorkBudget) -> Die[int]:
    sides = len(die)
    new_totals_per_die = min(_spread(die), sides * count)
    steps = count * (count - 1) / 2 * new_totals_per_die * (sides + 5)
    budget.spend(steps, _bits(die) * count / 2, _bits(die))
    return count @ die  # icepool's way to roll the die `count` times and add up the results


def _one_kept(die: Die[int], count: int, kept_ranks: range, budget: WorkBudget) -> Die[int]:
    pool_bits = _bits(die) * count
    budget.spend(WORK_PER_TOTAL * len(die), pool_bits / 2, pool_bits / 4)
    keeps_the_lowest = kept_ranks.start == 0
    if keeps_the_lowest:
        return die.lowest(count)
    return die.highest(count)


def _sum_of_kept(die: Die[int], count: int, kept_ranks: range, budget: WorkBudget) -> Die[int]:
    import icepool

    sides = len(die)
    kept = len(kept_ranks)
    if count > _MOST_SORTED_DICE or sides > _MOST_SORTED_SIDES:
        steps = math.inf  # more than any budget, so the roll is refused
    else:
        steps = sides * _spread(die) * kept**2 * (kept + 8) / 10 + 20 * sides * count
    pool_bits = _bits(die) * count
    budget.spend(steps, pool_bits / 2, pool_bits / 4)

    # A new evaluator is made, as the shared evaluator behind `sum()` would remember every step for good.
    kept_dice = die.pool(count)[kept_ranks.start : kept_ranks.stop]
    return icepool.evaluator.SumEvaluator().evaluate(kept_dice)


def _as_die(ways: Ways, budget: WorkBudget) -> Die[int]:
    import icepool

    budget.spend(WORK_PER_TOTAL * len(ways))
    return icepool.Die(ways)


def _bits(die: Die[int]) -> int:
    """Return the size in bits of the largest count of ways that a die can hold."""
    return int(die.denominator()).bit_length()


def _spread(die: Die[int]) -> int:
    """Count the whole numbers from a die's lowest total to its highest."""
    return int(die.max_outcome() - die.min_outcome() + 1)
