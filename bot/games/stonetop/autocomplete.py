"""The names that Stonetop's options autocomplete with."""

from collections.abc import Iterable, Mapping

from bot.core import fields
from bot.core.item_labels import label_of
from bot.core.text import split_list
from bot.core.turn import Turn
from bot.games.stonetop.characters.creature_followers import suggested_creatures
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.listed_gear import GEAR, PROVISIONS, is_printed
from bot.games.stonetop.gear.common_gear import common_gear
from bot.games.stonetop.gear.new_items import owned_by
from bot.games.stonetop.moves.any_move import is_orderable, whose_moves
from bot.games.stonetop.moves.registry import campaign_moves, own_moves
from bot.games.stonetop.state import Follower, Homebrew, Sheet
from bot.games.stonetop.steading.assets import at_home
from bot.games.stonetop.steading.improvements import commands as improvement_commands
from bot.games.stonetop.steading.steading_sheet import steading_fields
from bot.games.stonetop.steading.trade import takes_a_roll
from bot.games.stonetop.steading_state import MILITIA, Steading

Options = Mapping[str, str]  # what has been typed so far into each option of the command


def _character(turn: Turn, options: Options) -> Sheet:
    return turn.any_character(Sheet, options.get("character"))


def followers(turn: Turn, options: Options) -> Iterable[str]:
    """The followers that the actor may act for."""
    return [follower.name for follower in turn.in_play(Follower) if turn.may_act_for(follower)]


def fitting(turn: Turn, options: Options) -> Iterable[str]:
    """A follower's tags and moves, for the `fits` option of `/order`."""
    return _follower_traits(turn, options, "fits")


def hindering(turn: Turn, options: Options) -> Iterable[str]:
    """A follower's tags and moves, for the `hindered` option of `/order`."""
    return _follower_traits(turn, options, "hindered")


def _follower_traits(turn: Turn, options: Options, option_name: str) -> Iterable[str]:
    """The option takes a list, so each suggestion repeats the traits that come before the last comma."""
    follower = turn.any_character(Follower, options.get("follower", ""))
    traits = [*follower.tags, *follower.moves]
    for member in follower.members:
        traits += member.tags

    before_last_comma = options.get(option_name, "").rpartition(",")[0]
    typed_traits = split_list(before_last_comma)
    return [", ".join([*typed_traits, trait]) for trait in traits if trait not in typed_traits]


def moves(turn: Turn, options: Options) -> Iterable[str]:
    """The moves for `/move`. The list has no room for every move, so the character's own come first.

    A playbook's move that has no roll and no button comes last.
    """
    who = whose_moves(turn, options.get("character"))
    playable_moves = []
    passive_moves = []
    if who:
        for name, move in own_moves(turn, who).items():
            if isinstance(move, Feature) and not move.can_be_made:
                passive_moves.append(name)
            else:
                playable_moves.append(name)
    campaigns_own = [move.name for move in campaign_moves(turn)]
    return [*playable_moves, *campaigns_own, *MOVES, *passive_moves]


def orders(turn: Turn, options: Options) -> Iterable[str]:
    """The moves for `/order`: the follower's own, and then the moves that any follower can make."""
    move_names: list[str] = []
    if "follower" in options:
        move_names += own_moves(turn, turn.any_character(Follower, options["follower"]))
    for move in (*campaign_moves(turn), *MOVES.values()):
        if is_orderable(turn, move):
            move_names.append(move.name)
    return move_names


def to_have(turn: Turn, options: Options) -> Iterable[str]:
    """The items for `/have`: the character's possessions, common gear, and the Inventory insert's gear."""
    who = _character(turn, options)
    possessions = [label_of(item, owned_by(who)) for item in who.possessions if not item.immobile]
    printed_gear = [name for name in GEAR if is_printed(name)]
    return [*possessions, *common_gear(who, turn.campaign.one(Steading)), *printed_gear]


def recruits(turn: Turn, options: Options) -> Iterable[str]:
    """The creatures that `/follower add` knows by name."""
    return suggested_creatures(turn)


def to_trade(turn: Turn, options: Options) -> Iterable[str]:
    """The items for `/trade`: the special gear, and before it a seller's own items."""
    who = _character(turn, options)
    special_gear = [name for name in GEAR if not is_printed(name) and name != PROVISIONS]
    is_selling = options.get("selling") == "True"  # every option arrives as text
    if not is_selling:
        return [*special_gear, *suggested_creatures(turn)]
    owned = who.gear + who.possessions
    for_sale = [label_of(item, owned) for item in owned if takes_a_roll(item)]
    return [*for_sale, *special_gear]


def assets(turn: Turn, options: Options) -> Iterable[str]:
    """The steading's assets that are not on loan: first one of each, and then all of each."""
    counts = at_home(turn.campaign.one(Steading))
    all_of_each = [f"{name} ×{count}" for name, count in counts.items() if count > 1]
    return [*counts, *all_of_each]


def steading_field_names(turn: Turn, options: Options) -> Iterable[str]:
    return [field.name for field in steading_fields(turn)]


def steading_values(turn: Turn, options: Options) -> Iterable[str]:
    return fields.find_field(steading_fields(turn), options.get("field", "")).values


def improvements(turn: Turn, options: Options) -> Iterable[str]:
    return improvement_commands.known(turn)


def to_build(turn: Turn, options: Options) -> Iterable[str]:
    """The improvements that the steading lacks, and the militia, which can always learn another tactic."""
    steading = turn.campaign.one(Steading)
    buildable = []
    for name, improvement in improvement_commands.known(turn).items():
        if improvement.id == MILITIA or not steading.has(improvement.id):
            buildable.append(name)
    return buildable


def to_lose(turn: Turn, options: Options) -> Iterable[str]:
    return improvement_commands.removable(turn)


def homebrew(turn: Turn, options: Options) -> Iterable[str]:
    return turn.campaign.names(Homebrew)
