"""The playbooks' files, read when they are first needed."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, Literal, get_args

from bot.games.stonetop.content.entries import entries_of, id_of, read_toml
from bot.games.stonetop.content.feature import Ask, Feature, Requires, Statblock

NAMES = (
    *("Blessed", "Fox", "Heavy", "Judge", "Lightbearer"),
    *("Marshal", "Ranger", "Seeker", "Would-be Hero"),
)
_INSERTS = ("shared", "animal-companion", "crew", "initiates", "invocations")

# Any sheet has a `held` entry while it has a counter of that name, and a `carried` one with such an item.
Kind = Literal["moves", "backgrounds", "possessions", "held", "carried", "followers_moves"]


class Playbook(Feature):
    """Its gift is the moves and possessions that all start with."""

    hp: int
    damage: str
    stats: list[int] = [2, 1, 1, 0, 0, -1]
    instincts: dict[str, str]
    free_moves: int
    free_possessions: int
    has: list[str]  # the ids of its entries; a file names only those that are printed in another
    requirements: dict[str, Requires] = {}  # where they differ from those of a shared move

    def entries(self, kind: Kind) -> list[Feature]:
        found = [one for key, one in features(kind).items() if key in self.has]
        return sorted(found, key=lambda one: (one.requires.level > 2, one.name.lower()))


@cache
def _files() -> dict[str, dict[str, Any]]:
    return {name: read_toml(f"playbooks/{id_of(name)}") for name in (*NAMES, *_INSERTS)}


@cache
def features(kind: Kind) -> dict[str, Feature]:
    """By id."""
    tables = {key: facts for file in _files().values() for key, facts in file.get(kind, {}).items()}
    return entries_of(Feature, tables)


@cache
def playbooks() -> dict[str, Playbook]:
    def read(file: dict[str, Any]) -> Playbook:
        own = [key for kind in get_args(Kind) for key in file.get(kind, {})]
        facts = {key: value for key, value in file.items() if key not in get_args(Kind)}
        return Playbook.model_validate(facts | {"has": [*file["has"], *own]})

    return {name: read(_files()[name]) for name in NAMES}


def playbook_called(name: str) -> Playbook | None:
    key = id_of(name).removeprefix("the-")
    return next((one for one in playbooks().values() if one.id == key), None)


@cache
def on_sheets() -> dict[str, Feature]:
    """Whatever a sheet can list. Older sheets have their background among their moves."""
    return features("moves") | features("backgrounds") | features("possessions")


def with_options(entries: Iterable[Feature]) -> Iterator[Feature]:
    for entry in entries:
        yield entry
        yield from with_options(option for ask in entry.asks for option in ask.options)


@cache
def everything() -> list[Feature]:
    return [
        *with_options(
            [*playbooks().values(), *(one for kind in get_args(Kind) for one in features(kind).values())]
        )
    ]


@cache
def asks() -> dict[str, Ask]:
    """In the order to put them: each is followed by those of its options."""

    def within(entry: Feature) -> Iterator[Ask]:
        for ask in entry.asks:
            yield ask
            yield from (inner for option in ask.options for inner in within(option))

    return {ask.id: ask for entry in everything() for ask in within(entry)}


@cache
def listable_options() -> dict[str, Feature]:
    """By id: the options that are played as moves are, such as Invocations, and may be listed among them."""
    found = (one for one in with_options(on_sheets().values()) if one.buttons or one.effects or one.fiction)
    return {one.id: one for one in found if one.id not in on_sheets()}


@cache
def makeable() -> dict[str, Feature]:
    """By id: whatever `/move` can show."""
    of_items = {key: entry for key, entry in features("carried").items() if entry.can_be_made}
    return listable_options() | on_sheets() | features("followers_moves") | of_items


@cache
def crew() -> Statblock:
    return Statblock.model_validate(_files()["crew"]["statblock"])
