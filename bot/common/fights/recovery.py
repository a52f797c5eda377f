"""Changing how hurt a foe is, other than by dealing damage."""

from bot.common.fights.state import Foe
from bot.core.events import FoeRose
from bot.core.turn import Turn


def set_harm(turn: Turn, foe: Foe, harm: int) -> None:
    """Set the HP that a foe has lost. If the foe was down and now stands, the recap forgets its fall."""
    was_down = foe.is_down
    foe.harm = harm
    if was_down and not foe.is_down:
        turn.note(FoeRose(foe_id=foe.id))
