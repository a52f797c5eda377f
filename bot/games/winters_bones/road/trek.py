"""What the days of a journey cost the mice: supplies, Pathfinding saves and hunger."""

from dataclasses import dataclass

from bot.core import items
from bot.core.events import Gave, Spent
from bot.core.requests import Journey
from bot.core.text import change, code, dotted, plural
from bot.core.turn import Turn
from bot.games.winters_bones.characters.resolve import shift_resolve
from bot.games.winters_bones.dice import roll
from bot.games.winters_bones.gear.item_names import SUPPLIES
from bot.games.winters_bones.road.crossing_gear import cross_with, whole_gear_with_id
from bot.games.winters_bones.saves import Edge, make_save, using_tool
from bot.games.winters_bones.state.mouse import Mouse

USUAL_COST = 1  # supplies for a hex
COST_WHEN_LOST = 2  # supplies for a difficult hex, after a failed Pathfinding save


@dataclass
class _Traveller:
    """What the journey has cost one mouse so far."""

    mouse: Mouse
    supplies_at_start: int
    eaten: int = 0
    damage: int = 0


class Trek:
    """A journey that is under way. Call `cross_hex` for each day, and then `finish`."""

    def __init__(
        self, turn: Turn, mice: list[Mouse], pathfinder: Mouse, journey: Journey, *, days: int, sharing: bool
    ) -> None:
        self._turn = turn
        self._mice = mice
        self._travellers = [_Traveller(mouse, mouse.supplies) for mouse in mice]
        self._pathfinder = pathfinder
        self._journey = journey
        self._days = days
        self._days_left = days
        self._sharing = sharing  # whether friends give supplies to a mouse that runs short
        self._edge = Edge(upper_hand=journey.upper_hand, banked=journey.banked)

    @property
    def anyone_is_hurt(self) -> bool:
        return any(traveller.damage for traveller in self._travellers)

    def cross_hex(self, *, difficult: bool, gear_id: str) -> list[str]:
        """Pay for one day's travel, and describe whatever was out of the ordinary.

        `gear_id` is the id of the item that the mice chose for the hex's terrain, or is empty.
        """
        self._days_left -= 1
        cost, lines = self._find_the_way(difficult=difficult, gear_id=gear_id)
        if self._sharing:
            lines += self._share_supplies(cost)
        for traveller in self._travellers:
            mouse = traveller.mouse
            eaten = min(cost, mouse.supplies)
            mouse.supplies -= eaten
            traveller.eaten += eaten
            if eaten < cost:
                damage = roll(self._turn, 1, 6)
                traveller.damage += damage.total
                lines.append(f"{mouse.name} is short of supplies: {damage} damage.")
        return lines

    def finish(self) -> list[str]:
        """Note what was eaten, deal the damage from hunger, and describe each mouse's losses."""
        for traveller in self._travellers:
            items.restack(traveller.mouse.items)  # gear that broke on the way has been split off its line
            if traveller.eaten:
                self._turn.note(Spent(who=traveller.mouse.id, thing=SUPPLIES, count=traveller.eaten))
        lines = []
        for traveller in self._travellers:
            mouse = traveller.mouse
            losses = [change(SUPPLIES, traveller.supplies_at_start, mouse.supplies)]
            if traveller.damage:
                losses.append(shift_resolve(self._turn, mouse, -traveller.damage))
            lines.append(f"{mouse.name}: {dotted(*losses)}")
        return lines

    def _find_the_way(self, *, difficult: bool, gear_id: str) -> tuple[int, list[str]]:
        """What a hex costs each mouse, and the lines that say why."""
        if not difficult:
            # A player who names a pathfinder for a single hex expects a save, so say why there is none.
            if self._journey.pathfinder and self._days == 1:
                return USUAL_COST, [f"No save is needed, unless the going is {code('difficult')}."]
            return USUAL_COST, []
        if self._journey.aided:
            return USUAL_COST, ["Difficult terrain, but with help it needs no save."]
        if not gear_id:
            return self._make_pathfinding_save()
        gear = whole_gear_with_id(self._mice, gear_id)
        if gear:
            return USUAL_COST, cross_with(self._turn, gear)
        cost, lines = self._make_pathfinding_save()
        return cost, ["The gear that was chosen is broken or gone, so the hex takes a save.", *lines]

    def _make_pathfinding_save(self) -> tuple[int, list[str]]:
        """What a difficult hex costs each mouse after the save, and the line that says why."""
        # The save is the whole group's, so any traveller's tool helps. The pathfinder's own tool goes first.
        edge = self._edge
        for mouse in (self._pathfinder, *self._mice):
            edge = using_tool(mouse, "Pathfinding", edge)
        made = make_save(self._turn, self._pathfinder, "Pathfinding", edge)
        self._edge = Edge(upper_hand=self._edge.upper_hand)  # a banked success passes only the first save
        line = f"{self._pathfinder.name}: {made.line}"
        if made.passed:
            return USUAL_COST, [line]
        return COST_WHEN_LOST, [dotted(line, f"{COST_WHEN_LOST} supplies each")]

    def _share_supplies(self, cost: int) -> list[str]:
        """Cover today's cost for each mouse that is short, from what friends can spare."""
        kept_back = cost + self._days_left * USUAL_COST  # a friend keeps enough for the rest of the journey
        lines = []
        # The mice that lack the least are helped first, so that the spare supplies feed the most mice.
        for mouse in sorted(self._mice, key=lambda mouse: mouse.supplies, reverse=True):
            spare = sum(max(0, friend.supplies - kept_back) for friend in self._mice)
            if cost - mouse.supplies > spare:
                continue  # half a meal would spare the mouse no damage
            while mouse.supplies < cost:
                giver = max(self._mice, key=lambda friend: friend.supplies)
                count = min(cost - mouse.supplies, giver.supplies - kept_back)
                giver.supplies -= count
                mouse.supplies += count
                self._turn.note(Gave(who=giver.id, to=mouse.id, thing=SUPPLIES, count=count))
                lines.append(f"{giver.name} gives {mouse.name} {plural(count, 'supply', 'supplies')}.")
        return lines
