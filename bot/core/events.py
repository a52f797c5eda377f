"""What happened in a turn, as data. A rule notes events beside its card, and they are kept with the entry.

An event is as public as its card, and names characters by id. Events are never upgraded, so one only ever
gains fields with defaults; what a newer release adds is passed over.
"""

import json
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict


class Event(BaseModel):
    model_config = ConfigDict(frozen=True)

    kind: ClassVar[str]  # stored with it, so never renamed

    who: str = ""  # a character's id; empty for the table as a whole

    @property
    def characters(self) -> set[str]:
        return {self.who} - {""}


class Rolled(Event):
    """A move or a save."""

    kind = "rolled"

    what: str
    total: int
    outcome: str
    margin: int  # by how much it succeeded; below 0, by how much it failed
    amends: bool = False  # it is their last roll of that name, as it has since been changed


class RolledDice(Event):
    """Dice, or a table, with no rule behind them."""

    kind = "dice"

    what: str
    total: int


class RolledDamage(Event):
    kind = "damage"

    amount: int
    piercing: int = 0
    ignores_armor: bool = False


class Harmed(Event):
    kind = "harmed"

    amount: int  # lost, after armor
    left: int
    member: str = ""  # the name of one of a group
    amends: bool = False  # it is their last harm, as it has since been softened


class Healed(Event):
    kind = "healed"

    amount: int
    member: str = ""


class Gained(Event):
    """Found, bought or made. What is packed at home is not gained."""

    kind = "gained"

    thing: str
    count: int = 1  # of food, its uses


class Spent(Event):
    """Used up, paid, sold or left behind."""

    kind = "spent"

    thing: str
    count: int = 1


class Gave(Event):
    kind = "gave"

    to: str
    thing: str
    count: int = 1

    @property
    def characters(self) -> set[str]:
        return {self.who, self.to}


class MarkedXp(Event):
    kind = "xp"

    amount: int  # below 0 when it is spent or taken back
    spent: bool = False


class LevelledUp(Event):
    kind = "level"

    level: int


class Joined(Event):
    """Came into play, or back into it."""

    kind = "joined"

    member: str = ""


class Left(Event):
    """Retired, dismissed or died."""

    kind = "left"

    dead: bool = False
    member: str = ""


class Travelled(Event):
    kind = "travelled"

    group: str
    days: int
    to: str = ""


class Improved(Event):
    """Something lasting was built at home, or lost."""

    kind = "improved"

    name: str
    lost: bool = False


class SeasonBegan(Event):
    kind = "season"

    season: str
    year: int


class Felled(Event):
    kind = "felled"

    foe: str  # its kind


class FilledClock(Event):
    kind = "clock"

    name: str


_KINDS = {model.kind: model for model in Event.__subclasses__()}


def dump(events: Iterable[Event]) -> str:
    bodies = [{"kind": event.kind, **event.model_dump(exclude_defaults=True)} for event in events]
    return json.dumps(bodies, ensure_ascii=False)


def load(bodies: Sequence[dict[str, Any]]) -> list[Event]:
    return [_KINDS[body["kind"]].model_validate(body) for body in bodies if body.get("kind") in _KINDS]
