"""What a sheet holds of the playbooks: its moves, background and possessions, and the options picked.

An entry is a move, a background or a special possession, as a playbook prints it. A few counters and kinds
of item have entries too, and so have arcana. An entry may ask a question, whose answers are options. Entries
and options are both `Feature`s.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from bot.games.stonetop import held_arcana
from bot.games.stonetop.content.arcanum import find_entry
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.insert import entries_held, insert_entries
from bot.games.stonetop.content.playbook import features, listable_options, makeable, on_sheets
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.state import Hero, Sheet

_Picks = tuple[tuple[str, str], ...]  # a question's id and an option's name, for each pick


class Holding(NamedTuple):
    """All that decides which entries a sheet holds, in a form that can be the key of a cache."""

    entry_names: tuple[str, ...]  # the background, the moves and the special possessions
    picks: _Picks
    counter_names: tuple[str, ...]  # of the counters that are above 0
    item_kinds: tuple[str, ...]  # of the carried items that have an entry
    of_arcana: held_arcana.EntryIds = held_arcana.EntryIds()
    insert: str = ""  # the id of a Ghost's, a Revenant's or a Thrall's insert
    insert_choices: tuple[str, ...] = ()  # the ids of that insert's chosen entries


def holding(who: Sheet) -> Holding:
    counter_names = tuple(counter.name for counter in who.counters if counter.value > 0)
    item_kinds = tuple(item.kind for item in who.kit if item.kind in features("carried"))
    of_arcana = held_arcana.entry_ids(who)
    if not isinstance(who, Hero):  # A follower's moves are not a playbook's, whatever they are called.
        return Holding(
            entry_names=(), picks=(), counter_names=counter_names, item_kinds=item_kinds, of_arcana=of_arcana
        )
    picks = tuple((pick.of, pick.name) for pick in who.picks)
    return Holding(
        (who.background, *who.moves, *who.specials),
        picks,
        counter_names,
        item_kinds,
        of_arcana,
        insert=who.undeath.insert,
        insert_choices=who.undeath.chosen_ids,
    )


def entry_of(item: Item) -> Feature | None:
    """The entry that has the effects, moves and tracks of an item's kind, if there is one."""
    return features("carried").get(item.kind)


def held(who: Sheet) -> tuple[Feature, ...]:
    """Every entry and option that a sheet holds. A move that repeats is there as often as it was taken."""
    return held_by(holding(who))


@lru_cache(maxsize=256)
def held_by(sheet: Holding) -> tuple[Feature, ...]:
    """The work of `held`, which is cached because every roll and every sum asks for the result."""
    entries: list[Feature] = []
    for entry in _entries_named(sheet.entry_names, on_sheets()):
        if entry.repeats or not _is_among(entry, entries):
            entries.append(entry)
    entries += _picked_options(entries, sheet.picks)
    for option in options_among(sheet.entry_names):
        if not _is_among(option, entries):
            entries.append(option)
    if sheet.insert:
        entries += entries_held(sheet.insert, sheet.insert_choices)
    # The entries under `held` belong to whoever holds a counter, and those under `carried` to whoever
    # carries an item. Two items of one kind give their entry once.
    entries += _entries_named(sheet.counter_names, features("held"))
    entries += _entries_named(dict.fromkeys(sheet.item_kinds), features("carried"))
    for entry_id in (*sheet.of_arcana.at_hand, *sheet.of_arcana.stored):
        of_an_arcanum = find_entry(entry_id)
        if of_an_arcanum:
            entries.append(of_an_arcanum)
    return tuple(entries)


def find_move_entry(entry_id: str) -> Feature | None:
    """The entry with this id that `/move` can show, whether a playbook's, an arcanum's or an insert's."""
    return makeable().get(entry_id) or find_entry(entry_id) or insert_entries().get(entry_id)


def move_entry(entry_id: str) -> Feature:
    entry = find_move_entry(entry_id)
    if entry is None:
        raise KeyError(entry_id)
    return entry


def times_held(who: Sheet, feature: Feature) -> int:
    """How often a sheet has taken an entry, or picked an option."""
    return sum(other is feature for other in held(who))


def options_among(move_names: Iterable[str]) -> list[Feature]:
    """The options, such as Invocations, that are written in a list of moves. No option comes twice."""
    by_id = {option.id: option for option in _entries_named(move_names, listable_options())}
    return list(by_id.values())


def _is_among(feature: Feature, others: list[Feature]) -> bool:
    """Options of different questions can be equal, so this compares the objects themselves."""
    return any(other is feature for other in others)


def _entries_named(names: Iterable[str], entries_by_id: dict[str, Feature]) -> list[Feature]:
    """The entry for each name that is known. Any other name is only words on the sheet."""
    return [entries_by_id[id_of(name)] for name in names if id_of(name) in entries_by_id]


def _picked_options(entries: list[Feature], picks: _Picks) -> list[Feature]:
    """The options that were picked for these entries' questions, and for those options' own questions."""
    asks_by_id = {}
    for entry in entries:
        for ask in entry.asks:
            asks_by_id[ask.id] = ask

    all_picked = []
    for ask in asks_by_id.values():
        options = {option.name: option for option in ask.options}
        picked = [options[name] for ask_id, name in picks if ask_id == ask.id and name in options]
        all_picked += picked
        all_picked += _picked_options(picked, picks)
    return all_picked
