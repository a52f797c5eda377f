"""The gear that the books list: `gear.toml`, and the items that only a playbook has.

A listed item is a pattern. Put a `fresh_copy` of the item on a sheet, and never the item itself.
"""

import hashlib
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from bot.core.items import kind_id
from bot.games.stonetop.item_state import Item

SUPPLIES, PROVISIONS = "Supplies", "Provisions"
UNDEFINED, UNDEFINED_SMALL = "Undefined", "Undefined small"
COPPERS = "Handful of coppers"  # anyone can mark a handful, but coppers found on the road are money to keep

_ID_LENGTH = 12  # of a pattern's id, in hex digits; prompts store these ids, so the length never changes
_PRINTED_SHELVES = ("gear", "arms", "small")  # the headings of gear.toml that are on the Inventory insert
_ITEM_LISTS = ("items", "starting_items", "kit", "packs")  # the keys under which a playbook lists items

# How a playbook writes an item: a name, with a ◇ for each load, or a table of figures.
WrittenItem = str | dict[str, Any]


@dataclass(frozen=True)
class Listed:
    """An item as the books list it."""

    item: Item
    shelf: str  # the heading that the item stands under in gear.toml
    also: list[str] = field(default_factory=list)  # other names for the item
    note: str = ""  # what the item does
    consumed: bool = False  # one use finishes the item
    # The kind that the item also counts as: the iron weapon for a bronze one, or what a playbook's item is
    # `like`.
    variety_of: str = ""

    @property
    def printed(self) -> bool:
        """Whether the item is on the Inventory insert, and so there for the taking."""
        return self.shelf in _PRINTED_SHELVES


def _pattern(name: str, figures: dict[str, Any]) -> Item:
    """The listed item that has this name and these figures.

    The id is derived from the kind, so that a prompt can refer to a weapon that a move conjures.
    """
    kind = kind_id(name)
    stable_id = hashlib.sha256(kind.encode()).hexdigest()[:_ID_LENGTH]
    return Item(**figures | {"id": stable_id, "kind": kind, "name": name})


def _read_shelves(shelves: dict[str, Any]) -> dict[str, Listed]:
    gear, bronze_gear = {}, {}
    for shelf, entries in shelves.items():
        for name, figures in entries.items():
            also = figures.pop("also", [])
            note = figures.pop("note", "")
            consumed = figures.pop("consumed", False)
            bronze_value = figures.pop("bronze", None)
            if bronze_value is not None:
                also += [f"Iron {name}", f"{name}, iron"]
                bronze = _pattern(f"Bronze {name.lower()}", figures | {"iron": False, "value": bronze_value})
                bronze_gear[bronze.name] = Listed(
                    bronze, "special", [f"{name}, bronze"], variety_of=kind_id(name)
                )
            gear[name] = Listed(_pattern(name, figures), shelf, also, note, consumed)
    return gear | bronze_gear


_FILE = tomllib.loads((files(__package__) / "gear.toml").read_text(encoding="utf-8"))

FAMILIES: dict[str, list[str]] = _FILE.pop("families")  # the kinds in each family
GEAR = _read_shelves(_FILE)  # by name
GEAR_BY_KIND = {listed.item.kind: listed for listed in GEAR.values()}


def is_printed(kind: str) -> bool:
    """Whether gear is on the Inventory insert. `kind` may also be the name that the gear is listed under."""
    listed = GEAR_BY_KIND.get(kind_id(kind))
    return listed is not None and listed.printed


def playbook_item(written: WrittenItem) -> Item:
    """An item as a playbook writes it: `Lantern`, `Prybar ◇`, or a table, perhaps `like` listed gear."""
    if isinstance(written, str):
        name = written.rstrip("◇ ")
        if name in GEAR:
            return GEAR[name].item
        return _pattern(name, {"load": written.count("◇")})

    figures = dict(written)
    if "like" in figures:
        figures = GEAR[figures.pop("like")].item.model_dump() | figures
    return _pattern(written["name"], figures)


@cache
def playbook_gear() -> dict[str, Listed]:
    """The items that the playbooks have and gear.toml lacks, by kind.

    The files are read as plain TOML, because loading a playbook checks its effects against these kinds.
    """
    gear_by_kind = {}
    for file in sorted((files(__package__) / "playbooks").iterdir(), key=lambda file: file.name):
        if not file.name.endswith(".toml"):
            continue
        for written in _items_within(tomllib.loads(file.read_text(encoding="utf-8"))):
            item = playbook_item(written)
            variety_of = ""
            if isinstance(written, dict) and "like" in written:
                variety_of = kind_id(written["like"])
            if item.kind not in GEAR_BY_KIND:
                gear_by_kind[item.kind] = Listed(item, "playbook", variety_of=variety_of)
    return gear_by_kind


def _items_within(toml: object) -> Iterator[WrittenItem]:
    """Every item that is written anywhere in a part of a playbook's file, however deeply it is nested."""
    if isinstance(toml, list):
        for element in toml:
            yield from _items_within(element)
    elif isinstance(toml, dict):
        for key, value in toml.items():
            if key in _ITEM_LISTS and isinstance(value, list):
                yield from value
            elif key == "weapon" and isinstance(value, dict) and "name" in value:
                # This is an entry's weapon. An effect has a `weapon` key too, but that is a list of words.
                yield value
            else:
                yield from _items_within(value)
