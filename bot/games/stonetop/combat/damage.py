"""Rolling damage, and the Die of Fate."""

import re
from collections.abc import Sequence
from typing import get_args

from bot.common.fights import wounds
from bot.common.fights.state import Foe
from bot.core import names
from bot.core.card import Card
from bot.core.dice.notation import roll_amount
from bot.core.events import (
    RolledDamage,
    RolledDice,
)
from bot.core.refusal import Refusal
from bot.core.requests import Strike
from bot.core.text import code, dotted, italic, listing
from bot.core.turn import Turn
from bot.games.stonetop.combat.amount_roll import AmountRoll
from bot.games.stonetop.combat.pool import Pool, with_edge
from bot.games.stonetop.combat.weapons import MELEE, RANGED, best_weapon, conjured, weapons
from bot.games.stonetop.content.entries import Deed
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear.holdings import find_held
from bot.games.stonetop.gear.kinds import is_a
from bot.games.stonetop.gear.using import ammo_for, use_up
from bot.games.stonetop.members import alone, bodies, one_body, roster, whole
from bot.games.stonetop.moves.rolls import How, Mode, how_told
from bot.games.stonetop.state import Follower, Item, Sheet
from bot.games.stonetop.steading_state import Steading

MAX_ATTACKERS = 100
_PIERCING = re.compile(r"\+?(\d{1,2}) piercing")
_EFFECTS = ("messy", "forceful", "area", "dangerous", "ignores armor")


def strike(turn: Turn, who: Sheet, asked: Strike) -> Card:
    foes = wounds.targets(turn, asked.target) if asked.target is not None else []
    return damage(
        turn, who, how_told(asked.mode, asked.bonus, member=asked.member), asked.item, asked.attackers, foes
    )


def damage(
    turn: Turn,
    who: Sheet,
    how: How,
    item: str | None = None,
    attackers: int | None = None,
    foes: Sequence[Foe] = (),
) -> Card:
    bearer = alone(who, one_body(who, how.member))
    weapon = next((one for one in conjured(who) if names.same(one.name, item or "")), None)
    if item is not None and weapon is None:
        found = find_held(bearer, item)
        bearer, name, held = found.holder, found.name, found.carried
        weapon = next((one for one in held if not one.ammo or ammo_for(bearer, one)), None)
        if weapon is None:
            why, field = ("is all out of ammo", "ammo") if held else ("is not being carried", "place")
            raise Refusal(
                f"{bearer.name}'s {name} {why}. If that is wrong, {code('/item edit')} its {field}."
            )
    if attackers is None:
        attackers = max(sum(one.hp > 0 for one in bodies(who, how.member)), 1) if how.member else 1
    if not 1 <= attackers <= MAX_ATTACKERS:
        raise Refusal(f"{code('attackers')} runs from 1 to {MAX_ATTACKERS}.")
    dealt = roll_damage(turn, bearer, weapon, how, attackers)
    dealt.area = dealt.area or len(foes) > 1
    dealt.apply(turn, foes)
    card = dealt.offer(turn, dotted("Damage", bearer.name))
    steading = turn.campaign.one(Steading)
    carried = [usable for usable in weapons(turn, bearer) if usable in bearer.kit]
    telling = [usable.name for usable in carried if usable.damage or inv.piercing(usable, steading)]
    if item is None and telling:
        card.lines.append(
            italic(f"No weapon was named. Give {listing(telling, 'or')} as the item for its bonus.")
        )
    if who.heads > 1 and attackers == 1 and not how.member:
        card.footer = "For several on one foe, give the number of attackers."
    return card


def roll_damage(
    turn: Turn,
    who: Sheet,
    weapon: Item | None,
    how: How,
    attackers: int = 1,
    *,
    move: str = "unrolled",
    dice: str = "",
    more: Sequence[int] = (),
    tags: Sequence[str] = (),
) -> AmountRoll:
    """Their own damage, unless `dice` are given. `move` is the id of whatever called for it."""
    dealt = plan_damage(turn, who, weapon, move, dice)
    assert dealt.pool
    dealt.parts += [part for part in (("more attackers", attackers - 1), ("bonus", how.bonus)) if part[1]]
    dealt.pool.more += more
    dealt.tags += tags
    dealt.terms.add_mode(how.mode, "called for" if move == "unrolled" else "striking back")
    dealt.begin(turn)
    if weapon and weapon.die and weapon.uses:
        dealt.after += [change.words() for change in use_up(who, weapon, 1)]
    turn.note(
        RolledDamage(
            who=who.id, amount=dealt.total, piercing=dealt.piercing, ignores_armor=dealt.ignores_armor
        )
    )
    return dealt


def plan_damage(
    turn: Turn, who: Sheet, weapon: Item | None = None, move: str = "unrolled", dice: str = ""
) -> AmountRoll:
    """All that the sheet and the weapon say of it, with nothing rolled yet."""
    own = who.damage_tags if isinstance(who, Follower) and not (weapon or dice) else []
    pierces = inv.piercing(weapon, turn.campaign.one(Steading)) if weapon else 0
    # A thing with a die of its own, such as naphtha, does its own damage; a holy light does theirs.
    theirs = not dice and not (weapon and weapon.die and weapon not in conjured(who))
    dealt = AmountRoll(
        who=who.id,
        characters=[who.id],
        working="",
        rolled=0,
        parts=[(weapon.name, weapon.damage)] if weapon and weapon.damage else [],
        pool=Pool(dice=dice or (weapon and weapon.die) or who.damage),
        targets=[f"damage.{move}", "damage.any", *(["damage.own"] if theirs else [])],
        weapon=weapon.id if weapon else "",
        member=next((str(one.number) for one in roster(whole(who)) if one.gear is who.gear), ""),
        piercing=pierces + sum(int(found[1]) for tag in own if (found := _PIERCING.fullmatch(tag))),
        tags=[
            *([weapon.name] if weapon and not weapon.damage else []),  # else it is named with its bonus
            *([f"{pierces} piercing"] if pierces else []),
            *(tag for tag in _EFFECTS if weapon and tag in weapon.tags),
            *(tag for tag in own if tag not in MELEE | RANGED | {*get_args(Mode)}),
        ],
    )
    for mode in get_args(Mode):
        dealt.terms.add_mode(mode, "their own" if mode in own else "")
    return dealt


def deed_damage(turn: Turn, deed: Deed, who: Sheet, weapon: Item | None = None, *picks: Deed) -> Card:
    """A move's damage, with whatever its picks add."""
    own = deed.damage == "own"
    if own and weapon is None:
        named = [item for item in conjured(who) if is_a(item, deed.weapon)]
        weapon = named[0] if named else best_weapon(turn, who, set(deed.ranges) or MELEE | RANGED)
    dealt = roll_damage(
        turn,
        who,
        weapon if own else None,
        How(mode="disadvantage" if deed.hasty else None),
        move="strike-back" if deed.hasty and deed.label else deed.source,
        dice="" if own else deed.damage,
        more=[one.die for one in (deed, *picks) if one.die],
        tags=[tag for one in (deed, *picks) for tag in one.tags],
    )
    return dealt.offer(turn, dotted(deed.cause, who.name))


def die_of_fate(turn: Turn, who: Sheet | None, how: How) -> Card:
    """Anyone may roll it, with a character or without."""
    who = who or next(iter(turn.own(Sheet)), None)
    edge = {"advantage": 1, "disadvantage": -1}.get(how.mode or "", 0)
    rolled = roll_amount(with_edge("d6", edge), turn.dice)
    fate = AmountRoll(
        who="",
        working=rolled.working,
        rolled=rolled.total,
        parts=[("bonus", how.bonus)] if how.bonus else [],
        after=[italic(how.mode)] if how.mode else [],
    )
    if who:
        fate.who, fate.characters = who.id, [who.id]
    turn.note(RolledDice(who=fate.who, what="Die of Fate", total=fate.total))
    return fate.offer(turn, dotted("Die of Fate", who.name if who else ""))
