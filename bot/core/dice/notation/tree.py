"""A dice expression as a tree of data, and the ways to walk that tree."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from bot.core.dice.notation.pool import DicePool, Selection
from bot.core.text import STRIKE, strike

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


@dataclass(frozen=True, slots=True)
class Number:
    value: int
    name: str = ""  # the sheet's name for the value, if the value came from a sheet


@dataclass(frozen=True, slots=True)
class NamedValue:
    """A sheet value that is yet to be looked up, such as the `wis` of `2d6+wis`."""

    typed: str


@dataclass(frozen=True, slots=True)
class Group:
    """Whole rolls, of which some are kept and added up: `{d6,d8,d10}kh2`."""

    members: "tuple[Node, ...]"
    selection: Selection | None = None

    @property
    def kept_ranks(self) -> range:
        """The ranks of the members that count. The lowest total has rank 0."""
        if self.selection is None:
            return range(len(self.members))
        return self.selection.kept_ranks(len(self.members))


@dataclass(frozen=True, slots=True)
class Brackets:
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Negative:
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Operation:
    left: "Node"
    sign: str  # a key of OPERATIONS
    right: "Node"


Leaf = Number | NamedValue | DicePool
Node = Leaf | Group | Brackets | Negative | Operation


@dataclass(frozen=True, slots=True)
class Roll:
    """One roll of a command. A command may hold several rolls, with `;` between them."""

    expression: Node
    comparison: str = ""  # a key of COMPARISONS, if the total is compared with a target
    target: Node | None = None
    repeats: int = 1
    label: str = ""
    # The next two fields say what was typed. `reading.read` changes the dice to match.
    advantage: bool = False
    disadvantage: bool = False
    notes: tuple[str, ...] = ()  # how the text was read, where that is not plain to see

    @property
    def leaves(self) -> list[Leaf]:
        """The numbers, names and dice of the expression, and then of the target."""
        if self.target is None:
            return leaves(self.expression)
        return leaves(self.expression) + leaves(self.target)

    @property
    def pools(self) -> list[DicePool]:
        return [leaf for leaf in self.leaves if isinstance(leaf, DicePool)]

    @property
    def sheet_values(self) -> list[Number]:
        """The numbers that came from a sheet."""
        return [leaf for leaf in self.leaves if isinstance(leaf, Number) and leaf.name]

    def with_note(self, note: str) -> "Roll":
        return replace(self, notes=(*self.notes, note))

    def __str__(self) -> str:
        """Write the roll in its plainest notation, such as `3d6kh2+1>=7`."""
        text = as_notation(self.expression)
        if self.target is not None:
            comparison = self.comparison
            if text.endswith(("!", "!p")):  # with no spaces, `3d6!>=5` would name the faces that explode
                comparison = f" {comparison} "
            text += comparison + as_notation(self.target)
        if self.repeats > 1:
            return f"{self.repeats}x {text}"
        return text


def leaves(node: Node) -> list[Leaf]:
    """List the numbers, names and dice of an expression, from left to right."""
    if isinstance(node, Operation):
        return leaves(node.left) + leaves(node.right)
    if isinstance(node, Leaf):
        return [node]
    if isinstance(node, Group):
        all_leaves = []
        for member in node.members:
            all_leaves.extend(leaves(member))
        return all_leaves
    return leaves(node.inner)


def pools_in(node: Node) -> list[DicePool]:
    """List the dice of an expression, from left to right."""
    return [leaf for leaf in leaves(node) if isinstance(leaf, DicePool)]


def map_leaves(node: Node, change: Callable[[Leaf], Leaf]) -> Node:
    """Copy an expression, passing each leaf through `change`."""
    match node:
        case Operation(left, sign, right):
            return Operation(map_leaves(left, change), sign, map_leaves(right, change))
        case Group(members, selection):
            return Group(tuple(map_leaves(member, change) for member in members), selection)
        case Brackets(inner):
            return Brackets(map_leaves(inner, change))
        case Negative(inner):
            return Negative(map_leaves(inner, change))
    return change(node)


def replace_pool(node: Node, old: DicePool, new: DicePool) -> Node:
    """Copy an expression with one pool replaced. Other pools stay, even if they are equal to the old pool."""

    def change(leaf: Leaf) -> Leaf:
        if leaf is old:
            return new
        return leaf

    return map_leaves(node, change)


def as_notation(node: Node) -> str:
    """Write an expression in its plainest notation, such as `3d6kh2+WIS`."""
    return write(node, _leaf_as_notation)


def _leaf_as_notation(leaf: Leaf) -> str:
    if isinstance(leaf, Number):
        return leaf.name or str(leaf.value)
    if isinstance(leaf, NamedValue):
        return leaf.typed
    return str(leaf)


def write(
    node: Node,
    write_leaf: Callable[[Leaf], str],
    gap: str = "",
    dropped: Mapping[int, list[int]] | None = None,
) -> str:
    """Write an expression as text, calling `write_leaf` on each leaf from left to right.

    `gap` goes round each sign and after each comma. `dropped` has the positions of the members to strike out
    of each group, by Python's `id(group)`.
    """
    match node:
        case DicePool() | Number() | NamedValue():
            return write_leaf(node)
        case Operation(left, sign, right):
            left_text = write(left, write_leaf, gap, dropped)
            right_text = write(right, write_leaf, gap, dropped)
            if sign == "+" and right_text.startswith("-") and not isinstance(right, Operation):
                return f"{left_text}{gap}-{gap}{right_text[1:]}"  # `2d6-1` in place of `2d6+-1`
            return f"{left_text}{gap}{sign}{gap}{right_text}"
        case Brackets(inner):
            return f"({write(inner, write_leaf, gap, dropped)})"
        case Negative(inner):
            return f"-{write(inner, write_leaf, gap, dropped)}"
        case Group(members, selection):
            texts = [write(member, write_leaf, gap, dropped) for member in members]
            if dropped:
                for position in dropped[id(node)]:
                    texts[position] = strike(texts[position].replace(STRIKE, ""))
            text = "{" + f",{gap}".join(texts) + "}"
            if selection:
                text += str(selection)
            return text
