"""Picking things up, using them, dropping them and handing them over."""

from dataclasses import replace

from bot.common.just_gone import refuse_if_just_gone
from bot.core.card import Card
from bot.core.events import (
    Gained,
    Gave,
    Spent,
)
from bot.core.refusal import Refusal
from bot.core.requests import NewItem, Portion
from bot.core.text import change, code, dotted, faces, listing, plural
from bot.core.turn import Turn
from bot.games.stonetop.content.books import GEAR, PROVISIONS, SUPPLIES
from bot.games.stonetop.gear import coins, item_names
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear.holdings import (
    MARKS,
    POOLED,
    Held,
    find_held,
    hand_out,
    held_names,
    holder_named,
    kept_in,
)
from bot.games.stonetop.gear.new_items import meant, owned_by
from bot.games.stonetop.gear.portions import spelled_out
from bot.games.stonetop.members import roster, whole
from bot.games.stonetop.state import Item, Sheet
from bot.games.stonetop.steading_state import Steading


def receive(who: Sheet, item: Item, *, carry: bool = True) -> None:
    """Something new goes in the pack, unless it is not for carrying."""
    carry = carry and not item.immobile
    item.loot = carry and item.name != SUPPLIES
    inv.stow(who.gear if carry else who.possessions, item)


def add_item(turn: Turn, who: Sheet, new: NewItem) -> Card:
    mark = item_names.read_mark(new.name, new.load, new.uses, new.count, owned=owned_by(who))
    steading, count, uses = turn.campaign.one(Steading), mark.count, mark.uses
    mark.name = coins.meant(mark.name, count)
    if not count or (uses == 0 and item_names.exactly(mark.name, inv.FOODS)):
        raise Refusal(f"That would add nothing. Give a {code('count')} or {code('uses')} of at least 1.")
    (known, like), owned = meant(who, mark), owned_by(who)
    name, note = known or mark.name, _guessed(like) if known is None and mark.load is None else ""
    who = _taker(who, new.member, name)

    tally, food = inv.Tally(who), inv.uses(who, name)
    if name in MARKS:
        setattr(who, MARKS[name], getattr(who, MARKS[name]) + count)
        got = inv.counted(name, count)
    elif name in inv.FOODS:
        got = _add_food(turn, who, name, count, uses)
    else:
        twin = next((item for item in owned if item.name == name and name not in GEAR), None)
        item = twin.model_copy(deep=True) if twin and mark.load is None else item_names.make(name, mark.load)
        item.count, item.uses, item.unowned = count, item.uses if uses is None else uses, False
        got = inv.describe(item, steading)
        note = "Kept under Other things." if item.immobile else note
        receive(who, item)
    turn.note(
        Gained(who=who.id, thing=name, count=inv.uses(who, name) - food if name in inv.FOODS else count)
    )
    return Card(dotted("Item added", who.name), [got, *tally.lines(), note, _everyones(who, name)])


def _guessed(like: list[str]) -> str:
    small = f"Written in as a small item. If it is bigger, set its load with {code('/item edit')}."
    other = f" If you meant {listing(like[:3], 'or')}, {code('/undo')} this and name it in full."
    return small + (other if like else "")


def _taker(who: Sheet, member: str | None, name: str) -> Sheet:
    """Who takes in an item. Food goes to a group's pool, whoever finds it."""
    taker = holder_named(who, member)
    if not taker.in_play:
        raise Refusal(f"{taker.name} is {taker.status}. Name another {code('member')}.")
    if name in MARKS and taker is not who:
        raise Refusal(f"A group's undefined marks are every member's, so leave out {code('member')}.")
    return who if name in POOLED else taker


def _everyones(who: Sheet, name: str) -> str:
    if who.heads == 1 or name in POOLED:
        return ""
    return f"That goes for every member of {who.name}. For only one of them, give {code('member')}."


def _add_food(turn: Turn, who: Sheet, food: str, count: int, uses: int | None) -> str:
    """Whole diamonds of food. Provisions of no stated size are 1d6 uses, as from Forage."""
    steading = turn.campaign.one(Steading)
    full, rolled = inv.capacity(who, food, steading), []
    for _ in range(count):
        if uses is None and food == PROVISIONS:
            rolled.append(turn.dice.roll(6))
        each = rolled[-1] if rolled else uses or full
        inv.stow(who.gear, inv.diamond_of(food, min(each, full)))
        inv.pack(who, food, max(each - full, 0), steading)
    return inv.counted(food, count) + (f": {count}d6 {faces(rolled)} uses" if rolled else "")


# Using


def ammo_for(who: Sheet, weapon: Item) -> Item | None:
    """Whose status is marked next: the weapon's own, then its reserve's. None when all are out."""
    sources = [weapon, *inv.carried(who, weapon.reserve)]
    return next((item for item in sources if item.marked < len(item.ammo)), None)


def mark_ammo(who: Sheet, weapon: Item) -> str:
    if (item := ammo_for(who, weapon)) is None:
        raise Refusal(
            f"{weapon.name}: all out. When it is replenished, set its ammo with {code('/item edit')}."
        )
    before = inv.ammo_status(item)
    item.marked += 1
    return change(f"{item.name}:", before, inv.ammo_status(item))


def use_up(who: Sheet, item: Item, count: int) -> list[str]:
    """Spend uses or hours, going on to the reserve when the item's own are gone."""
    own, spare = inv.uses(who, item.name), inv.uses(who, item.reserve)
    if count > own + spare:
        raise Refusal(f"{who.name}'s {item.name} has {plural(own + spare, item.unit)} left, not {count}.")
    lines = []
    for name, had, some in ((item.name, own, min(own, count)), (item.reserve, spare, count - own)):
        if some > 0:
            inv.spend(who, name, some)
            left = f"{change(name, had, had - some)} {item.unit}{'' if had - some == 1 else 's'} left"
            lines.append("" if name in inv.FOODS else left)
    if item.name not in GEAR and not item.unowned and not inv.carried(who, item.name):
        inv.stow(who.possessions, item.model_copy(update={"loot": False}))
        lines.append("Its uses are gone, though it is still theirs. More would take Make a Plan.")
    return lines


def _find_portion(turn: Turn, who: Sheet, portion: Portion) -> tuple[Held, inv.Tally, list[str]]:
    """What a portion means, its holder's pack as it was, and any change that was made to pay it."""
    who, typed = holder_named(who, portion.member), portion.item
    tally, change = inv.Tally(who), coins.make_change(who, typed, portion.count or 1)
    refuse_if_just_gone(turn, whole(who), typed, held_names)
    held = find_held(who, typed)
    return held, tally if held.holder is who else inv.Tally(held.holder), change


def use_item(turn: Turn, who: Sheet, portion: Portion) -> Card:
    portion = spelled_out(who, portion, using=True)
    count = portion.count or 1
    (who, name), tally, broken = _find_portion(turn, who, portion)
    if name in MARKS:
        raise Refusal(f"Undefined marks become items first, with {code('/have')}.")
    held = inv.carried(who, name)
    if name in coins.MONEY:
        lines = [*broken, f"Spent: {inv.names_of(remove(who, name, count))}"]
    elif not held:
        lines = [_use_at_home(who, name, count)]
    elif held[0].ammo:
        lines = []
        for _ in range(count):
            lines.append(
                mark_ammo(who, next((item for item in held if item.marked < len(item.ammo)), held[0]))
            )
    elif held[0].uses is not None:
        lines = use_up(who, held[0], count)
    elif name in GEAR and GEAR[name].consumed:
        lines = [f"Used up: {inv.names_of(remove(who, name, count))}"]
    else:
        raise Refusal(
            f"{name} has no uses, hours or ammo to mark. If it is spent or broken, {code('/item drop')} it."
        )
    turn.note(Spent(who=who.id, thing=name, count=count))
    note = GEAR[name].note if name in GEAR and name not in inv.FOODS else ""
    return Card(dotted(f"{name} used", who.name), [*lines, *tally.lines()], footer=note)


def _use_at_home(who: Sheet, name: str, count: int) -> str:
    item = max((item for item in who.possessions if item.name == name), key=lambda item: item.uses or 0)
    if item.uses is None or (who.afield and not item.immobile):
        raise Refusal(
            f"{who.name} is not carrying {name}. Mark it with {code('/have')} or {code('/outfit')}."
        )
    if count > item.uses:
        raise Refusal(f"{who.name}'s {name} has {plural(item.uses, item.unit)} left, not {count}.")
    item.uses -= count
    return f"{change(name, item.uses + count, item.uses)} left"


# Dropping and giving


def remove(who: Sheet, name: str, count: int, *, best_first: bool = False) -> list[Item]:
    hand_out(who, name)
    items = kept_in(who, name)
    lines = inv.emptiest_first(item for item in items if item.name == name)
    if count > (held := sum(item.count for item in lines)):
        unit = f" (counted in diamonds; {code('uses')} splits them)" if name in inv.FOODS else ""
        raise Refusal(f"{who.name} has {name} ×{held}, not {count}{unit}.")
    return inv.take(items, reversed(lines) if best_first else lines, count)


def _part_with(who: Sheet, name: str, portion: Portion, *, best_first: bool) -> list[Item]:
    """Take a portion off a sheet. Undefined marks come back as one stand-in item."""
    count = portion.count or 1
    if portion.count and portion.uses:
        raise Refusal(f"Give {code('count')} for whole items or {code('uses')} to split one, not both.")
    if portion.uses:
        held = inv.carried(who, name)
        if portion.uses > (left := inv.uses(who, name)):
            raise Refusal(f"{who.name} carries {plural(left, 'use')} of {name}, not {portion.uses}.")
        inv.spend(who, name, portion.uses)
        split = item_names.make(held[0].reserve) if held[0].reserve else held[0]  # a lamp's hours are its oil
        return [split.model_copy(update={"uses": portion.uses}, deep=True)]
    if name in MARKS:
        if count > (marks := getattr(who, MARKS[name])):
            raise Refusal(f"{who.name} has {name} {marks}, not {count}.")
        setattr(who, MARKS[name], marks - count)
        return [Item(name=name, count=count)]
    return remove(who, name, count, best_first=best_first)


def _amount(items: list[Item]) -> int:
    """Food counts by its uses."""
    return sum(item.uses or 0 if item.name in inv.FOODS else item.count for item in items)


def _portion_words(items: list[Item]) -> str:
    uses = sum(item.uses or 0 for item in items)
    return inv.names_of(items) + (f" ({plural(uses, items[0].unit)})" if uses else "")


def drop_item(turn: Turn, who: Sheet, portion: Portion) -> Card:
    portion = spelled_out(who, portion, using=False)
    (who, name), tally, broken = _find_portion(turn, who, portion)
    everyones = _everyones(who, name) if inv.carried(who, name) else ""
    dropped = _part_with(who, name, portion, best_first=False)
    turn.note(Spent(who=who.id, thing=name, count=_amount(dropped)))
    return Card(dotted("Dropped", who.name), [_portion_words(dropped), *broken, *tally.lines(), everyones])


def _out_of_the_pool(group: Sheet, food: str, count: int, steading: Steading) -> Portion:
    """A diamond from a group is one member's, not everybody's. The last of them may be part full."""
    each, held = inv.capacity(group, food, steading) // group.heads, inv.uses(group, food)
    if count > (diamonds := -(-held // each)):
        raise Refusal(
            f"{group.name} has {plural(diamonds, 'diamond')} of {food.lower()} in all, not {count}."
        )
    return Portion(food, uses=min(count * each, held))


def give_item(turn: Turn, who: Sheet, to: Sheet, portion: Portion) -> Card:
    """`member` is of the giver's group if they are one, and else of the taker's."""
    giving, taking = (portion.member, None) if roster(who) else (None, portion.member)
    portion = spelled_out(who, replace(portion, member=giving), using=False)
    (who, name), tally, broken = _find_portion(turn, who, portion)
    to = _taker(to, taking, name)
    steading, tallies = turn.campaign.one(Steading), [tally, inv.Tally(to)]
    if name in MARKS and who.heads != to.heads:
        raise Refusal(
            "A group's undefined marks are every member's, so they cannot pass one for one. "
            f"Make the mark into something with {code('/have')}, and give that."
        )
    if name in inv.FOODS and who.heads > to.heads and not portion.uses:
        portion = _out_of_the_pool(who, name, portion.count or 1, steading)
    carry = bool(inv.carried(who, name))
    given = _part_with(who, name, portion, best_first=True)
    turn.note(Gave(who=who.id, to=to.id, thing=name, count=_amount(given)))
    lines = [_portion_words(given), *broken]
    for item in given:
        if name in MARKS:
            setattr(to, MARKS[name], getattr(to, MARKS[name]) + item.count)
        elif name in inv.FOODS and (portion.uses or who.heads != to.heads):
            inv.pack(to, name, item.uses or 0, steading)
        else:
            receive(to, item, carry=carry)
    lines += [line for tally in tallies for line in tally.lines(named=True)]
    apart = (
        f"{to.name} is with another group, so the GM says how it gets there." if to.group != who.group else ""
    )
    if who.heads != to.heads and carry:
        lines.append(_everyones(who, name) or _everyones(to, name))
    return Card(f"Gift · {who.name} to {to.name}", [*lines, apart])


def inherit(turn: Turn, who: Sheet, heir: Sheet) -> list[str]:
    packs = [who.gear, *(member.gear for member in roster(who) if member.status != "retired")]
    carried = [item for pack in packs for item in pack]
    passed, tally = inv.names_of(carried + who.possessions), inv.Tally(heir)
    for item in carried:
        receive(heir, item)
    for item in who.possessions:
        receive(heir, item, carry=False)
    heir.undefined += who.undefined
    heir.undefined_small += who.undefined_small
    for items in (*packs, who.possessions):
        items.clear()
    who.undefined = who.undefined_small = 0
    return [f"{heir.name} takes {passed}." if passed else "", *tally.lines(named=True)]
