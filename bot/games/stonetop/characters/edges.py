"""Edges: advantage and disadvantage that a sheet holds for a later roll.

An edge's source is its cause, such as Aid, along with whoever gave the edge. Its scope says which rolls the
edge is for, such as the next roll, or the next roll against one foe.
"""

from bot.core.documents import Model
from bot.core.turn import Turn
from bot.games.stonetop.content.books import SCOPES
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import NEXT_ROLL, Edge, Mode, Sheet

AID = "Aid"  # the cause of the advantage that the move Aid gives
_MOST_FROM_ONE_SOURCE = 3


class Cause(Model):
    """Why a roll has advantage or disadvantage."""

    name: str
    giver: str = ""  # the id of whoever gave the edge, if that was somebody else

    def words(self, turn: Turn) -> str:
        giver = turn.campaign.find(Sheet, self.giver)
        if giver is None:
            return self.name
        return f"{self.name} from {giver.name}"


class EdgeHeld(Result):
    kind = "edge held"

    mode: Mode
    scope: str

    def words(self, turn: Turn) -> str:
        return f"{self.mode} is held for {_scope_words(self.scope)}"


class EdgeSpent(Result):
    kind = "edge spent"

    mode: Mode
    scope: str

    def words(self, turn: Turn) -> str:
        return f"the {self.mode} that was held for {_scope_words(self.scope)} is spent"


def _scope_words(scope: str) -> str:
    if scope in SCOPES:
        return SCOPES[scope].words
    return "a later roll"


def hold(
    turn: Turn, who: Sheet, mode: Mode, cause: str, *, scope: str = NEXT_ROLL, giver: Sheet | None = None
) -> EdgeHeld:
    """Put an edge on a sheet. A source gives only one edge for the next roll.

    A source can give several narrower edges, as each may be for another foe or another answer.
    """
    edge = Edge(cause=cause, scope=scope, since=turn.campaign.clock)
    if giver:
        edge.giver = giver.id
    alike = [held for held in who.edges(mode) if _is_from(held, cause, edge.giver, scope)]
    most = _MOST_FROM_ONE_SOURCE
    if scope == NEXT_ROLL:
        most = 1
    if len(alike) < most:
        who.edges(mode).append(edge)
    return EdgeHeld(mode=mode, scope=scope)


def release(who: Sheet, mode: Mode, cause: str, giver: str, scope: str) -> None:
    """Take the oldest edge from a source off the sheet."""
    for edge in who.edges(mode):
        if _is_from(edge, cause, giver, scope):
            who.edges(mode).remove(edge)
            return


def _is_from(edge: Edge, cause: str, giver: str, scope: str) -> bool:
    return (edge.cause, edge.giver, edge.scope) == (cause, giver, scope)


def describe(turn: Turn, edge: Edge) -> str:
    """Such as `Aid from Bob`, or `Alpha (the next roll against them)`."""
    source = Cause(name=edge.cause, giver=edge.giver).words(turn)
    if edge.scope == NEXT_ROLL or edge.scope not in SCOPES:
        return source
    return f"{source} ({SCOPES[edge.scope].words})"


def as_sentence(turn: Turn, result: Result) -> str:
    """A result's words, for a line of their own."""
    words = result.words(turn)
    return f"{words[:1].upper()}{words[1:]}."
