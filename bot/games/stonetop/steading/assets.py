"""The steading's assets: what is at home, what is out, and each group's stash."""

from bot.core.documents import MAIN
from bot.core.text import dotted
from bot.core.turn import Turn
from bot.games.stonetop.steading_state import Loan, Steading


def on_loan(steading: Steading, asset: str) -> int:
    return sum(loan.count for loan in steading.loans if loan.asset == asset)


def at_home(steading: Steading) -> dict[str, int]:
    """The assets that are there to borrow."""
    left = {name: count - on_loan(steading, name) for name, count in steading.assets.items()}
    return {name: count for name, count in left.items() if count > 0}


def lend(steading: Steading, new: Loan) -> None:
    """An asset has one line, however many times it is borrowed."""
    for loan in steading.loans:
        if loan.model_copy(update={"count": new.count}) == new:
            loan.count += new.count
            return
    steading.loans.append(new)


def bring_home(steading: Steading, group: str) -> None:
    """What a group has out is now for its homecoming to ask about."""
    loans, steading.loans = steading.loans, []
    for loan in loans:
        lend(steading, loan.model_copy(update={"fresh": loan.fresh and loan.group != group}))


def has_stash(turn: Turn, group: str) -> bool:
    return turn.campaign.one(Steading).stashes.get(group, 0) > 0


def loan_lines(steading: Steading, group: str | None = None) -> list[str]:
    """What is out, with every group or with one."""
    lines = []
    for name in dict.fromkeys([*(loan.group for loan in steading.loans), *steading.stashes]):
        out = ", ".join(str(loan) for loan in steading.loans if loan.group == name)
        stash = f"a stash of {steading.stashes[name]} Surplus" if steading.stashes.get(name) else ""
        if group in (None, name) and (out or stash):
            lines.append(f"Out with {'the party' if name == MAIN else name}: {dotted(out, stash)}")
    return lines
