"""Advantage and disadvantage that a sheet holds for a later roll. Each edge has a source and a scope."""

from bot.core.documents import Model
from bot.core.turn import Turn
from bot.games.stonetop.content.books import SCOPES
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import NEXT_ROLL, Edge, Mode, Sheet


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
        return f"{self.mode} is held for {SCOPES[self.scope].words}"


def hold(
    turn: Turn, who: Sheet, mode: Mode, cause: str, *, scope: str = NEXT_ROLL, giver: Sheet | None = None
) -> EdgeHeld:
    """Put an edge on a sheet. A second edge from the same source adds nothing."""
    edge = Edge(cause=cause, scope=scope, since=turn.campaign.clock)
    if giver:
        edge.giver = giver.id
    if all(held.identity != edge.identity for held in who.edges(mode)):
        who.edges(mode).append(edge)
    return EdgeHeld(mode=mode, scope=scope)


def release(who: Sheet, mode: Mode, cause: str, giver: str, scope: str) -> None:
    held = who.edges(mode)
    held[:] = [edge for edge in held if edge.identity != (cause, giver, scope)]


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
