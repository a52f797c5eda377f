"""Requisition: +Fortunes to borrow the steading's assets. A miss marks no XP."""

import re

from bot.core import limits, names
from bot.core.card import Card
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, code, listing
from bot.core.turn import Turn
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.gear import item_names
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.rolled_move import RolledMove
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import Result, worded
from bot.games.stonetop.scenes import Waiting
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading.assets import at_home, lend, on_loan
from bot.games.stonetop.steading.improvements import herd
from bot.games.stonetop.steading.stats import add_surplus, lose_fortunes
from bot.games.stonetop.steading_state import Loan, Steading


def _loans(steading: Steading, typed: str, group: str) -> list[Loan]:
    """`the horses and a cart`: a plural with no number means all that there are."""
    hint = f"The GM adds an asset with {code('/steading set field:assets value:+name')}."
    whole = item_names.exactly(typed, steading.assets)
    wanted: dict[str, int] = {}
    for mark in item_names.read_marks(typed if whole else re.sub(r"(?i) (and|&|\+) ", ",", typed)):
        name = re.sub(r"(?i)^(?:(?:the|both|all|of) )+", "", mark.name)
        asset = names.choose(name, steading.assets, "asset", hint)
        all_of_them = mark.count == 1 and name.lower().endswith("s") and not asset.endswith("s")
        wanted[asset] = wanted.get(asset, 0) + (
            at_home(steading).get(asset, 1) if all_of_them else mark.count
        )
    if not wanted:
        raise Refusal(f"Name what to borrow. {code('/steading show')} lists the assets.")
    return [Loan(asset=asset, count=count, group=group) for asset, count in wanted.items()]


def _why_not(steading: Steading, loans: list[Loan], surplus: int) -> str:
    for loan in loans:
        if loan.count > (there := at_home(steading).get(loan.asset, 0)):
            out = f" The rest is out until its {code('/home')}." if on_loan(steading, loan.asset) else ""
            return f"{loan.asset}: {steading.name} has {there} at home, not {loan.count}.{out}"
    if not 0 <= surplus <= min(steading.surplus, limits.NUMBER):
        return f"{steading.name} has Surplus {steading.surplus}, so {surplus} cannot be loaded."
    return ""


def requisition(turn: Turn, who: Sheet, how: MoveOptions, asset: str, surplus: int = 0) -> Card:
    steading = turn.campaign.one(Steading)
    loans = _loans(steading, asset, who.group)
    if why_not := _why_not(steading, loans, surplus):
        raise Refusal(why_not)
    more_triggers = []
    if herd.is_half_or_less(steading, loans):
        more_triggers.append("roll.half-the-herd")
    roll = Requisition.throw(turn, who, MOVES["Requisition"], how, more_triggers=more_triggers)
    roll.loans, roll.surplus = loans, surplus
    return roll.begin(turn)


class Requisition(RolledMove):
    kind = "stonetop.requisition"

    loans: list[Loan] = []
    surplus: int = 0

    def why_lapsed(self, turn: Turn) -> str:
        taken = _why_not(turn.campaign.one(Steading), self.loans, self.surplus) if self.options(turn) else ""
        return super().why_lapsed(turn) or taken

    def guidance(self, turn: Turn) -> list[str]:
        load = f", loaded with {self.surplus} Surplus" if self.surplus else ""
        return [f"{bold(listing(map(str, self.loans)))}{load}", *super().guidance(turn)]

    def settle(self, turn: Turn) -> list[Result]:
        return worded(self._settle_in_words(turn))

    def _settle_in_words(self, turn: Turn) -> list[str]:
        return self._take(turn) if self.roll.tier is Tier.STRONG else []

    def options(self, turn: Turn) -> dict[str, str]:
        take = {Tier.WEAK: {"convinced": "Convinced: take it"}, Tier.MISS: {"anyway": "Take it anyway"}}
        offered = take.get(self.roll.tier)
        return self.open_picks(offered | {"leave": "Leave it"}, 1) if offered else {}

    def choose(self, turn: Turn, answer: Answer) -> list[Result]:
        return worded(self._choose_in_words(turn, answer))

    def _choose_in_words(self, turn: Turn, answer: Answer) -> list[str]:
        if answer.action == "leave":
            return ["Left at home."]
        return [
            *self._take(turn),
            lose_fortunes(turn, self._follow_ups).words(turn) if answer.action == "anyway" else "",
        ]

    def _take(self, turn: Turn) -> list[str]:
        steading, group, waiting = turn.campaign.one(Steading), self.roller(turn).group, Waiting(turn)
        for loan in self.loans:
            lend(steading, Loan(asset=loan.asset, count=loan.count, group=group, fresh=True))
        lines = [f"Taken, until {code('/home')}."]
        if self.surplus:
            steading.stashes[group] = steading.stashes.get(group, 0) + self.surplus
            lines.append(
                f"{add_surplus(steading, -self.surplus).words(turn)}. A stash: no counting meals, and you can re-Outfit."
            )
        self._news.append(waiting.lapsed())
        return lines
