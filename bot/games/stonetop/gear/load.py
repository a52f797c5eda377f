"""Load: the diamonds that someone carries, and whether that is light, normal or heavy."""

from statistics import median_low

from bot.core.turn import Turn
from bot.games.stonetop.gear.kinds import is_a
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.members import member_sheets, roster
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.sums import total_bonus

OVERLOADED = "overloaded"
# What each band of load does to whoever carries it. The words complete "Bob is …".
BANDS = {
    "light": "quick and quiet",
    "normal": "",
    "heavy": "slow, loud, hot and soon tired",
    OVERLOADED: "risking exhaustion, accident and injury; the GM says what it takes",
}
_USUAL_LIMITS = {"light": 3, "normal": 6, "heavy": 9}
_COINS_IN_A_DIAMOND = 100  # whether or not the coins are called a purse


def weight(turn: Turn, who: Sheet, item: Item) -> int:
    """The diamonds that a whole line takes when this sheet carries it."""
    if is_a(item, "coin") and not item.load:
        return item.count // _COINS_IN_A_DIAMOND
    load_of_each = item.load
    if is_a(item, "shield") and item.load > 1:
        load_of_each += total_bonus(turn, "load.shield", who)  # -1 with the move Armored
    return load_of_each * item.count


def total_load(turn: Turn, who: Sheet) -> int:
    """The diamonds that a sheet carries. Where a group's members differ, this is their middle load."""
    if any(member.gear for member in roster(who)):
        return median_low(_own_load(turn, sheet) for sheet in member_sheets(who))
    return _own_load(turn, who)


def _own_load(turn: Turn, who: Sheet) -> int:
    return who.undefined + sum(weight(turn, who, item) for item in who.kit)


def band_limits(turn: Turn, who: Sheet) -> dict[str, int]:
    """The most diamonds that are a light, a normal and a heavy load for this sheet."""
    bonus = total_bonus(turn, "load.limit", who)
    return {name: limit + bonus for name, limit in _USUAL_LIMITS.items()}


def heavy_limit(turn: Turn, who: Sheet) -> int:
    return band_limits(turn, who)["heavy"]


def band(turn: Turn, who: Sheet) -> str:
    """One of the keys of `BANDS`."""
    carried = total_load(turn, who)
    for name, limit in band_limits(turn, who).items():
        if carried <= limit:
            return name
    return OVERLOADED


def cumbersome_gear(turn: Turn, who: Sheet) -> list[Item]:
    """The carried items that hinder a sheet as a heavy load would. The move Armored excuses any armor."""
    cumbersome = [item for item in who.kit if "cumbersome" in item.tags]
    if cumbersome and total_bonus(turn, "load.cumbersome", who) < 0:
        return [item for item in cumbersome if not (item.armor or item.extra_armor)]
    return cumbersome


def effect_of_load(turn: Turn, who: Sheet) -> str:
    """Words that complete "Bob is …", or nothing for a normal load with nothing cumbersome in it."""
    load_band = band(turn, who)
    cumbersome = cumbersome_gear(turn, who)
    if cumbersome and load_band in ("light", "normal"):
        return f"{BANDS['heavy']} (cumbersome: {cumbersome[0].name})"
    return BANDS[load_band]


def load_figure(turn: Turn, who: Sheet) -> str:
    return f"{total_load(turn, who)} ({band(turn, who)})"
