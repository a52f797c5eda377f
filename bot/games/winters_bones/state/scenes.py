"""Choices that belong to one time and place, and lapse when the group moves on."""

from typing import ClassVar, Self

from bot.core.documents import Model
from bot.core.prompt import Prompt
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.winters_bones.state.hexes import HexName
from bot.games.winters_bones.state.mouse import Mouse, MouseChoice
from bot.games.winters_bones.state.world import Calendar, Season, today, whereabouts


class Scene(Model):
    year: int
    season: Season
    day: int
    hex: HexName | None  # None for a group that is not on a map

    def describe(self, calendar: Calendar) -> str:
        """`on day 3 at C5` or, once the season has turned, `in the summer of year 1 at C5`."""
        when = f"on day {calendar.day_of_season(self.day)}"
        if (self.year, self.season) != (calendar.year, calendar.season):
            when = f"in the {self.season} of year {self.year}"
        if self.hex:
            return f"{when} at {self.hex}"
        return when


def scene_of(turn: Turn, group: str) -> Scene:
    """When and where a group is now."""
    calendar = turn.campaign.one(Calendar)
    return Scene(
        year=calendar.year, season=calendar.season, day=today(turn, group), hex=whereabouts(turn, group)
    )


class SceneOffer(Prompt):
    """A choice that is on offer until its group moves or the day ends. An undo can bring the scene back."""

    version = 3
    lapsed: ClassVar[str]  # the answer to a late press; `{when}` stands for words such as "on day 3 at C5"

    scene: Scene  # when and where the offer was made

    def present_scene(self, turn: Turn) -> Scene:
        """The scene that the offer's group is in now."""
        raise NotImplementedError

    def obstacle(self, turn: Turn) -> str:
        obstacle = super().obstacle(turn)
        if obstacle:
            return obstacle
        if self.present_scene(turn) == self.scene:
            return ""
        return self.lapsed.format(when=self.scene.describe(turn.campaign.one(Calendar)))


class MouseOffer(SceneOffer, MouseChoice):
    """An offer to one mouse."""

    def obstacle(self, turn: Turn) -> str:
        if turn.campaign.find(Mouse, self.character_id) is None:  # making the mouse was undone
            return "That mouse is no longer in this campaign."
        return super().obstacle(turn)

    def present_scene(self, turn: Turn) -> Scene:
        return scene_of(turn, self.mouse(turn).group)


class GroupOffer(SceneOffer):
    """An offer to a whole group."""

    group: str

    def present_scene(self, turn: Turn) -> Scene:
        return scene_of(turn, self.group)


class RoadOffer(Prompt):
    """An offer that stands for as long as its group stays in one hex, however many days pass there."""

    draft = True

    group: str
    start: str  # the hex that the group was in when the offer was made

    @classmethod
    def offered_to(cls, turn: Turn, group: str) -> Self | None:
        """The offer of this kind that a group can take up now, if there is such an offer."""
        for offer in turn.campaign.having(cls, "group", group):
            if not offer.obstacle(turn):
                return offer
        return None

    @property
    def optional(self) -> bool:
        return True

    def obstacle(self, turn: Turn) -> str:
        if whereabouts(turn, self.group) != self.start:
            return f"The group is no longer at {self.start}. Use {code('/travel')} again."
        if not turn.members(Mouse, self.group):
            return "Nobody is left in that group."
        return ""

    def is_for_actor(self, turn: Turn) -> bool:
        """A mouse that has joined the group since the offer was made may take up the offer too."""
        return super().is_for_actor(turn) or any(mouse.group == self.group for mouse in turn.own(Mouse))
