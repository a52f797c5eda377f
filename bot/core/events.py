"""What happened in a turn, as data. A rule notes events with `turn.note`, and the history keeps them.

An event is as public as its turn's card, and names characters by id. Stored events are never upgraded, so an
event class may only gain fields that have defaults. Kinds and fields from a newer release are ignored.
Where an event has a `member`, that is the name of one member of a group follower.
"""

import json
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict

# The ways in which something is gained. These words are stored with the event, so they never change.
FOUND = "found"
BOUGHT = "bought"
MADE = "made"
EARNED = "earned"  # by a sale, or by work


class Event(BaseModel):
    """One thing that happened. Each direct subclass in this module is a kind of event that can be stored."""

    model_config = ConfigDict(frozen=True)

    kind: ClassVar[str]  # stored with the event, so never renamed
    always_public: ClassVar[bool] = False  # The table learns of the event even if the turn's card is secret.

    who: str = ""  # a character's id; empty for the table as a whole

    @property
    def characters(self) -> set[str]:
        """The ids of the characters whom the event is about."""
        return {self.who} - {""}


class Rolled(Event):
    """A character rolled a move or a save."""

    kind = "rolled"

    what: str  # the name of the move or the save
    total: int
    outcome: str
    margin: int  # by how much the roll succeeded; below 0, by how much the roll failed
    critical: bool = False  # A critical success or failure is better or worse than any margin.
    amends: bool = False  # This event replaces the character's last roll of the same `what`.


class RolledDice(Event):
    """Somebody rolled dice, or rolled on a table, with no rule of the game behind the roll."""

    kind = "dice"

    what: str
    total: int


class RolledDamage(Event):
    """A character rolled damage, whether or not the damage was then applied to a foe."""

    kind = "damage"

    amount: int
    piercing: int = 0
    ignores_armor: bool = False


class Harmed(Event):
    """A character took harm."""

    kind = "harmed"

    amount: int  # the HP lost, after armor
    left: int  # the HP that remain
    member: str = ""
    amends: bool = False  # This event replaces the character's last harm, which has since been reduced.


class Healed(Event):
    """A character regained HP."""

    kind = "healed"

    amount: int
    member: str = ""


class Gained(Event):
    """Something was found, bought or made. Gear that is packed at home does not count as gained."""

    kind = "gained"

    thing: str
    count: int = 1  # for food, the number of uses
    how: str = FOUND  # or BOUGHT, MADE or EARNED


class Spent(Event):
    """Something was used up, paid, sold or left behind."""

    kind = "spent"

    thing: str
    count: int = 1
    sold: bool = False


class Gave(Event):
    """The character `who` gave something to the character `to`."""

    kind = "gave"

    to: str
    thing: str
    count: int = 1

    @property
    def characters(self) -> set[str]:
        return {self.who, self.to}


class MarkedXp(Event):
    """A character's XP changed."""

    kind = "xp"

    amount: int  # below 0 when XP is spent or taken back
    spent: bool = False


class LevelledUp(Event):
    """A character reached a new level."""

    kind = "level"

    level: int


class Joined(Event):
    """A character or follower came into play, or came back into play."""

    kind = "joined"

    member: str = ""


class Left(Event):
    """A character or follower retired, was dismissed or died."""

    kind = "left"

    dead: bool = False
    member: str = ""


class Travelled(Event):
    """A group spent days on the road, or arrived at the place `to`."""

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
    """The season changed."""

    kind = "season"

    season: str
    year: int
    omen: str = ""  # the Omen that was announced with the season, in a game that has Omens


class SessionEnded(Event):
    """The table closed a session of play, and took whatever its game gives for that."""

    kind = "session"


class Felled(Event):
    """A foe was brought down."""

    kind = "felled"

    foe: str  # the name of the foe's kind, with no number
    foe_id: str = ""


class FoeRose(Event):
    """A foe that was down has HP again."""

    kind = "foe-rose"
    always_public = True  # A GM heals a foe on a secret card, and the fight's card shows the foe standing.

    foe_id: str


class FilledClock(Event):
    """The last segment of a clock was filled."""

    kind = "clock"

    name: str


class ReopenedClock(Event):
    """A full clock was ticked back or given more segments, and is no longer full."""

    kind = "clock-reopened"

    name: str


class HarbingerShown(Event):
    """The players met a warning sign of a Horror. The event does not say which Horror is coming."""

    kind = "harbinger"

    sign: str  # the harbinger as the table read it, which may be several sentences


class EncounterTold(Event):
    """The GM read a random encounter to the players."""

    kind = "encounter"

    text: str


class HorrorRevealed(Event):
    """The players learned of a Horror."""

    kind = "horror"
    always_public = True  # A GM adds a Horror to a fight on a secret card, and the fight's card names it.

    name: str


class HorrorGone(Event):
    """A Horror that the players knew of has left the world."""

    kind = "horror-gone"

    name: str


class EchoFound(Event):
    """The players learned where an Echo of the Deep is."""

    kind = "echo-found"

    hex: str


class SiteFound(Event):
    """The players learned where an adventure site is."""

    kind = "site-found"

    name: str
    hex: str


class FacedEcho(Event):
    """A character made the save at an Echo of the Deep."""

    kind = "echo-faced"

    withstood: bool


class TouchedByTheDeep(Event):
    """A character in play gained a mark of the Deep, at an Echo or in ageing."""

    kind = "touched"

    mark: str


class Aged(Event):
    """A character rolled their skills again after a winter."""

    kind = "aged"

    lowered: tuple[str, ...] = ()  # the names of the skills whose ratings fell


class ChangedMacros(Event):
    """The actor saved or removed a macro. The macro itself is in no campaign, and is not recorded."""

    kind = "macros"


_KINDS = {model.kind: model for model in Event.__subclasses__()}


def dump(events: Iterable[Event]) -> str:
    """Events as the JSON array that the history stores."""
    bodies = [{"kind": event.kind, **event.model_dump(exclude_defaults=True)} for event in events]
    return json.dumps(bodies, ensure_ascii=False)


def load(bodies: Sequence[dict[str, Any]]) -> list[Event]:
    """Events from the parsed JSON that `dump` wrote. An event of an unknown kind is skipped."""
    return [_KINDS[body["kind"]].model_validate(body) for body in bodies if body.get("kind") in _KINDS]
