"""Where every die comes from."""

import secrets
from typing import Protocol


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """One die: a number from 1 to `sides`."""


class SystemDice:
    """Fair dice from the operating system's random source."""

    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1


class RecordedDice:
    """Dice that remember each (sides, face), for the journal."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.rolled: list[tuple[int, int]] = []

    def roll(self, sides: int) -> int:
        face = self._dice.roll(sides)
        self.rolled.append((sides, face))
        return face


class SameDice:
    """Dice that can be wound back, so that a turn that starts again rolls what it rolled before."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._rolled: list[tuple[int, int]] = []
        self._at = 0

    def roll(self, sides: int) -> int:
        if self._at == len(self._rolled) or self._rolled[self._at][0] != sides:
            self._rolled[self._at :] = [(sides, self._dice.roll(sides))]
        self._at += 1
        return self._rolled[self._at - 1][1]

    def rewind(self) -> None:
        self._at = 0


def roll_dice(dice: Dice, count: int, sides: int) -> list[int]:
    return [dice.roll(sides) for _ in range(count)]
