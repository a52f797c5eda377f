"""The food that a Ravenous Thrall eats after the party's meal, in camp and on each day of travel."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.core.text import bold, dotted, plural
from bot.core.turn import Turn
from bot.games.stonetop.effects import using
from bot.games.stonetop.effects.effect import ApplicableEffect, Situation
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.effects.undead_parts import Devour, Devoured
from bot.games.stonetop.state import Hero, Sheet


@dataclass
class Appetite:
    """One character's hunger for more than a share of the meal."""

    applicable: ApplicableEffect
    sides: int  # of the die that says how many more uses are eaten
    feasts: list[Devoured] = field(default_factory=list)  # one for each call of `devour`

    @property
    def eater(self) -> Sheet:
        return self.applicable.sheet

    def devour(self, turn: Turn) -> None:
        """Roll the die, and take that much food from the party's packs."""
        for result in using.perform(turn, self.applicable, follow_ups=[]):
            if isinstance(result, Devoured):
                self.feasts.append(result)

    def total_phrase(self) -> str:
        """Such as `devoured 7 more uses`, or nothing if there was no food to devour."""
        uses = sum(feast.uses for feast in self.feasts)
        if uses == 0:
            return ""
        return f"devoured {plural(uses, 'more use')}"

    def working(self) -> str:
        """Each day's die, for a card's details."""
        rolls = dotted(*(feast.roll.amount.working for feast in self.feasts))
        return f"{bold(self.eater.name)}, {self.applicable.effect.cause}: {rolls}"


def appetites_of(turn: Turn, eaters: Iterable[Sheet]) -> list[Appetite]:
    """The appetites of those who eat from the packs. A group that is fed from a stash has none."""
    appetites = []
    for who in eaters:
        if not isinstance(who, Hero) or not who.undeath.marks:
            continue
        for applicable in applicable_effects(turn, ["meal"], Situation(who)):
            devour = applicable.effect.part(Devour)
            if devour and using.can_use(turn, applicable):
                appetites.append(Appetite(applicable, devour.devour_die))
    return appetites
