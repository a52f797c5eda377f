"""A game, as the rest of the bot knows it: a name, its documents, and its parts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeVar

from bot.core.documents import Document
from bot.core.upgrading import Upgrades

P = TypeVar("P")


class Need(Enum):
    """What somebody wants from a command, in no game's words.

    A user who types another game's command is pointed to the command that meets the same need in this game.
    """

    CHECK = auto()  # to roll for one character's action, as with a move or a save
    CONTEST = auto()  # to roll against somebody else
    REST = auto()  # to recover from harm
    FOOD = auto()  # to find food
    TRADE = auto()  # to buy, sell or borrow gear
    NEW_ITEM = auto()  # to make an item, or to turn out to have an item
    REPAIR = auto()  # to mend an item
    COMPANY = auto()  # to gain a follower or a companion
    TIME = auto()  # to let days pass
    WORLD = auto()  # to see or change the map, a route or the party's home
    THREAT = auto()  # to bring in a danger, as a GM


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """Everything that one game gives the shared code. `create_bot` lists the games."""

    key: str  # as typed in `/game start`, and stored
    title: str
    documents: Sequence[type[Document]]  # prompts included
    parts: Sequence[object]  # from `game_parts`; only `Sheets` is required
    upgrades: Upgrades = field(default_factory=dict)
    commands: Mapping[str, Need] = field(default_factory=dict)  # the game's own commands, by first word
    recommends: Mapping[Need, str] = field(default_factory=dict)  # the command that meets each need
    # Descriptions in this game's words for shared commands and options, such as `heal` or `foe add hp`.
    descriptions: Mapping[str, str] = field(default_factory=dict)

    def part(self, kind: type[P]) -> P:
        """The game's part of a class, such as `Gear`.

        A game that lacks the part gets the defaults, which suggest nothing and refuse the part's commands.
        """
        for part in self.parts:
            if isinstance(part, kind):
                return part
        return kind()
