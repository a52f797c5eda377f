"""What somebody can attack with."""

from bot.core import item_labels
from bot.core.turn import Turn
from bot.games.stonetop import effects, features
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear.kinds import is_a
from bot.games.stonetop.gear.using import ammo_for
from bot.games.stonetop.state import Item, Sheet
from bot.games.stonetop.steading_state import Steading

MELEE, RANGED = {"hand", "close", "reach"}, {"thrown", "near", "far"}


def weapons(turn: Turn, who: Sheet, ranges: set[str] = MELEE | RANGED) -> list[Item]:
    """What can be attacked with now, the hardest-hitting first. A light has a range, but is no weapon.

    Between equals, one that is held comes first where that will do, and otherwise one with ammo.
    """
    steading = turn.campaign.one(Steading)
    usable = [
        item
        for item in who.kit
        if ranges & _tags(who, item) and not is_light(item) and (not item.ammo or ammo_for(who, item))
    ]
    carried = sorted(
        [lines[0] for lines in item_labels.by_label(usable).values()],
        key=lambda item: (
            bool(item.die),
            -item.damage,
            -inv.piercing(item, steading),
            not ranges & MELEE & {*item.tags},
            not item.ammo,
            -item.load,
        ),
    )
    return [*carried, *(item for item in conjured(who) if ranges & set(item.tags))]


def weapon_labels(turn: Turn, who: Sheet) -> list[str]:
    """What to type for each weapon."""
    return [item_labels.label_of(item, who.kit + who.possessions) for item in weapons(turn, who)]


def conjured(who: Sheet) -> list[Item]:
    """The weapons that their moves make of something else. None is ever used unasked."""
    return [entry.weapon for entry in features.held(who) if entry.weapon]


def best_weapon(turn: Turn, who: Sheet, ranges: set[str]) -> Item | None:
    made = conjured(who)
    return next((item for item in weapons(turn, who, ranges) if item not in made), None)


def _tags(who: Sheet, item: Item) -> set[str]:
    knife = is_a(item, "knife")
    return {*item.tags, *(tag for effect in effects.on("knives", who) if knife for tag in effect.tags)}


def is_light(item: Item) -> bool:
    return item.unit == "hour" or is_a(item, "light") or ("area" in item.tags and not item.die)
