"""The house rules, as `/game set` changes them."""

import re

from bot.core import fields, names
from bot.core.fields import Field
from bot.core.text import split_list
from bot.core.turn import Turn
from bot.games.other.state import HouseRules
from bot.games.other.typed_stats import check_stat_name

_AND = re.compile(r"(?:^| )(?:and|&) ", re.IGNORECASE)


def settings(turn: Turn) -> list[Field]:
    rules = turn.campaign.one(HouseRules)
    return [
        _stats_field(rules),
        fields.number("Slots", rules, "slots"),
        fields.flag("Rolls under", rules, "rolls_under"),
    ]


def _stats_field(rules: HouseRules) -> Field:
    list_field = fields.words("Stats", rules, "stats")

    def name_stats(typed: str) -> None:
        # The ordinary list field writes `rules.stats`. Each name is then checked, and any repeat is dropped.
        list_field.put(", ".join(_split_stat_names(typed)))
        distinct = {names.fold(name): check_stat_name(name) for name in rules.stats}
        rules.stats = list(distinct.values())

    return Field("Stats", list_field.shown, name_stats)


def _split_stat_names(typed: str) -> list[str]:
    """Split `STR/DEX/WIL`, `STR, DEX and WIL` or `STR DEX WIL`. A name of several words needs commas."""
    parts = split_list(typed.replace("/", ","))
    if len(parts) <= 1:
        return [word for word in typed.split() if names.fold(word) != "and"]
    last_parts = _AND.split(parts.pop(), maxsplit=1)
    return parts + [part for part in last_parts if part]
