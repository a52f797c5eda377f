"""An item on a plain sheet. The sheet has no listed gear, so an item's `kind` stays empty."""

from collections.abc import Iterable

from pydantic import Field

from bot.core import limits
from bot.core.documents import Count, Note
from bot.core.items import Item, Trait, counted
from bot.core.text import plural


class PlainItem(Item):
    """Every figure is that of a single item, however many items the line holds."""

    slots: Count = 1
    uses: Count = 0  # when full; using an item that has no uses consumes the item
    used: int = Field(default=0, ge=0)  # how many of the uses are spent
    damage: str = Field(default="", max_length=limits.NAME)  # dice
    notes: Note = ""

    @property
    def uses_left(self) -> int:
        return self.uses - self.used

    def traits(self) -> list[Trait]:
        traits = []
        if self.damage:
            traits.append(Trait(key="damage", value=self.damage))
        if self.uses:
            left_unit = _unit(self.uses_left, "use")
            traits.append(Trait(key="uses left", value=str(self.uses_left), unit=left_unit, is_wear=True))
            traits.append(Trait(key="uses", value=str(self.uses), unit=f"{_unit(self.uses, 'use')} each"))
        traits.append(Trait(key="slots", value=str(self.slots), unit=_unit(self.slots, "slot")))
        if self.notes:
            traits.append(Trait(key="notes", value=f"“{self.notes}”"))
        return traits + super().traits()

    def describe(self, *, with_slots: bool = True) -> str:
        """The line as a sheet shows it: `Bow (d6, 2 slots)`, or `Torch ×2 (3/3 uses each)`."""
        figures = []
        if self.damage:
            figures.append(self.damage)
        if self.uses:
            figures.append(self._describe_uses())
        if with_slots and self.slots == 0:
            figures.append("no slot")
        if with_slots and self.slots > 1:
            figures.append(plural(self.slots * self.count, "slot"))
        for track in self.tracks:
            figures.append(f"{track.name} {track.figure}")

        name = counted(self.name, self.count)
        if not figures:
            return name
        return f"{name} ({', '.join(figures)})"

    def _describe_uses(self) -> str:
        uses = f"{self.uses_left}/{self.uses} uses"
        if self.count > 1:
            return f"{uses} each"
        return uses


def _unit(number: int, noun: str) -> str:
    if number == 1:
        return noun
    return f"{noun}s"


def total_uses_left(lines: Iterable[PlainItem]) -> int:
    return sum(line.uses_left * line.count for line in lines)


def emptiest_first(lines: Iterable[PlainItem]) -> list[PlainItem]:
    return sorted(lines, key=lambda line: line.uses_left)


def fullest_first(lines: Iterable[PlainItem]) -> list[PlainItem]:
    return sorted(lines, key=lambda line: line.uses_left, reverse=True)
