"""Tags as the book prints them: `close, +1 damage, 1 piercing`. A tag that is a figure sets that figure."""

import re
from collections.abc import Iterable
from typing import Any

from bot.core import fields, limits, names, numerals
from bot.core.dice.notation import check_amount
from bot.core.refusal import Refusal
from bot.core.text import clip, code, signed, split_list, tidy, unstopped
from bot.games.stonetop.content.listed_gear import GEAR
from bot.games.stonetop.item_state import MAX_LOAD, Item

AMMO_STATUSES = ("plenty left", "low ammo", "all out")  # in the order that they are marked

_DIE_SIZES = ("4", "6", "8", "10", "12")
_NUMBER = r"(\d{1,9})"
_DAMAGE = r"(?:damage|dmg)"

# Each pattern reads one number, which sets the field of `Item` beside the pattern.
_NUMBER_FIGURES = [
    ("damage", rf"\+? ?{_NUMBER} {_DAMAGE}"),
    ("damage", rf"{_DAMAGE}:? \+? ?{_NUMBER}"),
    ("piercing", rf"\+? ?{_NUMBER} piercing"),
    ("piercing", rf"piercing:? \+? ?{_NUMBER}"),
    ("extra_armor", rf"\+ ?{_NUMBER} armou?r"),
    ("extra_armor", rf"armou?r:? \+ ?{_NUMBER}"),
    ("armor", rf"{_NUMBER} armou?r"),
    ("armor", rf"armou?r:? {_NUMBER}"),
    ("value", rf"value:? {_NUMBER}"),
    ("load", rf"{_NUMBER} (?:load|diamonds?)"),
    ("load", rf"load:? {_NUMBER}"),
    ("uses", rf"{_NUMBER} uses?"),
]
_HOURS = re.compile(rf"{_NUMBER} hours?")
# Such as `d8`, `2d6+1 damage` or `damage: d10`.
_DIE = re.compile(rf"(?:{_DAMAGE}:? )?(\d*d\d+(?: ?[-+] ?\d+)?)(?: {_DAMAGE})?")
_PENALTY = re.compile(rf"[-−–] ?\d+ (?:{_DAMAGE}|piercing|armou?r)")
# A number or a die beside the word for a figure, anywhere in some text.
_MENTION_OF_A_FIGURE = re.compile(
    rf"\d ?(?:{_DAMAGE}|piercing|armou?r)\b|\b(?:{_DAMAGE}|piercing|armou?r):? ?[-+]? ?d?\d|\+ ?\d*d\d",
    re.IGNORECASE,
)


def _printed_tags() -> set[str]:
    """The book's tags: every tag in gear.toml, and a few that no listed gear has."""
    tags = {"grabby", "magical", "beautiful", "indestructible", "loud"}
    for listed in GEAR.values():
        tags.update(listed.item.tags)
    return tags


_PRINTED_TAGS = _printed_tags()


def figures_in(tag: str) -> dict[str, Any]:
    """The fields of `Item` that a tag sets. An ordinary tag, such as `close`, sets no field."""
    text = " ".join(tag.casefold().replace("＋", "+").split())
    for field, pattern in _NUMBER_FIGURES:
        if match := re.fullmatch(pattern, text):
            return {field: int(match[1])}
    if match := _HOURS.fullmatch(text):
        return {"uses": int(match[1]), "unit": "hour"}
    if match := _DIE.fullmatch(text):
        return {"die": match[1].replace(" ", "")}
    if text == "x piercing":
        return {"iron": True}
    return {}


def is_rules_tag(tag: str) -> bool:
    """Whether text is a figure or one of the book's tags, and so cannot be meant as part of a name."""
    folded = names.fold(tag)
    if folded in _PRINTED_TAGS or folded in AMMO_STATUSES:
        return True
    return bool(figures_in(tag) or _PENALTY.fullmatch(tag.casefold()))


def mentions_a_figure(text: str) -> bool:
    """Whether a name or a tag could be mistaken for a figure that counts, as `+1d4 damage` could."""
    return _MENTION_OF_A_FIGURE.search(text) is not None


def describe_tags(item: Item) -> list[str]:
    """An item's tags as a card prints them. A tag that only looks like a figure is marked as a tag."""
    described = []
    for tag in item.tags:
        if mentions_a_figure(tag):
            described.append(f"“{tag}” is only a tag")
        else:
            described.append(tag)
    return described


def add_tags(item: Item, tags: Iterable[str]) -> None:
    """Give an item typed tags. A figure is set, an ammo status is listed, and any other tag is kept."""
    for tag in tags:
        folded = names.fold(tag)
        figures = figures_in(tag)
        if figures:
            _set_figures(item, tag, figures)
        elif _PENALTY.fullmatch(tag.casefold()):
            raise Refusal(
                f"An item's figures cannot be below 0, so “{clip(tag, 40)}” cannot be one. "
                f"For a weak weapon, give a die of its own, such as {code('d6-1')}."
            )
        elif folded in AMMO_STATUSES:
            _add_ammo_status(item, folded)
        elif folded in _PRINTED_TAGS:
            _add_tag(item, folded)
        else:
            _add_tag(item, tidy(tag, "A tag"))


def has_tags(item: Item, tags: Iterable[str]) -> bool:
    """Whether an item already has all these typed tags and figures."""
    changed = item.model_copy(deep=True)
    add_tags(changed, tags)
    return changed == item


def edit_tags(item: Item, typed: str) -> None:
    """`close, +1 damage` replaces the tags, `+messy` and `-messy` change them, and `none` clears them.

    A figure that is not mentioned stays as it is.
    """
    item.tags, edits = fields.list_edits(typed, item.tags)
    as_typed = split_list(unstopped(typed))
    for (removing, tag), typed_tag in zip(edits, as_typed, strict=False):
        if removing:
            _remove_tag(item, tag)
        elif figures_in(typed_tag):  # the plus of `+1 armor` belongs to the figure
            add_tags(item, [typed_tag])
        else:
            add_tags(item, [tag])


def set_uses(item: Item, uses: int | None) -> None:
    if uses is not None and item.count > 1:
        raise Refusal(
            f"Uses belong to one item, and this line has {item.count}. "
            f"Give {code('count:1')} to change only one."
        )
    item.uses = uses


def _set_figures(item: Item, tag: str, figures: dict[str, Any]) -> None:
    for field, value in figures.items():
        most = limits.NUMBER
        if field == "load":
            most = MAX_LOAD
        if isinstance(value, int) and value > most:
            raise Refusal(f"“{clip(tag, 40)}” is too much. That figure runs from 0 to {most}.")
        if field == "die":
            item.die = damage_die(value)
        elif field == "uses":
            set_uses(item, value)
        else:
            setattr(item, field, value)


def _add_tag(item: Item, tag: str) -> None:
    if tag not in item.tags:
        item.tags.append(tag)


def _add_ammo_status(item: Item, status: str) -> None:
    if status not in item.ammo:
        item.ammo.append(status)


def _remove_tag(item: Item, tag: str) -> None:
    """Take a tag off an item. Removing `1 piercing` or `+1 damage` clears that figure."""
    is_held_as_a_tag = names.in_full(tag, item.tags) is not None
    if not is_held_as_a_tag and _clear_figure(item, tag):
        return
    item.tags.remove(names.exactly(tag, {held: held for held in item.tags}, "entry in Tags"))


def _clear_figure(item: Item, tag: str) -> bool:
    """Clear the figure that a tag states, and say whether the item had that figure."""
    for spelling in (tag, f"+{tag}"):  # `-1 armor` may also mean the figure `+1 armor`
        figures = figures_in(spelling)
        if figures and all(getattr(item, field) == value for field, value in figures.items()):
            for field in figures:
                setattr(item, field, Item.model_fields[field].default)
            return True
    return False


def damage_die(typed: str, was: str = "") -> str:
    """A damage die as typed. A bare `8` means `d8`, and `+2` adds to the die that `was` there."""
    die = numerals.figure(tidy(typed, "Damage"))
    if re.fullmatch(r"[-+−–] ?\d+", die):
        die = _with_bonus(was, fields.whole_number(die, "Damage"))
    if die in _DIE_SIZES:
        die = f"d{die}"
    check_amount(die)
    return die


def _with_bonus(die: str, added: int) -> str:
    parts = re.fullmatch(r"(?P<dice>.*d.*?)(?P<bonus>[-+]\d+)?", die.replace(" ", ""), re.IGNORECASE)
    if parts is None:
        raise Refusal(f"There is no die to add that to. Give one, such as {code('d6+1')}.")
    bonus = int(parts["bonus"] or 0) + added
    if bonus == 0:
        return parts["dice"]
    return parts["dice"] + signed(bonus)
