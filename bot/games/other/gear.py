"""Using, dropping, giving and inheriting items.

In this module, `lines` are rows of an inventory. Each line holds a stack of identical items, so two new
torches and a half-burnt torch make two lines.
"""

from bot.common.inventory.listing import item_button
from bot.core import item_labels, items, limits
from bot.core.card import Card
from bot.core.events import Gave, Spent
from bot.core.refusal import Refusal
from bot.core.requests import Portion
from bot.core.text import change, code, dotted, listing, plural
from bot.core.turn import Turn
from bot.games.other.item import PlainItem, emptiest_first, fullest_first, total_uses_left
from bot.games.other.item_lookup import find_portion
from bot.games.other.sheet import slots_line
from bot.games.other.state import Adventurer


def carried(turn: Turn, who: Adventurer) -> list[str]:
    """What to type for each item on the sheet."""
    return list(item_labels.by_label(who.items))


def use(turn: Turn, who: Adventurer, portion: Portion) -> Card:
    """Spend an item's uses. An item that has no uses is consumed, unless it is a weapon."""
    lines, quantity = find_portion(turn, who, portion)
    item = lines[0]
    if item.uses:
        count = quantity.total(portion.count, held=total_uses_left(lines))
        return _spend_uses(turn, who, lines, count)

    count = quantity.total(portion.count, held=items.total_count(lines))
    if item.damage:
        raise Refusal(
            f"{item.name} has no uses to spend. {code('/damage')} rolls it, "
            f"and {code('/item edit')} gives it some."
        )
    _taken_items, loss_words = _take(who, lines, count)
    turn.note(Spent(who=who.id, thing=item.name, count=count))
    return Card(dotted(f"Use {item.name}", who.name), [loss_words, slots_line(turn, who)])


def _spend_uses(turn: Turn, who: Adventurer, lines: list[PlainItem], count: int) -> Card:
    """Spend uses from the emptiest items first, so that a started item is finished before the next."""
    name = lines[0].name
    left_before = total_uses_left(lines)
    when_full = lines[0].uses * items.total_count(lines)
    if count > left_before:
        raise Refusal(f"{name} has {plural(left_before, 'use')} left. {code('/item edit')} refills it.")

    still_to_spend = count
    for line in emptiest_first(lines):
        from_this_line = min(still_to_spend, total_uses_left([line]))
        if from_this_line:
            _spend_from_stack(who, line, from_this_line)
        still_to_spend -= from_this_line
    items.restack(who.items)
    turn.note(Spent(who=who.id, thing=name, count=count))

    left = left_before - count
    card = Card(
        dotted(f"Use {name}", who.name),
        outcome=f"{plural(left, 'use')} left",
        working=[f"{change('Uses', left_before, left)}/{when_full}"],
    )
    if left == 0:
        # The emptied line may have joined a stack of other empty items, and so lost its id.
        emptied = next(line for line in who.items if line.stacks_with(lines[0]))
        card.controls.append(item_button("Drop or refill", who, emptied))
    return card


def _spend_from_stack(who: Adventurer, stack: PlainItem, count: int) -> None:
    """Spend `count` uses from a stack of identical items, emptying one item before starting the next.

    For example, spending 4 uses from three torches of 3 uses each leaves one torch empty, one torch with 2
    uses and one torch full. The stack is split into a line for each of those states.
    """
    emptied_items, other_uses = divmod(count, stack.uses_left)
    if emptied_items:
        emptied = items.split_in_place(who.items, stack, emptied_items)
        emptied.used = emptied.uses
    if other_uses:
        started = items.split_in_place(who.items, stack, 1)
        started.used += other_uses


def drop(turn: Turn, who: Adventurer, portion: Portion) -> Card:
    """Drop items, the emptiest first."""
    lines, quantity = find_portion(turn, who, portion)
    count = quantity.total(portion.count, held=items.total_count(lines))
    name = lines[0].name
    _taken_items, loss_words = _take(who, emptiest_first(lines), count)
    turn.note(Spent(who=who.id, thing=name, count=count))
    return Card(dotted(f"Drop {name}", who.name), [loss_words, slots_line(turn, who)])


def give(turn: Turn, giver: Adventurer, taker: Adventurer, portion: Portion) -> Card:
    """Hand items over, the fullest first."""
    lines, quantity = find_portion(turn, giver, portion)
    count = quantity.total(portion.count, held=items.total_count(lines))
    name = lines[0].name
    given, loss_words = _take(giver, fullest_first(lines), count)
    received = receive(taker, given)
    turn.note(Gave(who=giver.id, to=taker.id, thing=name, count=count))
    return Card(
        dotted(f"Give {name}", giver.name),
        [
            f"{giver.name}: {dotted(loss_words, slots_line(turn, giver))}",
            f"{taker.name}: {dotted(received, slots_line(turn, taker))}",
        ],
    )


def inherit(turn: Turn, departing: Adventurer, heir: Adventurer) -> list[str]:
    """Pass every item to the heir. An item for which the heir has no room stays where it is."""
    passed = []
    for item in list(departing.items):
        if _has_room_for(heir, item):
            passed.append(item.describe(with_slots=False))
            items.remove_line(departing.items, item)
            heir.stow(heir.items, item)

    report = []
    if passed:
        report.append(dotted(f"{heir.name} takes {listing(passed)}", slots_line(turn, heir)))
    if departing.items:
        report.append(f"Left on {departing.name}'s sheet: {listing(carried(turn, departing))}.")
    return report


def _has_room_for(who: Adventurer, item: PlainItem) -> bool:
    for line in who.items:
        if line.stacks_with(item):
            return line.count + item.count <= limits.NUMBER
    return len(who.items) < limits.ITEMS


def _take(who: Adventurer, lines: list[PlainItem], count: int) -> tuple[list[PlainItem], str]:
    """Take items off the sheet from each line in turn. Returns the items, and words such as `Rope 3 → 1`."""
    label, held = _label_and_count(who, lines[0])
    available = items.total_count(lines)
    if count > available:
        raise Refusal(f"{who.name} has only {available} of {label}, not {count}.")
    taken = items.take(who.items, lines, count)
    return taken, change(label, held, held - count)


def receive(who: Adventurer, new_items: list[PlainItem]) -> str:
    """Put items on the sheet, and describe each new line or the stack that grew."""
    descriptions = []
    for item in new_items:
        line = who.stow(who.items, item)
        if line is item:
            descriptions.append(item.describe())
        else:
            label, held = _label_and_count(who, line)
            descriptions.append(change(label, held - item.count, held))
    return dotted(*descriptions)


def _label_and_count(who: Adventurer, item: PlainItem) -> tuple[str, int]:
    """An item's label, and how many items on the sheet have that label, however worn each item is."""
    for label, lines in item_labels.by_label(who.items).items():
        if item in lines:
            return label, items.total_count(lines)
    raise LookupError(f"The item {item.id} is not on the sheet {who.id}.")
