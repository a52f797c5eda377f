"""The parts that mark an arcanum's boxes, and the conditions on the arcanum itself."""

from typing import Literal

from bot.core.card import Card
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.arcana import consequences, finding
from bot.games.stonetop.arcana import progress as rules
from bot.games.stonetop.arcana.card import arcanum_card
from bot.games.stonetop.content.arcanum import Step
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.effects.effect import Action, ApplicableEffect, Condition, Effect
from bot.games.stonetop.effects.triggers import Known
from bot.games.stonetop.held_arcana import HeldArcanum
from bot.games.stonetop.results import Result


def as_list(one_or_several: str | list[str]) -> list[str]:
    if isinstance(one_or_several, str):
        return [one_or_several]
    return one_or_several


class Wielded(Condition):
    """The weapon is the effect's own arcanum."""

    needs = Known.WEAPON

    wielded: Literal[True]

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        weapon = applicable.situation.weapon
        if weapon is None or weapon.arcanum is None:
            return False
        return weapon.arcanum.arcanum_id == finding.arcanum_of(applicable.effect).id


class ArcanumNotCarried(Condition):
    """The holder does not carry the effect's own arcanum."""

    arcanum_not_carried: Literal[True]

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        carried_ids = [item.arcanum.arcanum_id for item in applicable.sheet.kit if item.arcanum]
        return finding.arcanum_of(applicable.effect).id not in carried_ids


class Knows(Condition):
    """The holder has these other moves or consequences of the same arcanum."""

    knows: str | list[str]

    def _entry_ids(self, effect: Effect) -> set[str]:
        return {f"{finding.arcanum_of(effect).id}.{id_of(name)}" for name in as_list(self.knows)}

    def why_meaningless(self, effect: Effect, trigger_name: str) -> str:
        if self._entry_ids(effect) <= finding.arcanum_of(effect).entries.keys():
            return ""
        return "names something that the arcanum does not have"

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        return self._entry_ids(applicable.effect) <= {entry.id for entry in features.held(applicable.sheet)}


class HasArcanum(Condition):
    """The holder still has the arcanum. A move that `lasts` can be on a sheet after the arcanum has gone."""

    has_arcanum: Literal[True]

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        return finding.find_by_effect(turn, applicable) is not None


class ArcanumAction(Action):
    """An action that changes the arcanum, which the effect's holder must therefore have."""

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        return finding.why_not_held(turn, applicable)


def _post_card_if_needed(turn: Turn, held: HeldArcanum, follow_ups: list[Card]) -> None:
    """Post the arcanum's card if the card now offers Unlock, or a move to choose."""
    if rules.has_something_to_press(held):
        follow_ups.append(arcanum_card(turn, held))


class MakeMark(ArcanumAction):
    """Mark the arcanum's track, or with a negative number erase a mark."""

    mark: int

    def why_meaningless(self, effect: Effect, trigger_name: str) -> str:
        if finding.arcanum_of(effect).marks:
            return ""
        return "needs an arcanum that has `marks`"

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        held = finding.get_by_effect(turn, applicable)
        if self.mark < 0:
            return [rules.set_marks(held, held.progress.marks + self.mark)]
        results = []
        for _ in range(self.mark):
            results += rules.mark(turn, held, follow_ups)
        _post_card_if_needed(turn, held, follow_ups)
        return results


class TickStep(ArcanumAction):
    """Tick a step, unless the step is done already."""

    tick: str  # the step's id

    def _find_step(self, steps: list[Step]) -> Step | None:
        for step in steps:
            if step.id == self.tick:
                return step
        return None

    def why_meaningless(self, effect: Effect, trigger_name: str) -> str:
        if self._find_step(finding.arcanum_of(effect).steps):
            return ""
        return "names a step that the arcanum does not have"

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        held = finding.get_by_effect(turn, applicable)
        results = []
        step = self._find_step(rules.open_steps(held))
        if step:
            results += rules.tick(turn, held, step, follow_ups)
        _post_card_if_needed(turn, held, follow_ups)
        return results


class OweConsequence(ArcanumAction):
    """The bearer marks a consequence of their choosing."""

    opens_a_card = True

    consequence: Literal[True]

    def why_meaningless(self, effect: Effect, trigger_name: str) -> str:
        if finding.arcanum_of(effect).consequences:
            return ""
        return "needs an arcanum that has consequences"

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        return [consequences.owe(turn, finding.get_by_effect(turn, applicable), follow_ups)]
