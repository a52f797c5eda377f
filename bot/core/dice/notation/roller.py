"""Rolling a tree, from left to right."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.dice.notation.faces import NO_FACES
from bot.core.dice.notation.limits import MOST_DICE, TOO_MANY_DICE
from bot.core.dice.notation.pool import COMPOUND, PENETRATE, REROLL_ONCE, DicePool
from bot.core.dice.notation.results import Result, Throw
from bot.core.dice.notation.tree import OPERATIONS, Brackets, Group, Negative, Node, Number, Operation, Roll
from bot.core.dice.source import Dice, roll_dice
from bot.core.refusal import Refusal
from bot.core.text import bold, strike

_FUDGE_FACES = {-1: "-1", 0: "0", 1: "+1"}


@dataclass(slots=True)
class _RolledDie:
    """One die of a pool that rerolls, explodes, limits or counts its dice."""

    value: int
    shown: str  # how the die came to its value, such as `6!+3` or `1→2`
    rerolled: bool = False  # another die took its place


def roll_all(rolls: Iterable[Roll], dice: Dice) -> list[Result]:
    """Roll the rolls that `read` gave. Each repeat of each roll has a result of its own."""
    roller = _Roller(dice)
    results = []
    for roll in rolls:
        for _ in range(roll.repeats):
            results.append(roller.roll(roll))
    return results


class _Roller:
    """Rolls the dice of one command, and refuses to go past the limit on dice."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._dice_left = MOST_DICE

    def roll(self, roll: Roll) -> Result:
        result = Result(roll, total=0, target=None, throws=[], dropped={})
        result.total = self._evaluate(roll.expression, result)
        if roll.target is not None:
            result.target = self._evaluate(roll.target, result)
        return result

    def _evaluate(self, node: Node, result: Result) -> int:
        """Roll an expression and return its total. Its throws and dropped members are added to `result`."""
        match node:
            case DicePool():
                throw = self._throw(node)
                result.throws.append(throw)
                return throw.total
            case Operation(left, sign, right):
                return OPERATIONS[sign](self._evaluate(left, result), self._evaluate(right, result))
            case Number(value):
                return value
            case Brackets(inner):
                return self._evaluate(inner, result)
            case Negative(inner):
                return -self._evaluate(inner, result)
            case Group(members):
                totals = [self._evaluate(member, result) for member in members]
                dropped = _dropped_positions(totals, range(len(totals)), node.kept_ranks)
                result.dropped[id(node)] = dropped
                return sum(totals) - sum(totals[position] for position in dropped)
        raise TypeError(f"{node} has not been looked up")

    def _throw(self, pool: DicePool) -> Throw:
        self._spend(pool.count)
        shown = None
        if pool.die == "66":
            tens, units = roll_dice(self._dice, 2, 6)
            faces = [10 * tens + units]
            shown = [f"{tens}, {units}"]
        elif pool.die == "F":
            # A Fudge die is rolled as a d3, whose 1, 2 and 3 stand for -1, 0 and +1.
            faces = [face - 2 for face in roll_dice(self._dice, pool.count, 3)]
            shown = [_FUDGE_FACES[face] for face in faces]
        elif pool.is_ordinary:
            faces = roll_dice(self._dice, pool.count, pool.die)
        else:
            return self._throw_modified(pool, pool.die)

        dropped = []
        if pool.selection:
            dropped = _dropped_positions(faces, range(len(faces)), pool.kept_ranks(len(faces)))
        return Throw(pool, faces, dropped, shown)

    def _throw_modified(self, pool: DicePool, sides: int) -> Throw:
        if pool.explosion:
            dice = []
            for _ in range(pool.count):
                dice.extend(self._roll_exploding_die(pool, sides))
        else:
            dice = self._roll_with_rerolls(pool, sides, pool.count)
        for die in dice:
            _limit_and_mark(die, pool)

        values = [die.value for die in dice]
        rerolled = [position for position, die in enumerate(dice) if die.rerolled]
        standing = [position for position, die in enumerate(dice) if not die.rerolled]
        not_selected = _dropped_positions(values, standing, pool.kept_ranks(len(standing)))
        return Throw(pool, values, rerolled + not_selected, [die.shown for die in dice])

    def _roll_with_rerolls(self, pool: DicePool, sides: int, count: int) -> list[_RolledDie]:
        """Roll `count` dice, and then a replacement for each die that is rerolled."""
        dice = []
        reroll_faces = pool.reroll_faces
        while count > 0:
            faces = roll_dice(self._dice, count, sides)
            batch = [_RolledDie(face, str(face), rerolled=face in reroll_faces) for face in faces]
            dice.extend(batch)
            count = sum(die.rerolled for die in batch)
            self._spend(count)
            if pool.reroll == REROLL_ONCE:
                reroll_faces = NO_FACES
        return dice

    def _roll_exploding_die(self, pool: DicePool, sides: int) -> list[_RolledDie]:
        """Roll one die, and then each die that its explosions add."""
        dice: list[_RolledDie] = []
        explodes = True
        while explodes:
            is_further_die = bool(dice)
            dice.extend(self._roll_with_rerolls(pool, sides, 1))
            die = dice[-1]
            explodes = die.value in pool.explosion_faces
            if explodes:
                die.shown += "!"
                self._spend(1)
            if is_further_die and pool.explosion == PENETRATE:
                die.value -= 1
                die.shown += "-1"
        if pool.explosion == COMPOUND:
            return [_compound(dice)]
        return dice

    def _spend(self, count: int) -> None:
        self._dice_left -= count
        if self._dice_left < 0:
            raise Refusal(TOO_MANY_DICE)


def _compound(dice: list[_RolledDie]) -> _RolledDie:
    """Join a die and its explosions into one die, such as `6!+6!+2`."""
    value = 0
    texts = []
    for die in dice:
        if die.rerolled:
            texts.append(strike(die.shown))
        else:
            value += die.value
            texts.append(die.shown)
    return _RolledDie(value, "+".join(texts))


def _limit_and_mark(die: _RolledDie, pool: DicePool) -> None:
    """Apply the pool's minimum and maximum to a die, and mark the die if it is a success or a failure."""
    limited = pool.limited(die.value)
    if limited != die.value and not die.rerolled:
        die.value = limited
        die.shown += f"→{limited}"
    if die.value in pool.success_faces:
        die.shown = bold(die.shown)
    elif die.value in pool.failure_faces:
        die.shown += "✗"


def _dropped_positions(values: list[int], candidates: Iterable[int], kept_ranks: range) -> list[int]:
    """Rank the candidate positions by their values, and return the positions whose ranks are not kept."""
    ranked = sorted(candidates, key=lambda position: values[position])
    return ranked[: kept_ranks.start] + ranked[kept_ranks.stop :]
