"""Keeping count of the moves that can be made only once in a season."""

from bot.core.card import Control, Shortcut
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.games.stonetop.steading_state import AUROCHS, INN, Steading

AUROCHS_HUNT = "Aurochs Hunt"
NEWS_AT_THE_INN = "News at the Inn"
GATHER_AT_THE_INN = "Gather at the Inn"


def require_unmade(steading: Steading, move_name: str) -> None:
    if move_name in steading.made:
        raise Refusal(
            f"{move_name} comes once a season, and has been made. "
            f"A GM can clear that with {code('/steading set field:made this season value:none')}."
        )


def mark_as_made(steading: Steading, move_name: str) -> None:
    """Note that a move is made this season. Refuses if the move has been made already."""
    require_unmade(steading, move_name)
    steading.made.append(move_name)


def season_card_buttons(steading: Steading) -> list[Control]:
    """A button for each move that this season still calls for. The button rolls for whoever presses."""
    move_names = []
    if steading.has(INN):
        move_names.append(NEWS_AT_THE_INN)
    if steading.has(AUROCHS) and steading.season == "spring":
        move_names.append(AUROCHS_HUNT)

    buttons: list[Control] = []
    for name in move_names:
        if name not in steading.made:
            # The button carries the time at which the season began, so that a later season can refuse it.
            buttons.append(Shortcut(name, "seasons-move", f"{steading.season_began}:{name}", style="primary"))
    return buttons
