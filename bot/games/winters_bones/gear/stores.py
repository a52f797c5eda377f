"""Leaving goods in a settlement's store, and taking the goods out again. A store is the whole party's."""

from bot.core import item_labels, items, limits, names, quantities
from bot.core.card import Card
from bot.core.refusal import Refusal
from bot.core.requests import Portion
from bot.core.text import change, code, dotted
from bot.core.turn import Turn
from bot.games.winters_bones.gear import pack
from bot.games.winters_bones.gear.item_commands import lines_to_part_with
from bot.games.winters_bones.gear.item_names import (
    COUNTERS_BY_ALIAS,
    SUPPLIES,
    WAXBITS,
    HeldCounter,
    counter_named,
    find_portion,
    lines_in_state,
    name_and_state,
)
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.stores import Stores
from bot.games.winters_bones.state.world import WorldMap, require_whereabouts, surroundings, whereabouts

# Naming a store


def place_name(turn: Turn, hex_name: str) -> str:
    """The name of the place in a hex, or else the hex's own name."""
    return turn.campaign.one(WorldMap).hexes[hex_name].name or hex_name


def store_names(turn: Turn) -> list[str]:
    """Whatever `/item give` takes for a store: the name of each settlement, and the name of its hex."""
    typeable = []
    for hex_name, map_hex in turn.campaign.one(WorldMap).hexes.items():
        if map_hex.settlement:
            typeable += [place_name(turn, hex_name), hex_name]
    return list(dict.fromkeys(typeable))


def stores_at_hand(turn: Turn, mouse: Mouse) -> list[str]:
    """The name of the settlement that a mouse is in. The list is empty for a mouse that is anywhere else."""
    here = surroundings(turn, mouse.group)
    if here is None or not here.settlement:
        return []
    return [place_name(turn, require_whereabouts(turn, mouse.group))]


def stored_names(turn: Turn, mouse: Mouse) -> list[str]:
    """What to type for each thing in the store where a mouse stands."""
    here = whereabouts(turn, mouse.group)
    if here is None:
        return []
    stores = turn.campaign.one(Stores)
    labels = list(item_labels.by_label(stores.items_at(here)))
    for counter in (SUPPLIES, WAXBITS):
        if here in _counts_by_hex(stores, counter):
            labels.append(counter)
    return labels


# Leaving and taking


def leave_in_store(turn: Turn, mouse: Mouse, store_name: str, portion: Portion) -> Card:
    """Unless the player says which, whole items are left first."""
    here = require_whereabouts(turn, mouse.group)
    place = place_name(turn, here)
    if not stores_at_hand(turn, mouse) or store_name not in (place, here):
        raise Refusal(
            f"{mouse.name} is at {place}, and can leave goods only in a settlement where it stands. "
            f"Go to {store_name} with {code('/travel')} first."
        )
    stores = turn.campaign.one(Stores)
    held = find_portion(turn, mouse, portion)
    if isinstance(held, HeldCounter):
        mouses_line = pack.shift_counter(mouse, held.name, -held.count)
        stores_line = _shift_counter(stores, here, held.name, held.count)
    else:
        taken = pack.take(mouse, lines_to_part_with(mouse, held), held.count)
        mouses_line = taken.describe(mouse)
        for item in taken.items:
            line = stores.put(here, item)
        label = item_labels.label_of(line, stores.items_at(here))
        now_stored = items.total_count(item_labels.by_label(stores.items_at(here))[label])
        stores_line = change(label, now_stored - held.count, now_stored)
    return Card(
        dotted(f"Store {held.name}", mouse.name),
        [f"{mouse.name}: {mouses_line}", f"{place}: {stores_line}"],
        hint=f"Any mouse that stands here can fetch stored goods with {code('/item take')}.",
    )


def take_from_store(turn: Turn, mouse: Mouse, portion: Portion) -> Card:
    """Goods can still be taken from a place that is no longer a settlement."""
    here = require_whereabouts(turn, mouse.group)
    place = place_name(turn, here)
    in_store = stored_names(turn, mouse)
    if not in_store:
        raise Refusal(
            f"Nothing is stored at {place}. In a settlement, name the settlement in {code('/item give')} "
            "to leave goods there."
        )
    stores = turn.campaign.one(Stores)
    asked = quantities.to_lose(portion.item, [*in_store, *COUNTERS_BY_ALIAS])
    name, broken = name_and_state(asked.name, in_store)
    label = counter_named(name) or names.choose(name, in_store, f"thing in the store at {place}")

    if label in (SUPPLIES, WAXBITS):
        available = _counts_by_hex(stores, label).get(here, 0)
        count = asked.total(portion.count, held=available)
        _require_stored(place, label, count, available)
        stores_line = _shift_counter(stores, here, label, -count)
        mouses_line = pack.shift_counter(mouse, label, count)
    else:
        lines = item_labels.by_label(stores.items_at(here))[label]
        stored_before = items.total_count(lines)
        sources = lines_in_state(lines, broken)
        count = asked.total(portion.count, held=items.total_count(sources))
        _require_stored(place, asked.name, count, items.total_count(sources))
        pack.require_room(mouse, sources[0].resource, count)
        taken = items.take(stores.goods, sources, count)
        mouses_line = pack.stow(mouse, *(line.as_carried() for line in taken))
        stores_line = change(label, stored_before, stored_before - count)
    return Card(
        dotted(f"Take {label}", mouse.name), [f"{mouse.name}: {mouses_line}", f"{place}: {stores_line}"]
    )


def _require_stored(place: str, name: str, count: int, available: int) -> None:
    if count > available or not available:
        raise Refusal(f"The store at {place} has {available} of {name}, which is too few.")


def _counts_by_hex(stores: Stores, counter: str) -> dict[str, int]:
    if counter == SUPPLIES:
        return stores.supplies
    return stores.waxbits


def _shift_counter(stores: Stores, hex_name: str, counter: str, by: int) -> str:
    """Add to or take from the supplies or Waxbits in a store, and describe the change."""
    counts = _counts_by_hex(stores, counter)
    before = counts.pop(hex_name, 0)
    after = before + by
    if after > limits.NUMBER:
        raise Refusal(f"A store holds at most {limits.NUMBER} {counter}.")
    if after:
        counts[hex_name] = after
    return change(counter, before, after)
