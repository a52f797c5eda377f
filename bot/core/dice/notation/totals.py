"""The lowest and the highest total that an expression can come to."""

from itertools import product

from bot.core.dice.notation.limits import MOST_DICE
from bot.core.dice.notation.pool import COMPOUND, PENETRATE, DicePool
from bot.core.dice.notation.tree import (
    OPERATIONS,
    Brackets,
    Group,
    Negative,
    Node,
    Number,
    Operation,
    as_notation,
)
from bot.core.refusal import Refusal
from bot.core.text import clip, code


def bounds(node: Node, explosions: int = MOST_DICE) -> tuple[int, int]:
    """Return an expression's lowest and highest totals, if each die explodes at most `explosions` times.

    An expression that could divide by zero is refused.
    """
    match node:
        case Number(value):
            return value, value
        case DicePool():
            return _pool_bounds(node, explosions)
        case Operation():
            return _operation_bounds(node, explosions)
        case Group():
            return _group_bounds(node, explosions)
        case Brackets(inner):
            return bounds(inner, explosions)
        case Negative(inner):
            lowest, highest = bounds(inner, explosions)
            return -highest, -lowest
    raise TypeError(f"{node} has not been looked up")


def _operation_bounds(operation: Operation, explosions: int) -> tuple[int, int]:
    left_lowest, left_highest = bounds(operation.left, explosions)
    right_lowest, right_highest = bounds(operation.right, explosions)
    if operation.sign == "+":
        return left_lowest + right_lowest, left_highest + right_highest
    if operation.sign == "/" and right_lowest <= 0 <= right_highest:
        raise Refusal(f"{code(clip(as_notation(operation), 60))} could divide by zero.")
    operate = OPERATIONS[operation.sign]
    extremes = product((left_lowest, left_highest), (right_lowest, right_highest))
    totals = [operate(left, right) for left, right in extremes]
    return min(totals), max(totals)


def _group_bounds(group: Group, explosions: int) -> tuple[int, int]:
    member_bounds = [bounds(member, explosions) for member in group.members]
    lows = sorted(lowest for lowest, _ in member_bounds)
    highs = sorted(highest for _, highest in member_bounds)
    return sum(lows[rank] for rank in group.kept_ranks), sum(highs[rank] for rank in group.kept_ranks)


def _pool_bounds(pool: DicePool, explosions: int) -> tuple[int, int]:
    fewest_kept = len(pool.kept_ranks(pool.count))
    if pool.is_ordinary:
        faces = pool.faces
        return faces[0] * fewest_kept, faces[-1] * fewest_kept
    most_kept = fewest_kept
    if pool.adds_dice:
        most_kept = len(pool.kept_ranks(pool.count * (1 + explosions)))
    lowest, highest = _score_bounds(pool, explosions)
    # A die can score below 0, and then more dice make a lower total.
    return min(lowest * fewest_kept, lowest * most_kept), highest * most_kept


def _score_bounds(pool: DicePool, explosions: int) -> tuple[int, int]:
    """Return the least and the most that one kept die of a modified pool adds to the total."""
    # Where dice are counted, a success scores 1, a failure scores -1, and any other face scores 0.
    if pool.failure_faces:
        return -1, 1
    if pool.success_faces:
        return 0, 1
    runs_of_faces = pool.final_faces
    lowest_run, highest_run = runs_of_faces[0], runs_of_faces[-1]
    lowest = lowest_run[0]
    highest = highest_run[-1]
    if pool.explosion == COMPOUND:
        highest *= 1 + explosions
    elif pool.explosion == PENETRATE and pool.selection:
        lowest -= 1  # a further die, which is worth 1 less, may be kept in place of the die that exploded
    return pool.limited(lowest), pool.limited(highest)
