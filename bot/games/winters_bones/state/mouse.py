"""A mouse's sheet."""

from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from bot.core import limits, names
from bot.core.documents import Character, Count, Model, Name, Note
from bot.core.prompt import Personal
from bot.core.turn import Turn
from bot.games.winters_bones.state.callings import CALLINGS, Calling
from bot.games.winters_bones.state.hexes import HexName
from bot.games.winters_bones.state.skills import HIGHEST_RATING, LOWEST_RATING, SKILLS, half_rounded_up

MOST_OF_A_RESOURCE = 20  # that a mouse can carry, in one slot
MOST_RESOLVE = 99
MOST_CONDITIONS = 20
MOST_TOUCHES = 30
MOST_EXTRA = 99

Rating = Annotated[int, Field(ge=LOWEST_RATING, le=HIGHEST_RATING)]
# Slots or movement that the GM has granted, on top of the half of a skill that the rules give.
Extra = Annotated[int, Field(ge=-MOST_EXTRA, le=MOST_EXTRA)]


class Item(Model):
    name: Name
    count: int = Field(default=1, ge=1, le=limits.NUMBER)
    broken: Count = 0  # how many of them
    slots: Count = 1  # for each of them, or for the whole stack of a resource
    resource: bool = False
    consumed: bool = False
    breaks: bool = True
    damage: str = Field(default="", max_length=limits.NAME)  # a weapon's dice
    birthright: bool = False  # what a mouse starts with, so the first of them takes no slot

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        if self.broken > self.count:
            raise ValueError("more are broken than are carried")
        if self.resource and self.count > MOST_OF_A_RESOURCE:
            raise ValueError(f"a mouse carries at most {MOST_OF_A_RESOURCE} of a resource")
        return self

    @property
    def identity(self) -> str:
        return self.name

    @property
    def whole(self) -> int:
        return self.count - self.broken

    @property
    def slots_used(self) -> int:
        return self.slots * ((1 if self.resource else self.count) - self.birthright)

    @property
    def states(self) -> str:
        """`broken`, `whole`, or `1 whole, 2 broken`."""
        if self.whole and self.broken:
            return f"{self.whole} whole, {self.broken} broken"
        return "broken" if self.broken else "whole"

    @property
    def is_tent(self) -> bool:
        return not {"tent", "tents"}.isdisjoint(names.fold(self.name).split())

    @property
    def label(self) -> str:
        count = f" ×{self.count}" if self.count > 1 else ""
        broken = "" if not self.broken else f" ({self.broken} broken)" if self.whole else " (broken)"
        return self.name + count + broken


class Mouse(Character):
    kind = "winters-bones.mouse"

    calling: str
    description: Note = ""

    strength: Rating
    dexterity: Rating
    intelligence: Rating
    handicraft: Rating
    barter: Rating
    savoir_faire: Rating
    tracking: Rating
    pathfinding: Rating
    flora_and_fauna: Rating

    resolve: Count
    max_resolve: int = Field(ge=1, le=MOST_RESOLVE)
    conditions: list[Name] = Field(default=[], max_length=MOST_CONDITIONS)
    touched: list[Note] = Field(default=[], max_length=MOST_TOUCHES)
    banked: bool = False
    winters: Count = 0  # how many winters the mouse has survived
    extra_movement: Extra = 0

    items: list[Item] = Field(default=[], max_length=limits.ITEMS)
    extra_slots: Extra = 0
    supplies: Count = 0
    waxbits: Count = 0

    # The last day on which the mouse used each power, and camped. So a new day restores the powers.
    knack_day: int | None = None
    coup_day: int | None = None
    camp_day: int | None = None

    trodden: list[HexName] = []  # the hexes that the mouse has been in
    watching: HexName | None = None  # the hex that an Entomancer's insects watch
    echoes_faced: list[HexName] = []  # the Echoes that the mouse has tried this winter

    @field_validator("calling")
    @classmethod
    def _is_a_calling(cls, calling: str) -> str:
        if calling not in CALLINGS:
            raise ValueError("there is no such Calling")
        return calling

    @property
    def calling_rules(self) -> Calling:
        return CALLINGS[self.calling]

    @property
    def movement(self) -> int:
        return max(0, half_rounded_up(self.dexterity) + self.extra_movement)

    @property
    def slots(self) -> int:
        return max(0, half_rounded_up(self.strength) + self.extra_slots)

    @property
    def slots_used(self) -> int:
        return sum(item.slots_used for item in self.items)

    def rating(self, skill: str) -> int:
        rating: int = getattr(self, SKILLS[skill])
        return rating

    def set_rating(self, skill: str, rating: int) -> None:
        setattr(self, SKILLS[skill], rating)

    def holding(self, name: str) -> Item | None:
        return next((item for item in self.items if names.same(item.name, name)), None)

    def visit(self, hex_name: str) -> None:
        if hex_name not in self.trodden:
            self.trodden.append(hex_name)


class MouseChoice(Personal):
    """A choice that belongs to one mouse."""

    @classmethod
    def owed_to(cls, turn: Turn, mouse: Mouse) -> list[Self]:
        """The choices of this kind that a mouse has yet to make, oldest first."""
        if not mouse.in_play:
            return []
        return [choice for choice in turn.campaign.all(cls) if mouse.id in choice.characters]

    def mouse(self, turn: Turn) -> Mouse:
        return turn.campaign.get(Mouse, self.characters[0])
