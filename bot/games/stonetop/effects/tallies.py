"""Tallies: the running totals that modifiers write into.

Each modifier changes one class of tally, and each trigger lists the tallies that its rule reads. A modifier
fits a trigger only if the two match, which is how an effect that means nothing is caught at load.
"""

from bot.core.documents import Model
from bot.core.text import signed
from bot.core.turn import Turn
from bot.games.stonetop.characters.debilities import debility_on
from bot.games.stonetop.characters.edges import Cause
from bot.games.stonetop.outcomes import Band, band_of
from bot.games.stonetop.state import Hero, HouseRules, Mode

ADJUSTED = "adjusted"  # the cause of whatever the table rules with Adjust

NO_CAUSE = ""  # the cause of an amount or a die that a card shows with no name beside it


class Tally(Model):
    pass


class Sum(Tally):
    """Amounts that are added, each with its cause."""

    parts: list[tuple[str, int]] = []

    @property
    def bonus(self) -> int:
        return sum(amount for _, amount in self.parts)

    def add(self, cause: str, amount: int) -> None:
        """Add an amount unless it is zero. The table's adjustments are kept together as one part."""
        if cause == ADJUSTED:
            amount += sum(earlier for name, earlier in self.parts if name == ADJUSTED)
            self.parts = [(name, earlier) for name, earlier in self.parts if name != ADJUSTED]
        if amount:
            self.parts.append((cause, amount))

    def describe_parts(self) -> list[str]:
        """Such as `+2 WIS`, for each part. Several presses of one button are said as one amount."""
        amounts: list[tuple[str, int]] = []
        for cause, amount in self.parts:
            if cause and amounts and amounts[-1][0] == cause:
                amount += amounts.pop()[1]
            amounts.append((cause, amount))
        return [f"{signed(amount)} {cause}" for cause, amount in amounts]


class Disadvantages(Tally):
    """The causes of disadvantage alone, for dice that cannot have advantage, such as those of a hunt."""

    disadvantages: list[Cause] = []


class Edges(Disadvantages):
    """Every cause of advantage and of disadvantage."""

    advantages: list[Cause] = []

    def add_edge(self, mode: Mode, cause: str) -> None:
        if mode == "advantage":
            self.advantages.append(Cause(name=cause))
        else:
            self.disadvantages.append(Cause(name=cause))

    def all_disadvantages(self) -> list[Cause]:
        return self.disadvantages

    def edge(self, turn: Turn) -> int:
        """1 for advantage, -1 for disadvantage, and 0 when there is neither or they cancel."""
        good = len(self.advantages)
        bad = len(self.all_disadvantages())
        # Without the house rule, any advantage cancels any disadvantage, however many causes each has.
        if not turn.campaign.one(HouseRules).count_advantage:
            good = min(good, 1)
            bad = min(bad, 1)
        if good > bad:
            return 1
        if good < bad:
            return -1
        return 0

    def describe_edges(self, turn: Turn) -> list[str]:
        described = []
        for side, causes in (("advantage", self.advantages), ("disadvantage", self.all_disadvantages())):
            if causes:
                described.append(f"{side}: {', '.join(cause.words(turn) for cause in causes)}")
        if described and self.edge(turn) == 0:
            described.append("they cancel")
        return described


class ExtraDice(Tally):
    extra_dice: list[tuple[str, int]] = []  # a cause, and the sides of its die


class Tags(Tally):
    added_tags: list[tuple[str, str]] = []  # a cause, and its tag


class Treatment(Model):
    """A rule such as “treat a 6- as a 7-9”."""

    cause: str
    bands: dict[Band, Band]  # for each result that the rule changes, the result that it counts as


class RollModifiers(Sum, Edges):
    """All that changes the dice, the total or the outcome of a move's roll."""

    stat: str = ""
    stat_cause: str = ""  # the effect that allows this stat in place of the move's own
    debility: str = ""  # the roller's debility that bears on the stat
    debility_ignored_by: str = ""
    treatments: list[Treatment] = []
    withholds_xp: bool = False

    def use_stat(self, hero: Hero, stat: str) -> None:
        """Roll with one of a character's stats, in place of any stat so far."""
        others = [(cause, amount) for cause, amount in self.parts if cause != self.stat]
        self.parts = [(stat, hero.stats[stat]), *others]
        self.stat = stat
        self.debility = debility_on(hero, stat)

    @property
    def is_hindered_by_debility(self) -> bool:
        return bool(self.debility) and not self.debility_ignored_by

    def all_disadvantages(self) -> list[Cause]:
        if self.is_hindered_by_debility:
            return [Cause(name=self.debility), *self.disadvantages]
        return self.disadvantages

    def treat(self, cause: str, bands: dict[Band, Band]) -> None:
        """Count some bands as others. This replaces any earlier treatment from the same cause."""
        self.treatments = [earlier for earlier in self.treatments if earlier.cause != cause]
        self.treatments.append(Treatment(cause=cause, bands=bands))

    def band_for(self, total: int) -> Band:
        band = band_of(total)
        for treatment in self.treatments:
            band = treatment.bands.get(band, band)
        return band

    def describe_causes(self, turn: Turn) -> list[str]:
        """Why the stat is another, why a debility does not count, and each cause of an edge."""
        described = []
        if self.stat_cause:
            described.append(f"{self.stat}: {self.stat_cause}")
        if self.debility and self.debility_ignored_by:
            described.append(f"{self.debility} ignored: {self.debility_ignored_by}")
        return described + self.describe_edges(turn)


class Picks(Tally):
    """More of whatever a move counts: picks, questions or Readiness."""

    more_picks: list[tuple[str, int]] = []  # a cause, and how many more

    @property
    def total(self) -> int:
        return sum(amount for _, amount in self.more_picks)


class ForageOptions(Tally):
    """More picks for Forage to offer."""

    labels: dict[str, str] = {}  # by action


class Questions(Tally):
    """More questions for Seek Insight."""

    questions: list[tuple[str, str]] = []  # a cause, and its question


class ShieldReadiness(Tally):
    """More Readiness from a shield, on a hit to Defend."""

    more_readiness: list[tuple[str, int]] = []  # a cause, and how much more


class DamageModifiers(Sum, Edges, ExtraDice, Tags):
    """All that changes damage that somebody deals."""


class AttackPicks(ExtraDice, Tags):
    """What the picks of a playbook's move do to that move's attack."""

    called_off: bool = False


class Halving(Tally):
    halved_by: str = ""  # the cause, or empty if the damage is not halved


class DamageReduction(Sum, Edges, ExtraDice, Halving):
    """All that changes damage that somebody takes, besides the armor that they wear."""

    ignored_by: str = ""  # the cause, if the attack does no damage at all
    resisted_by: str = ""  # the cause, if only half of the damage that gets past armor is taken
    least_armor: int = 0  # counts in place of any worse armor
    added_armor: list[tuple[str, int]] = []  # on top of any other, by cause
    unpierceable_armor: int = 0  # counts even against damage that ignores armor
    sure_armor: int = 0  # the least that armor stops, whether the damage pierces armor or ignores it
    keeps_one_hp: bool = False


class Yield(Sum, ExtraDice):
    """An amount that may have dice in it, such as a harvest or the HP from a night's rest."""


class Sleep(Tally):
    """Whether one sheet gains anything from a night in camp."""

    ruined_by: str = ""  # the cause, or empty if the sheet can rest


class Hunt(ExtraDice, Disadvantages):
    """The dice of provisions that each day of travel brings."""
