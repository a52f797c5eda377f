"""The parts of a sheet's card that list things: a group's members, and what the sheet carries.

The card only names the carried items. `/inventory` has their figures, and what is owned and not carried.
"""

from bot.core.card import Section
from bot.core.text import bold, dotted, italic
from bot.core.turn import Turn
from bot.games.stonetop.characters.crew import all_alike
from bot.games.stonetop.content.listed_gear import UNDEFINED, UNDEFINED_SMALL
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.load import effect_of_load, load_figure, total_load
from bot.games.stonetop.gear.undefined_marks import undefined_words
from bot.games.stonetop.members import member_sheet, roster
from bot.games.stonetop.state import Member, Sheet
from bot.games.stonetop.steading_state import Steading

# A group's members


def living_and_dead(who: Sheet) -> list[Member]:
    return [member for member in roster(who) if member.status != "retired"]


def members_to_list(who: Sheet) -> list[Member]:
    """A group's living and dead members. No member is listed while nothing tells the members apart."""
    if all_alike(living_and_dead(who)):
        return []
    return living_and_dead(who)


def members(turn: Turn, who: Sheet) -> Section:
    lines = []
    for member in members_to_list(who):
        lines.append(dotted(member_label(member), member_figures(turn, who, member)))
    return Section("Members", lines)


def member_label(member: Member) -> str:
    """Such as `#2 Lowri`, or `#2` for a member who has no name."""
    number = f"#{member.number}"
    if member.name == number:
        return number
    return f"{number} {member.name}"


def member_figures(turn: Turn, group: Sheet, member: Member) -> str:
    """A member's HP, and whatever else the member does not share with the group."""
    steading = turn.campaign.one(Steading)
    parts = []
    if member.in_play:
        parts.append(f"HP {member.hp}/{group.max_hp}")
    else:
        parts.append(bold("dead"))
    if member.tags:
        parts.append(italic(", ".join(member.tags)))
    parts.append(", ".join(inventory.describe(item, steading) for item in member.gear))
    if not member.in_play:
        return dotted(*parts)

    own_sheet = member_sheet(group, member)
    own_armor = inventory.armor(turn, own_sheet)
    if own_armor != inventory.armor(turn, group):
        parts.append(f"Armor {own_armor}")
    if member.undefined is not None:
        parts.append(undefined_words(UNDEFINED, member.undefined))
    if member.undefined_small is not None:
        parts.append(undefined_words(UNDEFINED_SMALL, member.undefined_small))
    if member.gear or member.undefined is not None:
        parts.append(f"Load {load_figure(turn, own_sheet)}")
    return dotted(*parts)


# What is carried


def load_and_food(turn: Turn, who: Sheet) -> str:
    return dotted(f"Load {load_figure(turn, who)}", inventory.food_figures(who))


def load_lines(turn: Turn, who: Sheet) -> list[str]:
    """The load and the food, and what the load does to whoever carries it."""
    lines = [load_and_food(turn, who)]
    effect = effect_of_load(turn, who)
    if effect and total_load(turn, who):
        lines.append(italic(effect))
    return lines


def carrying(who: Sheet) -> Section:
    """The names of the carried items. Food is left out, because `load_and_food` counts the food."""
    parts = [inventory.names_of(item for item in who.gear if not inventory.food_of(item))]
    if who.undefined:
        parts.append(undefined_words(UNDEFINED, who.undefined))
    if who.undefined_small:
        parts.append(undefined_words(UNDEFINED_SMALL, who.undefined_small))
    title = "Carrying"
    if who.heads > 1:
        title = "Each member carries"
    return Section(title, [", ".join(part for part in parts if part)])
