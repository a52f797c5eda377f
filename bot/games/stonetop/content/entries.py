"""The shapes of the data files. Loading checks each file against them."""

import re
import tomllib
from collections.abc import Mapping
from functools import cached_property, lru_cache
from importlib.resources import files
from typing import Annotated, Any, Literal, TypeVar, get_args
from zlib import crc32

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, model_validator

from bot.core import names

Band = Literal["6-", "7-9", "10+", "12+"]  # here 10+ stops at 11
Result = Literal[Band, "7+"]  # and here it does not

# Whom a deed is for. The player names `one` of the party, an `other`, `some` others, or a `follower`.
Whom = Literal[
    "self", "one", "other", "some", "self and some", "allies", "follower", "crew", "animal-companion"
]
Moment = Literal["season", "spring", "session", "level", "camp", "convalesce", "home", "rescue"]

# What an effect can bear on, besides `roll.<move>`, `damage.<move>` and `most.<counter>`.
TARGETS = {
    "roll.any",
    "roll.stat",  # any roll of a character's own stat
    "damage.any",
    "damage.own",  # their playbook's die
    "damage.unrolled",  # with no move rolled for it
    "harm",  # damage that they take
    "healing",
    "down",  # at 0 HP
    "readiness",  # another way to spend it
    "debility.any",  # something to mark in its place
    "debility.move",  # likewise, when it is a move's cost
    "pay.stock",  # another way to pay
    "armor",
    "knives",
    "burn.anytime",
    "companion.options",
    "load.limit",
    "load.shield",
    "supplies.uses",
    "forage.provisions",
    "recover",
    "camp",
    "travel",
    *(f"at.{moment}" for moment in get_args(Moment)),
    "requisition.half-the-herd",
    *(f"yield.{when}" for when in ("spring", "summer", "autumn", "harvest")),  # of Surplus
    "winter.need",  # each time that it eats
    "winter.first",  # only as it begins
}
_BOTH = {"roll.persuade": ["roll.persuade-an-npc", "roll.persuade-a-pc"]}


@lru_cache(maxsize=2048)
def id_of(name: str) -> str:
    """`Death's Door` is `deaths-door`, however it was typed. Rules match these, and never a name."""
    return names.fold(name).replace(" ", "-")


def _key(source: str, place: object) -> str:
    """Short enough for a button to carry. Posted buttons hold it, so an entry's effects keep their order."""
    return f"{crc32(f'{source}/{place}'.encode()):08x}"


def signed_by(name: str, facts: dict[str, Any], **more: object) -> dict[str, Any]:
    return {"source": id_of(name), "cause": name, **more} | facts


def _target(target: str) -> str:
    if target not in TARGETS and not re.fullmatch(r"(roll|damage|most)\.[a-z-]+", target):
        raise ValueError(f"no effect can bear on {target}")
    return target


def _listed(value: str | list[str]) -> list[str]:
    if isinstance(value, str):
        value = [value]
    return [one for target in value for one in _BOTH.get(target, [target])]


class Data(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Yield(Data):
    """So many of a listed item, or of its uses."""

    item: str
    dice: str = "1"
    one_in: int = 0  # its chance, if it is not sure


class Deed(Data):
    """What a move does to the sheets, at the press of a button or when its moment comes."""

    label: str = ""
    says: str = ""
    group: str = ""  # of a move's picks, only one in a group is taken
    forced: bool = False  # a pick that leaves no choice, so it comes unasked

    # Its cost, to whoever has the move
    spend: str = ""  # one of a counter, or of Readiness
    once: Moment | None = None  # until this comes round
    lose: str = ""  # HP, as dice
    armor_helps: bool = False
    debility: bool = False
    ammo: bool = False  # of the weapon in hand
    use: str = ""  # an item that is carried
    surplus: int = 0

    # What it gives
    to: Whom = "self"
    hold: dict[str, int] = {}  # at least so much of a counter
    gain: dict[str, int] = {}  # so much more of a counter, Readiness or Loyalty
    refill: str = ""
    clear: str = ""
    advantage: bool = False  # on the next roll
    disadvantage: bool = False
    heal: str = ""  # HP, as dice
    cure: bool = False  # a debility
    mends: str = ""  # a debility of the steading
    xp: int = 0
    tag: str = ""  # a follower's
    yields: Yield | None = None
    rule: str = ""  # a handler in `moves/odd_deeds.py`

    # Damage
    damage: str = ""  # dice, or `own`
    ranges: list[str] = []  # of the weapons that it can be dealt with
    weapon: str = ""  # the entry's own
    die: int = 0  # the sides of one more die
    tags: list[str] = []
    hasty: bool = False  # with disadvantage
    harmless: bool = False  # a pick that calls off the move's attack

    # Given by its entry
    source: str = ""
    cause: str = ""
    place: str = ""  # tells it from the entry's others

    @cached_property
    def key(self) -> str:
        return _key(self.source, self.place)


class Effect(Data):
    """A change to a sum or a roll. With a `when` it is a button, since only the table can judge that."""

    on: Annotated[list[Annotated[str, AfterValidator(_target)]], BeforeValidator(_listed)]
    when: str = ""
    label: str = ""  # tells its button from the entry's others

    either: bool = False  # only one of the entry's that say so is pressed
    along: str = ""  # it comes with a press of this other entry
    # Whose rolls it reaches: their own, their group's, their followers', and so on.
    whose: list[Literal["own", "allies", "anyone", "followers", "crew", "animal-companion"]] = ["own"]

    # What must be so, which the bot can see for itself
    result: Result | None = None
    rolled: str = ""  # the stat
    population: int | None = None  # at least
    playbook: str = ""
    holding: str = ""  # some of a counter
    hp: int | None = None  # at most
    load: Literal["light", "normal"] | None = None  # at most
    unarmored: bool = False
    carrying: str = ""  # a kind of item
    weapon: list[str] = []  # one of its tags, or its kind

    # What it does
    add: int = 0
    plus: str = ""  # a stat, as well as `add`
    less: str = ""  # a counter
    even_levels: int = 0  # added for each
    die: int = 0  # the sides of one more die
    advantage: bool = False
    disadvantage: bool = False
    stat: str = ""  # rolled in place of the move's own
    shrugs: bool = False  # debilities do not count
    treat: dict[Band, Band] = {}
    unrolled: bool = False  # the book gives that outcome in place of a roll, so no stat has earned it
    no_xp: bool = False
    picks: int = 0  # more of whatever the move counts, even on a miss
    add_on_hit: int = 0  # likewise, but not on a miss
    options: dict[str, str] = {}  # more to pick from, by action
    questions: list[str] = []
    tags: list[str] = []
    armor: int = 0  # in place of less
    more_armor: int = 0
    past_armor: int = 0  # counts even against what ignores armor
    softens: Literal["halve", "ignore", "keep 1 HP"] | None = None
    says: str = ""
    deed: Deed | None = None  # `spend = "Stock"` is short for one that does only that

    # Given by its entry
    source: str = ""
    cause: str = ""
    at: int = 0

    @model_validator(mode="before")
    @classmethod
    def _sign_deed(cls, facts: dict[str, Any]) -> dict[str, Any]:
        spend = {"spend": facts.pop("spend")} if "spend" in facts else {}
        if deed := facts.get("deed", {}) | spend:
            facts["deed"] = signed_by(facts["cause"], deed, place=str(facts["at"]))
        return facts

    @cached_property
    def key(self) -> str:
        return _key(self.source, self.at)

    @property
    def changes_odds(self) -> bool:
        return any(
            [self.add, self.die, self.advantage, self.disadvantage, self.stat, self.shrugs, self.treat]
        )

    @property
    def title(self) -> str:
        return f"{self.cause}: {self.label}" if self.label else self.cause


class Entry(Data):
    """Whatever has effects while a sheet or the steading holds it."""

    name: str
    about: str
    effects: list[Effect] = []

    @model_validator(mode="before")
    @classmethod
    def _sign_effects(cls, facts: dict[str, Any]) -> dict[str, Any]:
        effects = [signed_by(facts["name"], one, at=at) for at, one in enumerate(facts.get("effects", []))]
        return facts | {"effects": effects}

    @cached_property
    def id(self) -> str:
        return id_of(self.name)


class Move(Entry):
    """moves.toml explains the keys."""

    also: list[str] = []
    stat: str = ""
    xp: bool = True
    hard_in_winter: bool = False
    hard_if: str = ""
    sized: bool = False
    strong: str = ""
    weak: str = ""
    miss: str = "The GM says what happens."
    questions: list[str] = []
    choices: list[str] = []  # listed whatever the outcome


E = TypeVar("E", bound=Entry)


def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / f"{name}.toml").read_text(encoding="utf-8"))


def entries_of(kind: type[E], tables: Mapping[str, dict[str, Any]]) -> dict[str, E]:
    """A file's tables, each headed by its entry's id."""
    found = {key: kind.model_validate(facts) for key, facts in tables.items()}
    if misfiled := [key for key, entry in found.items() if entry.id != key]:
        raise ValueError(f"not headed by the id of its name: {misfiled}")
    return found
