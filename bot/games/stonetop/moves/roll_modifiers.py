"""Gathering all that bears on a move's roll before the dice fall. Nothing here changes a sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.text import code, split_list
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts
from bot.games.stonetop.content.entries import Move
from bot.games.stonetop.effects import using
from bot.games.stonetop.effects.effect import ApplicableEffect, Situation
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.effects.tallies import RollModifiers
from bot.games.stonetop.members import one_body
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.state import STATS, Follower, Hero, Member, Sheet
from bot.games.stonetop.steading_state import STEADING_STATS, Steading


class Gathered(NamedTuple):
    modifiers: RollModifiers
    applied: list[ApplicableEffect]  # the effects that are counted in the modifiers, and not yet paid for


def effects_on_roll(
    turn: Turn, situation: Situation, more_triggers: Sequence[str] = ()
) -> list[ApplicableEffect]:
    triggers = [f"roll.{situation.move}", *more_triggers, "roll.any"]
    if situation.stat in STATS:
        triggers.append("roll.stat")
    return applicable_effects(turn, triggers, situation)


def gather_modifiers(
    turn: Turn, who: Sheet | None, move: Move, options: MoveOptions, more_triggers: Sequence[str] = ()
) -> Gathered:
    modifiers = _base_modifiers(turn, who, move, options)
    if isinstance(who, Follower) and options.hindered:
        modifiers.add_edge("disadvantage", _traits_named(who, options, options.hindered))

    applied = []
    for applicable in effects_on_roll(turn, Situation(who, move=move.id, stat=modifiers.stat), more_triggers):
        if _applies_itself(turn, applicable, modifiers, options):
            applicable.modify(turn, modifiers)
            applied.append(applicable)

    _add_circumstances(turn.campaign.one(Steading), move, options, modifiers)
    if options.mode:
        modifiers.add_edge(options.mode, "called for")
    modifiers.add("bonus", options.bonus)
    return Gathered(modifiers, applied)


def _base_modifiers(turn: Turn, who: Sheet | None, move: Move, options: MoveOptions) -> RollModifiers:
    """The stat that the roll adds, or what takes a stat's place."""
    if move.stat in STEADING_STATS:
        value = turn.campaign.one(Steading).stat(move.stat)
        if options.prosperity is not None:  # the trade is in another town
            value = options.prosperity
        return RollModifiers(stat=move.stat, parts=[(move.stat, value)])
    if isinstance(who, Follower) and move.stat != "none":
        return RollModifiers(parts=[_aptitude(who, options)])

    stat = options.stat or move.stat
    modifiers = RollModifiers(stat=stat)
    if isinstance(who, Hero) and stat in STATS:
        modifiers.use_stat(who, stat)
    elif isinstance(who, Hero) and stat not in ("", "any", "none"):  # a counter, such as Omens
        modifiers.parts.append((stat, counts.amount(turn, who, stat)))
    return modifiers


def _applies_itself(
    turn: Turn, applicable: ApplicableEffect, so_far: RollModifiers, options: MoveOptions
) -> bool:
    """An optional effect, such as another stat, applies itself only if it is better and in no way worse."""
    if not applicable.effect.is_unasked or not using.can_use(turn, applicable):
        return False
    if not applicable.effect.is_optional:
        return True
    if options.stat:  # the player has chosen the stat
        return False
    trial = applicable.modify(turn, so_far.model_copy(deep=True))
    return is_better_in_some_way(trial, so_far) and not is_better_in_some_way(so_far, trial)


def is_better_in_some_way(first: RollModifiers, second: RollModifiers) -> bool:
    """Whether the first adds more than the second, or is free of a debility that hinders the second."""
    if first.bonus > second.bonus:
        return True
    return second.is_hindered_by_debility and not first.is_hindered_by_debility


def _add_circumstances(
    steading: Steading, move: Move, options: MoveOptions, modifiers: RollModifiers
) -> None:
    """The edges that the move's own entry gives for the season and for the state of the steading."""
    if move.hard_in_winter and steading.season == "winter":
        modifiers.add_edge("disadvantage", "winter")
    if move.hard_if in steading.debilities:
        modifiers.add_edge("disadvantage", move.hard_if)
    if move.sized:
        size = options.size
        if size is None and options.prosperity is None:  # Another town does not share the steading's Size.
            size = steading.size
        if size == "hamlet":
            modifiers.add_edge("disadvantage", size)
        elif size in ("town", "city"):
            modifiers.add_edge("advantage", size)


def _aptitude(follower: Follower, options: MoveOptions) -> tuple[str, int]:
    """Order Followers: +1 however many tags fit, and +2 only if the follower is exceptional as well."""
    if not options.fits:
        return "no tag fits", 0
    traits = _traits_named(follower, options, options.fits)
    if follower.exceptional:
        return f"{traits}, exceptional", 2
    return traits, 1


def _traits_named(follower: Follower, options: MoveOptions, typed: str) -> str:
    """One or several of a follower's tags and moves, as the sheet spells them."""
    typed_traits = [trait for trait in split_list(typed) or [typed] if not names.same(trait, "exceptional")]
    if not typed_traits:
        raise Refusal("Being exceptional counts only beside another tag or move that fits. Name that one.")
    known = [*follower.tags, *follower.moves]
    body = one_body(follower, options.member)
    if isinstance(body, Member):
        known += body.tags
    hint = f"{follower.name}'s tags are changed with {code('/character set')}."
    spelled = [names.choose(trait, known, "tag or move", hint) for trait in typed_traits]
    return ", ".join(dict.fromkeys(spelled))
