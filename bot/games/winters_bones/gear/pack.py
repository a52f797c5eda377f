"""What a mouse carries: items in slots, and supplies and Waxbits in none."""

from dataclasses import replace

from bot.common.health import damage_dice, weapon_in
from bot.core import fields, limits, names
from bot.core.card import Card, Tone
from bot.core.events import Gained, Gave, Spent
from bot.core.refusal import Refusal
from bot.core.requests import NewItem, Portion
from bot.core.text import bold, change, code, dotted, listing, tidy, unstopped
from bot.core.turn import Turn
from bot.games.winters_bones.dice import roll
from bot.games.winters_bones.gear.item_names import (
    SUPPLIES,
    WAXBITS,
    Held,
    counter_named,
    find,
    is_birthright,
    wanted,
    written_in,
)
from bot.games.winters_bones.state.mouse import MOST_OF_A_RESOURCE, Item, Mouse
from bot.games.winters_bones.tables import is_bag, nature_of, resources


def shift(mouse: Mouse, counter: str, by: int) -> str:
    """Add to or take from a mouse's supplies or Waxbits."""
    before: int = getattr(mouse, counter.lower())
    if before + by < 0:
        raise Refusal(f"{mouse.name} has {counter} {before}, and that takes {-by}.")
    setattr(mouse, counter.lower(), before + by)
    return change(counter, before, before + by)


def slots_line(mouse: Mouse) -> str:
    over = f" {bold('(overloaded)')}" if mouse.slots_used > mouse.slots else ""
    return f"Slots {mouse.slots_used}/{mouse.slots}{over}"


def new_item(turn: Turn, name: str, count: int = 1, like: str = "") -> Item:
    if ware := nature_of(turn, like or name):
        item = Item(name=name, consumed=ware.consumed, breaks=ware.breaks, damage=ware.damage)
    else:
        item = resource(name) if names.in_full(name, resources(turn)) else Item(name=name)
    if is_birthright(name):
        item.birthright, item.breaks = True, False
    item.breaks = item.breaks and not is_bag(name)
    item.count = count
    return item


def resource(name: str, count: int = 1) -> Item:
    return Item(name=name, count=count, resource=True, consumed=True, breaks=False)


def room_for(mouse: Mouse, name: str) -> int:
    """How much more of a resource a mouse can carry."""
    held = mouse.holding(name)
    return max(0, MOST_OF_A_RESOURCE - (held.count if held else 0))


def stow(mouse: Mouse, item: Item) -> str:
    held = mouse.holding(item.name)
    before = held.count if held else 0
    if (held or item).resource and item.count > room_for(mouse, item.name):
        raise Refusal(
            f"A mouse carries at most {MOST_OF_A_RESOURCE} of a resource, so {mouse.name} has room for "
            f"{room_for(mouse, item.name)} more {item.name}. Another mouse can take the rest."
        )
    if held:
        held.count += item.count
        held.broken += item.broken
    else:
        mouse.items.append(item)
    return dotted(change(item.name, before, before + item.count), slots_line(mouse))


def receive(turn: Turn, mouse: Mouse, name: str, count: int, like: str = "") -> str:
    counter = counter_named(name)
    turn.note(Gained(who=mouse.id, thing=counter or name, count=count))
    return shift(mouse, counter, count) if counter else stow(mouse, new_item(turn, name, count, like))


def how_many_broken(mouse: Mouse, held: Held, *, worst_first: bool = False) -> int | None:
    """Of those that are to leave the pack, if it was said which."""
    count = held.count
    if held.item is None:
        return None
    if held.broken is None:
        return min(count, held.item.broken) if worst_first else None
    have, state = (held.item.broken, "broken") if held.broken else (held.item.whole, "whole")
    if count > have:
        raise Refusal(f"{mouse.name} has {held.item.label}, so cannot part with {count} {state}.")
    return count if held.broken else 0


def take(mouse: Mouse, item: Item, count: int, broken: int | None = None) -> tuple[Item, str]:
    """Take some out of the pack, by default the whole ones first. Returns them, and the line that says so."""
    if count > item.count:
        raise Refusal(f"{mouse.name} has only {item.count} of {item.name}, not {count}.")
    broken = max(0, count - item.whole) if broken is None else broken
    taken = item.model_copy(update={"count": count, "broken": broken})
    which = f" ({taken.states})" if item.broken else ""
    item.count -= count
    item.broken -= broken
    if not item.count:
        mouse.items.remove(item)
    return taken, dotted(change(item.name, item.count + count, item.count) + which, slots_line(mouse))


def add_item(turn: Turn, mouse: Mouse, request: NewItem) -> Card:
    typed, dice = (request.name, "") if mouse.holding(request.name) else weapon_in(request.name)
    new = wanted(turn, mouse, typed, request.count)
    note = written_in(turn, mouse, new.name)
    lines = [receive(turn, mouse, new.name, new.count, new.like)]
    if dice and (weapon := mouse.holding(new.name)) and weapon.damage != dice:
        lines.append(change("Damage", weapon.damage or "none", dice))
        weapon.damage = dice
    return Card(f"Add {new.name} · {mouse.name}", lines, footer=note)


def wear(turn: Turn, item: Item) -> str:
    """Roll for breakage. An item that breaks has still done its job."""
    rolled = roll(turn, 1, 6)
    if rolled.total > 1:
        return f"{item.name}: {rolled}, it holds."
    item.broken += 1
    return f"{item.name}: {rolled}, it does its job and {bold('breaks')}."


def use_item(turn: Turn, mouse: Mouse, portion: Portion) -> Card:
    held = find(turn, mouse, portion.item, portion.count)
    name, item, count = held.name, held.item, held.count
    title = f"Use {name} · {mouse.name}"
    if item is None:
        turn.note(Spent(who=mouse.id, thing=name, count=count))
        return Card(title, [shift(mouse, name, -count)])
    if not item.whole or (held.broken and item.broken):
        raise Refusal(f"{item.name} is broken, and of no use until a {code('/repair')} in camp.")
    if count > item.whole:
        raise Refusal(f"{mouse.name} has only {item.whole} of {item.name} fit to use, not {count}.")
    if item.consumed:
        turn.note(Spent(who=mouse.id, thing=item.name, count=count))
        return Card(title, [take(mouse, item, count)[1]])
    if not item.breaks:
        return Card(title, ["It does not wear out, so there is no roll."])
    if count > MOST_OF_A_RESOURCE:
        raise Refusal(f"Roll for at most {MOST_OF_A_RESOURCE} items at once.")
    whole = item.whole
    lines = [wear(turn, item) for _ in range(count)]
    if item.whole == whole:
        return Card(title, lines, tone=Tone.GOOD)
    return Card(title, lines, tone=Tone.MIXED, footer="Mend it in camp with /repair.")


def drop_item(turn: Turn, mouse: Mouse, portion: Portion) -> Card:
    held = find(turn, mouse, portion.item, portion.count)
    name, item, count = held.name, held.item, held.count
    turn.note(Spent(who=mouse.id, thing=name, count=count))
    broken = how_many_broken(mouse, held, worst_first=True)
    line = take(mouse, item, count, broken)[1] if item else shift(mouse, name, -count)
    return Card(f"Drop {name} · {mouse.name}", [line])


def give_item(turn: Turn, giver: Mouse, taker: Mouse, portion: Portion) -> Card:
    held = find(turn, giver, portion.item, portion.count)
    name, item, count = held.name, held.item, held.count
    if item is None:
        gave, got = shift(giver, name, -count), shift(taker, name, count)
    else:
        given, gave = take(giver, item, count, how_many_broken(giver, held))
        got = stow(taker, given)
    turn.note(Gave(who=giver.id, to=taker.id, thing=name, count=count))
    return Card(f"Give {name} · {giver.name}", [f"{giver.name}: {gave}", f"{taker.name}: {got}"])


def item_fields(turn: Turn, mouse: Mouse, typed: str) -> tuple[str, list[fields.Field]]:
    held = find(turn, mouse, typed)
    if (item := held.item) is None:
        return held.name, [fields.number("Count", mouse, held.name.lower())]
    broken = fields.number("Broken", item, "broken", 0, item.count)

    def rename(typed: str) -> None:
        name = tidy(unstopped(typed), "An item's name")
        if counter_named(name) or mouse.holding(name) not in (None, item):
            raise Refusal(f"{mouse.name}'s sheet already has {name}. Choose another name.")
        item.name = name

    def mark_broken(typed: str) -> None:
        if any(map(str.isdecimal, typed)):
            broken.put(typed)
        else:
            item.broken = item.count if fields.yes_or_no(typed, "Broken") else 0

    return item.name, [
        fields.Field("Name", lambda: item.name, rename),
        fields.number(
            "Count",
            item,
            "count",
            max(1, item.broken),
            MOST_OF_A_RESOURCE if item.resource else limits.NUMBER,
        ),
        replace(broken, put=mark_broken, values=("yes", "no")),
        fields.number("Slots", item, "slots", 0, 99),
        fields.Field(
            "Damage", lambda: item.damage or "none", lambda dice: setattr(item, "damage", damage_dice(dice))
        ),
        fields.flag("Consumed", item, "consumed"),
        fields.flag("Breaks", item, "breaks"),
        fields.flag("Resource", item, "resource"),
        fields.flag("First is slotless", item, "birthright"),
    ]


def inherit(turn: Turn, elder: Mouse, heir: Mouse) -> list[str]:
    """The heir takes all that it can carry, bar a second set of what every mouse starts with."""
    passed = []
    for item in list(elder.items):
        held = heir.holding(item.name)
        count = item.count - bool(held and item.birthright)
        if (held or item).resource:
            count = min(count, room_for(heir, item.name))
        if count:
            taken, _ = take(elder, item, count)
            passed.append(taken.label)
            stow(heir, taken)
    lines = [f"{heir.name} takes {listing(passed)} · {slots_line(heir)}"] if passed else []
    for counter, count in ((SUPPLIES, elder.supplies), (WAXBITS, elder.waxbits)):
        if count:
            shift(elder, counter, -count)
            lines.append(f"{heir.name}: {shift(heir, counter, count)}")
    return lines
