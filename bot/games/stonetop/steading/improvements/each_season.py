"""What improvements cost as a season begins, and what becomes of an improvement that is not paid for."""

from bot.core.card import Card, Control, Tone
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.content.improvement import improvement_of
from bot.games.stonetop.results import AnyResult, Result, in_lines, in_one_line
from bot.games.stonetop.scenes import Awaited, Owed, Scene, why_over
from bot.games.stonetop.state import Hero
from bot.games.stonetop.steading.improvements import building, herd
from bot.games.stonetop.steading.stats import SurplusChanged, add_surplus
from bot.games.stonetop.steading_state import HERD, MILITIA, Built, Steading

_PAY_AFTER_ALL = "pay"


class UpkeepPaid(Result):
    kind = "upkeep paid"

    name: str  # the improvement's
    cost: int
    surplus: SurplusChanged

    def words(self, turn: Turn) -> str:
        return dotted(self.working(turn), self.surplus.words(turn))

    def working(self, turn: Turn) -> str:
        return f"{bold(self.name)}: upkeep {self.cost}"


class MilitiaWentUnpaid(Result):
    kind = "militia went unpaid"

    def words(self, turn: Turn) -> str:
        return f"{bold('Well-trained Militia')}: no Surplus for its practice, so it forgets a tactic."


class LostForUpkeep(Result):
    kind = "lost for upkeep"

    built: Built
    losses: list[AnyResult]

    def words(self, turn: Turn) -> str:
        fate = f"{bold(self.built.name)}: too little Surplus, so {improvement_of(self.built).unpaid}"
        # The fate says already that the improvement is struck off the steading's lists.
        other_losses = [loss for loss in self.losses if not isinstance(loss, building.Unlisted)]
        return dotted(fate, in_one_line(turn, other_losses))


def pay_upkeep(turn: Turn, follow_ups: list[Card]) -> list[Result]:
    """Feed the herd in winter, and then pay for each improvement in the order in which they were built."""
    steading = turn.campaign.one(Steading)
    results: list[Result] = []
    if steading.season == "winter" and steading.has(HERD):
        results.append(herd.feed(turn))
    for built in list(steading.improvements):  # a copy, as an unpaid improvement leaves the list
        cost = improvement_of(built).upkeep.get(steading.season, 0)
        if cost > steading.surplus:
            results.append(_go_unpaid(turn, built, cost, follow_ups))
        elif cost:
            results.append(UpkeepPaid(name=built.name, cost=cost, surplus=add_surplus(steading, -cost)))
    return results


def _go_unpaid(turn: Turn, built: Built, cost: int, follow_ups: list[Card]) -> Result:
    """The militia forgets a tactic if it knows any. Otherwise the improvement is lost."""
    players = [hero.id for hero in turn.in_play(Hero)]
    if built.id == MILITIA and turn.campaign.one(Steading).tactics:
        follow_ups.append(ForgottenTactic(characters=players, cost=cost).open(turn).show(turn))
        return MilitiaWentUnpaid()
    losses = building.lose(turn, built)
    follow_ups.append(Unpaid(characters=players, built=built, cost=cost).open(turn).show(turn))
    return LostForUpkeep(built=built, losses=losses)


def _pay_late(steading: Steading, cost: int) -> SurplusChanged:
    if cost > steading.surplus:
        raise Refusal(
            f"That takes {cost} Surplus, and {steading.name} has {steading.surplus}. "
            f"Some can be bought with {code('/trade item:Surplus')}."
        )
    return add_surplus(steading, -cost)


class Unpaid(Prompt):
    """An offer to pay the upkeep of a lost improvement within the season, which brings it back.

    Upkeep is taken before the season's gains are picked, and a gain may bring the Surplus that was missing.
    """

    kind = "stonetop.unpaid"

    built: Built
    cost: int

    @property
    def optional(self) -> bool:
        return True

    def obstacle(self, turn: Turn) -> str:
        why_lapsed = why_over(turn, self, Scene.SEASON)
        if why_lapsed:
            return why_lapsed
        if turn.campaign.one(Steading).has(self.built.id):
            return f"{self.built.name} stands again."
        return ""

    def show(self, turn: Turn) -> Card:
        return Card(
            dotted("Upkeep", self.built.name),
            [f"Unpaid, {improvement_of(self.built).unpaid}. {self.cost} Surplus this season brings it back."],
            tone=Tone.BAD,
            controls=[self.button("Pay after all", _PAY_AFTER_ALL)],
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        paid = _pay_late(turn.campaign.one(Steading), self.cost)
        self.close(turn)
        restored = building.restore(turn, self.built)
        lines = [paid.words(turn), *in_lines(turn, restored)]
        return Card(dotted("Upkeep", self.built.name), lines, outcome="It stands again", tone=Tone.GOOD)


class ForgottenTactic(Owed, Awaited):
    """The players pick which tactic the unpaid militia forgets, or pay before the season ends."""

    kind = "stonetop.forgotten_tactic"

    cost: int

    def obstacle(self, turn: Turn) -> str:
        if not turn.campaign.one(Steading).tactics:
            return "The militia has no tactic left to forget."
        return ""

    def title(self, turn: Turn) -> str:
        return self.dated("The militia")

    def show(self, turn: Turn) -> Card:
        buttons: list[Control] = []
        for tactic in turn.campaign.one(Steading).tactics:
            buttons.append(self.button(f"Forget a tactic: {tactic}", tactic, "danger"))
        if not why_over(turn, self, Scene.SEASON):
            buttons.append(self.button("Pay after all", _PAY_AFTER_ALL))
        lines = ["There was no Surplus for its practice. Pick the tactic that it forgets."]
        return Card(self.title(turn), lines, tone=Tone.BAD, controls=buttons)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        steading = turn.campaign.one(Steading)
        self.close(turn)
        if answer.action == _PAY_AFTER_ALL:
            paid = _pay_late(steading, self.cost)
            return Card(self.title(turn), [paid.words(turn)], outcome="It keeps its training")

        tactics_left = [tactic for tactic in steading.tactics if tactic != answer.action]
        lines = in_lines(turn, building.set_tactics(steading, tactics_left))
        militia = steading.built(MILITIA)
        if militia and not tactics_left:
            lines.append("That was its last, so the improvement is lost.")
            lines += in_lines(turn, building.lose(turn, militia))
        return Card(self.title(turn), lines, outcome=f"It forgets {answer.action}", tone=Tone.BAD)
