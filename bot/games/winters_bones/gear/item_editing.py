"""The fields of `/item edit`."""

from bot.common import item_fields
from bot.core import fields, items, limits
from bot.core.fields import Field
from bot.core.game_parts import EditableFigure, EditableLines
from bot.core.refusal import Refusal
from bot.core.requests import Portion
from bot.core.turn import Turn
from bot.games.winters_bones.gear.item_names import HeldCounter, counter_named, find_portion, lines_in_state
from bot.games.winters_bones.gear.pack import copy_listed_figures
from bot.games.winters_bones.state.item import MOST_OF_A_RESOURCE, MOST_SLOTS, Item, count_broken
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.tables import gear_kinds, ware_even_if_secret

_UNKNOWN = "unknown"


def editable(turn: Turn, mouse: Mouse, portion: Portion) -> EditableLines | EditableFigure:
    held = find_portion(turn, mouse, portion)
    if isinstance(held, HeldCounter):
        return EditableFigure(held.name, [fields.number("Count", mouse, held.name.lower())])
    lines = lines_in_state(held.lines, held.broken)
    if not lines:
        state = "broken" if held.broken else "whole"
        raise Refusal(f"{mouse.name} has no {state} {held.label}.")
    editor = _Editor(turn, mouse, held.lines)
    return EditableLines(lines, editor.fields_of, in_bulk=bool(lines[0].resource))


class _Editor:
    """Makes the fields of one thing in a pack, such as a mouse's tents.

    The thing's whole items and broken items are separate lines of the pack. Most fields edit one line, but
    Count and Broken are figures for all the lines together.
    """

    def __init__(self, turn: Turn, mouse: Mouse, lines: list[Item]) -> None:
        self._turn = turn
        self._mouse = mouse
        self._lines = list(lines)
        # The kinds that an item can be given, by name. The gear list may have Supplies, which is no item.
        self._kinds = {name: kind for name, kind in gear_kinds(turn).items() if not counter_named(name)}

    def fields_of(self, item: Item) -> list[Field]:
        self._include(item)  # the command may have split the item off one of the lines
        return [
            item_fields.name_field(item, self._check_name),
            item_fields.kind_field(item, self._kinds, then=lambda: self._behave_as_listed(item)),
            self._count_field(item),
            self._broken_field(item),
            fields.number("Slots", item, "slots", 0, MOST_SLOTS),
            fields.number("Adds slots", item, "adds_slots", 0, MOST_SLOTS),
            item_fields.damage_field(item),
            _treasure_field(item),
            fields.flag("Consumed", item, "consumed"),
            fields.flag("Breaks", item, "breaks"),
            self._resource_field(item),
            fields.flag("First is slotless", item, "birthright"),
        ]

    def _include(self, item: Item) -> None:
        if not any(line is item for line in self._lines):
            self._lines.append(item)

    def _check_name(self, name: str) -> None:
        if counter_named(name):
            raise Refusal(f"{self._mouse.name}'s sheet already has {name}. Choose another name.")

    def _behave_as_listed(self, item: Item) -> None:
        """After a player sets an item's kind, make the item work like the listed gear of that kind.

        For example, a sack that now counts as a Backpack no longer breaks. The item also stops being a
        resource. If several entries of the gear list have the kind, the figures come from the first entry in
        `gear_kinds`. If no entry has the kind, as when the player clears the kind, the item keeps its
        figures.
        """
        for name, kind in self._kinds.items():
            if kind != item.kind:
                continue
            ware = ware_even_if_secret(self._turn, name)
            if ware:
                copy_listed_figures(item, ware)
                item.resource = ""
            return

    def _count_field(self, item: Item) -> Field:
        """The Count field, which shows the total of the thing's whole and broken lines.

        When the player types a new total, only `item`, the line that is being edited, grows or shrinks.
        """
        total = items.total_count(self._lines)
        in_other_lines = total - item.count
        edited = {"count": total}  # no item has the total as an attribute, so the field edits this copy
        most = limits.NUMBER
        if item.resource:
            most = total + self._mouse.room_for(item.resource)

        def store_count() -> None:
            item.count = edited["count"] - in_other_lines
            if not item.count:
                items.remove_line(self._mouse.items, item)

        least = max(1, in_other_lines)
        return fields.number(item_fields.COUNT, edited, "count", least, most, then=store_count)

    def _broken_field(self, item: Item) -> Field:
        """The Broken field, which takes a number, `yes` or `no`.

        A number sets how many items are broken across all of the thing's lines. `yes` breaks `item`, the line
        that is being edited. `no` mends that line or, if that line is already whole, mends the other lines.
        """
        edited = {"broken": count_broken(self._lines)}
        number = fields.number(
            "Broken",
            edited,
            "broken",
            0,
            items.total_count(self._lines),
            then=lambda: self._set_broken_count(edited["broken"]),
        )

        def put(typed: str) -> None:
            if any(character.isdecimal() for character in typed):
                number.put(typed)
            elif fields.yes_or_no(typed, "Broken"):
                item.broken = True
            elif item.broken:
                item.broken = False
            else:  # the edit reached a whole line, so the broken items beside the line must be meant
                self._set_broken_count(0)

        return Field("Broken", lambda: str(count_broken(self._lines)), put, number.add, values=("yes", "no"))

    def _set_broken_count(self, wanted: int) -> None:
        """Break or mend items, splitting lines as needed, until `wanted` items are broken."""
        breaking = wanted > count_broken(self._lines)
        for line in list(self._lines):
            still_to_change = abs(wanted - count_broken(self._lines))
            is_in_old_state = line.broken != breaking
            if still_to_change and is_in_old_state:
                part = items.split_in_place(self._mouse.items, line, still_to_change)
                part.broken = breaking
                self._include(part)

    def _resource_field(self, item: Item) -> Field:
        def shown() -> str:
            return "yes" if item.resource else "no"

        def put(typed: str) -> None:
            if not fields.yes_or_no(typed, "Resource"):
                item.resource = ""
            elif not item.resource:
                if item.count > self._mouse.room_for(item.name):
                    raise Refusal(f"A mouse carries at most {MOST_OF_A_RESOURCE} of a resource.")
                item.resource = item.name

        return Field("Resource", shown, put, values=("yes", "no"))


def _treasure_field(item: Item) -> Field:
    def shown() -> str:
        if item.treasure:
            return "yes"
        if item.is_unidentified:
            return _UNKNOWN
        return "no"

    def put(typed: str) -> None:
        if typed.strip().lower() == _UNKNOWN or fields.means_nothing(typed):
            item.treasure = None
        elif fields.yes_or_no(typed, "Treasure"):
            item.treasure = True
        elif item.kind or item.resource:
            item.treasure = None  # the item is known not to be treasure, and so stacks with others like it
        else:
            item.treasure = False

    return Field("Treasure", shown, put, values=("yes", "no", _UNKNOWN))
