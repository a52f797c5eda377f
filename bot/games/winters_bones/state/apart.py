"""How far apart the groups of a split party are, for the rules that need two mice in one place."""

from dataclasses import dataclass

from bot.core.documents import AWAY
from bot.core.refusal import Refusal
from bot.core.text import code, plural
from bot.core.turn import Turn
from bot.games.winters_bones.state.hexes import distance
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.world import whereabouts


@dataclass(frozen=True)
class Gap:
    """The way between two groups that are in different hexes."""

    start: str
    end: str

    @property
    def length(self) -> str:
        """`1 hex`, or `3 hexes`."""
        return plural(distance(self.start, self.end), "hex", "hexes")

    def describe(self, first: Mouse, second: Mouse) -> str:
        return f"{first.name} is at {self.start} and {second.name} is at {self.end}, {self.length} apart."


def gap_between(turn: Turn, first_group: str, second_group: str) -> Gap | None:
    """None if the groups share a hex, or if either group is not on a map."""
    start = whereabouts(turn, first_group)
    end = whereabouts(turn, second_group)
    if start is None or end is None or start == end:
        return None
    return Gap(start, end)


def apart_warning(turn: Turn, first: Mouse, second: Mouse) -> str:
    """A line for a card on which two mice deal with each other. Empty if the mice are in one place."""
    if first.group == second.group:
        return ""
    gap = gap_between(turn, first.group, second.group)
    if gap:
        return f"⚠ {gap.describe(first, second)} The GM says how that is bridged."
    for mouse in (first, second):
        if mouse.group == AWAY:
            return f"⚠ {mouse.name} is away. The GM says whether the two can meet."
    both_are_on_the_map = whereabouts(turn, first.group) and whereabouts(turn, second.group)
    if both_are_on_the_map:
        return ""
    return f"⚠ {first.name} and {second.name} are in different groups. The GM says whether they can meet."


def check_joining(turn: Turn, mouse: Mouse, joined_group: str) -> list[str]:
    """Refuse a player's `/party` that moves a mouse to a group in another hex. A GM only gets a warning."""
    gap = gap_between(turn, mouse.group, joined_group)
    if gap is None or not turn.members(Mouse, joined_group):  # an empty group forms where the mouse stands
        return []
    has_been_on_the_map = bool(mouse.trodden)  # a new mouse may start with any group
    if has_been_on_the_map and not turn.is_gm:
        raise Refusal(
            f"{mouse.name} is at {gap.start}, and that group is {gap.length} away at {gap.end}. "
            f"Meet it with {code('/travel')} first, or ask the GM to move you with {code('/party who')}."
        )
    return [f"⚠ {mouse.name} moves {gap.length}, from {gap.start} to {gap.end}, for no days or supplies."]
