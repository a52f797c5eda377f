"""The older shapes of open damage, harm and healing."""

import re

from bot.common.fights.upgrades import hit_in
from bot.core.campaign import Campaign
from bot.core.refusal import Refusal
from bot.core.text import plain
from bot.core.upgrading import Body, Upgrades
from bot.games.stonetop.combat.damage_dice import DamageDice
from bot.games.stonetop.upgrades.earlier_words import as_results
from bot.games.stonetop.upgrades.effect_ids import effect_ids
from bot.games.stonetop.upgrades.item_figures import split_name
from bot.games.stonetop.upgrades.items import weapon_id
from bot.games.stonetop.upgrades.rolls import boosts_among, causes

_FACES = re.compile(r" \[([^\[\]]*)\]")  # the faces in some working, such as ` [4, 3]` in `2d6 [4, 3]`
_DIE = re.compile(r"\+d(?P<sides>\d+)")
_PIERCING = re.compile(r"\+?\d+ piercing")
_UNKNOWN_HARM = -1  # no foe has this harm, so damage that did not store the foe's harm is never dealt again


def amount_3_to_4(old: Body, campaign: Campaign) -> Body:
    """Up to version 3, damage stored its title and lines. Before version 3, only a line had its faces."""
    givers = old.get("givers", [])
    about = [*givers, old["who"]]  # the sheets that a stored line may name
    weapon_name = old.get("weapon", "")
    tags = old.get("tags") or _tags_in(old.get("unit", ""))
    modifiers = _damage_modifiers(old)
    added_tags = [tag for _, tag in modifiers["added_tags"]]

    roll = {
        "who": old["who"],
        "member": old.get("member", ""),
        "dice": _dice_of_damage(old),
        "modifiers": modifiers,
        "triggers": old.get("targets", []),
        "is_damage": bool(old.get("unit")),
        "weapon": weapon_id(campaign, old["who"], old.get("member", ""), weapon_name),
        "piercing": old.get("piercing", 0),
        "tags": [
            tag for tag in tags if tag not in (weapon_name, *added_tags) and not _PIERCING.fullmatch(tag)
        ],
        "several_targets": old.get("area", False),
        "first_foes_harm": old.get("harm", [_UNKNOWN_HARM, _UNKNOWN_HARM]),
        "used": effect_ids(old.get("used", [])) + boosts_among(modifiers["parts"]),
        "named": givers,
    }
    if weapon_name in tags:
        roll["weapon_name"], _ = split_name(weapon_name)
    if old.get("ignores_armor") and "ignores armor" not in tags:
        roll["tags"].append("ignores armor")

    lines = old.get("after", [])
    struck = old.get("struck", [])
    wound_lines = old.get("wounds", [])
    if len(wound_lines) != len(struck):  # version 2 had its lines about foes among the others
        wound_lines = [""] * len(struck)
    hits = [hit_in(line, foe_id) for line, foe_id in zip(wound_lines, struck, strict=True)]
    if modifiers["parts"]:  # a later foe's line then has a total that the parts would be added to again
        hits = [{"wound": hit["wound"]} for hit in hits]
    roll["hits"] = hits
    roll["log"] = as_results(lines, about)

    return _prompt_fields(old) | {
        "roll": roll,
        "cause": old.get("title", "").partition(" · ")[0] or "Damage",
        "before": as_results(old.get("before", []), about),
    }


def _tags_in(unit: str) -> list[str]:
    """The tags in a stored `unit`, which was the text after the total, such as `damage · Spear, messy`."""
    _, _, tags = unit.partition(" · ")
    return [tag for tag in tags.split(", ") if tag]


def _damage_modifiers(old: Body) -> Body:
    terms = old.get("terms", {})
    causes_of_dice: dict[int, list[str]] = {}
    added_tags = []
    for note in terms.get("notes", []):  # such as `+d4, forceful: Anger is a Gift`
        things, _, cause = note.partition(": ")
        for thing in things.split(", "):
            die = _DIE.fullmatch(thing)
            if die:
                causes_of_dice.setdefault(int(die["sides"]), []).append(cause)
            else:
                added_tags.append([cause, thing])

    extra_dice = []
    for sides in (old.get("pool") or {}).get("more", []):
        cause = ""
        if causes_of_dice.get(sides):
            cause = causes_of_dice[sides].pop(0)
        extra_dice.append([cause, sides])
    return {
        "parts": old.get("parts", []),
        "advantages": causes(terms.get("advantages", [])),
        "disadvantages": causes(terms.get("disadvantages", [])),
        "extra_dice": extra_dice,
        "added_tags": added_tags,
    }


def _dice_of_damage(old: Body) -> Body:
    """A `pool` was the stored dice with their faces. With no pool, the faces are read from the working."""
    if old.get("pool"):
        return _without_extra_dice(old["pool"])
    return _dice_in(old["working"], old["rolled"])


def _without_extra_dice(pool: Body) -> Body:
    return {"dice": pool["dice"], "main": pool["main"], "rest": pool["rest"]}


def _dice_in(working: str, total: int) -> Body:
    """The dice that some working such as `d8 [5]` shows. If they cannot be made out, only their total."""
    working = plain(working).partition(" = ")[0]
    faces = [int(face) for face in re.findall(r"\d{1,9}", " ".join(_FACES.findall(working)))]
    dice = DamageDice(dice=_FACES.sub("", working))
    try:
        if dice.roll(_Faces(faces), edge=0).total == total:
            return dice.model_dump()
    except Refusal:
        pass
    return {"dice": str(total)}


class _Faces:
    """Dice that fall as a stored line says that they fell."""

    def __init__(self, faces: list[int]) -> None:
        self._faces = faces

    def roll(self, sides: int) -> int:
        if not self._faces:
            raise Refusal("The line has too few faces.")
        return self._faces.pop(0)


def harm_1_to_2(harm: Body, campaign: Campaign) -> Body:
    """Version 1 began its lines with a line for each wound."""
    harm["lines"] = harm["lines"][len(harm["wounds"]) :]
    return harm


def harm_2_to_3(old: Body, campaign: Campaign) -> Body:
    """Version 2 stored lines, and the working of each wound. It did not store which foes attacked."""
    givers = old.get("givers", [])
    harm = {
        "who": old["who"],
        "wounds": [_wound(wound) for wound in old["wounds"]],
        "reduction": _reduction(old.get("softening", {})),
        "used": effect_ids(old.get("used", [])),
        "log": as_results(old["lines"], about=givers),
        "named": givers,
    }
    return _prompt_fields(old) | {"harm": harm}


def _wound(old: Body) -> Body:
    if old.get("pool"):
        dice = _without_extra_dice(old["pool"])
    else:
        dice = _dice_in(old["working"], old["dealt"])
    return {
        "member": old["member"],
        "hp_before": old["had"],
        "had_recovered": old.get("recovered", False),
        "dice": dice,
        "rolled": old["dealt"],
        "armor": old["armor"],
        "extra_armor": old.get("extra_armor", 0),
        "piercing": old["piercing"],
        "ignores_armor": old["ignores_armor"],
        "is_from_foe": old.get("hidden", False),
    }


def _reduction(softening: Body) -> Body:
    """`softening` was version 2's name for all that reduces the damage."""
    reduction = {
        "parts": softening.get("parts", []),
        "disadvantages": causes(softening.get("disadvantages", [])),
        "least_armor": softening.get("armor", 0),
        "unpierceable_armor": softening.get("past_armor", 0),
        "keeps_one_hp": softening.get("keeps_one", False),
    }
    cause = "a move"  # version 2 stored no cause, but a note for each of the table's rulings
    if softening.get("notes"):
        cause = "adjusted"
    if softening.get("halved"):
        reduction["halved_by"] = cause
    if softening.get("ignored"):
        reduction["ignored_by"] = cause
    if softening.get("more_armor"):
        reduction["added_armor"] = [[cause, softening["more_armor"]]]
    return reduction


def fallen_1_to_2(fallen: Body, campaign: Campaign) -> Body:
    """Version 1 stored the line of the wound."""
    fallen["causes"] = as_results(fallen.pop("lines"))
    fallen.setdefault("down", [])
    return fallen


def recovery_1_to_2(old: Body, campaign: Campaign) -> Body:
    """Version 1 stored lines."""
    recovery = {
        "who": old["characters"][0],
        "members": old["members"],
        "best_care": old["given"],
        "used": effect_ids(old["used"]),
        "log": as_results(old["lines"], about=old["givers"]),
        "named": old["givers"],
    }
    return _prompt_fields(old) | {"recovery": recovery}


def _prompt_fields(old: Body) -> Body:
    """The fields that every prompt has."""
    return {field: old[field] for field in ("id", "characters", "users", "slot") if field in old}


UPGRADES: Upgrades = {
    ("stonetop.amount", 3): amount_3_to_4,
    ("stonetop.blow", 1): harm_1_to_2,
    ("stonetop.blow", 2): harm_2_to_3,
    ("stonetop.fallen", 1): fallen_1_to_2,
    ("stonetop.care", 1): recovery_1_to_2,
}
