"""The fields of an item, for `/item edit`."""

from collections.abc import Sequence
from dataclasses import replace

from bot.common.item_fields import COUNT, damage_field, name_field
from bot.core import fields, items
from bot.core.fields import Field
from bot.core.game_parts import EditableLines
from bot.core.requests import Portion
from bot.core.turn import Turn
from bot.games.other.item import PlainItem, emptiest_first
from bot.games.other.item_lookup import find_portion
from bot.games.other.state import Adventurer


def editable_lines(turn: Turn, who: Adventurer, portion: Portion) -> EditableLines:
    """An edit reaches the emptiest items first, as the usual edit is a refill."""
    named_lines, _ = find_portion(turn, who, portion)
    lines = emptiest_first(named_lines)
    count_field = _count_field(who, lines)

    def fields_of(item: PlainItem) -> Sequence[Field]:
        return [
            name_field(item),
            count_field,
            fields.number("Slots", item, "slots", aliases=["load"]),
            _uses_left_field(item),
            _full_uses_field(item),
            damage_field(item),
            fields.text("Notes", item, "notes"),
        ]

    return EditableLines(lines, fields_of)


def _count_field(who: Adventurer, lines: list[PlainItem]) -> Field:
    """The count of all the lines together. Raising it adds unused items; lowering it drops the emptiest."""
    # The field writes the typed number into this dict, and `add_or_drop` then changes the sheet to match.
    wanted = {"count": items.total_count(lines)}

    def add_or_drop() -> None:
        difference = wanted["count"] - items.total_count(lines)
        if difference > 0:
            unused = lines[0].fresh_copy(difference)
            unused.used = 0
            who.stow(who.items, unused)
        else:
            items.take(who.items, lines, -difference)

    return fields.number(COUNT, wanted, "count", low=1, then=add_or_drop)


def _uses_left_field(item: PlainItem) -> Field:
    """The Uses field, which is how many uses the item has left.

    If the player types more uses than the item has when full, the item's maximum rises to that number.
    """
    # An item stores its spent uses. So the field writes into this dict, and `refill` then updates the item.
    wanted = {"left": item.uses_left}

    def refill() -> None:
        item.uses = max(item.uses, wanted["left"])
        item.used = item.uses - wanted["left"]

    field = fields.number("Uses", wanted, "left", then=refill)
    return replace(field, most=lambda: item.uses)  # `most` is the number that typing `full` means.


def _full_uses_field(item: PlainItem) -> Field:
    def cap_spent_uses() -> None:
        item.used = min(item.used, item.uses)

    return fields.number("Uses of each", item, "uses", then=cap_spent_uses)
