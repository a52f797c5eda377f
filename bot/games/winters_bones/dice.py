"""Rolls of plain dice, such as 3d6, which a card shows with their faces."""

from dataclasses import dataclass

from bot.core.dice.source import roll_dice
from bot.core.text import bold, faces
from bot.core.turn import Turn


@dataclass(frozen=True)
class PlainRoll:
    sides: int
    faces: list[int]

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def is_triple(self) -> bool:
        return len(self.faces) == 3 and len(set(self.faces)) == 1

    def __str__(self) -> str:
        if len(self.faces) == 1:
            return f"d{self.sides} {faces(self.faces)}"
        return f"{len(self.faces)}d{self.sides} {faces(self.faces)} = {bold(self.total)}"


def roll(turn: Turn, count: int, sides: int) -> PlainRoll:
    return PlainRoll(sides, roll_dice(turn.dice, count, sides))
