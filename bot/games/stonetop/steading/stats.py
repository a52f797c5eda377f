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
from bot.games.stonetop.scenes import Owed
from bot.games.stonetop.state import HIGHEST, LOWEST
from bot.games.stonetop.steading_state import SEASONS, Steading

EFFECTS = {
    "diminished": "disadvantage to Deploy, Muster and Pull Together",
    "lacking": "Prosperity counts as 1 lower",
    "malcontent": "Fortunes resets to +0",
}


def set_stat(steading: Steading, stat: str, value: int) -> str:
    """Move a stat as far as its range allows."""
    before, after = getattr(steading, stat.lower()), max(LOWEST, min(value, HIGHEST))
    setattr(steading, stat.lower(), after)
    end = "" if after == value else ", as high as it goes" if value > after else ", as low as it goes"
    return change(stat, signed(before), signed(after)) + end


def raise_stat(steading: Steading, stat: str, by: int) -> str:
    return set_stat(steading, stat, getattr(steading, stat.lower()) + by)


def population_loss(steading: Steading) -> dict[str, str]:
    """That pick, unless it would cost nothing."""
    return {"population": "Population -1"} if steading.population > LOWEST else {}


def add_surplus(steading: Steading, amount: int) -> str:
    before, steading.surplus = steading.surplus, max(steading.surplus + amount, 0)
    return change("Surplus", before, steading.surplus)


def lose_fortunes(turn: Turn, then: list[Card], *, before_reset: bool = False) -> str:
    """Lose 1 Fortunes. A loss that would go below -1 becomes the GM's pick, whose card joins `then`."""
    steading = turn.campaign.one(Steading)
    if steading.fortunes > LOWEST:
        return set_stat(steading, "Fortunes", steading.fortunes - 1)
    then.append(Disaster(before_reset=before_reset).open(turn).show(turn))
    return f"Fortunes {signed(LOWEST)} can fall no further, so the GM picks another loss."


def meet_with_disaster(turn: Turn) -> Card:
    turn.require_gm("have the steading Meet with Disaster")
    picks: list[Card] = []
    lost = lose_fortunes(turn, picks)
    return picks[0] if picks else Card(_disaster_title(turn), [lost], tone=Tone.BAD)


def _disaster_title(turn: Turn) -> str:
    return dotted("Meet with Disaster", turn.campaign.one(Steading).name)


def mark_debility(steading: Steading, debility: str) -> str:
    if debility in steading.debilities:
        return f"{steading.name} is {debility} already."
    steading.debilities.append(debility)
    return f"{steading.name} is {bold(debility)}: {EFFECTS[debility]}."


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
            lines = [set_stat(steading, "Population", steading.population - 1)]
        elif answer.action == "other":
            lines = [f"{steading.name} has every debility and nobody to spare. The GM says what is lost."]
        else:
            lines = [mark_debility(steading, answer.action)]
        if answer.action == "malcontent" and self.before_reset and steading.season_began <= self.opened_at:
            lines.append(set_stat(steading, "Fortunes", steading.fortunes - 1))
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
