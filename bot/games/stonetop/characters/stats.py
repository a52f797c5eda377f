"""Reading the name of a stat as it was typed."""

from bot.core import names
from bot.games.stonetop.state import STAT_NAMES, STATS


def stat_named(typed: str) -> str:
    spelled = {long: short for short, long in STAT_NAMES.items()}
    found = names.matches(typed.lstrip("+"), spelled)
    return spelled[found[0]] if len(found) == 1 else names.choose(typed, STATS, "stat")
