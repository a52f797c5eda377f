"""Damage dice that remember their faces, so that advantage or another die can be added after the roll."""

import re
from collections.abc import Sequence

from bot.core.dice.notation import Amount, modes_in, roll_amount
from bot.core.dice.source import Dice
from bot.core.documents import Model
from bot.core.refusal import Refusal

# The dice that start an expression, such as `2d6` in `2d6+1`. Advantage applies to these dice alone.
_MAIN_DICE = re.compile(r"^(?P<count>\d*)d(?P<sides>\d+)(?= *[+-]|$)", re.IGNORECASE)


class DamageDice(Model):
    """In these methods, `edge` is 1 for advantage, -1 for disadvantage, and 0 for neither."""

    dice: str  # an expression, which may have an edge of its own, as a foe's `d10 advantage` has
    main: list[int] = []  # the faces of the main dice so far
    rest: list[int] = []  # the faces of all the other dice

    @property
    def can_have_an_edge(self) -> bool:
        bare, _ = self._bare_dice_and_edge(0)
        return _MAIN_DICE.match(bare) is not None

    @property
    def can_be_worse(self) -> bool:
        """Whether disadvantage would change how the dice are rolled."""
        _, own_edge = self._bare_dice_and_edge(0)
        return self.can_have_an_edge and own_edge >= 0

    def expression(self, edge: int, extra_dice: Sequence[int] = ()) -> str:
        """The dice in full, such as `2d8kh1+1+d4`. With an edge, one more main die is rolled and dropped."""
        expression, edge = self._bare_dice_and_edge(edge)
        main = _MAIN_DICE.match(expression)
        if main and edge:
            count = int(main["count"] or 1)
            keep = "kh" if edge > 0 else "kl"
            expression = f"{count + 1}d{main['sides']}{keep}{count}{expression[main.end() :]}"
        for sides in extra_dice:
            expression += f"+d{sides}"
        return expression

    def roll(self, source: Dice | None, edge: int, extra_dice: Sequence[int] = ()) -> Amount:
        """The total and its working. Only the missing faces are rolled, and with no `source` none may be."""
        return roll_amount(self.expression(edge, extra_dice), _Replay(self, self._main_count(edge), source))

    def _main_count(self, edge: int) -> int:
        """How many main dice are rolled, counting the further die that an edge adds."""
        bare, edge = self._bare_dice_and_edge(edge)
        main = _MAIN_DICE.match(bare)
        if main is None:
            return 0
        return int(main["count"] or 1) + abs(edge)

    def _bare_dice_and_edge(self, edge: int) -> tuple[str, int]:
        """The dice without a word such as `advantage`, and the edge once that word is counted."""
        bare, has_advantage, has_disadvantage = modes_in(self.dice)
        if not (has_advantage or has_disadvantage) or not _MAIN_DICE.match(bare):
            return self.dice, edge
        has_advantage = has_advantage or edge > 0
        has_disadvantage = has_disadvantage or edge < 0
        return bare, int(has_advantage) - int(has_disadvantage)


class _Replay:
    """Dice that fall as they fell before. A face that is missing is rolled, and is remembered too."""

    def __init__(self, remembered: DamageDice, main_count: int, source: Dice | None) -> None:
        self._remembered = remembered
        self._main_count = main_count
        self._source = source
        self._rolled = 0

    def roll(self, sides: int) -> int:
        if self._rolled < self._main_count:
            faces, index = self._remembered.main, self._rolled
        else:
            faces, index = self._remembered.rest, self._rolled - self._main_count
        self._rolled += 1
        if index == len(faces):
            if self._source is None:
                raise Refusal("The record of that roll is damaged, so roll it again.")
            faces.append(self._source.roll(sides))
        return faces[index]
