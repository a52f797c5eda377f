"""Damage as the book prints it: `d8 (hand, grabby)`, or `bite d6+1 w/advantage (hand, 1 piercing)`."""

import re
from typing import NamedTuple

from bot.core.refusal import Refusal
from bot.core.text import code, split_list, tidy
from bot.games.stonetop.gear.figures import damage_die
from bot.games.stonetop.state import Follower, Sheet

_MOST_LENGTH = 200
_OR = re.compile(r",? or (?![^()]*\))", re.IGNORECASE)  # an “or” between attacks, and not inside brackets
_ATTACK = re.compile(
    r"(?:damage:? )?"
    r"(?:(?P<name>[^\d()]+?),? )?"  # bite
    r"(?P<die>\d*d\d+(?: ?[-+−–] ?\d+)?)"  # d6+1
    r"(?: (?:w/ ?|with )(?P<mode>advantage|disadvantage))? ?"  # w/advantage
    r"(?:\((?P<tags>[^()]*)\))?",  # (hand, 1 piercing)
    re.IGNORECASE,
)


class PrintedDamage(NamedTuple):
    die: str
    tags: list[str]  # with the attack's name, and any advantage or disadvantage
    other_attacks: str = ""  # the further attacks, as they were typed


def read_damage(typed: str, present_damage: str = "") -> PrintedDamage:
    """Read the first attack that was typed, and keep any further attacks as words.

    A bare number works too: `8` means a d8, and `+2` adds to the sheet's `present_damage`.
    """
    first_attack, *other_attacks = _OR.split(tidy(typed, "Damage", _MOST_LENGTH), maxsplit=1)
    parts = _ATTACK.fullmatch(first_attack)
    if parts is None:
        return PrintedDamage(damage_die(typed, present_damage), [])

    tags = []
    for typed_tag in (parts["name"], parts["mode"], *split_list(parts["tags"])):
        if not typed_tag:
            continue
        tag = tidy(typed_tag, "A tag").lower()
        if tag not in tags:
            tags.append(tag)
    return PrintedDamage(damage_die(parts["die"]), tags, "".join(other_attacks))


def set_damage(who: Sheet, typed: str) -> None:
    """Set a sheet's damage. Only a follower's damage has tags, and a bare die leaves the tags as they are."""
    damage = read_damage(typed, who.damage)
    if damage.other_attacks or (damage.tags and not isinstance(who, Follower)):
        raise Refusal(
            f"Give one die, such as {code(damage.die)}. A weapon is added with {code('/item add')}."
        )
    who.damage = damage.die
    if damage.tags and isinstance(who, Follower):
        who.damage_tags = damage.tags


def damage_figure(who: Sheet) -> str:
    """Such as `d10`, or `d8 (hand, grabby)`."""
    if who.damage == "0":
        return "none"
    if isinstance(who, Follower) and who.damage_tags:
        return f"{who.damage} ({', '.join(who.damage_tags)})"
    return who.damage
