"""`/travel`: a hex a day, for a supply from each mouse."""

from dataclasses import replace

from bot.common.panels import waiting_line
from bot.common.party import group_title
from bot.core import names
from bot.core.card import GM_NOTES, Card, Control, Option, Shortcut, Tone, options_of
from bot.core.erased_user import ErasedUser
from bot.core.events import Travelled
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.requests import Journey
from bot.core.text import code, dotted, listing, plural, split_list
from bot.core.turn import Turn
from bot.games.winters_bones.cards import lines_by_change
from bot.games.winters_bones.characters.deep import echo_button
from bot.games.winters_bones.map.map_card import MAP
from bot.games.winters_bones.road.crossing_gear import GearByTerrain, gear_for, whole_gear_with_id
from bot.games.winters_bones.road.days import spend_days
from bot.games.winters_bones.road.encounters import note_encounters, roll_encounter
from bot.games.winters_bones.road.gifts import gather_in_group
from bot.games.winters_bones.road.groups import arrive
from bot.games.winters_bones.road.journey_card import journey_card
from bot.games.winters_bones.road.route import (
    days_that_need_a_save,
    is_difficult,
    possible_costs,
    route_of,
    terrain_of,
)
from bot.games.winters_bones.road.sharing import can_feed_everyone, mice_with_plenty
from bot.games.winters_bones.road.trek import Trek
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.scenes import GroupOffer, scene_of
from bot.games.winters_bones.state.world import (
    Calendar,
    Land,
    WorldMap,
    require_map,
    require_whereabouts,
    whereabouts,
)

_MOST_GEAR_BUTTONS = 3  # more items than this go in a menu


def travel(turn: Turn, group: str, journey: Journey) -> Card:
    """Set out, unless there is first a question: where to, with what gear, or who shares supplies."""
    world = turn.campaign.one(WorldMap)
    no_option_is_given = journey == Journey()
    if world.hexes and no_option_is_given:
        return _offer_next_hex(turn, group).show(turn)
    pathfinder = _choose_pathfinder(turn.members(Mouse, group), journey)
    if journey.banked:
        # Only the pathfinder's own player may spend its banked success. The name is kept, because another
        # player may answer the journey's questions, and the group may change meanwhile.
        turn.require_control(pathfinder)
        journey = replace(journey, pathfinder=pathfinder.name)
    card = _ask_or_set_out(turn, group, journey, gear={})
    card.fresh = True  # a journey that is chosen from a menu leaves the last journey's card as it is
    return card


def _ask_or_set_out(turn: Turn, group: str, journey: Journey, gear: GearByTerrain) -> Card:
    """Ask the next question about a journey, or set out if none is left. `gear` has the choices so far."""
    route = route_of(turn, group, journey)
    mice = turn.members(Mouse, group)
    costs = possible_costs(turn.campaign.one(WorldMap), route, journey, gear)

    question_kind: type[JourneyQuestion]
    if _next_terrain_to_ask_about(turn, group, journey, gear) is not None:
        question_kind = Crossing
    elif mice_with_plenty(mice, costs):
        question_kind = Shortfall
    else:
        return _set_out(turn, group, journey, gear, givers=[])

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


def _choose_pathfinder(mice: list[Mouse], journey: Journey) -> Mouse:
    """The mouse that saves in difficult terrain: the named mouse, or else the best at Pathfinding."""
    if journey.pathfinder is None:
        return max(mice, key=lambda mouse: mouse.pathfinding)
    return names.resolve(journey.pathfinder, {mouse.name: mouse for mouse in mice}, "mouse in this group")


def _set_out(turn: Turn, group: str, journey: Journey, gear: GearByTerrain, *, givers: list[Mouse]) -> Card:
    """Make the journey. The `givers` share their supplies with any mouse that runs short."""
    world = turn.campaign.one(WorldMap)
    route = route_of(turn, group, journey)
    mice = turn.members(Mouse, group)
    turn.subjects.update(mouse.id for mouse in mice)
    trek = Trek(turn, mice, _choose_pathfinder(mice, journey), journey, days=len(route), givers=givers)

    encounters = []
    for hex_name in route:
        day = spend_days(turn, group)
        difficult = is_difficult(world, hex_name, journey)
        gear_id = gear.get(terrain_of(world, hex_name), "")
        trek.cross_hex(hex_name or f"Day {day}", difficult=difficult, gear_id=gear_id)
        if hex_name:
            arrive(turn, group, hex_name)
        encounters.append(roll_encounter(turn, day, hex_name))
    note_encounters(turn, encounters)
    turn.note(Travelled(group=group, days=len(route), to=_hex_label(world, route[-1])))

    card = journey_card(turn, group, route, trek.finish())
    if world.hexes:
        card.controls += _offer_next_hex(turn, group).controls(turn)
    camp_button = Shortcut("Camp", "camp", mice[0].id)  # the id of any member stands for the group
    card.controls += [camp_button, GM_NOTES]
    return card


def _hex_label(world: WorldMap, hex_name: str | None) -> str:
    if hex_name is None:
        return ""
    return world.label(hex_name)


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
    """Something that a group must settle before it sets out.

    Any traveller may answer, but only a mouse's own player, or a GM, gives up the mouse's gear or supplies.
    """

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
        return Card(
            group_title("Difficult terrain", self.group),
            [self._describe_the_way(turn, terrain), "Gear spares the save, and may break in each hex."],
            hint="An item's owner chooses whether to risk it, and the GM judges whether it suits.",
            controls=controls,
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.close(turn)
        if answer.action == "cancel":
            return self._call_off()
        item_id = ""
        if answer.values:
            item_id = answer.values[0]
        elif answer.action != "save":
            item_id = answer.action.removeprefix("use:")
        chosen = whole_gear_with_id(turn.members(Mouse, self.group), item_id)
        if chosen and not turn.may_act_for(chosen.owner):
            raise Refusal(f"Only {chosen.owner.name}'s player, or a GM, can risk that {chosen.item.name}.")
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

    givers: list[str] = []  # the ids of the mice that have agreed to share

    def forget(self, erased_user: ErasedUser) -> None:
        self.givers = [mouse_id for mouse_id in self.givers if mouse_id not in erased_user.sheets]
        super().forget(erased_user)

    def show(self, turn: Turn) -> Card:
        mice = turn.members(Mouse, self.group)
        lines = [self._describe_cost(turn)]
        lines += lines_by_change((mouse.name, f"Supplies {mouse.supplies}") for mouse in mice)
        go_button = self.button("Go without sharing", "alone", "danger")
        if self.givers:
            giver_names = listing(giver.name for giver in self._givers(turn))
            lines.append(f"{giver_names} will share, but that may not be enough.")
            go_button = self.button("Go with what is shared", "enough", "danger")
        lines.append(waiting_line([mouse.name for mouse in self._yet_to_share(turn)], "share", "or"))
        return Card(
            group_title("Short of supplies", self.group),
            lines,
            footer="A mouse takes d6 damage for each hex that it cannot pay for.",
            tone=Tone.MIXED,
            controls=[
                self.button("Share and go", "share", "success"),
                go_button,
                self.button("Cancel", "cancel", "secondary"),
            ],
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        if answer.action == "cancel":
            self.close(turn)
            return self._call_off()
        group = turn.group(self.group)
        if answer.action == "share":
            self._add_actors_mice_to_givers(turn)
            is_enough = can_feed_everyone(self._givers(turn), turn.members(Mouse, group), self._costs(turn))
            if not is_enough and self._yet_to_share(turn):
                return self.show(turn)
        self.close(turn)
        return _set_out(turn, group, self.journey, self.gear, givers=self._givers(turn))

    def _add_actors_mice_to_givers(self, turn: Turn) -> None:
        candidates = self._yet_to_share(turn)
        actors_mice = [mouse for mouse in candidates if turn.may_act_for(mouse)]
        if candidates and not actors_mice:
            owners = listing((mouse.name for mouse in candidates), "or")
            raise Refusal(f"The supplies that are left to share are not yours. Ask {owners}, or a GM.")
        self.givers += [mouse.id for mouse in actors_mice]

    def _givers(self, turn: Turn) -> list[Mouse]:
        return [mouse for mouse in turn.members(Mouse, self.group) if mouse.id in self.givers]

    def _yet_to_share(self, turn: Turn) -> list[Mouse]:
        with_plenty = mice_with_plenty(turn.members(Mouse, self.group), self._costs(turn))
        return [mouse for mouse in with_plenty if mouse.id not in self.givers]

    def _costs(self, turn: Turn) -> range:
        route = route_of(turn, self.group, self.journey)
        return possible_costs(turn.campaign.one(WorldMap), route, self.journey, self.gear)

    def _describe_cost(self, turn: Turn) -> str:
        way = "The way"
        destination = route_of(turn, self.group, self.journey)[-1]
        if destination:
            way += f" to {destination}"
        costs = self._costs(turn)
        if len(costs) > 1:
            return f"{way} takes {costs[0]} to {costs[-1]} supplies each."
        return f"{way} takes {plural(costs[0], 'supply', 'supplies')} each."


class Onward(Prompt):
    """Offers a group the adjacent hexes, and any Gift or Echo in the hex that the group is in."""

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
        if world.hexes[self.start].echo and turn.campaign.one(Calendar).season == "winter":
            controls.append(echo_button(self.start))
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
