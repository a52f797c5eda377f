"""What a roll means for whoever typed it: sheet values looked up, advantage worked in, limits checked."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.core import names
from bot.core.dice.notation import tree
from bot.core.dice.notation.parser import EXAMPLE, parse
from bot.core.dice.notation.tree import (
    Brackets,
    Group,
    Leaf,
    NamedValue,
    Negative,
    Node,
    Number,
    Operation,
    Pool,
    Roll,
)
from bot.core.refusal import Refusal
from bot.core.text import clip, code, listing

TOO_MANY_DICE = (
    f"One command can roll at most {tree.MOST_DICE:,} dice, counting repeats, rerolls and explosions."
)

_IN_FULL = {"strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"}


@dataclass(frozen=True)
class Modifier:
    """A value from the sheet that a dice expression can name, as in `2d6+WIS`."""

    value: int
    disadvantage: str = ""  # the cause, if rolling with it is at a disadvantage
    under: str = "<"  # how a die is compared with it, where the game rolls under


@dataclass(frozen=True)
class SheetValues:
    """What the roller's campaign adds to the notation."""

    modifiers: Mapping[str, Modifier] = field(default_factory=dict)
    rolls_under: bool = False
    hint: str = ""  # what to do about a name that is not among the modifiers
    advantage: str = ""  # the game's own word for it


NO_SHEET = SheetValues(hint="There is no sheet to read it from here, so type the number.")


def read(text: str, sheet: SheetValues = NO_SHEET) -> tuple[Roll, ...]:
    """The rolls that the text asks for, ready to be rolled, or a refusal that names the cause."""
    rolls, dice = [], 0
    for typed in parse(text, sheet.advantage):
        roll = _settle(typed, sheet)
        for pool in roll.pools:
            dice += roll.repeats * pool.count
            if pool.die == "66":
                roll = replace(roll, notes=(*roll.notes, "d66: two d6, read as tens and units"))
            elif pool.notes:
                roll = replace(roll, notes=tuple(dict.fromkeys((*roll.notes, *pool.notes))))
        if dice > tree.MOST_DICE:
            raise Refusal(TOO_MANY_DICE)
        _check_totals(roll.expression)
        if roll.target:
            _check_totals(roll.target)
        rolls.append(roll)
    return tuple(rolls)


def _settle(roll: Roll, sheet: SheetValues) -> Roll:
    causes: list[str] = []
    if NamedValue in map(type, roll.leaves):
        roll = _with_values(roll, sheet)
        used = [sheet.modifiers[leaf.name] for leaf in roll.values]
        causes = list(dict.fromkeys(value.disadvantage for value in used if value.disadvantage))
    elif roll.label and isinstance(roll.expression, Pool):
        roll = replace(roll, notes=(*roll.notes, *_only_a_label(roll, roll.expression, sheet)))
    if roll.advantage or roll.disadvantage or causes:
        return _with_mode(roll, causes, sheet)
    return roll


def _only_a_label(roll: Roll, pool: Pool, sheet: SheetValues) -> list[str]:
    """In `2d6 wis`, the value may have been meant to count."""
    unused = [name for name in sheet.modifiers if names.same(name, roll.label)]
    if sheet.rolls_under and roll.comparison.startswith("<"):
        return []  # the label says what the typed target is
    if sheet.rolls_under and _is_one_d20(pool) and not roll.comparison:
        advice = [f"to roll under it, type d20{sheet.modifiers[name].under}{name}" for name in unused]
    else:
        advice = [f"to add it, type +{name}" for name in unused]
    return [f"“{roll.label}” is only a label: {how}" for how in advice]


def _is_one_d20(pool: Pool) -> bool:
    return (pool.count, pool.die) == (1, 20)


def _check_totals(node: Node) -> None:
    low, high = bounds(node)
    if max(-low, high) >= 10**tree.MOST_DIGITS:
        raise Refusal(f"A total can have at most {tree.MOST_DIGITS} digits, and that could have more.")


def _with_values(roll: Roll, sheet: SheetValues) -> Roll:
    def look_up(leaf: Leaf) -> Leaf:
        if not isinstance(leaf, NamedValue):
            return leaf
        typed = leaf.typed
        if len(typed) < 3 and typed.upper() not in map(str.upper, sheet.modifiers):  # `+d` is not `+DEX`
            raise Refusal(f"“{typed}” is not dice, a number or a whole name. {EXAMPLE}")
        if not names.matches(typed, sheet.modifiers):
            if typed.casefold() in _IN_FULL and typed[:3].upper() in sheet.modifiers:
                typed = typed[:3]
            elif not sheet.modifiers:
                raise Refusal(f"“{clip(typed, 40)}” is not dice or a number. {sheet.hint} {EXAMPLE}")
        name = names.choose(typed, sheet.modifiers, "value", sheet.hint)
        return Number(sheet.modifiers[name].value, name)

    expression = tree.swap(roll.expression, look_up)
    if not roll.pools:  # `+wis` is the usual roll, plus WIS
        if sheet.rolls_under:
            target = Roll(expression)
            under = sheet.modifiers[target.values[0].name].under if target.values else "<"
            raise Refusal(f"That has no dice. Roll under a value with {code(f'd20{under}{target}')}.")
        expression = Operation(Pool(2, 6), "+", expression)
    return replace(roll, expression=expression, target=roll.target and tree.swap(roll.target, look_up))


def _with_mode(roll: Roll, causes: list[str], sheet: SheetValues) -> Roll:
    """One more die, and the worst or the best left out. It goes to the d20 if there is one."""
    hindrance = f"disadvantage: {listing(causes)}" if causes else "disadvantage"
    if roll.advantage and (roll.disadvantage or causes):
        return replace(roll, notes=(*roll.notes, f"advantage and {hindrance} cancel"))
    note = (sheet.advantage or "advantage") if roll.advantage else hindrance
    pools = [leaf for leaf in tree.leaves(roll.expression) if isinstance(leaf, Pool)]
    pool = min(pools, key=lambda pool: pool.die != 20, default=None)
    if pool is None or pool.rule or pool.die == "66":
        raise Refusal(
            f"I cannot add {note} to {code(clip(str(roll), 60))}: it needs ordinary dice that do not already "
            f"keep or drop. Spell it out with numbers, as in {code('3d6kl2+1')}."
        )
    keep_high = roll.advantage
    if sheet.rolls_under and _lower_is_better(roll, pool):
        keep_high = not keep_high
        counts = f"d{pool.die} counts" if pool.count == 1 else "dice count"
        note += f": this game rolls under, so the {'higher' if keep_high else 'lower'} {counts}"
    elif keep_high and roll.comparison.startswith("<"):
        note += ": the higher dice count; for the lower, type dis"
    if pool.grows:
        bigger = replace(pool, count=pool.count + 1, rule="dl" if keep_high else "dh", picked=1)
    else:
        bigger = replace(pool, count=pool.count + 1, rule="kh" if keep_high else "kl", picked=pool.count)
    expression = tree.swap(roll.expression, lambda leaf: bigger if leaf is pool else leaf)
    return replace(roll, expression=expression, notes=(*roll.notes, note))


def _lower_is_better(roll: Roll, pool: Pool) -> bool:
    """In a game that rolls under. A comparison that was typed decides."""
    return roll.comparison[0] == "<" if roll.comparison not in ("", "=") else _is_one_d20(pool)


def bounds(node: Node, explosions: int = tree.MOST_DICE) -> tuple[int, int]:
    """The least and most that an expression can come to. One that could divide by zero is refused."""
    match node:
        case Number(value):
            return value, value
        case Pool():
            return _pool_bounds(node, explosions)
        case Group(members):
            lows, highs = zip(*(bounds(member, explosions) for member in members), strict=True)
            return sum(sorted(lows)[at] for at in node.kept), sum(sorted(highs)[at] for at in node.kept)
        case Brackets(inner):
            return bounds(inner, explosions)
        case Negative(inner):
            low, high = bounds(inner, explosions)
            return -high, -low
        case Operation(left, sign, right):
            lefts, rights = bounds(left, explosions), bounds(right, explosions)
            if sign == "/" and rights[0] <= 0 <= rights[1]:
                raise Refusal(f"{code(clip(str(Roll(node)), 60))} could divide by zero.")
            if sign == "+":
                return lefts[0] + rights[0], lefts[1] + rights[1]
            corners = [tree.OPERATIONS[sign](one, other) for one in lefts for other in rights]
            return min(corners), max(corners)
    raise TypeError(f"{node} has not been looked up")


def _pool_bounds(pool: Pool, explosions: int) -> tuple[int, int]:
    fewest = len(pool.kept(pool.count))
    if pool.is_ordinary:
        faces = pool.faces
        return faces[0] * fewest, faces[-1] * fewest
    standing = pool.standing_faces
    low, high = standing[0][0], standing[-1][-1]
    if pool.explodes == "!!":
        high *= 1 + explosions
    elif pool.explodes == "!p" and pool.rule:
        low -= 1
    low, high = (-bool(pool.failure), 1) if pool.success else (pool.limited(low), pool.limited(high))
    most = len(pool.kept(pool.count * (1 + explosions * pool.grows)))
    return min(low * fewest, low * most), high * most
