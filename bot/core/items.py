"""Items: what every game's inventory is made of, and how its lines stack and split.

A line is one entry of an inventory: a single item, or a stack of items that are exactly alike.
A rule looks at an item's `kind` and figures, and never at its `name`. `item_labels.py` finds the item that
typed text means.
"""

import hashlib
import secrets
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from pydantic import Field, model_validator

from bot.core import limits, names
from bot.core.documents import Character, Count, Counter, Model, Name
from bot.core.refusal import Refusal
from bot.core.text import code

CARRIED = "carried"  # the place of a sheet's main list of items
MOST_TRACKS = 10  # on one item

_ID_LENGTH = 12


def new_item_id() -> str:
    """A random id, in which each byte is two hexadecimal digits."""
    return secrets.token_hex(_ID_LENGTH // 2)


def kind_id(listed_name: str) -> str:
    """The id of the gear that is listed under a name: `Bow & arrows` is `bow-and-arrows`."""
    return names.fold(listed_name).replace(" ", "-")


@dataclass(frozen=True)
class Trait:
    """One thing that can be said of an item, such as `d6`, `broken`, `load 2` or `3 uses`."""

    key: str  # never shown; undo compares the traits that have the same key
    value: str
    label: str = ""  # stands before the value
    unit: str = ""  # stands after the value
    is_wear: bool = False  # uses left or the like, which do not make an item a different thing

    def __str__(self) -> str:
        return f"{self.label} {self.value} {self.unit}".strip()


class Item(Model):
    """One line of an inventory. Each game adds its own figures, and lists them in `traits`."""

    id: str = Field(default_factory=new_item_id, min_length=1, max_length=_ID_LENGTH)
    kind: str = Field(default="", max_length=limits.NOTE)  # the id of the listed gear that the item counts as
    name: Name
    count: Count = 1
    tracks: list[Counter] = Field(default=[], max_length=MOST_TRACKS)

    @property
    def identity(self) -> str:
        return self.id

    def field_that_blocks_undo(self, after: Self) -> str | None:
        """Return `count` if this stack has grown since the change that left the stack as `after`.

        Undo changes a whole line, and so would also change the items that joined the stack later.
        """
        if self.count > after.count:
            return "count"
        return None

    @property
    def can_stack(self) -> bool:
        """Whether several of this item may share a line."""
        return True

    def traits(self) -> list[Trait]:
        """Every figure that a player can see. Traits tell namesakes apart, and word what an undo did."""
        traits = []
        if self.kind:
            traits.append(Trait(key="kind", value=self.kind.replace("-", " "), label="counts as"))
        for track in self.tracks:
            traits.append(Trait(key=f"track {track.name}", value=track.figure, label=track.name))
        return traits

    def stacks_with(self, other: "Item") -> bool:
        """Whether the two lines are equal in everything but their ids and counts."""
        if not self.can_stack or self.name != other.name:
            return False
        ignored = {"id", "count"}
        return self.model_dump(exclude=ignored) == other.model_dump(exclude=ignored)

    def fresh_copy(self, count: int | None = None) -> Self:
        """Another item like this item, with an id of its own."""
        copy = self.model_copy(deep=True)
        copy.id = new_item_id()
        if count is not None:
            copy.count = count
        return copy

    def split_off(self, count: int) -> Self:
        """Take part of this stack away as a new line, which is not yet in any list."""
        self.count -= count
        return self.fresh_copy(count)


AnyItem = TypeVar("AnyItem", bound=Item)


class Carrier(Character):
    """A sheet that holds items. No two of its items have the same id."""

    @property
    def item_lists(self) -> dict[str, list[Any]]:
        """The sheet's lists themselves, not copies, by the name of each place. `CARRIED` comes first."""
        raise NotImplementedError

    @property
    def all_items(self) -> list[Any]:
        """Every line in any of the sheet's lists."""
        all_lines = []
        for lines in self.item_lists.values():
            all_lines += lines
        return all_lines

    def stow(self, lines: list[AnyItem], item: AnyItem) -> AnyItem:
        """Put an item into one of this sheet's lists, and return the line that now holds the item.

        The item joins a stack if it can. Otherwise the item itself becomes a line, and keeps its id.
        """
        for line in lines:
            if line.stacks_with(item):
                line.count += item.count
                return line
        if len(lines) >= limits.ITEMS:
            raise Refusal(f"An inventory holds {limits.ITEMS} lines. Make room with {code('/item drop')}.")
        if any(held.id == item.id for held in self.all_items):
            item.id = new_item_id()
        lines.append(item)
        return item

    def list_holding(self, item: AnyItem) -> list[AnyItem]:
        """Which of this sheet's lists holds an item."""
        for lines in self.item_lists.values():
            if any(line is item for line in lines):
                return lines
        raise LookupError(f"The item {item.id} is not on the sheet {self.id}.")

    @model_validator(mode="after")
    def _has_distinct_item_ids(self) -> Self:
        self.separate_item_ids()
        return self

    def separate_item_ids(self) -> None:
        """Give another id to any item that repeats an id, as an item in an edited export may.

        The new id is derived, so that the same stored sheet always loads alike.
        """
        used_ids: set[str] = set()
        for item in self.all_items:
            while item.id in used_ids:
                item.id = _hashed(item.id, len(used_ids))
            used_ids.add(item.id)


def take(lines: list[AnyItem], sources: Iterable[AnyItem], count: int) -> list[AnyItem]:
    """Take up to `count` items out of a list, drawing on each of the `sources` among its lines in turn.

    A line that is taken whole keeps its id. A part of a stack gets a new id.
    """
    taken = []
    for line in list(sources):
        if count <= 0:
            break
        if count < line.count:
            part = line.split_off(count)
        else:
            part = line
            remove_line(lines, line)
        taken.append(part)
        count -= part.count
    return taken


def with_ids(lines: Iterable[AnyItem], ids: Collection[str]) -> list[AnyItem]:
    """The lines that have these ids. Refuses if no such line is left."""
    found = [line for line in lines if line.id in ids]
    if not found:
        raise Refusal(f"That item is no longer there. {code('/inventory')} shows what is.")
    return found


def remove_line(lines: list[AnyItem], item: AnyItem) -> None:
    """Remove this very line from a list, and leave any other line that is equal to it."""
    lines[:] = [line for line in lines if line is not item]


def split_in_place(lines: list[AnyItem], item: AnyItem, count: int) -> AnyItem:
    """A line that holds only `count` items of a stack, so that the rest of the stack can stay unchanged.

    If the stack has to be split, the new line follows the stack in the list.
    """
    if count >= item.count:
        return item
    part = item.split_off(count)
    lines.insert(lines.index(item) + 1, part)
    return part


def restack(lines: list[AnyItem]) -> None:
    """Merge the lines that have become alike. The first line of each stack keeps its id."""
    stacks: list[AnyItem] = []
    for line in lines:
        stack = _stack_with_room_for(line, stacks)
        if stack is None:
            stacks.append(line)
        else:
            stack.count += line.count
    lines[:] = stacks


def _stack_with_room_for(line: Item, stacks: list[AnyItem]) -> AnyItem | None:
    for stack in stacks:
        if stack.stacks_with(line) and stack.count + line.count <= limits.NUMBER:
            return stack
    return None


def counted(name: str, count: int) -> str:
    """`Rope`, or `Rope ×2`."""
    if count == 1:
        return name
    return f"{name} ×{count}"


def total_count(lines: Iterable[Item]) -> int:
    """How many items some lines hold between them."""
    return sum(line.count for line in lines)


def derive_ids(sheet_id: str, list_name: str, stored_items: Iterable[dict[str, Any]]) -> None:
    """Give an id to each item of a list that was stored before items had ids.

    The same item also stands in old undo images, and must get the same id there, so no chance is used. The
    id is a hash, so that it does not contain the sheet's id. Otherwise, after the item was given away,
    erasure could take the item's id for a reference to the first sheet.
    """
    lines_so_far: dict[str, int] = {}  # by name
    for stored in stored_items:
        name = stored["name"]
        earlier_namesakes = lines_so_far.get(name, 0)
        lines_so_far[name] = earlier_namesakes + 1
        stored["id"] = _hashed(sheet_id, list_name, name, earlier_namesakes)


def _hashed(*parts: str | int) -> str:
    text = "\n".join(str(part) for part in parts)
    return hashlib.sha256(text.encode()).hexdigest()[:_ID_LENGTH]
