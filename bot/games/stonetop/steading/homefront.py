"""Deploy and Muster: the steading's people at work."""

from bot.core.card import Card
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, change, code, listing, signed
from bot.core.turn import Turn
from bot.games.stonetop.content.entries import Move
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.rolled_move import CostlyMove, RolledMove
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import Result, worded
from bot.games.stonetop.scenes import Scene
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading.stats import Disaster, lose_fortunes, mark_debility, set_stat
from bot.games.stonetop.steading_state import Steading

DEPLOY = {"less": "Less effective", "diminished": "Diminished", "death": "A named NPC dies"}
MUSTER = {
    "defenses": "Defenses +1",
    "fortunes": "No Fortunes lost",
    "lasts": "Lasts without you",
    "promise": "Promising people",
}


class Deploy(CostlyMove):
    kind = "stonetop.deploy"

    def guidance(self, turn: Turn) -> list[str]:
        tactics = listing(turn.campaign.one(Steading).tactics, "or")
        drilled = f"{bold('Well-trained Militia')}: using {tactics} is likely a strong position."
        return [*super().guidance(turn), drilled if tactics and self.roll.tier is Tier.WEAK else ""]

    def options(self, turn: Turn) -> dict[str, str]:
        marked = turn.campaign.one(Steading).debilities
        costs = {action: label for action, label in DEPLOY.items() if action not in marked}
        return self.open_picks(costs, self.roll.tier is Tier.WEAK)

    def choose(self, turn: Turn, answer: Answer) -> list[Result]:
        return worded(self._choose_in_words(turn, answer))

    def _choose_in_words(self, turn: Turn, answer: Answer) -> list[str]:
        if answer.action == "diminished":
            return [mark_debility(turn.campaign.one(Steading), "diminished").words(turn)]
        return [f"{bold(DEPLOY[answer.action])}: the GM says how."]


class Muster(RolledMove):
    kind = "stonetop.muster"
    picks_add_up = True
    lasts = Scene.SEASON

    disaster: str = ""  # the GM's pick, if Fortunes could not pay

    @classmethod
    def make(cls, turn: Turn, who: Sheet, move: Move, how: MoveOptions) -> Card:
        muster = cls.throw(turn, who, move, how)
        muster.roll.record(*worded([lose_fortunes(turn, muster._follow_ups).words(turn)]))
        if muster._follow_ups:
            muster.disaster = turn.campaign.all(Disaster)[-1].id
        return muster.begin(turn)

    def options(self, turn: Turn) -> dict[str, str]:
        return self.open_picks(MUSTER, {Tier.STRONG: 2, Tier.WEAK: 1, Tier.MISS: 0}[self.roll.tier])

    def choose(self, turn: Turn, answer: Answer) -> list[Result]:
        return worded(self._choose_in_words(turn, answer))

    def _choose_in_words(self, turn: Turn, answer: Answer) -> list[str]:
        steading, label = turn.campaign.one(Steading), bold(MUSTER[answer.action])
        if answer.action == "defenses":
            before, steading.mustered = steading.stat("Defenses"), True
            raised = change("Defenses", signed(before), signed(steading.stat("Defenses")))
            return [f"{raised} while the muster lasts"]
        if answer.action == "fortunes":
            return [f"{label}: {self._refund(turn, steading)}"]
        if answer.action == "promise":
            return [f"{label}: one or two stand out. To take one on, {code('/follower add')}."]
        return [f"{label}: the muster holds while you are elsewhere."]

    def _refund(self, turn: Turn, steading: Steading) -> str:
        if not self.disaster:
            return set_stat(steading, "Fortunes", steading.fortunes + 1).words(turn)
        if (disaster := turn.campaign.find(Disaster, self.disaster)) is None:
            raise Refusal(
                "The GM has already picked the loss for this muster. "
                f"They can take it back with {code('/undo change')}."
            )
        disaster.close(turn)
        return "the GM has no loss to pick after all."
