"""A mouse's sheet."""

from typing import Annotated, Any, Self

from pydantic import Field, field_validator

from bot.core import item_labels, limits, names
from bot.core.documents import Count, Name, Note
from bot.core.items import CARRIED, Carrier, total_count
from bot.core.prompt import Personal
from bot.core.turn import Turn
from bot.games.winters_bones.state.callings import CALLINGS, Calling
from bot.games.winters_bones.state.hexes import HexName
from bot.games.winters_bones.state.item import MOST_OF_A_RESOURCE, Item
from bot.games.winters_bones.state.skills import HIGHEST_RATING, LOWEST_RATING, SKILLS, half_rounded_up

MOST_RESOLVE = 99
MOST_CONDITIONS = 20
MOST_TOUCHES = 30  # marks of the Deep
MOST_EXTRA = 99  # extra slots, or extra movement
MOST_LINES = 2 * limits.ITEMS  # in a full pack, every stack can still split into whole and broken items

Rating = Annotated[int, Field(ge=LOWEST_RATING, le=HIGHEST_RATING)]
# Slots or movement that the GM has granted, on top of the half of a skill that the rules give.
Extra = Annotated[int, Field(ge=-MOST_EXTRA, le=MOST_EXTRA)]


class Mouse(Carrier):
    kind = "winters-bones.mouse"
    version = 3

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

    resolve: Count  # what harm wears down, like HP
    max_resolve: int = Field(ge=1, le=MOST_RESOLVE)
    conditions: list[Name] = Field(default=[], max_length=MOST_CONDITIONS)
    # The marks of the Deep: each result that the mouse has rolled on the table Touched by the Deep.
    touched: list[Note] = Field(default=[], max_length=MOST_TOUCHES)
    banked: bool = False  # the mouse rolled a 1, and holds a success to spend in place of a later save
    has_tool: bool = False  # the mouse has made a tool with a Whiskersmith's Knack, and has yet to use it
    winters: Count = 0  # how many winters the mouse has survived
    extra_movement: Extra = 0

    items: list[Item] = Field(default=[], max_length=MOST_LINES)
    extra_slots: Extra = 0
    supplies: Count = 0
    waxbits: Count = 0  # money

    # The last day on which the mouse used its Knack, used its Coup De Grâce, and camped. A power is spent
    # only while its day is today, so nothing has to be reset each morning.
    knack_day: int | None = None
    coup_day: int | None = None
    camp_day: int | None = None
    rest_day: int | None = None  # the last day on which the mouse rested, in a camp or not
    craft_day: int | None = None  # the last day on which the mouse crafted something costly

    trodden: list[HexName] = []  # the hexes that the mouse has been in
    watching: HexName | None = None  # the hex that an Entomancer's insects watch
    echoes_faced: list[HexName] = []  # the Echoes that the mouse has tried this winter
    grave: HexName | None = None  # where the mouse lies; the map shows the grave only while the mouse is dead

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
    def needs_rest(self) -> bool:
        return self.resolve < self.max_resolve or bool(self.conditions)

    @property
    def movement(self) -> int:
        return max(0, half_rounded_up(self.dexterity) + self.extra_movement)

    @property
    def slots(self) -> int:
        return max(0, half_rounded_up(self.strength) + self.extra_slots + self.slots_from_bags)

    @property
    def slots_from_bags(self) -> int:
        """The slots that whole bags add. Only one bag of each kind counts, so a second Backpack adds none."""
        slots_by_kind: dict[str, int] = {}
        for item in self.items:
            if not item.broken:
                kind = item.kind or item.id  # an item that is not listed gear is a kind of its own
                slots_by_kind[kind] = max(slots_by_kind.get(kind, 0), item.adds_slots)
        return sum(slots_by_kind.values())

    @property
    def slots_used(self) -> int:
        return sum(self.slots_of_each_line)

    @property
    def slots_of_each_line(self) -> list[int]:
        """The slots that each line of `items` fills. Each item takes its slots, with two exceptions.

        All of one resource counts as a single item. The first of each kind of birthright item, such as the
        Light Weapons that a mouse starts with, takes no slot.
        """
        slots = []
        resources_counted = set()
        birthrights_counted = set()
        for item in self.items:
            count = item.count
            if item.resource:
                resource = names.stem(item.resource)
                if resource in resources_counted:
                    slots.append(0)
                    continue
                resources_counted.add(resource)
                count = 1
            kind = item.kind or item.id  # an item that is not listed gear is a kind of its own
            if item.birthright and kind not in birthrights_counted:
                birthrights_counted.add(kind)
                count -= 1
            slots.append(item.slots * count)
        return slots

    @property
    def free_slots(self) -> int:
        """Below 0 for a mouse that is overloaded."""
        return self.slots - self.slots_used

    @property
    def item_lists(self) -> dict[str, list[Any]]:
        return {CARRIED: self.items}

    def rating(self, skill: str) -> int:
        rating: int = getattr(self, SKILLS[skill])
        return rating

    def set_rating(self, skill: str, rating: int) -> None:
        setattr(self, SKILLS[skill], rating)

    def item_with_id(self, item_id: str) -> Item | None:
        for item in self.items:
            if item.id == item_id:
                return item
        return None

    def label_of(self, item: Item) -> str:
        """An item's name, with whatever tells the item from its namesakes in the pack."""
        return item_labels.label_of(item, self.items)

    def lines_like(self, item: Item) -> list[Item]:
        """The lines that hold the same thing as a line of the pack, whether whole or broken."""
        for lines in item_labels.by_label(self.items).values():
            if item in lines:
                return lines
        return []

    def lines_of_resource(self, resource: str) -> list[Item]:
        return [item for item in self.items if item.resource and names.same(item.resource, resource)]

    def room_for(self, resource: str) -> int:
        """How much more of a resource the mouse can carry."""
        return max(0, MOST_OF_A_RESOURCE - total_count(self.lines_of_resource(resource)))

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
        return turn.campaign.get(Mouse, self.character_id)
