"""The parts that a game is made of. The commands that all games share reach its rules through these.

Whoever a rule here is handed has been looked up, and the actor may act for them. Some options of the shared
commands mean nothing in some games: a part lists those in `OPTIONAL`, and a game names in `takes` the ones
that it reads.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, NoReturn, TypeVar

from bot.core.card import Card
from bot.core.dice.notation import Modifier
from bot.core.documents import Character, Counter, Document, Facts
from bot.core.fields import Field
from bot.core.game import Game
from bot.core.harm_result import HarmResult
from bot.core.items import Item
from bot.core.refusal import Refusal
from bot.core.requests import Harm, Healing, Journey, NewCharacter, NewItem, NewSeason, Portion, Strike
from bot.core.shortcuts import GameShortcut
from bot.core.tables.table import Table
from bot.core.text import code
from bot.core.turn import Turn

C = TypeVar("C", bound=Character)


def _absent(turn: Turn, *_: object) -> NoReturn:
    raise Refusal(f"{turn.game.title} has no rule for that. {code('/help')} shows what it has.")


def _nothing(*_: object) -> tuple[()]:
    return ()


def _skip(*_: object) -> None:
    return None


@dataclass(frozen=True, kw_only=True)
class Part:
    OPTIONAL: ClassVar[Mapping[str, Collection[str]]] = {}  # by command
    RULES: ClassVar[Mapping[str, str]] = {}  # the commands that do nothing without one of its fields

    takes: Collection[str] = ()  # each for all its commands, or for one as `item add uses`


@dataclass(frozen=True, kw_only=True)
class Sheets(Part, Generic[C]):
    OPTIONAL = {"character set": ["member"], "character retire": ["member"]}

    create: Callable[[Turn, NewCharacter], Card]
    glance: Callable[[Turn, C], str]  # one line of figures, without the name
    sheet: Callable[[Turn, C], Card] | None = None  # by default, the glance and the notes
    party: Callable[[Turn], Card] | None = None  # by default, everyone's glance
    archetypes: Callable[[Turn], Iterable[str]] = _nothing
    fields: Callable[[Turn, C], Sequence[Field]] = _nothing  # besides the name, notes and status
    # Those that the rules give: each with its maximum now, and its value until it is first changed.
    counters: Callable[[Turn, C], Sequence[Counter]] = _nothing
    members: Callable[[Turn, C], Iterable[str]] = _nothing  # the names, in a group follower
    member_fields: Callable[[Turn, C, str], Sequence[Field]] = _absent
    inherit: Callable[[Turn, C, C], Sequence[str]] = _nothing  # from, to; says what passed
    regroup: Callable[[Turn, C, str], None] = _skip  # called just before someone joins a group
    # Any document in the game's words, for undo to say what it changed. By default, a character's fields.
    facts: Callable[[Turn, Document], Facts] | None = None
    check: Callable[[Turn], None] = _skip  # refuses state that an undo or an import would leave broken


@dataclass(frozen=True)
class EditableLines:
    """The items that `/item edit` was asked about. The shared command splits and restacks them."""

    lines: Sequence[Item]  # on the sheet, alike but for wear, and in the order that an edit reaches them
    fields_of: Callable[[Any], Sequence[Field]]  # an item's fields, to which the command adds its tracks
    in_bulk: bool = False  # money and the like, which is renamed all at once


class EditableFigure(NamedTuple):
    """Something that is typed as an item but is a number on the sheet, such as a mouse's supplies."""

    name: str
    fields: Sequence[Field]


@dataclass(frozen=True, kw_only=True)
class Gear(Part, Generic[C]):
    OPTIONAL = {
        "item add": ["load", "uses", "member"],
        "item use": ["member"],
        "item drop": ["uses", "member"],
        "item give": ["uses", "member"],
    }
    RULES = {f"item {rule}": rule for rule in ("add", "use", "drop", "give")} | {"item edit": "fields"}

    add: Callable[[Turn, C, NewItem], Card] = _absent
    use: Callable[[Turn, C, Portion], Card] = _absent
    drop: Callable[[Turn, C, Portion], Card] = _absent
    give: Callable[[Turn, C, C, Portion], Card] = _absent  # from, to
    # What typed text means to `/item edit`: lines of items, or else an `EditableFigure`.
    fields: Callable[[Turn, C, str], EditableLines | tuple[str, Sequence[Field]]] = _absent
    # The names of the fields that measure wear, such as uses left. An edit of wear reaches only one line.
    wear_fields: Collection[str] = ()
    catalog: Callable[[Turn], Iterable[str]] = _nothing
    carried: Callable[[Turn, C], Iterable[str]] = _nothing
    # The kinds of item whose uses the game's `facts` sum, so that undo does not also tell each line's uses.
    summed_kinds: Collection[str] = ()


@dataclass(frozen=True, kw_only=True)
class Health(Part, Generic[C]):
    OPTIONAL = {"harm": ["piercing", "ignores_armor", "member"], "heal": ["member"]}

    harm: Callable[[Turn, C, Harm], HarmResult] = _absent
    heal: Callable[[Turn, C, Healing], Card] = _absent
    conditions: Callable[[Turn, C], Iterable[str]] = _nothing


@dataclass(frozen=True, kw_only=True)
class Fights(Part, Generic[C]):
    """Every game has foes. This says how its characters deal damage, and what is its own about a fight."""

    OPTIONAL = {"foe add": ["armor"], "foe attack": ["member"], "damage": ["attackers", "mode", "member"]}
    RULES = {"damage": "damage", "fight next": "initiative"}

    damage: Callable[[Turn, C, Strike], Card] = _absent
    weapons: Callable[[Turn, C], Iterable[str]] = _nothing
    # Someone's line on the fight's card: HP, armor, counters and conditions. By default, their glance.
    glance: Callable[[Turn, C], str] | None = None
    hp: str = "HP"  # what a foe's are called
    gang_up: bool = (
        False  # several foes on one target roll their best damage once, +1 for each beyond the first
    )
    initiative: str = ""  # the roll that sets a turn order, if there is one; also a shortcut that makes it
    # Creatures of the game's own that can be foes, by name, and what their joining a fight brings about.
    creatures: Callable[[Turn], Iterable[str]] = _nothing
    enter: Callable[[Turn, str], Sequence[str]] = _nothing


@dataclass(frozen=True, kw_only=True)
class Road(Part):
    """Each rule is given the group."""

    OPTIONAL = {"travel": ["mess_kit", "to", "difficult", "pathfinder", "aided", "upper_hand", "banked"]}
    RULES = {"camp": "camp", "travel": "travel"}

    camp: Callable[[Turn, str], Card] = _absent
    travel: Callable[[Turn, str, Journey], Card] = _absent
    places: Callable[[Turn, str], Iterable[str]] = _nothing  # that it can travel to


@dataclass(frozen=True, kw_only=True)
class Seasons(Part):
    OPTIONAL = {"season": ["character", "mode", "bonus", "adjust"]}
    RULES = {"season": "change"}

    change: Callable[[Turn, NewSeason], Card] = _absent  # only a GM reaches it
    names: Callable[[Turn], Iterable[str]] = _nothing


@dataclass(frozen=True)
class Check:
    """A move or save as a character would roll it now, for `/odds`."""

    title: str
    expression: str  # dice and numbers only, such as `3d6kl2+1`
    outcomes: Sequence[str]  # best first
    outcome: Callable[[int], str]  # of a total
    causes: Sequence[str] = ()
    # 1, 0 or -1, given one more advantage or disadvantage. By default, its dice show what it has already.
    edge_with: Callable[[bool, bool], int] | None = None


@dataclass(frozen=True, kw_only=True)
class Rolls(Part, Generic[C]):
    """For `/roll`, `/odds` and `/table`. Someone with no character is None."""

    under: Callable[[Turn], bool] = lambda turn: False  # so advantage on a d20 keeps the lower
    advantage: str = ""  # its own word for that, which can then be typed after dice
    modifiers: Callable[[Turn, C | None], Mapping[str, Modifier]] = lambda turn, who: {}
    checks: Callable[[Turn, C | None], Mapping[str, Check]] = lambda turn, who: {}
    bands: Mapping[str, float] = field(
        default_factory=dict
    )  # of a 2d6 roll, best first, with each one's least
    starter_tables: Callable[[], Sequence[Table]] = _nothing
    table_aliases: Mapping[str, str] = field(
        default_factory=dict
    )  # starter tables, by their names in the book
    gm_tables: Collection[str] = ()  # by name; these are secret unless the GM says otherwise
    check_table: Callable[[Turn, Table], None] = _skip  # refuses an import that the rules could not read


@dataclass(frozen=True, kw_only=True)
class Guide(Part, Generic[C]):
    """What leads people on: help, the GM's notes and settings, and buttons to the next step."""

    opening: str = ""  # for the card of a new campaign
    # Outside a fight. Only a GM is ever without a character here, and has no need of one.
    next_steps: Callable[[Turn, C | None], Sequence[str]] = _nothing
    urgent: Callable[[Turn, C], Sequence[str]] = _nothing  # for someone who is down; it comes first
    # Moves, items and rulings, explained. Outside a campaign there is no turn.
    topics: Callable[[Turn | None], Mapping[str, str]] = lambda turn: {}
    notes: Callable[[Turn], Card | None] = _skip  # only a GM reaches them
    settings: Callable[[Turn], Sequence[Field]] = _nothing  # for `/game set` and `/game show`
    # All games also have `sheet` and `camp` (given a character's id), `party`, `notes` and `help`.
    shortcuts: Mapping[str, GameShortcut] = field(default_factory=dict)


def lacks(game: Game, command: str) -> bool:
    """Whether a shared command has no rule in a game."""
    parts = (kind for kind in Part.__subclasses__() if command in kind.RULES)
    return any(getattr(game.part(kind), kind.RULES[command]) in (_absent, "") for kind in parts)


def unused_options(game: Game, command: str) -> list[str]:
    """The options of a shared command that mean nothing in a game."""
    return [
        option
        for kind in Part.__subclasses__()
        for option in kind.OPTIONAL.get(command, ())
        if {option, f"{command} {option}"}.isdisjoint(game.part(kind).takes)
    ]
