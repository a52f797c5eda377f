"""The sections of a sheet's card that list things: a group's members, and all that the sheet owns."""

from bot.core.card import Section
from bot.core.text import bold, dotted, italic
from bot.core.turn import Turn
from bot.games.stonetop.characters.crew import all_alike
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.load import effect_of_load, load_figure, weight
from bot.games.stonetop.members import member_sheet, roster
from bot.games.stonetop.state import Item, Member, Sheet
from bot.games.stonetop.steading_state import Steading


def members_to_list(who: Sheet) -> list[Member]:
    """A group's living and dead members. No member is listed while nothing tells the members apart."""
    living_and_dead = [member for member in roster(who) if member.status != "retired"]
    if all_alike(living_and_dead):
        return []
    return living_and_dead


def members(turn: Turn, who: Sheet) -> Section:
    return Section("Members", [_member_line(turn, who, member) for member in members_to_list(who)])


def _member_line(turn: Turn, group: Sheet, member: Member) -> str:
    label = f"#{member.number}"
    if member.name != label:
        label += f" {member.name}"
    parts = [label]
    if member.in_play:
        parts.append(f"HP {member.hp}/{group.max_hp}")
    else:
        parts.append(bold("dead"))
    if member.tags:
        parts.append(italic(", ".join(member.tags)))
    parts.append(", ".join(_described(turn, member.gear)))
    if not member.in_play:
        return dotted(*parts)

    own_sheet = member_sheet(group, member)
    own_armor = inventory.armor(turn, own_sheet)
    if own_armor != inventory.armor(turn, group):
        parts.append(f"Armor {own_armor}")
    if member.undefined is not None:
        parts.append(f"{member.undefined} undefined")
    if member.undefined_small is not None:
        parts.append(f"{member.undefined_small} undefined small")
    if member.gear or member.undefined is not None:
        parts.append(f"Load {load_figure(turn, own_sheet)}")
    return dotted(*parts)


def load_and_food(turn: Turn, who: Sheet) -> str:
    return dotted(f"Load {load_figure(turn, who)}", inventory.food_figures(who))


def belongings(turn: Turn, who: Sheet) -> list[Section]:
    """The sections for what is carried, and for what is owned and not carried."""
    not_carried = [item for item in who.possessions if not item.immobile]
    immobile = [item for item in who.possessions if item.immobile]
    return [
        _inventory(turn, who),
        _small_items(turn, who),
        Section("Owned, not carried", [", ".join(_described(turn, not_carried))]),
        Section("Other things", [", ".join(_described(turn, immobile))]),
    ]


def _inventory(turn: Turn, who: Sheet) -> Section:
    """The items that count towards the load, each with its diamonds. Food comes first."""
    steading = turn.campaign.one(Steading)
    food = [item for item in who.gear if inventory.food_of(item)]
    other_items = [item for item in who.gear if not inventory.food_of(item)]
    item_lines = []
    for item in (*food, *other_items):
        load = weight(turn, who, item)
        if load:
            item_lines.append(f"{inventory.diamonds(load)} {inventory.describe(item, steading)}")
    if who.undefined:
        item_lines.append(f"{inventory.diamonds(who.undefined, '◇')} Undefined {who.undefined}")

    lines = [bold(load_and_food(turn, who)), *item_lines]
    remarks = _remarks_on_load(turn, who)
    if item_lines and remarks:
        lines.append(italic(remarks))
    return Section("Inventory", lines)


def _remarks_on_load(turn: Turn, who: Sheet) -> str:
    remarks = [effect_of_load(turn, who)]
    if who.heads > 1:
        remarks.append("each member carries this, and food is pooled")
    if turn.campaign.one(Steading).stat("Prosperity") < 0:
        remarks.append("gear is crude at this Prosperity")
    return dotted(*remarks)


def _small_items(turn: Turn, who: Sheet) -> Section:
    descriptions = _described(turn, [item for item in who.gear if not weight(turn, who, item)])
    if who.undefined_small:
        descriptions.append(f"{who.undefined_small} undefined")
    return Section("Small items", [", ".join(descriptions)])


def _described(turn: Turn, items: list[Item]) -> list[str]:
    steading = turn.campaign.one(Steading)
    return [inventory.describe(item, steading) for item in items]
