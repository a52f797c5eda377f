"""The results of the rules of gear."""

from typing import Literal

from bot.core.documents import Model
from bot.core.items import counted
from bot.core.text import change, dotted
from bot.core.turn import Turn
from bot.games.stonetop.content.listed_gear import UNDEFINED, UNDEFINED_SMALL
from bot.games.stonetop.gear.load import BANDS, OVERLOADED
from bot.games.stonetop.gear.undefined_marks import undefined_label
from bot.games.stonetop.results import Result, name_of


class AmmoMarked(Result):
    """The next ammo status of a weapon, or of its reserve, was marked."""

    kind = "ammo marked"

    item_name: str
    before: str
    after: str

    def words(self, turn: Turn) -> str:
        return change(f"{self.item_name}:", self.before, self.after)


class UsesSpent(Result):
    """Uses or hours of an item were spent. Food is told by `PackChanged` instead."""

    kind = "uses spent"

    item_name: str
    before: int
    after: int
    unit: Literal["use", "hour"] = "use"

    def words(self, turn: Turn) -> str:
        figures = change(self.item_name, self.before, self.after)
        if self.after == 1:
            return f"{figures} {self.unit} left"
        return f"{figures} {self.unit}s left"


class KeptEmpty(Result):
    """A possession ran out of uses, and went among the things that are owned but not carried."""

    kind = "kept empty"

    item_name: str

    def words(self, turn: Turn) -> str:
        return "Its uses are gone, though it is still theirs. More would take Make a Plan."


class CoinsBroken(Result):
    """Handfuls or purses were broken up to make change."""

    kind = "coins broken"

    larger_name: str
    larger_count: int
    smaller_name: str
    smaller_count: int

    def words(self, turn: Turn) -> str:
        larger = counted(self.larger_name, self.larger_count)
        smaller = counted(self.smaller_name, self.smaller_count)
        return f"Change: {larger} → {smaller}"


class PackFigures(Model):
    """The sums of one sheet's inventory, at one moment."""

    supplies: int
    provisions: int
    undefined: int
    undefined_small: int
    armor: int
    load: int
    band: str

    @property
    def load_figure(self) -> str:
        return f"{self.load} ({self.band})"

    def by_label(self) -> dict[str, int]:
        """Every figure but the load."""
        return {
            "Supplies": self.supplies,
            "Provisions": self.provisions,
            undefined_label(UNDEFINED): self.undefined,
            undefined_label(UNDEFINED_SMALL): self.undefined_small,
            "Armor": self.armor,
        }


class PackChanged(Result):
    """A sheet's food, undefined marks, armor and load, before and after a rule."""

    kind = "pack changed"

    before: PackFigures
    after: PackFigures

    def words(self, turn: Turn) -> str:
        """Only the figures that differ. The text is empty if no figure differs."""
        before, after = self.before.by_label(), self.after.by_label()
        differing = [label for label in before if before[label] != after[label]]
        changes = [change(label, before[label], after[label]) for label in differing]
        return dotted(*changes, self._load_words())

    def _load_words(self) -> str:
        """`Load 4 → 5 (normal)`. The earlier band is named only if the band has changed."""
        if self.before.band != self.after.band:
            return change("Load", self.before.load_figure, self.after.load_figure)
        if self.before.load != self.after.load:
            return change("Load", self.before.load, self.after.load_figure)
        return ""


class LoadWarning(Result):
    """The sheet carries more than a heavy load."""

    kind = "load warning"

    who: str

    def words(self, turn: Turn) -> str:
        return f"{name_of(turn, self.who)} is {OVERLOADED}: {BANDS[OVERLOADED]}."
