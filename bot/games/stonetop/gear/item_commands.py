"""Picking things up, using them, dropping them and handing them over."""

import math
from dataclasses import replace
from typing import NamedTuple

from bot.common.inventory.listing import edit_button
from bot.common.just_gone import refuse_if_just_gone
from bot.core import items
from bot.core.card import Card
from bot.core.events import Gained, Gave, Spent
from bot.core.items import counted
from bot.core.refusal import Refusal
from bot.core.requests import NewItem, Portion
from bot.core.text import code, dotted, faces, listing, plural
from bot.core.turn import Turn
from bot.games.stonetop.content.listed_gear import GEAR, PROVISIONS, SUPPLIES
from bot.games.stonetop.gear import coins, inventory, item_names, members_copies
from bot.games.stonetop.gear.arcanum_items import empty_tracks_on_giving
from bot.games.stonetop.gear.holdings import (
    Held,
    find_by_id,
    find_own_by_id,
    find_own_stock,
    find_stock,
    held_names,
    holder_named,
    lines_for_mark,
    take_from,
)
from bot.games.stonetop.gear.item_use import use_held
from bot.games.stonetop.gear.kinds import is_a, listing_of
from bot.games.stonetop.gear.new_items import give_marked_uses, make_item, meant, owned_by
from bot.games.stonetop.gear.pack_watch import PackWatch
from bot.games.stonetop.gear.portions import spelled_out
from bot.games.stonetop.gear.shares import hand_out
from bot.games.stonetop.gear.undefined_marks import (
    UNDEFINED_FIELDS,
    add_undefined_marks,
    clear_undefined_marks,
    marks_of_each,
    undefined_words,
)
from bot.games.stonetop.item_state import Item, Mark
from bot.games.stonetop.members import MemberSheet, roster, stored_sheet
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading_state import Steading

_MOST_NAMES_SUGGESTED = 3


def receive(who: Sheet, item: Item, *, carry: bool = True) -> Item:
    """Put something new in the pack as loot, or among the possessions if it is not to be carried.

    Returns the first of the lines that now hold the item.
    """
    # A line in a group's pack stands for a copy with each member, and an arcanum has no copies.
    is_for_every_member = item.arcanum is not None and who.heads > 1
    if carry and not item.immobile and not is_for_every_member:
        item.loot = not is_a(item, SUPPLIES)
        return inventory.stow(who, who.gear, item)[0]
    item.loot = False
    return inventory.stow(who, who.possessions, item)[0]


def _taker(who: Sheet, member: str | None) -> Sheet:
    """The sheet or the member who takes in an item."""
    taker = holder_named(who, member)
    if not taker.in_play:
        raise Refusal(f"{taker.name} is {taker.status}. Name another {code('member')}.")
    return taker


def _say_if_for_every_member(card: Card, who: Sheet) -> None:
    if who.heads > 1:
        card.lines.append(f"That goes for every member of {who.name}.")
        card.hint = f"For only one member of a group, give {code('member')}."


# Adding


def add_item(turn: Turn, who: Sheet, new: NewItem) -> Card:
    mark = item_names.read_mark(new.name, new.load, new.uses, new.count, owned=owned_by(who))
    mark.name = coins.meant(mark.name, mark.count)
    if not mark.count or (mark.uses == 0 and item_names.exactly(mark.name, inventory.FOODS)):
        raise Refusal(f"That would add nothing. Give a {code('count')} or {code('uses')} of at least 1.")
    known_name, like = meant(who, mark)
    mark.name = known_name or mark.name

    taker = _taker(who, new.member)
    watch = PackWatch(turn, taker)
    card = Card(dotted("Item added", taker.name), outcome=counted(mark.name, mark.count))
    if mark.name in UNDEFINED_FIELDS:
        add_undefined_marks(taker, mark.name, mark.count)
        turn.note(Gained(who=taker.id, thing=mark.name, count=mark.count))
        card.outcome = undefined_words(mark.name, mark.count)
    elif mark.name in inventory.FOODS:
        rolled = _add_food(turn, taker, mark)
        if rolled:
            card.working.append(f"{len(rolled)}d6 {faces(rolled)} uses")
    else:
        item = _item_to_add(turn, who, mark)
        card.outcome = counted(item.name, item.count)
        card.lines.append(inventory.traits_line(item, turn.campaign.one(Steading)))
        turn.note(Gained(who=taker.id, thing=item.name, count=item.count))
        line = receive(taker, item)
        if item.immobile:
            card.lines.append("Kept under Other things.")
        elif known_name is None and mark.load is None and not item.load:
            card.lines.append(_written_in_note(like))
            card.controls.append(edit_button(who, line))
        _say_if_for_every_member(card, taker)
    card.lines += watch.lines()
    return card


def _item_to_add(turn: Turn, who: Sheet, mark: Mark) -> Item:
    """The bare name or the label of an owned write-in adds a copy of that item."""
    owned = lines_for_mark(mark, owned_by(who))
    is_more_of_the_same = mark.item_id or (mark.name not in GEAR and mark.load is None and not mark.tags)
    item = make_item(turn, mark)
    if owned and is_more_of_the_same:
        item = owned[0].fresh_copy()
    item.count, item.unowned = mark.count, False
    give_marked_uses(item, mark)
    return item


def _written_in_note(like: list[str]) -> str:
    note = "Written in as a small item."
    if like:
        suggested = listing(like[:_MOST_NAMES_SUGGESTED], "or")
        note += f" If you meant {suggested}, undo this and name it in full."
    return note


def _add_food(turn: Turn, who: Sheet, mark: Mark) -> list[int]:
    """Add whole diamonds of food, and return the faces of any dice.

    Provisions of no stated size are 1d6 uses, as from Forage.
    """
    food = mark.name
    full = inventory.capacity(turn, who, food)
    plain_supplies = who.heads * turn.campaign.one(Steading).allowance  # the Mill adds only to an Outfit
    uses_before = inventory.uses(who, food)
    rolled = []
    for _ in range(mark.count):
        uses = mark.uses or plain_supplies
        if mark.uses is None and food == PROVISIONS:
            uses = turn.dice.roll(6)
            rolled.append(uses)
        # A new diamond is always marked. The uses that overflow that diamond go wherever there is room.
        inventory.stow(who, who.gear, inventory.diamond_of(food, min(uses, full)))
        inventory.pack(turn, who, food, max(uses - full, 0))
    turn.note(Gained(who=who.id, thing=food, count=inventory.uses(who, food) - uses_before))
    return rolled


# Finding what is to be used, dropped or given


class _Found(NamedTuple):
    held: Held
    watch: PackWatch  # on the holder's pack, from before any change was made
    change_made: list[str]  # the handfuls and purses that were broken to pay the portion


def _find_portion(turn: Turn, who: Sheet, portion: Portion, *, by_uses: bool) -> _Found:
    """Find what a portion names. If the portion is money, larger lots are first broken up to pay it.

    `by_uses` says that the portion is a number of uses, and not of whole items.
    """
    who = holder_named(who, portion.member)
    watch = PackWatch(turn, who)
    if portion.item_ids:
        held = find_by_id(who, portion.item_ids)
        if not (held.food and by_uses):
            held = find_own_by_id(who, portion.item_ids)
        return _Found(held, watch, [])

    change_made = []
    lot = item_names.exactly(portion.item, coins.BROKEN_FROM)
    if lot:
        if isinstance(who, MemberSheet):
            hand_out(who, [item for item in who.kit if coins.is_money(item)])
        change_made = [broken.words(turn) for broken in coins.make_change(who, lot, portion.count or 1)]
    refuse_if_just_gone(turn, stored_sheet(who), portion.item, held_names)

    held = find_stock(who, portion.item)
    # Nobody counts whose uses of a group's pooled food are whose, so the pool need not be divided for those.
    if not (held.food and by_uses):
        held = find_own_stock(who, portion.item)
    if held.holder is not who:  # one member's own item, which was named by its label
        watch = PackWatch(turn, held.holder)
    return _Found(held, watch, change_made)


# Using


def use_item(turn: Turn, who: Sheet, portion: Portion) -> Card:
    portion = spelled_out(who, portion, using=True)
    count = portion.count or 1
    copies = members_copies.copies_meant(who, portion)
    if copies:
        return members_copies.use_each(turn, who, copies, count)

    held, watch, change_made = _find_portion(turn, who, portion, by_uses=True)
    if held.is_undefined:
        raise Refusal(f"Undefined marks become items first, with {code('/have')}.")

    used = use_held(turn, held, count)
    turn.note(Spent(who=held.holder.id, thing=held.food or held.name, count=count))
    card = Card(
        dotted(f"{held.name} used", held.holder.name),
        [*used.lines, *watch.lines()],
        outcome=used.outcome,
        working=[*change_made, *used.working],
    )
    listed = listing_of(held.lines[0])
    if listed and not held.food:
        card.footer = listed.note
    return card


# Dropping and giving


def _part_with(held: Held, portion: Portion, *, best_first: bool) -> list[Item]:
    """Take a portion off a sheet. Undefined marks come back as one stand-in item."""
    if portion.count and portion.uses:
        raise Refusal(f"Give {code('count')} for whole items or {code('uses')} to split one, not both.")
    if portion.uses:
        return [_split_uses(held, portion.uses)]

    count = portion.count or 1
    if not held.is_undefined:
        return take_from(held, count, best_first=best_first)
    marks = max(marks_of_each(held.holder, held.name))
    if count > marks:
        raise Refusal(f"{held.holder.name} has {undefined_words(held.name, marks)}, not {count}.")
    add_undefined_marks(held.holder, held.name, -count)
    return [Item(name=held.name, count=count)]


def _split_uses(held: Held, uses: int) -> Item:
    """Take uses out of carried items, as an item of their own. A lamp's hours come out as oil."""
    who, lines = held.holder, held.carried
    uses_left = inventory.total_uses(lines)
    if uses > uses_left:
        raise Refusal(f"{who.name} carries {plural(uses_left, 'use')} of {held.name}, not {uses}.")
    inventory.spend_from(who, inventory.emptiest_first(lines), uses)

    pattern = lines[0]
    if pattern.reserve in GEAR:
        pattern = GEAR[pattern.reserve].item
    split = pattern.fresh_copy()
    split.uses = uses
    return split


def _amount(held: Held, parted: list[Item]) -> int:
    """How much an event records. Food is counted by its uses."""
    if held.food:
        return inventory.total_uses(parted)
    return items.total_count(parted)


def _portion_words(held: Held, parted: list[Item]) -> str:
    if held.is_undefined:
        return undefined_words(held.name, items.total_count(parted))
    uses = inventory.total_uses(parted)
    if uses:
        return f"{inventory.names_of(parted)} ({plural(uses, parted[0].unit)})"
    return inventory.names_of(parted)


def drop_item(turn: Turn, who: Sheet, portion: Portion) -> Card:
    portion = spelled_out(who, portion, using=False)
    copies = members_copies.copies_meant(who, portion)
    if copies:
        return members_copies.drop_each(turn, who, copies, portion.count or 1)

    held, watch, change_made = _find_portion(turn, who, portion, by_uses=bool(portion.uses))
    each_member_has_one = held.is_undefined or bool(held.carried and not held.food)
    dropped = _part_with(held, portion, best_first=False)
    turn.note(Spent(who=held.holder.id, thing=held.food or held.name, count=_amount(held, dropped)))
    title = dotted("Dropped", held.holder.name)
    card = Card(title, watch.lines(), outcome=_portion_words(held, dropped), working=change_made)
    if each_member_has_one:
        _say_if_for_every_member(card, held.holder)
    return card


def give_item(turn: Turn, who: Sheet, to: Sheet, portion: Portion) -> Card:
    """`portion.member` names one of the giver's members if the giver is a group, and else the taker's."""
    taking_member = portion.receiving_member
    if portion.member and not roster(who):
        taking_member, portion = portion.member, replace(portion, member=None)
    portion = spelled_out(who, portion, using=False)
    held, givers_watch, change_made = _find_portion(turn, who, portion, by_uses=bool(portion.uses))
    giver = held.holder
    taker = _taker(to, taking_member)
    takers_watch = PackWatch(turn, taker)

    sizes_differ = giver.heads != taker.heads  # as between a character and a group
    if held.is_undefined and (sizes_differ or len(set(marks_of_each(giver, held.name))) > 1):
        raise Refusal(
            "Each member of a group has their own undefined marks, so these cannot pass one for one. "
            f"Name the {code('member')} who gives or takes the mark."
        )
    if held.food and giver.heads > taker.heads and not portion.uses:
        portion = _out_of_the_pool(turn, giver, held.food, portion.count or 1)

    was_carried = bool(held.carried)
    given = _part_with(held, portion, best_first=True)
    turn.note(Gave(who=giver.id, to=taker.id, thing=held.food or held.name, count=_amount(held, given)))
    card = Card(
        f"Gift · {giver.name} to {taker.name}", outcome=_portion_words(held, given), working=change_made
    )
    for item in given:
        if held.is_undefined:
            add_undefined_marks(taker, held.name, item.count)
        elif held.food and (portion.uses or sizes_differ):
            # The food is not a whole diamond of the taker's size, so it joins the taker's food as uses.
            inventory.pack(turn, taker, held.food, item.uses or 0)
        else:
            card.lines += empty_tracks_on_giving(item)
            receive(taker, item, carry=was_carried)

    card.lines += givers_watch.lines(named=True) + takers_watch.lines(named=True)
    if sizes_differ and was_carried and not held.is_pooled:
        _say_if_for_every_member(card, giver)
        _say_if_for_every_member(card, taker)
    if taker.group != giver.group:
        card.lines.append(f"{taker.name} is with another group, so the GM says how it gets there.")
    return card


def _out_of_the_pool(turn: Turn, group: Sheet, food: str, count: int) -> Portion:
    """The uses in `count` diamonds of one member's size. The last of the diamonds may be part full."""
    uses_in_each = inventory.capacity(turn, group, food) // group.heads
    uses_held = inventory.uses(group, food)
    diamonds = math.ceil(uses_held / uses_in_each)
    if count > diamonds:
        raise Refusal(
            f"{group.name} has {plural(diamonds, 'diamond')} of {food.lower()} in all, not {count}."
        )
    return Portion(food, uses=min(count * uses_in_each, uses_held))


def inherit(turn: Turn, who: Sheet, heir: Sheet) -> list[str]:
    """Pass everything on a sheet to an heir. Members who have left a group keep what they took."""
    packs = [who.gear, *(member.gear for member in roster(who) if member.status != "retired")]
    carried = []
    for pack in packs:
        carried += pack
    passed_on = inventory.names_of(carried + who.possessions)
    watch = PackWatch(turn, heir)

    emptied_tracks = []
    for item in (*carried, *who.possessions):
        emptied_tracks += empty_tracks_on_giving(item)
    for item in carried:
        receive(heir, item)
    for item in who.possessions:
        receive(heir, item, carry=False)
    heir.undefined += who.undefined
    heir.undefined_small += who.undefined_small
    for place in (*packs, who.possessions):
        place.clear()
    clear_undefined_marks(who)

    lines = []
    if passed_on:
        lines.append(f"{heir.name} takes {passed_on}.")
    return lines + emptied_tracks + watch.lines(named=True)
