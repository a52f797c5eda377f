"""What improvements bring in and cost as a season begins, and what becomes of one that is not paid for."""

from bot.core.card import Card, Control, Tone
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.content.improvement import improvement_of
from bot.games.stonetop.effects.effect import ApplicableEffect, Situation
from bot.games.stonetop.effects.lookup import applicable_effects, tally_of
from bot.games.stonetop.effects.tallies import Sum
from bot.games.stonetop.outcomes import Band
from bot.games.stonetop.scenes import Owed, Scene, why_over
from bot.games.stonetop.state import Hero
from bot.games.stonetop.steading.improvements import building, herd
from bot.games.stonetop.steading.stats import add_surplus
from bot.games.stonetop.steading_state import HERD, MILITIA, Built, Steading

PAY = "pay"


def yields(turn: Turn) -> list[str]:
    """Whatever the roll, and before Fortunes resets."""
    steading, lines = turn.campaign.one(Steading), []
    for found in _yielding(turn, band=None):
        lines.append(
            f"{bold(found.effect.cause)}: {add_surplus(steading, found.modify(turn, Sum()).bonus).words(turn)}"
        )
    if steading.season == "summer" and steading.has(HERD):
        lines.append(herd.breed(turn))
    return lines


def yields_of_the_roll(turn: Turn, band: Band) -> dict[str, int]:
    """The yields that depend on the outcome of Seasons Change, by cause."""
    earned = [found for found in _yielding(turn, band) if found.effect.depends_on_result]
    return dict(tally_of(turn, earned, Sum()).parts)


def _yielding(turn: Turn, band: Band | None) -> list[ApplicableEffect]:
    season = turn.campaign.one(Steading).season
    return applicable_effects(turn, [f"yield.{season}"], Situation(None, band=band))


def upkeep(turn: Turn, then: list[Card]) -> list[str]:
    """It is paid last, so that the season's yields count toward it and the people eat first."""
    steading = turn.campaign.one(Steading)
    lines = [herd.feed(turn)] if steading.season == "winter" and steading.has(HERD) else []
    for built in list(steading.improvements):
        if not (cost := improvement_of(built).upkeep.get(steading.season, 0)):
            continue
        if cost <= steading.surplus:
            lines.append(f"{bold(built.name)}: upkeep {cost} · {add_surplus(steading, -cost).words(turn)}")
        elif built.id == MILITIA and steading.tactics:
            lines.append(f"{bold(built.name)}: no Surplus for its practice, so it forgets a tactic.")
            then.append(ForgottenTactic(characters=_players(turn), cost=cost).open(turn).show(turn))
        else:
            fate = f"too little Surplus, so {improvement_of(built).unpaid}"
            lines.append(dotted(f"{bold(built.name)}: {fate}", *building.lose(turn, built)))
            then.append(Unpaid(characters=_players(turn), built=built, cost=cost).open(turn).show(turn))
    return lines


def _players(turn: Turn) -> list[str]:
    return [hero.id for hero in turn.in_play(Hero)]


def _pay_late(turn: Turn, steading: Steading, cost: int) -> str:
    if cost > steading.surplus:
        raise Refusal(
            f"That takes {cost} Surplus, and {steading.name} has {steading.surplus}. "
            f"Some can be bought with {code('/trade item:Surplus')}."
        )
    return add_surplus(steading, -cost).words(turn)


class Unpaid(Prompt):
    """A lost improvement can be had back within the season, as when a bounty was still to be picked."""

    kind = "stonetop.unpaid"

    built: Built
    cost: int

    @property
    def optional(self) -> bool:
        return True

    def obstacle(self, turn: Turn) -> str:
        standing = turn.campaign.one(Steading).has(self.built.id)
        return why_over(turn, self, Scene.SEASON) or (f"{self.built.name} stands again." if standing else "")

    def show(self, turn: Turn) -> Card:
        return Card(
            dotted("Upkeep", self.built.name),
            [f"Unpaid, {improvement_of(self.built).unpaid}. {self.cost} Surplus this season brings it back."],
            tone=Tone.BAD,
            controls=[self.button("Pay after all", PAY)],
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        paid = _pay_late(turn, turn.campaign.one(Steading), self.cost)
        self.close(turn)
        lines = [paid, "It stands again.", *building.restore(turn, self.built)]
        return Card(dotted("Upkeep", self.built.name), lines, tone=Tone.GOOD)


class ForgottenTactic(Owed):
    kind = "stonetop.forgotten_tactic"

    cost: int

    def obstacle(self, turn: Turn) -> str:
        return "" if turn.campaign.one(Steading).tactics else "The militia has no tactic left to forget."

    def show(self, turn: Turn) -> Card:
        tactics = turn.campaign.one(Steading).tactics
        controls: list[Control] = [self.button(f"Forget a tactic: {one}", one, "danger") for one in tactics]
        if not why_over(turn, self, Scene.SEASON):
            controls.append(self.button("Pay after all", PAY))
        lines = ["There was no Surplus for its practice. Pick the tactic that it forgets."]
        return Card(self.dated("The militia"), lines, tone=Tone.BAD, controls=controls)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        steading = turn.campaign.one(Steading)
        self.close(turn)
        if answer.action == PAY:
            return Card(
                self.dated("The militia"), [_pay_late(turn, steading, self.cost), "It keeps its training."]
            )
        left = [one for one in steading.tactics if one != answer.action]
        lines = [f"It forgets {bold(answer.action)}.", building.train(turn, steading, left)]
        if not left and (militia := steading.built(MILITIA)):
            lines += ["That was its last, so the improvement is lost.", *building.lose(turn, militia)]
        return Card(self.dated("The militia"), lines, tone=Tone.BAD)
