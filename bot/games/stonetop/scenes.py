"""How long a choice stays open. A choice lapses with its day, expedition or season, or is owed until made.

Nothing is deleted when a scene ends. Each sheet records the campaign's clock when its day began and when it
came home, and the steading records when the season began. A prompt that is older than that time has lapsed,
so undoing the end of the scene opens the prompt again.
"""

from collections.abc import Collection
from contextlib import suppress
from enum import IntEnum
from typing import Self

from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.text import bold, dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading_state import Date, Steading


class Scene(IntEnum):
    """The spans that a choice can last for, shortest first. Ending a scene ends the shorter scenes."""

    DAY = 0
    EXPEDITION = 1
    SEASON = 2


def why_over(turn: Turn, prompt: Prompt, scene: Scene, sheet_ids: Collection[str] = ()) -> str:
    """A sentence that says why a prompt has lapsed, or nothing if the prompt's scene goes on.

    `sheet_ids` says whose scene is meant. A day or an expedition is over only when it has ended for them all.
    """
    if turn.campaign.one(Steading).season_began > prompt.opened_at:
        return "That choice lapsed when the season changed."

    sheets = []
    for sheet_id in sheet_ids:
        sheet = turn.campaign.find(Sheet, sheet_id)
        if sheet:
            sheets.append(sheet)
    if not sheets:
        return ""

    if scene <= Scene.EXPEDITION and all(sheet.came_home > prompt.opened_at for sheet in sheets):
        return "That choice lapsed at the homecoming."
    if scene is Scene.DAY and all(sheet.day_began > prompt.opened_at for sheet in sheets):
        return "That choice lapsed when the day ended."
    return ""


def why_over_for_group(turn: Turn, panel: Prompt, group: str) -> str:
    """Why a group's panel, such as a camp, has lapsed. The panel lasts for a day.

    Only the characters who are still in the group count, so the day does not end because somebody has split
    off and travelled.
    """
    stayed = [who.id for who in turn.members(Sheet, group) if who.id in panel.characters]
    return why_over(turn, panel, Scene.DAY, stayed or panel.characters)


class Awaited(Prompt):
    """A public choice that people may be waiting on. `Waiting` tells the table if the choice lapses."""

    def title(self, turn: Turn) -> str:
        """What the choice is called, both on its own card and in a list of the choices that have lapsed."""
        raise NotImplementedError

    def has_choice_left(self, turn: Turn) -> bool:
        """Whether anything is still to be chosen. Most prompts close as soon as nothing is."""
        return True


class Waiting:
    """The public choices that people are waiting on.

    A rule that ends a scene makes a `Waiting` first, and afterwards asks it which choices have `lapsed`.
    """

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._prompts_and_titles: list[tuple[Awaited, str]] = []
        for prompt in turn.campaign.all(Awaited):
            if prompt.optional:  # nobody is waiting on an offer
                continue
            with suppress(Refusal):  # Something that the prompt refers to is gone.
                if not prompt.obstacle(turn) and prompt.has_choice_left(turn):
                    self._prompts_and_titles.append((prompt, prompt.title(turn)))

    def lapsed(self) -> str:
        """A line that lists the choices that can no longer be answered, or nothing if none has lapsed."""
        turn = self._turn
        titles = []
        for prompt, title in self._prompts_and_titles:
            is_unanswered = turn.campaign.find(Prompt, prompt.id) is not None
            if is_unanswered and prompt.obstacle(turn):
                turn.subjects.update(prompt.subjects)  # the title may name these characters
                if title not in titles:
                    titles.append(title)
        if not titles:
            return ""
        return f"{bold('Lapsed unanswered:')} {listing(titles)}."


class Owed(Prompt):
    """A cost or a due. Such a prompt never lapses, so its card says when the debt arose."""

    version = 3
    is_debt = True

    date: Date | None = None  # the steading's date when the prompt was opened

    def open(self, turn: Turn) -> Self:
        if self.date is None:
            self.date = turn.campaign.one(Steading).date
        return super().open(turn)

    def dated(self, title: str) -> str:
        if self.date is None:
            return title
        return dotted(title, str(self.date))
