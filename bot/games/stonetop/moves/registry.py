"""The one place where a move is looked up, whichever book it is from."""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from functools import cache

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.text import code, tidy
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters.playbooks.companions import is_animal_companion
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.content.entries import Move, id_of
from bot.games.stonetop.content.improvement import improvement_of, improvements
from bot.games.stonetop.content.playbook import listable_options, makeable, on_sheets
from bot.games.stonetop.state import Follower, Homebrew, Sheet
from bot.games.stonetop.steading_state import Steading

LOYAL = "loyal-to-the-end"


@cache
def _printed() -> dict[str, Move]:
    given = [move for one in improvements().values() for move in one.moves]
    return {move.id: move for move in (*MOVES.values(), *given)}


def printed_as(name: str) -> Move | None:
    return _called(name, _printed().values())


def _called(typed: str, moves: Iterable[Move]) -> Move | None:
    return next(
        (one for one in moves if any(names.same(typed, name) for name in (one.name, *one.also))), None
    )


def as_move(own: Homebrew) -> Move:
    outcomes = {key: getattr(own, key) or "The GM says what happens." for key in ("strong", "weak", "miss")}
    return Move(name=own.name, about=own.about, stat=own.stat, xp=own.xp, choices=own.options, **outcomes)


def tables_moves(turn: Turn) -> list[Move]:
    """What anyone here can make besides the basic moves: the improvements', and the table's own."""
    built = map(improvement_of, turn.campaign.one(Steading).improvements)
    return [*(move for one in built for move in one.moves), *map(as_move, turn.campaign.all(Homebrew))]


def known(turn: Turn) -> Mapping[str, Move]:
    """By id: every move that is anyone's to make."""
    return ChainMap(_printed(), {id_of(own.name): as_move(own) for own in turn.campaign.all(Homebrew)})


def move_called(turn: Turn, name: str) -> Move:
    """One that is known, or else a move from someone's sheet, of which we have only the name."""
    see = "See what the move says."
    return known(turn).get(id_of(name)) or Move(
        name=name, about="Which stat does it roll?", stat="any", strong=see, weak=see, miss=see
    )


def own_moves(turn: Turn, who: Sheet) -> dict[str, Move]:
    """By name. The table's own version of a move comes before the book's."""
    if isinstance(who, Follower):
        theirs = [makeable()[LOYAL]] if is_animal_companion(turn, who) else []
        theirs += [entry for entry in features.held(who) if entry is makeable().get(entry.id)]
    else:
        theirs = [one for one in features.held(who) if one is makeable().get(one.id)]
    books = {one.id: one for one in theirs if one.id not in known(turn)}
    listed = [books.get(id_of(name)) or move_called(turn, name) for name in who.moves]
    return {move.name: move for move in (*listed, *books.values())}


def find_move(turn: Turn, typed: str, who: Sheet | None, *, one_off: bool = False) -> Move:
    """A move that anyone can make, or one of a sheet's own. With `one_off`, any new name will do."""
    anyones, own = [*MOVES.values(), *tables_moves(turn)], own_moves(turn, who) if who else {}
    if found := _called(typed, [*anyones, *own.values()]):
        return found
    listed = {move.name: move for move in anyones} | own
    if not names.matches(typed, listed):
        theirs = on_sheets().get(id_of(typed)) or listable_options().get(id_of(typed))
        if who and not who.follower and theirs and not one_off:
            raise Refusal(
                f"{theirs.name} is not on {who.name}'s sheet. {code('/help')} explains it, "
                f"and {code('/character set')} adds it, as {code(f'+{theirs.name}')}."
            )
        if one_off and not names.near(typed, listed):
            return move_called(turn, tidy(typed, "A move's name"))
    return names.resolve(typed, listed, "move")
