"""Deploy and Muster: the steading's people at work."""

from collections.abc import Sequence

from bot.core.card import Card
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, change, code, listing, signed
from bot.core.turn import Turn
from bot.games.stonetop.content.entries import Move
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.rolled_move import CostlyMove, Picked, RolledMove
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import Result, in_lines, in_one_line
from bot.games.stonetop.scenes import Scene
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading.stats import (
    Disaster,
    FortunesCannotFall,
    lose_fortunes,
    mark_debility,
    raise_stat,
)
from bot.games.stonetop.steading_state import Steading

DEPLOY_COSTS = {"less": "Less effective", "diminished": "Diminished", "death": "A named NPC dies"}
MUSTER_PICKS = {
    "defenses": "Defenses +1",
    "fortunes": "No Fortunes lost",
    "lasts": "Lasts without you",
    "promise": "Promising people",
}
MUSTER_PICKS_ALLOWED = {Tier.STRONG: 2, Tier.WEAK: 1, Tier.MISS: 0}


class Deploy(CostlyMove):
    kind = "stonetop.deploy"

    def guidance(self, turn: Turn) -> list[str]:
        lines = super().guidance(turn)
        tactics = listing(turn.campaign.one(Steading).tactics, "or")
        if tactics and self.options(turn):
            lines.append(f"{bold('Well-trained Militia')}: using {tactics} is likely a strong position.")
        return lines

    def options(self, turn: Turn) -> dict[str, str]:
        if self.roll.tier is not Tier.WEAK:
            return {}
        costs = dict(DEPLOY_COSTS)
        if "diminished" in turn.campaign.one(Steading).debilities:
            del costs["diminished"]
        return self.open_picks(costs, allowed=1)

    def choose(self, turn: Turn, answer: Answer) -> Sequence[Result]:
        if answer.action == "diminished":
            return [mark_debility(turn.campaign.one(Steading), "diminished")]
        return []

    def describe_pick(self, turn: Turn, pick: Picked) -> list[str]:
        if pick.action == "diminished":
            return in_lines(turn, pick.results)
        return [f"{bold(DEPLOY_COSTS[pick.action])}: the GM says how."]


class DefensesMustered(Result):
    kind = "defenses mustered"

    before: int
    after: int

    def words(self, turn: Turn) -> str:
        return f"{change('Defenses', signed(self.before), signed(self.after))} while the muster lasts"


class DisasterCalledOff(Result):
    kind = "disaster called off"

    def words(self, turn: Turn) -> str:
        return "the GM has no loss to pick after all."


class Muster(RolledMove):
    """A muster costs 1 Fortunes at once. One of its picks gives the cost back."""

    kind = "stonetop.muster"
    picks_add_up = True
    lasts = Scene.SEASON

    disaster: str = ""  # the id of the GM's pick of another loss, if Fortunes could not pay

    @classmethod
    def make(cls, turn: Turn, who: Sheet, move: Move, options: MoveOptions) -> Card:
        muster = cls.throw(turn, who, move, options)
        cost = lose_fortunes(turn, muster._follow_ups)
        muster.roll.record(cost)
        if isinstance(cost, FortunesCannotFall):
            muster.disaster = cost.disaster
        return muster.begin(turn)

    def options(self, turn: Turn) -> dict[str, str]:
        return self.open_picks(MUSTER_PICKS, MUSTER_PICKS_ALLOWED[self.roll.tier])

    def choose(self, turn: Turn, answer: Answer) -> Sequence[Result]:
        if answer.action == "defenses":
            steading = turn.campaign.one(Steading)
            before = steading.stat("Defenses")
            steading.mustered = True
            return [DefensesMustered(before=before, after=steading.stat("Defenses"))]
        if answer.action == "fortunes":
            return [self._refund_the_cost(turn)]
        return []

    def _refund_the_cost(self, turn: Turn) -> Result:
        if not self.disaster:
            return raise_stat(turn.campaign.one(Steading), "Fortunes", 1)
        disaster = turn.campaign.find(Disaster, self.disaster)
        if disaster is None:
            raise Refusal(
                "The GM has already picked the loss for this muster. "
                f"They can take it back with {code('/undo change')}."
            )
        disaster.close(turn)
        return DisasterCalledOff()

    def describe_pick(self, turn: Turn, pick: Picked) -> list[str]:
        label = bold(MUSTER_PICKS[pick.action])
        if pick.action == "defenses":
            return in_lines(turn, pick.results)
        if pick.action == "fortunes":
            return [f"{label}: {in_one_line(turn, pick.results)}"]
        if pick.action == "promise":
            return [f"{label}: one or two stand out. To take one on, {code('/follower add')}."]
        return [f"{label}: the muster holds while you are elsewhere."]
