"""The world as everybody knows it: the calendar, the map, where the party is, and the house rules."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from bot.core import names
from bot.core.dice.source import Dice
from bot.core.documents import AWAY, MAIN, Character, Count, Document, Model, Name, Note
from bot.core.refusal import Refusal
from bot.core.text import code, dotted
from bot.core.turn import Turn
from bot.games.winters_bones.state.hexes import Grid, HexName, read_direction, read_hex_name

Season = Literal["summer", "winter"]
Terrain = Literal["meadow", "forest", "hills", "mountains", "marsh", "water", "snow"]
Size = Literal["hamlet", "village", "town", "citadel"]
OmenTopic = Literal["travel", "trade"]

SEASONS: tuple[Season, ...] = get_args(Season)
TERRAINS: tuple[Terrain, ...] = get_args(Terrain)
SIZES: tuple[Size, ...] = get_args(Size)  # smallest first
OMEN_TOPICS: tuple[OmenTopic, ...] = get_args(OmenTopic)
DIFFICULT_TERRAINS = ("mountains", "marsh", "water", "snow")  # the terrains that are difficult by default
BUILDING_SLOTS = 3  # in a town or citadel
MOUSEPOWER = "Mousepower"  # a count of willing mice, who join a settlement or a company
STARTER_LODGING_PRICE = 2  # our own figure, as the rulebook gives none

FEWEST_COLUMNS = 8
MOST_COLUMNS = 16
FEWEST_ROWS = 6
MOST_ROWS = 12
MOST_GIFTS = 30
MOST_COMPANIES = 20
LONGEST_TRAIL = 20  # hexes
LAST_DAY = 999_999

Day = Annotated[int, Field(ge=1, le=LAST_DAY)]


class HouseRules(Document):
    kind = "winters-bones.rules"
    version = 2

    equal_succeeds: bool = False  # a save also passes when the d20 equals the rating
    camp_cost: Literal["each", "party"] = "each"  # whether a camp is paid for by each mouse, or once for all
    lodging_price: Count = STARTER_LODGING_PRICE  # in Waxbits, for one mouse's night


class OmenEffects(Model):
    """What an Omen does while it lasts. By default, it changes no terrain and touches every topic."""

    eases: list[Terrain] = []  # the terrains that are not difficult
    hinders: list[Terrain] = []  # the terrains that are difficult
    touches: list[OmenTopic] = list(OMEN_TOPICS)  # which cards remind the table of the Omen


class Calendar(Document):
    """Stored days are counted from the campaign's start. Cards count days from the season's start."""

    kind = "winters-bones.calendar"
    version = 2

    season: Season = "summer"
    rolled: bool = False  # a campaign starts in a summer that has yet to be rolled
    year: Count = 1
    day: Day = 1  # the latest day that any group has reached
    season_began: Day = 1  # the first day of the season
    behind: dict[Name, Day] = {}  # by group, how many days it lags behind `day`; other groups are left out
    omen: Note = ""  # what the omens table gave as this winter began; empty in summer
    omen_effects: OmenEffects = OmenEffects()

    @property
    def date(self) -> str:
        return dotted(f"{self.season.title()} of year {self.year}", f"Day {self.day_of_season(self.day)}")

    def day_of_season(self, day: int) -> int:
        """The number that cards give to a stored day. A day before the season began counts as its first."""
        return max(1, day - self.season_began + 1)

    def stored_day(self, day_of_season: int) -> int:
        return min(LAST_DAY, self.season_began + day_of_season - 1)

    def turn_to(self, season: Season) -> None:
        """Make it a season. Unless it is that season already, today is the season's first day."""
        if season != self.season:
            self.season_began = self.day
            self.behind = {}
        self.season = season
        self.rolled = True

    def lift_omen(self) -> None:
        self.omen = ""
        self.omen_effects = OmenEffects()


class Hex(Model):
    terrain: Terrain = "meadow"
    difficult: bool = False  # entering the hex takes a Pathfinding save
    name: Name | None = None
    settlement: Size | None = None
    buildings: list[Name] = Field(default=[], max_length=BUILDING_SLOTS)
    mousepower: Count = 0
    site: Name | None = None  # an adventure site that the players know of
    echo: bool = False  # an Echo that the GM has revealed

    @property
    def label(self) -> str:
        """`Thistledown (town)`, or `marsh, difficult`."""
        description: str = self.settlement or self.terrain
        if self.difficult:
            description += ", difficult"
        if self.name:
            return f"{self.name} ({description})"
        return description

    @property
    def summary(self) -> str:
        """The hex's label, with any buildings and Mousepower."""
        parts = [self.label, ", ".join(self.buildings)]
        if self.mousepower:
            parts.append(f"{MOUSEPOWER} {self.mousepower}")
        return dotted(*parts)

    @property
    def is_wild_land(self) -> bool:
        return not self.settlement and self.terrain != "water"


class WorldMap(Document):
    kind = "winters-bones.map"
    bulky = True

    columns: int = Field(default=12, ge=FEWEST_COLUMNS, le=MOST_COLUMNS)
    rows: int = Field(default=8, ge=FEWEST_ROWS, le=MOST_ROWS)
    hexes: dict[HexName, Hex] = {}  # empty while the campaign has no map

    @property
    def grid(self) -> Grid:
        return Grid(self.columns, self.rows)

    def named(self, typed: str, *, in_full: bool = False) -> str:
        """The hex that somebody means by a name such as C4, or by the name of a place in the hex.

        With `in_full`, a part of a place's name is not enough.
        """
        places = self._hexes_by_place()
        # NE is a direction, and is not short for Nettle Bank.
        is_direction = read_direction(typed) is not None and not names.in_full(typed, places)
        is_hex_name = read_hex_name(typed) in self.hexes
        if is_direction or is_hex_name or not names.matches(typed, places):
            return self.grid.named(typed)  # refuses anything but the name of a hex
        if in_full:
            return names.exactly(typed, places, "place")
        return names.resolve(typed, places, "place")

    def named_from(self, start: str | None, typed: str) -> str:
        """The hex that somebody means by a name, or by a direction from the `start` hex."""
        if start:
            neighbour = self.grid.towards(start, typed)
            if neighbour:
                return neighbour
        return self.named(typed)

    def _hexes_by_place(self) -> dict[str, str]:
        places = {}
        for hex_name, map_hex in self.hexes.items():
            if map_hex.name:
                places[map_hex.name] = hex_name
            if map_hex.site:
                places[map_hex.site] = hex_name
        return places

    def label(self, hex_name: str) -> str:
        return dotted(hex_name, self.hexes[hex_name].label)


class Gift(Model):
    """A resource that a summer brings, such as Seeds. A Gift is gathered once, and is then gone."""

    name: Name
    hex: HexName | None = None  # None in a campaign that has no map

    @property
    def identity(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        if self.hex:
            return f"{self.name} at {self.hex}"
        return self.name

    @property
    def is_mousepower(self) -> bool:
        return names.same(self.name, MOUSEPOWER)


class Land(Document):
    """What comes and goes on the map: the groups, the Gifts and the companies."""

    kind = "winters-bones.land"
    version = 2

    camps: dict[Name, HexName] = {}  # the hex that each group is in
    # By group, the latest hexes that the group has walked out of, oldest first.
    trails: dict[Name, Annotated[list[HexName], Field(max_length=LONGEST_TRAIL)]] = {}
    gifts: list[Gift] = Field(default=[], max_length=MOST_GIFTS)
    # The Mousepower of each company, by name. A company is a band of mice that belongs to no settlement.
    companies: dict[Name, Count] = Field(default={}, max_length=MOST_COMPANIES)


def present_groups(turn: Turn) -> list[str]:
    """The party's groups, without the group of mice that are away from play."""
    return [group for group in turn.groups() if group != AWAY]


def usual_group(turn: Turn) -> str:
    """The actor's group. A GM with no mouse gets the main group or, if the main group is empty, the next."""
    groups = present_groups(turn)
    if turn.is_gm and not turn.own(Character) and groups:
        return turn.group(groups[0])
    return turn.group(name=None)


def today(turn: Turn, group: str | None = None) -> int:
    """The day that a group has reached or, with no group, the calendar's day."""
    calendar = turn.campaign.one(Calendar)
    if group is None:
        return calendar.day
    return calendar.day - calendar.behind.get(group, 0)


def day_of_season(turn: Turn, day: int) -> int:
    return turn.campaign.one(Calendar).day_of_season(day)


def require_map(turn: Turn) -> WorldMap:
    world = turn.campaign.one(WorldMap)
    if not world.hexes:
        raise Refusal(f"This campaign has no map. A GM can lay one out with {code('/map generate')}.")
    return world


def whereabouts(turn: Turn, group: str) -> str | None:
    """The hex that a group is in, if the group is on a map."""
    return turn.campaign.one(Land).camps.get(group)


def require_whereabouts(turn: Turn, group: str) -> str:
    require_map(turn)
    here = whereabouts(turn, group)
    if here is not None:
        return here
    if group == AWAY:
        raise Refusal(f"Those who are away are off the map. Come back with {code('/party group:main')}.")
    command = f"/map set hex group:{group}"
    if group == MAIN:
        command = "/map set hex party:True"
    raise Refusal(f"The {group} group is not on the map. A GM places it with {code(command)}.")


def surroundings(turn: Turn, group: str) -> Hex | None:
    """What is in a group's hex, if the group is on a map."""
    here = whereabouts(turn, group)
    if here is None:
        return None
    return turn.campaign.one(WorldMap).hexes[here]


def at_random(dice: Dice, choices: list[str]) -> str:
    return choices[dice.roll(len(choices)) - 1]
