"""The parts that a game is made of. The commands that all games share reach a game's rules through its parts.

Each field of a part is a rule or a setting that a game may fill in. Before a shared command calls a rule with
a character, the command has looked the character up and has checked that the actor may act for them.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NoReturn, TypeVar

from bot.core.belongings import GroupMember, Inventory
from bot.core.card import Card, Row
from bot.core.dice.notation import Modifier
from bot.core.documents import Character, Counter, Document, Facts
from bot.core.fields import Field
from bot.core.game import Game
from bot.core.harm_result import HarmResult
from bot.core.items import Item
from bot.core.listed_move import ListedMove
from bot.core.printed_sheet import PrintedSheet
from bot.core.refusal import Refusal
from bot.core.requests import Harm, Healing, Journey, NewCharacter, NewItem, NewSeason, Portion, Strike
from bot.core.shortcuts import GameShortcut
from bot.core.tables.table import Table
from bot.core.text import code
from bot.core.turn import Turn

C = TypeVar("C", bound=Character)  # the game's own class of sheet


# The defaults for the rules that a game leaves out


def _no_such_rule(turn: Turn, *_: object) -> NoReturn:
    raise Refusal(f"{turn.game.title} has no rule for that. {code('/help')} shows what it has.")


def _one_head(*_: object) -> int:
    return 1


def _empty_list(*_: object) -> list[Any]:
    return []


def _empty_dict(*_: object) -> dict[str, Any]:
    return {}


def _do_nothing(*_: object) -> None:
    return None


@dataclass(frozen=True, kw_only=True)
class Part:
    """The base of every part. A part says which shared commands and options mean anything in a game."""

    # For each shared command, the options that only some games read.
    OPTIONS_BY_COMMAND: ClassVar[Mapping[str, Collection[str]]] = {}
    # For each shared command that a game can lack, the field of the part that the command needs.
    FIELD_BY_COMMAND: ClassVar[Mapping[str, str]] = {}

    # The options in `OPTIONS_BY_COMMAND` that this game reads. `uses` means that option in every command,
    # and `item add uses` means that option in one command.
    takes: Collection[str] = ()

    def takes_option(self, command: str, option: str) -> bool:
        return option in self.takes or f"{command} {option}" in self.takes


# Adds an amount to a counter, and returns the cards of any choices that the gain opens.
GainRule = Callable[[int], list[Card]]


@dataclass(frozen=True, kw_only=True)
class Sheets(Part, Generic[C]):
    """Making, showing and correcting characters. This is the only part that every game must have."""

    OPTIONS_BY_COMMAND = {"character set": ["member"], "character retire": ["member"]}

    create: Callable[[Turn, NewCharacter], Card]
    # One line of a character's figures, without the name.
    glance: Callable[[Turn, C], str]
    # The card of `/sheet`. By default, the card has the character's glance and notes.
    sheet: Callable[[Turn, C], Card] | None = None
    # What the sheet's Moves button lists: at least one move. With None, the sheet has no such button.
    moves: Callable[[Turn, C], Sequence[ListedMove]] | None = None
    # The whole sheet, for the PDF behind the Download button. With None, the sheet has no such button.
    printed: Callable[[Turn, C], PrintedSheet] | None = None
    # The card of `/party`. By default, the card has every character's glance.
    party: Callable[[Turn], Card] | None = None
    # The playbooks, callings or classes that `/character create` suggests.
    archetypes: Callable[[Turn], Iterable[str]] = _empty_list
    # The values that `/character set` corrects, besides the name, notes and status.
    fields: Callable[[Turn, C], Sequence[Field]] = _empty_list
    # The figures on a sheet that no field corrects, such as Load. A counter cannot take such a name.
    derived_figures: Collection[str] = ()
    # The counters that the rules give a character, each with its present maximum and its starting value.
    counters: Callable[[Turn, C], Sequence[Counter]] = _empty_list
    # The game's own rule for adding to the named counter, if the counter does not simply stop at its maximum.
    gain_rule: Callable[[Turn, C, str], GainRule | None] = _do_nothing
    # What the `member` option can be for a group follower. Empty for anybody who is not a group.
    members: Callable[[Turn, C], Iterable[str]] = _empty_list
    # The values that `/character set` corrects on the named member of a group follower.
    member_fields: Callable[[Turn, C, str], Sequence[Field]] = _no_such_rule
    # Pass the first character's belongings to the second character, and return lines that say what passed.
    inherit: Callable[[Turn, C, C], Sequence[str]] = _empty_list
    # Called when a character has died. Returns lines for the card, such as an epitaph.
    bury: Callable[[Turn, C], Sequence[str]] = _empty_list
    # Called just before a character joins the named group of the party.
    regroup: Callable[[Turn, C, str], None] = _do_nothing
    # Lines for the card of `/party`, if a character is about to join the named group from somewhere else.
    regroup_warnings: Callable[[Turn, C, str], Sequence[str]] = _empty_list
    # What the person or place with this name is to the characters, as phrases for the card of its note.
    ties: Callable[[Turn, str], Sequence[str]] = _empty_list
    # Any of the game's documents in the game's words, so that undo can say what it changed. By default, a
    # character is described by its `fields`.
    facts: Callable[[Turn, Document], Facts] | None = None
    # Refuse if the campaign breaks the game's rules. Called after an undo and after an import.
    check: Callable[[Turn], None] = _do_nothing


@dataclass(frozen=True)
class EditableLines:
    """The items that `/item edit` was asked about. The shared command splits and restacks their lines."""

    # Lines of the sheet that differ at most in wear, in the order in which an edit reaches them.
    lines: Sequence[Item]
    # The fields of one item. The command adds the fields of the item's tracks.
    fields_of: Callable[[Any], Sequence[Field]]
    # Whether the items are money or the like, so that a new name goes to the whole stack and not to one item.
    in_bulk: bool = False


@dataclass(frozen=True)
class EditableFigure:
    """Something that is typed as an item but is a number on the sheet, such as a mouse's supplies."""

    name: str
    fields: Sequence[Field]


@dataclass(frozen=True, kw_only=True)
class Gear(Part, Generic[C]):
    """`/inventory` and the `/item` commands."""

    OPTIONS_BY_COMMAND = {
        "item add": ["load", "uses", "member"],
        "item use": ["member"],
        "item drop": ["uses", "member"],
        "item give": ["uses", "member"],
        "inventory": ["member"],
    }
    FIELD_BY_COMMAND = {
        "item add": "add",
        "item use": "use",
        "item drop": "drop",
        "item give": "give",
        "item take": "take_from_store",
        "item edit": "fields",
        "inventory": "inventory",
    }

    add: Callable[[Turn, C, NewItem], Card] = _no_such_rule
    use: Callable[[Turn, C, Portion], Card] = _no_such_rule
    drop: Callable[[Turn, C, Portion], Card] = _no_such_rule
    # The first character gives, and the second character receives.
    give: Callable[[Turn, C, C, Portion], Card] = _no_such_rule
    # Whatever may be typed for a store, which is a place where goods can be left.
    store_names: Callable[[Turn], Iterable[str]] = _empty_list
    # The names of the stores that a character can reach, which `/item give` suggests.
    stores_at_hand: Callable[[Turn, C], Iterable[str]] = _empty_list
    # The labels of the goods that a character can take out of a store, which `/item take` suggests.
    stored: Callable[[Turn, C], Iterable[str]] = _empty_list
    # `/item give` to one of the `store_names`.
    leave_in_store: Callable[[Turn, C, str, Portion], Card] = _no_such_rule
    take_from_store: Callable[[Turn, C, Portion], Card] = _no_such_rule
    # Look up the item that `/item edit` was asked about, and return what can be edited.
    fields: Callable[[Turn, C, Portion], EditableLines | EditableFigure] = _no_such_rule
    # All that a character has or, given a member's number, all that one member of a group follower has.
    inventory: Callable[[Turn, C, str | None], Inventory] = _no_such_rule
    # The members of a group follower. Empty for anybody who is not a group.
    members: Callable[[Turn, C], Sequence[GroupMember]] = _empty_list
    # The number of the member whom the `member` option means. Empty if the option means the whole group.
    member_number: Callable[[Turn, C, str], str] = _no_such_rule
    # The names of the fields that measure wear, such as uses left. An edit of wear reaches only one line.
    wear_fields: Collection[str] = ()
    # The names of the listed gear, which `/item add` suggests.
    catalog: Callable[[Turn], Iterable[str]] = _empty_list
    # The labels of a character's items, which the other `/item` commands suggest.
    carried: Callable[[Turn, C], Iterable[str]] = _empty_list
    # The kinds of item, such as food, whose uses are given as one total in `Sheets.facts`. Undo reports the
    # change in that total, and does not also report the uses of each line.
    summed_kinds: Collection[str] = ()


@dataclass(frozen=True, kw_only=True)
class Health(Part, Generic[C]):
    """Harming and healing a character. `/foe attack` uses the same rule as `/harm`."""

    OPTIONS_BY_COMMAND = {"harm": ["piercing", "ignores_armor", "member"], "heal": ["member", "stat"]}

    harm: Callable[[Turn, C, Harm], HarmResult] = _no_such_rule
    heal: Callable[[Turn, C, Healing], Card] = _no_such_rule
    # The conditions to suggest for a character.
    conditions: Callable[[Turn, C], Iterable[str]] = _empty_list
    # The stats that `/heal` suggests for a character.
    stats: Callable[[Turn, C], Iterable[str]] = _empty_list


@dataclass(frozen=True, kw_only=True)
class Fights(Part, Generic[C]):
    """How a game's characters deal damage, and how its fights differ. Every game has foes without this."""

    OPTIONS_BY_COMMAND = {
        "foe add": ["armor"],
        "foe attack": ["member", "as_group"],
        "damage": ["attackers", "mode", "member"],
    }
    FIELD_BY_COMMAND = {"damage": "damage", "fight next": "initiative"}

    damage: Callable[[Turn, C, Strike], Card] = _no_such_rule
    # The labels of a character's weapons, which `/damage` suggests.
    weapons: Callable[[Turn, C], Iterable[str]] = _empty_list
    # A character's line on the fight's card: HP, armor, counters and conditions. By default, `Sheets.glance`.
    glance: Callable[[Turn, C], str] | None = None
    # The game's word for hit points.
    hp: str = "HP"
    # Whether several foes on one target roll their best damage once, with +1 for each foe after the first.
    gang_up: bool = False
    # Whether blows land at the same time, so that a foe that is down can still be named alone to attack.
    fallen_can_strike: bool = False
    # How many targets a character is for foes, given the `member` option. A group is several targets.
    heads_hit: Callable[[Turn, C, str | None], int] = _one_head
    # The names of a group follower's members, by number. Empty for anybody who is not a group.
    members: Callable[[Turn, C], Mapping[str, str]] = _empty_dict
    # The private panel behind the Attack button. By default, the panel rolls the `damage` of a weapon.
    open_attack_panel: Callable[[Turn], Card] | None = None
    # The name of the roll that sets a turn order. A game with such a roll has an `initiative` shortcut.
    initiative: str = ""
    # The names of the game's own creatures, which `/foe add` suggests.
    creatures: Callable[[Turn], Iterable[str]] = _empty_list
    # Called when foes of the named kind join a fight. Returns lines that say what their joining brings about.
    enter: Callable[[Turn, str], Sequence[str]] = _empty_list


@dataclass(frozen=True, kw_only=True)
class Road(Part):
    """`/camp` and `/travel`. Each rule is given the name of a group of the party."""

    OPTIONS_BY_COMMAND = {
        "travel": ["mess_kit", "to", "difficult", "pathfinder", "aided", "upper_hand", "banked"]
    }
    FIELD_BY_COMMAND = {"camp": "camp", "travel": "travel"}

    camp: Callable[[Turn, str], Card] = _no_such_rule
    travel: Callable[[Turn, str, Journey], Card] = _no_such_rule
    # The places that the group can travel to.
    places: Callable[[Turn, str], Iterable[str]] = _empty_list


@dataclass(frozen=True, kw_only=True)
class Seasons(Part):
    """`/season`."""

    OPTIONS_BY_COMMAND = {"season": ["character", "mode", "bonus", "adjust"]}
    FIELD_BY_COMMAND = {"season": "change"}

    # Turn the season. The command has checked that the actor is a GM.
    change: Callable[[Turn, NewSeason], Card] = _no_such_rule
    # The names of the seasons.
    names: Callable[[Turn], Iterable[str]] = _empty_list


@dataclass(frozen=True)
class Check:
    """A move or save as a character would roll it now, for `/odds`."""

    title: str
    expression: str  # dice and numbers only, such as `3d6kl2+1`
    outcomes: Sequence[str]  # best first
    outcome: Callable[[int], str]  # gives the outcome that a total comes to
    causes: Sequence[str] = ()  # the reasons for the expression's bonuses and extra dice
    # Is told whether an advantage is added, and whether a disadvantage is added. Returns 1 if the roll then
    # has advantage, -1 if it has disadvantage, and otherwise 0. By default, this is read from the dice.
    edge_with: Callable[[bool, bool], int] | None = None


@dataclass(frozen=True, kw_only=True)
class Rolls(Part, Generic[C]):
    """What a game adds to `/roll`, `/odds` and `/table`. The character is None for an actor who has none."""

    # Whether low rolls are good, so that advantage on a d20 keeps the lower die.
    under: Callable[[Turn], bool] = lambda turn: False
    # The game's own word for advantage, which can then be typed after dice.
    advantage: str = ""
    # The values that dice can name, such as the WIS of `2d6+WIS`.
    modifiers: Callable[[Turn, C | None], Mapping[str, Modifier]] = _empty_dict
    # The moves or saves that `/odds` knows, by name.
    checks: Callable[[Turn, C | None], Mapping[str, Check]] = _empty_dict
    # The outcomes of a 2d6 roll, best first, each with the lowest total that gives the outcome.
    bands: Mapping[str, float] = field(default_factory=dict)
    # The tables that a campaign has until its GM imports tables of the same names.
    starter_tables: Callable[[], Sequence[Table]] = _empty_list
    # The names of starter tables, by the names that the rulebook gives those tables.
    table_aliases: Mapping[str, str] = field(default_factory=dict)
    # The names of the tables that are secret unless the GM says otherwise.
    gm_tables: Collection[str] = ()
    # Refuse an imported table that the game's rules could not read.
    check_table: Callable[[Turn, Table], None] = _do_nothing


@dataclass(frozen=True, kw_only=True)
class Guide(Part, Generic[C]):
    """What leads people on: help, the GM's notes, screen and settings, and buttons to the next step."""

    # A line for the card of a new campaign.
    opening: str = ""
    # What `/help` suggests outside a fight, most pressing first, as only the first few steps are shown.
    # The character is None only for a GM who has no character.
    next_steps: Callable[[Turn, C | None], Sequence[str]] = _empty_list
    # What `/help` suggests before anything else, for a character who is down.
    urgent: Callable[[Turn, C], Sequence[str]] = _empty_list
    # Explanations of moves, items and rulings, by name. The turn is None outside a campaign.
    topics: Callable[[Turn | None], Mapping[str, str]] = _empty_dict
    # The card of the GM's notes, or None if there is nothing to tell. Only a GM reaches this rule.
    notes: Callable[[Turn], Card | None] = _do_nothing
    # The game's own lines and buttons for `/gm`, such as its threats. Only a GM reaches this rule.
    screen_rows: Callable[[Turn], Sequence[Row]] = _empty_list
    # The names of the topics that the screen of `/gm` offers in its menu.
    reference_topics: Callable[[], Sequence[str]] = _empty_list
    # The names of what the game keeps from the players, such as its threats. A GM is asked before a new note
    # or clock with a similar name is posted. Only a GM reaches this rule.
    secret_names: Callable[[Turn], Sequence[str]] = _empty_list
    # The game's own values for `/game set` and `/game show`.
    settings: Callable[[Turn], Sequence[Field]] = _empty_list
    # The game's own shortcuts, by name. Every game also has the shortcuts `party`, `notes` and `help`, and
    # `sheet`, `inventory` and `camp`, whose argument is a character's id.
    shortcuts: Mapping[str, GameShortcut] = field(default_factory=dict)


def lacks(game: Game, command: str) -> bool:
    """Whether a game has no rule for a shared command."""
    for part_class in Part.__subclasses__():
        if command in part_class.FIELD_BY_COMMAND:
            rule = getattr(game.part(part_class), part_class.FIELD_BY_COMMAND[command])
            # `Fights.initiative` is a name and not a function, so a game without initiative leaves it empty.
            return rule is _no_such_rule or rule == ""
    return False


def unused_options(game: Game, command: str) -> list[str]:
    """The options of a shared command that mean nothing in a game."""
    unused = []
    for part_class in Part.__subclasses__():
        for option in part_class.OPTIONS_BY_COMMAND.get(command, ()):
            if not game.part(part_class).takes_option(command, option):
                unused.append(option)
    return unused
