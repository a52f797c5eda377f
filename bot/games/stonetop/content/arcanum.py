"""The shapes of the arcana's files, each of which is read when it is first needed.

`arcana/README.md`, beside this file, explains the keys.

An entry of an arcanum is a move, a consequence, or what a follower has of its own. The entry's `key` is the
id of its name, and its `id` puts the arcanum's id and a full stop before that: `red-scepter.inflame`. So an
entry's id says which file to read.
"""

from functools import cache, cached_property
from importlib.resources import files
from typing import Any, Literal, Self

from pydantic import model_validator

from bot.games.stonetop.content.entries import Data, Table, id_of, read_toml
from bot.games.stonetop.content.feature import Feature, Statblock
from bot.games.stonetop.item_state import Item

_FOLDERS = ("major", "minor")
NO_PRINTED_HP = "The book gives it no fixed HP, so the figure here is only the bot's."

# What can earn one of the moves that are gained by choice. A `later unlock` is any unlocking but the first.
# An `extra mark` or an `extra step` is one beyond what unlocking needs.
Occasion = Literal["unlock", "later unlock", "mark", "extra mark", "extra step", "second consequence"]


class ArcanumEntry(Feature):
    arcanum_id: str  # filled in on loading

    @cached_property
    def key(self) -> str:
        return id_of(self.name)

    @cached_property
    def id(self) -> str:
        return f"{self.arcanum_id}.{self.key}"


class ArcanumMove(ArcanumEntry):
    gained: Literal["front", "unlock", "choice", "consequences", "made"] = "unlock"
    until_unlocked: bool = False  # A move of the front that is lost on unlocking.
    consequences: int = 0  # how many must be marked, for a move that is gained by consequences
    made: str = ""  # the id of the name of the item that brings the move
    lasts: bool = False  # Whoever holds one of the move's counters keeps the move, even with no arcanum.
    needs: list[str] = []  # the names of the moves that must be chosen first


class Consequence(ArcanumEntry):
    boxes: int = 1
    after: str = ""  # the name of the consequence that must be marked first
    does: Table | None = None  # an effect that happens when the consequence is marked
    on_arcanum: bool = False  # The consequence changes the arcanum, and not the person who marks it.
    bars_recover: bool = False  # Whoever has the consequence regains no HP from Recover.
    bars_healing: bool = False  # No move, salve or spell heals whoever has the consequence. Rest still does.
    after_death: Literal["", "ghost", "revenant", "wraith"] = ""  # what a miss at Death's Door must make them
    passing: bool = False  # The consequence happens once, and leaves nothing on the sheet.


class FollowersEntry(ArcanumEntry):
    """The effects that one of an arcanum's followers holds."""

    follower_id: str

    @cached_property
    def key(self) -> str:
        return f"f-{self.follower_id}"


class ArcanumFollower(Statblock):
    loyalty: int = 0  # at the start
    effects: list[Table] = []  # on the follower's own rolls
    comes_anew: bool = False  # Each summoning brings the stat block as printed, with no earlier change.
    gains_loyalty: bool = True
    needs_repairs: bool = False  # Neither a camp, nor Recover, nor a new summoning heals the follower.

    @property
    def has_printed_hp(self) -> bool:
        return "hp" in self.model_fields_set


class Step(Data):
    id: str
    text: str
    boxes: int = 1
    either: str = ""  # Of the steps that share this name, one is enough.
    does: Table | None = None  # an effect that happens when the step is ticked


class Back(Data):
    name: str = ""
    about: str = ""
    item: Table | None = None  # the item's figures once the arcanum is unlocked
    learned: bool = False  # The mystery is a spell or the like, which needs nothing carried.


class Arcanum(Data):
    id: str  # filled in on loading
    is_major: bool = False  # filled in on loading

    name: str
    page: int = 0  # in Book II; 0 for one of the table's own
    about: str
    item: Table = {}
    tracks: dict[str, int] = {}
    full_tracks: dict[str, int] = {}
    emptied_when_given: list[str] = []  # the tracks that lose all they hold when the arcanum changes hands

    marks: int = 0
    mark_when: str = ""
    steps: list[Step] = []
    steps_needed: int = 0  # 0 means all of them
    repeats: bool = False  # Unlocking erases the marks, and the arcanum can be unlocked again.
    choose_on: list[Occasion] = []
    on_unlock: Table | None = None
    on_extra_mark: Table | None = None

    back: Back = Back()
    moves: list[ArcanumMove] = []
    consequences: list[Consequence] = []
    followers: dict[str, ArcanumFollower] = {}

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        for figures in (self.item, self.back.item or {}):
            Item(name=self.name, **figures)
        if not set(self.emptied_when_given) <= self.tracks.keys():
            raise ValueError("`emptied_when_given` names a track that the file does not have")
        if len(self.entries) < len(self.moves) + len(self.consequences) + len(self.followers):
            raise ValueError("two of its moves, consequences or followers have one name")
        named = [consequence.after for consequence in self.consequences if consequence.after]
        for move in self.moves:
            named += move.needs
        for name in named:
            if f"{self.id}.{id_of(name)}" not in self.entries:
                raise ValueError(f"nothing in the file is called {name}")
        return self

    @cached_property
    def entries(self) -> dict[str, ArcanumEntry]:
        """Every entry, by id."""
        entries: list[ArcanumEntry] = [*self.moves, *self.consequences]
        by_id = {entry.id: entry for entry in entries}
        for follower_id, follower in self.followers.items():
            by_id[self.origin_of(follower_id)] = FollowersEntry(
                arcanum_id=self.id,
                follower_id=follower_id,
                name=follower.name,
                about=f"A follower who comes with {self.name}.",
                effects=follower.effects,
            )
        return by_id

    def origin_of(self, follower_id: str) -> str:
        """The `origin` on the sheet of one of the arcanum's followers, which is also its entry's id."""
        return f"{self.id}.f-{follower_id}"

    @property
    def counter_names(self) -> list[str]:
        counter_names = [*self.tracks, *self.full_tracks]
        for entry in self.entries.values():
            counter_names += entry.counter_names
        return counter_names

    @property
    def one_off_tables(self) -> dict[str, Table]:
        """The effects that happen on unlocking, on an extra mark, and on a step or a consequence. By id."""
        tables = {UNLOCK: self.on_unlock, EXTRA_MARK: self.on_extra_mark}
        for step in self.steps:
            tables[step_effect_id(step)] = step.does
        for consequence in self.consequences:
            tables[consequence_effect_id(consequence)] = consequence.does
        return {effect_id: table for effect_id, table in tables.items() if table}


UNLOCK = "unlock"
EXTRA_MARK = "extra-mark"


def step_effect_id(step: Step) -> str:
    return f"step-{step.id}"


def consequence_effect_id(consequence: Consequence) -> str:
    return f"consequence-{consequence.key}"


@cache
def _folder_by_id() -> dict[str, str]:
    """The folder of each arcanum's file. No file is opened."""
    folders = {}
    for folder in _FOLDERS:
        file_names = sorted(file.name for file in (files(__package__) / "arcana" / folder).iterdir())
        for file_name in file_names:
            if file_name.endswith(".toml"):
                folders[file_name.removesuffix(".toml")] = folder
    return folders


def arcanum_ids(folder: str = "") -> list[str]:
    """The ids of all the book's arcana, or of only the `major` or the `minor` arcana."""
    return [arcanum_id for arcanum_id, found_in in _folder_by_id().items() if folder in ("", found_in)]


def is_printed(arcanum_id: str) -> bool:
    return arcanum_id in _folder_by_id()


@cache
def printed_arcanum(arcanum_id: str) -> Arcanum:
    folder = _folder_by_id()[arcanum_id]
    table = _with_own_triggers(read_toml(f"arcana/{folder}/{arcanum_id}"), arcanum_id)
    for entry in (*table.get("moves", []), *table.get("consequences", [])):
        entry["arcanum_id"] = arcanum_id
    return Arcanum(id=arcanum_id, is_major=folder == "major", **table)


def _with_own_triggers(toml: Any, arcanum_id: str) -> Any:
    """A copy of a file's contents in which `roll.this.inflame` has become `roll.red-scepter.inflame`."""
    if isinstance(toml, dict):
        return {key: _with_own_triggers(value, arcanum_id) for key, value in toml.items()}
    if isinstance(toml, list):
        return [_with_own_triggers(value, arcanum_id) for value in toml]
    if isinstance(toml, str) and toml.startswith(("roll.this.", "damage.this.")):
        return toml.replace(".this.", f".{arcanum_id}.", 1)
    return toml


def arcanum_behind(entry_id: str) -> Arcanum | None:
    """The arcanum that an entry's id, or an effect's, belongs to. None for any id of a playbook's."""
    arcanum_id, full_stop, _ = entry_id.partition(".")
    if not full_stop or not is_printed(arcanum_id):
        return None
    return printed_arcanum(arcanum_id)


def find_entry(entry_id: str) -> ArcanumEntry | None:
    arcanum = arcanum_behind(entry_id)
    if arcanum is None:
        return None
    return arcanum.entries.get(entry_id)
