"""An item in a mouse's pack."""

from typing import Self, TypeVar

from pydantic import Field, model_validator

from bot.core import items, limits
from bot.core.documents import Count
from bot.core.items import Trait

TENT = "tent"  # the kind of item that shelters a camp
# The kinds of item that can spare a group the Pathfinding save.
SNOWSHOES = "snowshoes"
ROPE = "rope"
GLIDER = "glider"
MOST_OF_A_RESOURCE = 20  # the most of one resource that a mouse can carry, all in one slot
MOST_SLOTS = 99  # that a player can give to one item


class Item(items.Item):
    """A line of a pack: some items that are all alike. Whole items and broken items are on separate lines."""

    count: int = Field(default=1, ge=1, le=limits.NUMBER)
    broken: bool = False
    slots: Count = 1  # for each item, or for all of a resource
    adds_slots: Count = 0  # the slots that a bag gives to the mouse that carries it
    # A resource is gathered from a Gift, which a summer brings to the land. This field has the Gift's name,
    # and is empty for any other item.
    resource: str = Field(default="", max_length=limits.NAME)
    consumed: bool = False  # using the item uses it up
    breaks: bool = True  # using the item rolls for breakage
    damage: str = Field(default="", max_length=limits.NAME)  # a weapon's dice
    birthright: bool = False  # a mouse starts with the item, so the first of its kind takes no slot
    treasure: bool | None = None  # None until somebody has said whether the item is treasure

    @model_validator(mode="after")
    def _fits_in_a_slot(self) -> Self:
        if self.resource and self.count > MOST_OF_A_RESOURCE:
            raise ValueError(f"a mouse carries at most {MOST_OF_A_RESOURCE} of a resource")
        return self

    @property
    def is_tent(self) -> bool:
        return self.kind == TENT

    @property
    def is_unidentified(self) -> bool:
        """Whether the item might be treasure. Listed gear and resources are not, unless somebody says so."""
        return self.treasure is None and not self.kind and not self.resource

    def traits(self) -> list[Trait]:
        traits = []
        if self.damage:
            traits.append(Trait(key="damage", value=self.damage))
        if self.treasure is True:
            traits.append(Trait(key="treasure", value="treasure"))
        if self.treasure is False:
            traits.append(Trait(key="treasure", value="not treasure"))
        traits += super().traits()
        if self.resource:
            traits.append(Trait(key="resource", value=self.resource, label="resource"))
        traits.append(Trait(key="slots", value=str(self.slots), label="slots"))
        if self.adds_slots:
            traits.append(Trait(key="adds slots", value=str(self.adds_slots), label="adds", unit="slots"))
        if self.consumed:
            traits.append(Trait(key="consumed", value="consumed"))
        if not self.breaks:
            traits.append(Trait(key="unbreakable", value="unbreakable"))
        if self.birthright:
            traits.append(Trait(key="birthright", value="slotless"))
        if self.broken:
            traits.append(Trait(key="broken", value="broken", is_wear=True))
        return traits


Line = TypeVar("Line", bound=Item)  # a line of a pack, or of a store


def whole_lines(lines: list[Line]) -> list[Line]:
    return [line for line in lines if not line.broken]


def broken_lines(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.broken]


def count_whole(lines: list[Item]) -> int:
    return items.total_count(whole_lines(lines))


def count_broken(lines: list[Item]) -> int:
    return items.total_count(broken_lines(lines))


def describe_states(lines: list[Item]) -> str:
    """`broken`, `whole`, or `1 whole, 2 broken`."""
    if not broken_lines(lines):
        return "whole"
    if not whole_lines(lines):
        return "broken"
    return f"{count_whole(lines)} whole, {count_broken(lines)} broken"
