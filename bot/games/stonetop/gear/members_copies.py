"""Using or dropping gear for a whole group, after that gear has been handed out to the group's members.

Once one member has shot their bow, each member has a bow of their own (see `shares.py`). A command that names
the bow and no member still means every member's bow.
"""

from typing import NamedTuple

from bot.core.card import Card
from bot.core.events import Spent
from bot.core.items import counted
from bot.core.refusal import Refusal
from bot.core.requests import Portion
from bot.core.text import dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop.gear import coins, item_names
from bot.games.stonetop.gear.holdings import Held, find_held, holder_named, holdings, take_from
from bot.games.stonetop.gear.item_use import can_use_carried, use_held
from bot.games.stonetop.gear.pack_watch import PackWatch
from bot.games.stonetop.gear.shares import is_same_gear, usual_kit
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.members import member_sheet
from bot.games.stonetop.state import Follower, Sheet


class MembersCopy(NamedTuple):
    member_name: str
    held: Held


def copies_meant(who: Sheet, portion: Portion) -> list[MembersCopy]:
    """Each member's own copy. Empty unless the portion names handed-out gear that most members carry."""
    is_whole_group = who.heads > 1 and holder_named(who, portion.member) is who
    if not isinstance(who, Follower) or not is_whole_group or portion.item_ids or portion.uses:
        return []
    item = _handed_out_item(who, portion.item)
    if item is None:
        return []
    copies = []
    for member in who.active:
        lines = [own for own in member.gear if is_same_gear(own, item)]
        if lines:
            copies.append(MembersCopy(member.name, Held(member_sheet(who, member), item.name, lines)))
    return copies


def _handed_out_item(group: Follower, typed: str) -> Item | None:
    if item_names.exactly(typed, holdings(group)):  # the group's own item, or a label such as `Sword (Lowri)`
        return None
    as_one_sheet = group.model_copy(update={"gear": usual_kit(group), "members": []})
    try:
        held = find_held(as_one_sheet, typed)
    except Refusal:  # The usual lookup finds the item, or words the refusal.
        return None
    if held.is_pooled or coins.is_money(held.lines[0]):
        return None
    if held.lines[0] in group.gear or held.lines[0] in group.possessions:
        return None
    return held.lines[0]


def use_each(turn: Turn, group: Sheet, copies: list[MembersCopy], count: int) -> Card:
    """Each member who has any ammo or uses left uses their own copy."""
    name = copies[0].held.name
    with_some_left = [copy for copy in copies if _can_be_used(copy.held)]
    names_by_outcome: dict[str, list[str]] = {}
    for copy in with_some_left or copies:  # If nobody has any left, the first use is refused.
        used = use_held(turn, copy.held, count)
        names_by_outcome.setdefault(used.outcome, []).append(copy.member_name)
    turn.note(Spent(who=group.id, thing=name, count=count))
    lines = [f"{listing(member_names)}: {outcome}" for outcome, member_names in names_by_outcome.items()]
    return Card(dotted(f"{name} used", group.name), lines)


def _can_be_used(held: Held) -> bool:
    return any(can_use_carried(held.holder, item) for item in held.lines)


def drop_each(turn: Turn, group: Sheet, copies: list[MembersCopy], count: int) -> Card:
    name = copies[0].held.name
    watch = PackWatch(turn, group)
    for copy in copies:
        take_from(copy.held, count)
    turn.note(Spent(who=group.id, thing=name, count=count))
    lines = [f"From each of {listing(copy.member_name for copy in copies)}.", *watch.lines()]
    return Card(dotted("Dropped", group.name), lines, outcome=counted(name, count))
