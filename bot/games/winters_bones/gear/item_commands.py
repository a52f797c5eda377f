"""`/item add`, `use`, `drop` and `give`, and what passes to an heir."""

from bot.core import items
from bot.core.card import Card, Tone
from bot.core.events import Gave, Spent
from bot.core.refusal import Refusal
from bot.core.requests import NewItem, Portion
from bot.core.text import code, faces, listing
from bot.core.turn import Turn
from bot.games.winters_bones.gear import pack
from bot.games.winters_bones.gear.item_names import (
    SUPPLIES,
    WAXBITS,
    HeldCounter,
    HeldItems,
    counter_value,
    find_portion,
    lines_in_state,
    lookalikes,
    read_wanted,
    write_in_warning,
)
from bot.games.winters_bones.state.apart import apart_warning, gap_between
from bot.games.winters_bones.state.item import Item, broken_lines, count_broken, count_whole, whole_lines
from bot.games.winters_bones.state.mouse import Mouse

MOST_BREAKAGE_ROLLS = 20  # in one command


def add_item(turn: Turn, mouse: Mouse, request: NewItem) -> Card:
    wanted = read_wanted(turn, mouse, request.name, request.count)
    warning = write_in_warning(lookalikes(turn, mouse, wanted.name))
    lines = [pack.receive(turn, mouse, wanted), *wanted.figure_lines()]
    return Card(f"Add {wanted.name} · {mouse.name}", lines, footer=warning)


def use_item(turn: Turn, mouse: Mouse, portion: Portion) -> Card:
    held = find_portion(turn, mouse, portion)
    title = f"Use {held.name} · {mouse.name}"
    if isinstance(held, HeldCounter):
        turn.note(Spent(who=mouse.id, thing=held.name, count=held.count))
        return Card(title, [pack.shift_counter(mouse, held.name, -held.count)])

    usable = _usable_lines(mouse, held)  # the lines differ only in wear, so the first line speaks for all
    if usable[0].consumed:
        turn.note(Spent(who=mouse.id, thing=held.name, count=held.count))
        return Card(title, [pack.take(mouse, usable, held.count).describe(mouse)])
    if not usable[0].breaks:
        return Card(title, ["It does not wear out, so there is no roll."])

    if held.count > MOST_BREAKAGE_ROLLS:
        raise Refusal(f"Roll for at most {MOST_BREAKAGE_ROLLS} items at once.")
    broken_before = count_broken(mouse.items)
    rolled = _roll_for_each(turn, mouse, usable, held.count)
    newly_broken = count_broken(mouse.items) - broken_before
    card = Card(title, outcome=_breakage_outcome(held.count, newly_broken), tone=Tone.GOOD)
    card.working.append(f"d6 {faces(rolled)} · a 1 breaks")
    if newly_broken:
        card.tone = Tone.MIXED
        card.lines.append("It still does its job this time.")
        card.hint = f"Mend a broken item in camp with {code('/repair')}."
    return card


def _breakage_outcome(used: int, broken: int) -> str:
    if used == 1 and broken:
        return "It breaks"
    if used == 1:
        return "It holds"
    if broken:
        return f"{broken} of {used} broken"
    return f"All {used} hold"


def _usable_lines(mouse: Mouse, held: HeldItems) -> list[Item]:
    whole = count_whole(held.lines)
    asked_for_a_broken_item = held.broken and broken_lines(held.lines)
    if not whole or asked_for_a_broken_item:
        raise Refusal(f"{held.label} is broken, and of no use until a {code('/repair')} in camp.")
    if held.count > whole:
        raise Refusal(f"{mouse.name} has only {whole} of {held.label} fit to use, not {held.count}.")
    return whole_lines(held.lines)


def _roll_for_each(turn: Turn, mouse: Mouse, usable: list[Item], count: int) -> list[int]:
    """Roll for the breakage of `count` items, and return the faces."""
    rolled: list[int] = []
    for item in usable:
        rolls_left = count - len(rolled)
        for _ in range(min(item.count, rolls_left)):
            rolled += pack.roll_for_breakage(turn, mouse, item).faces
    items.restack(mouse.items)
    return rolled


def lines_to_part_with(mouse: Mouse, held: HeldItems) -> list[Item]:
    """The lines that the asked-for items can come from, whole lines first. Refuses if they hold too few."""
    sources = lines_in_state(held.lines, held.broken)
    available = items.total_count(sources)
    if held.count <= available:
        return sources
    if held.broken is None:
        raise Refusal(f"{mouse.name} has only {available} of {held.label}, not {held.count}.")
    state = "broken" if held.broken else "whole"
    in_pack = pack.describe_items(held.label, held.lines)
    raise Refusal(f"{mouse.name} has {in_pack}, so cannot part with {held.count} {state}.")


def drop_item(turn: Turn, mouse: Mouse, portion: Portion) -> Card:
    """Unless the player says which, broken items are dropped first."""
    held = find_portion(turn, mouse, portion)
    turn.note(Spent(who=mouse.id, thing=held.name, count=held.count))
    if isinstance(held, HeldCounter):
        line = pack.shift_counter(mouse, held.name, -held.count)
    else:
        sources = lines_to_part_with(mouse, held)
        line = pack.take(mouse, broken_lines(sources) + whole_lines(sources), held.count).describe(mouse)
    return Card(f"Drop {held.name} · {mouse.name}", [line])


def give_item(turn: Turn, giver: Mouse, taker: Mouse, portion: Portion) -> Card:
    """Unless the player says which, whole items are given first."""
    held = find_portion(turn, giver, portion)
    _require_within_reach(turn, giver, taker)
    if isinstance(held, HeldCounter):
        givers_line = pack.shift_counter(giver, held.name, -held.count)
        takers_line = pack.shift_counter(taker, held.name, held.count)
    else:
        taken = pack.take(giver, lines_to_part_with(giver, held), held.count)
        givers_line = taken.describe(giver)
        takers_line = pack.stow(taker, *taken.items)
    turn.note(Gave(who=giver.id, to=taker.id, thing=held.name, count=held.count))
    lines = [f"{giver.name}: {givers_line}", f"{taker.name}: {takers_line}"]
    return Card(f"Give {held.name} · {giver.name}", [*lines, apart_warning(turn, giver, taker)])


def _require_within_reach(turn: Turn, giver: Mouse, taker: Mouse) -> None:
    """Only a GM can pass things from one hex to another, as when a messenger carries the things."""
    gap = gap_between(turn, giver.group, taker.group)
    if gap and not turn.is_gm:
        raise Refusal(
            f"{gap.describe(giver, taker)} Meet in one hex with {code('/travel')} first. "
            f"If there is a way to send it, the GM can use {code('/item give character')}."
        )


def inherit(turn: Turn, elder: Mouse, heir: Mouse) -> list[str]:
    """Pass everything that an heir can take, and describe what passed."""
    inherited = []
    for item in list(elder.items):
        count = _count_to_inherit(heir, item)
        if count:
            taken = pack.take(elder, [item], count)
            inherited.append(pack.describe_items(item.name, taken.items))
            pack.stow(heir, *taken.items)

    lines = []
    if inherited:
        lines.append(f"{heir.name} takes {listing(inherited)} · {pack.slots_line(heir)}")
    for counter in (SUPPLIES, WAXBITS):
        count = counter_value(elder, counter)
        if count:
            pack.shift_counter(elder, counter, -count)
            lines.append(f"{heir.name}: {pack.shift_counter(heir, counter, count)}")
    warning = apart_warning(turn, elder, heir)
    if lines and warning:
        lines.append(warning)
    return lines


def _count_to_inherit(heir: Mouse, item: Item) -> int:
    """How many of an item the heir takes.

    The heir leaves any of a resource that does not fit. A birthright item is one that a mouse starts with,
    such as Light Weapons, and an heir that has the same item leaves one behind.
    """
    count = item.count
    if item.birthright and any(own.stacks_with(item) for own in heir.items):
        count -= 1
    if item.resource:
        count = min(count, heir.room_for(item.resource))
    return count
