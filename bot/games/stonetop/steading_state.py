"""What a Stonetop campaign keeps of the steading."""

from typing import Literal, get_args

from pydantic import Field

from bot.core import names
from bot.core.documents import Count, Model, Name, Named, Note
from bot.games.stonetop.item_state import MAX_WORDS, Words
from bot.games.stonetop.state import Rating

Season = Literal["spring", "summer", "autumn", "winter"]
ThreatOutlook = Literal["quiet", "one stirs", "abound"]  # what a season's roll says of the threats
Size = Literal["hamlet", "village", "town", "city"]
SEASONS: tuple[Season, ...] = get_args(Season)
SIZES: tuple[Size, ...] = get_args(Size)
STEADING_DEBILITIES = ("diminished", "lacking", "malcontent")
STEADING_STATS = ("Fortunes", "Population", "Prosperity", "Defenses")
TREASURY = ["Silver purses", "Silver handfuls", "Silver coins", "Gold purses", "Gold handfuls", "Gold coins"]

# The Resources and Fortifications that Stonetop starts with, each with a detail for the steading's card.
RESOURCES = {
    "Farming": "barley, beans, oats, potatoes",
    "Hunting and trapping": "meat, fur, hides",
    "Distilling": "whisky",
    "Stone": "from the Old Wall",
    "Cistern": "rain and snow",
    "Tradesfolk": "smith, potter, tanner, midwife, publican",
    "Trade with Gordin's Delve": "tools, metal",
    "Trade with Marshedge": "glass, herbs, textiles",
}
FORTIFICATIONS = {
    "Militia": "",
    "The Ringwall": "low, of stone",
    "Three watchtowers": "",
    "Spears and shields": "in each house",
    "A few bows": "",
}

# The amounts that a GM can add to every year, with `/steading set`: the field of `Steading`, by its label.
FIGURES_SET_BY_HAND = {
    "Summer yield": "summer_yield",
    "Harvest yield": "harvest_yield",
    "Winter need": "winter_need",
}

# The ids of the improvements that have rules of their own.
AUROCHS = "aurochs-hunting"
HERD = "herd-of-horses"
HOUSING = "additional-housing"
INN = "inn"
MILITIA = "well-trained-militia"
MILL = "mill"

TACTICS = ("Archery", "Cavalry", "Formations", "Readiness", "Skirmishing")


class Date(Model):
    """A season of one year in the steading's calendar."""

    season: Season
    year: Count | None = None  # None if only the season is known

    def __str__(self) -> str:
        if self.year is None:
            return self.season.capitalize()
        return f"{self.season.capitalize()}, year {self.year}"


class Loan(Model):
    """A requisitioned asset that has not come back yet."""

    asset: Name
    count: Count = 1
    group: Name
    # The asset was taken since the group last came home. A homecoming's card asks only about the loans that
    # are not fresh, so a card that is still open leaves the next expedition's loans alone.
    fresh: bool = False

    @property
    def identity(self) -> tuple[str, str]:
        return self.asset, self.group

    def __str__(self) -> str:
        if self.count == 1:
            return self.asset
        return f"{self.asset} ×{self.count}"


class Built(Model):
    """An improvement, as a campaign stores it. `content/improvement.py` turns this into its rules."""

    name: Name
    own: bool = False  # the GM's own, and not the book's

    # Only the GM's own improvements have these terms. The book's terms are in improvements.toml.
    about: Note = ""
    reward: dict[str, int] = {}  # what finishing the improvement adds, by stat
    effects: dict[str, int] = {}  # by a term that `content/improvement.py` lists, such as `Harvest yield`

    @property
    def id(self) -> str:
        return names.fold(self.name).replace(" ", "-")

    @property
    def identity(self) -> str:
        return self.name


class Steading(Named):
    kind = "stonetop.steading"
    version = 3

    name: Name = "Stonetop"
    size: Size = "village"
    fortunes: Rating = 1
    population: Rating = 0
    prosperity: Rating = 0
    defenses: Rating = 0
    surplus: Count = 1
    debilities: Words = []
    season: Season = "spring"
    year: Count = 1
    season_began: int = 0  # the campaign's clock when the season changed; see `scenes.py`
    threats: ThreatOutlook = "quiet"  # in this season, for the GM notes

    assets: dict[Name, Count] = Field(
        default={"Draft horse": 2, "Iron plow": 2, "Cart": 2, "Wagon": 1}, max_length=MAX_WORDS
    )
    loans: list[Loan] = Field(default=[], max_length=MAX_WORDS)
    stashes: dict[Name, Count] = {}  # the Surplus that travels with each group
    # The assets that count toward the herd, besides those that `improvements/herd.py` lists.
    counted_as_horses: Words = []
    counted_as_yearlings: Words = []
    counted_as_foals: Words = []
    treasury: dict[str, Count] = dict.fromkeys(TREASURY, 0)

    mustered: bool = False  # Defenses +1 until the seasons change
    blessed: bool = False  # Tor's blessing, until the seasons change

    resources: Words = list(RESOURCES)
    fortifications: Words = list(FORTIFICATIONS)
    improvements: list[Built] = Field(default=[], max_length=MAX_WORDS)
    built_on_fields: bool = False  # Additional Housing took some of the fields
    tactics: Words = []  # the tactics that the Well-trained Militia knows
    # Horses halve the cost of a Pull Together. An odd cost was rounded up, so half a Surplus is paid ahead.
    half_paid: bool = False
    spare_the_aurochs: Count = 0  # the year in which a hunt would wipe out the aurochs
    made: Words = []  # the names of the once-a-season moves that have been made this season
    opening_fortunes: Rating | None = None  # Fortunes before the latest reset; None until a season changes

    # What a GM sets with `/steading set`, for anything that is not recorded as an improvement.
    mill: bool = False  # adds a use to supplies
    summer_yield: int = 0  # added to the Surplus that each summer gives
    harvest_yield: int = 0  # added to the Surplus that each harvest gives
    winter_need: int = 0  # added to the Surplus that winter eats

    def stat(self, name: str) -> int:
        """A stat as it counts now, with any muster or debility."""
        value: int = getattr(self, name.lower())
        if name == "Prosperity" and "lacking" in self.debilities:
            return value - 1
        if name == "Defenses" and self.mustered:
            return value + 1
        return value

    @property
    def sources(self) -> list[str]:
        """The ids of the book's entries whose effects the steading has; see `effects/lookup.py`."""
        entry_ids = []
        if self.blessed:
            entry_ids.append("tors-blessing")
        if self.has_unrecorded_mill:
            entry_ids.append("a-mill")
        if self.built_on_fields and self.has(HOUSING):
            entry_ids.append("homes-on-the-fields")
        entry_ids += [built.id for built in self.improvements if not built.own]
        return entry_ids

    @property
    def has_unrecorded_mill(self) -> bool:
        """Whether a GM has set a mill with `/steading set`, and the Mill is not among the improvements."""
        return self.mill and not self.has(MILL)

    @property
    def figures_set_by_hand(self) -> dict[str, int]:
        """The amounts that a GM has set to something other than 0, by label."""
        amounts = {label: getattr(self, key) for label, key in FIGURES_SET_BY_HAND.items()}
        return {label: amount for label, amount in amounts.items() if amount}

    def has_stash(self, group: str) -> bool:
        """Whether any Surplus travels with a group."""
        return self.stashes.get(group, 0) > 0

    def built(self, improvement_id: str) -> Built | None:
        """The improvement with this id, if it stands."""
        for built in self.improvements:
            if built.id == improvement_id:
                return built
        return None

    def has(self, improvement_id: str) -> bool:
        return self.built(improvement_id) is not None

    @property
    def date(self) -> Date:
        return Date(season=self.season, year=self.year)

    @property
    def allowance(self) -> int:
        """4+Prosperity: small items at Outfit, and HP from Recover."""
        return 4 + self.stat("Prosperity")
