"""The moves that a character or a follower can make, as the Moves button of a sheet lists them."""

from functools import partial

from bot.core.card import Reply
from bot.core.listed_move import ListedMove
from bot.core.turn import Turn
from bot.games.stonetop.characters.sheet import picks_of
from bot.games.stonetop.content.arcanum import ArcanumEntry
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.content.entries import Move
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves import any_move
from bot.games.stonetop.moves.explaining import explain_move, kit_line
from bot.games.stonetop.moves.explaining_picks import pick_lines
from bot.games.stonetop.moves.registry import campaign_moves, known, own_moves
from bot.games.stonetop.state import Follower, Sheet


def listed_moves(turn: Turn, who: Sheet) -> list[ListedMove]:
    """The sheet's own moves, and then everyone's. A follower has only moves that can be ordered."""
    own = own_moves(turn, who)
    listed = [_listed(turn, who, move, _group_of(move)) for move in own.values()]
    groups = {"Everyone's moves": list(MOVES.values()), "This table's moves": campaign_moves(turn)}
    for group, moves in groups.items():
        for move in moves:
            can_make = not who.follower or any_move.is_orderable(turn, move)
            if can_make and move.name not in own:
                listed.append(_listed(turn, who, move, group))
    return listed


def _group_of(own_move: Move) -> str:
    if isinstance(own_move, ArcanumEntry):
        return "From arcana"
    return "Moves"


def move_text(turn: Turn, who: Sheet, move: Move) -> str:
    """What a move says, with whatever the sheet has picked for it. A move that was written in has no text."""
    if isinstance(move, Feature):
        lines = [explain_move(move), *pick_lines(move), kit_line(move)]
        picked = picks_of(who, move)
        if picked:
            lines.append(f"Yours: {', '.join(picked)}.")
        return "\n".join(line for line in lines if line)
    if move.id in known(turn):
        return explain_move(move)
    return ""


def _listed(turn: Turn, who: Sheet, move: Move, group: str) -> ListedMove:
    text = move_text(turn, who, move)
    if not _can_be_made(turn, move):
        return ListedMove(name=move.name, group=group, text=text)
    button = "Use"
    if move.stat:
        button = "Roll"
    make = partial(_make, turn, who, move)
    return ListedMove(name=move.name, group=group, text=text, make=make, button=button)


def _can_be_made(turn: Turn, move: Move) -> bool:
    """Whether making a move does more than show the move's text."""
    if move.stat or move.id in turn.game.part(any_move.MoveRules).by_id:
        return True
    return isinstance(move, Feature) and move.can_be_made


def _make(turn: Turn, who: Sheet, move: Move) -> Reply:
    if isinstance(who, Follower):
        return any_move.order(turn, who, move.name, MoveOptions())
    return any_move.make_move(turn, who, move, MoveOptions())
