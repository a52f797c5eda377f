"""Load: the diamonds that someone carries, and whether that is light, normal or heavy."""

from bot.games.stonetop import effects
from bot.games.stonetop.state import Item, Sheet

BANDS = {
    "light": "quick and quiet",
    "normal": "",
    "heavy": "slow, loud, hot and soon tired",
    "overloaded": "risking exhaustion, accident and injury; the GM says what it takes",
}
COINS = ("Copper coin", "Silver coin", "Gold coin")
_PURSE = 100  # coins, which weigh a diamond whether or not they are called a purse


def is_shield(item: Item) -> bool:
    return "shield" in item.name.lower().split()


def weight(who: Sheet, item: Item) -> int:
    if item.name in COINS and not item.load:
        return item.count // _PURSE
    lighter = effects.total("load.shield", who) if is_shield(item) and item.load > 1 else 0
    return (item.load + lighter) * item.count


def total_load(who: Sheet) -> int:
    return who.undefined + sum(weight(who, item) for item in who.kit)


def heavy_limit(who: Sheet) -> int:
    return 9 + effects.total("load.limit", who)


def band(who: Sheet) -> str:
    heavy = heavy_limit(who)
    tops = {"light": heavy - 6, "normal": heavy - 3, "heavy": heavy}
    return next((name for name, top in tops.items() if total_load(who) <= top), "overloaded")


def load_figure(who: Sheet) -> str:
    return f"{total_load(who)} ({band(who)})"


def load_warning(who: Sheet) -> str:
    return f"{who.name} is {band(who)}: {BANDS[band(who)]}." if band(who) == "overloaded" else ""
