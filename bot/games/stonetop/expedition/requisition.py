"""Requisition: roll +Fortunes to borrow the steading's assets.

On a 10+ the assets are taken. On a 7-9 somebody must be convinced first. A miss marks no XP, and the assets
can still be taken, for 1 Fortunes.
"""

import re
from collections.abc import Sequence

from bot.core import limits, names
from bot.core.card import Card
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, code, listing
from bot.core.turn import Turn
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.gear import item_names
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.rolled_move import Picked, RolledMove
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import AnyResult, Result
from bot.games.stonetop.scenes import Waiting
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading.assets import at_home, lend, on_loan
from bot.games.stonetop.steading.improvements import herd
from bot.games.stonetop.steading.stats import add_surplus, lose_fortunes
from bot.games.stonetop.steading_state import Loan, Steading

_JOINING_WORD = re.compile(r" (and|&|\+) ", re.IGNORECASE)  # as in `horses and a cart`
_LEADING_WORDS = re.compile(r"^((the|both|all|of) )+", re.IGNORECASE)  # as in `all of the horses`


def requisition(turn: Turn, who: Sheet, options: MoveOptions, asset: str, surplus: int = 0) -> Card:
    """`asset` names one or more assets, as typed.

    `surplus` is how much Surplus to take along as a stash, which feeds the group until it comes home.
    """
    steading = turn.campaign.one(Steading)
    loans = _read_loans(steading, asset, who.group)
    why_not = _why_unavailable(steading, loans, surplus)
    if why_not:
        raise Refusal(why_not)

    more_triggers = []
    if herd.is_half_or_less(steading, loans):  # the Herd of Horses has an effect on such a roll
        more_triggers.append("roll.half-the-herd")
    move = Requisition.throw(turn, who, MOVES["Requisition"], options, more_triggers=more_triggers)
    move.loans = loans
    move.surplus = surplus
    return move.begin(turn)


def _read_loans(steading: Steading, typed: str, group: str) -> list[Loan]:
    """Read a request such as `the horses and a cart`. A plural with no number means all that are at home."""
    if not item_names.exactly(typed, steading.assets):  # one asset's own name may have an `and` in it
        typed = _JOINING_WORD.sub(",", typed)

    hint = f"The GM adds an asset with {code('/steading set field:assets value:+name')}."
    wanted: dict[str, int] = {}
    for mark in item_names.read_marks(typed):
        name = _LEADING_WORDS.sub("", mark.name)
        asset = names.choose(name, steading.assets, "asset", hint)
        count = mark.count
        is_plural = name.lower().endswith("s") and not asset.endswith("s")
        if is_plural and count == 1:
            count = at_home(steading).get(asset, 1)
        wanted[asset] = wanted.get(asset, 0) + count
    if not wanted:
        raise Refusal(f"Name what to borrow. {code('/steading show')} lists the assets.")
    return [Loan(asset=asset, count=count, group=group) for asset, count in wanted.items()]


def _why_unavailable(steading: Steading, loans: list[Loan], surplus: int) -> str:
    """Why the steading cannot lend these assets and this Surplus now. Empty if nothing stands in the way."""
    for loan in loans:
        available = at_home(steading).get(loan.asset, 0)
        if loan.count > available:
            reason = f"{loan.asset}: {steading.name} has {available} at home, not {loan.count}."
            if on_loan(steading, loan.asset):
                reason += f" The rest is out until its {code('/home')}."
            return reason
    if not 0 <= surplus <= min(steading.surplus, limits.NUMBER):
        return f"{steading.name} has Surplus {steading.surplus}, so {surplus} cannot be loaded."
    return ""


class Requisition(RolledMove):
    kind = "stonetop.requisition"

    loans: list[Loan] = []  # what was asked for
    surplus: int = 0  # to be loaded as a stash

    def why_lapsed(self, turn: Turn) -> str:
        """An open pick also lapses if somebody else has taken the assets or the Surplus since the roll."""
        why_lapsed = super().why_lapsed(turn)
        if not why_lapsed and self.options(turn):
            return _why_unavailable(turn.campaign.one(Steading), self.loans, self.surplus)
        return why_lapsed

    def settle(self, turn: Turn) -> Sequence[Result]:
        if self.roll.tier is Tier.STRONG:
            return self._take_assets(turn)
        return []

    def options(self, turn: Turn) -> dict[str, str]:
        if self.roll.tier is Tier.WEAK:
            return self.open_picks({"convinced": "Convinced: take it", "leave": "Leave it"}, allowed=1)
        if self.roll.tier is Tier.MISS:
            return self.open_picks({"anyway": "Take it anyway", "leave": "Leave it"}, allowed=1)
        return {}

    def choose(self, turn: Turn, answer: Answer) -> Sequence[Result]:
        if answer.action == "leave":
            return []
        results = self._take_assets(turn)
        if answer.action == "anyway":
            results.append(lose_fortunes(turn, self._follow_ups))
        return results

    def _take_assets(self, turn: Turn) -> list[Result]:
        steading = turn.campaign.one(Steading)
        group = self.roller(turn).group
        waiting = Waiting(turn)  # another open Requisition may have asked for the same assets

        for loan in self.loans:
            lend(steading, Loan(asset=loan.asset, count=loan.count, group=group, fresh=True))
        results: list[Result] = [AssetsBorrowed()]
        if self.surplus:
            steading.stashes[group] = steading.stashes.get(group, 0) + self.surplus
            results.append(StashLoaded(surplus=add_surplus(steading, -self.surplus)))
        self._news.append(waiting.lapsed())
        return results

    def guidance(self, turn: Turn) -> list[str]:
        request = bold(listing(str(loan) for loan in self.loans))
        if self.surplus:
            request += f", loaded with {self.surplus} Surplus"
        return [request, *super().guidance(turn)]

    def describe_pick(self, turn: Turn, pick: Picked) -> list[str]:
        if pick.action == "leave":
            return ["Left at home."]
        return super().describe_pick(turn, pick)


class AssetsBorrowed(Result):
    kind = "assets borrowed"

    def words(self, turn: Turn) -> str:
        return f"Taken, until {code('/home')}."


class StashLoaded(Result):
    kind = "stash loaded"

    surplus: AnyResult  # how the steading's Surplus changed

    def words(self, turn: Turn) -> str:
        return f"{self.surplus.words(turn)}. With a stash, meals cost nothing and you can Outfit again."
