"""Reading stats as they were typed."""

import re

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.text import code, signed
from bot.games.stonetop.state import HIGHEST, LOWEST, STAT_NAMES, STATS

_NUMBER = re.compile(r"[+-]?\d{1,9}")
_DECIMAL = re.compile(r"\d\.\d")  # `1.5` is refused, and not read as two stats
_WORD = re.compile(r"[^\W\d_]+")  # a run of letters
_SPACE_AFTER_SIGN = re.compile(r"(?<=[+-]) +")


def stat_named(typed: str) -> str:
    """The stat that was typed, as `STR`, `+str` or `Strength`. Refuses any other word."""
    stats_by_full_name = {full_name: stat for stat, full_name in STAT_NAMES.items()}
    full_names = names.matches(typed.lstrip("+"), stats_by_full_name)
    if len(full_names) == 1:
        return stats_by_full_name[full_names[0]]
    return names.choose(typed, STATS, "stat")


def read_stats(typed: str) -> dict[str, int]:
    """Read all six stats: `2 1 1 0 0 -1` in the sheet's order, or `STR 2, DEX +1, …` in any order."""
    text = _SPACE_AFTER_SIGN.sub("", typed.replace("−", "-").replace("–", "-"))
    values = [int(number) for number in _NUMBER.findall(text)]
    order = [stat_named(word) for word in _WORD.findall(text)]
    if not order:
        order = list(STATS)
    if len(values) != len(STATS) or sorted(order) != sorted(STATS) or _DECIMAL.search(text):
        raise Refusal(
            f"Give all six stats: {code('2 1 1 0 0 -1')} in the order {', '.join(STATS)}, or by name, "
            f"as in {code('STR 2, DEX +1, …')}. Leave out {code('stats')} to choose them in a form."
        )

    stats = dict(zip(order, values, strict=True))
    for stat, value in stats.items():
        if not LOWEST <= value <= HIGHEST:
            raise Refusal(
                f"Stats run from {signed(LOWEST)} to {signed(HIGHEST)}, so {stat} cannot be {signed(value)}."
            )
    return {stat: stats[stat] for stat in STATS}
