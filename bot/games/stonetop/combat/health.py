"""Debilities and healing: Recover, Convalesce, and HP that the table gives back."""

from bot.core import names
from bot.core.card import Card, Tone
from bot.core.dice.notation import Amount, roll_amount
from bot.core.events import Spent
from bot.core.refusal import Refusal
from bot.core.requests import Healing
from bot.core.text import bold, code, dotted, listing, plural, signed, tidy, unstopped
from bot.core.turn import Turn
from bot.games.stonetop.combat.care import offer_care
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.content.listed_gear import SUPPLIES
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear.pack_watch import PackWatch
from bot.games.stonetop.members import (
    bodies,
    called,
    hp_figure,
    is_hurt,
    on_the_road,
    one_body,
    party,
    prefix,
    set_hp,
)
from bot.games.stonetop.moves import deeds
from bot.games.stonetop.moves.bearing import Situation, bearing
from bot.games.stonetop.moves.rolls import How
from bot.games.stonetop.state import DEBILITIES, Body, Follower, Hero, Member, Sheet
from bot.games.stonetop.steading.assets import has_stash
from bot.games.stonetop.steading_state import Steading


def conditions(turn: Turn, who: Sheet) -> list[str]:
    return [*DEBILITIES, *(who.tags if isinstance(who, Follower) else [])]


def require_something(amount: str | None, condition: str | None) -> None:
    if amount is None and condition is None:
        raise Refusal(f"Give an {code('amount')} of HP, a debility as the {code('condition')}, or both.")


def shown(rolled: Amount) -> str:
    return f"{rolled.working} = {rolled.total}" if rolled.working else str(rolled.total)


def _marks(body: Body) -> list[str]:
    """Where a condition goes: among a character's debilities, or a follower's tags."""
    if isinstance(body, Hero):
        return body.debilities
    return body.tags if isinstance(body, Member | Follower) else []


def afflict(who: Sheet, body: Body, typed: str) -> str:
    if isinstance(who, Hero):
        debility = names.choose(typed, DEBILITIES, "debility")
        if debility in who.debilities:
            return f"Already {debility}: marking it twice adds nothing."
        who.debilities.append(debility)
        return f"{bold(debility.capitalize())}: disadvantage on {listing(DEBILITIES[debility])}."
    tag = tidy(unstopped(typed), "A tag")
    if tag not in (held := _marks(body)):
        held.append(tag)
    return f"{prefix(body)}{bold(tag)}. Followers have no debilities, so it is a tag until it is healed."


def heal(turn: Turn, who: Sheet, healing: Healing) -> Card:
    require_something(healing.amount, healing.condition)
    lines = []
    if healing.amount is not None:
        for body in bodies(who, healing.member):
            rolled = roll_amount(healing.amount, turn.dice, missing=who.max_hp - body.hp)
            regained = set_hp(turn, who, body, body.hp + max(rolled.total, 0))
            lines.append(dotted(f"{prefix(body)}{shown(rolled)} healing", regained))
        reminders = bearing(turn, ["healing"], Situation(who))
        lines += [f"{bold(one.effect.cause)}: {one.effect.says}" for one in reminders]
    if healing.condition is not None:
        lines.append(_cure(who, one_body(who, healing.member), healing.condition))
    return Card(dotted("Heal", who.name), lines, tone=Tone.GOOD)


def _cure(who: Sheet, body: Body, typed: str) -> str:
    held = _marks(body)
    # One tag may begin as another does, where no debility does.
    find = names.exactly if who.follower else names.resolve
    what = f"condition on {called(who, body)}"
    cured = find(typed, {mark: mark for mark in held}, what, f"See {code('/sheet')}.")
    held.remove(cured)
    return f"{prefix(body)}No longer {cured}."


def recover(turn: Turn, who: Sheet, payer: str | None = None, member: str | None = None) -> Card:
    """1 use of supplies for 4+Prosperity HP, and not again until more damage is taken."""
    steading = turn.campaign.one(Steading)
    hurt = [body for body in bodies(who, member) if body.hp < who.max_hp]
    if not hurt:
        raise Refusal(
            f"{who.name} has no HP to Recover there. To tend a debility, say how; "
            f"if the GM agrees, clear it with {code('/heal')}."
        )
    if not (ready := [body for body in hurt if not body.recovered]):
        raise Refusal(
            f"{who.name} has Recovered already, and cannot again until they take more damage. "
            f"{code('/camp' if on_the_road(turn, who) else '/move name:Convalesce')} also restores HP."
        )
    paid = "Supplies from the stash." if has_stash(turn, who.group) else _pay(turn, who, payer, len(ready))
    lines = []
    for body in ready:
        regained = set_hp(turn, who, body, body.hp + steading.allowance)
        lines.append(f"{prefix(body)}{regained} (4 {signed(steading.stat('Prosperity'))} Prosperity)")
        body.recovered = True
    return offer_care(turn, who, ready, [*lines, paid])


def _pay(turn: Turn, who: Sheet, named: str | None, cost: int) -> str:
    payer = turn.character_in_play(Sheet, named) if named else who
    leader = turn.campaign.find(Sheet, who.leader or "")
    if not named and inv.uses(who, SUPPLIES) < cost and leader and leader.group == who.group:
        payer = leader
    if payer.group != who.group:
        raise Refusal(f"{payer.name} is not with {who.name}, so cannot pay. {code('/party')} shows who is.")
    if (held := inv.uses(payer, SUPPLIES)) < cost:
        raise Refusal(
            f"Recover takes {plural(cost, 'use')} of supplies (never provisions), "
            f"and {payer.name} has {held}. {_other_ways_to_pay(turn, payer, cost)}"
        )
    watch = PackWatch(turn, payer)
    inv.spend(payer, SUPPLIES, cost)
    turn.note(Spent(who=payer.id, thing=SUPPLIES, count=cost))
    paid = watch.change().words()
    return paid if payer is who else f"{payer.name} pays: {paid}"


def _other_ways_to_pay(turn: Turn, payer: Sheet, cost: int) -> str:
    if able := [one.name for one in party(turn, payer.group) if inv.uses(one, SUPPLIES) >= cost]:
        return f"An ally can pay: {code(f'/recover payer:{able[0]}')}."
    if payer.undefined:
        return f"An undefined mark becomes some with {code('/have item:supplies')}."
    if on_the_road(turn, payer):
        return f"Nobody here has enough. {code('/camp')} restores HP to those who eat."
    return f"At home, {code('/move name:Convalesce')} restores it all."


def convalesce(turn: Turn, who: Sheet, how: How) -> Card:
    """A character's followers rest along with them, and so do the party's if they are hurt."""
    nearby = [] if who.follower else turn.members(Follower, who.group)
    resting = [one for one in nearby if one.leader == who.id or (one.leader is None and is_hurt(one))]
    lines = []
    for one in (who, *resting):
        turn.subjects.add(one.id)
        hurt = [body for body in one.bodies if body.hp < one.max_hp]
        mended = [prefix(body) + set_hp(turn, one, body, one.max_hp) for body in hurt] or [hp_figure(one)]
        if isinstance(one, Hero) and one.debilities:
            mended.append(f"no longer {listing(one.debilities)}")
            one.debilities = []
        one.hunger = 0
        mended += deeds.moment(turn, one, "convalesce")
        lines.append(f"{bold(one.name)}: {dotted(*mended)}")
    if isinstance(who, Hero) and who.wounds:
        lines.append(f"Still to heal: {listing(who.wounds)}. {code('/character set')} takes a wound off.")
    return Card(dotted("Convalesce", who.name), lines, footer=MOVES["Convalesce"].about, tone=Tone.GOOD)
