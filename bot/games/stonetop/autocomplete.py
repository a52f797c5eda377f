"""The names that Stonetop's options autocomplete with."""

from collections.abc import Iterable, Mapping

from bot.core import fields
from bot.core.item_labels import label_of
from bot.core.text import split_list
from bot.core.turn import Turn
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.listed_gear import GEAR, PROVISIONS, is_printed
from bot.games.stonetop.gear.common_gear import common_gear
from bot.games.stonetop.gear.new_items import owned_by
from bot.games.stonetop.moves.any_move import is_orderable, whose_moves
from bot.games.stonetop.moves.registry import own_moves, tables_moves
from bot.games.stonetop.state import Follower, Homebrew, Sheet
from bot.games.stonetop.steading.assets import at_home
from bot.games.stonetop.steading.improvements import commands as improvement_commands
from bot.games.stonetop.steading.steading_sheet import steading_fields
from bot.games.stonetop.steading.trade import takes_a_roll
from bot.games.stonetop.steading_state import MILITIA, Steading

Options = Mapping[str, str]


def _who(turn: Turn, options: Options) -> Sheet:
    return turn.any_character(Sheet, options.get("character"))


def followers(turn: Turn, options: Options) -> Iterable[str]:
    return [who.name for who in turn.in_play(Follower) if turn.may_act_for(who)]


def fitting(turn: Turn, options: Options) -> Iterable[str]:
    return _traits(turn, options, "fits")


def hindering(turn: Turn, options: Options) -> Iterable[str]:
    return _traits(turn, options, "hindered")


def _traits(turn: Turn, options: Options, option: str) -> Iterable[str]:
    """After a comma, each is offered with those that are typed already."""
    follower = turn.any_character(Follower, options.get("follower", ""))
    known = [*follower.tags, *follower.moves, *(tag for member in follower.members for tag in member.tags)]
    typed = split_list(options.get(option, "").rpartition(",")[0])
    return [", ".join([*typed, trait]) for trait in known if trait not in typed]


def moves(turn: Turn, options: Options) -> Iterable[str]:
    """Their own first, since there are more moves than a list has room for."""
    who = whose_moves(turn, options.get("character"))
    own = own_moves(turn, who) if who else {}
    idle = [name for name, move in own.items() if isinstance(move, Feature) and not move.can_be_made]
    tables = [move.name for move in tables_moves(turn)]
    return [*(name for name in own if name not in idle), *tables, *MOVES, *idle]


def orders(turn: Turn, options: Options) -> Iterable[str]:
    own = own_moves(turn, turn.any_character(Follower, options["follower"])) if "follower" in options else {}
    return [*own, *(move.name for move in (*tables_moves(turn), *MOVES.values()) if is_orderable(turn, move))]


def to_have(turn: Turn, options: Options) -> Iterable[str]:
    who = _who(turn, options)
    owned = [label_of(item, owned_by(who)) for item in who.possessions if not item.immobile]
    return [*owned, *common_gear(who, turn.campaign.one(Steading)), *filter(is_printed, GEAR)]


def to_trade(turn: Turn, options: Options) -> Iterable[str]:
    who = _who(turn, options)
    special_gear = [name for name in GEAR if not is_printed(name) and name != PROVISIONS]
    if options.get("selling") != "True":
        return special_gear
    owned = who.gear + who.possessions
    return [*(label_of(item, owned) for item in owned if takes_a_roll(item)), *special_gear]


def assets(turn: Turn, options: Options) -> Iterable[str]:
    there = at_home(turn.campaign.one(Steading))
    return [*there, *(f"{name} ×{count}" for name, count in there.items() if count > 1)]


def steading_field_names(turn: Turn, options: Options) -> Iterable[str]:
    return [field.name for field in steading_fields(turn)]


def steading_values(turn: Turn, options: Options) -> Iterable[str]:
    return fields.find_field(steading_fields(turn), options.get("field", "")).values


def improvements(turn: Turn, options: Options) -> Iterable[str]:
    return improvement_commands.known(turn)


def to_build(turn: Turn, options: Options) -> Iterable[str]:
    steading = turn.campaign.one(Steading)
    known = improvement_commands.known(turn)
    return [name for name, one in known.items() if one.id == MILITIA or not steading.has(one.id)]


def to_lose(turn: Turn, options: Options) -> Iterable[str]:
    return improvement_commands.removable(turn)


def homebrew(turn: Turn, options: Options) -> Iterable[str]:
    return turn.campaign.names(Homebrew)
