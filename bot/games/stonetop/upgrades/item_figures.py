"""Figures that an old item had only as words, in its name or among its tags, where no rule counted them."""

from bot.core.refusal import Refusal
from bot.core.upgrading import Body
from bot.games.stonetop.content.listed_gear import GEAR_BY_KIND, playbook_gear
from bot.games.stonetop.gear import coins, figures, inventory, item_names, kinds
from bot.games.stonetop.gear.undefined_marks import UNDEFINED_FIELDS
from bot.games.stonetop.item_state import MAX_WORDS, Item

_NAMES_WITH_RULES_OF_THEIR_OWN = (*inventory.FOODS, *coins.LOTS, *UNDEFINED_FIELDS)

# The figures that a write-in takes from the listed gear that its name turns out to be.
_LISTED_FIGURES = ("armor", "extra_armor", "damage", "die", "piercing", "iron", "value")

# A player who saw that `+1 armor` in a name did nothing may have entered it as either field of a pair.
_OTHER_FIELD_FOR = {"armor": "extra_armor", "extra_armor": "armor", "piercing": "iron", "iron": "piercing"}


def split_name(stored_name: str) -> tuple[str, list[str]]:
    """The name and the tags that `/item add` reads in a stored name such as `Red sword (close, +1 damage)`.

    A name stays whole if the books list it so, or if the rest of the name would be food, money or nothing.
    """
    if kinds.kind_of_name(stored_name):
        return stored_name, []
    try:
        name, tags = item_names.without_tags(stored_name)
        figures.add_tags(Item(name="Any item"), tags)
    except Refusal:  # a figure that no item can have, such as `-1 damage`
        return stored_name, []
    if not name or not tags or item_names.exactly(name, _NAMES_WITH_RULES_OF_THEIR_OWN):
        return stored_name, []
    return name, tags


def read_name(stored: Body) -> None:
    """Move the tags and figures in an item's name to the item. A figure that the item has already stays."""
    name, typed_tags = split_name(stored["name"])
    if not typed_tags:
        return
    as_entered = dict(stored)
    stored["name"] = name
    stored["tags"] = list(stored.get("tags", []))
    _take_listed_figures(stored, as_entered)
    for tag in typed_tags:
        stated = figures.figures_in(tag)
        if not stated:
            _add_plain_tag(stored, tag)
        elif _can_take(as_entered, tag, stated) and not _has_under_another_field(as_entered, stated):
            stored.update(stated)
        else:
            _keep_as_a_tag(stored, tag)


def _take_listed_figures(stored: Body, as_entered: Body) -> None:
    """`Sword (2 piercing)` was stored as a write-in, without the tags and figures of the book's sword."""
    kind = kinds.kind_of_name(stored["name"])
    listed = GEAR_BY_KIND.get(kind) or playbook_gear().get(kind)
    if listed is None:
        return
    for tag in listed.item.tags:
        _add_plain_tag(stored, tag)
    for status in listed.item.ammo:
        _add_plain_tag(stored, status)
    if stored.get("ammo"):
        stored["reserve"] = listed.item.reserve
    for field in _LISTED_FIGURES:
        figure = {field: getattr(listed.item, field)}
        if not as_entered.get(field) and not _has_under_another_field(as_entered, figure):
            stored.update(figure)


def _add_plain_tag(stored: Body, tag: str) -> None:
    """Add a tag that is no figure. An ammo status is listed as ammo, unless the line is a stack."""
    tagged = Item(name=stored["name"])
    figures.add_tags(tagged, [tag])
    for spelled_tag in tagged.tags:
        _keep_as_a_tag(stored, spelled_tag)
    for status in tagged.ammo:
        if stored.get("count", 1) == 1 and status not in stored.get("ammo", []):
            stored["ammo"] = [*stored.get("ammo", []), status]


def _keep_as_a_tag(stored: Body, tag: str) -> None:
    if tag not in stored["tags"] and len(stored["tags"]) < MAX_WORDS:
        stored["tags"].append(tag)


def _has_under_another_field(stored: Body, stated: Body) -> bool:
    """Whether an item has a stated figure in another form, as `1 armor` is another form of `+1 armor`."""
    return any(field in _OTHER_FIELD_FOR and stored.get(_OTHER_FIELD_FOR[field]) for field in stated)


def turn_tags_into_figures(stored: Body) -> None:
    """A tag such as `+1 damage` was only printed. It stays a tag if the item has another figure there."""
    for tag in list(stored.get("tags", [])):
        stated = figures.figures_in(tag)
        if stated and _can_take(stored, tag, stated):
            stored.update(stated)
            stored["tags"].remove(tag)


def _can_take(stored: Body, tag: str, stated: Body) -> bool:
    """Whether a stored item can take the figures that a tag states, and lose no figure of its own."""
    for field, value in stated.items():
        default = Item.model_fields[field].default
        if stored.get(field, default) not in (default, value):
            return False
    try:
        figures.add_tags(Item(name=stored["name"], count=stored.get("count", 1)), [tag])
    except Refusal:  # a figure that no item can have, such as a load of 99
        return False
    return True
