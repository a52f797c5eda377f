"""Sums that effects can change, such as armor or the limit of a load.

The effects import the rules of gear and of sheets, and those rules need these sums. To keep the imports from
running in a circle, this module does not import `effects/`: the game hands it the lookup as a `SumLookup`.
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
    """The part of the game that finds what effects add to a sum. `bonuses` has the same parameters."""

    find: Callable[[Turn, str, Holder], list[Bonus]]


def bonuses(turn: Turn, sum_name: str, holder: Holder) -> list[Bonus]:
    """What the effects of a sheet, or of the steading, add to a sum. `effects/triggers.py` names the sums."""
    return turn.game.part(SumLookup).find(turn, sum_name, holder)


def total_bonus(turn: Turn, sum_name: str, holder: Holder) -> int:
    """All that effects add to a sum, for a rule that does not show the causes."""
    return sum(amount for _, amount in bonuses(turn, sum_name, holder))
