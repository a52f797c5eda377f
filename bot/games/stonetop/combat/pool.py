"""Damage dice that remember their faces, so that advantage or another die can come after the roll."""

import re

from bot.core.dice.notation import Amount, roll_amount
from bot.core.dice.source import Dice
from bot.core.documents import Model

_MAIN_DIE = re.compile(r"^(\d*)d(\d+)(?= *[+-]|$)", re.IGNORECASE)


def with_edge(dice: str, edge: int) -> str:
    """Advantage rolls the main die twice; everything else is added afterwards."""
    if not edge:
        return dice
    keep = "kh" if edge > 0 else "kl"
    return _MAIN_DIE.sub(lambda main: f"{int(main[1] or 1) + 1}d{main[2]}{keep}{main[1] or 1}", dice)


class Pool(Model):
    dice: str
    more: list[int] = []  # the sides of each further die
    main: list[int] = []  # the faces so far
    rest: list[int] = []

    @property
    def takes_an_edge(self) -> bool:
        return bool(_MAIN_DIE.match(self.dice))

    def written(self, edge: int) -> str:
        return with_edge(self.dice, edge) + "".join(f"+d{sides}" for sides in self.more)

    def roll(self, dice: Dice, edge: int) -> Amount:
        """Only the dice that are missing are rolled."""
        main = _MAIN_DIE.match(self.dice)
        mains = int(main[1] or 1) + bool(edge) if main else 0
        return roll_amount(self.written(edge), _Replay(self, mains, dice))


class _Replay:
    def __init__(self, pool: Pool, mains: int, dice: Dice) -> None:
        self._pool, self._mains, self._dice = pool, mains, dice
        self._rolled = 0

    def roll(self, sides: int) -> int:
        is_main = self._rolled < self._mains
        faces, at = (
            (self._pool.main, self._rolled) if is_main else (self._pool.rest, self._rolled - self._mains)
        )
        self._rolled += 1
        if at == len(faces):
            faces.append(self._dice.roll(sides))
        return faces[at]
