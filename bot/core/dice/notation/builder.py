"""Building the tree as the rules of `grammar.lark` are matched."""

import re
from itertools import pairwise

from lark import Token, Transformer

from bot.core.dice.notation.limits import MOST_SIDES
from bot.core.dice.notation.modifiers import apply_modifiers, read_selection
from bot.core.dice.notation.pool import DicePool, DieKind
from bot.core.dice.notation.tree import (
    Brackets,
    Group,
    NamedValue,
    Negative,
    Node,
    Number,
    Operation,
    as_notation,
)
from bot.core.dice.notation.typed_modifier import split_modifier
from bot.core.refusal import Refusal
from bot.core.text import clip, code

# The other spellings of a sign, each with the spelling that the tree uses.
PLAIN_SIGNS = {"x": "*", "X": "*", "≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "==": "="}

# The letter between the count and the sides: `2d6`, the German `2w6`, and the Russian `2к6` and `2д6`.
_DICE_LETTER = re.compile("[dwкд]")


class TreeBuilder(Transformer[Token, object]):
    """Lark calls each method with the parts of the grammar's rule that has the same name."""

    def roll(self, parts: list[object]) -> list[object]:
        return parts

    def operation(self, parts: tuple[Node, Token, Node]) -> Node:
        left, sign, right = parts
        return Operation(left, PLAIN_SIGNS.get(sign.value, sign.value), right)

    def signed(self, parts: tuple[Token, Node]) -> Node:
        sign, inner = parts
        if sign.value == "+":
            return inner
        if isinstance(inner, Negative):  # two minus signs cancel
            return inner.inner
        return Negative(inner)

    def number(self, parts: list[Token]) -> Node:
        return Number(int(parts[0]))

    def name(self, parts: list[Token]) -> Node:
        return NamedValue(parts[0].value)

    def brackets(self, parts: list[Node]) -> Node:
        return Brackets(parts[0])

    def group(self, parts: list[Node | Token | None]) -> Node:
        """Build `{d6,d8}` or `{d6,d8}kh1`. The last part is the modifier, or None."""
        members = tuple(part for part in parts if isinstance(part, Node))
        modifier = parts[-1]
        if isinstance(modifier, Token):
            return _group_with_selection(members, modifier.value)
        if len(members) == 1:
            return Brackets(members[0])
        return Group(members)

    def extreme(self, parts: list[Node | Token]) -> Node:
        """Build `max(d6,d8)` or `min(d6,d8)`. The first part is the function's name."""
        members = tuple(part for part in parts if isinstance(part, Node))
        if str(parts[0]).lower().startswith("max"):
            return _group_with_selection(members, "kh")
        return _group_with_selection(members, "kl")

    def pool(self, parts: list[Token]) -> Node:
        """Build `4d6kh3`. The first part is the dice, and each later part is a modifier."""
        pool = _read_dice(parts[0])
        modifiers = []
        for previous, token in pairwise(parts):
            after_space = token.start_pos != previous.end_pos
            modifiers.append(split_modifier(token.value, token.start_pos or 0, after_space=after_space))
        if not modifiers:
            return pool
        return apply_modifiers(pool, modifiers)


def plain_pool(count: int, sides: str) -> DicePool:
    """Make dice with no modifiers. `sides` is the text after the `d`, in lower case."""
    die = _read_die(sides)
    if die == "66" and count > 1:
        raise Refusal(
            f"{code(f'{count}d66')} is ambiguous: a d66 is two d6 read as tens and units, not a die "
            f"with 66 sides. For separate results, type {code(f'{count}x d66')}."
        )
    if count == 0:
        raise Refusal(f"{code(f'0d{die}')} is no dice at all. Roll at least one.")
    return DicePool(count, die)


def _read_die(sides: str) -> DieKind:
    if sides == "f":
        return "F"
    if sides == "66":
        return "66"
    if sides in ("%", "00"):  # both mean percentile dice
        return 100
    if not 1 <= int(sides) <= MOST_SIDES:
        raise Refusal(f"A die needs at least 1 side and can have at most {MOST_SIDES:,} sides.")
    return int(sides)


def _read_dice(dice: Token) -> DicePool:
    count, sides = _DICE_LETTER.split(dice.lower())
    starts_the_roll = not dice.start_pos
    # In `d20+2 d6`, the 2 may be a bonus or a count of dice. `2 d 6`, with both spaces, is clearly dice.
    count_stands_apart = count.endswith(" ") and not sides.startswith(" ")
    if count_stands_apart and not starts_the_roll:
        raise Refusal(
            f"{code(dice)} could be a number and then a die. "
            f"Type {code(dice.replace(' ', ''))} or {code(dice.replace(' ', '+'))}."
        )
    return plain_pool(int(count or 1), sides.strip())


def _group_with_selection(members: tuple[Node, ...], modifier: str) -> Group:
    if len(members) == 1:
        raise Refusal(
            f"{code(clip(as_notation(members[0]), 60))} is one roll, so there is nothing to choose from. "
            f"Type {code('4d6kh1')} for its highest die, or {code('max(d6, d8)')} for the higher of two."
        )
    written = clip(as_notation(Group(members)), 60)
    return Group(members, read_selection(split_modifier(modifier), len(members), written))
