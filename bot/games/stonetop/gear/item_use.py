"""What `/item use` does to each sort of item: money, ammo, uses and hours, and what one use finishes."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core.refusal import Refusal
from bot.core.text import change, code, plural
from bot.core.turn import Turn
from bot.games.stonetop.gear import coins, inventory
from bot.games.stonetop.gear.changes import UsesSpent
from bot.games.stonetop.gear.holdings import Held, take_from
from bot.games.stonetop.gear.kinds import listing_of
from bot.games.stonetop.gear.shares import hand_out
from bot.games.stonetop.gear.using import ammo_for, mark_ammo, use_up_lines
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.members import MemberSheet
from bot.games.stonetop.state import Sheet


class Used(NamedTuple):
    """The words for one use of an item, by their places on the card."""

    outcome: str
    lines: Sequence[str] = ()
    working: Sequence[str] = ()


def can_use_carried(holder: Sheet, item: Item) -> bool:
    """Whether `use_held` would take one use of a carried item."""
    if not holder.in_play:
        return False
    if coins.is_money(item):
        return True
    if item.ammo:
        return ammo_for(holder, item) is not None
    if item.uses is not None:
        return item.uses + inventory.uses(holder, item.reserve) > 0
    listed = listing_of(item)
    return listed is not None and listed.consumed


def use_held(turn: Turn, held: Held, count: int) -> Used:
    """Use something `count` times, or refuse if it cannot be used that often."""
    if not held.holder.in_play:
        raise Refusal(
            f"{held.holder.name} is {held.holder.status}. First pass the item on with {code('/item give')}."
        )
    if coins.is_money(held.lines[0]):
        return Used(f"Spent: {inventory.names_of(take_from(held, count))}")
    if not held.carried:
        return _use_at_home(held, count)

    item = held.carried[0]
    listed = listing_of(item)
    if item.reserve and isinstance(held.holder, MemberSheet):  # the member's own extra arrows or oil
        hand_out(held.holder, inventory.carried(held.holder, item.reserve))
    if item.ammo:
        return _mark_ammo_times(turn, held, count)
    if item.uses is not None:
        return _spend_uses(turn, held, count)
    if listed and listed.consumed:
        return Used(f"Used up: {inventory.names_of(take_from(held, count))}")
    raise Refusal(
        f"{held.name} has no uses, hours or ammo to mark. If it is spent or broken, {code('/item drop')} it."
    )


def _spend_uses(turn: Turn, held: Held, count: int) -> Used:
    """What is left includes any reserve, such as the extra oil for a lamp."""
    item = held.carried[0]
    left = inventory.total_uses(held.carried) + inventory.uses(held.holder, item.reserve) - count
    changes = use_up_lines(held.holder, inventory.emptiest_first(held.carried), count)
    lines = [result.words(turn) for result in changes if not isinstance(result, UsesSpent)]
    working = [result.words(turn) for result in changes if isinstance(result, UsesSpent)]
    if held.food:  # The card gives the food that is left among the pack's figures.
        return Used(f"{plural(count, 'use')} spent", lines, working)
    return Used(f"{plural(left, item.unit)} left", lines, working)


def _mark_ammo_times(turn: Turn, held: Held, count: int) -> Used:
    """Every weapon's own ammo is marked before any reserve is."""
    outcome = ""
    working = []
    for _ in range(count):
        weapons = [item for item in held.carried if item.has_ammo_left] or held.carried
        marked_item = ammo_for(held.holder, weapons[0]) or weapons[0]
        working += [marked.words(turn) for marked in mark_ammo(held.holder, weapons[0])]
        outcome = marked_item.ammo_status.capitalize()
        if marked_item is not weapons[0]:
            outcome = f"{marked_item.name}: {marked_item.ammo_status}"
    return Used(outcome, working=working)


def _use_at_home(held: Held, count: int) -> Used:
    """Spend uses of a possession that is not in the pack, from its fullest line."""
    who = held.holder
    item = max(held.lines, key=lambda line: line.uses or 0)
    if item.uses is None or (who.afield and not item.immobile):
        raise Refusal(
            f"{who.name} is not carrying {held.name}. Mark it with {code('/have')} or {code('/outfit')}."
        )
    if count > item.uses:
        raise Refusal(f"{who.name}'s {held.name} has {plural(item.uses, item.unit)} left, not {count}.")
    item.uses -= count
    return Used(
        f"{plural(item.uses, item.unit)} left", working=[change(held.name, item.uses + count, item.uses)]
    )
