"""Clearing marks, at a homecoming or before an Outfit: what is kept, and what goes back."""

from bot.core import limits
from bot.games.stonetop.content.listed_gear import COPPERS, PROVISIONS
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.common_gear import own_kit
from bot.games.stonetop.gear.kinds import is_a, listing_of
from bot.games.stonetop.gear.undefined_marks import clear_undefined_marks
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.members import roster
from bot.games.stonetop.state import Member, Sheet

# An item that differs from listed gear only in these fields is still that plain gear.
_PASSING_FIELDS = {"id", "count", "uses", "marked", "loot", "load"}


def _is_as_listed(item: Item, pattern: Item) -> bool:
    """Whether the player has left an item as it was listed. Any edit, even a new name, makes it their own."""
    if item.kind != pattern.kind:
        return False
    return item.model_dump(exclude=_PASSING_FIELDS) == pattern.model_dump(exclude=_PASSING_FIELDS)


def is_keepsake(item: Item) -> bool:
    """Whether an item stays as a special possession once unmarked.

    Food does not, and nor does unedited gear that is printed on the Inventory insert.
    """
    if inventory.food_of(item):
        return False
    if is_a(item, COPPERS) and item.loot:  # found money, and not the handful that anyone can mark
        return True
    listed = listing_of(item)
    if listed and listed.printed:
        return not _is_as_listed(item, listed.item)
    return True


def is_theirs_to_keep(item: Item) -> bool:
    """Whether the item is a keepsake that the character owns, and did not merely pack at Outfit."""
    return is_keepsake(item) and not item.unowned


def stays_marked(who: Sheet) -> list[Item]:
    """What a new Outfit leaves in the pack: provisions, and on the road, whatever was picked up there."""
    return [item for item in who.gear if is_a(item, PROVISIONS) or (item.loot and who.afield)]


def clear_marks(who: Sheet, keeping: list[Item]) -> list[Item]:
    """Unmark all but the lines in `keeping`, and return the keepsakes, whether stowed or left marked."""
    # Gear that a special possession supplies, such as a smithy's tongs, is always on offer and is not stored.
    kit = own_kit(who).values()
    keepsakes = []
    for item in who.gear:
        goes_back_to_kit = not item.loot and any(_is_as_listed(item, pattern) for pattern in kit)
        if is_theirs_to_keep(item) and item not in keeping and not goes_back_to_kit:
            keepsakes.append(item)

    who.gear = list(keeping)
    clear_undefined_marks(who)
    for item in keepsakes:
        if len(who.possessions) < limits.ITEMS:
            item.loot = is_a(item, COPPERS)  # coppers stay loot, or `is_keepsake` would let them go next time
            inventory.stow(who, who.possessions, item.model_copy(deep=True))
        else:  # with no room at home the item stays marked, as a refusal would stop the party's homecoming
            who.gear.append(item)
    return keepsakes


def members_keepsakes(group: Sheet, member: Member) -> list[Item]:
    """The lines that stay with one member once unmarked. A copy of what the group owns goes back."""
    groups_own = [*group.possessions, *own_kit(group).values()]
    keepsakes = []
    for item in member.gear:
        is_the_groups = any(item.kind == owned.kind and item.name == owned.name for owned in groups_own)
        if is_theirs_to_keep(item) and (item.loot or not is_the_groups):
            keepsakes.append(item)
    return keepsakes


def clear_members_marks(group: Sheet) -> None:
    """Before a group's Outfit, unmark what single members had marked. Whatever they were given stays."""
    for member in roster(group):
        if member.in_play:
            keepsakes = members_keepsakes(group, member)
            member.gear = [item for item in member.gear if item.loot or item in keepsakes]
