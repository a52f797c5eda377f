"""The Surplus that comes or goes later in a season: the harvest, and what winter eats."""

from typing import Literal

from bot.core import fields, limits
from bot.core.card import Blank, Card, Control, Form, Reply, Tone
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop.effects.effect import Situation
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.scenes import Owed
from bot.games.stonetop.state import Hero
from bot.games.stonetop.steading.stats import add_surplus, figure, lose_fortunes, population_loss, set_stat
from bot.games.stonetop.steading_state import Steading

WINTER_DICE = {"hamlet": (1, 2), "village": (1, 4), "town": (2, 6)}  # a city's is not tracked
UNTRACKED = "What a city eats in winter is not tracked."
# Besides Population: the label, and what the card then says.
LOSSES = {
    "resource": (
        "A key resource is lost",
        f"Say which. If it is an asset, {code('/steading set')} removes it.",
    ),
    "npc": ("A key NPC dies", "Say who, and how."),
    "pc": ("The roller's PC is lost", f"They die, leave or step back: {code('/character retire')}."),
}


def _winters_need(turn: Turn, adjustment: int, *, first: bool = False) -> tuple[int, str]:
    steading = turn.campaign.one(Steading)
    parts = [
        ("Population", steading.population),
        ("set by hand", steading.winter_need),
        ("adjusted", adjustment),
    ]
    more = ["winter.need"]
    if first:
        more.append("winter.first")
    return figure(turn, WINTER_DICE[steading.size], parts, more)


def consume(turn: Turn, then: list[Card], adjustment: int) -> list[str]:
    """As winter begins."""
    if turn.campaign.one(Steading).size not in WINTER_DICE:
        return [UNTRACKED]
    return _eat(turn, then, *_winters_need(turn, adjustment, first=True), before_reset=True)


def _eat(
    turn: Turn, then: list[Card], amount: int, working: str, *, before_reset: bool, date: str = ""
) -> list[str]:
    """Falling short empties the Surplus, costs 1 Fortunes, and takes one more loss."""
    steading = turn.campaign.one(Steading)
    short = amount - steading.surplus
    lines = [dotted(f"Winter eats {working}", add_surplus(steading, -amount).words(turn))]
    if short > 0:
        lines.append(
            dotted(bold(f"{short} short"), lose_fortunes(turn, then, before_reset=before_reset).words(turn))
        )
        shortfall = Shortfall(characters=[hero.id for hero in turn.in_play(Hero)], date=date)
        then.append(shortfall.open(turn).show(turn))
    return lines


def pay_what_winter_is_owed(turn: Turn, then: list[Card]) -> list[str]:
    """A second consumption that has been rolled can wait no longer than winter's end."""
    lines = []
    for due in turn.campaign.all(Due):
        if due.amount is not None:
            lines += [
                f"{bold('Winter ends')}, and what it was owed is paid.",
                *due.pay(turn, then, before_reset=True),
            ]
    return lines


class Due(Owed):
    """What comes later in a season, when the GM says."""

    kind = "stonetop.due"

    what: Literal["harvest", "consumption"]
    amount: int | None = None  # of a consumption that has been rolled, and not yet paid
    working: str = ""

    @property
    def name(self) -> str:
        return "The harvest" if self.what == "harvest" else "Winter's second consumption"

    @property
    def owed(self) -> str:
        return (self.name + (f" ({self.date})" if self.date else "")).lower()

    def show(self, turn: Turn) -> Card:
        adjust, pay = self.button("Adjust and roll", "adjust", "secondary"), "Consume Surplus"
        controls: list[Control]
        if self.what == "harvest":
            more = [
                found.effect.cause for found in applicable_effects(turn, ["yield.harvest"], Situation(None))
            ]
            lines = [
                "When it is safely in, it adds 1d4 Surplus. The GM says when.",
                f"{listing(more)} will be counted." if more else "",
            ]
            controls = [self.button("Bring in the harvest", "roll"), adjust]
        elif self.amount is None:
            lines = ["The GM rolls the same dice as for the first. It is then owed until winter ends."]
            controls = [
                self.button("Roll what is owed", "owe"),
                adjust,
                self.button(pay, "roll", "secondary"),
            ]
        else:
            steading = turn.campaign.one(Steading)
            lines = [
                f"{self.working} Surplus is owed. {steading.name} has {steading.surplus}.",
                f"The GM says when it is paid, or else the next {code('/season')} takes it.",
            ]
            controls = [self.button(pay, "roll")]
        return Card(
            self.dated(self.name), lines, controls=[*controls, self.button("Skip it", "skip", "secondary")]
        )

    def blank_form(self, turn: Turn, action: str) -> Form:
        return self.form(
            self.name, action, [Blank("by", "Add to the roll", hint="+1 or -2", required=True, most=5)]
        )

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.action == "adjust":
            return self.blank_form(turn, "adjusted")
        adjustment = fields.whole_number(answer.typed.get("by", "0"), "The adjustment")
        if abs(adjustment) > limits.NUMBER:
            raise Refusal(f"An adjustment can be at most {limits.NUMBER}.")
        steading, card = turn.campaign.one(Steading), Card(self.dated(self.name))
        if answer.action == "skip":
            card.lines = ["Skipped."]
        elif self.what == "harvest":
            parts = [("set by hand", steading.harvest_yield), ("adjusted", adjustment)]
            amount, working = figure(turn, (1, 4), parts, ["yield.harvest"])
            card.lines, card.tone = [dotted(working, add_surplus(steading, amount).words(turn))], Tone.WARM
        elif steading.size not in WINTER_DICE:
            card.lines = [UNTRACKED]
        else:
            if self.amount is None:
                self.amount, self.working = _winters_need(turn, adjustment)
            elif answer.action == "adjusted":
                raise Refusal(f"That has been rolled already. {code('/pending')} shows what is owed.")
            if answer.action != "roll":
                return self.show(turn)
            card.lines, card.tone = self.pay(turn, card.then), Tone.COLD
        self.close(turn)
        return card

    def pay(self, turn: Turn, then: list[Card], *, before_reset: bool = False) -> list[str]:
        self.close(turn)
        return _eat(turn, then, self.amount or 0, self.working, before_reset=before_reset, date=self.date)


class Shortfall(Owed):
    kind = "stonetop.shortfall"

    def show(self, turn: Turn) -> Card:
        losses = population_loss(turn.campaign.one(Steading)) | {
            key: label for key, (label, _) in LOSSES.items()
        }
        return Card(
            self.dated("Winter's shortfall"),
            ["There was not enough. Pick what it costs."],
            tone=Tone.BAD,
            controls=[self.button(label, action, "danger") for action, label in losses.items()],
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        steading = turn.campaign.one(Steading)
        self.close(turn)
        if answer.action == "population":
            line = set_stat(steading, "Population", steading.population - 1).words(turn)
        else:
            label, then = LOSSES[answer.action]
            line = f"{bold(label)}. {then}"
        return Card(self.dated("Winter's shortfall"), [line], tone=Tone.BAD)
