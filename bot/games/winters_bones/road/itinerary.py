"""A journey that a group means to make, with the answers that its players have given so far."""

from dataclasses import replace

from bot.core import names
from bot.core.documents import Model
from bot.core.erased_user import ErasedUser
from bot.core.requests import Journey
from bot.core.turn import Turn
from bot.games.winters_bones.road.crossing_gear import GearByTerrain, gear_for
from bot.games.winters_bones.road.route import Route, days_that_need_a_save, route_of, terrain_of
from bot.games.winters_bones.road.sharing import Sharing, can_feed_everyone, mice_with_plenty
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.omens import map_under_omen


def choose_pathfinder(mice: list[Mouse], journey: Journey) -> Mouse:
    """The mouse that saves in difficult terrain: the named mouse, or else the best at Pathfinding."""
    if journey.pathfinder is None:
        return max(mice, key=lambda mouse: mouse.pathfinding)
    return names.resolve(journey.pathfinder, {mouse.name: mouse for mouse in mice}, "mouse in this group")


class Itinerary(Model):
    group: str
    journey: Journey  # the options of `/travel`; on a map, `to` lists each hex that is still ahead
    # A route that the bot found stops for whatever needs an answer. A typed route is walked in one go.
    has_stops: bool = False
    gear: GearByTerrain = {}
    # By terrain, the id of the mouse whose banked success passes the first save in that terrain.
    spenders: dict[str, str] = {}
    sharing: Sharing = Sharing()

    def forget(self, erased_user: ErasedUser, traveller_ids: list[str]) -> None:
        # The `pathfinder` option is typed text, and may be the name of an erased mouse.
        if any(mouse_id in erased_user.sheets for mouse_id in traveller_ids):
            self.journey = replace(self.journey, pathfinder=None, banked=False)
        for terrain, mouse_id in list(self.spenders.items()):
            if mouse_id in erased_user.sheets:
                del self.spenders[terrain]
        self.sharing.forget(erased_user)

    def mice(self, turn: Turn) -> list[Mouse]:
        return turn.members(Mouse, self.group)

    def route(self, turn: Turn) -> Route:
        return route_of(turn, self.group, self.journey)

    def pathfinder(self, turn: Turn) -> Mouse:
        return choose_pathfinder(self.mice(turn), self.journey)

    def difficult_days(self, turn: Turn) -> Route:
        return days_that_need_a_save(map_under_omen(turn), self.route(turn), self.journey)

    # Difficult terrain

    def mice_with_a_success(self, turn: Turn) -> list[Mouse]:
        """The mice whose banked success is not yet promised to a save on this journey."""
        promised_ids = list(self.spenders.values())
        if self.journey.banked:
            promised_ids.append(self.pathfinder(turn).id)
        return [mouse for mouse in self.mice(turn) if mouse.banked and mouse.id not in promised_ids]

    def has_a_choice_at(self, turn: Turn, hex_name: str | None) -> bool:
        """Whether a hex takes a save that the mice could avoid, and they have yet to say how they cross."""
        world = map_under_omen(turn)
        terrain = terrain_of(world, hex_name)
        if terrain in self.gear or not days_that_need_a_save(world, [hex_name], self.journey):
            return False
        if gear_for(self.mice(turn), terrain):
            return True
        # A typed route moves at once, as its command has an option for a banked success.
        return self.has_stops and bool(self.mice_with_a_success(turn))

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
        if self.journey.banked and saves:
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
