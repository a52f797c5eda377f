"""Making the item that was asked for: listed gear, or something new that only begins as some gear does."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.core import names
from bot.core.turn import Turn
from bot.games.stonetop.content.listed_gear import GEAR, UNDEFINED, UNDEFINED_SMALL, playbook_gear
from bot.games.stonetop.gear import figures, item_names, kinds
from bot.games.stonetop.item_state import Item, Mark
from bot.games.stonetop.members import roster
from bot.games.stonetop.state import Sheet

WRITE_IN = "To write in something new, give its load: “anvil (2 load)” or “lucky stone (small)”."


class Meant(NamedTuple):
    known: str | None  # the name of the listed or owned item, or None for something new
    like: list[str]  # for something new, the known names that its name is a part of


def owned_by(who: Sheet) -> list[Item]:
    owned = who.kit + who.possessions
    for member in roster(who):
        owned += member.gear
    return owned


def meant(who: Sheet, mark: Mark, besides: Iterable[Item] = ()) -> Meant:
    """Which listed or owned item a mark means. The items in `besides` count as owned.

    Only a whole name will do: “tin” is not a tinderbox, and “tinder box” is. A typing slip is refused.
    """
    owned = [*owned_by(who), *besides]
    known = [*(item.name for item in owned), UNDEFINED, UNDEFINED_SMALL, *GEAR]
    like = names.matches(mark.name, known)
    is_in_full = names.in_full(mark.name, known) or item_names.exactly(mark.name, known)
    if is_in_full or not like:
        return Meant(item_names.identify(mark, owned, WRITE_IN), [])
    if mark.load is None:
        return Meant(None, like)
    # A player who gives a load means to write in something new, so no names are suggested.
    return Meant(None, [])


def make_item(turn: Turn, mark: Mark) -> Item:
    """One new item for a mark. The item has a kind only if the mark's whole name is listed gear."""
    if mark.name in GEAR:
        return as_marked(GEAR[mark.name].item, mark)
    kind = kinds.kind_of_name(mark.name, turn.campaign)
    if kind in playbook_gear():
        item = as_marked(playbook_gear()[kind].item, mark)
        item.name = mark.name
        return item
    return as_marked(Item(name=mark.name, kind=kind), mark)


def give_marked_uses(item: Item, mark: Mark) -> None:
    """Give an item the uses or the hours that were typed for it, if any were typed."""
    if mark.uses is None:
        return
    item.uses = mark.uses
    if mark.in_hours:
        item.unit = "hour"


def as_marked(pattern: Item, mark: Mark) -> Item:
    """One new item like a pattern, with the load and the tags that were typed for it."""
    item = pattern.fresh_copy(count=1)
    figures.add_tags(item, mark.tags)
    if mark.load is not None:
        item.load, item.immobile = mark.load, False
    return item
