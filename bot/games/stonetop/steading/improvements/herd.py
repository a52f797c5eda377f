"""The Herd of Horses. Its size is kept among the assets, where Requisition and `/steading set` find it."""

from bot.core import limits, names
from bot.core.dice.source import roll_dice
from bot.core.text import bold, change, code, dotted, faces
from bot.core.turn import Turn
from bot.games.stonetop.steading.stats import add_surplus, figure
from bot.games.stonetop.steading_state import Loan, Steading

HORSE, YEARLING, FOAL = "Horse", "Yearling", "Foal"
NEW_HERD = 12
FED_BY_ONE_SURPLUS = 6


def _lines(steading: Steading, age: str = HORSE) -> list[str]:
    """The assets that are of one age: `Draft horse` and `Herd of horses`, but not `Horse harness`."""
    return [name for name in steading.assets if names.same(names.fold(name).split()[-1], age)]


def horses(steading: Steading, age: str = HORSE) -> int:
    return sum(steading.assets[name] for name in _lines(steading, age))


def _recount(steading: Steading, age: str, count: int) -> str:
    """Put all of one age on one line of the assets."""
    before, count, lines = horses(steading, age), min(count, limits.NUMBER), _lines(steading, age)
    _merge(steading, lines, lines[0] if len(lines) == 1 else age, count)
    return change(f"{age}s", before, count) if before or count else ""


def _merge(steading: Steading, lines: list[str], name: str, count: int) -> None:
    merged = {name if old in lines else old: held for old, held in steading.assets.items()} | {name: count}
    steading.assets = {asset: held for asset, held in merged.items() if held}
    for loan in steading.loans:
        loan.asset = name if loan.asset in lines else loan.asset


def found(steading: Steading) -> str:
    """The herd takes the place of the draft pair, unless the table has counted it already."""
    if horses(steading) <= 2:
        _merge(steading, _lines(steading), HORSE, NEW_HERD)
    return f"The herd is {horses(steading)} horses. {code('/steading set field:assets')} changes that."


def is_half_or_less(steading: Steading, wanted: list[Loan]) -> bool:
    """Those that are out already count."""
    asked, out = (
        sum(loan.count for loan in loans if loan.asset in _lines(steading))
        for loans in (wanted, steading.loans)
    )
    return asked > 0 and 2 * (asked + out) <= horses(steading)


def lose(steading: Steading, lost: int) -> str:
    """Grown horses go first."""
    grown, young = horses(steading), horses(steading, YEARLING)
    return dotted(
        _recount(steading, HORSE, max(grown - lost, 0)),
        _recount(steading, YEARLING, max(young + grown - lost, 0)) if lost > grown else "",
    )


def breed(turn: Turn) -> str:
    """As summer begins, before Fortunes resets."""
    steading = turn.campaign.one(Steading)
    grown, yearlings, foals = (horses(steading, age) for age in (HORSE, YEARLING, FOAL))
    born, working = figure(turn, (1, 4), [("Fortunes", steading.fortunes)])
    return dotted(
        f"{bold('Herd of Horses')}: {working} born",
        _recount(steading, HORSE, grown + yearlings),
        _recount(steading, YEARLING, foals),
        _recount(steading, FOAL, born),
    )


def feed(turn: Turn) -> str:
    """As winter begins, once the people have eaten."""
    steading = turn.campaign.one(Steading)
    mouths = horses(steading) + horses(steading, YEARLING)
    need = mouths // FED_BY_ONE_SURPLUS
    short = min(need - steading.surplus, mouths, 100)
    eaten = dotted(f"{bold('Herd of Horses')}: {mouths} eat {need}", add_surplus(steading, -need).words(turn))
    if short <= 0:
        return eaten
    dice = roll_dice(turn.dice, short, 6)
    return dotted(eaten, bold(f"{short} short"), f"{short}d6 {faces(dice)} lost", lose(steading, sum(dice)))
