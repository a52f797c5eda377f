"""A game, as the rest of the bot knows it: a name, its documents, and its parts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeVar

from bot.core.documents import Document
from bot.core.upgrading import Upgrades

P = TypeVar("P")


class Need(Enum):
    """What somebody wants of a command. It leads from one game's command to another's, and names neither."""

    CHECK = auto()
    CONTEST = auto()
    REST = auto()
    FOOD = auto()
    TRADE = auto()
    NEW_ITEM = auto()
    REPAIR = auto()
    COMPANY = auto()
    TIME = auto()
    WORLD = auto()
    THREAT = auto()


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    key: str  # as typed in `/game start`, and stored
    title: str
    documents: Sequence[type[Document]]  # prompts included
    parts: Sequence[object]  # from `game_parts`; only `Sheets` is required
    upgrades: Upgrades = field(default_factory=dict)
    commands: Mapping[str, Need] = field(default_factory=dict)  # its own, by their first word
    recommends: Mapping[Need, str] = field(default_factory=dict)  # the command that meets each need here
    # Shared commands and options, as `heal` or `foe add hp`, described without a word for other games.
    descriptions: Mapping[str, str] = field(default_factory=dict)

    def part(self, kind: type[P]) -> P:
        """One of its parts. A part that it lacks suggests nothing, and its rules say that there are none."""
        return next((part for part in self.parts if isinstance(part, kind)), None) or kind()
