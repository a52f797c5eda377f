"""Finding out what a rule changed in the sums of an inventory."""

from bot.core.turn import Turn
from bot.games.stonetop.content.listed_gear import PROVISIONS, SUPPLIES
from bot.games.stonetop.gear import inventory, load
from bot.games.stonetop.gear.changes import LoadWarning, PackChanged, PackFigures
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Sheet


class PackWatch:
    """Make a watch before a rule changes a sheet's gear, and ask the watch afterwards what has changed."""

    def __init__(self, turn: Turn, who: Sheet) -> None:
        self._turn = turn
        self._who = who
        self._before = self._figures()

    def _figures(self) -> PackFigures:
        turn, who = self._turn, self._who
        return PackFigures(
            supplies=inventory.uses(who, SUPPLIES),
            provisions=inventory.uses(who, PROVISIONS),
            undefined=who.undefined,
            undefined_small=who.undefined_small,
            armor=inventory.armor(turn, who),
            load=load.total_load(turn, who),
            band=load.band(turn, who),
        )

    def change(self) -> PackChanged:
        """The figures before and now, whether or not they differ."""
        return PackChanged(before=self._before, after=self._figures())

    def changes(self) -> list[Result]:
        """The facts worth telling: the figures if any differs, and a warning if the sheet is overloaded."""
        change = self.change()
        facts: list[Result] = []
        if change.before != change.after:
            facts.append(change)
        if change.after.band == load.OVERLOADED:
            facts.append(LoadWarning(who=self._who.id))
        return facts

    def lines(self, *, named: bool = False) -> list[str]:
        """The changes in words, for a finished card. `named` starts the figures with the sheet's name."""
        return pack_change_lines(self._turn, self._who, self.change(), named=named)


def pack_change_lines(turn: Turn, who: Sheet, change: PackChanged, *, named: bool = False) -> list[str]:
    """The figures that changed, if any did, and a warning if the sheet has only now become overloaded."""
    figures = change.words(turn)
    if not figures:
        return []
    if named:
        figures = f"{who.name}: {figures}"
    if change.after.band == load.OVERLOADED and change.before.band != load.OVERLOADED:
        return [figures, LoadWarning(who=who.id).words(turn)]
    return [figures]


def load_warning(turn: Turn, who: Sheet) -> list[Result]:
    """A warning if the sheet is overloaded, and otherwise no facts."""
    if load.band(turn, who) == load.OVERLOADED:
        return [LoadWarning(who=who.id)]
    return []
