"""A mouse's pack, as `/inventory` lists it. Whole items and broken items are listed apart."""

from bot.core.belongings import Belonging, Inventory, Shelf
from bot.core.text import code, dotted, plural
from bot.core.turn import Turn
from bot.games.winters_bones.gear import pack
from bot.games.winters_bones.gear.item_names import SUPPLIES, WAXBITS, counter_value
from bot.games.winters_bones.state.item import Item
from bot.games.winters_bones.state.mouse import Mouse


def inventory_of(turn: Turn, mouse: Mouse, member: str | None) -> Inventory:
    """`member` is for games with group followers, so a mouse ignores it."""
    in_slots = []
    in_no_slot = []
    for item, slots in zip(mouse.items, mouse.slots_of_each_line, strict=True):
        if slots:
            in_slots.append(_belonging(mouse, item, slots))
        else:
            in_no_slot.append(_belonging(mouse, item, slots))

    for counter in (SUPPLIES, WAXBITS):
        value = counter_value(mouse, counter)
        if value:
            text = f"{counter} {value}"
            is_money = counter == WAXBITS
            in_no_slot.append(
                Belonging(
                    name=counter, figure=counter, text=text, count=value, can_use=True, is_money=is_money
                )
            )
    shelves = [Shelf("In slots", in_slots), Shelf("No slot", in_no_slot)]
    return Inventory(mouse.name, [pack.slots_line(mouse)], shelves)


def _belonging(mouse: Mouse, item: Item, slots: int) -> Belonging:
    label = mouse.label_of(item)
    text = pack.describe_items(label, [item])
    if slots > 1:
        text = dotted(text, plural(slots, "slot"))
    return Belonging(
        name=label,
        text=text,
        lines=[item],
        count=item.count,
        can_use=not item.broken and (item.consumed or item.breaks),
        notes=[_what_use_does(item)],
    )


def _what_use_does(item: Item) -> str:
    if item.broken:
        return f"Mend it in camp with {code('/repair')}."
    if item.consumed:
        return "Using one uses it up."
    if item.breaks:
        return "Each use rolls a d6. On a 1, it breaks."
    return "It does not wear out."
