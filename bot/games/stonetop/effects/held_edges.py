"""Held advantage and disadvantage, as effects. An edge's scope says which rolls it bears on."""

from functools import lru_cache

from bot.core.turn import Turn
from bot.games.stonetop.characters.edges import AID, Cause
from bot.games.stonetop.content.books import SCOPES
from bot.games.stonetop.effects.effect import Effect, Situation
from bot.games.stonetop.effects.reading import build_effect
from bot.games.stonetop.state import MODES, Mode, Sheet

HELD = "held"  # the source of every effect that stands for a held edge


def held_edges(turn: Turn, who: Sheet, situation: Situation) -> list[Effect]:
    """An effect for each edge that the sheet held before the situation began."""
    effects = []
    for mode in MODES:
        for edge in who.edges(mode):
            if edge.cause == AID and situation.move == "seasons-change":
                continue  # Everyone is doing their part already, so nobody can Aid this roll.
            was_held_in_time = situation.began_at is None or edge.since < situation.began_at
            if was_held_in_time and edge.scope in SCOPES:
                label = Cause(name=mode, giver=edge.giver).words(turn)  # such as `advantage from Bob`
                effects.append(_as_effect(mode, edge.cause, edge.giver, edge.scope, label))
    return effects


@lru_cache(maxsize=256)
def _as_effect(mode: Mode, cause: str, giver: str, scope: str, label: str) -> Effect:
    """Write the table that a TOML file would have for this edge, and build the effect from that table."""
    table = {
        **SCOPES[scope].applies,
        "id": f"{mode}:{scope}:{cause}:{giver}",
        "label": label,
        "giver": giver,
        "is_held": True,
        "setback": mode == "disadvantage",
        mode: True,
        "spend_held": (mode, scope),
    }
    return build_effect(HELD, cause, table)
