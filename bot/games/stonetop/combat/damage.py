"""Rolling damage: for `/damage`, for a move's attack, and for an effect."""

import re
from collections.abc import Sequence

from bot.common.fights import wounds
from bot.common.fights.state import Foe
from bot.core.card import Card
from bot.core.events import RolledDamage
from bot.core.refusal import Refusal
from bot.core.requests import Strike
from bot.core.text import code, listing
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.combat import weapons
from bot.games.stonetop.combat.amount_prompt import offer_amount
from bot.games.stonetop.combat.amount_roll import AmountRoll
from bot.games.stonetop.combat.damage_dice import DamageDice
from bot.games.stonetop.content.entries import Attack
from bot.games.stonetop.effects.effect import ApplicableEffect
from bot.games.stonetop.effects.tallies import NO_CAUSE, AttackPicks
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.using import use_up
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.members import MemberSheet, bodies_in_play, member_sheet, one_body
from bot.games.stonetop.move_options import MoveOptions, checked_options
from bot.games.stonetop.state import MODES, Follower, Sheet
from bot.games.stonetop.steading_state import Steading

MAX_ATTACKERS = 100
UNROLLED = "unrolled"  # stands for the move, when no move called for the damage
STRIKE_BACK = "strike-back"

_PIERCING = re.compile(r"\+?(?P<amount>\d{1,2}) piercing")
# The tags that a weapon passes on to its damage. Its other tags, such as its ranges, stay off the card.
_TAGS_OF_THE_DAMAGE = ("messy", "forceful", "area", "dangerous", "ignores armor")


def strike(turn: Turn, who: Sheet, asked: Strike) -> Card:
    """`/damage`."""
    named = wounds.targets(turn, asked.target, who.group)
    options = checked_options(asked.mode, asked.bonus, member=asked.member)
    card = damage(turn, who, options, asked.item, asked.attackers, named.foes)
    card.lines += named.notices
    return card


def damage(
    turn: Turn,
    who: Sheet,
    options: MoveOptions,
    item: str | None = None,
    attackers: int | None = None,
    foes: Sequence[Foe] = (),
) -> Card:
    """Damage with no move rolled for it. `item` is the weapon as it was typed."""
    attacker = member_sheet(who, one_body(who, options.member))
    weapon = None
    if item is not None:
        attacker, weapon = weapons.find_weapon(attacker, item)
    if attackers is None:
        attackers = _attackers_named(who, options.member)
    if not 1 <= attackers <= MAX_ATTACKERS:
        raise Refusal(f"{code('attackers')} runs from 1 to {MAX_ATTACKERS}.")

    roll = plan_damage(turn, attacker, weapon, attackers=attackers)
    roll.modifiers.add("bonus", options.bonus)
    if options.mode:
        roll.modifiers.add_edge(options.mode, "called for")
    roll.several_targets = len(foes) > 1
    roll.share_attackers_among(foes)
    follow_ups: list[Card] = []
    roll_damage(turn, roll, follow_ups)
    roll.deal_to(turn, foes)

    card = offer_amount(turn, roll, "Damage")
    card.then += follow_ups
    if item is None:
        card.footer = _reminder_to_name_a_weapon(turn, attacker)
    if who.heads > 1 and attackers == 1 and not options.member:
        card.hint = f"If several attack, give the number of {code('attackers')}."
    return card


def _attackers_named(who: Sheet, member: str | None) -> int:
    """How many attack, if `attackers` was left out: the named members who have HP left, and at least 1."""
    if not member:
        return 1
    standing = [body for body in bodies_in_play(who, member) if body.hp > 0]
    return max(len(standing), 1)


def _reminder_to_name_a_weapon(turn: Turn, attacker: Sheet) -> str:
    steading = turn.campaign.one(Steading)
    with_a_bonus = []
    for weapon in weapons.carried_weapons(turn, attacker):
        if weapon.damage or inventory.piercing(weapon, steading):
            with_a_bonus.append(weapons.label_of(attacker, weapon))
    if not with_a_bonus:
        return ""
    return f"No weapon was named. Give {listing(with_a_bonus, 'or')} as the item for its bonus."


def plan_damage(
    turn: Turn,
    who: Sheet,
    weapon: Item | None = None,
    *,
    move: str = UNROLLED,
    dice: str | None = None,
    attackers: int = 1,
) -> AmountRoll:
    """All that the sheet and the weapon say of some damage, with nothing rolled yet.

    `move` is the id of whatever calls for the damage. `dice` take the place of the attacker's own.
    """
    roll = AmountRoll(
        who=who.id,
        dice=DamageDice(dice=dice or who.damage),
        triggers=[f"damage.{move}", "damage.any"],
        attackers=attackers,
    )
    if isinstance(who, MemberSheet):
        roll.member = str(who.number)
    if weapon:
        _add_weapon(turn, roll, weapon)
    elif isinstance(who, Follower) and not dice:
        _add_natural_attack(roll, who)

    # An item with a die of its own, such as naphtha, deals its own damage. A holy light deals the wielder's.
    is_the_items_damage = weapon is not None and weapon.die and weapon not in weapons.conjured(who)
    if is_the_items_damage:
        roll.triggers.append("damage.item")
    elif not dice:
        roll.triggers.append("damage.own")
    if move == STRIKE_BACK:
        roll.modifiers.add_edge("disadvantage", "striking back")
    return roll


def _add_weapon(turn: Turn, roll: AmountRoll, weapon: Item) -> None:
    roll.weapon = weapon.id
    if weapon.die:
        roll.dice = DamageDice(dice=weapon.die)
    if weapon.damage:
        roll.modifiers.parts.append((weapon.name, weapon.damage))
    else:
        roll.weapon_name = weapon.name
    roll.piercing = inventory.piercing(weapon, turn.campaign.one(Steading))
    roll.tags = [tag for tag in _TAGS_OF_THE_DAMAGE if tag in weapon.tags]


def _add_natural_attack(roll: AmountRoll, follower: Follower) -> None:
    """A follower with no weapon in hand attacks as its sheet says, such as `d8 (hand, 1 piercing)`."""
    for mode in MODES:
        if mode in follower.damage_tags:
            roll.modifiers.add_edge(mode, "their own")
    for tag in follower.damage_tags:
        piercing = _PIERCING.fullmatch(tag)
        if piercing:
            roll.piercing += int(piercing["amount"])
        elif tag not in weapons.ANY_RANGE and tag not in MODES:
            roll.tags.append(tag)


def roll_damage(turn: Turn, roll: AmountRoll, follow_ups: list[Card]) -> None:
    """Roll damage that has been planned."""
    applied = roll.apply_unasked(turn)
    roll.throw(turn)
    roll.use_applied(turn, applied, follow_ups)

    attacker = roll.attacker(turn)
    assert attacker
    weapon = weapons.weapon_with_id(attacker, roll.weapon)
    if weapon and weapon.die and weapon.uses:  # such as naphtha, of which each attack spends 1 use
        roll.record(*use_up(attacker, weapon, 1))
    turn.note(
        RolledDamage(
            who=roll.who, amount=roll.total(turn), piercing=roll.piercing, ignores_armor=roll.ignores_armor
        )
    )


def attack_card(
    turn: Turn,
    who: Sheet,
    entry_id: str,
    cause: str,
    attack: Attack,
    weapon: Item | None = None,
    picks: AttackPicks | None = None,
) -> Card:
    """Roll the damage of a playbook's move, with whatever the move's picks add."""
    if attack.dice:  # the move's own dice take no weapon's bonus
        weapon = None
    elif attack.entrys_weapon:
        weapon = features.move_entry(entry_id).weapon
    elif weapon is None:
        weapon = weapons.best_weapon(turn, who, set(attack.ranges) or weapons.ANY_RANGE)

    if attack.strikes_back:
        roll = plan_damage(turn, who, weapon, move=STRIKE_BACK, dice=attack.dice)
        roll.triggers.insert(0, f"damage.{entry_id}")
    else:
        roll = plan_damage(turn, who, weapon, move=entry_id, dice=attack.dice)
    roll.tags += attack.tags
    if picks:
        roll.modifiers.extra_dice += [(NO_CAUSE, sides) for _, sides in picks.extra_dice]
        roll.tags += [tag for _, tag in picks.added_tags]

    follow_ups: list[Card] = []
    roll_damage(turn, roll, follow_ups)
    card = offer_amount(turn, roll, cause)
    card.then += follow_ups
    return card


def damage_of_effect(turn: Turn, applicable: ApplicableEffect, attack: Attack) -> Card:
    """The rule behind an effect's `damage` key."""
    return attack_card(turn, applicable.sheet, applicable.effect.source, applicable.effect.cause, attack)
