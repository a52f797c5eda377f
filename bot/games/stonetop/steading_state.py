"""What a Stonetop campaign keeps of the steading."""

from typing import Literal, get_args

from pydantic import Field

from bot.core import names
from bot.core.documents import Count, Model, Name, Named, Note
from bot.games.stonetop.state import MAX_WORDS, Rating, Words

Season = Literal["spring", "summer", "autumn", "winter"]
Size = Literal["hamlet", "village", "town", "city"]
SEASONS: tuple[Season, ...] = get_args(Season)
SIZES: tuple[Size, ...] = get_args(Size)
STEADING_DEBILITIES = ("diminished", "lacking", "malcontent")
STEADING_STATS = ("Fortunes", "Population", "Prosperity", "Defenses")
TREASURY = [f"{metal} {lot}" for metal in ("Silver", "Gold") for lot in ("purses", "handfuls", "coins")]
RESOURCES = {  # those that Stonetop starts with, and what each is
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
# The improvements that have rules of their own, by id.
AUROCHS, HERD, HOUSING = "aurochs-hunting", "herd-of-horses", "additional-housing"
INN, MILITIA, MILL = "inn", "well-trained-militia", "mill"
TACTICS = ("Archery", "Cavalry", "Formations", "Readiness", "Skirmishing")


class Loan(Model):
    """A requisitioned asset that has not come back yet."""

    asset: Name
    count: Count = 1
    group: Name
    fresh: bool = False  # taken since the group last came home, so that homecoming does not ask about it

    @property
    def identity(self) -> tuple[str, str]:
        return self.asset, self.group

    def __str__(self) -> str:
        return self.asset if self.count == 1 else f"{self.asset} ×{self.count}"


class Built(Model):
    """An improvement. One of the book's is only named, and one of the GM's own carries its terms."""

    name: Name
    own: bool = False
    about: Note = ""
    reward: dict[str, int] = {}
    effects: dict[str, int] = {}  # by the words of `content/improvement.py`

    @property
    def id(self) -> str:
        return names.fold(self.name).replace(" ", "-")

    @property
    def identity(self) -> str:
        return self.name


class Steading(Named):
    kind = "stonetop.steading"
    version = 2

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
    season_began: int = 0  # by the campaign's clock; see `scenes.py`

    assets: dict[Name, Count] = Field(
        default={"Draft horse": 2, "Iron plow": 2, "Cart": 2, "Wagon": 1}, max_length=MAX_WORDS
    )
    loans: list[Loan] = Field(default=[], max_length=MAX_WORDS)
    stashes: dict[Name, Count] = {}  # the Surplus that travels with each group
    treasury: dict[str, Count] = dict.fromkeys(TREASURY, 0)

    mustered: bool = False  # Defenses +1 until the seasons change
    blessed: bool = False  # Tor's blessing, until the seasons change

    resources: Words = list(RESOURCES)
    fortifications: Words = list(FORTIFICATIONS)
    improvements: list[Built] = Field(default=[], max_length=MAX_WORDS)
    built_on_fields: bool = False  # Additional Housing was
    tactics: Words = []  # the Well-trained Militia's
    half_paid: bool = False  # half a Surplus is over from the horses' last job
    spare_the_aurochs: Count = 0  # the year in which a hunt would wipe them out
    made: Words = []  # the once-a-season moves, until the seasons change
    opening_fortunes: Rating | None = None  # as the season changed, before the reset

    # Set by hand, for improvements that are not recorded.
    mill: bool = False
    summer_yield: int = 0
    harvest_yield: int = 0
    winter_need: int = 0

    def stat(self, name: str) -> int:
        """A stat as it counts now."""
        return {
            "Fortunes": self.fortunes,
            "Population": self.population,
            "Prosperity": self.prosperity - ("lacking" in self.debilities),
            "Defenses": self.defenses + self.mustered,
        }[name]

    @property
    def sources(self) -> list[str]:
        """The entries whose effects it has; see `effects/lookup.py`."""
        states = {
            "tors-blessing": self.blessed,
            "a-mill": self.mill and not self.has(MILL),
            "homes-on-the-fields": self.built_on_fields and self.has(HOUSING),
        }
        return [*filter(states.get, states), *(one.id for one in self.improvements if not one.own)]

    def has_stash(self, group: str) -> bool:
        """Whether any Surplus travels with a group."""
        return self.stashes.get(group, 0) > 0

    def built(self, key: str) -> Built | None:
        return next((one for one in self.improvements if one.id == key), None)

    def has(self, key: str) -> bool:
        return self.built(key) is not None

    @property
    def date(self) -> str:
        return f"{self.season.capitalize()}, year {self.year}"

    @property
    def allowance(self) -> int:
        """4+Prosperity: small items at Outfit, and HP from Recover."""
        return 4 + self.stat("Prosperity")
