"""What moves do to the steading: its stats, Surplus and debilities, and Meet with Disaster."""

from collections.abc import Sequence

from bot.core import names
from bot.core.card import Card, Tone
from bot.core.dice.source import roll_dice
from bot.core.prompt import Answer
from bot.core.text import bold, change, dotted, faces, signed
from bot.core.turn import Turn
from bot.games.stonetop.effects.effect import Situation
from bot.games.stonetop.effects.lookup import applicable_effects, tally_of
from bot.games.stonetop.effects.tallies import Yield
from bot.games.stonetop.results import Result
from bot.games.stonetop.scenes import Owed
from bot.games.stonetop.state import HIGHEST, LOWEST
from bot.games.stonetop.steading_state import SEASONS, Steading

EFFECTS = {
    "diminished": "disadvantage to Deploy, Muster and Pull Together",
    "lacking": "Prosperity counts as 1 lower",
    "malcontent": "Fortunes resets to +0",
}


class StatChanged(Result):
    kind = "steading stat changed"

    stat: str
    before: int
    after: int
    wanted: int  # differs from `after` when the stat reached the end of its range

    def words(self, turn: Turn) -> str:
        changed = change(self.stat, signed(self.before), signed(self.after))
        if self.wanted > self.after:
            return f"{changed}, as high as it goes"
        if self.wanted < self.after:
            return f"{changed}, as low as it goes"
        return changed


def set_stat(steading: Steading, stat: str, value: int) -> StatChanged:
    """Move a stat as far toward a value as the stat's range allows."""
    before = getattr(steading, stat.lower())
    after = max(LOWEST, min(value, HIGHEST))
    setattr(steading, stat.lower(), after)
    return StatChanged(stat=stat, before=before, after=after, wanted=value)


def raise_stat(steading: Steading, stat: str, by: int) -> StatChanged:
    return set_stat(steading, stat, getattr(steading, stat.lower()) + by)


def population_loss(steading: Steading) -> dict[str, str]:
    """That pick, unless it would cost nothing."""
    return {"population": "Population -1"} if steading.population > LOWEST else {}


class SurplusChanged(Result):
    kind = "surplus changed"

    before: int
    after: int

    def words(self, turn: Turn) -> str:
        return change("Surplus", self.before, self.after)


def add_surplus(steading: Steading, amount: int) -> SurplusChanged:
    """Add Surplus, or take Surplus away. It never falls below 0."""
    before = steading.surplus
    steading.surplus = max(before + amount, 0)
    return SurplusChanged(before=before, after=steading.surplus)


class FortunesCannotFall(Result):
    kind = "fortunes cannot fall"

    def words(self, turn: Turn) -> str:
        return f"Fortunes {signed(LOWEST)} can fall no further, so the GM picks another loss."


def lose_fortunes(turn: Turn, then: list[Card], *, before_reset: bool = False) -> Result:
    """Lose 1 Fortunes. A loss that would go below -1 becomes the GM's pick, whose card joins `then`."""
    steading = turn.campaign.one(Steading)
    if steading.fortunes > LOWEST:
        return set_stat(steading, "Fortunes", steading.fortunes - 1)
    then.append(Disaster(before_reset=before_reset).open(turn).show(turn))
    return FortunesCannotFall()


def meet_with_disaster(turn: Turn) -> Card:
    turn.require_gm("have the steading Meet with Disaster")
    picks: list[Card] = []
    lost = lose_fortunes(turn, picks).words(turn)
    return picks[0] if picks else Card(_disaster_title(turn), [lost], tone=Tone.BAD)


def _disaster_title(turn: Turn) -> str:
    return dotted("Meet with Disaster", turn.campaign.one(Steading).name)


class SteadingDebilityMarked(Result):
    kind = "steading debility marked"

    debility: str
    was_marked_already: bool = False

    def words(self, turn: Turn) -> str:
        name = turn.campaign.one(Steading).name
        if self.was_marked_already:
            return f"{name} is {self.debility} already."
        return f"{name} is {bold(self.debility)}: {EFFECTS[self.debility]}."


def mark_debility(steading: Steading, debility: str) -> SteadingDebilityMarked:
    if debility in steading.debilities:
        return SteadingDebilityMarked(debility=debility, was_marked_already=True)
    steading.debilities.append(debility)
    return SteadingDebilityMarked(debility=debility)


class Disaster(Owed):
    kind = "stonetop.disaster"

    before_reset: bool = False  # it struck just before this season's Fortunes reset

    def show(self, turn: Turn) -> Card:
        steading = turn.campaign.one(Steading)
        losses = {name: name.capitalize() for name in EFFECTS if name not in steading.debilities}
        losses |= population_loss(steading)
        return Card(
            self.dated(_disaster_title(turn)),
            [f"Fortunes {signed(LOWEST)} can fall no further. The GM picks what is lost instead."],
            tone=Tone.BAD,
            controls=[
                self.button(label, action, "danger")
                for action, label in (losses or {"other": "Another loss"}).items()
            ],
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        steading = turn.campaign.one(Steading)
        if answer.action == "population":
            lines = [set_stat(steading, "Population", steading.population - 1).words(turn)]
        elif answer.action == "other":
            lines = [f"{steading.name} has every debility and nobody to spare. The GM says what is lost."]
        else:
            lines = [mark_debility(steading, answer.action).words(turn)]
        if answer.action == "malcontent" and self.before_reset and steading.season_began <= self.opened_at:
            lines.append(set_stat(steading, "Fortunes", steading.fortunes - 1).words(turn))
        self.close(turn)
        return Card(self.dated(_disaster_title(turn)), lines, tone=Tone.BAD)


def season_named(typed: str) -> str:
    return "autumn" if names.fold(typed) == "fall" else names.choose(typed, SEASONS, "season")


def figure(
    turn: Turn, dice: tuple[int, int], parts: list[tuple[str, int]], triggers: Sequence[str] = ()
) -> tuple[int, str]:
    """An amount of Surplus, which is never below 0, and its working."""
    rolled = roll_dice(turn.dice, *dice)
    added_by_effects = tally_of(turn, applicable_effects(turn, triggers, Situation(None)), Yield())
    parts = [*parts, *added_by_effects.parts]
    for cause, sides in added_by_effects.extra_dice:
        face = turn.dice.roll(sides)
        parts.append((f"{cause} (1d{sides} {faces([face])})", face))
    amount = max(sum(rolled) + sum(part for _, part in parts), 0)
    added = "".join(
        f" {signed(part)} {cause}".rstrip() for cause, part in parts if part or cause == "Population"
    )
    return amount, f"{dice[0]}d{dice[1]} {faces(rolled)}{added} = {bold(amount)}"
