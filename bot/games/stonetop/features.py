"""What a sheet holds of the playbooks: its moves, background and possessions, and the options picked."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.feature import Ask, Feature
from bot.games.stonetop.content.playbook import features, listable_options, on_sheets
from bot.games.stonetop.state import Hero, Item, Sheet

Picks = tuple[tuple[str, str], ...]
Holding = tuple[tuple[str, ...], Picks, tuple[str, ...], tuple[str, ...]]


def holding(who: Sheet) -> Holding:
    """All that decides which entries a sheet holds, as a key. A follower's moves are not a playbook's."""
    counted = tuple(one.name for one in who.counters if one.value)
    carried = tuple(item.kind for item in who.kit if item.kind in features("carried"))
    if not isinstance(who, Hero):
        return (), (), counted, carried
    picks = tuple((pick.of, pick.name) for pick in who.picks)
    return (who.background, *who.moves, *who.specials), picks, counted, carried


def entry_of(item: Item) -> Feature | None:
    """The entry that has the effects, moves and tracks of an item's kind, if there is one."""
    return features("carried").get(item.kind)


def held(who: Sheet) -> tuple[Feature, ...]:
    """Each as often as it was taken."""
    return held_by(holding(who))


@lru_cache(maxsize=256)
def held_by(key: Holding) -> tuple[Feature, ...]:
    words, picks, counted, carried = key
    entries: list[Feature] = []
    for one in _known(words, on_sheets()):
        entries += [one] if one.repeats or all(one is not other for other in entries) else []
    entries = [*with_picks(entries, picks)]
    return (
        *entries,
        *(one for one in listed(words) if all(one is not other for other in entries)),
        *_known(counted, features("held")),
        *_known(dict.fromkeys(carried), features("carried")),
    )


def _known(names: Iterable[str], among: dict[str, Feature]) -> list[Feature]:
    return [among[key] for key in map(id_of, names) if key in among]


def listed(moves: Iterable[str]) -> list[Feature]:
    """The options, such as Invocations, that are written among moves."""
    return [*{one.id: one for one in _known(moves, listable_options())}.values()]


def picked(hero: Hero, ask: Ask) -> list[str]:
    return [pick.name for pick in hero.picks if pick.of == ask.id and pick.name]


def written(hero: Hero, ask: Ask) -> list[str]:
    """The answers to an ask that are only among their moves."""
    return [
        one.name for one in listed(hero.moves) if one in ask.options and one.name not in picked(hero, ask)
    ]


def with_picks(entries: list[Feature], picks: Picks) -> Iterator[Feature]:
    yield from entries
    for ask in {ask.id: ask for entry in entries for ask in entry.asks}.values():
        options = {one.name: one for one in ask.options}
        yield from with_picks(
            [options[name] for of, name in picks if of == ask.id and name in options], picks
        )


def times(who: Sheet, key: str) -> int:
    """How often the sheet lists an entry."""
    return sum(one is on_sheets()[key] for one in held(who))
