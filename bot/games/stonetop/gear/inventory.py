"""The sums of an inventory: armor, items and their uses."""

from collections import Counter
from collections.abc import Iterable

from bot.core import limits
from bot.core.refusal import Refusal
from bot.core.text import change, code, dotted, plural
from bot.games.stonetop import effects
from bot.games.stonetop.content.books import PROVISIONS, SUPPLIES
from bot.games.stonetop.gear.item_names import make
from bot.games.stonetop.gear.load import (
    is_shield,
    load_figure,
    load_warning,
)
from bot.games.stonetop.state import Item, Sheet
from bot.games.stonetop.steading_state import Steading

FOODS = (PROVISIONS, SUPPLIES)  # in the order that they are eaten
PROVISIONS_USES = 12  # the most that one Forage can put in a diamond


# Armor


def armor(who: Sheet) -> int:
    return max([who.armor, *(item.armor for item in who.kit)]) + extra_armor(who)


def extra_armor(who: Sheet) -> int:
    """Each +1 once, and only one shield."""
    worn = {is_shield(item) or item.name: item.extra_armor for item in who.kit if item.extra_armor}
    return sum(worn.values()) + effects.total("armor", who)


def piercing(item: Item, steading: Steading) -> int:
    return item.piercing + (max(steading.stat("Prosperity"), 0) if item.iron else 0)


# Items


def carried(who: Sheet, name: str) -> list[Item]:
    return [item for item in who.kit if item.name == name]


def stow(items: list[Item], new: Item) -> None:
    """Add to a list of items, on the line of its like unless it has uses or ammo of its own."""
    if new.uses is None and not new.ammo:
        for item in items:
            if item.model_copy(update={"count": new.count}) == new:
                item.count += new.count
                return
        lines = [new]
    else:
        lines = [
            new.model_copy(update={"count": 1}, deep=True) for _ in range(min(new.count, limits.ITEMS + 1))
        ]
    if len(items) + len(lines) > limits.ITEMS:
        raise Refusal(f"An inventory holds {limits.ITEMS} lines. Make room with {code('/item drop')}.")
    items += lines


def take(items: list[Item], lines: Iterable[Item], count: int) -> list[Item]:
    """Take up to `count` things out of a list of items, from these of its lines in turn."""
    taken = []
    for item in list(lines):
        if some := min(item.count, count):
            taken.append(item.model_copy(update={"count": some}, deep=True))
            item.count -= some
            count -= some
    items[:] = [item for item in items if item.count]
    return taken


# Uses


def uses(who: Sheet, name: str) -> int:
    return sum(item.uses or 0 for item in carried(who, name))


def emptiest_first(items: Iterable[Item]) -> list[Item]:
    return sorted(items, key=lambda item: item.uses or 0)


def spend(who: Sheet, name: str, count: int) -> None:
    """Spend uses, from the emptiest first. What is used up clears, but an empty lamp is still a lamp."""
    for item in emptiest_first(carried(who, name)):
        some = min(item.uses or 0, count)
        item.uses, count = (item.uses or 0) - some, count - some
    for pack in who.packs:
        pack[:] = [item for item in pack if item.name != name or item.uses or item.reserve]


def diamond_of(food: str, count: int) -> Item:
    item = make(food)
    item.uses = count
    return item


def capacity(who: Sheet, food: str, steading: Steading) -> int:
    """The uses in one full diamond. A group pools those of all its members."""
    return who.heads * (
        PROVISIONS_USES if food != SUPPLIES else steading.allowance + effects.total("supplies.uses", steading)
    )


def pack(who: Sheet, food: str, count: int, steading: Steading) -> None:
    """Add uses of food, filling the diamonds that are marked before marking more."""
    full = capacity(who, food, steading)
    for item in carried(who, food):
        some = min(max(full - (item.uses or 0), 0), count)
        item.uses, count = (item.uses or 0) + some, count - some
    while count:
        stow(who.gear, diamond_of(food, min(count, full)))
        count -= min(count, full)


# Words


class Tally:
    """A pack as it was, to report what has changed in it since."""

    def __init__(self, who: Sheet) -> None:
        self._who = who
        self._before = self._figures()

    def _figures(self) -> dict[str, object]:
        who = self._who
        return {
            SUPPLIES: uses(who, SUPPLIES),
            PROVISIONS: uses(who, PROVISIONS),
            "Undefined": who.undefined,
            "Undefined small": who.undefined_small,
            "Armor": armor(who),
            "Load": load_figure(who),
        }

    def changes(self) -> str:
        now = self._figures()
        return dotted(*(change(key, was, now[key]) for key, was in self._before.items() if was != now[key]))

    def lines(self, *, named: bool = False) -> list[str]:
        changes = self.changes() or f"Load {load_figure(self._who)}"
        return [f"{self._who.name}: {changes}" if named else changes, load_warning(self._who)]


def food_figures(who: Sheet) -> str:
    provisions = uses(who, PROVISIONS)
    return dotted(f"Supplies {uses(who, SUPPLIES)}", f"Provisions {provisions}" if provisions else "")


def ammo_status(item: Item) -> str:
    return item.ammo[min(item.marked, len(item.ammo)) - 1] if item.marked and item.ammo else "full"


def traits(item: Item, steading: Steading | None = None) -> list[str]:
    """An item's tags and figures. Without a steading, iron's piercing is left as x."""
    pierces = piercing(item, steading) if steading else item.piercing
    found = [
        item.die,
        *item.tags,
        f"+{item.damage} damage" if item.damage else "",
        f"{pierces} piercing" if pierces else "",
        "x piercing" if item.iron and not steading else "",
        f"{item.armor} armor" if item.armor else "",
        f"+{item.extra_armor} armor" if item.extra_armor else "",
        plural(item.uses, item.unit) if item.uses is not None else "",
        ammo_status(item) if item.marked and item.ammo else "",
        f"Value {item.value}" if item.value else "",
        "not owned" if item.unowned else "",
    ]
    return [trait for trait in found if trait]


def counted(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"


def names_of(items: Iterable[Item]) -> str:
    """`Supplies ×2, Spear`."""
    counts: Counter[str] = Counter()
    for item in items:
        counts[item.name] += item.count
    return ", ".join(counted(name, count) for name, count in counts.items())


def describe(item: Item, steading: Steading) -> str:
    details = ", ".join(traits(item, steading))
    return counted(item.name, item.count) + (f" ({details})" if details else "")


def diamonds(count: int, mark: str = "◆") -> str:
    return mark * count if count <= 4 else f"{count}{mark}"
