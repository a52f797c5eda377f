"""The books' creatures. Each file in `creatures/` holds the stat blocks of one article.

The files are read the first time that a creature is asked for. docs/creatures.md explains the keys.
"""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from bot.core import limits
from bot.games.stonetop.content.entries import Data, Table, id_of

_Name = Annotated[str, Field(min_length=1, max_length=limits.NAME)]
_Sentence = Annotated[str, Field(max_length=200)]
_HpRange = Annotated[tuple[int, int], Field(strict=False)]  # the least and the most


class CreatureAttack(Data):
    name: _Name
    dice: str = Field(default="", pattern=r"^(\d*d\d+([+-]\d+)?|\d+)?$")  # empty if no damage is rolled
    mode: Literal["advantage", "disadvantage"] | None = None
    piercing: int = Field(default=0, ge=0)
    ignores_armor: bool = False
    tags: list[_Name] = []
    effect: _Sentence = ""  # what the attack does besides damage
    at_hp: _HpRange | None = None  # the HP at which this is the usual attack

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not self.dice and not self.effect:
            raise ValueError("an attack with no dice needs an effect")
        for tag in self.tags:
            if "piercing" in tag or "armor" in tag or "advantage" in tag:
                raise ValueError(f"“{tag}” is no tag: use piercing, ignores_armor or mode")
        return self

    @property
    def all_tags(self) -> list[str]:
        """The tags, with any piercing and `ignores armor` among them."""
        tags = list(self.tags)
        if self.piercing:
            tags.append(f"{self.piercing} piercing")
        if self.ignores_armor:
            tags.append("ignores armor")
        return tags

    @property
    def written_damage(self) -> str:
        """The damage as a stat block writes it, such as `d8+2 w/advantage (hand, 1 piercing)`."""
        damage = self.dice
        if self.mode:
            damage += f" w/{self.mode}"
        if self.all_tags:
            damage += f" ({', '.join(self.all_tags)})"
        return damage


class CreatureArmor(Data):
    """An exception to a creature's armor."""

    when: str = Field(min_length=1, max_length=30)  # completes “Armor 0 …”, as `against iron` does
    armor: int = Field(ge=0)
    at_hp: _HpRange | None = None  # the HP at which the exception applies by itself


class AsFollower(Data):
    """What a creature needs besides its stat block to be a follower."""

    cost: _Sentence = ""
    value: int | None = Field(default=None, ge=0)  # None if the creature is not for sale
    members: int = Field(default=1, ge=1)
    loyalty: int = Field(default=0, ge=0, le=3)  # that the follower starts with
    eats: bool = True  # from the party's food
    common: bool = False  # The players' own pages list the creature, so its figures are no secret.
    or_possession: bool = False  # A buyer may keep the creature as a possession, and not as a follower.


class Creature(Data):
    name: _Name
    also: list[_Name] = []
    book: Literal[1, 2]
    page: int = Field(ge=1)
    tags: list[_Name] = []
    hp: int | None = Field(default=None, ge=1)  # None if the book leaves the HP to the GM
    armor: int = Field(default=0, ge=0)
    armor_from: _Sentence = ""
    armor_exceptions: list[CreatureArmor] = Field(default=[], max_length=3)
    attacks: list[CreatureAttack] = Field(default=[], max_length=8)
    qualities: list[_Sentence] = []
    instinct: str = Field(default="", max_length=300)
    moves: list[_Sentence] = Field(default=[], max_length=10)
    note: str = Field(default="", max_length=400)
    based_on: str = ""  # the id of the creature that this creature is a variant of
    follower: AsFollower | None = None

    @model_validator(mode="after")
    def _attacks_differ(self) -> Self:
        if len({id_of(attack.name) for attack in self.attacks}) < len(self.attacks):
            raise ValueError("two attacks have the same name")
        return self

    @property
    def id(self) -> str:
        return id_of(self.name)

    @property
    def source(self) -> str:
        """Where the stat block is, such as `Book II, p. 61`."""
        return f"Book {'I' * self.book}, p. {self.page}"


def creatures_in(text: str) -> list[Creature]:
    """Read and check the creatures of one file."""
    tables: dict[str, Table] = {}
    creatures = []
    for heading, table in tomllib.loads(text).items():
        tables[heading] = _with_inherited_keys(table, tables)
        try:
            creature = Creature.model_validate(tables[heading])
        except ValueError as error:
            raise ValueError(f"[{heading}]: {error}") from error
        if creature.id != heading:
            raise ValueError(f"[{heading}] must be headed by the id of its name, {creature.id}")
        creatures.append(creature)
    return creatures


def _with_inherited_keys(table: Table, earlier_tables: dict[str, Table]) -> Table:
    """A variant takes each key that it lacks, except `also`, from the creature that it is based on."""
    if "based_on" not in table:
        return table
    if table["based_on"] not in earlier_tables:
        raise ValueError(f"based_on names no earlier entry of the file: {table['based_on']}")
    return earlier_tables[table["based_on"]] | {"also": []} | table


def creature_files() -> dict[str, str]:
    """The text of each file of creatures, by the file's name."""
    folder = files(__package__) / "creatures"
    paths = sorted(folder.iterdir(), key=lambda path: path.name)
    return {path.name: path.read_text(encoding="utf-8") for path in paths if path.name.endswith(".toml")}


@cache
def all_creatures() -> dict[str, Creature]:
    """Every creature by its id, in alphabetical order."""
    creatures = [creature for text in creature_files().values() for creature in creatures_in(text)]
    return {creature.id: creature for creature in sorted(creatures, key=lambda creature: creature.id)}
