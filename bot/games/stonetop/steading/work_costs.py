"""Paying for one Pull Together on a checklist's step."""

from bot.core.card import Card
from bot.core.refusal import Refusal
from bot.core.text import bold, code
from bot.core.turn import Turn
from bot.games.stonetop.checklists.steps import Work
from bot.games.stonetop.results import AnyResult, Result, in_one_line
from bot.games.stonetop.state import half_of
from bot.games.stonetop.steading.stats import add_surplus, lose_fortunes
from bot.games.stonetop.steading_state import Steading


class WorkPaidFor(Result):
    kind = "work paid for"

    costs: list[AnyResult]

    def words(self, turn: Turn) -> str:
        return in_one_line(turn, self.costs)


class HorsesHelped(Result):
    kind = "horses helped"

    has_half_over: bool

    def words(self, turn: Turn) -> str:
        halved = f"{bold('Herd of Horses')}: half the time and cost"
        if self.has_half_over:
            return f"{halved}, with half a Surplus over for the next job."
        return f"{halved}."


def pay_for_work(turn: Turn, work: Work, follow_ups: list[Card], *, with_horses: bool) -> list[Result]:
    """Take the work's Surplus and Fortunes. Refuses if the steading has too little Surplus."""
    steading = turn.campaign.one(Steading)
    surplus = work.surplus
    if with_horses:
        surplus = _halve_the_cost(steading, work.surplus)
    if surplus > steading.surplus:
        raise Refusal(
            f"That work costs {surplus} Surplus, and {steading.name} has {steading.surplus}. "
            f"Buy some with {code('/trade item:Surplus')}, or wait for a better season."
        )

    costs: list[Result] = []
    if work.surplus:
        costs.append(add_surplus(steading, -surplus))
    for _ in range(work.fortunes):
        costs.append(lose_fortunes(turn, follow_ups))

    results: list[Result] = []
    if costs:
        results.append(WorkPaidFor(costs=costs))
    if with_horses:
        results.append(HorsesHelped(has_half_over=steading.half_paid))
    return results


def _halve_the_cost(steading: Steading, full_cost: int) -> int:
    """The Surplus to pay now. An odd half is rounded up, and what is over counts toward the next job."""
    halves_owed = full_cost  # at half price, each Surplus of the full cost is half a Surplus to pay
    if steading.half_paid:
        halves_owed -= 1
    steading.half_paid = halves_owed % 2 == 1
    return half_of(halves_owed)
