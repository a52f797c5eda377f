"""The names that options autocomplete with. Each takes the turn and the command's other options."""

from collections.abc import Iterable, Mapping

from bot.common import characters, gear
from bot.common.fights.state import Fight
from bot.core.documents import AWAY, MAIN, Character
from bot.core.fields import find_field
from bot.core.game_parts import Fights, Gear, Health, Road, Seasons, Sheets
from bot.core.turn import Turn

Options = Mapping[str, str]


def controlled(turn: Turn, options: Options) -> Iterable[str]:
    """Those whom the actor may act for, their own first."""
    return [who.name for who in turn.own(Character) + turn.in_play(Character) if turn.may_act_for(who)]


def controlled_or_gone(turn: Turn, options: Options) -> Iterable[str]:
    """The same, and then their retired and their dead."""
    return [
        *controlled(turn, options),
        *(who.name for who in turn.campaign.all(Character) if turn.may_act_for(who)),
    ]


def in_play(turn: Turn, options: Options) -> Iterable[str]:
    return [who.name for who in turn.in_play(Character)]


def everyone(turn: Turn, options: Options) -> Iterable[str]:
    return [who.name for who in turn.in_play(Character) + turn.campaign.all(Character)]


def own(turn: Turn, options: Options) -> Iterable[str]:
    return [who.name for who in turn.own(Character)]


def groups(turn: Turn, options: Options) -> Iterable[str]:
    return [group for group in turn.groups() if group != AWAY]


def destinations(turn: Turn, options: Options) -> Iterable[str]:
    """The groups that someone can be moved to."""
    return [MAIN, *turn.groups(), AWAY]


def archetypes(turn: Turn, options: Options) -> Iterable[str]:
    return turn.game.part(Sheets).archetypes(turn)


def seasons(turn: Turn, options: Options) -> Iterable[str]:
    return turn.game.part(Seasons).names(turn)


def places(turn: Turn, options: Options) -> Iterable[str]:
    return turn.game.part(Road).places(turn, turn.group(options.get("group")))


def catalog(turn: Turn, options: Options) -> Iterable[str]:
    return turn.game.part(Gear).catalog(turn)


def carried(turn: Turn, options: Options) -> Iterable[str]:
    return turn.game.part(Gear).carried(turn, _who(turn, options))


def weapons(turn: Turn, options: Options) -> Iterable[str]:
    return turn.game.part(Fights).weapons(turn, _who(turn, options))


def harmable(turn: Turn, options: Options) -> Iterable[str]:
    return [*controlled(turn, options), *turn.campaign.one(Fight).by_label]


def conditions(turn: Turn, options: Options) -> Iterable[str]:
    return turn.game.part(Health).conditions(turn, _who(turn, options))


def members(turn: Turn, options: Options) -> Iterable[str]:
    """Of the follower that the command is about, or else of the one that something is given to."""
    sheets = turn.game.part(Sheets)
    who = turn.any_character(Character, options.get("follower") or options.get("character"))
    if (found := sheets.members(turn, who)) or "to" not in options:
        return found
    return sheets.members(turn, turn.any_character(Character, options["to"]))


def members_of_named(turn: Turn, options: Options) -> Iterable[str]:
    return members(turn, {"follower": options.get("name", "")})


def sheet_fields(turn: Turn, options: Options) -> Iterable[str]:
    return [field.name for field in characters.fields(turn, _who(turn, options), options.get("member"))]


def sheet_values(turn: Turn, options: Options) -> Iterable[str]:
    fields = characters.fields(turn, _who(turn, options), options.get("member"))
    return find_field(fields, options.get("field", "")).values


def item_fields(turn: Turn, options: Options) -> Iterable[str]:
    fields = gear.editable_fields(turn, _who(turn, options), options.get("item", ""))
    return [field.name for field in fields]


def item_values(turn: Turn, options: Options) -> Iterable[str]:
    fields = gear.editable_fields(turn, _who(turn, options), options.get("item", ""))
    return find_field(fields, options.get("field", "")).values


def _who(turn: Turn, options: Options) -> Character:
    return turn.any_character(Character, options.get("character"))
