"""What improvements bring in as a season begins."""

from bot.core.text import bold, signed
from bot.core.turn import Turn
from bot.games.stonetop.effects.effect import ApplicableEffect, Situation
from bot.games.stonetop.effects.lookup import applicable_effects, tally_of
from bot.games.stonetop.effects.tallies import Sum
from bot.games.stonetop.outcomes import Band
from bot.games.stonetop.results import Result
from bot.games.stonetop.steading.improvements import herd
from bot.games.stonetop.steading.stats import SurplusChanged, add_surplus
from bot.games.stonetop.steading_state import HERD, Steading


class Yielded(Result):
    kind = "improvement yielded"

    cause: str  # the improvement's name
    surplus: SurplusChanged

    def words(self, turn: Turn) -> str:
        return f"{bold(self.cause)}: {self.surplus.words(turn)}"

    def working(self, turn: Turn) -> str:
        return f"{self.cause}: {signed(self.surplus.after - self.surplus.before)} Surplus"


def add_yield(turn: Turn, cause: str, amount: int) -> Yielded:
    return Yielded(cause=cause, surplus=add_surplus(turn.campaign.one(Steading), amount))


def gather_sure_yields(turn: Turn) -> list[Result]:
    """Add the Surplus and the foals that come whatever the outcome of Seasons Change."""
    steading = turn.campaign.one(Steading)
    results: list[Result] = []
    for applicable in _yield_effects(turn, band=None):
        amount = applicable.modify(turn, Sum()).bonus
        results.append(add_yield(turn, applicable.effect.cause, amount))
    if steading.season == "summer" and steading.has(HERD):
        results.append(herd.breed(turn))
    return results


def yields_for_outcome(turn: Turn, band: Band) -> dict[str, int]:
    """The Surplus that this outcome of Seasons Change earns, by cause. The caller adds the Surplus."""
    earned = [applicable for applicable in _yield_effects(turn, band) if applicable.effect.depends_on_result]
    return dict(tally_of(turn, earned, Sum()).parts)


def _yield_effects(turn: Turn, band: Band | None) -> list[ApplicableEffect]:
    """The effects that add Surplus this season. With no `band`, only those that hold for any outcome."""
    season = turn.campaign.one(Steading).season
    return applicable_effects(turn, [f"yield.{season}"], Situation(None, band=band))
