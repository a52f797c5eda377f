"""What a Stonetop campaign keeps of gear: the items on a sheet, and the gear that a player asked for."""

from typing import Annotated, Literal, Self

from pydantic import Field

from bot.core import items
from bot.core.documents import Count, Model, Name, Note
from bot.core.items import Trait
from bot.games.stonetop.arcana_state import Progress

MAX_LOAD = 20  # of one item
MAX_WORDS = 40  # tags, moves or assets in one list
AMMO_FULL = "full"  # the status of ammo with nothing marked

Words = Annotated[list[Name], Field(max_length=MAX_WORDS)]
Load = Annotated[int, Field(ge=0, le=MAX_LOAD)]


class Item(items.Item):
    """One line of an inventory. `gear/kinds.py` says what the item counts as."""

    load: Load = 0  # of each; 0 is a small item
    tags: Words = []
    uses: Count | None = None  # how many are left
    unit: Literal["use", "hour"] = "use"
    ammo: Words = []  # the statuses in the order in which they are marked, such as low ammo and all out
    marked: Count = 0  # how many of the ammo statuses are marked
    reserve: str = ""  # the listed gear whose kind is drawn on when the item's own ammo or oil is gone
    armor: Count = 0  # "n armor": only the best counts
    extra_armor: Count = 0  # "+1 armor": adds to the best armor
    damage: Count = 0
    die: str = ""  # rolled in place of the wielder's damage die
    piercing: Count = 0
    iron: bool = False  # "x piercing", where x is Prosperity
    value: Count = 0  # the book's Value, which is a tier and not a price
    immobile: bool = False  # is never carried, and is listed under "Other things"
    loot: bool = False  # picked up since the last homecoming
    unowned: bool = False  # a special item that was only packed, and so is not kept once it is unmarked
    arcanum: Progress | None = None  # which arcanum the item is, and what is marked on it
    # For an item that an arcanum made: the arcanum's id, a full stop, and the id of the item's first name.
    made_as: Note = ""

    @property
    def can_stack(self) -> bool:
        """An arcanum, and anything with uses or ammo, has a line to itself."""
        return self.uses is None and not self.ammo and self.arcanum is None

    def fresh_copy(self, count: int | None = None) -> Self:
        """Only a GM gives out an arcanum, so a copy of an arcanum is an ordinary item."""
        copy = super().fresh_copy(count)
        copy.arcanum = None
        return copy

    @property
    def has_ammo_left(self) -> bool:
        return self.marked < len(self.ammo)

    @property
    def ammo_status(self) -> str:
        marked_statuses = self.ammo[: self.marked]
        if not marked_statuses:
            return AMMO_FULL
        return marked_statuses[-1]

    def traits(self) -> list[Trait]:
        return [*self._lasting_traits(), *super().traits(), *self._passing_traits()]

    def _lasting_traits(self) -> list[Trait]:
        """The traits that play does not wear down, and that tell apart two items of the same name."""
        traits = []
        if self.die:
            traits.append(Trait(key="die", value=self.die))
        if self.damage:
            traits.append(Trait(key="damage", value=f"+{self.damage}", unit="damage"))
        if self.piercing:
            traits.append(Trait(key="piercing", value=str(self.piercing), unit="piercing"))
        if self.iron:
            traits.append(Trait(key="iron", value="x piercing"))
        if self.armor:
            traits.append(Trait(key="armor", value=str(self.armor), unit="armor"))
        if self.extra_armor:
            traits.append(Trait(key="extra armor", value=f"+{self.extra_armor}", unit="armor"))
        for tag in self.tags:
            traits.append(Trait(key=f"tag {tag}", value=tag))
        traits.append(Trait(key="load", value=str(self.load), label="load"))
        if self.value:
            traits.append(Trait(key="value", value=str(self.value), label="Value"))
        if self.ammo:
            traits.append(Trait(key="ammo statuses", value="/".join(self.ammo), label="marks"))
        return traits

    def _passing_traits(self) -> list[Trait]:
        """The traits that change in play, and so do not tell one item from another of the same name."""
        traits = []
        if self.uses == 1:
            traits.append(Trait(key="uses", value="1", unit=self.unit, is_wear=True))
        elif self.uses is not None:
            traits.append(Trait(key="uses", value=str(self.uses), unit=f"{self.unit}s", is_wear=True))
        if self.ammo:
            traits.append(Trait(key="ammo", value=self.ammo_status, is_wear=True))
        if self.immobile:
            traits.append(Trait(key="immobile", value="under Other things", is_wear=True))
        if self.unowned:
            traits.append(Trait(key="unowned", value="packed without being owned", is_wear=True))
        if self.arcanum:
            traits += self.arcanum.traits()
        return traits


class Mark(Model):
    """Gear as a player asks for it, as in `2 torches`, `anvil (2 load)` or `salve (3 uses)`.

    The name is the book's: at Outfit, a player marks the items that they carry.
    """

    name: Name
    item_id: str = ""  # the owned item that was meant, which may have been renamed since
    count: Count = 1
    load: Load | None = None
    uses: Count | None = None
    in_hours: bool = False  # the uses were typed as hours, as in `candle (3 hours)`
    tags: Words = []  # as they were typed, figures such as `+1 damage` included
