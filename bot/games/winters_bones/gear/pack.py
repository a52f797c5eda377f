"""Describing and making items, and moving them into and out of a mouse's pack.

A pack is a list of lines, each an `Item` with a count. A "thing" is all the lines that share a label, such
as a line of whole tents and a line of broken tents. A function that changes a pack or a counter, and returns
a `str`, returns the words for the change, such as `Rope 1 → 2 · Slots 3/5`.
"""

from dataclasses import dataclass

from bot.core import item_labels, items, names
from bot.core.events import BOUGHT, FOUND, Gained
from bot.core.refusal import Refusal
from bot.core.text import bold, change, dotted
from bot.core.turn import Turn
from bot.games.winters_bones.dice import PlainRoll, roll
from bot.games.winters_bones.gear.item_names import (
    SUPPLIES,
    Wanted,
    counter_named,
    counter_value,
    lines_named,
)
from bot.games.winters_bones.state.item import MOST_OF_A_RESOURCE, Item, count_broken, describe_states
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.tables import is_listed_treasure, resources, ware_even_if_secret
from bot.games.winters_bones.wares import Ware

# Describing


def slots_line(mouse: Mouse) -> str:
    line = f"Slots {mouse.slots_used}/{mouse.slots}"
    if mouse.slots_used > mouse.slots:
        line += f" {bold('(overloaded)')}"
    return line


def describe_pack(mouse: Mouse) -> list[str]:
    return [describe_items(label, lines) for label, lines in item_labels.by_label(mouse.items).items()]


def describe_items(label: str, lines: list[Item]) -> str:
    """Describe the pack lines that hold one thing, as in `Needle ×2 (d6, 1 broken)`."""
    item = lines[0]
    figures = []
    if item.damage:
        figures.append(item.damage)
    if item.adds_slots:
        figures.append(f"adds {item.adds_slots} slots")
    if item.treasure:
        figures.append("treasure")
    figures += [f"{track.name} {track.figure}" for track in item.tracks]
    # Namesakes have labels such as `Needle (d6)`. A figure that the label shows is not shown again.
    shown_by_label = label[len(item.name) :]
    figures = [figure for figure in figures if figure not in shown_by_label]

    count = items.total_count(lines)
    if count_broken(lines) == count:
        figures.append("broken")
    elif count_broken(lines):
        figures.append(f"{count_broken(lines)} broken")

    if figures:
        return f"{items.counted(label, count)} ({', '.join(figures)})"
    return items.counted(label, count)


# Making items


def new_item(turn: Turn, wanted: Wanted) -> Item:
    """Listed gear, a resource or a write-in. Only a whole name that is listed gives the item a kind."""
    item = Item(name=wanted.name)
    ware = ware_even_if_secret(turn, wanted.name)
    if ware:
        item.kind = ware.kind
    elif wanted.like:
        # `50 ft rope` gets the figures of Rope, but not its kind.
        ware = ware_even_if_secret(turn, wanted.like)

    if ware:
        copy_listed_figures(item, ware)
    elif names.in_full(wanted.name, resources(turn)):
        item = resource(wanted.name)
    item.count = wanted.count
    wanted.figures.apply_to(item)
    return item


def copy_listed_figures(item: Item, ware: Ware) -> None:
    """Make an item behave as listed gear does. An item that has a die of its own keeps the die."""
    item.consumed = ware.consumed
    item.breaks = ware.breaks
    item.birthright = ware.is_birthright
    item.damage = item.damage or ware.damage
    item.adds_slots = ware.adds_slots


def resource(name: str, count: int = 1) -> Item:
    return Item(name=name, count=count, resource=name, consumed=True, breaks=False)


def more_of_resource(mouse: Mouse, name: str, count: int) -> Item:
    """Make an item that holds `count` of a resource, for the caller to stow.

    If the mouse already carries the resource, the new item is a copy of the carried item. The two items then
    stack, even if the player has renamed the carried item.
    """
    held = mouse.lines_of_resource(name)
    if held:
        return _whole_copy(held[0], count)
    return resource(name, count)


def item_for(turn: Turn, mouse: Mouse, wanted: Wanted, *, bought: bool = False) -> Item:
    """The item that a mouse finds or buys. An unlisted name that is in the pack means more of that thing.

    A bought item does not take its namesake's mark of treasure, so `/sell` asks about the bought item.
    """
    item = new_item(turn, wanted)
    if item.kind:
        return item
    copies = []
    for namesake in lines_named(mouse, wanted.name):
        copy = _whole_copy(namesake, wanted.count)
        if bought:
            copy.treasure = None
        wanted.figures.apply_to(copy)
        copies.append(copy)
    name_means_one_thing = len(item_labels.by_label(copies)) == 1
    if name_means_one_thing:
        return copies[0]
    if item.is_unidentified and not bought and is_listed_treasure(turn, item.name):
        item.treasure = True
    return item


def _whole_copy(item: Item, count: int) -> Item:
    copy = item.fresh_copy(count)
    copy.broken = False
    return copy


# Moving things in and out


def shift_counter(mouse: Mouse, counter: str, by: int) -> str:
    """Add to or take from a mouse's supplies or Waxbits."""
    before = counter_value(mouse, counter)
    if before + by < 0:
        raise Refusal(f"{mouse.name} has {counter} {before}, and that takes {-by}.")
    if counter == SUPPLIES:
        mouse.supplies += by
    else:
        mouse.waxbits += by
    return change(counter, before, before + by)


def stow(mouse: Mouse, *arriving: Item, with_slots: bool = True) -> str:
    """Put one thing into the pack. The thing may arrive as a whole line and a broken line."""
    count = items.total_count(arriving)
    require_room(mouse, arriving[0].resource, count)
    for item in arriving:
        line = mouse.stow(mouse.items, item)
    now_held = items.total_count(mouse.lines_like(line))
    gained = change(mouse.label_of(line), now_held - count, now_held)
    if with_slots:
        return dotted(gained, slots_line(mouse))
    return gained


def require_room(mouse: Mouse, resource: str, count: int) -> None:
    if resource and count > mouse.room_for(resource):
        raise Refusal(
            f"A mouse carries at most {MOST_OF_A_RESOURCE} of a resource, so {mouse.name} has room for "
            f"{mouse.room_for(resource)} more {resource}. Another mouse can take the rest."
        )


def gain(turn: Turn, mouse: Mouse, item: Item, how: str = FOUND, *, with_slots: bool = True) -> str:
    """Stow an item that was found, bought or made."""
    turn.note(Gained(who=mouse.id, thing=item.name, count=item.count, how=how))
    return stow(mouse, item, with_slots=with_slots)


def receive(
    turn: Turn, mouse: Mouse, wanted: Wanted, *, bought: bool = False, with_slots: bool = True
) -> str:
    """Gain supplies, Waxbits or items. A card that lists several gains asks for words without the slots."""
    how = FOUND
    if bought:
        how = BOUGHT
    counter = counter_named(wanted.name)
    if counter is None:
        return gain(turn, mouse, item_for(turn, mouse, wanted, bought=bought), how, with_slots=with_slots)
    turn.note(Gained(who=mouse.id, thing=counter, count=wanted.count, how=how))
    return shift_counter(mouse, counter, wanted.count)


@dataclass(frozen=True)
class Taken:
    """What left a pack."""

    items: list[Item]
    label: str
    left: int  # how many of the thing are still in the pack
    any_was_broken: bool  # whether the pack had a broken item of the thing, taken or not

    def describe(self, mouse: Mouse) -> str:
        line = change(self.label, self.left + items.total_count(self.items), self.left)
        if self.any_was_broken:
            line += f" ({describe_states(self.items)})"
        return dotted(line, slots_line(mouse))


def take(mouse: Mouse, sources: list[Item], count: int) -> Taken:
    """Take some of one thing out of the pack, drawing on each of the `sources` in turn."""
    label = mouse.label_of(sources[0])
    lines = mouse.lines_like(sources[0])
    left = items.total_count(lines) - count
    any_was_broken = count_broken(lines) > 0
    return Taken(items.take(mouse.items, sources, count), label, left, any_was_broken)


def set_apart(mouse: Mouse, sources: list[Item], count: int) -> list[Item]:
    """Pick exactly `count` items from the `sources`, and return the pack lines that hold those items.

    If only part of a stack is needed, the stack is split into two lines. Nothing leaves the pack.
    """
    parts: list[Item] = []
    for line in sources:
        still_wanted = count - items.total_count(parts)
        if still_wanted:
            parts.append(items.split_in_place(mouse.items, line, still_wanted))
    return parts


# Breaking and mending


def roll_for_breakage(turn: Turn, mouse: Mouse, item: Item) -> PlainRoll:
    """On a 1, one item of a whole line breaks. The caller restacks the pack after its last roll."""
    rolled = roll(turn, 1, 6)
    if rolled.total == 1:
        items.split_in_place(mouse.items, item, count=1).broken = True
    return rolled


def describe_breakage(item: Item, rolled: PlainRoll) -> str:
    if rolled.total == 1:
        return f"{item.name}: {rolled}, it does its job and {bold('breaks')}."
    return f"{item.name}: {rolled}, it holds."


def mend(mouse: Mouse, item: Item) -> None:
    """Mend one item of a broken line."""
    items.split_in_place(mouse.items, item, count=1).broken = False
    items.restack(mouse.items)
