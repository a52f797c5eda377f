"""`/travel`: a hex a day, for a supply from each mouse."""

from dataclasses import replace

from bot.common.party import group_title
from bot.core import names
from bot.core.card import GM_NOTES, Card, Control, Option, Section, Shortcut, Tone, options_of
from bot.core.documents import AWAY, MAIN
from bot.core.erased_user import ErasedUser
from bot.core.events import Travelled
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.requests import Journey
from bot.core.text import bold, code, dotted, listing, plural, split_list
from bot.core.turn import Turn
from bot.games.winters_bones.map.map_card import MAP
from bot.games.winters_bones.road.crossing_gear import GearByTerrain, gear_for
from bot.games.winters_bones.road.days import behind_calendar_footer, meet_on_later_day, spend_days
from bot.games.winters_bones.road.encounters import note_encounters, roll_encounter
from bot.games.winters_bones.road.gifts import gather_in_group
from bot.games.winters_bones.road.route import (
    Route,
    days_that_need_a_save,
    is_difficult,
    possible_costs,
    route_of,
    terrain_of,
)
from bot.games.winters_bones.road.trek import Trek
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.scenes import GroupOffer, scene_of
from bot.games.winters_bones.state.world import Land, WorldMap, require_map, require_whereabouts, whereabouts

_MOST_GEAR_BUTTONS = 3  # more items than this go in a menu


def travel(turn: Turn, group: str, journey: Journey) -> Card:
    """Set out, unless there is first a question: where to, with what gear, or who shares supplies."""
    world = turn.campaign.one(WorldMap)
    no_option_is_given = journey == Journey()
    if world.hexes and no_option_is_given:
        return _offer_next_hex(turn, group).show(turn)
    card = _ask_or_set_out(turn, group, journey, gear={})
    card.fresh = True  # a journey that is chosen from a menu leaves the last journey's card as it is
    return card


def _ask_or_set_out(turn: Turn, group: str, journey: Journey, gear: GearByTerrain) -> Card:
    """Ask the next question about a journey, or set out if none is left. `gear` has the choices so far."""
    route = route_of(turn, group, journey)
    mice = turn.members(Mouse, group)
    _choose_pathfinder(turn, mice, journey)  # a wrong name is refused now, before any question is asked
    costs = possible_costs(turn.campaign.one(WorldMap), route, journey, gear)

    question_kind: type[JourneyQuestion]
    if _next_terrain_to_ask_about(turn, group, journey, gear) is not None:
        question_kind = Crossing
    elif _sharing_could_help(mice, costs):
        question_kind = Shortfall
    else:
        return _set_out(turn, group, journey, gear, sharing=False)

    turn.subjects.update(mouse.id for mouse in mice)
    question = question_kind(
        characters=[mouse.id for mouse in mice],
        slot=f"shortfall:{group}",  # both kinds of question share the slot, as a group plans one journey
        scene=scene_of(turn, group),
        group=group,
        journey=journey,
        gear=gear,
    )
    return question.open(turn).show(turn)


def _next_terrain_to_ask_about(turn: Turn, group: str, journey: Journey, gear: GearByTerrain) -> str | None:
    """The first difficult terrain on the way for which the mice carry gear, and have not yet chosen."""
    world = turn.campaign.one(WorldMap)
    mice = turn.members(Mouse, group)
    for hex_name in days_that_need_a_save(world, route_of(turn, group, journey), journey):
        terrain = terrain_of(world, hex_name)
        if terrain not in gear and gear_for(mice, terrain):
            return terrain
    return None


def _sharing_could_help(mice: list[Mouse], costs: range) -> bool:
    """Whether a mouse may run short while another mouse has supplies left over."""
    supplies = [mouse.supplies for mouse in mice]
    return any(min(supplies) < cost < max(supplies) for cost in costs)


def _choose_pathfinder(turn: Turn, mice: list[Mouse], journey: Journey) -> Mouse:
    """The mouse that saves in difficult terrain: the named mouse, or else the best at Pathfinding."""
    pathfinder = max(mice, key=lambda mouse: mouse.pathfinding)
    if journey.pathfinder is not None:
        by_name = {mouse.name: mouse for mouse in mice}
        pathfinder = names.resolve(journey.pathfinder, by_name, "mouse in this group")
    if journey.banked:
        turn.require_control(pathfinder)  # another player may not spend the pathfinder's banked success
    return pathfinder


def _set_out(turn: Turn, group: str, journey: Journey, gear: GearByTerrain, *, sharing: bool) -> Card:
    world = turn.campaign.one(WorldMap)
    route = route_of(turn, group, journey)
    mice = turn.members(Mouse, group)
    turn.subjects.update(mouse.id for mouse in mice)
    trek = Trek(
        turn, mice, _choose_pathfinder(turn, mice, journey), journey, days=len(route), sharing=sharing
    )

    lines = []
    encounters = []
    for hex_name in route:
        day = spend_days(turn, group)
        lines.append(bold(dotted(f"Day {day}", _hex_label(world, hex_name))))
        gear_id = gear.get(terrain_of(world, hex_name), "")
        lines += trek.cross_hex(difficult=is_difficult(world, hex_name, journey), gear_id=gear_id)
        if hex_name:
            arrive(turn, group, hex_name)
        encounters.append(roll_encounter(turn, day, hex_name))
    note_encounters(turn, encounters)
    destination = route[-1]
    turn.note(Travelled(group=group, days=len(route), to=_hex_label(world, destination)))
    losses = trek.finish()

    controls: list[Control] = []
    if world.hexes:
        controls += _offer_next_hex(turn, group).controls(turn)
    camp_button = Shortcut("Camp", "camp", mice[0].id)  # the id of any member stands for the group
    controls += [camp_button, GM_NOTES]
    tone = Tone.PLAIN
    if trek.anyone_is_hurt:
        tone = Tone.BAD
    return Card(
        group_title("Travel", group),
        lines,
        sections=[Section("Here", _sights(turn, destination)), Section("Packs", losses)],
        footer=behind_calendar_footer(turn, group),
        tone=tone,
        controls=controls,
    )


def _hex_label(world: WorldMap, hex_name: str | None) -> str:
    if hex_name is None:
        return ""
    return world.label(hex_name)


def _sights(turn: Turn, hex_name: str | None) -> list[str]:
    """What everybody knows to be in a hex."""
    if hex_name is None:
        return []
    here = turn.campaign.one(WorldMap).hexes[hex_name]
    sights = []
    if here.settlement:
        sights.append(dotted("Shops and lodgings", ", ".join(here.buildings)))
    if here.site:
        sights.append(f"An adventure site: {here.site}")
    if here.echo:
        sights.append(f"An Echo of the Deep, to face in winter with {code('/echo')}")
    for gift in turn.campaign.one(Land).gifts:
        if gift.hex == hex_name:
            sights.append(f"A Gift to {code('/gather')}: {gift.name}")
    return sights


# Where the groups are


def arrive(turn: Turn, group: str, hex_name: str) -> None:
    """Put a group in a hex. Its mice have then visited both that hex and the hex that they left."""
    camps = turn.campaign.one(Land).camps
    for mouse in turn.members(Mouse, group):
        if group in camps:
            mouse.visit(camps[group])
        mouse.visit(hex_name)
    camps[group] = hex_name


def regroup(turn: Turn, mouse: Mouse, joined_group: str) -> None:
    """Get a group ready for a mouse that is joining. A new group starts where its first mouse stands."""
    meet_on_later_day(turn, mouse, joined_group)
    camps = turn.campaign.one(Land).camps
    start = camps.get(mouse.group) or camps.get(joined_group) or camps.get(MAIN)

    # Take groups that have no sheets off the map. A dead mouse still has a sheet, so its group keeps its hex,
    # and an heir can start where the mouse fell.
    groups_with_a_sheet = {other.group for other in turn.campaign.all(Mouse)}
    for group in list(camps):
        if group != MAIN and group not in groups_with_a_sheet:
            del camps[group]

    is_on_the_map = joined_group in camps and len(turn.members(Mouse, joined_group)) > 0
    if start and joined_group != AWAY and not is_on_the_map:
        camps[joined_group] = start


def places(turn: Turn, group: str) -> list[str]:
    """Suggestions for `to`: the adjacent hexes. A label loses its commas, which would make it a route."""
    here = whereabouts(turn, group)
    if here is None:
        return []
    world = turn.campaign.one(WorldMap)
    labels = [
        dotted(world.label(there), direction) for direction, there in world.grid.neighbours(here).items()
    ]
    return [" ".join(split_list(label)) for label in labels]


# Questions


class JourneyQuestion(GroupOffer):
    """Something that a group must settle before it sets out. Any of the travellers may answer."""

    draft = True
    lapsed = f"That journey was planned {{when}}. Use {code('/travel')} again."

    journey: Journey
    gear: GearByTerrain = {}

    def forget(self, erased_user: ErasedUser) -> None:
        # The `pathfinder` option is typed text, and may be the name of an erased mouse.
        if any(mouse_id in erased_user.sheets for mouse_id in self.characters):
            self.journey = replace(self.journey, pathfinder=None, banked=False)
        super().forget(erased_user)

    def _call_off(self) -> Card:
        return Card(group_title("Travel", self.group), ["Called off. Nothing has changed."])


class Crossing(JourneyQuestion):
    """Asks whether the group crosses one kind of difficult terrain with its gear, or makes the save.

    The actions are `use:<item id>` on a button, `use` on a menu, `save` and `cancel`. Each terrain has a new
    prompt, so a second press of a button cannot answer for the next terrain.
    """

    kind = "winters-bones.crossing"

    def show(self, turn: Turn) -> Card:
        terrain = self._terrain(turn)
        labels_by_id = {}
        for owner, item in gear_for(turn.members(Mouse, self.group), terrain):
            labels_by_id[item.id] = f"{owner.label_of(item)} ({owner.name})"

        controls: list[Control] = []
        if len(labels_by_id) > _MOST_GEAR_BUTTONS:
            controls.append(self.menu("Cross with…", "use", options_of(labels_by_id)))
        else:
            for item_id, label in labels_by_id.items():
                controls.append(self.button(f"Cross with {label}", f"use:{item_id}", "success"))
        controls.append(self.button("Roll Pathfinding", "save"))
        controls.append(self.button("Cancel", "cancel", "secondary"))
        lines = [
            self._describe_the_way(turn, terrain),
            "Gear spares the save if the GM agrees that it suits, and may break in each hex.",
        ]
        return Card(group_title("Difficult terrain", self.group), lines, controls=controls)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.close(turn)
        if answer.action == "cancel":
            return self._call_off()
        item_id = ""
        if answer.values:
            item_id = answer.values[0]
        elif answer.action != "save":
            item_id = answer.action.removeprefix("use:")
        gear = {**self.gear, self._terrain(turn): item_id}
        return _ask_or_set_out(turn, turn.group(self.group), self.journey, gear)

    def _terrain(self, turn: Turn) -> str:
        terrain = _next_terrain_to_ask_about(turn, self.group, self.journey, self.gear)
        if terrain is None:
            raise Refusal(f"The gear or the way has changed since then. Use {code('/travel')} again.")
        return terrain

    def _describe_the_way(self, turn: Turn, terrain: str) -> str:
        """`The way crosses marsh at C4 and C3.`"""
        world = turn.campaign.one(WorldMap)
        days = days_that_need_a_save(world, route_of(turn, self.group, self.journey), self.journey)
        if not world.hexes:
            return f"The going is difficult for {plural(len(days), 'day')}."
        hex_names = [hex_name for hex_name in days if hex_name and terrain_of(world, hex_name) == terrain]
        return f"The way crosses {terrain} at {listing(dict.fromkeys(hex_names))}."


class Shortfall(JourneyQuestion):
    """Asks whether to share, before a mouse goes hungry beside a friend with plenty."""

    kind = "winters-bones.shortfall"

    def show(self, turn: Turn) -> Card:
        packs = [f"{mouse.name} has {mouse.supplies}" for mouse in turn.members(Mouse, self.group)]
        return Card(
            group_title("Short of supplies", self.group),
            [
                self._describe_cost(turn, route_of(turn, self.group, self.journey)),
                f"{listing(packs)}.",
                "A mouse takes d6 damage for each hex that it cannot pay for.",
            ],
            tone=Tone.MIXED,
            controls=[
                self.button("Share and go", "share", "success"),
                self.button("Go without sharing", "alone", "danger"),
                self.button("Cancel", "cancel", "secondary"),
            ],
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.close(turn)
        if answer.action == "cancel":
            return self._call_off()
        sharing = answer.action == "share"
        return _set_out(turn, turn.group(self.group), self.journey, self.gear, sharing=sharing)

    def _describe_cost(self, turn: Turn, route: Route) -> str:
        way = "The way"
        if route[-1]:
            way += f" to {route[-1]}"
        costs = possible_costs(turn.campaign.one(WorldMap), route, self.journey, self.gear)
        if len(costs) > 1:
            return f"{way} takes {costs[0]} to {costs[-1]} supplies each."
        return f"{way} takes {plural(costs[0], 'supply', 'supplies')} each."


class Onward(Prompt):
    """Offers a group the adjacent hexes, and any Gift in the hex that the group is in."""

    kind = "winters-bones.onward"
    draft = True

    group: str
    start: str  # the hex that the group was in when the offer was made

    @property
    def optional(self) -> bool:
        return True

    def obstacle(self, turn: Turn) -> str:
        if whereabouts(turn, self.group) != self.start:
            return f"The group is no longer at {self.start}. Use {code('/travel')} again."
        return ""

    def controls(self, turn: Turn) -> list[Control]:
        world = require_map(turn)
        neighbours = world.grid.neighbours(self.start)
        ways = [Option(there, world.label(there), direction) for direction, there in neighbours.items()]
        controls: list[Control] = [self.menu("Travel on to…", "to", ways)]
        for gift in turn.campaign.one(Land).gifts:
            if gift.hex == self.start and not gift.is_mousepower:  # a button cannot say where Mousepower goes
                controls.append(self.button(f"Gather {gift.name}", "gather", "success"))
                break
        controls.append(MAP)
        return controls

    def show(self, turn: Turn) -> Card:
        line = f"At {require_map(turn).label(self.start)}"
        return Card(group_title("Where next?", self.group), [line], controls=self.controls(turn))

    def answer(self, turn: Turn, answer: Answer) -> Card:
        group = turn.group(self.group)
        if answer.action != "gather":
            return travel(turn, group, Journey(to="".join(answer.values)))
        own_mice = [mouse for mouse in turn.own(Mouse) if mouse.group == group]
        gatherers = own_mice or turn.members(Mouse, group)  # a GM may have no mouse in the group
        card = gather_in_group(turn, group, gatherers[0])
        card.fresh = True
        return card


def _offer_next_hex(turn: Turn, group: str) -> Onward:
    onward = Onward(
        characters=[mouse.id for mouse in turn.members(Mouse, group)],
        slot=f"onward:{group}",
        group=group,
        start=require_whereabouts(turn, group),
    )
    return onward.open(turn)
