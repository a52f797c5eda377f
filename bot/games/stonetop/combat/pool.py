"""Damage dice that remember their faces, so that advantage or another die can come after the roll."""

import re

from bot.core.dice.notation import Amount, modes_in, roll_amount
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
        return bool(_MAIN_DIE.match(self._given(0)[0]))

    @property
    def can_be_worse(self) -> bool:
        return self.takes_an_edge and self._given(0)[1] >= 0

    def _given(self, edge: int) -> tuple[str, int]:
        """The bare dice and their edge. They may have one of their own, as a foe's `d10 advantage` has."""
        bare, good, bad = modes_in(self.dice)
        if not ((good or bad) and _MAIN_DIE.match(bare)):
            return self.dice, edge
        return bare, (good or edge > 0) - (bad or edge < 0)

    def written(self, edge: int) -> str:
        return with_edge(*self._given(edge)) + "".join(f"+d{sides}" for sides in self.more)

    def roll(self, dice: Dice, edge: int) -> Amount:
        """Only the dice that are missing are rolled."""
        bare, net = self._given(edge)
        main = _MAIN_DIE.match(bare)
        mains = int(main[1] or 1) + bool(net) if main else 0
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
