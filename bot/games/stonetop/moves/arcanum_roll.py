"""The roll of an arcanum's move. What its outcome gives, such as a mark, is given only once."""

from collections.abc import Sequence

from bot.core.card import Card
from bot.core.refusal import Refusal
from bot.core.text import bold
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.content.entries import Move
from bot.games.stonetop.effects import using
from bot.games.stonetop.effects.benefits import Hold
from bot.games.stonetop.effects.effect import ApplicableEffect
from bot.games.stonetop.effects.library import effects_of
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.playbook_roll import PlaybookRoll
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Sheet


class ArcanumRoll(PlaybookRoll):
    kind = "stonetop.arcanum_move"
    version = 1

    is_final: bool = False  # The outcome has given something that another outcome could not replace.

    @classmethod
    def make(cls, turn: Turn, who: Sheet, move: Move, options: MoveOptions, stake: int = 1) -> Card:
        """Refuse the roll if its cost cannot be met, even where the cost is only a condition."""
        cost = effects_of(features.move_entry(move.id)).cost
        if cost:
            obstacle = using.obstacle(turn, using.as_own(cost, who))
            if obstacle:
                raise Refusal(obstacle)
        return super().make(turn, who, move, options, stake)

    def outcome_is_in_doubt(self, turn: Turn) -> bool:
        """The outcome waits for as long as a button on the card could make it another outcome."""
        if self.roll.tier.key not in self.effects.outcomes:
            return False
        if self.roll.tier is Tier.STRONG:
            return bool(self.roll.disadvantage_actions(turn))
        can_change_the_dice = any(offer.effect.changes_odds for offer in self.roll.offers(turn).values())
        return can_change_the_dice or bool(self.roll.boosts(turn))

    def waiting_line(self) -> str:
        return f"Change the roll if you mean to, and then {bold('Keep this result')}."

    def settle(self, turn: Turn) -> Sequence[Result]:
        outcome = self.effects.outcomes.get(self.roll.tier.key)
        if outcome and not all(isinstance(part, Hold) for part in outcome.parts):
            self.is_final = True
        return super().settle(turn)

    def give_outcome(self, turn: Turn, outcome: ApplicableEffect) -> list[Result]:
        """A miss costs its consequence even if the roller already holds all that the miss would give."""
        return using.perform_what_is_possible(turn, outcome, self._follow_ups)

    def guidance(self, turn: Turn) -> list[str]:
        lines = super().guidance(turn)
        outcome = self.effects.outcomes.get(self.roll.tier.key)
        if outcome and not self.outcome_waits:
            lines.append(outcome.says)
        return lines

    def can_change(self, turn: Turn) -> bool:
        return not self.is_final and super().can_change(turn)

    def why_settled(self, turn: Turn) -> str:
        if self.is_final:
            return f"That outcome has changed the sheets. {bold('Undo')} takes it back."
        return super().why_settled(turn)
