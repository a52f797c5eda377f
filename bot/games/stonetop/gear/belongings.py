"""What a sheet or one member of a group has, as `/inventory` lists it."""

from dataclasses import replace

from bot.core import item_labels, items
from bot.core.belongings import Belonging, GroupMember, Inventory, Shelf
from bot.core.text import code, dotted, italic, plural
from bot.core.turn import Turn
from bot.games.stonetop.content.listed_gear import UNDEFINED, UNDEFINED_SMALL
from bot.games.stonetop.gear import coins, inventory, load
from bot.games.stonetop.gear.holdings import holder_named
from bot.games.stonetop.gear.item_use import can_use_carried
from bot.games.stonetop.gear.kinds import listing_of
from bot.games.stonetop.gear.undefined_marks import NOT_YET_CHOSEN, undefined_label, undefined_marks
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.members import MemberSheet, member_sheet, member_sheets, roster, stored_sheet
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading_state import Steading


def group_members(turn: Turn, who: Sheet) -> list[GroupMember]:
    """A group's members in play, and any dead member who still has something to pass on."""
    members = []
    for member in roster(who):
        has_something = member.gear or member.undefined or member.undefined_small
        if member.in_play:
            members.append(GroupMember(str(member.number), member.name, in_play=True))
        elif member.status == "dead" and has_something:
            members.append(GroupMember(str(member.number), f"{member.name} (dead)", in_play=False))
    return members


def member_number(turn: Turn, who: Sheet, member: str) -> str:
    """The number of the one member whom typed text means. Empty if the text means the whole group."""
    return _number_of(holder_named(who, member))


def inventory_of(turn: Turn, who: Sheet, member: str | None) -> Inventory:
    holder = holder_named(who, member)
    shelves = _carried_shelves(turn, holder)
    if holder is who:
        shelves += _members_shelves(turn, who)
        shelves += _shelves_at_home(turn, who)
    return Inventory(holder.name, _summary(turn, holder), shelves)


def _summary(turn: Turn, holder: Sheet) -> list[str]:
    if isinstance(holder, MemberSheet) and not holder.in_play:
        return [f"{holder.member.name} is {holder.status}."]
    figures = [f"Load {load.load_figure(turn, holder)}"]
    armors = {inventory.armor(turn, sheet) for sheet in member_sheets(holder)}
    if len(armors) == 1:  # Where a group's members differ, each member's own inventory gives the armor.
        figures.append(f"Armor {armors.pop()}")
    lines = [dotted(*figures)]
    effect = load.effect_of_load(turn, holder)
    if effect:
        lines.append(italic(effect))
    return lines


def _carried_shelves(turn: Turn, holder: Sheet) -> list[Shelf]:
    """The things that count towards the load, with food first, and then the small items."""
    carried = inventory.within_reach(holder)
    food = [item for item in carried if inventory.food_of(item)]
    with_load = [_food(turn, holder, lines) for lines in item_labels.by_label(food).values()]
    small = []
    for item in carried:
        if inventory.food_of(item):
            continue
        if load.weight(turn, holder, item):
            with_load.append(_carried_item(turn, holder, item))
        else:
            small.append(_carried_item(turn, holder, item))
    with_load += _undefined(holder, UNDEFINED)
    small += _undefined(holder, UNDEFINED_SMALL)

    if holder.heads > 1:
        return [Shelf("Each member carries", with_load), Shelf("Small items, each", small, runs_on=True)]
    return [Shelf("Carried", with_load), Shelf("Small items", small, runs_on=True)]


def _members_shelves(turn: Turn, group: Sheet) -> list[Shelf]:
    """What single members carry besides the group's gear. A living member's food counts as the group's."""
    shelves = []
    for member in roster(group):
        if member.status == "retired":
            continue
        sheet = member_sheet(group, member)
        own_lines = member.gear
        title = f"{member.name} (dead)"
        if member.in_play:
            own_lines = [item for item in member.gear if not inventory.food_of(item)]
            title = f"{member.name} also has"
        shelves.append(Shelf(title, [_carried_item(turn, sheet, item) for item in own_lines], runs_on=True))
    return shelves


def _shelves_at_home(turn: Turn, who: Sheet) -> list[Shelf]:
    not_carried = [_possession(turn, who, item) for item in who.possessions if not item.immobile]
    immobile = [_possession(turn, who, item) for item in who.possessions if item.immobile]
    return [
        Shelf("Owned, not carried", not_carried, runs_on=True),
        Shelf("Other things", immobile, runs_on=True),
    ]


def _food(turn: Turn, holder: Sheet, lines: list[Item]) -> Belonging:
    """All the diamonds of one food. The fullest diamond, which is eaten last, is the first key."""
    name = lines[0].name
    uses = inventory.total_uses(lines)
    amount = plural(uses, "use")
    if _is_shared(holder, lines):
        amount += ", pooled"
    diamonds = sum(load.weight(turn, holder, item) for item in lines if item in holder.kit)
    return Belonging(
        name=name,
        text=f"{inventory.diamonds(diamonds)} {name} ({amount})".strip(),
        lines=list(reversed(inventory.emptiest_first(lines))),
        count=items.total_count(lines),
        uses=uses,
        can_use=holder.in_play,
        member=_number_of(holder),
    )


def _carried_item(turn: Turn, holder: Sheet, item: Item) -> Belonging:
    belonging = _belonging(turn, holder, item)
    notes = list(belonging.notes)
    if _is_shared(holder, [item]) and isinstance(holder, MemberSheet):
        notes.append("Every member has one. An edit changes them all.")
    elif _is_shared(holder, [item]):
        notes.append("Every member has one, and these buttons act on them all.")
    diamonds = inventory.diamonds(load.weight(turn, holder, item))
    text = f"{diamonds} {belonging.text}".strip()
    return replace(belonging, text=text, notes=notes, can_use=can_use_carried(holder, item))


def _possession(turn: Turn, who: Sheet, item: Item) -> Belonging:
    is_within_reach = item.immobile or not who.afield
    can_use = coins.is_money(item) or (bool(item.uses) and is_within_reach)
    return replace(_belonging(turn, who, item), can_use=can_use)


def _belonging(turn: Turn, holder: Sheet, item: Item) -> Belonging:
    notes = []
    listed = listing_of(item)
    if listed and listed.note:
        notes.append(listed.note)
    if item.arcanum:
        notes.append(f"An arcanum. {code('/arcanum show')} has its card.")
    return Belonging(
        name=item.name,
        text=inventory.describe(item, turn.campaign.one(Steading)),
        lines=[item],
        count=item.count,
        is_money=coins.is_money(item),
        member=_number_of(holder),
        notes=notes,
    )


def _undefined(holder: Sheet, name: str) -> list[Belonging]:
    """The belonging that stands for one sort of undefined mark, if the holder has any such mark."""
    count = undefined_marks(holder, name)
    if not count:
        return []
    text = f"{count} {NOT_YET_CHOSEN}"
    if name == UNDEFINED:
        text = f"{inventory.diamonds(count, '◇')} {text}"
    notes = [f"{code('/have')} turns a mark into something that was there all along."]
    is_whole_group = holder.heads > 1
    if is_whole_group:
        notes.append("Every member has these marks. To give a mark, go back and choose one member's pack.")
    return [
        Belonging(
            name=undefined_label(name),
            figure=name,
            text=text,
            count=count,
            can_give=not is_whole_group,
            member=_number_of(holder),
            notes=notes,
        )
    ]


def _is_shared(holder: Sheet, lines: list[Item]) -> bool:
    """Whether any of the lines is in a group's pack, where a line stands for every member's copy."""
    group = stored_sheet(holder)
    return group.heads > 1 and any(item in group.gear for item in lines)


def _number_of(holder: Sheet) -> str:
    if isinstance(holder, MemberSheet):
        return str(holder.number)
    return ""
