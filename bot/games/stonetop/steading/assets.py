"""The steading's assets: what is at home, what is out, and each group's stash.

A stash is Surplus that a group has taken along, and that feeds the group on the road.
"""

from bot.core.documents import MAIN
from bot.core.text import dotted
from bot.games.stonetop.steading_state import Loan, Steading


def on_loan(steading: Steading, asset: str) -> int:
    """How many of an asset are out, with all groups together."""
    return sum(loan.count for loan in steading.loans if loan.asset == asset)


def at_home(steading: Steading) -> dict[str, int]:
    """How many of each asset are there to borrow. An asset with none left is not listed."""
    available = {}
    for asset, owned in steading.assets.items():
        left = owned - on_loan(steading, asset)
        if left > 0:
            available[asset] = left
    return available


def lend(steading: Steading, new_loan: Loan) -> None:
    """Record a loan. If an earlier loan differs only in its count, the two become one."""
    for loan in steading.loans:
        if (loan.asset, loan.group, loan.fresh) == (new_loan.asset, new_loan.group, new_loan.fresh):
            loan.count += new_loan.count
            return
    steading.loans.append(new_loan)


def bring_home(steading: Steading, group: str) -> None:
    """Mark a group's loans as no longer fresh, so that the group's homecoming asks what became of them."""
    # The loans are all recorded again, so that `lend` merges any that are now alike.
    loans = [loan.model_copy() for loan in steading.loans]
    steading.loans = []
    for loan in loans:
        if loan.group == group:
            loan.fresh = False
        lend(steading, loan)


def loan_lines(steading: Steading, group: str | None = None) -> list[str]:
    """A line for each group that has assets or a stash out. Naming a group leaves out the other groups."""
    if group is None:
        groups = [loan.group for loan in steading.loans] + list(steading.stashes)
    else:
        groups = [group]

    lines = []
    for name in dict.fromkeys(groups):
        what_is_out = _what_is_out(steading, name)
        if not what_is_out:
            continue
        if name == MAIN:
            lines.append(f"Out with the party: {what_is_out}")
        else:
            lines.append(f"Out with {name}: {what_is_out}")
    return lines


def _what_is_out(steading: Steading, group: str) -> str:
    loans = ", ".join(str(loan) for loan in steading.loans if loan.group == group)
    if steading.has_stash(group):
        return dotted(loans, f"a stash of {steading.stashes[group]} Surplus")
    return loans
