"""The bookkeeping of a new season as its card tells it: the net change in Surplus, and whatever else changed.

A well-built steading has many yields and costs in one season. The card gives their sum, and the working gives
each of them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.core.text import bold, change
from bot.core.turn import Turn
from bot.games.stonetop.results import Result, in_lines, in_one_line
from bot.games.stonetop.steading.dues import WinterAte
from bot.games.stonetop.steading.improvements.each_season import UpkeepPaid
from bot.games.stonetop.steading.improvements.herd import HerdBred, HerdFed
from bot.games.stonetop.steading.improvements.yields import Yielded
from bot.games.stonetop.steading.new_season import FortunesReset, SummerYielded
from bot.games.stonetop.steading.stats import SurplusChanged

_MOST_ENTRIES_ON_THE_CARD = 2  # More entries than this wait behind Details.
_MOST_LINES_WHEN_SHORT = 2

_SurplusEntry = WinterAte | SummerYielded | Yielded | UpkeepPaid | HerdFed


@dataclass
class Ledger:
    """A season's bookkeeping, sorted into the parts of a card."""

    lines: list[str] = field(default_factory=list)
    working: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)

    @property
    def is_short(self) -> bool:
        """Whether the bookkeeping leaves room on the card for a line about the season itself."""
        return not self.details and len(self.lines) <= _MOST_LINES_WHEN_SHORT


def ledger_of(turn: Turn, bookkeeping: Sequence[Result]) -> Ledger:
    """Word the results of the one turn in which a season began."""
    entries = [result for result in bookkeeping if isinstance(result, _SurplusEntry | HerdBred)]
    surplus_changes = [result.surplus for result in bookkeeping if isinstance(result, _SurplusEntry)]

    ledger = Ledger()
    if surplus_changes:
        ledger.lines.append(_net_change(surplus_changes))
    for result in bookkeeping:
        ledger.lines += _other_changes(turn, result)
    if len(entries) <= _MOST_ENTRIES_ON_THE_CARD:
        ledger.working = [entry.working(turn) for entry in entries]
    else:
        ledger.details = in_lines(turn, bookkeeping)
    return ledger


def _net_change(changes: Sequence[SurplusChanged]) -> str:
    before = changes[0].before
    after = changes[-1].after
    if before == after:
        return bold(f"Surplus stays {after}")
    return bold(change("Surplus", before, after))


def _other_changes(turn: Turn, result: Result) -> list[str]:
    """The season card's lines for one step of the season, such as feeding the herd, without its Surplus."""
    if isinstance(result, HerdBred):
        return [in_one_line(turn, result.recounts)]
    if isinstance(result, HerdFed) and result.recounts:
        return [f"The herd went hungry: {in_one_line(turn, result.recounts)}"]
    if isinstance(result, _SurplusEntry):
        return []
    if isinstance(result, FortunesReset) and result.is_routine:
        return []
    return result.lines(turn)
