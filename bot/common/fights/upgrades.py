"""The older shapes of the fight, rolled damage and refused forms, with one function for each step."""

import re

from bot.common.fights.kept_roll import KeptRoll
from bot.common.fights.state import FOES_TURN
from bot.core.campaign import Campaign
from bot.core.documents import MAIN, Character
from bot.core.refusal import Refusal
from bot.core.text import BOLD, plain
from bot.core.upgrading import Body, Upgrades

# The lines of version 1 of rolled damage, such as `Bow · 1d6 [4] = 4 damage` and `Wight is hurt.`
_ROLL_LINE = re.compile(
    rf"(?:(?P<weapon>.*) · )?(?:(?P<working>[^·]*) = )?{BOLD}(?P<total>\d{{1,4}}){BOLD} damage"
)
_WOUND_LINE = re.compile(
    rf"(?:(?P<roll>.*?{BOLD} damage) · )?(?P<name>[^{BOLD}]*) is {BOLD}(?P<state>unhurt|hurt|down){BOLD}\."
)
_FACES = re.compile(r" \[([^\[\]]*)\]")  # the ` [4, 2]` of `2d6 [4, 2]`


def fight_2_to_3(fight: Body, campaign: Campaign) -> Body:
    """Give the fight's only group to each of its foes, and file the fight's round under that group.

    Each foe's damage also becomes its only attack.
    """
    group = fight.pop("group", MAIN)
    for foe in fight.get("foes", []):
        foe["group"] = group
        _make_damage_an_attack(foe)

    number = fight.pop("round", 0)
    acting = fight.pop("acting", "")
    acted = fight.pop("acted", None)
    if not number:
        return fight
    if acted is None:
        acted = _earlier_in_the_order(acting, _turn_order(fight.get("initiative", {}), campaign))
    fight["rounds"] = {group: {"number": number, "acting": acting, "acted": acted}}
    return fight


def bestiary_1_to_2(bestiary: Body, campaign: Campaign) -> Body:
    """Make each kind's damage its only attack."""
    for kind in bestiary.get("kinds", []):
        _make_damage_an_attack(kind)
    return bestiary


def _make_damage_an_attack(kind: Body) -> None:
    damage = kind.pop("damage", "")
    if damage:
        kind["attacks"] = [{"damage": damage}]


def _earlier_in_the_order(acting: str, order: list[str]) -> list[str]:
    """Version 2 could lack the list of who has acted. Everyone before the current turn then counts."""
    if acting in order:
        return order[: order.index(acting)]
    return order


def _turn_order(margins: dict[str, int], campaign: Campaign) -> list[str]:
    best_first = sorted(margins, key=lambda key: (-margins[key], key))
    succeeded = [key for key in best_first if margins[key] >= 0]
    failed = [key for key in best_first if margins[key] < 0]
    yet_to_roll = [key for key in campaign.ids(Character) if key not in margins]
    return [*succeeded, FOES_TURN, *failed, *yet_to_roll]


def damage_1_to_2(damage: Body, campaign: Campaign) -> Body:
    """Replace the title and lines that version 1 stored with the roll and the hits that the lines describe.

    The lines about the roll came first, and were followed by a line for each struck foe.
    """
    del damage["title"]
    lines = damage.pop("lines")
    struck = damage.pop("struck", [])
    first_wound = len(lines) - len(struck)

    has_one_line_about_the_roll = first_wound == 1
    if has_one_line_about_the_roll:
        roll_line = _ROLL_LINE.fullmatch(lines[0])
        if roll_line:
            damage["weapon"] = roll_line["weapon"] or ""
            damage["roll"] = _roll_in(lines[0])

    wound_lines = lines[first_wound:]
    damage["hits"] = [hit_in(line, foe_id) for line, foe_id in zip(wound_lines, struck, strict=True)]
    return damage


def hit_in(line: str, foe_id: str) -> Body:
    """The `Hit` that a line such as `Wight is hurt.` tells of. An unreadable line gives a nameless foe."""
    wound_line = _WOUND_LINE.fullmatch(line)
    if wound_line is None:
        return {"wound": {"foe": foe_id, "name": "A foe", "state": "hurt"}}
    wound = {"foe": foe_id, "name": wound_line["name"], "state": wound_line["state"]}
    return {"wound": wound, "roll": _roll_in(wound_line["roll"] or "")}


def _roll_in(line: str) -> Body | None:
    """The roll that a line shows. If its dice cannot be made out, the roll is just its total."""
    roll_line = _ROLL_LINE.fullmatch(line)
    if roll_line is None:
        return None
    working = plain(roll_line["working"] or "")
    faces = re.findall(r"\d{1,9}", " ".join(_FACES.findall(working)))
    roll = KeptRoll(dice=_FACES.sub("", working), faces=[int(face) for face in faces])
    if not _comes_to(roll, int(roll_line["total"]), working):
        roll = KeptRoll(dice=roll_line["total"])
    return roll.model_dump()


def _comes_to(roll: KeptRoll, total: int, working: str) -> bool:
    try:
        amount = roll.amount
    except Refusal:
        return False
    return amount.total == total and plain(amount.working) == working


def refused_form_1_to_2(refused_form: Body, campaign: Campaign) -> Body:
    """Drop the words of the refusal, which version 1 stored."""
    del refused_form["problem"]
    return refused_form


UPGRADES: Upgrades = {
    ("fight", 2): fight_2_to_3,
    ("bestiary", 1): bestiary_1_to_2,
    ("damage", 1): damage_1_to_2,
    ("refused-form", 1): refused_form_1_to_2,
}
