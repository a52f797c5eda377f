"""Effects: every sum asks here for its parts and their causes, so rolls, sheets and `/odds` cannot disagree.

`features.py` says which entries a sheet holds, and the steading names its own in `sources`.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.games.stonetop import features
from bot.games.stonetop.content.books import STEADING_STATES
from bot.games.stonetop.content.entries import Effect, Entry
from bot.games.stonetop.content.improvement import improvements, own_effects
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading_state import Steading

Holder = Sheet | Steading


def _by_target(entries: Iterable[Entry]) -> dict[str, list[Effect]]:
    index: dict[str, list[Effect]] = {}
    for effect in (effect for entry in entries for effect in entry.effects):
        for target in effect.on:
            index.setdefault(target, []).append(effect)
    return index


@lru_cache(maxsize=256)
def _of_sheet(holding: features.Holding) -> dict[str, list[Effect]]:
    return _by_target(features.held_by(holding))


@lru_cache(maxsize=256)
def _of_steading(sources: tuple[str, ...]) -> dict[str, list[Effect]]:
    known: dict[str, Entry] = {**STEADING_STATES, **improvements()}
    return _by_target(known[key] for key in sources if key in known)


def on(target: str, holder: Holder) -> list[Effect]:
    """All of a holder's effects on a target, whatever their conditions."""
    return on_any([target], holder)


def on_any(targets: Sequence[str], holder: Holder) -> list[Effect]:
    if isinstance(holder, Steading):
        index = _of_steading(tuple(holder.sources))
        return [one for target in targets for one in (*index.get(target, ()), *own_effects(target, holder))]
    index = _of_sheet(features.holding(holder))
    return [one for target in targets for one in index.get(target, ())]


def parts(target: str, holder: Holder) -> list[tuple[str, int]]:
    """What is added to a sum unasked, by cause."""
    return [(effect.cause, effect.add) for effect in on(target, holder) if effect.add and not effect.when]


def total(target: str, holder: Holder) -> int:
    return sum(amount for _, amount in parts(target, holder))
