"""One member's share of what a whole group carries.

A line in a group's pack stands for every member's copy. Before one member uses or parts with their copy, the
line is handed out, so that each member has a line of their own.
"""

from collections.abc import Iterable

from bot.core import items
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.undefined_marks import UNDEFINED_FIELDS, undefined_marks
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.members import MemberSheet, member_sheet
from bot.games.stonetop.state import Follower, Member, Sheet


def hand_out(who: MemberSheet, lines: Iterable[Item]) -> list[Item]:
    """Hand out each of these lines that is in the group's pack. Pooled food is divided, and not copied.

    Returns the lines of the member's own pack that now hold the member's share.
    """
    group = who.crew
    own_lines = []
    for item in list(lines):
        if group.list_holding(item) is not group.gear:
            own_lines.append(item)
            continue
        items.remove_line(group.gear, item)
        if inventory.food_of(item):
            own_lines += _divide_food(who, item)
            continue
        for member in group.active:
            stowed = inventory.stow(group, member.gear, item.model_copy(deep=True))
            if member is who.member:
                own_lines += stowed
    return own_lines


def _divide_food(who: MemberSheet, pooled: Item) -> list[Item]:
    """Uses that do not divide evenly go first to the member who was named. Returns that member's share."""
    own_lines = []
    others = [member for member in who.crew.active if member is not who.member]
    each, left_over = divmod(pooled.uses or 0, who.crew.heads)
    for place, member in enumerate([who.member, *others]):
        share = pooled.fresh_copy()
        share.uses = each
        if place < left_over:
            share.uses += 1
        if not share.uses:
            continue
        stowed = inventory.stow(who.crew, member.gear, share)
        if member is who.member:
            own_lines += stowed
    return own_lines


def usual_kit(who: Sheet) -> list[Item]:
    """What a sheet carries. For a group, this includes any item that most of the members carry.

    One member's line stands for such an item: the line that has the most ammo left.
    """
    kit = who.kit
    if not isinstance(who, Follower):
        return kit
    members_lines = []
    for member in who.active:
        members_lines += member.gear
    for item in sorted(members_lines, key=lambda line: line.marked):
        is_listed = any(is_same_gear(item, listed) for listed in kit)
        if not is_listed and 2 * len(members_copies(who, item)) > who.heads:
            kit.append(item)
    return kit


def members_copies(group: Follower, item: Item) -> list[Item]:
    """The first line like this item in each member's own pack."""
    copies = []
    for member in group.active:
        alike = [own for own in member.gear if is_same_gear(own, item)]
        copies += alike[:1]
    return copies


def is_same_gear(item: Item, other: Item) -> bool:
    return item.kind == other.kind and item.name == other.name


def leave_share_with_the_dead(group: Follower, member: Member) -> None:
    """A member who dies keeps a copy of the group's gear and marks, to pass on. Pooled food stays pooled."""
    for name, field in UNDEFINED_FIELDS.items():
        setattr(member, field, undefined_marks(member_sheet(group, member), name))
    for item in group.gear:
        if not inventory.food_of(item):
            inventory.stow(group, member.gear, item.fresh_copy())


def take_back_share(group: Follower, member: Member) -> None:
    """A member who turns out not to be dead has the group's gear again, and so needs no copy of that gear."""
    for item in group.gear:
        if not inventory.food_of(item):
            copies = [own for own in member.gear if is_same_gear(own, item)]
            items.take(member.gear, copies, item.count)
