"""Each group of a split party has its own foes. These rules say whose fight is meant, and move foes."""

from collections.abc import Collection

from bot.common.fights.state import Fight, Foe
from bot.core import names
from bot.core.documents import AWAY, Character
from bot.core.refusal import Refusal
from bot.core.text import code, listing
from bot.core.turn import Turn


def require_fight(turn: Turn) -> Fight:
    """The campaign's fight. Refuses if no group has any foes."""
    fight = turn.campaign.one(Fight)
    if not fight.foes:
        raise Refusal(f"There is no fight. A GM starts one with {code('/foe add')}.")
    return fight


def fighting_group(turn: Turn, typed: str | None) -> str:
    """The group whose fight a command means: the named group, or the only group that is in a fight.

    When several groups are in fights, a player means their own character's group, and a GM must say which.
    """
    groups = require_fight(turn).groups
    if typed is not None:
        return names.choose(typed, groups, "group in a fight")
    if len(groups) == 1:
        return groups[0]
    if not turn.is_gm:
        for character in turn.own(Character):
            if character.group in groups:
                return character.group
    raise Refusal(f"More than one group is in a fight. Give {listing(groups, 'or')} as the {code('group')}.")


def group_of_foe(turn: Turn, foe_id: str) -> str:
    """The group whose fight a button means. A button tells its fight from any other by the id of a foe."""
    for foe in require_fight(turn).foes:
        if foe.id == foe_id:
            return foe.group
    raise Refusal(f"That card is of an earlier fight. {code('/fight show')} has the fight that is on now.")


def clear_ended_fights(turn: Turn) -> None:
    """Drop the round, the initiative rolls and the shared harm of each group that has no foes left."""
    fight = turn.campaign.one(Fight)
    fighters = [character.id for character in turn.campaign.all(Character) if character.group in fight.groups]
    fight.initiative = {key: margin for key, margin in fight.initiative.items() if key in fighters}
    fight.rounds = {group: fight.rounds[group] for group in fight.rounds if group in fight.groups}
    sides = [*fighters, *(foe.band_key for foe in fight.foes)]
    fight.group_harm = {side: lost for side, lost in fight.group_harm.items() if side in sides}


def move_foe(turn: Turn, foe: Foe, group: str) -> None:
    """Set a foe on another group. If a whole fight moves to a group that had none, its round goes on."""
    fight = turn.campaign.one(Fight)
    former_group = foe.group
    foe.group = group
    if former_group not in fight.groups and former_group in fight.rounds:
        fight.rounds.setdefault(group, fight.rounds.pop(former_group))


def bring_foes_along(turn: Turn, groups_left: Collection[str], target: str) -> list[str]:
    """When everyone in a group has joined `target`, the group's foes follow. Returns any line to say so."""
    if target == AWAY:
        return []
    fight = turn.campaign.one(Fight)
    emptied_groups = set(groups_left) - set(turn.groups())
    following = [foe for foe in fight.foes if foe.group in emptied_groups]
    if not following:
        return []
    for foe in following:
        move_foe(turn, foe, target)
    return [f"Their foes come too: {listing(map(fight.label, following))}."]
