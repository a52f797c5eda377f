"""Sums that effects can change, such as armor or the limit of a load.

Effects act on gear and on sheets, and gear and sheets ask for these sums. So that imports run one way, the
game hands the lookup in `effects/` to this module as one of its parts.
"""

from collections.abc import Callable
from dataclasses import dataclass

from bot.core.turn import Turn
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading_state import Steading

Holder = Sheet | Steading
Bonus = tuple[str, int]  # a cause, and what it adds


@dataclass(frozen=True)
class SumLookup:
    find: Callable[[Turn, str, Holder], list[Bonus]]


def bonuses(turn: Turn, sum_name: str, holder: Holder) -> list[Bonus]:
    """What the effects of a sheet, or of the steading, add to a sum. `effects/triggers.py` names the sums."""
    return turn.game.part(SumLookup).find(turn, sum_name, holder)


def total_bonus(turn: Turn, sum_name: str, holder: Holder) -> int:
    return sum(amount for _, amount in bonuses(turn, sum_name, holder))
