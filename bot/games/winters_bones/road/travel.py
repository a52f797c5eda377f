"""`/travel`: a hex a day, for a supply from each mouse. This file has the road's offers and questions."""

from dataclasses import replace

from bot.common.party import group_title
from bot.core import names
from bot.core.card import GM_NOTES, Card, Control, Shortcut
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.requests import Journey
from bot.core.text import clip, code, listing, plural, split_list
from bot.core.turn import Turn
from bot.games.winters_bones.characters.deep import echo_button
from bot.games.winters_bones.map.map_card import MAP
from bot.games.winters_bones.road.crossing_gear import whole_gear_with_id
from bot.games.winters_bones.road.destinations import destination_options
from bot.games.winters_bones.road.gifts import gather_in_group, gatherer_and_group
from bot.games.winters_bones.road.itinerary import Itinerary
from bot.games.winters_bones.road.journey_card import journey_card
from bot.games.winters_bones.road.question_cards import crossing_card, shortfall_card
from bot.games.winters_bones.road.route import has_gaps, waypoints_of
from bot.games.winters_bones.road.route_card import destination_name, route_card
from bot.games.winters_bones.road.sharing import Sharing
from bot.games.winters_bones.road.shop_button import shop_button
from bot.games.winters_bones.road.walking import walk
from bot.games.winters_bones.road.wayfinding import plan_route
from bot.games.winters_bones.saves import require_banked
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.omens import map_under_omen
from bot.games.winters_bones.state.scenes import GroupOffer, RoadOffer, scene_of
from bot.games.winters_bones.state.world import (
    Calendar,
    Land,
    WorldMap,
    require_map,
    require_whereabouts,
    surroundings,
    whereabouts,
)

_LONGEST_NAME_ON_A_BUTTON = 24


def travel(turn: Turn, group: str, journey: Journey) -> Card:
    """Set out, unless there is first a question: where to, by which way, with what gear, or who shares."""
    sharing = Sharing()
    onward = Onward.offered_to(turn, group)
    if onward:  # an offer to share stands, but typing the command asks the other mice again
        sharing = Sharing(givers=list(onward.sharing.givers))
    no_option_is_given = journey == Journey()
    if turn.campaign.one(WorldMap).hexes and no_option_is_given:
        return _offer_next_hex(turn, group, sharing).show(turn)
    return _begin(turn, group, journey, sharing)


def _begin(turn: Turn, group: str, journey: Journey, sharing: Sharing) -> Card:
    itinerary = Itinerary(group=group, journey=replace(journey, pathfinder=None), sharing=sharing)
    if journey.pathfinder is not None:
        mice_by_name = {mouse.name: mouse for mouse in itinerary.mice(turn)}
        itinerary.pathfinder_id = names.resolve(journey.pathfinder, mice_by_name, "mouse in this group").id
    pathfinder = itinerary.pathfinder(turn)
    if journey.banked:
        # Only the pathfinder's own player may spend its banked success. The id is kept, because another
        # player may answer the journey's questions, and the group may change meanwhile.
        turn.require_control(pathfinder)
        itinerary.pathfinder_id = pathfinder.id

    if has_gaps(turn, group, journey):
        itinerary.waypoints = waypoints_of(turn, group, journey)
        plan_route(turn, itinerary)
    if journey.banked and itinerary.difficult_days(turn):
        require_banked(pathfinder)

    if itinerary.has_stops:
        card = _offer_route(turn, itinerary).show(turn)
    else:
        card = _ask_or_set_out(turn, itinerary)
    card.fresh = True  # a journey that is chosen from a menu leaves the last journey's card as it is
    return card


def _ask_or_set_out(turn: Turn, itinerary: Itinerary) -> Card:
    """Ask the next question about a journey, or set out if none is left."""
    newly_difficult = itinerary.newly_difficult_hexes(turn)
    if newly_difficult:  # the players agreed to a cheaper route than this route now is
        plan_route(turn, itinerary)
        card = _offer_route(turn, itinerary).show(turn)
        card.lines.insert(0, f"⚠ Now difficult: {listing(newly_difficult)}.")
        card.footer = "The route has been found again."
        return card
    if itinerary.terrain_to_ask_about(turn) is not None:
        return _ask(turn, Crossing, itinerary)
    if itinerary.must_ask_about_sharing(turn):
        return _ask(turn, Shortfall, itinerary)
    return _set_out(turn, itinerary)


def _ask(turn: Turn, question_kind: type["JourneyQuestion"], itinerary: Itinerary) -> Card:
    mouse_ids = [mouse.id for mouse in itinerary.mice(turn)]
    turn.subjects.update(mouse_ids)
    question = question_kind(
        characters=mouse_ids,
        slot=f"shortfall:{itinerary.group}",  # both kinds of question share the slot: a group has one journey
        scene=scene_of(turn, itinerary.group),
        group=itinerary.group,
        itinerary=itinerary,
    )
    return question.open(turn).show(turn)


def _set_out(turn: Turn, itinerary: Itinerary) -> Card:
    """Walk to the next stop, and offer whatever the group can do there."""
    group = itinerary.group
    earlier_route = RouteOffer.in_slot(turn, _route_slot(group))
    if earlier_route:
        earlier_route.close(turn)
    walked = walk(turn, itinerary)
    card = journey_card(turn, group, walked.leg, itinerary.journey, walked.report)

    remainder = walked.remainder
    if remainder:
        days_left = plural(len(remainder.route(turn)), "day")
        card.lines.append(f"{days_left} more to {destination_name(turn, remainder)}.")
        route_offer = _offer_route(turn, remainder)
        if remainder.terrain_to_ask_about(turn) is None:
            card.controls.append(route_offer.go_on_button(turn))
        else:
            card.then.append(_ask(turn, Crossing, remainder.model_copy(deep=True)))

    here = surroundings(turn, group)
    if here:
        sharing = itinerary.sharing.model_copy(deep=True)
        if here.settlement and remainder is None:  # the journey is over, and so is the sharing
            sharing = Sharing()
        onward = _offer_next_hex(turn, group, sharing)
        if remainder is None:
            card.controls.append(onward.menu_of_ways(turn))
        card.controls += onward.buttons(turn)
    card.controls += [_camp_button(turn, group), GM_NOTES]
    return card


# Going on from a day's gathering or a night's rest


def gather(
    turn: Turn, character: str | None = None, to: str | None = None, gift_name: str | None = None
) -> Card:
    gatherer, group = gatherer_and_group(turn, character)
    return _lead_on(turn, group, gather_in_group(turn, group, gatherer, to, gift_name))


def _lead_on(turn: Turn, group: str, card: Card) -> Card:
    """Give a card the buttons for the road and for a camp."""
    card.controls = [*road_controls(turn, group), _camp_button(turn, group), *card.controls]
    return card


def road_controls(turn: Turn, group: str) -> list[Control]:
    """The button that takes up the group's route or, with no route, the menu of places to travel to."""
    route_offer = RouteOffer.offered_to(turn, group)
    if route_offer:
        return [route_offer.go_on_button(turn)]
    if whereabouts(turn, group) is None:
        return []
    onward = Onward.offered_to(turn, group)
    if onward is None:
        onward = _offer_next_hex(turn, group, Sharing())
    return [onward.menu_of_ways(turn)]


def _camp_button(turn: Turn, group: str) -> Shortcut:
    return Shortcut("Camp", "camp", turn.members(Mouse, group)[0].id)  # any member's id stands for the group


# Questions


class JourneyQuestion(GroupOffer):
    """Something that a group must settle before it sets out.

    Any traveller may answer, but only a mouse's own player, or a GM, gives up what belongs to the mouse.
    """

    draft = True
    lapsed = f"That journey was planned {{when}}. Use {code('/travel')} again."

    itinerary: Itinerary

    def forget(self, erased_user: ErasedUser) -> None:
        self.itinerary.forget(erased_user)
        super().forget(erased_user)

    def _call_off(self, turn: Turn) -> Card:
        self.close(turn)
        card = Card(group_title("Travel", self.group), ["Called off. Nothing has changed."])
        if self.itinerary.has_stops:
            card.controls = road_controls(turn, self.group)
        return card


class Crossing(JourneyQuestion):
    """Asks how the group crosses one kind of difficult terrain: with gear, a banked success or the save.

    The actions are `use:<item id>` and `spend:<mouse id>` on buttons, `use` and `spend` on menus, `save` and
    `cancel`. Each terrain has a new prompt, so a second press of a button cannot answer for the next terrain.
    """

    kind = "winters-bones.crossing"

    def show(self, turn: Turn) -> Card:
        return crossing_card(turn, self, self.itinerary, self._terrain(turn))

    def answer(self, turn: Turn, answer: Answer) -> Card:
        if answer.action == "cancel":
            return self._call_off(turn)
        turn.group(self.group)  # refuses an actor who has left the group
        verb, _, chosen_id = answer.action.partition(":")
        if answer.values:
            chosen_id = answer.values[0]

        terrain = self._terrain(turn)
        itinerary = self.itinerary.model_copy(deep=True)
        itinerary.gear.pop(terrain, None)  # an earlier answer, whose gear has since broken or gone
        itinerary.spenders.pop(terrain, None)
        if verb == "use":
            self._require_owner_of_gear(turn, chosen_id)
            itinerary.gear[terrain] = chosen_id
        elif verb == "spend":
            turn.require_control(turn.campaign.get(Mouse, chosen_id))
            itinerary.spenders[terrain] = chosen_id
        else:
            itinerary.gear[terrain] = ""
        self.close(turn)
        return _ask_or_set_out(turn, itinerary)

    def _require_owner_of_gear(self, turn: Turn, item_id: str) -> None:
        chosen = whole_gear_with_id(self.itinerary.mice(turn), item_id)
        if chosen and not turn.may_act_for(chosen.owner):
            raise Refusal(f"Only {chosen.owner.name}'s player, or a GM, can risk that {chosen.item.name}.")

    def _terrain(self, turn: Turn) -> str:
        terrain = self.itinerary.terrain_to_ask_about(turn)
        if terrain is None:
            raise Refusal(f"The gear or the way has changed since then. Use {code('/travel')} again.")
        return terrain


class Shortfall(JourneyQuestion):
    """Asks whether to share, before a mouse goes hungry beside a friend with plenty."""

    kind = "winters-bones.shortfall"

    def show(self, turn: Turn) -> Card:
        return shortfall_card(turn, self, self.itinerary)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        if answer.action == "cancel":
            return self._call_off(turn)
        turn.group(self.group)  # refuses an actor who has left the group
        if answer.action == "share":
            self._add_actors_mice_to_givers(turn)
            if self.itinerary.must_ask_about_sharing(turn):
                return self.show(turn)
        else:
            self.itinerary.sharing.keepers += [mouse.id for mouse in self.itinerary.yet_to_share(turn)]
        self.close(turn)
        return _ask_or_set_out(turn, self.itinerary.model_copy(deep=True))

    def _add_actors_mice_to_givers(self, turn: Turn) -> None:
        candidates = self.itinerary.yet_to_share(turn)
        actors_mice = [mouse for mouse in candidates if turn.may_act_for(mouse)]
        if candidates and not actors_mice:
            owners = listing((mouse.name for mouse in candidates), "or")
            raise Refusal(f"The supplies that are left to share are not yours. Ask {owners}, or a GM.")
        self.itinerary.sharing.givers += [mouse.id for mouse in actors_mice]


# Offers


class RouteOffer(RoadOffer):
    """A route that the bot found, or what is left of that route after a stop."""

    kind = "winters-bones.route"
    side_buttons = frozenset({"resume"})  # Go on, which keeps the pace that `go` or `daily` chose

    itinerary: Itinerary

    def forget(self, erased_user: ErasedUser) -> None:
        self.itinerary.forget(erased_user)
        super().forget(erased_user)

    def obstacle(self, turn: Turn) -> str:
        hexes_ahead = split_list(self.itinerary.journey.to)
        map_hexes = turn.campaign.one(WorldMap).hexes
        if any(hex_name not in map_hexes for hex_name in hexes_ahead):
            return f"That route was found on another map. Use {code('/travel')} again."
        return super().obstacle(turn)

    def go_on_button(self, turn: Turn) -> Control:
        destination = clip(destination_name(turn, self.itinerary), _LONGEST_NAME_ON_A_BUTTON)
        return self.button(f"Go on to {destination}", "resume", "success")

    def show(self, turn: Turn) -> Card:
        card = route_card(turn, self.itinerary)
        card.controls = [
            self.button("Go", "go", "success"),
            self.button("Day by day", "daily"),
            self.button("Cancel", "cancel", "secondary"),
        ]
        return card

    def answer(self, turn: Turn, answer: Answer) -> Card:
        turn.group(self.group)  # refuses an actor who has left the group
        if answer.action == "cancel":
            self.close(turn)
            return Card(group_title("Route", self.group), ["Called off. Nothing has changed."])
        itinerary = self.itinerary.model_copy(deep=True)
        if answer.action != "resume":
            itinerary.day_by_day = answer.action == "daily"
        card = _ask_or_set_out(turn, itinerary)
        card.fresh = True  # the route's picture, or the card of the last stop, stays in the channel
        return card


class Onward(RoadOffer):
    """Offers a group the places to travel to, and any Gift or Echo in the hex that the group is in."""

    kind = "winters-bones.onward"
    version = 2

    sharing: Sharing = Sharing()  # what the mice have said about their supplies since they left a settlement

    def forget(self, erased_user: ErasedUser) -> None:
        self.sharing.forget(erased_user)
        super().forget(erased_user)

    def menu_of_ways(self, turn: Turn) -> Control:
        return self.menu("Travel on to…", "to", destination_options(turn, self.start))

    def buttons(self, turn: Turn) -> list[Control]:
        buttons: list[Control] = []
        for gift in turn.campaign.one(Land).gifts:
            if gift.hex == self.start and not gift.is_mousepower:  # a button cannot say where Mousepower goes
                buttons.append(self.button(f"Gather {gift.name}", "gather", "success"))
                break
        if require_map(turn).hexes[self.start].echo and turn.campaign.one(Calendar).season == "winter":
            buttons.append(echo_button(self.start))
        if require_map(turn).hexes[self.start].settlement:
            buttons.append(shop_button(self.start))
        buttons.append(MAP)
        return buttons

    def show(self, turn: Turn) -> Card:
        obstacle = self.obstacle(turn)
        if obstacle:  # the offer's hex may not even be on the present map
            raise Refusal(obstacle)
        controls = [self.menu_of_ways(turn)]
        route_offer = RouteOffer.offered_to(turn, self.group)
        if route_offer:
            controls.append(route_offer.go_on_button(turn))
        controls += self.buttons(turn)
        line = f"At {map_under_omen(turn).label(self.start)}"
        return Card(group_title("Where next?", self.group), [line], controls=controls)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        group = turn.group(self.group)
        if answer.action != "gather":
            return _begin(turn, group, Journey(to="".join(answer.values)), self.sharing.model_copy(deep=True))
        own_mice = [mouse for mouse in turn.own(Mouse) if mouse.group == group]
        gatherers = own_mice or turn.members(Mouse, group)  # a GM may have no mouse in the group
        card = _lead_on(turn, group, gather_in_group(turn, group, gatherers[0]))
        card.fresh = True
        return card


def _route_slot(group: str) -> str:
    return f"route:{group}"


def _offer_route(turn: Turn, itinerary: Itinerary) -> RouteOffer:
    route_offer = RouteOffer(
        characters=[mouse.id for mouse in itinerary.mice(turn)],
        slot=_route_slot(itinerary.group),
        group=itinerary.group,
        start=require_whereabouts(turn, itinerary.group),
        itinerary=itinerary,
    )
    return route_offer.open(turn)


def _offer_next_hex(turn: Turn, group: str, sharing: Sharing) -> Onward:
    onward = Onward(
        characters=[mouse.id for mouse in turn.members(Mouse, group)],
        slot=f"onward:{group}",
        group=group,
        start=require_whereabouts(turn, group),
        sharing=sharing,
    )
    return onward.open(turn)
