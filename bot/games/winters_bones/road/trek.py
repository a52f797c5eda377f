"""What the days of a journey cost the mice: supplies, Pathfinding saves and hunger."""

from collections import Counter
from dataclasses import dataclass

from bot.core import items
from bot.core.events import Gave, Spent
from bot.core.text import bold, change, code, dotted, listing, plural
from bot.core.turn import Turn
from bot.games.winters_bones.characters.resolve import shift_resolve
from bot.games.winters_bones.dice import roll
from bot.games.winters_bones.gear import pack
from bot.games.winters_bones.gear.item_names import SUPPLIES
from bot.games.winters_bones.road.crossing_gear import CarriedGear, whole_gear_with_id
from bot.games.winters_bones.road.itinerary import Itinerary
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


@dataclass(frozen=True)
class TrekReport:
    """The words for a whole journey."""

    incidents: list[str]  # whatever was out of the ordinary, such as gear that broke
    losses: list[tuple[str, str]]  # each mouse's name, and how its supplies and Resolve changed
    working: list[str]  # each roll and each gift of supplies, in order
    anyone_is_hurt: bool


class Trek:
    """A journey that is under way. Call `cross_hex` for each day, and then `finish`."""

    def __init__(self, turn: Turn, itinerary: Itinerary) -> None:
        self._turn = turn
        self._mice = itinerary.mice(turn)
        self._travellers = [_Traveller(mouse, mouse.supplies) for mouse in self._mice]
        self._pathfinder = itinerary.pathfinder(turn)
        self._pathfinder_is_named = bool(itinerary.pathfinder_id)
        self._journey = itinerary.journey
        self._days = len(itinerary.route(turn))  # to the end of the route, though the group may stop sooner
        self._days_left = self._days
        self._givers = itinerary.givers(turn)  # the mice that give supplies to a mouse that runs short
        self._edge = Edge(
            upper_hand=itinerary.journey.upper_hand, banked=itinerary.pathfinder_will_spend_a_success(turn)
        )

        self._place = ""  # names today's hex in the working; empty on a journey of one day
        self._incidents: list[str] = []
        self._working: list[str] = []
        self._saves_failed = 0
        self._supplies_given: Counter[str] = Counter()  # by the giver's name

    @property
    def pathfinder_will_spend_a_success(self) -> bool:
        """Whether the `banked` option was given, and no save has used the success yet."""
        return self._edge.banked

    @property
    def hunger_has_felled_a_mouse(self) -> bool:
        """Whether the damage so far will take the last Resolve of a mouse that set out with some."""
        return any(0 < traveller.mouse.resolve <= traveller.damage for traveller in self._travellers)

    def cross_hex(self, place: str, *, difficult: bool, gear_id: str, spender_id: str) -> None:
        """Pay for one day's travel. `place` is the name of the hex or, with no map, of the day.

        `gear_id` is the id of the item that the mice chose for the hex's terrain, or is empty.
        `spender_id` is the id of the mouse that offered its banked success for the hex, or is empty.
        """
        self._days_left -= 1
        if self._days > 1:
            self._place = place
        cost = self._find_the_way(difficult=difficult, gear_id=gear_id, spender_id=spender_id)
        self._share_supplies(cost)
        for traveller in self._travellers:
            mouse = traveller.mouse
            eaten = min(cost, mouse.supplies)
            mouse.supplies -= eaten
            traveller.eaten += eaten
            if eaten < cost:
                damage = roll(self._turn, 1, 6)
                traveller.damage += damage.total
                self._note_working(f"{mouse.name} is short of supplies: {damage} damage")

    def finish(self) -> TrekReport:
        """Note what was eaten, deal the damage from hunger, and describe the journey."""
        for traveller in self._travellers:
            items.restack(traveller.mouse.items)  # gear that broke on the way has been split off its line
            if traveller.eaten:
                self._turn.note(Spent(who=traveller.mouse.id, thing=SUPPLIES, count=traveller.eaten))
        losses = [(traveller.mouse.name, self._settle(traveller)) for traveller in self._travellers]

        incidents = list(self._incidents)
        if self._saves_failed:
            incidents.append(f"Pathfinding fails in {plural(self._saves_failed, 'hex', 'hexes')}.")
        for giver, count in self._supplies_given.items():
            incidents.append(f"{giver} shares {plural(count, 'supply', 'supplies')}.")
        hungry = [traveller.mouse for traveller in self._travellers if traveller.damage]
        if hungry:
            incidents.append("Going hungry costs Resolve.")
        without_resolve = listing(mouse.name for mouse in hungry if not mouse.resolve)
        if without_resolve:
            incidents.append(f"{bold('No Resolve left')}: {without_resolve}. The GM says what that means.")
        return TrekReport(incidents, losses, self._working, anyone_is_hurt=bool(hungry))

    def _settle(self, traveller: _Traveller) -> str:
        """Deal a traveller's damage from hunger, and describe what the traveller has lost."""
        mouse = traveller.mouse
        losses = []
        if mouse.supplies != traveller.supplies_at_start:
            losses.append(change(SUPPLIES, traveller.supplies_at_start, mouse.supplies))
        if traveller.damage:
            losses.append(shift_resolve(self._turn, mouse, -traveller.damage))
        return dotted(*losses)

    def _note_working(self, line: str) -> None:
        self._working.append(dotted(self._place, line))

    def _find_the_way(self, *, difficult: bool, gear_id: str, spender_id: str) -> int:
        """What a hex costs each mouse."""
        if not difficult:
            # A player who names a pathfinder for a single hex expects a save, so say why there is none.
            if self._pathfinder_is_named and self._days == 1:
                self._note_working(f"No save is needed, unless the going is {code('difficult')}.")
            return USUAL_COST
        if self._journey.aided:
            self._note_working("Difficult terrain, but with help it needs no save.")
            return USUAL_COST
        if gear_id:
            gear = whole_gear_with_id(self._mice, gear_id)
            if gear:
                self._cross_with(gear)
                return USUAL_COST
            self._note_working("The chosen gear is broken or gone, so the hex takes a save.")
        for mouse in self._mice:
            if mouse.id == spender_id and mouse.banked:
                made = make_save(self._turn, mouse, "Pathfinding", Edge(banked=True))
                self._note_working(f"{mouse.name}: {made.line}")
                return USUAL_COST
        return self._make_pathfinding_save()

    def _cross_with(self, gear: CarriedGear) -> None:
        """Use an item in place of the save for one hex."""
        owner, item = gear
        name = f"{owner.name}'s {item.name}"
        working = f"{name} spares the save"
        if item.consumed:
            self._turn.note(Spent(who=owner.id, thing=item.name))
            self._incidents.append(f"{owner.name}: {pack.take(owner, [item], count=1).describe(owner)}")
        elif item.breaks:
            rolled = pack.roll_for_breakage(self._turn, owner, item)
            working += f": {rolled} for breakage"
            if rolled.total == 1:
                self._incidents.append(f"{name} {bold('breaks')}.")
        self._note_working(working)

    def _make_pathfinding_save(self) -> int:
        """What a difficult hex costs each mouse after the save."""
        # The save is the whole group's, so any traveller's tool helps. The pathfinder's own tool goes first.
        edge = self._edge
        for mouse in (self._pathfinder, *self._mice):
            edge = using_tool(mouse, "Pathfinding", edge)
        made = make_save(self._turn, self._pathfinder, "Pathfinding", edge)
        self._edge = Edge(upper_hand=self._edge.upper_hand)  # a banked success passes only the first save
        if made.banking == "banked":
            self._incidents.append(f"{self._pathfinder.name} banks a success.")
        line = f"{self._pathfinder.name}: {made.line}"
        if made.passed:
            self._note_working(line)
            return USUAL_COST
        self._saves_failed += 1
        self._note_working(dotted(line, f"{COST_WHEN_LOST} supplies each"))
        return COST_WHEN_LOST

    def _share_supplies(self, cost: int) -> None:
        """Cover today's cost for each mouse that is short, from what the givers can spare."""
        kept_back = cost + self._days_left * USUAL_COST  # a giver keeps enough for the rest of the journey
        # The mice that lack the least are helped first, so that the spare supplies feed the most mice.
        for mouse in sorted(self._mice, key=lambda mouse: mouse.supplies, reverse=True):
            spare = sum(max(0, giver.supplies - kept_back) for giver in self._givers)
            if cost - mouse.supplies > spare:
                continue  # half a meal would spare the mouse no damage
            while mouse.supplies < cost:
                giver = max(self._givers, key=lambda giver: giver.supplies)
                count = min(cost - mouse.supplies, giver.supplies - kept_back)
                giver.supplies -= count
                mouse.supplies += count
                self._turn.note(Gave(who=giver.id, to=mouse.id, thing=SUPPLIES, count=count))
                self._supplies_given[giver.name] += count
                self._note_working(f"{giver.name} gives {mouse.name} {plural(count, 'supply', 'supplies')}")
