"""The parts of the item commands that are the same in every game."""

from collections.abc import Sequence

from bot.common.item_fields import COUNT, NAME, track_fields
from bot.core import items
from bot.core.card import Card
from bot.core.documents import Character
from bot.core.fields import Field, find_field, set_field
from bot.core.game_parts import EditableLines, Gear, Sheets
from bot.core.item_labels import label_of
from bot.core.items import Carrier, Item
from bot.core.refusal import Refusal
from bot.core.requests import ItemEdit, Portion
from bot.core.text import change, code, dotted
from bot.core.turn import Turn


def give(turn: Turn, name: str | None, to: str, portion: Portion) -> Card:
    giver = turn.controlled_character(Character, name)
    taker = turn.character_in_play(Character, to)
    if giver is taker:
        raise Refusal(f"{giver.name} has that already. Name someone else in {code('to')}.")
    return turn.game.part(Gear).give(turn, giver, taker, portion)


def editable_fields(turn: Turn, who: Character, typed: str) -> Sequence[Field]:
    """The fields of the item that typed text means, for suggestions."""
    target = turn.game.part(Gear).fields(turn, who, typed)
    if isinstance(target, EditableLines):
        return _fields_of(target, target.lines[0])
    _, fields = target
    return fields


def edit(
    turn: Turn,
    name: str | None,
    item: str,
    field: str,
    value: str | None,
    by: int | None,
    count: int | None = None,
) -> Card:
    who = turn.controlled_character(Character, name)
    asked = ItemEdit(field, value, by, count)
    target = turn.game.part(Gear).fields(turn, who, item)
    if isinstance(target, EditableLines):
        assert isinstance(who, Carrier)
        lines = _edit_lines(turn, who, target, asked)
    else:
        figure_name, fields = target
        if count is not None:
            raise Refusal(f"{figure_name} can only be edited as a whole, so leave out {code('count')}.")
        lines = [f"{figure_name}: {set_field(fields, field, value, by)}"]
    return Card(f"Edit item · {who.name}", [*lines, turn.game.part(Sheets).glance(turn, who)])


def _fields_of(target: EditableLines, item: Item) -> list[Field]:
    own = target.fields_of(item)
    return [*own, *track_fields(item, [field.name for field in own])]


def _edit_lines(turn: Turn, who: Carrier, target: EditableLines, asked: ItemEdit) -> list[str]:
    """Change as many items as the edit reaches, and say what changed."""
    first = target.lines[0]
    label = label_of(first, who.all_items)
    field_name = find_field(_fields_of(target, first), asked.field).name
    held = items.total_count(target.lines)
    reach = _reach(turn, target, field_name, asked.count)
    if reach > held:
        raise Refusal(f"{who.name} has {label} ×{held}, not {reach}.")

    said = []
    for item in _set_apart(who, target.lines, reach):
        line = f"{label}: {_set_and_describe(target, item, asked)}"
        if line not in said:
            said.append(line)
    for lines in who.item_lists.values():
        items.restack(lines)

    if reach < held and field_name != COUNT:
        said.append(f"That changed {reach} of {held}. {code('count')} says how many an edit reaches.")
    return said


def _reach(turn: Turn, target: EditableLines, field_name: str, count: int | None) -> int:
    """How many items an edit changes, if `count` does not say: one for a name, and for most fields all."""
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
    """Lines that hold exactly `count` items between them. The last of them may be split off a stack."""
    reached = []
    for line in lines:
        part = items.split_in_place(who.list_holding(line), line, count)
        reached.append(part)
        count -= part.count
        if count <= 0:
            break
    return reached


def _set_and_describe(target: EditableLines, item: Item, asked: ItemEdit) -> str:
    """Set one field, and word that change together with any of the game's figures that changed with it."""
    fields = _fields_of(target, item)
    edited = find_field(fields, asked.field).name
    before = {field.name: field.shown() for field in target.fields_of(item)}
    changes = [set_field(fields, edited, asked.value, asked.by)]
    for field in target.fields_of(item):
        was = before.get(field.name, field.shown())
        if field.name != edited and field.shown() != was:
            changes.append(change(field.name, was, field.shown()))
    return dotted(*changes)
