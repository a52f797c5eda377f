"""The names that commands' options autocomplete with.

Each function is a `Suggester`: it takes the turn, and the command's other options as filled in so far.
"""

from collections.abc import Iterable, Mapping

from bot.common import characters, gear
from bot.common.fights.state import Fight
from bot.core.documents import AWAY, MAIN, Character
from bot.core.fields import Field, find_field
from bot.core.game_parts import Fights, Gear, Health, Road, Seasons, Sheets
from bot.core.turn import Turn

Options = Mapping[str, str]


def controlled(turn: Turn, options: Options) -> Iterable[str]:
    """The characters in play whom the actor may act for, with the actor's own characters first."""
    own_first = turn.own(Character) + turn.in_play(Character)
    return [character.name for character in own_first if turn.may_act_for(character)]


def controlled_or_gone(turn: Turn, options: Options) -> Iterable[str]:
    """Every character whom the actor may act for, with the retired and the dead last."""
    in_play_or_not = [character for character in turn.campaign.all(Character) if turn.may_act_for(character)]
    return [*controlled(turn, options), *(character.name for character in in_play_or_not)]


def in_play(turn: Turn, options: Options) -> Iterable[str]:
    """Every character and follower in play."""
    return [character.name for character in turn.in_play(Character)]


def everyone(turn: Turn, options: Options) -> Iterable[str]:
    """Every sheet in the campaign, with the retired and the dead last."""
    return [character.name for character in turn.in_play(Character) + turn.campaign.all(Character)]


def own(turn: Turn, options: Options) -> Iterable[str]:
    """The actor's own characters in play."""
    return [character.name for character in turn.own(Character)]


def groups(turn: Turn, options: Options) -> Iterable[str]:
    """The groups that a party command can act on."""
    return [group for group in turn.groups() if group != AWAY]


def destinations(turn: Turn, options: Options) -> Iterable[str]:
    """The groups that a character can be moved to."""
    return [MAIN, *turn.groups(), AWAY]


def archetypes(turn: Turn, options: Options) -> Iterable[str]:
    """The game's playbooks, or whatever else a new character is made from."""
    return turn.game.part(Sheets).archetypes(turn)


def seasons(turn: Turn, options: Options) -> Iterable[str]:
    """The game's seasons."""
    return turn.game.part(Seasons).names(turn)


def places(turn: Turn, options: Options) -> Iterable[str]:
    """The places that the chosen group can travel to."""
    return turn.game.part(Road).places(turn, turn.group(options.get("group")))


def catalog(turn: Turn, options: Options) -> Iterable[str]:
    """The gear that the game lists."""
    return turn.game.part(Gear).catalog(turn)


def carried(turn: Turn, options: Options) -> Iterable[str]:
    """The items that the chosen character carries."""
    return turn.game.part(Gear).carried(turn, _chosen_character(turn, options))


def receivers(turn: Turn, options: Options) -> Iterable[str]:
    """Everyone in play, and any store that the chosen character can reach."""
    receiver_names = list(in_play(turn, options))
    if options.get("character") or turn.own(Character):
        receiver_names += turn.game.part(Gear).stores_at_hand(turn, _chosen_character(turn, options))
    return receiver_names


def stored(turn: Turn, options: Options) -> Iterable[str]:
    """The goods in the store where the chosen character stands."""
    return turn.game.part(Gear).stored(turn, _chosen_character(turn, options))


def weapons(turn: Turn, options: Options) -> Iterable[str]:
    """The chosen character's weapons."""
    return turn.game.part(Fights).weapons(turn, _chosen_character(turn, options))


def harmable(turn: Turn, options: Options) -> Iterable[str]:
    """The characters whom the actor may act for, and then the foes in the fight."""
    return [*controlled(turn, options), *turn.campaign.one(Fight).by_label]


def conditions(turn: Turn, options: Options) -> Iterable[str]:
    """The conditions that the game suggests for the chosen character."""
    return turn.game.part(Health).conditions(turn, _chosen_character(turn, options))


def healable_stats(turn: Turn, options: Options) -> Iterable[str]:
    """The chosen character's stats that `/heal` can restore."""
    return turn.game.part(Health).stats(turn, _chosen_character(turn, options))


def members(turn: Turn, options: Options) -> Iterable[str]:
    """The members of the group follower that the command is about, or that an item is being given to."""
    sheets = turn.game.part(Sheets)
    subject = turn.any_character(Character, options.get("follower") or options.get("character"))
    member_names = sheets.members(turn, subject)
    if not member_names and "to" in options:
        return sheets.members(turn, turn.any_character(Character, options["to"]))
    return member_names


def members_of_named(turn: Turn, options: Options) -> Iterable[str]:
    """The members of the group follower in the command's `name` option."""
    return members(turn, {"follower": options.get("name", "")})


def sheet_fields(turn: Turn, options: Options) -> Iterable[str]:
    """The fields that `/character set` can correct on the chosen sheet."""
    return [field.name for field in _fields_of_sheet(turn, options)]


def sheet_values(turn: Turn, options: Options) -> Iterable[str]:
    """The values for the chosen field of a sheet."""
    return find_field(_fields_of_sheet(turn, options), options.get("field", "")).values


def item_fields(turn: Turn, options: Options) -> Iterable[str]:
    """The fields that `/item edit` can correct on the chosen item."""
    return [field.name for field in _fields_of_item(turn, options)]


def item_values(turn: Turn, options: Options) -> Iterable[str]:
    """The values for the chosen field of an item."""
    return find_field(_fields_of_item(turn, options), options.get("field", "")).values


def _chosen_character(turn: Turn, options: Options) -> Character:
    """The character in the command's `character` option, or else the actor's active character."""
    return turn.any_character(Character, options.get("character"))


def _fields_of_sheet(turn: Turn, options: Options) -> Iterable[Field]:
    return characters.fields(turn, _chosen_character(turn, options), options.get("member"))


def _fields_of_item(turn: Turn, options: Options) -> Iterable[Field]:
    return gear.editable_fields(turn, _chosen_character(turn, options), options.get("item", ""))
