"""What a night does for one mouse, whether in a camp or in lodgings that the mouse has paid for."""

from typing import NamedTuple

from bot.core.events import Spent
from bot.core.text import dotted
from bot.core.turn import Turn
from bot.games.winters_bones.characters.resolve import shift_resolve
from bot.games.winters_bones.dice import PlainRoll, roll
from bot.games.winters_bones.gear import pack
from bot.games.winters_bones.gear.camp_bill import Stay, condition_to_heal
from bot.games.winters_bones.gear.item_names import SUPPLIES
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.world import today


class Lodged(NamedTuple):
    """What a night's lodging did for one mouse."""

    rolled: PlainRoll  # the roll for the Resolve that the mouse regains
    changes: str  # what changed on the sheet, in words


def lodge(turn: Turn, mouse: Mouse, cure: str | None) -> Lodged:
    """Give one mouse the night of hospitality that it has paid for. `cure` is the condition that it chose."""
    stay = Stay(mouse, "hospitality", condition_to_heal(mouse, cure))
    rolled = roll(turn, 1, stay.resolve_die)
    mouse.camp_day = today(turn, mouse.group)  # Lodging counts as the day's camp.
    return Lodged(rolled, spend_night(turn, stay, rolled.total))


def spend_night(turn: Turn, stay: Stay, resolve_rolled: int) -> str:
    """Heal one mouse, take the supplies that its stay costs, and describe the changes.

    The words are empty if nothing changed.
    """
    mouse = stay.mouse
    turn.subjects.add(mouse.id)
    mouse.rest_day = today(turn, mouse.group)  # Every night counts as a rest, in a camp or not.
    if stay.pays:
        turn.note(Spent(who=mouse.id, thing=SUPPLIES, count=stay.pays))
    changes = []
    if mouse.resolve < mouse.max_resolve:
        changes.append(shift_resolve(turn, mouse, resolve_rolled))
    if stay.cure:
        mouse.conditions.remove(stay.cure)
        changes.append(f"no longer {stay.cure}")
    if stay.pays:
        changes.append(pack.shift_counter(mouse, SUPPLIES, -stay.pays))
    return dotted(*changes)
