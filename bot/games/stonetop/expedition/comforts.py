"""The playbook moves that are made in camp. Each is switched on before Rest, by whoever has it."""

from bot.core.text import dotted, faces
from bot.core.turn import Turn
from bot.games.stonetop.effects.effect import ApplicableEffect, Situation
from bot.games.stonetop.effects.lookup import applicable_effects, tally_of
from bot.games.stonetop.effects.modifiable import buttons_among
from bot.games.stonetop.effects.tallies import Yield
from bot.games.stonetop.state import Hero

_MOST = 12  # on one panel


def on_offer(turn: Turn, group: str) -> dict[str, ApplicableEffect]:
    """By a key that tells one character's from another's."""
    found = [
        (f"{one.effect.key}/{hero.id}", one)
        for hero in turn.members(Hero, group)
        for one in buttons_among(turn, applicable_effects(turn, ["camp"], Situation(hero)))
    ]
    return dict(found[:_MOST])


def label(one: ApplicableEffect) -> str:
    return dotted(one.label, one.holder.name)


def rivals(one: ApplicableEffect, other: ApplicableEffect) -> bool:
    """A move counts once for a camp, whoever makes it."""
    return one.effect.source == other.effect.source and (
        one.holder is other.holder or not one.effect.changes_sheets
    )


def promised(turn: Turn, chosen: list[ApplicableEffect]) -> list[str]:
    """What the chosen moves add to each sleeper's HP."""
    healing = tally_of(turn, chosen, Yield())
    amounts = [f"+{amount} HP from {cause}" for cause, amount in healing.parts]
    return amounts + [f"+1d{sides} HP from {cause}" for cause, sides in healing.extra_dice]


def heal(turn: Turn, chosen: list[ApplicableEffect], missing: int) -> tuple[int, list[str]]:
    """The HP that the moves add for one sleeper, and the working. No die is rolled once no HP is missing."""
    healing = tally_of(turn, chosen, Yield())
    total = 0
    working = []
    for cause, amount in healing.parts:
        if total < missing:
            total += amount
            working.append(f"{cause} +{amount}")
    for cause, sides in healing.extra_dice:
        if total < missing:
            face = turn.dice.roll(sides)
            total += face
            working.append(f"{cause} d{sides} {faces([face])}")
    return total, working
