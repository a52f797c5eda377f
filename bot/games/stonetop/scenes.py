"""How long a choice stays open. It lapses with its day, expedition or season, or else is owed until made.

Sheets and the steading keep the campaign's clock from when each of those last turned, so undoing the
turn opens the choices again.
"""

from collections.abc import Collection
from enum import IntEnum
from typing import Self

from bot.common import prompts
from bot.core.prompt import Prompt
from bot.core.text import bold, dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading_state import Steading


class Scene(IntEnum):
    """Each ends with any longer one."""

    DAY, EXPEDITION, SEASON = range(3)


def why_over(turn: Turn, prompt: Prompt, scene: Scene, whose: Collection[str] = ()) -> str:
    """Why the scene that a prompt was opened in is over for all of these sheets, if it is."""
    if turn.campaign.one(Steading).season_began > prompt.opened_at:
        return "That choice lapsed when the season changed."
    if sheets := [who for key in whose if (who := turn.campaign.find(Sheet, key))]:
        if scene <= Scene.EXPEDITION and all(who.came_home > prompt.opened_at for who in sheets):
            return "That choice lapsed at the homecoming."
        if scene is Scene.DAY and all(who.day_began > prompt.opened_at for who in sheets):
            return "That choice lapsed when the day ended."
    return ""


def why_over_for_group(turn: Turn, panel: Prompt, group: str) -> str:
    """A panel lasts a day, which does not end because somebody has split off and travelled."""
    stayed = [who.id for who in turn.members(Sheet, group) if who.id in panel.characters]
    return why_over(turn, panel, Scene.DAY, stayed or panel.characters)


class Waiting:
    """The choices that people are waiting on, to report those that a turn leaves behind."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._open = [
            (one, card.title)
            for one in turn.campaign.all(Prompt)
            if not one.optional
            for card in prompts.shown(turn, [one])
            if not card.private
        ]

    def lapsed(self) -> str:
        turn, titles = self._turn, []
        for one, title in self._open:
            if turn.campaign.find(Prompt, one.id) and one.obstacle(turn):
                turn.subjects.update(one.subjects)
                titles.append(title)
        return f"{bold('Lapsed unanswered:')} {listing(dict.fromkeys(titles))}." if titles else ""


class Owed(Prompt):
    """A cost or a due, which never lapses, and so says when it arose."""

    version = 2

    date: str = ""

    def open(self, turn: Turn) -> Self:
        self.date = self.date or turn.campaign.one(Steading).date
        return super().open(turn)

    def dated(self, title: str) -> str:
        return dotted(title, self.date)
