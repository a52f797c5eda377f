"""Where a marked item comes from: the special possessions, the insert, or somewhere the GM must allow."""

from typing import Literal, NamedTuple

from bot.core import items
from bot.core.documents import Model
from bot.core.refusal import Refusal
from bot.core.text import code, plural
from bot.core.turn import Turn
from bot.games.stonetop.content.listed_gear import GEAR, PROVISIONS, SUPPLIES, is_printed
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.common_gear import common_gear
from bot.games.stonetop.gear.holdings import lines_for_mark
from bot.games.stonetop.gear.new_items import as_marked, give_marked_uses, make_item
from bot.games.stonetop.item_state import Item, Mark
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading_state import Steading

_NOT_KEPT = "It is not kept once unpacked."
HOW_TO_KEEP = f"If an item is theirs to keep, say so with {code('/item edit field:owned')}."


class NotOwned(Model):
    """Why an item that was marked does not belong to whoever marked it."""

    reason: Literal["common here", "special", "more than owned"]
    item_name: str
    improvement: str = ""  # that makes the item common here

    def words(self, sheet_name: str) -> str:
        if self.reason == "common here":
            return f"{self.item_name} is a common item here: {self.improvement}."
        if self.reason == "special":
            return f"{self.item_name} is a special item, and takes Trade & Barter. {_NOT_KEPT}"
        return f"That is more {self.item_name} than {sheet_name} owned, so the GM decides. {_NOT_KEPT}"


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
    _require_typed_uses(who, fetched, mark)

    not_owned = None
    if mark.name == SUPPLIES:
        fetched += _supplies(turn, who, mark, mark.count - from_home)
    elif from_home < mark.count:
        new, not_owned = _new_item(turn, who, mark, alike=fetched + lines_for_mark(mark, who.kit))
        give_marked_uses(new, mark)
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


def _require_typed_uses(who: Sheet, owned: list[Item], mark: Mark) -> None:
    """Marking a possession never refills it, so typed uses must be the uses that the possession has."""
    for item in owned:
        if mark.uses not in (None, item.uses):
            raise Refusal(
                f"{who.name}'s {item.name} has {plural(item.uses or 0, item.unit)} left, not {mark.uses}. "
                f"Leave that figure out, or correct the item with {code('/item edit')}."
            )


def _new_item(turn: Turn, who: Sheet, mark: Mark, alike: list[Item]) -> tuple[Item, NotOwned | None]:
    """An item beyond what the sheet owns, with the reason if the sheet does not get to keep the item.

    `alike` is the sheet's own items that fit the mark, of which an unlisted item is a copy.
    """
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
    return make_item(turn, mark), None


def _supplies(turn: Turn, who: Sheet, mark: Mark, count: int) -> list[Item]:
    """New diamonds of supplies, which are full unless uses were typed.

    Typed uses that fit in one diamond are the uses of each diamond. A larger number is the uses in all.
    """
    full = inventory.capacity(turn, who, SUPPLIES)
    if mark.uses is None:
        return [inventory.diamond_of(SUPPLIES, full) for _ in range(count)]
    if 0 < mark.uses <= full:
        return [inventory.diamond_of(SUPPLIES, mark.uses) for _ in range(count)]
    if not max(count, 1) <= mark.uses <= full * count:
        raise Refusal(f"Supplies are marked by the diamond, at {full} uses each, as in “supplies x2”.")

    each, left_over = divmod(mark.uses, count)
    uses_of_each = [each + 1] * left_over + [each] * (count - left_over)
    return [inventory.diamond_of(SUPPLIES, uses) for uses in uses_of_each]
