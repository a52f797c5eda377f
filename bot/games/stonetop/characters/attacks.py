"""Damage as the book prints it: `d8 (hand, grabby)`, or `bite d6+1 w/advantage (hand, 1 piercing)`."""

import re
from typing import NamedTuple

from bot.core.refusal import Refusal
from bot.core.text import code, split_list, tidy
from bot.games.stonetop.gear.figures import damage_die
from bot.games.stonetop.state import Follower, Sheet

_OR = re.compile(r",? or (?![^()]*\))", re.IGNORECASE)  # between attacks, and not among the tags of one
_ATTACK = re.compile(
    r"(?:damage:? )?(?:(?P<name>[^\d()]+?),? )?(?P<die>\d*d\d+(?: ?[-+−–] ?\d+)?)"
    r"(?: (?:w/ ?|with )(?P<mode>advantage|disadvantage))? ?(?:\((?P<tags>[^()]*)\))?",
    re.IGNORECASE,
)


class Printed(NamedTuple):
    die: str
    tags: list[str] | None = None  # None when it is only a die
    others: str = ""  # further attacks, as they were typed


def read_damage(typed: str, was: str = "") -> Printed:
    first, *others = _OR.split(tidy(typed, "Damage", 200), maxsplit=1)
    if not (found := _ATTACK.fullmatch(first)):
        return Printed(damage_die(typed, was))
    listed = [found["name"], found["mode"], *split_list(found["tags"])]
    tags = list(dict.fromkeys(tidy(tag, "A tag").lower() for tag in listed if tag))
    return Printed(damage_die(found["die"]), tags or None, "".join(others))


def set_damage(who: Sheet, typed: str) -> None:
    """A bare die leaves a follower's tags as they are."""
    damage = read_damage(typed, who.damage)
    if damage.others or (damage.tags and not isinstance(who, Follower)):
        raise Refusal(
            f"Give one die, such as {code(damage.die)}. A weapon is added with {code('/item add')}."
        )
    who.damage = damage.die
    if damage.tags and isinstance(who, Follower):
        who.damage_tags = damage.tags


def damage_figure(who: Sheet) -> str:
    tags = who.damage_tags if isinstance(who, Follower) else []
    return f"{who.damage} ({', '.join(tags)})" if tags else who.damage
