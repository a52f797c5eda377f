"""`/item give` and `/item edit`, as far as they are the same in every game.

A line is one row of an inventory, and holds a stack of identical items. One name may mean several lines, such
as two new torches and a half-burnt torch. A name may also mean an `EditableFigure`, which is a number on the
sheet, such as supplies.
"""

from collections.abc import Sequence

from bot.common.item_fields import COUNT, NAME, track_fields
from bot.core import items, names
from bot.core.card import Card
from bot.core.documents import Character
from bot.core.fields import Field, find_field, set_field
from bot.core.game_parts import EditableFigure, EditableLines, Gear, lacks
from bot.core.item_labels import label_of
from bot.core.items import Carrier, Item
from bot.core.refusal import Refusal
from bot.core.requests import ItemEdit, Portion
from bot.core.text import change, code, dotted
from bot.core.turn import Turn


def give(turn: Turn, giver_name: str | None, receiver_name: str, portion: Portion) -> Card:
    """Find the giver, and the character or store that receives, and let the game's rule move the items."""
    giver = turn.controlled_character(Character, giver_name)
    store_name = _store_meant(turn, receiver_name)
    if store_name:
        return turn.game.part(Gear).leave_in_store(turn, giver, store_name, portion)
    receiver = turn.character_in_play(Character, receiver_name)
    if giver is receiver:
        raise Refusal(f"{giver.name} has that already. Name someone else in {code('to')}.")
    return turn.game.part(Gear).give(turn, giver, receiver, portion)


def _store_meant(turn: Turn, typed: str) -> str | None:
    """The store that a receiver's name means, or None if the name is to be read as a character's.

    A whole name outranks a part of a name. Between names that fit equally well, a character comes first.
    """
    store_names = list(turn.game.part(Gear).store_names(turn))
    character_names = list(turn.campaign.names(Character))
    if not names.matches(typed, store_names) or names.in_full(typed, character_names):
        return None
    if names.matches(typed, character_names):
        return names.in_full(typed, store_names)
    return names.choose(typed, store_names, "store")


def editable_fields(turn: Turn, who: Character, typed_item: str) -> Sequence[Field]:
    """The fields of the item that typed text means, for suggestions."""
    return fields_of_portion(turn, who, Portion(typed_item))


def fields_of_portion(turn: Turn, who: Character, portion: Portion) -> Sequence[Field]:
    """The fields of the item that a portion names."""
    target = turn.game.part(Gear).fields(turn, who, portion)
    if isinstance(target, EditableFigure):
        return target.fields
    return _all_fields(target, target.lines[0])


def edit(
    turn: Turn,
    character_name: str | None,
    typed_item: str,
    field: str,
    value: str | None,
    by: int | None,
    count: int | None = None,
) -> Card:
    """Set one field of some items to `value`, or change the field `by` a number."""
    who = turn.controlled_character(Character, character_name)
    return edit_portion(turn, who, Portion(typed_item), ItemEdit(field, value, by, count))


def edit_portion(turn: Turn, who: Character, portion: Portion, request: ItemEdit) -> Card:
    """Edit the items that a portion names. The caller has checked that the actor may act for `who`."""
    target = turn.game.part(Gear).fields(turn, who, portion)
    sums_before = _sums_line(turn, who, portion.member)
    card = Card(dotted("Edit item", who.name))
    if isinstance(target, EditableFigure):
        card.lines.append(_edit_figure(target, request))
    else:
        assert isinstance(who, Carrier)
        _edit_items(turn, who, target, request, card)

    sums = _sums_line(turn, who, portion.member)
    if sums != sums_before:
        card.lines.append(sums)
    return card


def _sums_line(turn: Turn, who: Character, member: str | None) -> str:
    """The sums at the top of an inventory, such as the load, after the holder's name."""
    if lacks(turn.game, "inventory"):
        return ""
    inventory = turn.game.part(Gear).inventory(turn, who, member)
    if not inventory.summary:
        return ""
    return f"{inventory.holder_name}: {inventory.summary[0]}"


def _edit_figure(figure: EditableFigure, request: ItemEdit) -> str:
    if request.count is not None:
        raise Refusal(f"{figure.name} can only be edited as a whole, so leave out {code('count')}.")
    return f"{figure.name}: {set_field(figure.fields, request.field, request.value, request.by)}"


def _edit_items(turn: Turn, who: Carrier, target: EditableLines, request: ItemEdit, card: Card) -> None:
    """Change as many items as the edit reaches, and say on the card what changed."""
    first_line = target.lines[0]
    label = label_of(first_line, who.all_items)
    field_name = find_field(_all_fields(target, first_line), request.field).name
    number_held = items.total_count(target.lines)
    number_to_edit = _number_to_edit(turn, target, field_name, request.count)
    if number_to_edit > number_held:
        raise Refusal(f"{who.name} has {label} ×{number_held}, not {number_to_edit}.")

    for item in _set_apart(who, target.lines, number_to_edit):
        description = f"{label}: {_set_and_describe(target, item, request)}"
        if field_name == NAME:
            description = f"{label} → {item.name}"
        if description not in card.lines:
            card.lines.append(description)
    for lines in who.item_lists.values():
        items.restack(lines)

    if number_to_edit < number_held and field_name != COUNT:
        card.lines.append(f"That changed {number_to_edit} of {number_held}.")
        card.hint = f"{code('/item edit count')} says how many items an edit reaches."


def _all_fields(target: EditableLines, item: Item) -> list[Field]:
    """The fields that the game gives an item, and then the fields of the item's tracks."""
    game_fields = target.fields_of(item)
    return [*game_fields, *track_fields(item, [field.name for field in game_fields])]


def _number_to_edit(turn: Turn, target: EditableLines, field_name: str, count: int | None) -> int:
    """How many of the named items an edit changes. The command's `count` option decides, if it is given.

    Otherwise a new name goes to one item, unless the items are held in bulk, as money is. An edit of the
    count or of wear, such as uses left, goes to the first line. Any other edit goes to all the items.
    """
    if count is not None and field_name == COUNT:
        raise Refusal(f"Give the new count as the {code('value')}, and leave out {code('count')}.")
    if count is not None:
        return count
    if field_name == NAME and not target.in_bulk:
        return 1
    if field_name == COUNT or field_name in turn.game.part(Gear).wear_fields:
        return target.lines[0].count
    return items.total_count(target.lines)


def _set_apart(who: Carrier, lines: Sequence[Item], count: int) -> list[Item]:
    """Lines that hold exactly `count` items between them. The last line may be split off a stack."""
    parts = []
    still_wanted = count
    for line in lines:
        part = items.split_in_place(who.list_holding(line), line, still_wanted)
        parts.append(part)
        still_wanted -= part.count
        if still_wanted <= 0:
            break
    return parts


def _set_and_describe(target: EditableLines, item: Item, request: ItemEdit) -> str:
    """Set one field, and word that change together with any of the game's other fields that it changed."""
    fields = _all_fields(target, item)
    edited_name = find_field(fields, request.field).name
    shown_before = {field.name: field.shown() for field in target.fields_of(item)}
    changes = [set_field(fields, edited_name, request.value, request.by)]
    for field in target.fields_of(item):
        if field.name == edited_name or field.name not in shown_before:
            continue
        if field.shown() != shown_before[field.name]:
            changes.append(change(field.name, shown_before[field.name], field.shown()))
    return dotted(*changes)
