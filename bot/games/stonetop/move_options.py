"""What a player can say about a move besides who makes it: the options of `/move` and its like."""

from typing import Any

from bot.common.fiction import read_fiction
from bot.core.documents import Model
from bot.core.refusal import Refusal
from bot.core.text import code, signed
from bot.games.stonetop.characters.stats import stat_named
from bot.games.stonetop.state import HIGHEST, LOWEST, Mode
from bot.games.stonetop.steading_state import Size

MAX_BONUS = 99
_LOWEST_PROSPERITY = LOWEST - 1  # the debility “lacking” makes Prosperity count as 1 lower


class MoveOptions(Model):
    stat: str | None = None  # a character's stat, in place of the move's own
    mode: Mode | None = None
    bonus: int = 0
    fits: str | None = None  # a follower's tags or moves that suit the task
    hindered: str | None = None  # a follower's tags that get in the way
    member: str | None = None  # the members of a group follower who act; see `members.py`
    leader: str | None = None  # the character who gives a party follower its order
    prosperity: int | None = None  # of another town
    size: Size | None = None  # of another town
    say: str = ""  # a line of fiction for the move's card

    def without_fiction(self) -> "MoveOptions":
        return self.model_copy(update={"say": ""})


def checked_options(
    mode: Mode | None, bonus: int, *, stat: str | None = None, say: str | None = None, **others: Any
) -> MoveOptions:
    """A command's options as they were typed. Refuses any that is out of range."""
    options = MoveOptions(mode=mode, bonus=bonus, say=read_fiction(say), **others)
    if stat is not None:
        options.stat = stat_named(stat)
    if abs(bonus) > MAX_BONUS:
        raise Refusal(f"{code('bonus')} runs from -{MAX_BONUS} to +{MAX_BONUS}.")
    if options.prosperity is not None and not _LOWEST_PROSPERITY <= options.prosperity <= HIGHEST:
        raise Refusal(
            f"Prosperity runs from {signed(_LOWEST_PROSPERITY)}, when lacking, to {signed(HIGHEST)}."
        )
    return options
