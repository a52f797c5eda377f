"""What a character's sheet keeps of a Ghost, Revenant or Thrall insert."""

from typing import Annotated

from pydantic import Field

from bot.core import limits
from bot.core.documents import Count, Model, Name, Note

_MOST_MARKS = 20

_ShortText = Annotated[str, Field(max_length=limits.NAME)]
_Ids = Annotated[list[Name], Field(max_length=_MOST_MARKS)]


class Undeath(Model):
    """A character's Ghost, Revenant or Thrall insert. A mark is a consequence, or one of a Thrall's Marks."""

    insert: _ShortText = ""  # the insert's id, or empty for a character who has none
    unliving: bool = False  # as the insert says, so that counting mouths needs no look-up
    former_instinct: Note = ""  # comes back if the insert is taken off
    marks: _Ids = []  # by id

    # A Ghost's or a Revenant's
    purpose: _ShortText = ""  # the id of the Terrible Purpose
    purpose_names: _ShortText = ""  # the people or the task that the purpose is for
    tether: _ShortText = ""
    dispersed: bool = False  # a Ghost at 0 HP has scattered, and so marks no second consequence for that fall
    fare: _ShortText = ""  # for Strange Appetites

    # A Thrall's
    master: _ShortText = ""
    impulse: _ShortText = ""
    has_task: bool = False  # from the master, which keeps Favor at 0
    crossed_off: _Ids = []  # the ids of the Marks that can never be gained

    # What is still to choose
    instinct_due: bool = False
    marks_due: Count = 0
    clears_due: Count = 0
    cross_offs_due: Count = 0
    rewards_due: Count = 0  # for a fourth Favor

    @property
    def chosen_ids(self) -> tuple[str, ...]:
        """The ids of the Terrible Purpose and of the marks."""
        if self.purpose:
            return (self.purpose, *self.marks)
        return tuple(self.marks)
