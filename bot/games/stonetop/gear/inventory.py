"""The sums of an inventory: armor, items and their uses.

A line is one `Item` in a list, which may be a stack of several. A diamond is one mark of load.

Wherever a function takes a `kind` or a `food`, that is an id or the name that the gear is listed under.
"""

from collections import Counter
from collections.abc import Iterable

from bot.core import items as core_items
from bot.core.items import counted
from bot.core.text import dotted, italic, plural
from bot.core.turn import Turn
from bot.games.stonetop.content.listed_gear import GEAR, PROVISIONS, SUPPLIES
from bot.games.stonetop.gear.figures import describe_tags, mentions_a_figure
from bot.games.stonetop.gear.kinds import is_a
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.state import Follower, Sheet
from bot.games.stonetop.steading_state import Steading
from bot.games.stonetop.sums import Bonus, bonuses, total_bonus

FOODS = (PROVISIONS, SUPPLIES)  # in the order that they are eaten
FOOD_KINDS = tuple(core_items.kind_id(food) for food in FOODS)
PROVISIONS_USES = 12  # the most that one Forage can put in a diamond

_MOST_DIAMONDS_DRAWN = 4


# Armor


def armor(turn: Turn, who: Sheet) -> int:
    best = max([who.armor, *(item.armor for item in who.kit)])
    return best + extra_armor(turn, who)


def extra_armor(turn: Turn, who: Sheet) -> int:
    """The sum of every "+1 armor". Only the best shield counts, and only the best item of any other kind."""
    best: Counter[str] = Counter()
    for item in who.kit:
        if not item.extra_armor:
            continue
        worn_as = item.kind or item.id
        if is_a(item, "shield"):
            worn_as = "shield"
        best[worn_as] = max(best[worn_as], item.extra_armor)
    return best.total() + total_bonus(turn, "armor", who)


def piercing(item: Item, steading: Steading) -> int:
    """An item's piercing. The book's "x piercing", for iron, adds the steading's Prosperity."""
    if item.iron:
        return item.piercing + max(steading.stat("Prosperity"), 0)
    return item.piercing


# Items


def carried(who: Sheet, kind: str) -> list[Item]:
    """The lines in a sheet's pack that are of a kind or of a family."""
    return [item for item in within_reach(who) if is_a(item, kind)]


def within_reach(who: Sheet) -> list[Item]:
    """Every carried line. A group also draws on the food that any one of its members carries."""
    lines = who.kit
    if isinstance(who, Follower):
        for member in who.active:
            lines += [item for item in member.gear if food_of(item)]
    return lines


def stow(who: Sheet, place: list[Item], item: Item) -> list[Item]:
    """Put an item into one of a sheet's lists, and return the lines that now hold the item.

    Anything with uses or ammo gets a line for each of its count. The first of those lines keeps the id.
    """
    if item.can_stack:
        return [who.stow(place, item)]
    count, item.count = item.count, 1
    lines = [who.stow(place, item)]
    for _ in range(count - 1):
        lines.append(who.stow(place, item.fresh_copy()))
    return lines


# Uses


def uses(who: Sheet, kind: str) -> int:
    return total_uses(carried(who, kind))


def total_uses(lines: Iterable[Item]) -> int:
    return sum(item.uses or 0 for item in lines)


def emptiest_first(lines: Iterable[Item]) -> list[Item]:
    return sorted(lines, key=lambda item: item.uses or 0)


def spend(who: Sheet, kind: str, count: int) -> None:
    """Spend uses of a kind of gear, from the emptiest line first."""
    spend_from(who, emptiest_first(carried(who, kind)), count)


def spend_from(who: Sheet, lines: Iterable[Item], count: int) -> None:
    """Spend uses from each line in turn. A line that is used up clears, but not a lamp or an arcanum."""
    for item in lines:
        if item.uses is None:
            continue
        spent = min(item.uses, count)
        item.uses -= spent
        count -= spent
        if item.uses == 0 and not item.reserve and not item.arcanum:
            core_items.remove_line(who.list_holding(item), item)


# Food


def food_of(item: Item) -> str | None:
    """Which of `FOODS` an item is, if the item is food."""
    for food in FOODS:
        if is_a(item, food):
            return food
    return None


def diamond_of(food: str, count: int) -> Item:
    """One new diamond of supplies or provisions, which holds `count` uses."""
    item = GEAR[food].item.fresh_copy()
    item.uses = count
    return item


def capacity(turn: Turn, who: Sheet, food: str) -> int:
    """The uses in one full diamond of a sheet's pack. A group pools the uses of all its members."""
    if food != SUPPLIES:
        return who.heads * PROVISIONS_USES
    added_uses = sum(uses for _, uses in supplies_bonuses(turn, who))
    return who.heads * (turn.campaign.one(Steading).allowance + added_uses)


def supplies_bonuses(turn: Turn, who: Sheet) -> list[Bonus]:
    """The uses that improvements such as the Mill add to a diamond of supplies that is packed at home."""
    if who.outfitted_away:
        return []
    return bonuses(turn, "supplies.uses", turn.campaign.one(Steading))


def pack(turn: Turn, who: Sheet, food: str, count: int) -> None:
    """Add uses of food, filling the diamonds that are marked before marking more."""
    full = capacity(turn, who, food)
    for item in who.gear:
        if not is_a(item, food):
            continue
        held = item.uses or 0
        added = min(max(full - held, 0), count)
        item.uses = held + added
        count -= added
    while count:
        added = min(count, full)
        stow(who, who.gear, diamond_of(food, added))
        count -= added


# Words


def food_figures(who: Sheet) -> str:
    figures = [f"Supplies {uses(who, SUPPLIES)}"]
    provisions = uses(who, PROVISIONS)
    if provisions:
        figures.append(f"Provisions {provisions}")
    return dotted(*figures)


def traits(item: Item, steading: Steading | None = None) -> list[str]:
    """An item's tags and figures, as the book prints them. Without a steading, iron's piercing stays x."""
    trait_words = []
    if item.die:
        trait_words.append(item.die)
    trait_words += describe_tags(item)
    if item.damage:
        trait_words.append(f"+{item.damage} damage")
    trait_words += _piercing_words(item, steading)
    if item.armor:
        trait_words.append(f"{item.armor} armor")
    if item.extra_armor:
        trait_words.append(f"+{item.extra_armor} armor")
    if item.uses is not None:
        trait_words.append(plural(item.uses, item.unit))
    if item.marked and item.ammo:
        trait_words.append(item.ammo_status)
    for track in item.tracks:
        if track.value or not item.arcanum:  # An arcanum's empty tracks are on the cards of its moves.
            trait_words.append(f"{track.name} {track.figure}")
    if item.arcanum and item.arcanum.unlocks:
        trait_words.append("unlocked arcanum")
    elif item.arcanum:
        trait_words.append("arcanum")
    if item.value:
        trait_words.append(f"Value {item.value}")
    if item.unowned:
        trait_words.append("not owned")
    if mentions_a_figure(item.name):
        trait_words.append("a figure in a name does not count")
    return trait_words


def _piercing_words(item: Item, steading: Steading | None) -> list[str]:
    amount = item.piercing
    if steading:
        amount = piercing(item, steading)
    trait_words = []
    if amount:
        trait_words.append(f"{amount} piercing")
    if item.iron and not steading:
        trait_words.append("x piercing")
    return trait_words


def names_of(lines: Iterable[Item]) -> str:
    """`Supplies ×2, Spear`."""
    counts: Counter[str] = Counter()
    for item in lines:
        counts[item.name] += item.count
    return ", ".join(counted(name, count) for name, count in counts.items())


def describe(item: Item, steading: Steading) -> str:
    """`Spear ×2 (close, thrown)`."""
    name = counted(item.name, item.count)
    details = traits(item, steading)
    if not details:
        return name
    return f"{name} ({', '.join(details)})"


def traits_line(item: Item, steading: Steading) -> str:
    """An item's tags and figures, as a line to stand beneath the item's name. Empty if the item has none."""
    details = traits(item, steading)
    if not details:
        return ""
    return italic(", ".join(details))


def diamonds(count: int, mark: str = "◆") -> str:
    """`◆◆` for a load of 2, and `6◆` for a load with too many diamonds to draw."""
    if count > _MOST_DIAMONDS_DRAWN:
        return f"{count}{mark}"
    return mark * count
