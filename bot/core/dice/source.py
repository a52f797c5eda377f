"""Where every die comes from."""

import secrets
from typing import NamedTuple, Protocol


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """Roll one die, and return a number from 1 to `sides`."""


class _PastRoll(NamedTuple):
    sides: int
    face: int


class SystemDice:
    """Fair dice from the operating system's random source."""

    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1


class RecordedDice:
    """Dice that remember the sides and the face of each die that is rolled, for the journal."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.rolled: list[tuple[int, int]] = []

    def roll(self, sides: int) -> int:
        face = self._dice.roll(sides)
        self.rolled.append((sides, face))
        return face


class ReplayableDice:
    """Dice that can be wound back, so that a turn that starts again rolls what it rolled before."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._rolled: list[_PastRoll] = []
        self._position = 0  # of the next die to give out, in `_rolled`

    def roll(self, sides: int) -> int:
        if not self._can_replay(sides):
            # The turn has gone another way than before, so the later dice no longer apply.
            del self._rolled[self._position :]
            self._rolled.append(_PastRoll(sides, self._dice.roll(sides)))
        face = self._rolled[self._position].face
        self._position += 1
        return face

    def rewind(self) -> None:
        self._position = 0

    def _can_replay(self, sides: int) -> bool:
        if self._position == len(self._rolled):
            return False
        return self._rolled[self._position].sides == sides


def roll_dice(dice: Dice, count: int, sides: int) -> list[int]:
    return [dice.roll(sides) for _ in range(count)]
