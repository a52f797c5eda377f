"""The playbook moves that are made in camp. Each is switched on before Rest, by whoever has it."""

from bot.core.text import dotted, faces
from bot.core.turn import Turn
from bot.games.stonetop.characters.counts import worth
from bot.games.stonetop.moves import pressing
from bot.games.stonetop.moves.bearing import Bearing, Situation, bearing
from bot.games.stonetop.state import Hero

_MOST = 12  # on one panel


def on_offer(turn: Turn, group: str) -> dict[str, Bearing]:
    """By a key that tells one character's from another's."""
    found = [
        (f"{one.key}/{hero.id}", one)
        for hero in turn.members(Hero, group)
        for one in pressing.offers_among(turn, bearing(turn, ["camp"], Situation(hero)), [])
    ]
    return dict(found[:_MOST])


def label(one: Bearing) -> str:
    return dotted(one.label, one.holder.name)


def rivals(one: Bearing, other: Bearing) -> bool:
    """A move counts once for a camp, whoever makes it."""
    return one.effect.source == other.effect.source and (one.holder is other.holder or not one.effect.deed)


def promised(chosen: list[Bearing]) -> list[str]:
    return [
        f"+1d{one.effect.die} HP from {one.effect.cause}"
        if one.effect.die
        else f"+{worth(one.effect, one.holder)} HP from {one.effect.cause}"
        for one in chosen
        if not one.effect.deed
    ]


def heal(turn: Turn, chosen: list[Bearing], missing: int) -> tuple[int, list[str]]:
    """The HP that they add for one sleeper, and the working. No die is rolled for HP that are not missing."""
    total, causes = 0, []
    for one in sorted((one for one in chosen if not one.effect.deed), key=lambda one: one.effect.die):
        if total < missing:
            more = turn.dice.roll(one.effect.die) if one.effect.die else worth(one.effect, one.holder)
            working = f"d{one.effect.die} {faces([more])}" if one.effect.die else f"+{more}"
            total += more
            causes.append(f"{one.effect.cause} {working}")
    return total, causes
