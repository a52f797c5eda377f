"""Advantage and disadvantage that are held for the next roll, one for each source."""

from bot.core.turn import Turn
from bot.games.stonetop.state import Edge, Sheet


def hold(held: list[Edge], cause: str, giver: Sheet | None = None) -> None:
    if (edge := Edge(cause=cause, giver=giver.id if giver else "")) not in held:
        held.append(edge)


def causes(turn: Turn, held: list[Edge]) -> list[str]:
    givers = [turn.campaign.find(Sheet, edge.giver) for edge in held]
    return [
        f"{edge.cause} from {giver.name}" if giver else edge.cause
        for edge, giver in zip(held, givers, strict=True)
    ]
