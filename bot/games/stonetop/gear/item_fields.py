"""Every value on an item, for `/item edit`."""

from bot.common.item_fields import COUNT, kind_field, name_field
from bot.core import fields, items, limits, names
from bot.core.fields import Field
from bot.core.game_parts import EditableFigure, EditableLines
from bot.core.refusal import Refusal
from bot.core.requests import Portion
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.stonetop.gear import figures, inventory, item_names, kinds
from bot.games.stonetop.gear.holdings import find_by_id, find_held, holder_named
from bot.games.stonetop.gear.undefined_marks import (
    UNDEFINED_FIELDS,
    set_undefined_marks,
    undefined_label,
    undefined_marks,
)
from bot.games.stonetop.item_state import AMMO_FULL, MAX_LOAD, Item
from bot.games.stonetop.members import one_body, roster, stored_sheet
from bot.games.stonetop.state import Sheet

EVERYONE = "everyone"

_CARRIED, _AT_HOME, _OTHER_THINGS = "carried", "at home", "other things"
_PLACES = (_CARRIED, _AT_HOME, _OTHER_THINGS)


def item_fields(turn: Turn, who: Sheet, portion: Portion) -> EditableLines | EditableFigure:
    holder = holder_named(who, portion.member)
    if portion.item_ids:
        held = find_by_id(holder, portion.item_ids)
    else:
        held = find_held(holder, portion.item)
    if held.is_undefined:
        return EditableFigure(undefined_label(held.name), [_marks_field(held.holder, held.name)])

    lines = inventory.emptiest_first(held.nearest)
    kinds_by_name = kinds.kinds_by_name(turn.campaign)
    return EditableLines(
        lines,
        fields_of=lambda item: _fields_of(stored_sheet(who), item, kinds_by_name),
        in_bulk=kinds.is_a(lines[0], "coin"),
    )


def _marks_field(holder: Sheet, name: str) -> Field:
    """The count of one sort of undefined mark. For a whole group, every member gets the new count."""
    edited = {"count": undefined_marks(holder, name)}

    def store_count() -> None:
        set_undefined_marks(holder, name, edited["count"])

    return fields.number(COUNT, edited, "count", then=store_count)


def _fields_of(who: Sheet, item: Item, kinds_by_name: dict[str, str]) -> list[Field]:
    common = [
        name_field(item, check=lambda name: _check_name(item, name)),
        kind_field(item, kinds_by_name, then=lambda: _follow_kind(who, item)),
        fields.number("Load", item, "load", 0, MAX_LOAD, aliases=["weight", "diamonds"]),
    ]
    if inventory.food_of(item):
        return [fields.number("Uses", item, "uses", 1), *common]

    most_on_the_line = 1
    if item.can_stack:
        most_on_the_line = limits.NUMBER
    all_fields = [
        *common,
        fields.number(COUNT, item, "count", 1, most_on_the_line),
        _uses_field(item),
        _ammo_field(item),
        fields.words("Ammo statuses", item, "ammo", figures.AMMO_STATUSES),
        _tags_field(item),
        fields.number("Armor", item, "armor"),
        fields.number("Extra armor", item, "extra_armor", sign=True),
        fields.number("Damage", item, "damage", sign=True),
        _die_field(item),
        fields.number("Piercing", item, "piercing"),
        fields.flag("Iron piercing", item, "iron"),
        fields.number("Value", item, "value"),
        _owned_field(item),
        _place_field(who, item),
    ]
    if roster(who):
        all_fields.append(_carrier_field(who, item))
    return all_fields


def _check_name(item: Item, name: str) -> None:
    """Refuse a name that commands would take for undefined marks or for another food."""
    reserved = item_names.exactly(name, [*UNDEFINED_FIELDS, *inventory.FOODS])
    if reserved and not kinds.is_a(item, reserved):
        raise Refusal(f"That name has rules of its own. Add it with {code('/item add')}.")


def _follow_kind(who: Sheet, item: Item) -> None:
    """Once an item's kind is set, give the item that kind's reserve and unit. Its other figures stay."""
    if inventory.food_of(item) and not item.uses:
        raise Refusal(f"Food is counted in uses, so first set the {code('uses')} of {item.name}.")
    if inventory.food_of(item) and who.list_holding(item) is not who.gear:
        raise Refusal(f"Food is kept in the pack, and a group pools it. First move {item.name} there.")
    listed = kinds.listing_of(item)
    if listed is None:
        item.reserve = ""
        return
    item.reserve = listed.item.reserve
    if listed.item.uses is not None:
        item.unit = listed.item.unit


def _tags_field(item: Item) -> Field:
    def shown() -> str:
        return ", ".join(figures.describe_tags(item)) or "none"

    return Field("Tags", shown, lambda typed: figures.edit_tags(item, typed))


def _die_field(item: Item) -> Field:
    def put(typed: str) -> None:
        if fields.means_nothing(typed):
            item.die = ""
        else:
            item.die = figures.damage_die(typed, item.die)

    return Field("Die", lambda: item.die or "none", put)


def _uses_field(item: Item) -> Field:
    def shown() -> str:
        if item.uses is None:
            return "none"
        return str(item.uses)

    def put(typed: str) -> None:
        if fields.means_nothing(typed):
            item.uses = None
        else:
            figures.set_uses(item, fields.whole_number(typed, "Uses"))

    def add(more: int) -> None:
        figures.set_uses(item, (item.uses or 0) + more)

    return Field("Uses", shown, put, add, aliases=["hours"])


def _ammo_field(item: Item) -> Field:
    statuses = [AMMO_FULL, *item.ammo]

    def put(typed: str) -> None:
        # A status's place in the list is how many statuses are marked, from 0 for full.
        item.marked = statuses.index(item_names.choose(typed, statuses, "ammo status"))

    return Field("Ammo", lambda: item.ammo_status, put, values=statuses)


def _owned_field(item: Item) -> Field:
    def shown() -> str:
        if item.unowned:
            return "no"
        return "yes"

    def put(typed: str) -> None:
        item.unowned = not fields.yes_or_no(typed, "Owned")

    return Field("Owned", shown, put, values=("yes", "no"))


def _move(who: Sheet, item: Item, place: list[Item]) -> None:
    items.remove_line(who.list_holding(item), item)
    place.append(item)


def _place_field(who: Sheet, item: Item) -> Field:
    def shown() -> str:
        if who.list_holding(item) is not who.possessions:
            return _CARRIED
        if item.immobile:
            return _OTHER_THINGS
        return _AT_HOME

    def put(typed: str) -> None:
        place = item_names.choose(typed, _PLACES, "place")
        if place == shown():
            return
        if place == _CARRIED:
            _move(who, item, who.gear)
        else:
            _move(who, item, who.possessions)
        item.immobile = place == _OTHER_THINGS
        item.loot = place == _CARRIED
        item.unowned = False

    return Field("Place", shown, put, values=_PLACES)


def _carrier_field(who: Sheet, item: Item) -> Field:
    def shown() -> str:
        place = who.list_holding(item)
        if place is who.gear:
            return EVERYONE
        for member in roster(who):
            if place is member.gear:
                return member.name
        return "nobody"

    def put(typed: str) -> None:
        if names.fold(typed) == EVERYONE:
            _move(who, item, who.gear)
        else:
            _move(who, item, one_body(who, typed).gear)
        item.immobile = False

    return Field("Carried by", shown, put, values=[EVERYONE, *(body.name for body in who.bodies)])
