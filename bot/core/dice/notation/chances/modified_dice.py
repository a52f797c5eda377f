"""The ways in which a die can fall after its rerolls, explosions and limits."""

import math
from collections import Counter

from bot.core.dice.notation.chances.budget import WorkBudget
from bot.core.dice.notation.chances.hands import Hands, Ways, map_values
from bot.core.dice.notation.pool import PENETRATE, REROLL_ONCE, DicePool

_RAREST_RUN = 10**9  # a run of explosions that is rarer than one in this many is cut short


def scores_of_one_die(pool: DicePool, budget: WorkBudget) -> Ways:
    """Count the ways to each score of one die, together with all the dice that it explodes into."""
    faces = _faces_after_rerolls(pool, budget)
    if pool.adds_dice:
        return _with_exploding_die(Hands.start(score=pool.score), pool, faces, budget).totals()
    values = _values_of_single_die(pool, faces, budget)
    if pool.success_faces:
        return map_values(values, pool.score)
    return values


def totals_die_by_die(pool: DicePool, budget: WorkBudget) -> Ways:
    """Count the ways to each total of a pool that keeps or drops dice, by adding one die at a time."""
    hands = Hands.start(pool.selection, pool.score)
    faces = _faces_after_rerolls(pool, budget)
    if pool.adds_dice:
        for _ in range(pool.count):
            hands = _with_exploding_die(hands, pool, faces, budget)
    else:
        values = _values_of_single_die(pool, faces, budget)
        for _ in range(pool.count):
            hands = hands.with_value(values, budget)
    return hands.totals()


def _faces_after_rerolls(pool: DicePool, budget: WorkBudget) -> Ways:
    faces = pool.faces
    budget.spend(3 * len(faces))
    if pool.reroll != REROLL_ONCE:
        return {face: 1 for face in faces if face not in pool.reroll_faces}

    # The ways are counted over two throws. Any face can come second, after each face that is rerolled.
    # A face that is not rerolled can also come first, whatever the second throw would have been.
    rerolled_count = sum(face in pool.reroll_faces for face in faces)
    ways = {}
    for face in faces:
        ways[face] = rerolled_count
        if face not in pool.reroll_faces:
            ways[face] += len(faces)
    return ways


def _values_of_single_die(pool: DicePool, faces: Ways, budget: WorkBudget) -> Ways:
    """Count the ways to each value of a die that stays one die, as it compounds or does not explode."""
    values = faces
    if pool.explosion:
        values = _with_exploding_die(Hands.start(), pool, faces, budget).totals()
    if pool.minimum or pool.maximum:
        values = map_values(values, pool.limited)
    return values


def _with_exploding_die(hands: Hands, pool: DicePool, faces: Ways, budget: WorkBudget) -> Hands:
    """Add one exploding die to the hands, following its explosions until a run is too rare to matter."""
    exploding = {face: ways for face, ways in faces.items() if face in pool.explosion_faces}
    if not exploding:  # the rerolls leave no face that explodes
        return hands.with_value(_values_of_throw(pool, faces, explosions_before=0), budget)

    ways_per_throw = sum(faces.values())
    throws_per_explosion = ways_per_throw / sum(exploding.values())  # 6 for a d6 that explodes on a 6
    most_explosions = math.ceil(math.log(_RAREST_RUN, throws_per_explosion))
    budget.spend(3 * most_explosions * len(faces), most_explosions * ways_per_throw.bit_length())

    finished = Hands(Counter(), hands.selection, hands.score)
    for explosions in range(most_explosions + 1):
        throws_left = most_explosions - explosions
        # A run that stops here stands for every way in which the throws that are left could have fallen.
        weight = ways_per_throw**throws_left
        is_cut_short = throws_left == 0  # the run then stops even on a face that explodes
        stopping = {
            face: ways * weight for face, ways in faces.items() if is_cut_short or face not in exploding
        }
        stopped = hands.with_value(_values_of_throw(pool, stopping, explosions), budget)
        finished.ways.update(stopped.ways)
        if not is_cut_short:
            hands = hands.with_value(_values_of_throw(pool, exploding, explosions), budget)
    return finished


def _values_of_throw(pool: DicePool, faces: Ways, explosions_before: int) -> Ways:
    """Turn the faces of one throw in a run of explosions into what those faces are worth."""
    if not pool.adds_dice:
        return faces  # a compounding die is limited as a whole, after its last throw
    if pool.explosion == PENETRATE and explosions_before > 0:
        return map_values(faces, lambda face: pool.limited(face - 1))
    return map_values(faces, pool.limited)
