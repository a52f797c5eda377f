"""The house rules, as `/game set` changes them."""

import re

from bot.core import fields, names
from bot.core.fields import Field
from bot.core.refusal import Refusal
from bot.core.text import code, listing, split_list
from bot.core.turn import Turn
from bot.games.other.stat_renaming import follow_respellings, rename, stats_not_among
from bot.games.other.state import Adventurer, HouseRules
from bot.games.other.typed_stats import check_stat_name

_AND = re.compile(r"(?:^| )(?:and|&) ", re.IGNORECASE)
_RENAMING = re.compile(r"(?P<old>[^=>→,]+?) ?(?:=|->|→) ?(?P<new>[^=>→,]+)")  # `Strength = Might`


def settings(turn: Turn) -> list[Field]:
    rules = turn.campaign.one(HouseRules)
    return [
        _stats_field(turn, rules),
        fields.number("Slots", rules, "slots"),
        fields.flag("Rolls under", rules, "rolls_under"),
    ]


def _stats_field(turn: Turn, rules: HouseRules) -> Field:
    list_field = fields.words("Stats", rules, "stats")
    report: list[str] = []  # lines on what became of the sheets' values

    def put(typed: str) -> None:
        names_before = list(rules.stats)
        renaming = _RENAMING.fullmatch(typed.strip())
        if renaming:
            report.append(_rename_stat(turn, rules, renaming["old"], renaming["new"]))
        else:
            # The ordinary list field writes `rules.stats`. The names are then checked, and repeats dropped.
            list_field.put(", ".join(_split_stat_names(typed)))
            distinct = {names.fold(name): check_stat_name(name) for name in rules.stats}
            rules.stats = list(distinct.values())
            report.extend(_carry_values_over(turn, rules, names_before))
        _require_no_such_counters(turn, [name for name in rules.stats if name not in names_before])

    return Field("Stats", list_field.shown, put, add_consequences=lambda card: card.lines.extend(report))


def _rename_stat(turn: Turn, rules: HouseRules, typed_old_name: str, typed_new_name: str) -> str:
    """Move every sheet's value to a new name, and return a line. The old name may be a dropped stat's."""
    sheets = turn.campaign.all(Adventurer)
    known_names = list(rules.stats)
    for sheet in sheets:
        known_names += [stat.name for stat in stats_not_among(sheet, known_names)]
    old_name = names.choose(typed_old_name, known_names, "stat")
    new_name = check_stat_name(typed_new_name)

    if old_name in rules.stats:
        other_names = [name for name in rules.stats if name != old_name]
        if names.in_full(new_name, other_names):
            raise Refusal(f"{new_name} is a stat already. Choose another name.")
        rules.stats[rules.stats.index(old_name)] = new_name
    elif rules.stats:
        new_name = names.choose(new_name, rules.stats, "stat")
    for sheet in sheets:
        if any(names.fold(stat.name) == names.fold(old_name) for stat in sheet.stats):
            rename(sheet, old_name, new_name)
    return f"The sheets keep their values: {old_name} is now {new_name}."


def _carry_values_over(turn: Turn, rules: HouseRules, names_before: list[str]) -> list[str]:
    """Give each sheet's respelled stats their new names. Returns lines that say what was and was not kept."""
    respellings = []
    unused_names = []
    for sheet in turn.campaign.all(Adventurer):
        for old_name, new_name in follow_respellings(sheet, rules.stats):
            respellings.append(f"{old_name} is now {new_name}")
        unused_names += [stat.name for stat in stats_not_among(sheet, rules.stats)]

    lines = []
    if respellings:
        lines.append(f"The sheets keep their values: {listing(dict.fromkeys(respellings))}.")
    new_names = [name for name in rules.stats if name not in names_before]
    if unused_names and new_names:
        example = code(f"value:{unused_names[0]} = {new_names[-1]}")
        lines.append(
            f"The sheets' values for {listing(dict.fromkeys(unused_names))} are put aside. "
            f"To move a value to a new name, set the stats as in {example}."
        )
    return lines


def _require_no_such_counters(turn: Turn, stat_names: list[str]) -> None:
    """Refuse a new stat that would stand beside a counter of the same name."""
    for sheet in turn.in_play(Adventurer):
        for counter in sheet.counters:
            if names.in_full(counter.name, stat_names):
                raise Refusal(
                    f"{sheet.name} has a counter called {counter.name}. "
                    f"First take the counter off with {code('/counter remove:True')}."
                )


def _split_stat_names(typed: str) -> list[str]:
    """Split `STR/DEX/WIL`, `STR, DEX and WIL` or `STR DEX WIL`. A name of several words needs commas."""
    parts = split_list(typed.replace("/", ","))
    if len(parts) <= 1:
        return [word for word in typed.split() if names.fold(word) != "and"]
    last_parts = _AND.split(parts.pop(), maxsplit=1)
    return parts + [part for part in last_parts if part]
