"""The Surplus that comes or goes with the seasons: the harvest, and what winter eats.

Winter eats once as it begins. Unless Seasons Change is a 10+, winter eats again later, which is its second
consumption. A due is a harvest or a second consumption that is still to come.

`before_reset` says that the new season is about to reset Fortunes. A `Disaster` needs to know that.
"""

from typing import Literal

from bot.core import fields, limits
from bot.core.card import Blank, Card, Control, Form, Reply, Tone
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop.effects.effect import Situation
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.results import AnyResult, Result
from bot.games.stonetop.scenes import Owed
from bot.games.stonetop.state import Hero, Sheet
from bot.games.stonetop.steading.amounts import ONE_D4, RolledAmount, parts_from_the_gm, roll_amount
from bot.games.stonetop.steading.stats import (
    LOSE_POPULATION,
    SurplusChanged,
    add_surplus,
    lose_fortunes,
    population_loss_button,
    raise_stat,
)
from bot.games.stonetop.steading.surplus_boosts import offer_boosts
from bot.games.stonetop.steading_state import Date, Steading

# What winter eats, by Size: 1d2, 1d4 or 2d6. What a city eats is not tracked.
WINTER_DICE = {"hamlet": (1, 2), "village": (1, 4), "town": (2, 6)}

DueKind = Literal["harvest", "consumption"]
_DUE_NAMES = {"harvest": "The harvest", "consumption": "Winter's second consumption"}

# The actions of a due's controls
_SETTLE = "roll"  # bring in the harvest, or pay the consumption
_ROLL_WHAT_IS_OWED = "owe"
_OPEN_ADJUSTMENT_FORM = "adjust"
_ADJUSTMENT_FORM = "adjusted"
_SKIP = "skip"
_HARVEST_FAILS = "fail"

# What a shortfall can cost besides Population, by action: the button's label, and what the table then does.
_SHORTFALL_LOSSES = {
    "resource": (
        "A key resource is lost",
        f"Say which. If it is an asset, {code('/steading set')} removes it.",
    ),
    "npc": ("A key NPC dies", "Say who, and how."),
    "pc": ("The roller's PC is lost", f"They die, leave or step back: {code('/character retire')}."),
}


# What winter eats


class WinterAte(Result):
    kind = "winter ate"

    need: AnyResult  # the roll for the amount
    surplus: SurplusChanged

    def words(self, turn: Turn) -> str:
        return dotted(self.working(turn), self.surplus.words(turn))

    def working(self, turn: Turn) -> str:
        return f"Winter eats {self.need.words(turn)}"


class FellShort(Result):
    kind = "surplus fell short"

    missing: int
    fortunes: AnyResult

    def words(self, turn: Turn) -> str:
        return dotted(bold(f"{self.missing} Surplus short"), self.fortunes.words(turn))


class CityIsUntracked(Result):
    kind = "city is untracked"

    def words(self, turn: Turn) -> str:
        return "What a city eats in winter is not tracked."


class WinterEnded(Result):
    """Winter ended while its second consumption was rolled and unpaid."""

    kind = "winter ended"

    def words(self, turn: Turn) -> str:
        return f"{bold('Winter ends')}, and what it was owed is paid."


def first_consumption(turn: Turn, follow_ups: list[Card], adjustment: int, roller_id: str) -> list[Result]:
    """Roll and pay what the steading eats as winter begins. Any named roller picks what a shortfall costs."""
    if turn.campaign.one(Steading).size not in WINTER_DICE:
        return [CityIsUntracked()]
    need = _roll_winters_need(turn, adjustment, ["winter.need", "winter.first"])
    return _consume(turn, follow_ups, need.total, need, before_reset=True, roller_id=roller_id)


def pay_what_winter_is_owed(turn: Turn, follow_ups: list[Card]) -> list[Result]:
    """Pay each second consumption that has been rolled, as none can wait past the end of winter."""
    results: list[Result] = []
    for due in turn.campaign.all(Due):
        if due.amount is not None:
            results.append(WinterEnded())
            results += due.pay(turn, follow_ups, before_reset=True)
    return results


def _roll_winters_need(turn: Turn, adjustment: int, triggers: list[str]) -> RolledAmount:
    steading = turn.campaign.one(Steading)
    parts = [("Population", steading.population)]
    parts += parts_from_the_gm(every_year=steading.winter_need, adjustment=adjustment)
    return roll_amount(turn, WINTER_DICE[steading.size], parts, triggers)


def _consume(
    turn: Turn,
    follow_ups: list[Card],
    amount: int,
    working: Result,
    *,
    before_reset: bool,
    roller_id: str,
    date: Date | None = None,
) -> list[Result]:
    """Take an amount of Surplus. Falling short costs 1 Fortunes, and another loss that the players pick."""
    steading = turn.campaign.one(Steading)
    missing = amount - steading.surplus
    results: list[Result] = [WinterAte(need=working, surplus=add_surplus(steading, -amount))]
    if missing > 0:
        disaster_cards: list[Card] = []
        fortunes = lose_fortunes(turn, disaster_cards, before_reset=before_reset)
        results.append(FellShort(missing=missing, fortunes=fortunes))
        shortfall = Shortfall(
            characters=[hero.id for hero in turn.in_play(Hero)], date=date, roller=roller_id
        )
        # A reply has room for few cards, so the shortfall comes before any disaster that it caused.
        follow_ups.append(shortfall.open(turn).show(turn))
        follow_ups += disaster_cards
    return results


# The prompts


def describe_due(what: DueKind, date: Date | None) -> str:
    """A due as part of a sentence, such as `the harvest (autumn, year 1)`."""
    if date is None:
        return _DUE_NAMES[what].lower()
    return f"{_DUE_NAMES[what]} ({date})".lower()


class SeasonsDebt(Owed):
    """A debt that comes of a season. The choices that the debt brings belong to the season's roller."""

    roller: str = ""  # the id of the character who rolled for the season, if anybody did

    @property
    def subjects(self) -> list[str]:
        if self.roller:
            return [self.roller]
        return []

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        if self.roller in erased_user.sheets:
            self.roller = ""


class Due(SeasonsDebt):
    """The harvest, or winter's second consumption. Each comes later in its season, when the GM says."""

    kind = "stonetop.due"

    what: DueKind
    # Both are set once a consumption has been rolled, and is waiting to be paid.
    amount: int | None = None
    working: AnyResult | None = None  # the dice and modifiers that came to the amount

    @property
    def name(self) -> str:
        return _DUE_NAMES[self.what]

    @property
    def owed(self) -> str:
        return describe_due(self.what, self.date)

    def show(self, turn: Turn) -> Card:
        card = Card(self.dated(self.name))
        adjust = self.button("Adjust and roll", _OPEN_ADJUSTMENT_FORM, "secondary")
        if self.what == "harvest":
            card.lines = _harvest_lines(turn)
            card.controls = [
                self.button("Bring in the harvest", _SETTLE),
                adjust,
                self.button("The harvest fails", _HARVEST_FAILS, "danger"),
            ]
        elif self.working is None:  # a consumption that has still to be rolled
            card.lines = ["The GM rolls the same dice as for the first. It is then owed until winter ends."]
            card.controls = [
                self.button("Roll what is owed", _ROLL_WHAT_IS_OWED),
                adjust,
                self.button("Consume Surplus", _SETTLE, "secondary"),
            ]
        else:
            steading = turn.campaign.one(Steading)
            card.outcome = f"{self.amount} Surplus is owed"
            card.lines = [f"{steading.name} has {steading.surplus}."]
            card.working = [self.working.words(turn)]
            card.hint = f"The GM says when it is paid, or else the next {code('/season')} takes it."
            card.controls = [self.button("Consume Surplus", _SETTLE)]
        card.controls.append(self.button("Skip it", _SKIP, "secondary"))
        return card

    def blank_form(self, turn: Turn, action: str) -> Form:
        is_harvest = self.what == "harvest"
        blanks = [Blank("by", "Add to the roll", hint="+1 or -2", required=not is_harvest, most=5)]
        if is_harvest:
            blanks.append(Blank("disadvantage", "With disadvantage?", hint="yes or no", most=5))
        return self.form(self.name, action, blanks)

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.action == _OPEN_ADJUSTMENT_FORM:
            return self.blank_form(turn, _ADJUSTMENT_FORM)
        if answer.action == _SKIP:
            self.close(turn)
            return Card(self.dated(self.name), ["Skipped."])
        if answer.action == _HARVEST_FAILS:
            return self._lose_the_harvest(turn)

        adjustment = fields.whole_number(answer.typed.get("by") or "0", "The adjustment")
        if abs(adjustment) > limits.NUMBER:
            raise Refusal(f"An adjustment can be at most {limits.NUMBER}.")
        if self.what == "harvest":
            disadvantage = fields.yes_or_no(answer.typed.get("disadvantage") or "no", "Disadvantage")
            return self._bring_in_the_harvest(turn, adjustment, disadvantage=disadvantage)
        return self._answer_consumption(turn, answer.action, adjustment)

    def _lose_the_harvest(self, turn: Turn) -> Card:
        """A harvest that fails gives no Surplus, and the steading Meets with Disaster."""
        self.close(turn)
        follow_ups: list[Card] = []
        lost = lose_fortunes(turn, follow_ups)
        lines = ["The steading Meets with Disaster.", lost.words(turn)]
        return Card(self.dated(self.name), lines, outcome="The harvest fails", tone=Tone.BAD, then=follow_ups)

    def _bring_in_the_harvest(self, turn: Turn, adjustment: int, *, disadvantage: bool) -> Card:
        steading = turn.campaign.one(Steading)
        parts = parts_from_the_gm(every_year=steading.harvest_yield, adjustment=adjustment)
        harvest = roll_amount(turn, ONE_D4, parts, ["yield.harvest"], disadvantage=disadvantage)
        gained = add_surplus(steading, harvest.total)
        self.close(turn)
        card = Card(
            self.dated(self.name), outcome=gained.words(turn), working=[harvest.words(turn)], tone=Tone.WARM
        )
        offer_boosts(turn, card.then, "harvest", harvest)
        return card

    def _answer_consumption(self, turn: Turn, action: str, adjustment: int) -> Card:
        if turn.campaign.one(Steading).size not in WINTER_DICE:
            self.close(turn)
            return Card(self.dated(self.name), CityIsUntracked().lines(turn))

        if self.amount is None:
            need = _roll_winters_need(turn, adjustment, ["winter.need"])
            self.amount = need.total
            self.working = need
        elif action == _ADJUSTMENT_FORM:
            raise Refusal(f"That has been rolled already. {code('/pending')} shows what is owed.")
        if action != _SETTLE:
            return self.show(turn)

        card = Card(self.dated(self.name), tone=Tone.COLD)
        for result in self.pay(turn, card.then):
            if isinstance(result, WinterAte):
                card.outcome = result.surplus.words(turn)
                card.working.append(result.working(turn))
            else:
                card.lines += result.lines(turn)
        return card

    def pay(self, turn: Turn, follow_ups: list[Card], *, before_reset: bool = False) -> list[Result]:
        """Pay the consumption that has been rolled, and close the prompt."""
        self.close(turn)
        if self.amount is None or self.working is None:
            return []
        return _consume(
            turn,
            follow_ups,
            self.amount,
            self.working,
            before_reset=before_reset,
            roller_id=self.roller,
            date=self.date,
        )


def _harvest_lines(turn: Turn) -> list[str]:
    lines = ["When it is safely in, it adds 1d4 Surplus. The GM says when."]
    effects = applicable_effects(turn, ["yield.harvest"], Situation(None))
    if effects:
        lines.append(f"{listing(applicable.effect.cause for applicable in effects)} will be counted.")
    return lines


def require_rollers_choice(turn: Turn, roller_id: str) -> None:
    """Whoever rolls Seasons Change makes its choices. With no such character in play, any player does."""
    roller = turn.campaign.find(Sheet, roller_id)
    if roller and roller.in_play and not turn.may_act_for(roller):
        raise Refusal(f"{roller.name} rolled for this season, so their player or a GM makes its choices.")


class Shortfall(SeasonsDebt):
    """The roller picks what the steading loses, when winter needs more Surplus than there is."""

    kind = "stonetop.shortfall"

    def show(self, turn: Turn) -> Card:
        labels = population_loss_button(turn.campaign.one(Steading))
        for action, (label, _) in _SHORTFALL_LOSSES.items():
            labels[action] = label
        buttons: list[Control] = [self.button(label, action, "danger") for action, label in labels.items()]
        line = "There was not enough. Pick what it costs."
        roller = turn.campaign.find(Sheet, self.roller)
        if roller and roller.in_play:
            line = f"There was not enough. {roller.name} picks what it costs."
        return Card(self.dated("Winter's shortfall"), [line], tone=Tone.BAD, controls=buttons)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        require_rollers_choice(turn, self.roller)
        self.close(turn)
        card = Card(self.dated("Winter's shortfall"), tone=Tone.BAD)
        if answer.action == LOSE_POPULATION:
            card.outcome = raise_stat(turn.campaign.one(Steading), "Population", -1).words(turn)
        else:
            label, advice = _SHORTFALL_LOSSES[answer.action]
            card.outcome = label
            card.lines = [advice]
        return card
