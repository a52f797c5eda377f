"""Doing a move's deed: paying for it, and giving what it gives. Its damage is for the caller to roll."""

from bot.core.card import Card
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts
from bot.games.stonetop.content.entries import Deed, Moment
from bot.games.stonetop.content.playbook import deeds
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear.using import ammo_for, mark_ammo, use_up
from bot.games.stonetop.members import whole
from bot.games.stonetop.moves import benefits, odd_deeds, tolls
from bot.games.stonetop.moves.bearing import Bearing, Situation, bearing
from bot.games.stonetop.state import Hero, Sheet
from bot.games.stonetop.steading_state import Steading


def obstacle(turn: Turn, deed: Deed, who: Sheet, now: Situation | None = None) -> str:
    """Why they cannot do it, if they cannot."""
    now, steading = now or Situation(who), turn.campaign.one(Steading)
    if deed.spend and not counts.amount(turn, who, deed.spend):
        return f"{deed.cause} takes 1 {deed.spend}, and {who.name} has 0. {code('/counter')} corrects it."
    if deed.once and isinstance(who, Hero) and deed.cause in who.used_up:
        return f"{deed.cause} works once a {deed.once}."
    lacking = (
        (deed.debility and not tolls.ways_to_pay(turn, who, "debility.move"))
        or (deed.ammo and not (now.weapon and ammo_for(who, now.weapon)))
        or (deed.use and not inv.uses(who, deed.use))
        or (deed.surplus > steading.surplus)
        or (deed.mends and deed.mends not in steading.debilities)
        or (deed.rule and not odd_deeds.is_open(turn, deed, who, now))
        or not benefits.would_tell(turn, deed, whole(who))
    )
    return f"{deed.cause} can do nothing for {who.name} just now." if lacking else ""


def obstacle_to(turn: Turn, one: Bearing) -> str:
    deed = one.effect.deed
    return obstacle(turn, deed, one.holder, one.now) if deed and isinstance(one.holder, Sheet) else ""


def do(turn: Turn, deed: Deed, who: Sheet, then: list[Card], now: Situation | None = None) -> list[str]:
    """What came of it. Where somebody has still to say whom it is for, that card joins `then`."""
    if why := obstacle(turn, deed, who, now):
        raise Refusal(why)
    now, steading, sheet = now or Situation(who), turn.campaign.one(Steading), whole(who)
    turn.subjects.add(who.id)
    lines = [counts.shift(turn, sheet, deed.spend, -1)] if deed.spend else []
    if deed.once and isinstance(sheet, Hero):
        sheet.used_up.append(deed.cause)
    if deed.ammo and now.weapon:
        lines += [change.words() for change in mark_ammo(who, now.weapon)]
    if deed.use:
        emptiest = inv.emptiest_first(inv.carried(who, deed.use))[0]
        lines += [change.words() for change in use_up(who, emptiest, 1)]
    if deed.surplus:
        steading.surplus -= deed.surplus
        lines.append(f"Surplus {steading.surplus + deed.surplus} → {steading.surplus}")
    if deed.mends:
        steading.debilities.remove(deed.mends)
        lines.append(f"{steading.name} is no longer {deed.mends}")
    lines += [tolls.lose_hp(turn, sheet, deed)] if deed.lose else []
    lines += [tolls.mark_debility(turn, sheet, deed.cause, then)] if deed.debility else []
    lines += odd_deeds.do(turn, deed, sheet, now) if deed.rule else []
    return [line for line in (*lines, *benefits.give(turn, deed, sheet, then)) if line]


def told(turn: Turn, deed: Deed, who: Sheet, then: list[Card]) -> str:
    """Do one that has a button of its own, and say so in a line."""
    said = dotted(deed.says, *do(turn, deed, who, then))
    return f"{bold(deed.label)}: {said}" if said else bold(deed.label)


def follow(turn: Turn, one: Bearing, then: list[Card]) -> list[str]:
    """Do an effect's deed, if it has one."""
    deed = one.effect.deed
    return do(turn, deed, one.holder, then, one.now) if deed and isinstance(one.holder, Sheet) else []


def unasked(turn: Turn, found: list[Bearing], then: list[Card]) -> list[str]:
    """Do the deeds that need no button."""
    lines = []
    for one in found:
        if (deed := one.effect.deed) and not (one.effect.when or one.effect.along or obstacle_to(turn, one)):
            done = dotted(*follow(turn, one, then), f"used for this {deed.once}" if deed.once else "")
            lines += [f"{bold(one.label)}: {done}"] if done else []
    return lines


def moment(turn: Turn, who: Sheet, *moments: Moment) -> list[str]:
    """Whatever a new season, a camp or the like does for their moves."""
    again = []
    if isinstance(who, Hero) and who.used_up:
        due = {deed.cause for deed in deeds().values() if deed.once in moments}
        again = [name for name in who.used_up if name in due]
        who.used_up = [name for name in who.used_up if name not in due]
    lines = unasked(turn, bearing(turn, [f"at.{one}" for one in moments], Situation(who)), [])
    return [*lines, f"{listing(again)} can be used again"] if again else lines
