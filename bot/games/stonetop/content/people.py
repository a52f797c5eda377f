"""The files of names and traits, and of the playbooks' introductions, read when they are first needed."""

from functools import cache
from typing import Annotated

from pydantic import Field

from bot.games.stonetop.content.entries import Data, read_toml
from bot.games.stonetop.content.playbook import playbook_called

# The tie that an answer writes on a sheet, such as `Nearest family`. The tie must fit in a button's id.
_Relation = Annotated[str, Field(max_length=30)]


class Home(Data):
    """A place that people come from."""

    name: str
    also: list[str] = []  # other words for the place
    names: list[str] = []  # of the people who live there


class People(Data):
    traits: list[str]
    homes: list[Home]

    @property
    def every_name(self) -> list[str]:
        every_name = []
        for home in self.homes:
            every_name += home.names
        return every_name


class Introduction(Data):
    """The top of introductions.toml explains these keys."""

    page: int
    story: str
    villagers: dict[_Relation, str]
    party: dict[_Relation, str]


@cache
def people() -> People:
    return People.model_validate(read_toml("people"))


def home_names() -> list[str]:
    return [home.name for home in people().homes]


@cache
def _introductions() -> dict[str, Introduction]:
    return {name: Introduction.model_validate(table) for name, table in read_toml("introductions").items()}


def introduction_of(playbook_name: str) -> Introduction | None:
    """A playbook's part of the introductions, or None if the book has no such playbook."""
    playbook = playbook_called(playbook_name)
    if playbook is None:
        return None
    return _introductions().get(playbook.name)
