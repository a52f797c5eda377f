"""Coins, handfuls and purses.

A lot is one of those three sizes in one metal, and goes by its listed name, such as `Handful of silvers`. Ten
of one lot make the next, and one metal never becomes another.
"""

import math

from bot.core import items, names
from bot.games.stonetop.content.listed_gear import COPPERS, GEAR
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.changes import CoinsBroken
from bot.games.stonetop.gear.kinds import is_a
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Sheet

COPPER = "Copper coin"
COINS = (COPPER, "Silver coin", "Gold coin")

# For each lot, the next larger lot. A purse breaks into ten handfuls, and a handful into ten coins.
BROKEN_FROM = {
    COPPER: COPPERS,
    COPPERS: "Purse of coppers",
    "Silver coin": "Handful of silvers",
    "Handful of silvers": "Purse of silvers",
    "Gold coin": "Handful of gold",
    "Handful of gold": "Purse of gold",
}
LOTS = tuple(dict.fromkeys([*BROKEN_FROM, *BROKEN_FROM.values()]))

_TO_A_LARGER_LOT = 10


def meant(typed: str, count: int) -> str:
    """Plain `coppers` is the handful on the insert, but `a copper` and `5 coppers` are coins."""
    word = names.fold(typed)
    if word == "copper" or (word == "coppers" and count > 1):
        return COPPER
    return typed


def is_money(item: Item) -> bool:
    return any(is_a(item, lot) for lot in LOTS)


def worth(place: list[Item], lot: str) -> int:
    """How many of a lot a list would come to, with every larger lot of that metal broken up."""
    count = items.total_count(_lines_of(place, lot))
    if lot in BROKEN_FROM:
        count += _TO_A_LARGER_LOT * worth(place, BROKEN_FROM[lot])
    return count


def make_change(who: Sheet, lot: str, count: int) -> list[Result]:
    """Break handfuls and purses until `count` of a lot can be paid. Money at home is the last resort."""
    changes = _break_larger_lots(who, who.gear, lot, count)
    if inventory.carried(who, lot):
        return changes
    return _break_larger_lots(who, who.possessions, lot, count)


def _lines_of(place: list[Item], lot: str) -> list[Item]:
    return [item for item in place if is_a(item, lot)]


def _break_larger_lots(who: Sheet, place: list[Item], lot: str, count: int) -> list[Result]:
    shortfall = count - items.total_count(_lines_of(place, lot))
    if shortfall <= 0 or lot not in BROKEN_FROM:
        return []
    larger_lot = BROKEN_FROM[lot]
    needed = math.ceil(shortfall / _TO_A_LARGER_LOT)
    changes = _break_larger_lots(who, place, larger_lot, needed)
    for larger in items.take(place, _lines_of(place, larger_lot), needed):
        smaller = GEAR[lot].item.fresh_copy(_TO_A_LARGER_LOT * larger.count)
        # Anyone can mark a handful of coppers, so only a handful that is loot is kept at a homecoming.
        smaller.loot = larger.loot or lot == COPPERS
        changes.append(
            CoinsBroken(
                larger_name=larger.name,
                larger_count=larger.count,
                smaller_name=smaller.name,
                smaller_count=smaller.count,
            )
        )
        inventory.stow(who, place, smaller)
    return changes
