"""Comforts: the playbook moves that are made in camp, such as Break Bread.

A comfort is an effect with `on = "camp"`. Nothing in a camp changes until Rest, so the panel's menu only
switches a comfort on or off. Rest then uses every comfort that is on.
"""

from collections.abc import Collection

from bot.core.card import Card
from bot.core.text import dotted
from bot.core.turn import Turn
from bot.games.stonetop.effects import using
from bot.games.stonetop.effects.effect import ApplicableEffect, Situation
from bot.games.stonetop.effects.effect_used import EffectUsed
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.effects.modifiable import MOST_OFFERS, buttons_among
from bot.games.stonetop.state import Hero


def key_of(comfort: ApplicableEffect) -> str:
    """What a comfort's option in the menu carries. The key tells one character's comfort from another's."""
    return f"{comfort.effect.key}/{comfort.holder.id}"


def label_of(comfort: ApplicableEffect) -> str:
    return dotted(comfort.effect.title, comfort.holder.name)


def on_offer(turn: Turn, group: str) -> dict[str, ApplicableEffect]:
    """The comforts that a group's characters could use now, by key."""
    comforts = []
    for hero in turn.members(Hero, group):
        effects = applicable_effects(turn, ["camp"], Situation(hero))
        comforts += [comfort for comfort in buttons_among(turn, effects) if not comfort.lender]
    return {key_of(comfort): comfort for comfort in comforts[:MOST_OFFERS]}


def switched_on(turn: Turn, group: str, keys: Collection[str]) -> list[ApplicableEffect]:
    """The comforts that have these keys, less any that are no longer on offer."""
    return [comfort for key, comfort in on_offer(turn, group).items() if key in keys]


def rules_out(turn: Turn, comfort: ApplicableEffect, other: ApplicableEffect) -> bool:
    """Whether switching a comfort on must switch the other comfort off."""
    if comfort.holder.id == other.holder.id:
        still_on_offer = buttons_among(turn, [comfort, other], used=[comfort.id])
        return not still_on_offer
    # A move that adds to everyone's HP counts once for the camp, however many characters have the move.
    return comfort.effect.source == other.effect.source and not comfort.effect.changes_sheets


def use_all(
    turn: Turn, comforts: list[ApplicableEffect], follow_ups: list[Card]
) -> list[tuple[str, EffectUsed]]:
    """Carry out the comforts that change a sheet, and return each result with the id of its holder.

    A comfort that adds HP is counted as each sleeper heals.
    """
    results = []
    for comfort in comforts:
        if comfort.effect.changes_sheets and using.can_use(turn, comfort):
            results.append((comfort.holder.id, using.use(turn, comfort, follow_ups)))
    return results
