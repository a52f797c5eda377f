"""The shapes of the data files. Loading checks each file against them.

An entry keeps its effects as the tables that its file has. `effects/library.py` reads and checks those.
"""

import tomllib
from collections.abc import Mapping
from functools import cached_property, lru_cache
from importlib.resources import files
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict

from bot.core import names
from bot.games.stonetop.outcomes import Tier

Table = dict[str, Any]  # as TOML gives it

# The times at which an effect can apply itself, or become usable again.
# `level` is Level Up, `session` is End of Session, `home` is a homecoming, and `rescue` is being got out of a
# spot in Struggle as One.
Moment = Literal["season", "spring", "session", "level", "day", "camp", "convalesce", "home", "rescue"]


@lru_cache(maxsize=2048)
def id_of(name: str) -> str:
    """`Death's Door` is `deaths-door`, however it was typed. Rules match ids, and never names."""
    return names.fold(name).replace(" ", "-")


class Data(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class BookEntry(Data):
    """Anything that has effects while a sheet or the steading holds it."""

    name: str
    about: str
    effects: list[Table] = []

    @cached_property
    def id(self) -> str:
        return id_of(self.name)


class Move(BookEntry):
    """The top of moves.toml explains these keys."""

    also: list[str] = []
    stat: str = ""
    xp: bool = True
    hard_in_winter: bool = False
    hard_if: str = ""
    sized: bool = False
    strong: str = ""
    weak: str = ""
    miss: str = "The GM says what happens."
    after_picks: dict[str, str] = {}  # by the outcome's key
    questions: list[str] = []
    choices: list[str] = []  # listed whatever the outcome

    def says(self, tier: Tier) -> str:
        """What the move says of an outcome."""
        return {Tier.STRONG: self.strong, Tier.WEAK: self.weak, Tier.MISS: self.miss}[tier]


class Attack(Data):
    """Damage that a playbook's move deals."""

    dice: str | None = None  # by default, the attacker's own damage
    tags: list[str] = []
    ranges: list[str] = []  # of the weapons that the attacker's own damage can be dealt with
    entrys_weapon: bool = False  # dealt with the `weapon` of the entry, and not with an item
    strikes_back: bool = False  # rolled with disadvantage, as Defend's Strike back is


class Scope(Data):
    """The rolls that held advantage or disadvantage is for."""

    words: str  # completes “Advantage is held for …”
    applies: Table  # the trigger and conditions of an effect


AnyEntry = TypeVar("AnyEntry", bound=BookEntry)


def read_toml(name: str) -> Table:
    return tomllib.loads((files(__package__) / f"{name}.toml").read_text(encoding="utf-8"))


def entries_of(kind: type[AnyEntry], tables: Mapping[str, Table]) -> dict[str, AnyEntry]:
    """A file's entries, by id. Each table must be headed by the id of its entry's name."""
    entries = {heading: kind.model_validate(table) for heading, table in tables.items()}
    misfiled = [heading for heading, entry in entries.items() if entry.id != heading]
    if misfiled:
        raise ValueError(f"not headed by the id of its name: {misfiled}")
    return entries
