"""The options of the commands that all games share, as a game's rules receive them.

An option that the user left out is None. Making a request refuses any number that is out of range.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.core import limits
from bot.core.documents import Model
from bot.core.refusal import Refusal
from bot.core.text import code


def _require_in_range(option: str, given: int | None, *, least: int) -> None:
    if given is not None and not least <= given <= limits.NUMBER:
        raise Refusal(f"{code(option)} runs from {least} to {limits.NUMBER}, so it cannot be {given}.")


@dataclass(frozen=True)
class NewCharacter:
    """The options of `/character create`."""

    name: str  # already tidied; no other character had this name when the command was typed
    archetype: str  # a playbook, a calling or a class, as typed
    owner: int  # the Discord id of the character's player
    stats: str | None = None  # as typed


@dataclass(frozen=True)
class NewItem:
    """The options of `/item add`."""

    name: str
    count: int | None = None
    load: int | None = None
    uses: int | None = None
    member: str | None = None

    def __post_init__(self) -> None:
        _require_in_range("count", self.count, least=1)
        _require_in_range("load", self.load, least=0)
        _require_in_range("uses", self.uses, least=0)


@dataclass(frozen=True)
class Portion:
    """Some or all of something carried: the options of `/item use`, `/item drop` and `/item give`."""

    item: str
    count: int | None = None
    uses: int | None = None
    member: str | None = None
    # The ids of the sheet's lines that were chosen on a card. If there are any, `item` is not read.
    item_ids: Sequence[str] = ()
    # The member of a group follower who was chosen on a card to take a gift.
    receiving_member: str | None = None

    def __post_init__(self) -> None:
        _require_in_range("count", self.count, least=1)
        _require_in_range("uses", self.uses, least=1)


@dataclass(frozen=True)
class ItemEdit:
    """The options of `/item edit` that say what to change."""

    field: str
    value: str | None = None
    by: int | None = None
    count: int | None = None  # how many items the edit reaches

    def __post_init__(self) -> None:
        _require_in_range("count", self.count, least=1)


class Attacker(Model):
    """A foe that deals harm. A prompt can store an attacker."""

    foe: str  # the foe's id
    name: str  # the foe's label when it attacked, for when the foe has left the fight


@dataclass(frozen=True)
class Harm:
    """The options of `/harm`, or one blow of a `/foe attack`."""

    amount: str | None = None  # a number or dice
    condition: str | None = None
    piercing: int | None = None
    ignores_armor: bool = False
    member: str | None = None
    attackers: Sequence[Attacker] = ()  # empty unless the harm comes from `/foe attack`
    # Where foes share their targets out: the blow on each member who is hit, in the members' order. These
    # blows then take the place of `amount`, `piercing` and `ignores_armor`.
    member_by_member: Sequence["Harm"] = ()

    def __post_init__(self) -> None:
        _require_in_range("piercing", self.piercing, least=0)

    @property
    def from_foe(self) -> bool:
        """Whether foes deal the harm. The table then sees the damage, but not the dice or the piercing."""
        return bool(self.attackers)


@dataclass(frozen=True)
class Strike:
    """The options of `/damage`."""

    item: str | None = None
    target: str | None = None  # one foe, or several foes with commas
    attackers: int | None = None  # how many are attacking together
    mode: Literal["advantage", "disadvantage"] | None = None
    bonus: int = 0
    member: str | None = None

    def __post_init__(self) -> None:
        _require_in_range("bonus", self.bonus, least=-limits.NUMBER)


@dataclass(frozen=True)
class Healing:
    """The options of `/heal`."""

    amount: str | None = None  # a number, dice, or `full`
    condition: str | None = None
    member: str | None = None
    stat: str | None = None  # the stat that regains the amount, in place of HP


@dataclass(frozen=True)
class Journey:
    """The options of `/travel`."""

    days: int | None = None
    mess_kit: bool | None = None
    to: str | None = None
    difficult: bool | None = None
    pathfinder: str | None = None  # a character's name
    aided: bool = False
    upper_hand: bool = False
    banked: bool = False

    def __post_init__(self) -> None:
        _require_in_range("days", self.days, least=1)


@dataclass(frozen=True)
class NewSeason:
    """The options of `/season`."""

    to: str | None = None
    roller: str | None = None  # a character's name
    mode: Literal["advantage", "disadvantage"] | None = None
    bonus: int = 0  # added to the roll
    adjust: int = 0  # added to whatever the season brings in or uses up

    def __post_init__(self) -> None:
        _require_in_range("adjust", self.adjust, least=-limits.NUMBER)
