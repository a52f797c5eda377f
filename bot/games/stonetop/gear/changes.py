"""What a gear rule did, as facts that a prompt can store and word later. No fact holds a person's name."""

from typing import Annotated, Literal

from pydantic import Field

from bot.core.documents import Model
from bot.core.items import counted
from bot.core.text import change, dotted
from bot.games.stonetop.gear.load import BANDS, OVERLOADED


class AmmoMarked(Model):
    """The next ammo status of a weapon, or of its reserve, was marked."""

    type: Literal["ammo_marked"] = "ammo_marked"
    item_name: str
    before: str
    after: str

    def words(self) -> str:
        return change(f"{self.item_name}:", self.before, self.after)


class UsesSpent(Model):
    """Uses or hours of an item were spent. Food is told by `PackChanged` instead."""

    type: Literal["uses_spent"] = "uses_spent"
    item_name: str
    before: int
    after: int
    unit: Literal["use", "hour"] = "use"

    def words(self) -> str:
        figures = change(self.item_name, self.before, self.after)
        if self.after == 1:
            return f"{figures} {self.unit} left"
        return f"{figures} {self.unit}s left"


class KeptEmpty(Model):
    """A possession ran out of uses, and went among the things that are owned but not carried."""

    type: Literal["kept_empty"] = "kept_empty"
    item_name: str

    def words(self) -> str:
        return "Its uses are gone, though it is still theirs. More would take Make a Plan."


class CoinsBroken(Model):
    """Handfuls or purses were broken up to make change."""

    type: Literal["coins_broken"] = "coins_broken"
    larger_name: str
    larger_count: int
    smaller_name: str
    smaller_count: int

    def words(self) -> str:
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

    def by_label(self) -> dict[str, int | str]:
        return {
            "Supplies": self.supplies,
            "Provisions": self.provisions,
            "Undefined": self.undefined,
            "Undefined small": self.undefined_small,
            "Armor": self.armor,
            "Load": self.load_figure,
        }


class PackChanged(Model):
    """A sheet's food, undefined marks, armor and load, before and after a rule."""

    type: Literal["pack_changed"] = "pack_changed"
    before: PackFigures
    after: PackFigures

    def words(self) -> str:
        """Only the figures that differ. The text is empty if no figure differs."""
        before, after = self.before.by_label(), self.after.by_label()
        differing = [label for label in before if before[label] != after[label]]
        return dotted(*(change(label, before[label], after[label]) for label in differing))

    def words_or_load(self) -> str:
        """The figures that differ, or else the load as it stands."""
        return self.words() or f"Load {self.after.load_figure}"


class LoadWarning(Model):
    """The sheet carries more than a heavy load."""

    type: Literal["load_warning"] = "load_warning"

    def words(self, sheet_name: str = "") -> str:
        if sheet_name:
            return f"{sheet_name} is {OVERLOADED}: {BANDS[OVERLOADED]}."
        return f"{OVERLOADED.capitalize()}: {BANDS[OVERLOADED]}."


GearChange = Annotated[
    AmmoMarked | UsesSpent | KeptEmpty | CoinsBroken | PackChanged | LoadWarning, Field(discriminator="type")
]
