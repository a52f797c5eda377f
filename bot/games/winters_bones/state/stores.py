"""The goods that the party has left in settlements."""

from typing import Self

from pydantic import Field, model_validator

from bot.core import item_labels, items, limits
from bot.core.documents import Count, Document
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.games.winters_bones.state.hexes import HexName
from bot.games.winters_bones.state.item import Item

MOST_STORED_LINES = 300  # in all the stores together; a line is one stack of like items


class StoredItem(Item):
    """A line of a store. The items keep their id and figures while they are stored."""

    hex: HexName

    @model_validator(mode="after")
    def _fits_in_a_slot(self) -> Self:
        """Replace the check on a carried resource, because a store has no slots."""
        return self

    def as_carried(self) -> Item:
        return Item.model_validate(self.model_dump(exclude={"hex"}))


class Stores(Document):
    kind = "winters-bones.stores"

    goods: list[StoredItem] = Field(default=[], max_length=MOST_STORED_LINES)
    # The supplies and the waxbits in each store, by the store's hex. A count of 0 is left out.
    supplies: dict[HexName, Count] = {}
    waxbits: dict[HexName, Count] = {}

    @property
    def hexes(self) -> list[str]:
        """The hexes in which anything is stored."""
        return sorted({line.hex for line in self.goods} | set(self.supplies) | set(self.waxbits))

    def items_at(self, hex_name: str) -> list[StoredItem]:
        return [line for line in self.goods if line.hex == hex_name]

    def contents(self, hex_name: str) -> dict[str, int]:
        """How many of each thing a store holds, by the thing's label."""
        counts = {}
        for label, lines in item_labels.by_label(self.items_at(hex_name)).items():
            counts[label] = items.total_count(lines)
        if hex_name in self.supplies:
            counts["Supplies"] = self.supplies[hex_name]
        if hex_name in self.waxbits:
            counts["Waxbits"] = self.waxbits[hex_name]
        return counts

    def put(self, hex_name: str, item: Item) -> StoredItem:
        """Put an item in a store, and return the line that now holds the item."""
        arriving = StoredItem(hex=hex_name, **item.model_dump())
        for line in self.goods:
            if line.stacks_with(arriving) and line.count + arriving.count <= limits.NUMBER:
                line.count += arriving.count
                return line
        if len(self.goods) >= MOST_STORED_LINES:
            raise Refusal(
                f"The stores hold {MOST_STORED_LINES} lines between them. "
                f"Make room with {code('/item take')}."
            )
        # No two lines may share an id, even in different stores.
        if any(line.id == arriving.id for line in self.goods):
            arriving.id = items.new_item_id()
        self.goods.append(arriving)
        return arriving

    def move_all_to(self, hex_name: str) -> None:
        """Gather every store into one hex, as when a new map replaces the settlements."""
        for line in self.goods:
            line.hex = hex_name
        items.restack(self.goods)
        if self.supplies:
            self.supplies = {hex_name: min(sum(self.supplies.values()), limits.NUMBER)}
        if self.waxbits:
            self.waxbits = {hex_name: min(sum(self.waxbits.values()), limits.NUMBER)}
