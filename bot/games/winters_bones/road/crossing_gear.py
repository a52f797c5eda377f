"""Carried gear that spares a group the Pathfinding save in difficult terrain."""

from typing import NamedTuple

from bot.core import item_labels
from bot.games.winters_bones.state.item import GLIDER, ROPE, SNOWSHOES, Item, whole_lines
from bot.games.winters_bones.state.mouse import Mouse

# The rules name these kinds of gear, and leave it to the GM which gear suits which terrain.
_KINDS_FOR_ANY_TERRAIN = (SNOWSHOES, ROPE, GLIDER)
_CORACLE = "walnut-coracle"  # the boat on the starter gear table

# The id of the item that the mice chose for each kind of difficult terrain on a journey. Where the mice chose
# to make the save, the id is empty.
GearByTerrain = dict[str, str]


class CarriedGear(NamedTuple):
    owner: Mouse
    item: Item


def gear_for(mice: list[Mouse], terrain: str) -> list[CarriedGear]:
    """The whole items in a group's packs that may help in a terrain."""
    kinds = list(_KINDS_FOR_ANY_TERRAIN)
    if terrain == "water":
        kinds.append(_CORACLE)
    helpful = []
    for mouse in mice:
        for lines in item_labels.by_label(whole_lines(mouse.items)).values():
            if lines[0].kind in kinds:
                helpful.append(CarriedGear(mouse, lines[0]))
    return helpful


def whole_gear_with_id(mice: list[Mouse], item_id: str) -> CarriedGear | None:
    """None if the item has broken, or is in none of the group's packs."""
    for mouse in mice:
        item = mouse.item_with_id(item_id)
        if item and not item.broken:
            return CarriedGear(mouse, item)
    return None
