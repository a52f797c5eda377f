"""What is said of an item beside its name: its damage, slots and uses."""

import re

from bot.common.health import damage_dice, weapon_in
from bot.core.text import plain_commas, split_list, unstopped

Traits = dict[str, object]  # by the names of an item's fields

_BRACKETED = re.compile(r"(?P<name>[^(]+?) ?\((?P<traits>[^()]+)\)(?P<rest>[^()]*)")
_TRAIT = re.compile(
    r"(?P<uses>\d{1,4}) uses?|(?P<slots>\d{1,4}|no) slots?|(?P<damage>\d*d\d[\dd+ -]*?)(?: damage)?", re.I
)
# Slots need a comma, as `Backpack with 6 slots` says what it holds.
_LAST = re.compile(r"(?:[,;] ?|(?::| [-–—]| with)? (?=\d+ use))(\d{1,4} uses?|(?:\d{1,4}|no) slots?)$", re.I)


def traits_in(typed: str) -> tuple[str, Traits]:
    """`Halberd (d10, 2 slots, rusty)` or `Oil, 6 uses`. What is not understood stays in the name."""
    traits: Traits = {}
    while (last := _LAST.search(plain_commas(unstopped(typed)))) and last.start() and _take(last[1], traits):
        typed = typed[: last.start()]
    if not (found := _BRACKETED.fullmatch(typed)):
        name, dice = weapon_in(typed)
        return name, traits | ({"damage": dice} if dice else {})
    kept = [part for part in split_list(found["traits"]) if not _take(part, traits)]
    return found["name"] + (f" ({', '.join(kept)})" if kept else "") + found["rest"], traits


def _take(part: str, traits: Traits) -> bool:
    """Add it to the traits, if it is one that they lack."""
    if not (trait := _TRAIT.fullmatch(part)) or not (key := trait.lastgroup) or key in traits:
        return False
    if key == "damage":
        traits[key] = damage_dice(trait[key])
    else:
        traits[key] = int(trait[key]) if trait[key].isdecimal() else 0
    return True
