"""Keeping each sheet's values when the GM gives a stat a new name, such as STR for Strength."""

from collections.abc import Sequence

from bot.core import names
from bot.games.other.state import Adventurer, Score

_MISSPELLING_SCORE = 80  # rapidfuzz's score, out of 100, from which two names are one word


def follow_respellings(sheet: Adventurer, stat_names: Sequence[str]) -> list[tuple[str, str]]:
    """Rename each of a sheet's stats that the GM now spells differently. Returns the old and new names.

    A stat is renamed only if exactly one new name fits the stat, and no other stat fits that name.
    """
    stored_names = {names.fold(stat.name) for stat in sheet.stats}
    names_with_no_value = [name for name in stat_names if names.fold(name) not in stored_names]
    unused_stats = stats_not_among(sheet, stat_names)

    pairs = []
    for stat in unused_stats:
        for name in names_with_no_value:
            if _is_respelling(stat.name, name):
                pairs.append((stat.name, name))
    old_names = [old_name for old_name, _ in pairs]
    new_names = [new_name for _, new_name in pairs]

    renamed = []
    for old_name, new_name in pairs:
        if old_names.count(old_name) == 1 and new_names.count(new_name) == 1:
            rename(sheet, old_name, new_name)
            renamed.append((old_name, new_name))
    return renamed


def rename(sheet: Adventurer, old_name: str, new_name: str) -> None:
    """Give a sheet's stat a new name. Any value that the sheet kept under the new name takes the old name."""
    for stat in sheet.stats:
        if names.fold(stat.name) == names.fold(old_name):
            stat.name = new_name
        elif names.fold(stat.name) == names.fold(new_name):
            stat.name = old_name


def stats_not_among(sheet: Adventurer, stat_names: Sequence[str]) -> list[Score]:
    """The stats that a sheet stores under other names than these."""
    folded_names = {names.fold(name) for name in stat_names}
    return [stat for stat in sheet.stats if names.fold(stat.name) not in folded_names]


def _is_respelling(first: str, second: str) -> bool:
    """Whether one name is short for the other, or the two names differ only by a slip."""
    shorter, longer = sorted([names.fold(first), names.fold(second)], key=len)
    if longer.startswith(shorter) or _is_contraction(shorter, longer):
        return True
    return shorter[0] == longer[0] and bool(names.near(shorter, [longer], _MISSPELLING_SCORE))


def _is_contraction(shorter: str, longer: str) -> bool:
    """Whether `shorter` is the first letter of `longer` and then some of its consonants, as `agl` is."""
    if shorter[0] != longer[0]:
        return False
    position = 0
    for letter in shorter[1:]:
        position = longer.find(letter, position + 1)
        if position == -1 or letter in "aeiou":
            return False
    return True
