"""A rolled amount in a form that a prompt can store: the dice that were asked for, and how they fell."""

from collections.abc import Sequence

from bot.core.dice.notation import Amount, roll_amount
from bot.core.dice.source import Dice, RecordedDice
from bot.core.documents import Model
from bot.core.refusal import Refusal


class KeptRoll(Model):
    """A roll that a prompt has stored, from which the card can show the dice again."""

    dice: str  # an expression such as `2d6+1`, or a plain number
    faces: list[int] = []  # in the order in which they were rolled

    @classmethod
    def roll(cls, expression: str, dice: Dice) -> "KeptRoll":
        """Roll an expression, and keep the faces that came up."""
        recorded = RecordedDice(dice)
        roll_amount(expression, recorded)
        return cls(dice=expression, faces=[face for _sides, face in recorded.rolled])

    @property
    def amount(self) -> Amount:
        """The total and its working, which are worked out again from the stored faces."""
        return roll_amount(self.dice, _StoredFaces(self.faces))


class _StoredFaces:
    """Dice that fall as they fell before."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = list(faces)

    def roll(self, sides: int) -> int:
        if not self._faces or not 1 <= self._faces[0] <= sides:
            raise Refusal("The record of that roll is damaged, so roll it again.")
        return self._faces.pop(0)
