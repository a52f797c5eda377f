"""Items to write onto a sheet."""

from bot.core.items import kind_id
from bot.games.winters_bones.state.item import Item


def gear(name, whole=1, broken=0):
    """The lines for some listed gear."""
    lines = []
    if whole:
        lines.append(Item(name=name, kind=kind_id(name), count=whole))
    if broken:
        lines.append(Item(name=name, kind=kind_id(name), count=broken, broken=True))
    return lines
