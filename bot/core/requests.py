"""The options of the commands that all games share, as a game receives them. None means not given."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.core import limits
from bot.core.documents import Model
from bot.core.refusal import Refusal
from bot.core.text import code


def _require(request: object, least: int, *options: str) -> None:
    for option in options:
        given = getattr(request, option)
        if given is not None and not least <= given <= limits.NUMBER:
            raise Refusal(f"{code(option)} runs from {least} to {limits.NUMBER}, so it cannot be {given}.")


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
    member: str | None = None

    def __post_init__(self) -> None:
        _require(self, 1, "count")
        _require(self, 0, "load", "uses")


@dataclass(frozen=True)
class Portion:
    """Some or all of something carried."""

    item: str
    count: int | None = None
    uses: int | None = None
    member: str | None = None

    def __post_init__(self) -> None:
        _require(self, 1, "count", "uses")


@dataclass(frozen=True)
class ItemEdit:
    """What `/item edit` is to do to an item."""

    field: str
    value: str | None = None
    by: int | None = None
    count: int | None = None  # how many of a stack the edit reaches

    def __post_init__(self) -> None:
        _require(self, 1, "count")


class Attacker(Model):
    """A foe that deals harm. A prompt can store this."""

    foe: str  # the foe's id
    name: str  # the foe's label when it attacked, for when the foe has left the fight


@dataclass(frozen=True)
class Harm:
    amount: str | None = None  # a number or dice
    condition: str | None = None
    piercing: int | None = None
    ignores_armor: bool = False
    member: str | None = None
    attackers: Sequence[Attacker] = ()  # empty unless the harm comes from `/foe attack`

    def __post_init__(self) -> None:
        _require(self, 0, "piercing")

    @property
    def from_foe(self) -> bool:
        """Whether foes deal the harm. The table then sees the damage, but not the dice or the piercing."""
        return bool(self.attackers)


@dataclass(frozen=True)
class Strike:
    """The options of `/damage`."""

    item: str | None = None
    target: str | None = None  # one foe, or several with commas
    attackers: int | None = None
    mode: Literal["advantage", "disadvantage"] | None = None
    bonus: int = 0
    member: str | None = None

    def __post_init__(self) -> None:
        _require(self, -limits.NUMBER, "bonus")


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

    def __post_init__(self) -> None:
        _require(self, 1, "days")


@dataclass(frozen=True)
class NewSeason:
    to: str | None = None
    roller: str | None = None  # a character's name
    mode: Literal["advantage", "disadvantage"] | None = None
    bonus: int = 0
    adjust: int = 0  # to what the season brings in or uses up

    def __post_init__(self) -> None:
        _require(self, -limits.NUMBER, "adjust")
