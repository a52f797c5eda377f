"""What a game tells `/inventory` about the things that a character has."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.items import Item


@dataclass(frozen=True, kw_only=True)
class Belonging:
    """One thing that a player can choose: some items, or a number on the sheet such as a mouse's supplies."""

    name: str
    text: str  # the name with the count and the figures, such as `Needle ×2 (d6, broken)`
    lines: Sequence[Item] = ()  # the stacks of items that the sheet stores; a number on the sheet has none
    figure: str = ""  # for a number on the sheet, the name that the `/item` commands know the number by
    count: int  # how many there are
    uses: int = 0  # above 0 only for a thing that is shared out by its uses, such as food
    can_use: bool = False
    can_give: bool = True
    is_money: bool = False  # Use asks how much to spend. For anything else, Use spends one.
    member: str = ""  # the number of the one member of a group follower who has the thing
    notes: Sequence[str] = ()  # further lines for the thing's own card

    @property
    def keys(self) -> list[str]:
        """The texts that identify the thing. An item is known by its id, which lasts through a rename."""
        if self.lines:
            return [line.id for line in self.lines]
        return [self.figure]


@dataclass(frozen=True)
class Shelf:
    """The belongings that stand under one heading."""

    title: str
    belongings: Sequence[Belonging]
    runs_on: bool = False  # The belongings share a paragraph, and do not each take a line.


@dataclass(frozen=True)
class Inventory:
    """All that a character, or one member of a group follower, has."""

    holder_name: str
    summary: Sequence[str]  # first the sums, such as `Slots 3/5`, and then any remark on those sums
    shelves: Sequence[Shelf]

    def find(self, key: str) -> Belonging | None:
        for shelf in self.shelves:
            for belonging in shelf.belongings:
                if key in belonging.keys:
                    return belonging
        return None


@dataclass(frozen=True)
class GroupMember:
    """A member of a group follower, who can carry things of their own."""

    number: str  # works as a command's `member` option, and lasts through a rename
    name: str
    in_play: bool
