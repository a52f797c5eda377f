"""Working towards an arcanum's mysteries: marks, steps, unlocking, and the choice of a move."""

from bot.core.card import Card
from bot.core.text import bold, change, listing
from bot.core.turn import Turn
from bot.games.stonetop import held_arcana
from bot.games.stonetop.content.arcanum import EXTRA_MARK, UNLOCK, ArcanumMove, Step, step_effect_id
from bot.games.stonetop.effects import library, using
from bot.games.stonetop.gear import arcanum_items
from bot.games.stonetop.held_arcana import HeldArcanum
from bot.games.stonetop.results import Result


def carry_out_effect(turn: Turn, held: HeldArcanum, effect_id: str, follow_ups: list[Card]) -> list[Result]:
    """Do what the arcanum's file says happens on unlocking, or on marking a step or a consequence."""
    effect = library.one_off_effect(held.arcanum, effect_id)
    if effect is None:
        return []
    applicable = using.as_own(effect, held.bearer)
    if not applicable.holds(turn):
        return []
    return [*using.perform_what_is_possible(turn, applicable, follow_ups), Happened(effect=effect.full_id)]


class Happened(Result):
    """The card's line for an effect that was carried out, which is the effect's `says`."""

    kind = "arcanum effect happened"

    effect: str  # the effect's full id

    def words(self, turn: Turn) -> str:
        effect = library.find_effect(self.effect)
        if effect is None:
            return ""
        return effect.says


# Marks


def takes_a_mark(held: HeldArcanum) -> bool:
    """Whether a mark would do anything now."""
    arcanum = held.arcanum
    if held.progress.marks < arcanum.marks:
        return True
    has_use_for_extra_marks = arcanum.on_extra_mark is not None or "extra mark" in arcanum.choose_on
    return held.is_unlocked and has_use_for_extra_marks


def mark(turn: Turn, held: HeldArcanum, follow_ups: list[Card]) -> list[Result]:
    progress = held.progress
    if progress.marks < held.arcanum.marks:
        return [set_marks(held, progress.marks + 1)]
    if held.arcanum.is_major and held_arcana.can_unlock(held.arcanum, progress):
        # In the book the last mark unlocks the arcanum, so a mark is not lost for want of pressing Unlock.
        unlocked = unlock(turn, held, follow_ups)
        return [UnlockedByMarks(), *unlocked, *mark(turn, held, follow_ups)]
    if not takes_a_mark(held):
        return [TrackIsFull()]
    progress.extra_marks += 1
    return [TrackIsFull(), *carry_out_effect(turn, held, EXTRA_MARK, follow_ups)]


def set_marks(held: HeldArcanum, marks: int) -> Result:
    before = held.progress.marks
    held.progress.marks = max(0, min(marks, held.arcanum.marks))
    return MarksChanged(before=before, after=held.progress.marks, most=held.arcanum.marks)


class MarksChanged(Result):
    kind = "arcanum marks changed"

    before: int
    after: int
    most: int

    def words(self, turn: Turn) -> str:
        return f"{change('Marks', self.before, self.after)}/{self.most}"


class UnlockedByMarks(Result):
    kind = "arcanum unlocked by its marks"

    def words(self, turn: Turn) -> str:
        return "The earlier marks unlock it"


class TrackIsFull(Result):
    kind = "arcanum track is full"

    def words(self, turn: Turn) -> str:
        return "Every mark is made already"


# Steps


def open_steps(held: HeldArcanum) -> list[Step]:
    """The steps with a box left to tick. After unlocking, a step is of use only if it earns a move."""
    if held.is_unlocked and "extra step" not in held.arcanum.choose_on:
        return []
    return [step for step in held.arcanum.steps if held.progress.steps.count(step.id) < step.boxes]


def can_pay_for(turn: Turn, held: HeldArcanum, step: Step) -> bool:
    """Whether the bearer can pay all of the step's cost now. Most steps have no cost."""
    effect = library.one_off_effect(held.arcanum, step_effect_id(step))
    return effect is None or using.can_use(turn, using.as_own(effect, held.bearer))


def tick(turn: Turn, held: HeldArcanum, step: Step, follow_ups: list[Card]) -> list[Result]:
    held.progress.steps.append(step.id)
    return [StepTicked(text=step.text), *carry_out_effect(turn, held, step_effect_id(step), follow_ups)]


class StepTicked(Result):
    kind = "arcanum step ticked"

    text: str

    def words(self, turn: Turn) -> str:
        return f"Ticked: {self.text}"


# Unlocking


def unlock(turn: Turn, held: HeldArcanum, follow_ups: list[Card]) -> list[Result]:
    arcanum, progress = held.arcanum, held.progress
    moves_before = held_arcana.gained_moves(arcanum, progress)
    results: list[Result] = []
    if not held.is_unlocked:
        turn_item_over(held)
    progress.unlocks += 1
    if arcanum.repeats:
        results.append(set_marks(held, 0))
    arcanum_items.add_tracks(held.item, arcanum)
    results += moves_gained_since(held, moves_before)
    return [*results, *carry_out_effect(turn, held, UNLOCK, follow_ups)]


def turn_item_over(held: HeldArcanum) -> None:
    """Give the item the name and the figures on the back. A name that the player gave the item stays."""
    item, back = held.item, held.arcanum.back
    if back.name and item.name == held.arcanum.name:
        item.name = back.name
    if back.item is not None:
        arcanum_items.set_figures(item, back.item)
    elif back.learned:
        arcanum_items.set_figures(item, {"kind": ""})
    if back.learned:
        item.load, item.immobile = 0, True
    arcanum_items.put_away_if_immobile(held.bearer, item)


def lock_again(turn: Turn, held: HeldArcanum) -> None:
    """Take back one unlocking. If that was the only unlocking, the item is again as its front has it."""
    held.progress.unlocks -= 1
    if held.is_unlocked:
        return
    item, back = held.item, held.arcanum.back
    if item.name == back.name:
        item.name = held.arcanum.name
    if back.item is not None or back.learned:
        arcanum_items.set_figures(item, arcanum_items.figures_of_front(turn, held.arcanum))
        arcanum_items.put_away_if_immobile(held.bearer, item)


def choose(held: HeldArcanum, move: ArcanumMove) -> list[Result]:
    held.progress.chosen.append(move.key)
    arcanum_items.add_tracks(held.item, held.arcanum)
    return [MovesGained(names=[move.name])]


def moves_gained_since(held: HeldArcanum, moves_before: list[ArcanumMove]) -> list[Result]:
    moves_now = held_arcana.gained_moves(held.arcanum, held.progress)
    new_names = [move.name for move in moves_now if move not in moves_before]
    if not new_names:
        return []
    return [MovesGained(names=new_names)]


class MovesGained(Result):
    kind = "arcanum moves gained"

    names: list[str]

    def words(self, turn: Turn) -> str:
        return f"Gained: {listing(bold(name) for name in self.names)}"


def has_something_to_press(held: HeldArcanum) -> bool:
    """Whether the arcanum's card now offers Unlock, or a move to choose."""
    if held_arcana.can_unlock(held.arcanum, held.progress):
        return True
    return bool(held_arcana.open_choices(held.arcanum, held.progress))
