"""The data files: gear, moves, playbooks and rules in brief."""

from dataclasses import dataclass, field

from bot.games.stonetop.content.entries import Entry, Move, entries_of, read_toml
from bot.games.stonetop.state import Item

SUPPLIES, PROVISIONS = "Supplies", "Provisions"
UNDEFINED, UNDEFINED_SMALL = "Undefined", "Undefined small"
COPPERS = "Handful of coppers"  # anyone can mark one, but those found on the road are money to keep


@dataclass(frozen=True)
class Listed:
    """An item as the books list it."""

    item: Item
    shelf: str  # its heading in gear.toml
    also: list[str] = field(default_factory=list)
    note: str = ""
    consumed: bool = False

    @property
    def printed(self) -> bool:
        """Whether it is on the Inventory insert, and so there for the taking."""
        return self.shelf in ("gear", "arms", "small")


def _gear() -> dict[str, Listed]:
    gear, bronzes = {}, {}
    for shelf, entries in read_toml("gear").items():
        for name, facts in entries.items():
            also, note, bronze = facts.pop("also", []), facts.pop("note", ""), facts.pop("bronze", None)
            consumed = facts.pop("consumed", False)
            if bronze is not None:
                also += [f"Iron {name}", f"{name}, iron"]
                cast = Item(**facts | {"name": f"Bronze {name.lower()}", "iron": False, "value": bronze})
                bronzes[cast.name] = Listed(cast, "special", [f"{name}, bronze"])
            gear[name] = Listed(Item(name=name, **facts), shelf, also, note, consumed)
    return gear | bronzes


GEAR = _gear()
MOVES = {name: Move(name=name, **facts) for name, facts in read_toml("moves").items()}

_RULES = read_toml("rules")
STEADING_STATES = entries_of(Entry, _RULES["steading"])
VALUES: list[str] = _RULES["values"]
TOPICS: dict[str, str] = _RULES["topics"]
BUTTONS: dict[str, list[str]] = read_toml("buttons")


def is_printed(name: str) -> bool:
    return name in GEAR and GEAR[name].printed
