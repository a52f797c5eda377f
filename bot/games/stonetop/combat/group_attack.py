"""A band of foes attacks a group follower with one roll (Book I, p. 416). `group_blows.py` has the sums."""

from collections.abc import Sequence

from bot.common.fights import buttons
from bot.common.fights.creatures import attack_line
from bot.common.fights.kinds import parse_damage
from bot.common.fights.state import Fight, Foe
from bot.core.card import Card, Tone
from bot.core.dice.notation import roll_amount
from bot.core.documents import Character
from bot.core.refusal import Refusal
from bot.core.text import bold, change, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.combat import fallen
from bot.games.stonetop.combat.group_blows import (
    bonus_for_numbers,
    harm_so_far,
    standing_members,
    take_damage,
)
from bot.games.stonetop.combat.wound import describe_amount
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.members import member_sheet, set_hp
from bot.games.stonetop.state import Body, Sheet


def attack_group(turn: Turn, band: Sequence[Foe], group: Character) -> Card:
    """Roll the band's damage once, and put the group's casualties at 0 HP."""
    assert isinstance(group, Sheet)
    members = standing_members(group)
    if not members:
        raise Refusal(f"All of {group.name} are down already. {code('/harm')} deals any more damage.")
    written = parse_damage(band[0].damage)
    rolled = roll_amount(written.dice, turn.dice)
    damage_bonus = bonus_for_numbers(len(band), len(members))
    armor = _typical_armor(turn, group, members) + bonus_for_numbers(len(members), len(band))
    stopped = max(armor - written.piercing, 0)
    if written.ignores_armor:
        stopped = 0
    damage = max(rolled.total + damage_bonus - stopped, 0)

    so_far = harm_so_far(turn.campaign.one(Fight), group.id, group.max_hp)
    hp_before = group.max_hp - so_far.harm
    casualty_count = take_damage(so_far, damage, group.max_hp, len(members))
    casualties = sorted(members, key=lambda member: member.hp)[:casualty_count]  # the most hurt fall first
    prompts = []
    for member in casualties:
        set_hp(turn, group, member, 0)
        prompts.append(fallen.fall(turn, group, member))

    card = Card(dotted(f"{band[0].name} ×{len(band)} attack", group.name), tone=Tone.BAD)
    card.outcome = _outcome(casualty_count, len(members))
    card.lines.append(f"{change('HP as a group', hp_before, group.max_hp - so_far.harm)}/{group.max_hp}")
    card.working.append(_working(rolled.total, damage_bonus, stopped, damage))
    fallen.add_to_card(turn, card, group, prompts[: fallen.MOST_ON_A_CARD])
    dice_lines = [attack_line(band[0].attacks[0]), describe_amount(rolled)]
    dice_card = Card("The foes' dice", dice_lines, tone=Tone.SECRET, private=True)
    dice_card.controls.append(buttons.FOE_ATTACKS)
    card.then = [*fallen.cards_for(turn, group, prompts[fallen.MOST_ON_A_CARD :]), dice_card]
    return card


def _typical_armor(turn: Turn, group: Sheet, members: list[Body]) -> int:
    """The armor of the middle member, so that one member's mail does not cover the whole group."""
    armors = sorted(inventory.armor(turn, member_sheet(group, member)) for member in members)
    return armors[(len(armors) - 1) // 2]


def _outcome(casualties: int, standing_before: int) -> str:
    if casualties == standing_before:
        return "The group is defeated"
    if casualties == 0:
        return "Nobody falls"
    return f"{casualties} of {standing_before} down"


def _working(rolled: int, damage_bonus: int, stopped: int, damage: int) -> str:
    """The sum as the players may see it, without the foes' dice or piercing."""
    steps = [f"{rolled} damage"]
    if damage_bonus:
        steps.append(f"+{damage_bonus} for their numbers")
    if stopped:
        steps.append(f"-{stopped} armor")
    return f"{', '.join(steps)}: {bold(damage)}"
