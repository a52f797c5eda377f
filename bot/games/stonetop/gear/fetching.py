"""Where a marked item comes from: the special possessions, the insert, or somewhere the GM must allow."""

from typing import Literal, NamedTuple

from bot.core import items
from bot.core.documents import Model
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.stonetop.content.listed_gear import GEAR, PROVISIONS, SUPPLIES, is_printed
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.common_gear import common_gear
from bot.games.stonetop.gear.holdings import lines_for_mark
from bot.games.stonetop.gear.new_items import as_marked, give_marked_uses, make_item
from bot.games.stonetop.state import Item, Mark, Sheet
from bot.games.stonetop.steading_state import Steading

_IF_THEIRS = f"It is not kept once unpacked; if it is theirs, {code('/item edit field:owned')} says so."


class NotOwned(Model):
    """Why an item that was marked does not belong to whoever marked it."""

    reason: Literal["common here", "special", "more than owned"]
    item_name: str
    improvement: str = ""  # that makes the item common here

    def words(self, sheet_name: str) -> str:
        if self.reason == "common here":
            return f"{self.item_name} is a common item here: {self.improvement}."
        if self.reason == "special":
            return f"{self.item_name} is a special item, and takes Trade & Barter. {_IF_THEIRS}"
        return f"That is more {self.item_name} than {sheet_name} owned, so the GM decides. {_IF_THEIRS}"


class Fetched(NamedTuple):
    items: list[Item]  # not yet in any of the sheet's lists
    from_home: int  # how many of the items came from the special possessions
    not_owned: NotOwned | None


def fetch(turn: Turn, who: Sheet, mark: Mark) -> Fetched:
    """The items for a mark. What the sheet owns is taken first, the fullest first, and the rest is new."""
    if mark.name == PROVISIONS:
        raise Refusal(
            f"Provisions come from {code('/forage')} or {code('/item add')}. Food from home is supplies."
        )
    owned = lines_for_mark(mark, who.possessions)
    fetched = items.take(who.possessions, reversed(inventory.emptiest_first(owned)), mark.count)
    from_home = items.total_count(fetched)

    not_owned = None
    if from_home < mark.count:
        new, not_owned = _new_item(turn, who, mark, alike=fetched + lines_for_mark(mark, who.kit))
        new.count = mark.count - from_home
        new.loot = False
        new.unowned = not_owned is not None
        fetched.append(new)

    if mark.load is not None:
        for item in fetched:
            item.load, item.immobile = mark.load, False
    if any(item.immobile for item in fetched):
        message = f"{mark.name} is not for carrying, unless you give it a load: “{mark.name} (2 load)”."
        if not owned:
            message += f" {code('/item add')} notes it under Other things."
        raise Refusal(message)
    return Fetched(fetched, from_home, not_owned)


def _new_item(turn: Turn, who: Sheet, mark: Mark, alike: list[Item]) -> tuple[Item, NotOwned | None]:
    """An item beyond what the sheet owns, with the reason if the sheet does not get to keep the item.

    `alike` is the sheet's own items that fit the mark, of which an unlisted item is a copy.
    """
    if mark.name == SUPPLIES:
        return _full_supplies(turn, who, mark), None
    if is_printed(mark.name):
        return make_item(turn, mark), None

    common = common_gear(who, turn.campaign.one(Steading)).get(mark.name)
    if common and common.improvement:
        reason = NotOwned(reason="common here", item_name=mark.name, improvement=common.improvement)
        return as_marked(common.item, mark), reason
    if common:
        return as_marked(common.item, mark), None
    if mark.name in GEAR:
        return make_item(turn, mark), NotOwned(reason="special", item_name=mark.name)
    if alike:
        return alike[0].fresh_copy(), NotOwned(reason="more than owned", item_name=mark.name)

    written_in = make_item(turn, mark)
    give_marked_uses(written_in, mark)
    return written_in, None


def _full_supplies(turn: Turn, who: Sheet, mark: Mark) -> Item:
    full = inventory.capacity(turn, who, SUPPLIES)
    if (mark.uses or 0) > full * mark.count:
        raise Refusal(f"Supplies are marked by the diamond, at {full} uses each, as in “supplies x2”.")
    return inventory.diamond_of(SUPPLIES, full)
