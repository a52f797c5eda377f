"""An effect, the four sorts of part that it is made of, and an effect as it applies to a situation."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, TypeVar
from zlib import crc32

from pydantic import Field

from bot.core.card import Card
from bot.core.text import dotted
from bot.core.turn import Turn
from bot.games.stonetop.content.entries import Data
from bot.games.stonetop.effects.tallies import Tally
from bot.games.stonetop.effects.triggers import Known
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.outcomes import Band
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading_state import Steading

Holder = Sheet | Steading

# Whose rolls an effect reaches, as its holder sees them.
Whose = Literal["own", "allies", "anyone", "followers", "crew", "animal-companion"]

# Whom an effect's benefits go to. The player names `one` of the party, one `other`, `some` others, or a
# `follower`, or one character who is `dead`.
Whom = Literal[
    "self", "one", "other", "some", "self and some", "allies", "follower", "crew", "animal-companion", "dead"
]

NAMED_BY_THE_PLAYER = ("one", "other", "some", "self and some", "follower", "dead")

USE = "use/"  # starts the action of an effect's button

PARTS_BY_KEY: dict[str, type["Part"]] = {}

AnyTally = TypeVar("AnyTally", bound=Tally)
AnyPart = TypeVar("AnyPart", bound="Part")


class Part(Data):
    """One key of an effect's table. A part has a single field, whose name is that key."""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        """Register each subclass under its key, as the subclass is defined."""
        for key in cls.model_fields:
            if key in PARTS_BY_KEY:
                raise TypeError(f"Two parts have the key {key}.")
            PARTS_BY_KEY[key] = cls

    @property
    def toml_key(self) -> str:
        [key] = type(self).model_fields
        return key

    def why_meaningless(self, effect: "Effect", trigger_name: str) -> str:
        """Why this part means nothing on a trigger, or nothing if the part fits.

        `reading.py` makes the checks that all parts share. The reason completes a sentence that starts with
        the part's key, as in "`ammo` needs a weapon in hand".
        """
        return ""

    def counters(self) -> list[str]:
        """The counters that this part names, so that loading can check that they exist."""
        return []


class Condition(Part):
    """Something that must be so, and that the bot can see for itself."""

    needs: ClassVar[Known | None] = None  # what the trigger's rule must be able to tell this condition

    def holds(self, turn: Turn, applicable: "ApplicableEffect") -> bool:
        raise NotImplementedError


class Modifier(Part, Generic[AnyTally]):
    """A change to a roll or a sum."""

    changes: ClassVar[type[Tally]]  # `apply` writes into a tally of this class, or of any subclass
    changes_odds: ClassVar[bool] = True  # `/odds` says so when it leaves out an effect with this modifier
    is_optional: ClassVar[bool] = False  # the player may decline the modifier, even with no `when`

    def apply(self, turn: Turn, applicable: "ApplicableEffect", tally: AnyTally) -> None:
        raise NotImplementedError


class Action(Part):
    """Something that the effect's holder pays or does."""

    opens_a_card: ClassVar[bool] = False

    def obstacle(self, turn: Turn, applicable: "ApplicableEffect") -> str:
        """Why the holder cannot do this now, or nothing if they can."""
        return ""

    def perform(self, turn: Turn, applicable: "ApplicableEffect", follow_ups: list[Card]) -> list[Result]:
        """Change the sheets. A further card, such as a question or a damage roll, joins `follow_ups`."""
        raise NotImplementedError


class Benefit(Part):
    """Something that the effect gives to each of its recipients."""

    def obstacle(self, turn: Turn, applicable: "ApplicableEffect") -> str:
        """Why the holder cannot give this to anybody now, or nothing if they can."""
        return ""

    def would_change_anything(self, turn: Turn, recipient: Sheet) -> bool:
        return True

    def choices(self, recipient: Sheet) -> list[str]:
        """What the giver must choose among for this recipient, if anything."""
        return []

    def give(self, turn: Turn, applicable: "ApplicableEffect", recipient: Sheet, choice: str) -> list[Result]:
        raise NotImplementedError


class Effect(Data):
    """The fields here are the keys of an effect's table that are not parts.

    An effect's `id` is unique within its entry, such as `strong`. Its `full_id` is unique in the books, such
    as `charm/strong`, and is what a prompt stores. Its `key` is a checksum of the full id, for a button.
    """

    id: str  # unique within the entry; buttons and open cards store the id, so the id must never change
    on: tuple[str, ...] = ()  # the effect's triggers
    whose: tuple[Whose, ...] = Field(default=("own",), min_length=1)
    when: str = ""  # a condition that only the table can judge, which makes the effect a button
    label: str = ""  # tells its button from the entry's other buttons
    says: str = ""  # for the card to say when the effect applies
    to: Whom = "self"
    group: str = ""  # only one of an entry's effects in a group is used at a time
    along: str = ""  # the id of another entry; pressing that entry's effect brings this effect too
    forced: bool = False  # a pick that leaves no choice, and so is taken unasked
    stacks: bool = False  # the button stays after a press, for as long as the holder can pay again
    one_ally: bool = False  # of the rolls in one Struggle as One, the holder can lend the effect to only one
    pcs_only: bool = False  # no follower can receive the effect's benefits
    setback: bool = False  # pressing the effect's button does nothing but harm, so the button is red
    unrolled: bool = False  # the book gives the outcome in place of a roll, so no stat has earned the outcome

    # Filled in by `reading.py`
    source: str  # the id of its entry
    cause: str  # the name of its entry
    giver: str = ""  # for held advantage, the id of whoever gave the advantage
    is_held: bool = False  # held advantage or disadvantage, which using spends
    parts: tuple[Part, ...] = ()

    @cached_property
    def full_id(self) -> str:
        return f"{self.source}/{self.id}"

    @cached_property
    def key(self) -> str:
        """The full id, made short enough for a button to carry."""
        return f"{crc32(self.full_id.encode()):08x}"

    @property
    def title(self) -> str:
        if self.label:
            return f"{self.cause}: {self.label}"
        return self.cause

    def parts_of(self, sort: type[AnyPart]) -> list[AnyPart]:
        return [part for part in self.parts if isinstance(part, sort)]

    def part(self, sort: type[AnyPart]) -> AnyPart | None:
        """This effect's part of the given class, or None if the effect has no such part."""
        for part in self.parts_of(sort):
            return part
        return None

    @cached_property
    def conditions(self) -> list[Condition]:
        return self.parts_of(Condition)

    @cached_property
    def modifiers(self) -> list[Modifier[Any]]:
        return self.parts_of(Modifier)

    @cached_property
    def actions(self) -> list[Action]:
        return self.parts_of(Action)

    @cached_property
    def benefits(self) -> list[Benefit]:
        return self.parts_of(Benefit)

    @property
    def changes_sheets(self) -> bool:
        """Whether using the effect pays or gives anything, as against only changing a roll or a sum."""
        return bool(self.actions or self.benefits)

    @property
    def changes_odds(self) -> bool:
        return any(modifier.changes_odds for modifier in self.modifiers)

    @property
    def is_unasked(self) -> bool:
        """Whether the effect needs no press, either of its own button or of another entry's."""
        return not self.when and not self.along

    @property
    def is_optional(self) -> bool:
        return any(modifier.is_optional for modifier in self.modifiers)

    @property
    def is_button(self) -> bool:
        """Whether the effect can be a button. An optional effect that applied itself gets no button."""
        return bool(self.when) or self.is_optional

    @property
    def depends_on_result(self) -> bool:
        return any(condition.needs is Known.RESULT for condition in self.conditions)

    def modifies(self, tally: type[Tally]) -> bool:
        """Whether any of the effect's modifiers writes into a tally of this class."""
        return any(issubclass(tally, modifier.changes) for modifier in self.modifiers)

    def modifies_only(self, tally: type[Tally]) -> bool:
        """Whether every one of the effect's modifiers writes into a tally of this class."""
        return all(issubclass(tally, modifier.changes) for modifier in self.modifiers)


@dataclass(frozen=True)
class Situation:
    """What an effect's conditions are checked against."""

    who: Sheet | None  # whoever rolls, is harmed or has the sum; None for the steading's own roll or sum
    move: str = ""  # the id of the move that is rolled
    stat: str = ""
    band: Band | None = None  # once the dice are rolled
    kept_dice: tuple[int, ...] = ()  # the two dice that count, once the dice are rolled
    weapon: Item | None = None
    hp: int | None = None  # the HP before the harm that is being settled
    began_at: int | None = None  # the campaign's clock when an open roll was made


@dataclass(frozen=True)
class ApplicableEffect:
    """An effect as it reaches a situation. The holder is who presses the effect and pays for it."""

    effect: Effect
    holder: Holder
    situation: Situation

    @property
    def sheet(self) -> Sheet:
        """The holder, for an effect that changes sheets. Loading keeps such effects from the steading."""
        assert isinstance(self.holder, Sheet)
        return self.holder

    @property
    def subject(self) -> Sheet | None:
        """The sheet that conditions are about: whoever the situation names, or else the holder."""
        if self.situation.who is None and isinstance(self.holder, Sheet):
            return self.holder
        return self.situation.who

    @property
    def lender(self) -> Sheet | None:
        """The holder, if the holder is a character other than the situation's `who`."""
        if not isinstance(self.holder, Sheet):
            return None
        if self.situation.who and self.situation.who.id == self.holder.id:
            return None
        return self.holder

    @property
    def id(self) -> str:
        """The effect's full id, and the lender's id if there is a lender. A prompt stores this id."""
        if self.lender:
            return f"{self.effect.full_id}/{self.lender.id}"
        return self.effect.full_id

    def action(self, presses_so_far: int) -> str:
        """What the effect's button carries. The action changes at each press, so a double click pays once."""
        action = f"{USE}{self.effect.key}"
        if presses_so_far:
            action += f".{presses_so_far}"
        if self.lender:
            action += f"/{self.lender.id}"
        return action

    @property
    def label(self) -> str:
        if self.lender:
            return dotted(self.effect.title, self.lender.name)
        return self.effect.title

    def holds(self, turn: Turn) -> bool:
        """Whether all the effect's conditions are met."""
        return all(condition.holds(turn, self) for condition in self.effect.conditions)

    def modify(self, turn: Turn, tally: AnyTally) -> AnyTally:
        """Apply each of the effect's modifiers that changes this class of tally. Returns the tally."""
        for modifier in self.effect.modifiers:
            if isinstance(tally, modifier.changes):
                modifier.apply(turn, self, tally)
        return tally


def lender_in(action: str) -> str:
    """The id of the character whose effect a button lends to somebody else, if it is such a button."""
    if not action.startswith(USE):
        return ""
    _effect_key, _, lender_id = action.removeprefix(USE).partition("/")
    return lender_id
