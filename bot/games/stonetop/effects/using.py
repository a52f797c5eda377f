"""Using an effect: paying its cost and giving its benefits. The caller applies the effect's modifiers."""

from collections.abc import Iterable

from bot.core.card import Card
from bot.core.refusal import Refusal
from bot.core.text import listing
from bot.core.turn import Turn
from bot.games.stonetop.content.entries import Moment
from bot.games.stonetop.effects import library
from bot.games.stonetop.effects.actions import OnceUntil, cannot_help
from bot.games.stonetop.effects.effect import Action, ApplicableEffect, Benefit, Effect, Situation
from bot.games.stonetop.effects.effect_used import EffectUsed
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.effects.recipients import give_benefits, possible_recipients
from bot.games.stonetop.members import stored_sheet
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Hero, Sheet


def as_own(effect: Effect, who: Sheet) -> ApplicableEffect:
    """A button, pick, cost or outcome of a move that somebody makes."""
    return ApplicableEffect(effect, who, Situation(who))


def obstacle(turn: Turn, applicable: ApplicableEffect) -> str:
    """Why the holder cannot use an effect now, or nothing if they can."""
    if not applicable.holds(turn):
        return cannot_help(applicable)
    parts: list[Action | Benefit] = [*applicable.effect.actions, *applicable.effect.benefits]
    for part in parts:
        why_not = part.obstacle(turn, applicable)
        if why_not:
            return why_not
    if applicable.effect.benefits:
        recipients = possible_recipients(turn, applicable.effect, stored_sheet(applicable.sheet))
        if not recipients:
            return cannot_help(applicable)
    return ""


def can_use(turn: Turn, applicable: ApplicableEffect) -> bool:
    return not obstacle(turn, applicable)


def perform(turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
    """Carry out an effect's actions, and then give its benefits."""
    if not applicable.effect.changes_sheets:
        return []
    why_not = obstacle(turn, applicable)
    if why_not:
        raise Refusal(why_not)
    turn.subjects.add(applicable.sheet.id)
    results = []
    for action in applicable.effect.actions:
        results += action.perform(turn, applicable, follow_ups)
    if applicable.effect.benefits:
        results += give_benefits(turn, applicable, follow_ups)
    return results


def perform_what_is_possible(
    turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]
) -> list[Result]:
    """Carry out an effect that befalls its holder unasked, leaving out only the parts that cannot happen.

    Somebody who has every debility already still takes the damage that comes with a further debility.
    """
    effect = applicable.effect
    if not effect.changes_sheets or not applicable.holds(turn):
        return []
    turn.subjects.add(applicable.sheet.id)
    results = []
    for action in effect.actions:
        if not action.obstacle(turn, applicable):
            results += action.perform(turn, applicable, follow_ups)
    is_barred = any(benefit.obstacle(turn, applicable) for benefit in effect.benefits)
    if not is_barred and possible_recipients(turn, effect, stored_sheet(applicable.sheet)):
        results += give_benefits(turn, applicable, follow_ups)
    return results


def use(turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> EffectUsed:
    """Carry out an effect, and return a result that names the effect as the cause."""
    used = EffectUsed(effect=applicable.effect.full_id, cause=applicable.effect.cause)
    if applicable.lender:
        used.lender = applicable.lender.id
        turn.subjects.add(applicable.lender.id)
    used.results = perform(turn, applicable, follow_ups)
    return used


def press(turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> EffectUsed:
    """Use an effect whose button was pressed. Only a lender's own player can press what they lend."""
    if applicable.lender:
        turn.require_control(applicable.lender)
    return use(turn, applicable, follow_ups)


def use_unasked(turn: Turn, effects: Iterable[ApplicableEffect], follow_ups: list[Card]) -> list[Result]:
    """Carry out each effect that needs no button and that changes the sheets."""
    results: list[Result] = []
    for applicable in effects:
        if applicable.effect.is_unasked and applicable.effect.changes_sheets and can_use(turn, applicable):
            used = use(turn, applicable, follow_ups)
            if used.results:
                results.append(used)
    return results


def at_moment(turn: Turn, who: Sheet, *moments: Moment) -> list[Result]:
    """Do whatever a new season, a camp or the like does for a sheet's moves."""
    renewed = _renew_used_up(who, moments)
    triggers = [f"at.{moment}" for moment in moments]
    results = use_unasked(turn, applicable_effects(turn, triggers, Situation(who)), follow_ups=[])
    if renewed:
        results.append(UsableAgain(entries=renewed))
    return results


def _renew_used_up(who: Sheet, moments: Iterable[Moment]) -> list[str]:
    """Free the entries that were used up until one of these moments. Returns their names."""
    if not isinstance(who, Hero) or not who.used_up:
        return []
    due = set()
    for effect in library.all_effects().values():
        limit = effect.part(OnceUntil)
        if limit and limit.once in moments:
            due.add(effect.cause)
    renewed = [name for name in who.used_up if name in due]
    who.used_up = [name for name in who.used_up if name not in due]
    return renewed


class UsableAgain(Result):
    kind = "usable again"

    entries: list[str]  # by name

    def words(self, turn: Turn) -> str:
        return f"{listing(self.entries)} can be used again"
