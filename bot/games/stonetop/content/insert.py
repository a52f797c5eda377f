"""The Ghost, Revenant and Thrall inserts, read from `inserts/` when they are first needed."""

from functools import cache, cached_property

from bot.games.stonetop.content.entries import Data, Table, entries_of, id_of, read_toml
from bot.games.stonetop.content.feature import Feature, Statblock

INSERT_NAMES = ("Ghost", "Revenant", "Thrall")


class InsertEntry(Feature):
    """A move, a Terrible Purpose or a mark of an insert. The top of inserts/shared.toml explains the keys."""

    after: str = ""
    brings: list[str] = []
    halves_healing: bool = False
    fares: list[str] = []
    summons: Statblock | None = None


class Insert(Data):
    """What a character becomes by lingering on. A mark is a consequence, or one of a Thrall's Marks."""

    name: str
    page: int
    about: str
    unliving: bool = False  # needs no food, and gains nothing from rest or healing
    has_tether: bool = False
    at_zero_hp: str  # the id of the move that takes the place of Death's Door
    only_when_dying: bool = False  # that move is made only if the harm could kill
    mark_word: str  # what the insert calls a mark
    first_mark_question: str
    instincts: dict[str, str]  # what each instinct is, by its name
    impulses: list[str] = []  # only an insert that has a master has impulses
    # The ids of the insert's entries
    moves: list[str]
    purposes: list[str] = []
    marks: list[str]

    @cached_property
    def id(self) -> str:
        return id_of(self.name)

    @property
    def has_master(self) -> bool:
        return bool(self.impulses)

    @property
    def entry_ids(self) -> list[str]:
        return [*self.moves, *self.purposes, *self.marks]


@cache
def _files() -> dict[str, Table]:
    return {name: read_toml(f"inserts/{id_of(name)}") for name in (*INSERT_NAMES, "shared")}


@cache
def inserts() -> dict[str, Insert]:
    """The three inserts, by id."""
    by_id = {}
    for name in INSERT_NAMES:
        table = {key: value for key, value in _files()[name].items() if key != "entries"}
        by_id[id_of(name)] = Insert.model_validate(table)
    return by_id


@cache
def insert_entries() -> dict[str, InsertEntry]:
    """The entries of all the inserts, by id."""
    tables: dict[str, Table] = {}
    for file in _files().values():
        tables.update(file["entries"])
    return entries_of(InsertEntry, tables)


def insert_counter_names() -> list[str]:
    """The counters of all the inserts. One entry may spend the counter of another, as Marks spend Favor."""
    counter_names = []
    for entry in insert_entries().values():
        counter_names += entry.counter_names
    return counter_names


def entries_with_ids(entry_ids: list[str]) -> list[InsertEntry]:
    return [insert_entries()[entry_id] for entry_id in entry_ids]


def entries_held(insert_id: str, chosen_ids: tuple[str, ...]) -> list[InsertEntry]:
    """An insert's moves, then the chosen purpose and marks, each followed by any moves that it brings."""
    entries = []
    for entry in entries_with_ids([*inserts()[insert_id].moves, *chosen_ids]):
        entries.append(entry)
        entries += entries_with_ids(entry.brings)
    return entries
