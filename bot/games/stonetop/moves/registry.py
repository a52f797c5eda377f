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
from bot.games.stonetop.content.arcanum import ArcanumEntry, FollowersEntry
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.content.entries import Move, id_of
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.improvement import improvement_of, improvements
from bot.games.stonetop.content.insert import InsertEntry
from bot.games.stonetop.content.playbook import listable_options, makeable, on_sheets
from bot.games.stonetop.held_arcana import unlocked_own_moves
from bot.games.stonetop.state import Follower, Homebrew, Sheet
from bot.games.stonetop.steading_state import Steading

LOYAL = "loyal-to-the-end"  # the move that every animal companion has

_UNWRITTEN_OUTCOME = "The GM says what happens."


@cache
def _printed_moves() -> dict[str, Move]:
    """The book's basic moves and the moves that its improvements give, by id."""
    moves = list(MOVES.values())
    for improvement in improvements().values():
        moves += improvement.moves
    return {move.id: move for move in moves}


def printed_as(name: str) -> Move | None:
    """The basic move or improvement's move that has this whole name, if the book has such a move."""
    return _with_whole_name(name, _printed_moves().values())


def _with_whole_name(typed: str, moves: Iterable[Move]) -> Move | None:
    """The first of the moves whose name, or one of whose other names, is typed in full."""
    for move in moves:
        if any(names.same(typed, name) for name in (move.name, *move.also)):
            return move
    return None


def as_move(homebrew: Homebrew) -> Move:
    """A homebrew move in the shape that the book's moves have."""
    return Move(
        name=homebrew.name,
        about=homebrew.about,
        stat=homebrew.stat,
        xp=homebrew.xp,
        strong=homebrew.strong or _UNWRITTEN_OUTCOME,
        weak=homebrew.weak or _UNWRITTEN_OUTCOME,
        miss=homebrew.miss or _UNWRITTEN_OUTCOME,
        choices=homebrew.options,
    )


def _homebrew_moves(turn: Turn) -> list[Move]:
    return [as_move(homebrew) for homebrew in turn.campaign.all(Homebrew)]


def campaign_moves(turn: Turn) -> list[Move]:
    """The moves that this campaign adds for everyone: its improvements' moves, and its homebrew moves."""
    moves: list[Move] = []
    for built in turn.campaign.one(Steading).improvements:
        moves += improvement_of(built).moves
    return moves + _homebrew_moves(turn)


def known(turn: Turn) -> Mapping[str, Move]:
    """Every move that belongs to no playbook, by id."""
    homebrew_by_id = {move.id: move for move in (*unlocked_own_moves(turn), *_homebrew_moves(turn))}
    return ChainMap(_printed_moves(), homebrew_by_id)


def move_called(turn: Turn, name: str) -> Move:
    """The known move of this name. For an unknown name, a move that rolls any stat stands in."""
    move = known(turn).get(id_of(name))
    if move:
        return move
    outcome = "See what the move says."
    return Move(
        name=name, about="Which stat does it roll?", stat="any", strong=outcome, weak=outcome, miss=outcome
    )


def own_moves(turn: Turn, who: Sheet) -> dict[str, Move]:
    """The moves that a sheet lists, and then the sheet's other entries that `/move` can show, by name.

    A homebrew move takes the place of a playbook's move of the same name.
    """
    entries = [entry for entry in features.held(who) if _is_shown_as_a_move(entry)]
    if isinstance(who, Follower) and is_animal_companion(turn, who):
        entries.insert(0, makeable()[LOYAL])
    known_moves = known(turn)
    entries_by_id = {entry.id: entry for entry in entries if entry.id not in known_moves}

    moves: list[Move] = []
    for name in who.moves:
        if id_of(name) in entries_by_id:
            moves.append(entries_by_id[id_of(name)])
        else:
            moves.append(move_called(turn, name))
    moves += entries_by_id.values()
    moves += unlocked_own_moves(turn, who)
    return {move.name: move for move in moves}


def _is_shown_as_a_move(entry: Feature) -> bool:
    if isinstance(entry, ArcanumEntry | InsertEntry):
        return not isinstance(entry, FollowersEntry)
    # The id alone will not do: the animal companion's option Predator has the id of the move Predator.
    return entry is makeable().get(entry.id)


def find_move(turn: Turn, typed: str, who: Sheet | None, *, one_off: bool = False) -> Move:
    """The move that typed text means, among the moves that anyone can make and the sheet's own moves.

    With `one_off`, a name that is like no move's name is taken for a move that the bot does not know.
    """
    candidates = [*MOVES.values(), *campaign_moves(turn)]
    if who:
        candidates += own_moves(turn, who).values()
    move = _with_whole_name(typed, candidates)
    if move:
        return move

    by_name = {candidate.name: candidate for candidate in candidates}
    if not names.matches(typed, by_name):
        if one_off and not names.near(typed, by_name):
            return move_called(turn, tidy(typed, "A move's name"))
        if not one_off and who and not who.follower:
            _refuse_if_in_a_playbook(typed, who)
    return names.resolve(typed, by_name, "move")


def _refuse_if_in_a_playbook(typed: str, who: Sheet) -> None:
    """If the move that a character lacks is in some playbook, say how to add that move to the sheet."""
    entry = on_sheets().get(id_of(typed)) or listable_options().get(id_of(typed))
    if entry:
        raise Refusal(
            f"{entry.name} is not on {who.name}'s sheet. {code('/help')} explains it, "
            f"and {code('/character set')} adds it, as {code(f'+{entry.name}')}."
        )
