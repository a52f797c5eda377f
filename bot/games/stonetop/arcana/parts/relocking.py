"""The part for an arcanum that loses its power, until some of its steps are done again."""

from bot.core.card import Card
from bot.core.turn import Turn
from bot.games.stonetop.arcana import finding
from bot.games.stonetop.arcana import progress as rules
from bot.games.stonetop.arcana.card import arcanum_card
from bot.games.stonetop.arcana.parts.marks import ArcanumAction
from bot.games.stonetop.effects.effect import ApplicableEffect, Effect
from bot.games.stonetop.results import Result


class UntickSteps(ArcanumAction):
    """Clear these steps, and lock the arcanum. Its tracks start afresh when it is next unlocked."""

    opens_a_card = True

    untick: list[str]  # the ids of the steps

    def why_meaningless(self, effect: Effect, trigger_name: str) -> str:
        if set(self.untick) <= {step.id for step in finding.arcanum_of(effect).steps}:
            return ""
        return "names a step that the arcanum does not have"

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        held = finding.get_by_effect(turn, applicable)
        progress = held.progress
        progress.steps = [step_id for step_id in progress.steps if step_id not in self.untick]
        progress.back_is_shown = True  # The players have read the back already.
        rules.lock_again(turn, held)
        own_tracks = {*held.arcanum.tracks, *held.arcanum.full_tracks}
        held.item.tracks = [track for track in held.item.tracks if track.name not in own_tracks]
        follow_ups.append(arcanum_card(turn, held))
        return [LockedAgain()]


class LockedAgain(Result):
    kind = "arcanum locked again"

    def words(self, turn: Turn) -> str:
        return "Its power is gone until the cleared steps are done again"
