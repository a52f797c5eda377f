"""Dice of one kind with their modifiers, such as `4d6kh3`, as data."""

from dataclasses import dataclass, field
from typing import Literal

from bot.core.dice.notation.faces import ENDLESS, NO_FACES, overlap, write_faces, write_low_faces

# A die is its number of sides, or "F" for a Fudge die, or "66" for two d6 that are read as tens and units.
DieKind = int | Literal["F", "66"]

# The ways to reroll, by their notation.
REROLL_ONCE = "ro"
REROLL_REPEATEDLY = "rr"

# The ways to explode, by their notation.
EXPLODE = "!"  # each explosion is a further die
COMPOUND = "!!"  # each explosion adds to the same die
PENETRATE = "!p"  # each explosion is a further die, worth 1 less than its face


@dataclass(frozen=True, slots=True)
class Selection:
    """A rule to keep or drop some dice or rolls, such as `kh3`."""

    action: Literal["keep", "drop"]
    end: Literal["highest", "lowest"]
    number: int

    def kept_ranks(self, thrown: int) -> range:
        """Return the ranks that count when so many values were thrown. The lowest value has rank 0."""
        if self.action == "keep":
            if self.end == "highest":
                return range(thrown - self.number, thrown)
            return range(self.number)
        if self.end == "highest":
            return range(thrown - self.number)
        return range(self.number, thrown)

    def __str__(self) -> str:
        """Write the initials and the number: "keep highest 3" is `kh3`."""
        return f"{self.action[0]}{self.end[0]}{self.number}"


@dataclass(frozen=True, slots=True)
class DicePool:
    """Dice of one kind. In order, they are rerolled, exploded, limited, selected, and added or counted."""

    count: int
    die: DieKind
    selection: Selection | None = None
    reroll: str = ""  # REROLL_ONCE or REROLL_REPEATEDLY
    reroll_faces: range = NO_FACES
    explosion: str = ""  # EXPLODE, COMPOUND or PENETRATE
    explosion_faces: range = NO_FACES
    minimum: int | None = None  # the least that each die is worth
    maximum: int | None = None
    success_faces: range = NO_FACES  # if there are any, successes are counted and the faces are not added
    failure_faces: range = NO_FACES
    notes: tuple[str, ...] = field(default=(), compare=False)  # how an unclear spelling was read

    @property
    def is_ordinary(self) -> bool:
        """Whether each die is thrown once and is worth its face."""
        return not (self.reroll or self.explosion or self.minimum or self.maximum or self.success_faces)

    @property
    def adds_dice(self) -> bool:
        """Whether each explosion is a further die."""
        return self.explosion in (EXPLODE, PENETRATE)

    @property
    def faces(self) -> range | list[int]:
        """Every face of one die, lowest first."""
        if self.die == "F":
            return range(-1, 2)
        if self.die == "66":
            return [number for number in range(11, 67) if 1 <= number % 10 <= 6]
        return range(1, self.die + 1)

    @property
    def final_faces(self) -> list[range]:
        """The runs of faces that a numbered die can be left showing after its rerolls.

        For `d6rr=3` the runs are 1 to 2 and 4 to 6. A die that is rerolled only once can show any face.
        """
        every_face = range(1, self.faces[-1] + 1)
        if self.reroll != REROLL_REPEATEDLY:
            return [every_face]
        below = overlap(every_face, range(-ENDLESS, self.reroll_faces.start))
        above = overlap(every_face, range(self.reroll_faces.stop, ENDLESS))
        return [run for run in (below, above) if run]

    def kept_ranks(self, thrown: int) -> range:
        """Return the ranks of the dice that count when so many were thrown. The lowest die has rank 0."""
        if self.selection is None:
            return range(thrown)
        return self.selection.kept_ranks(thrown)

    def limited(self, value: int) -> int:
        """Bring a die's value within the minimum and the maximum."""
        if self.minimum is not None:
            value = max(value, self.minimum)
        if self.maximum is not None:
            value = min(value, self.maximum)
        return value

    def score(self, value: int) -> int:
        """Return what a kept die adds to the total."""
        if not self.success_faces:
            return value
        if value in self.success_faces:
            return 1
        if value in self.failure_faces:
            return -1
        return 0

    def __str__(self) -> str:
        text = f"{self.count}d{self.die}"
        if self.die == "66":
            text = "d66"
        if self.reroll:
            text += self.reroll + write_low_faces(self.reroll_faces)
        if self.minimum:
            text += f"min{self.minimum}"
        if self.maximum:
            text += f"max{self.maximum}"
        if self.selection:
            text += str(self.selection)
        if self.explosion:
            text += self.explosion
            if self.explosion_faces.start != self.die:  # the top face goes without saying
                text += write_faces(self.explosion_faces)
        if self.success_faces:
            text += f"cs{write_faces(self.success_faces)}"
        if self.failure_faces:
            text += f"f{write_low_faces(self.failure_faces)}"
        return text
