"""How a roll came out, and its working, such as `2d6 [3, 4] + 1`."""

from dataclasses import dataclass

from bot.core.dice.notation.pool import DicePool
from bot.core.dice.notation.tree import COMPARISONS, Leaf, Node, Number, Roll, pools_in, write
from bot.core.text import plain, strike


@dataclass(slots=True)
class Throw:
    """How the dice of one pool fell."""

    pool: DicePool
    faces: list[int]  # what each die came to
    dropped: list[int]  # the positions in `faces` of the dice that do not count
    shown: list[str] | None = None  # how to show each die, where its number alone is not enough

    @property
    def total(self) -> int:
        scores = self.faces
        if self.pool.success_faces:
            scores = [self.pool.score(face) for face in self.faces]
        total = sum(scores)
        for position in self.dropped:
            total -= scores[position]
        return total

    def __str__(self) -> str:
        texts = [str(face) for face in self.shown or self.faces]
        for position in self.dropped:
            texts[position] = strike(plain(texts[position]))
        return f"{self.pool} [{', '.join(texts)}]"


@dataclass(slots=True)
class Result:
    roll: Roll
    total: int
    target: int | None  # the total of the roll's target, if the roll has a comparison
    throws: list[Throw]  # a throw for each pool, from left to right
    # For each `Group` in the roll, such as `{d6, d8}kh1`, the positions of the members that do not count.
    # The key is Python's `id(group)`, as two groups that are written alike can drop different members.
    dropped: dict[int, list[int]]

    @property
    def success(self) -> bool | None:
        """Whether the comparison held, or None if the roll has no comparison."""
        if self.target is None:
            return None
        return COMPARISONS[self.roll.comparison](self.total, self.target)

    @property
    def working(self) -> str:
        """The expression with each die's face, as in `2d6 [3, 4] + 1`."""
        return self._write_working(self.roll.expression, self.throws)

    @property
    def target_working(self) -> str:
        """The target with each die's face, or nothing if the roll has no comparison."""
        if self.roll.target is None:
            return ""
        throws_before = len(pools_in(self.roll.expression))
        return self._write_working(self.roll.target, self.throws[throws_before:])

    def _write_working(self, node: Node, throws: list[Throw]) -> str:
        throws_to_show = iter(throws)

        def write_leaf(leaf: Leaf) -> str:
            if not isinstance(leaf, Number):
                return str(next(throws_to_show))
            if leaf.name:
                return f"{leaf.value} ({leaf.name})"
            return str(leaf.value)

        return write(node, write_leaf, gap=" ", dropped=self.dropped)
