"""What moves do to the steading: its stats, Surplus and debilities, and Meet with Disaster."""

from bot.core.card import Card, Control, Tone
from bot.core.prompt import Answer
from bot.core.text import bold, change, dotted, signed
from bot.core.turn import Turn
from bot.games.stonetop.results import Result, in_lines
from bot.games.stonetop.scenes import Owed
from bot.games.stonetop.state import HIGHEST, LOWEST
from bot.games.stonetop.steading_state import STEADING_DEBILITIES, Steading

DEBILITY_EFFECTS = {
    "diminished": "disadvantage to Deploy, Muster and Pull Together",
    "lacking": "Prosperity counts as 1 lower",
    "malcontent": "Fortunes resets to +0",
}
LOSE_POPULATION = "population"  # the action of the button
_ANOTHER_LOSS = "other"


# Stats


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
    """Add to a stat. A negative amount lowers the stat."""
    return set_stat(steading, stat, getattr(steading, stat.lower()) + by)


def population_loss_button(steading: Steading) -> dict[str, str]:
    """The label of the pick that loses Population, by action. Empty if Population can fall no further."""
    if steading.population > LOWEST:
        return {LOSE_POPULATION: "Population -1"}
    return {}


# Surplus


class SurplusChanged(Result):
    kind = "surplus changed"

    before: int
    after: int

    def words(self, turn: Turn) -> str:
        return change("Surplus", self.before, self.after)


def add_surplus(steading: Steading, amount: int) -> SurplusChanged:
    """Add Surplus, or take Surplus away. Surplus never falls below 0."""
    before = steading.surplus
    steading.surplus = max(before + amount, 0)
    return SurplusChanged(before=before, after=steading.surplus)


# Debilities


class SteadingDebilityMarked(Result):
    kind = "steading debility marked"

    debility: str
    was_marked_already: bool = False

    def words(self, turn: Turn) -> str:
        name = turn.campaign.one(Steading).name
        if self.was_marked_already:
            return f"{name} is {self.debility} already."
        return f"{name} is {bold(self.debility)}: {DEBILITY_EFFECTS[self.debility]}."


def mark_debility(steading: Steading, debility: str) -> SteadingDebilityMarked:
    if debility in steading.debilities:
        return SteadingDebilityMarked(debility=debility, was_marked_already=True)
    steading.debilities.append(debility)
    return SteadingDebilityMarked(debility=debility)


# Losing Fortunes


class FortunesCannotFall(Result):
    kind = "fortunes cannot fall"

    disaster: str  # the id of the prompt in which the GM picks another loss

    def words(self, turn: Turn) -> str:
        return f"Fortunes {signed(LOWEST)} can fall no further, so the GM picks another loss."


def lose_fortunes(turn: Turn, follow_ups: list[Card], *, before_reset: bool = False) -> Result:
    """Lose 1 Fortunes. A loss that would go below -1 becomes the GM's pick, whose card joins `follow_ups`.

    `before_reset` says that a new season is about to reset Fortunes, before the GM can have picked.
    """
    steading = turn.campaign.one(Steading)
    if steading.fortunes > LOWEST:
        return raise_stat(steading, "Fortunes", -1)
    disaster = Disaster(before_reset=before_reset).open(turn)
    follow_ups.append(disaster.show(turn))
    return FortunesCannotFall(disaster=disaster.id)


def meet_with_disaster(turn: Turn) -> Card:
    turn.require_gm("have the steading Meet with Disaster")
    steading = turn.campaign.one(Steading)
    if steading.fortunes <= LOWEST:
        return Disaster().open(turn).show(turn)
    lost = raise_stat(steading, "Fortunes", -1)
    return Card(_disaster_title(steading), outcome=lost.words(turn), tone=Tone.BAD)


def _disaster_title(steading: Steading) -> str:
    return dotted("Meet with Disaster", steading.name)


class Disaster(Owed):
    """The GM picks what the steading loses, when Fortunes can fall no further."""

    kind = "stonetop.disaster"

    before_reset: bool = False  # the disaster struck just before a new season reset Fortunes

    def show(self, turn: Turn) -> Card:
        steading = turn.campaign.one(Steading)
        buttons: list[Control] = [
            self.button(label, action, "danger") for action, label in _possible_losses(steading).items()
        ]
        return Card(
            self.dated(_disaster_title(steading)),
            [f"Fortunes {signed(LOWEST)} can fall no further. The GM picks what is lost instead."],
            tone=Tone.BAD,
            controls=buttons,
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        steading = turn.campaign.one(Steading)
        self.close(turn)
        if answer.action == _ANOTHER_LOSS:
            lines = [f"{steading.name} has every debility and nobody to spare. The GM says what is lost."]
        else:
            lines = in_lines(turn, self._take_loss(steading, answer.action))
        return Card(self.dated(_disaster_title(steading)), lines, tone=Tone.BAD)

    def _take_loss(self, steading: Steading, loss: str) -> list[Result]:
        if loss == LOSE_POPULATION:
            return [raise_stat(steading, "Population", -1)]
        results: list[Result] = [mark_debility(steading, loss)]
        is_the_same_season = steading.season_began <= self.opened_at
        if loss == "malcontent" and self.before_reset and is_the_same_season:
            # The reset gave Fortunes +1 while this pick waited, and a malcontent steading gets only +0.
            results.append(raise_stat(steading, "Fortunes", -1))
        return results


def _possible_losses(steading: Steading) -> dict[str, str]:
    """The labels of the losses that would change something, by action."""
    losses = {name: name.capitalize() for name in STEADING_DEBILITIES if name not in steading.debilities}
    losses |= population_loss_button(steading)
    if not losses:
        return {_ANOTHER_LOSS: "Another loss"}
    return losses
