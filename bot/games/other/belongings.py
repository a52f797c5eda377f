"""A plain sheet's items, as `/inventory` lists them."""

from bot.core.belongings import Belonging, Inventory, Shelf
from bot.core.turn import Turn
from bot.games.other.item import PlainItem
from bot.games.other.sheet import slots_line
from bot.games.other.state import Adventurer


def inventory_of(turn: Turn, who: Adventurer, member: str | None) -> Inventory:
    """`member` is for games with group followers, so a plain sheet ignores it."""
    slots = slots_line(turn, who)
    if not slots:  # The table does not count slots.
        belongings = [_belonging(item, with_slots=False) for item in who.items]
        return Inventory(who.name, [], [Shelf("Carrying", belongings)])

    in_slots = [_belonging(item, with_slots=True) for item in who.items if item.slots]
    in_no_slot = [_belonging(item, with_slots=False) for item in who.items if not item.slots]
    return Inventory(
        who.name, [slots], [Shelf("In slots", in_slots), Shelf("No slot", in_no_slot, runs_on=True)]
    )


def _belonging(item: PlainItem, *, with_slots: bool) -> Belonging:
    # An item with uses loses a use, and a weapon is never used up. Use removes any other item.
    is_consumed_by_use = not item.uses and not item.damage
    return Belonging(
        name=item.name,
        text=item.describe(with_slots=with_slots),
        lines=[item],
        count=item.count,
        can_use=item.uses_left > 0 or is_consumed_by_use,
        notes=_notes(item, is_consumed_by_use=is_consumed_by_use),
    )


def _notes(item: PlainItem, *, is_consumed_by_use: bool) -> list[str]:
    notes = []
    if item.notes:
        notes.append(item.notes)
    if is_consumed_by_use:
        notes.append("Using one takes it off the sheet.")
    return notes
