"""The playbooks' files, read when they are first needed."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal, get_args

from bot.games.stonetop.content.entries import Table, entries_of, id_of, read_toml
from bot.games.stonetop.content.feature import Ask, Feature, Requires, Statblock

NAMES = ("Blessed", "Fox", "Heavy", "Judge", "Lightbearer", "Marshal", "Ranger", "Seeker", "Would-be Hero")
_OTHER_FILES = ("shared", "animal-companion", "crew", "initiates", "invocations")

# The sections of a file. Any sheet has a `held` entry while it has a counter of the entry's name, and a
# `carried` entry while it carries an item of the entry's kind.
Kind = Literal["moves", "backgrounds", "possessions", "held", "carried", "followers_moves"]
_KINDS: tuple[Kind, ...] = get_args(Kind)

_LOW_LEVEL = 2  # a move that needs no more than this level is listed among the moves that need no level


class Playbook(Feature):
    """A playbook. Its `gift` has the moves and possessions that each of its characters starts with."""

    hp: int
    damage: str
    stats: list[int] = [2, 1, 1, 0, 0, -1]  # the values that a new character places among the six stats
    instincts: dict[str, str]  # what each instinct is, by its name
    free_moves: int  # how many more moves a new character picks
    free_possessions: int
    has: list[str]  # the ids of all its entries; its file lists only the entries that are in other files
    requirements: dict[str, Requires] = {}  # by id, for a shared move that needs something else here

    def entries(self, kind: Kind) -> list[Feature]:
        """The playbook's entries of one kind in order of name, with the moves that need level 6 last."""
        own_entries = [entry for entry in features(kind).values() if entry.id in self.has]
        return sorted(own_entries, key=lambda entry: (entry.requires.level > _LOW_LEVEL, entry.name.lower()))


@cache
def _files() -> dict[str, Table]:
    return {name: read_toml(f"playbooks/{id_of(name)}") for name in (*NAMES, *_OTHER_FILES)}


@cache
def features(kind: Kind) -> dict[str, Feature]:
    """The entries of one kind from every file, by id."""
    tables: dict[str, Table] = {}
    for file in _files().values():
        tables.update(file.get(kind, {}))
    return entries_of(Feature, tables)


@cache
def playbooks() -> dict[str, Playbook]:
    """The nine playbooks, by name."""
    return {name: _read_playbook(_files()[name]) for name in NAMES}


def _read_playbook(file: Table) -> Playbook:
    entry_ids = list(file["has"])
    for kind in _KINDS:
        entry_ids += file.get(kind, {})
    table = {key: value for key, value in file.items() if key not in _KINDS}
    table["has"] = entry_ids
    return Playbook.model_validate(table)


def playbook_called(name: str) -> Playbook | None:
    """The playbook of this name, with or without “the”, or None if the book has no such playbook."""
    playbook_id = id_of(name).removeprefix("the-")
    for playbook in playbooks().values():
        if playbook.id == playbook_id:
            return playbook
    return None


@cache
def on_sheets() -> dict[str, Feature]:
    """Every move, background and special possession that a sheet can list, by id."""
    return features("moves") | features("backgrounds") | features("possessions")


def with_options(entries: Iterable[Feature]) -> Iterator[Feature]:
    """Each entry, followed by the options of its asks, and by the options of those options' asks."""
    for entry in entries:
        yield entry
        yield from with_options(entry.ask_options)


@cache
def everything() -> list[Feature]:
    """Every playbook, entry and option in the files."""
    entries: list[Feature] = list(playbooks().values())
    for kind in _KINDS:
        entries += features(kind).values()
    return list(with_options(entries))


@cache
def asks() -> dict[str, Ask]:
    """Every ask by id, in the order that a player is asked: an ask, and then the asks of its options."""
    by_id = {}
    for entry in everything():
        for ask in _asks_within(entry):
            by_id[ask.id] = ask
    return by_id


def _asks_within(entry: Feature) -> Iterator[Ask]:
    for ask in entry.asks:
        yield ask
        for option in ask.options:
            yield from _asks_within(option)


@cache
def listable_options() -> dict[str, Feature]:
    """The options that a sheet may list among its moves, such as Invocations, by id."""
    listable = {}
    for entry in with_options(on_sheets().values()):
        is_played_as_a_move = entry.buttons or entry.effects or entry.fiction
        if is_played_as_a_move and entry.id not in on_sheets():
            listable[entry.id] = entry
    return listable


@cache
def makeable() -> dict[str, Feature]:
    """Every entry that `/move` can show, by id."""
    moves_of_items = {entry.id: entry for entry in features("carried").values() if entry.can_be_made}
    return listable_options() | on_sheets() | features("followers_moves") | moves_of_items


@cache
def crew() -> Statblock:
    """A Marshal's crew, before any of the player's picks."""
    return Statblock.model_validate(_files()["crew"]["statblock"])
