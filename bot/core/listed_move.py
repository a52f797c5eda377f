"""One move, ability or save, as a game lists it behind the Moves button of a sheet."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.core.card import Reply


@dataclass(frozen=True, kw_only=True)
class ListedMove:
    name: str  # No two moves of one sheet have the same name, as the move's button finds the move by name.
    group: str  # such as "Basic moves"; the moves of a group are listed together
    text: str = ""
    figure: str = ""  # shown after the name, such as a skill's rating
    # Makes the move in the turn that listed it, as the move's command would. None if the move is only read.
    make: Callable[[], Reply] | None = None
    button: str = "Roll"  # the label of the move's button, unless the move has no text

    @property
    def heading(self) -> str:
        return f"{self.name} {self.figure}".strip()
