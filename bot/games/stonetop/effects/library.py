"""The effects of the books' entries, which are read and checked when they are first needed.

The effects of all the playbooks are read together. Each arcanum's effects are read apart from the rest,
and so are the effects of the undead inserts.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from bot.games.stonetop.characters.counts import LOYALTY, READINESS
from bot.games.stonetop.characters.xp import PREPARE
from bot.games.stonetop.content.arcanum import (
    Arcanum,
    ArcanumEntry,
    arcanum_behind,
    is_printed,
    printed_arcanum,
)
from bot.games.stonetop.content.books import STEADING_STATES
from bot.games.stonetop.content.entries import BookEntry, Table
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.improvement import improvements
from bot.games.stonetop.content.insert import InsertEntry, insert_counter_names, insert_entries
from bot.games.stonetop.content.playbook import everything, features, on_sheets
from bot.games.stonetop.effects.effect import Effect
from bot.games.stonetop.effects.reading import MeaninglessEffect, read_card_effect, read_effect
from bot.games.stonetop.effects.triggers import ON_ITS_OWN_CARD, PICK_FOR_AN_ATTACK, SEASONS_CHANGE, Trigger


@dataclass(frozen=True)
class EntryEffects:
    """All the effects of one move, background, possession or the like."""

    triggered: list[Effect] = field(default_factory=list)  # on other rolls, sums and moments
    buttons: list[Effect] = field(default_factory=list)  # on the entry's own card
    cost: Effect | None = None  # of the entry's roll
    # What the entry's roll gives unasked, by `strong`, `weak` or `miss`.
    outcomes: Mapping[str, Effect] = field(default_factory=dict)
    picks: list[Effect] = field(default_factory=list)  # what the entry's roll lets the player choose

    @property
    def all(self) -> list[Effect]:
        effects = [*self.triggered, *self.buttons, *self.outcomes.values(), *self.picks]
        if self.cost:
            effects.append(self.cost)
        return effects


def read_entry(entry: Feature) -> EntryEffects:
    """Read and check the effects of an entry that a sheet can hold."""

    def on_its_card(table: Table, trigger: Trigger = ON_ITS_OWN_CARD) -> Effect:
        return read_card_effect(entry.id, entry.name, table, trigger)

    pick_trigger = ON_ITS_OWN_CARD
    if entry.attack is not None:
        pick_trigger = PICK_FOR_AN_ATTACK
    cost = None
    if entry.cost:
        cost = on_its_card({"id": "cost", **entry.cost})
    effects = EntryEffects(
        triggered=[read_effect(entry.id, entry.name, table) for table in entry.effects],
        buttons=[on_its_card(table) for table in entry.buttons],
        cost=cost,
        outcomes={tier: on_its_card({"id": tier, **table}) for tier, table in entry.outcomes.items()},
        picks=[on_its_card(table, pick_trigger) for table in entry.options],
    )
    _check_ids(effects.all)
    for effect in effects.all:
        _check_names(effect, entry)
    return effects


def read_steading_entry(entry: BookEntry) -> list[Effect]:
    """Read and check the effects of an improvement, or of a state that the steading is in."""
    effects = [read_effect(entry.id, entry.name, table) for table in entry.effects]
    _check_ids(effects)
    for effect in effects:
        if effect.changes_sheets:
            raise MeaninglessEffect(f"{effect.full_id}: the steading has no sheet to pay or give from")
    return effects


def _check_ids(effects: Iterable[Effect]) -> None:
    seen = set()
    for effect in effects:
        if effect.key in seen:
            raise MeaninglessEffect(f"{effect.full_id}: another effect of the entry has that id")
        seen.add(effect.key)


def _check_names(effect: Effect, entry: Feature) -> None:
    """Refuse an effect that names an entry or a counter which the books do not have."""
    if effect.along and effect.along not in on_sheets():
        raise MeaninglessEffect(f"{effect.full_id}: no entry has the id {effect.along}")
    own_counters = entry.counter_names
    if isinstance(entry, ArcanumEntry):
        own_counters = printed_arcanum(entry.arcanum_id).counter_names
    elif isinstance(entry, InsertEntry):
        own_counters = insert_counter_names()
    _check_counters(effect, own_counters)


def _check_counters(effect: Effect, own_counters: list[str]) -> None:
    for part in effect.parts:
        for counter in part.counters():
            if counter not in _known_counters() and counter not in own_counters:
                raise MeaninglessEffect(f"{effect.full_id}: no entry gives the counter {counter}")


@cache
def _known_counters() -> set[str]:
    known = {READINESS, PREPARE, LOYALTY}
    for entry in everything():
        known.update(entry.counter_names)
    # A `held` entry, such as Charm, belongs to whoever has a counter of the entry's name.
    known.update(entry.name for entry in features("held").values())
    return known


@cache
def _by_entry() -> dict[str, EntryEffects]:
    read = {}
    for entry in everything():
        if not entry.has_effects:
            continue
        if entry.id in read:
            raise MeaninglessEffect(f"Two entries with effects have the id {entry.id}.")
        read[entry.id] = read_entry(entry)
    return read


def effects_of(entry: Feature) -> EntryEffects:
    if not entry.has_effects:
        return EntryEffects()
    if isinstance(entry, ArcanumEntry):
        return _by_entry_of_arcanum(entry.arcanum_id)[entry.id]
    if isinstance(entry, InsertEntry):
        return _by_entry_of_inserts()[entry.id]
    return _by_entry()[entry.id]


@cache
def _by_entry_of_inserts() -> dict[str, EntryEffects]:
    return {entry_id: read_entry(entry) for entry_id, entry in insert_entries().items()}


@cache
def _effects_of_inserts() -> dict[str, Effect]:
    effects = []
    for of_entry in _by_entry_of_inserts().values():
        effects += of_entry.all
    return {effect.full_id: effect for effect in effects}


@cache
def _by_entry_of_arcanum(arcanum_id: str) -> dict[str, EntryEffects]:
    read = {entry_id: read_entry(entry) for entry_id, entry in printed_arcanum(arcanum_id).entries.items()}
    for of_entry in read.values():
        for effect in of_entry.all:
            # Each of these keys is found by a search of all effects, which leaves out the arcana.
            # Seasons Change needs no search, because every sheet is asked for its effects on that roll.
            has_once = any(part.toml_key == "once" for part in effect.parts)
            is_lent = effect.whose != ("own",) and effect.on != (SEASONS_CHANGE,)
            if has_once or effect.along or is_lent:
                raise MeaninglessEffect(f"{effect.full_id}: an arcanum ignores `once`, `along` and `whose`")
    return read


@cache
def _one_off_effects(arcanum_id: str) -> dict[str, Effect]:
    arcanum = printed_arcanum(arcanum_id)
    effects = {}
    for effect_id, table in arcanum.one_off_tables.items():
        effect = read_card_effect(f"{arcanum_id}.", arcanum.name, {"id": effect_id, **table}, ON_ITS_OWN_CARD)
        _check_counters(effect, arcanum.counter_names)
        effects[effect_id] = effect
    return effects


def one_off_effect(arcanum: Arcanum, effect_id: str) -> Effect | None:
    """What happens when an arcanum is unlocked, or when one of its steps or consequences is marked."""
    if not is_printed(arcanum.id):
        return None
    return _one_off_effects(arcanum.id).get(effect_id)


@cache
def effects_of_arcanum(arcanum_id: str) -> dict[str, Effect]:
    """Every effect in one arcanum's file, by its full id."""
    effects = list(_one_off_effects(arcanum_id).values())
    for of_entry in _by_entry_of_arcanum(arcanum_id).values():
        effects += of_entry.all
    return {effect.full_id: effect for effect in effects}


def find_effect(full_id: str) -> Effect | None:
    """The effect with this full id, whether a playbook's, an improvement's, an arcanum's or an insert's."""
    arcanum = arcanum_behind(full_id)
    if arcanum:
        return effects_of_arcanum(arcanum.id).get(full_id)
    effect = all_effects().get(full_id)
    entry_id = full_id.partition("/")[0]
    if effect is None and entry_id in insert_entries():
        return _effects_of_inserts().get(full_id)
    return effect


@cache
def steading_effects() -> dict[str, list[Effect]]:
    """The effects of each of the book's improvements and of the steading's states, by the entry's id."""
    entries: list[BookEntry] = [*STEADING_STATES.values(), *improvements().values()]
    return {entry.id: read_steading_entry(entry) for entry in entries}


@cache
def all_effects() -> dict[str, Effect]:
    """Every effect of the playbooks and of the steading, by its full id."""
    effects = []
    for of_entry in _by_entry().values():
        effects += of_entry.all
    for of_steading in steading_effects().values():
        effects += of_steading
    return {effect.full_id: effect for effect in effects}
