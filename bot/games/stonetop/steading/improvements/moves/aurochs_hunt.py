"""The Aurochs Hunt: +Defenses, once each spring, for 1d4 Surplus."""

from collections.abc import Sequence

from bot.core.card import Card
from bot.core.prompt import Answer
from bot.core.text import bold, dotted, faces
from bot.core.turn import Turn
from bot.games.stonetop.content.entries import Move
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.rolled_move import CostlyMove, Picked
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import AnyResult, Result, in_lines, in_one_line
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading.amounts import ONE_D4, RolledAmount, roll_amount
from bot.games.stonetop.steading.improvements import building, herd
from bot.games.stonetop.steading.improvements.moves.once_a_season import AUROCHS_HUNT, mark_as_made
from bot.games.stonetop.steading.stats import SurplusChanged, add_surplus, mark_debility
from bot.games.stonetop.steading.surplus_boosts import offer_boosts
from bot.games.stonetop.steading_state import AUROCHS, Steading

COSTS = {
    "horses": "Horses are lost",
    "diminished": "Diminished",
    "death": "A hunter dies",
    "hillfolk": "Hillfolk offended",
    "weak": "A weak herd",
}
# A 7-9 gives the Surplus for one cost. A miss has one cost too, and gives the Surplus only for a second cost.
MOST_COSTS = {Tier.STRONG: 0, Tier.WEAK: 1, Tier.MISS: 2}
_GO_HOME = "enough"


class HuntedOutOfSeason(Result):
    kind = "hunted out of season"

    def words(self, turn: Turn) -> str:
        return "The herds gather in spring, so this is the GM's call."


class AurochsWipedOut(Result):
    kind = "aurochs wiped out"

    losses: list[AnyResult]

    def words(self, turn: Turn) -> str:
        ending = f"{bold('The herd was weak')}, and this hunt is the end of it"
        return dotted(ending, in_one_line(turn, self.losses))


class HuntYielded(Result):
    kind = "aurochs hunt yielded"

    amount: RolledAmount
    surplus: SurplusChanged

    def words(self, turn: Turn) -> str:
        return self.surplus.words(turn)


class HorsesLostHunting(Result):
    kind = "horses lost hunting"

    die: int
    recounts: list[herd.HerdRecounted]

    def words(self, turn: Turn) -> str:
        return f"{bold(COSTS['horses'])}: {in_one_line(turn, self.recounts)}"


class AurochsWeakened(Result):
    kind = "aurochs weakened"

    year_to_spare: int

    def words(self, turn: Turn) -> str:
        return f"{bold(COSTS['weak'])}: a hunt in year {self.year_to_spare} would wipe it out."


class AurochsHunt(CostlyMove):
    kind = "stonetop.aurochs_hunt"

    gained: int = 0  # the Surplus that the hunt has given

    @classmethod
    def make(cls, turn: Turn, who: Sheet, move: Move, options: MoveOptions) -> Card:
        steading = turn.campaign.one(Steading)
        mark_as_made(steading, AUROCHS_HUNT)
        hunt = cls.throw(turn, who, move, options)
        if steading.season != "spring":
            hunt.roll.record(HuntedOutOfSeason())
        improvement = steading.built(AUROCHS)
        if improvement and steading.year == steading.spare_the_aurochs:
            hunt.roll.record(AurochsWipedOut(losses=building.lose(turn, improvement)))
        return hunt.begin(turn)

    def settle(self, turn: Turn) -> Sequence[Result]:
        """Give the Surplus if it is now earned, or take the Surplus back if it no longer is."""
        steading = turn.campaign.one(Steading)
        costs_paid = [action for action in self.taken if action in COSTS]
        is_earned = self.is_hit or len(costs_paid) == MOST_COSTS[Tier.MISS]
        if is_earned and not self.gained:
            amount = roll_amount(turn, ONE_D4)
            self.gained = amount.total
            offer_boosts(turn, self._follow_ups, "hunt", amount, self.roller(turn))
            return [HuntYielded(amount=amount, surplus=add_surplus(steading, amount.total))]
        if self.gained and not is_earned:
            taken_back = add_surplus(steading, -self.gained)
            self.gained = 0
            return [taken_back]
        return []

    def options(self, turn: Turn) -> dict[str, str]:
        """A cost that would change nothing is not offered."""
        steading = turn.campaign.one(Steading)
        costs = dict(COSTS)
        if "diminished" in steading.debilities:
            del costs["diminished"]
        if not herd.head_count(steading):
            del costs["horses"]
        picks = self.open_picks(costs, MOST_COSTS[self.roll.tier])
        if picks and self.taken:  # the second cost of a miss can be declined
            picks[_GO_HOME] = "Go home empty-handed"
        return picks

    def choose(self, turn: Turn, answer: Answer) -> Sequence[Result]:
        if answer.action == _GO_HOME:
            return []
        return [*_pay_cost(turn, answer.action), *self.settle(turn)]

    def working(self, turn: Turn) -> list[str]:
        results: list[Result] = []
        for result in self.roll.log:
            if isinstance(result, Picked):
                results += result.results
            else:
                results.append(result)

        lines = super().working(turn)
        for result in results:
            if isinstance(result, HuntYielded):
                lines.append(f"The hunt's yield: {result.amount.words(turn)}")
            elif isinstance(result, HorsesLostHunting):
                lines.append(f"Horses lamed or killed: 1d4 {faces([result.die])}")
        return lines

    def describe_pick(self, turn: Turn, pick: Picked) -> list[str]:
        lines = in_lines(turn, pick.results)
        if pick.action == _GO_HOME:
            return ["The hunt brings nothing home."]
        if pick.action == "death":
            return [f"{bold(COSTS['death'])}: the GM says who.", *lines]
        if pick.action == "hillfolk":
            return [f"{bold(COSTS['hillfolk'])}: the GM says how.", *lines]
        return lines


def _pay_cost(turn: Turn, cost: str) -> list[Result]:
    """Apply a cost to the steading's sheet. A death and an offense are only the GM's to tell."""
    steading = turn.campaign.one(Steading)
    if cost == "horses":
        die = turn.dice.roll(4)
        return [HorsesLostHunting(die=die, recounts=herd.lose_horses(steading, die))]
    if cost == "diminished":
        return [mark_debility(steading, "diminished")]
    if cost == "weak":
        steading.spare_the_aurochs = steading.year + 1
        return [AurochsWeakened(year_to_spare=steading.spare_the_aurochs)]
    return []
