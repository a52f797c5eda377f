"""A journey that a group means to make, with the answers that its players have given so far."""

from dataclasses import replace

from bot.core.documents import Model
from bot.core.erased_user import ErasedUser
from bot.core.refusal import Refusal
from bot.core.requests import Journey
from bot.core.turn import Turn
from bot.games.winters_bones.road.crossing_gear import GearByTerrain, gear_for, whole_gear_with_id
from bot.games.winters_bones.road.route import Route, days_that_need_a_save, route_of, terrain_of
from bot.games.winters_bones.road.sharing import Sharing, can_feed_everyone, mice_with_plenty
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.omens import map_under_omen


class Itinerary(Model):
    group: str
    # The options of `/travel`. On a map, `to` lists each hex that is still ahead. The `pathfinder` option is
    # stored as `pathfinder_id`, because a mouse can be renamed on the way.
    journey: Journey
    pathfinder_id: str = ""  # empty if the players named no pathfinder
    gear: GearByTerrain = {}
    # By terrain, the id of the mouse whose banked success passes the next save in that terrain.
    spenders: dict[str, str] = {}
    sharing: Sharing = Sharing()

    # The rest is for a route that the bot found. A typed route has no waypoints, and is walked in one go.
    waypoints: list[str] = []  # the typed hexes that are still ahead, ending with the destination
    shown_as_difficult: list[str] = []  # the hexes that the route's card said would take a save
    first_day: int | None = None  # the day of the route's first hex; None until the group sets out
    day_by_day: bool = False  # the group stops in every hex

    def forget(self, erased_user: ErasedUser) -> None:
        if self.pathfinder_id in erased_user.sheets:
            self.pathfinder_id = ""
            self.journey = replace(self.journey, banked=False)
        for terrain, mouse_id in list(self.spenders.items()):
            if mouse_id in erased_user.sheets:
                del self.spenders[terrain]
        self.sharing.forget(erased_user)

    @property
    def has_stops(self) -> bool:
        """Whether the bot found the route, which then stops for whatever needs an answer."""
        return bool(self.waypoints)

    def mice(self, turn: Turn) -> list[Mouse]:
        mice = turn.members(Mouse, self.group)
        if not mice:
            raise Refusal("Nobody is left in that group.")
        return mice

    def route(self, turn: Turn) -> Route:
        return route_of(turn, self.group, self.journey)

    def pathfinder(self, turn: Turn) -> Mouse:
        """The mouse that saves: the named mouse while it is in the group, or else the best at Pathfinding."""
        mice = self.mice(turn)
        for mouse in mice:
            if mouse.id == self.pathfinder_id:
                return mouse
        return max(mice, key=lambda mouse: mouse.pathfinding)

    def pathfinder_will_spend_a_success(self, turn: Turn) -> bool:
        """Whether the `banked` option was given, and the mouse that it was given for can still pay."""
        pathfinder = self.pathfinder(turn)
        return self.journey.banked and pathfinder.id == self.pathfinder_id and pathfinder.banked

    # Difficult terrain

    def difficult_days(self, turn: Turn) -> Route:
        return days_that_need_a_save(map_under_omen(turn), self.route(turn), self.journey)

    def newly_difficult_hexes(self, turn: Turn) -> list[str]:
        """The hexes ahead that an Omen or the GM has made difficult since the route's card was shown."""
        if not self.has_stops:
            return []
        difficult_hexes = [hex_name for hex_name in self.difficult_days(turn) if hex_name]
        return [hex_name for hex_name in difficult_hexes if hex_name not in self.shown_as_difficult]

    def mice_with_a_success(self, turn: Turn) -> list[Mouse]:
        """The mice whose banked success is not yet promised to a save on this journey."""
        promised_ids = list(self.spenders.values())
        if self.journey.banked:
            promised_ids.append(self.pathfinder_id)
        return [mouse for mouse in self.mice(turn) if mouse.banked and mouse.id not in promised_ids]

    def has_a_choice_at(self, turn: Turn, hex_name: str | None) -> bool:
        """Whether a hex takes a save that the mice could avoid, and they have yet to say how they cross."""
        world = map_under_omen(turn)
        terrain = terrain_of(world, hex_name)
        if not days_that_need_a_save(world, [hex_name], self.journey) or self._is_settled(turn, terrain):
            return False
        if gear_for(self.mice(turn), terrain):
            return True
        # A typed route moves at once, as its command has an option for a banked success.
        return self.has_stops and bool(self.mice_with_a_success(turn))

    def _is_settled(self, turn: Turn, terrain: str) -> bool:
        """Whether the mice have said how they cross a terrain, and still have what they chose to use."""
        mice = self.mice(turn)
        if any(mouse.id == self.spenders.get(terrain) and mouse.banked for mouse in mice):
            return True
        if terrain not in self.gear:
            return False
        chose_the_save = self.gear[terrain] == ""
        return chose_the_save or whole_gear_with_id(mice, self.gear[terrain]) is not None

    def terrain_to_ask_about(self, turn: Turn) -> str | None:
        """The terrain that the mice must choose how to cross before they take another step."""
        days = self.route(turn)
        if self.has_stops:  # the group will stop before any later terrain
            days = days[:1]
        for hex_name in days:
            if self.has_a_choice_at(turn, hex_name):
                return terrain_of(map_under_omen(turn), hex_name)
        return None

    # Supplies

    def costs(self, turn: Turn) -> range:
        """The supplies that the journey may cost each mouse: one a day, and one more for each failed save."""
        world = map_under_omen(turn)
        saves = 0
        helpers_used = set()
        for hex_name in self.difficult_days(turn):
            terrain = terrain_of(world, hex_name)
            # An item is sure to work only once, as it may then break.
            helper_id = self.gear.get(terrain) or self.spenders.get(terrain)
            if helper_id and helper_id not in helpers_used:
                helpers_used.add(helper_id)
            else:
                saves += 1
        if saves and self.pathfinder_will_spend_a_success(turn):
            saves -= 1  # a banked success cannot fail
        days = len(self.route(turn))
        return range(days, days + saves + 1)

    def givers(self, turn: Turn) -> list[Mouse]:
        return [mouse for mouse in self.mice(turn) if mouse.id in self.sharing.givers]

    def yet_to_share(self, turn: Turn) -> list[Mouse]:
        """The mice that could spare supplies for a hungry friend, and have not said whether they will."""
        answered_ids = self.sharing.givers + self.sharing.keepers
        with_plenty = mice_with_plenty(self.mice(turn), self.costs(turn))
        return [mouse for mouse in with_plenty if mouse.id not in answered_ids]

    def must_ask_about_sharing(self, turn: Turn) -> bool:
        if can_feed_everyone(self.givers(turn), self.mice(turn), self.costs(turn)):
            return False
        return bool(self.yet_to_share(turn))
