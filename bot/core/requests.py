"""The options of the commands that all games share, as a game receives them. None means not given."""

from dataclasses import dataclass


@dataclass(frozen=True)
class NewCharacter:
    name: str  # tidied, and free when it was asked for
    archetype: str
    owner: int
    stats: str | None = None


@dataclass(frozen=True)
class NewItem:
    name: str
    count: int | None = None
    load: int | None = None
    uses: int | None = None


@dataclass(frozen=True)
class Portion:
    """Some or all of something carried."""

    item: str
    count: int | None = None
    uses: int | None = None


@dataclass(frozen=True)
class Harm:
    amount: str | None = None  # a number or dice
    condition: str | None = None
    piercing: int | None = None
    ignores_armor: bool = False
    member: str | None = None


@dataclass(frozen=True)
class Healing:
    amount: str | None = None
    condition: str | None = None
    member: str | None = None


@dataclass(frozen=True)
class Journey:
    days: int | None = None
    mess_kit: bool | None = None
    to: str | None = None
    difficult: bool | None = None
    pathfinder: str | None = None
    aided: bool = False
    upper_hand: bool = False
    banked: bool = False
