"""How much of something is to be used, dropped or given: `2 torches`, `all silver`, `3 uses of supplies`."""

from dataclasses import replace

from bot.core import items
from bot.core.quantities import Quantity
from bot.core.refusal import Refusal
from bot.core.requests import Portion
from bot.core.text import code
from bot.games.stonetop.gear import coins, inventory, item_names
from bot.games.stonetop.gear.holdings import find_own_stock, holder_named, holdings
from bot.games.stonetop.gear.undefined_marks import marks_of_each
from bot.games.stonetop.state import Sheet

_SEVERAL = 2  # stands for the count of `all coppers`, which are coins and not one handful


def spelled_out(who: Sheet, portion: Portion, *, using: bool) -> Portion:
    """The same portion, with any number in the typed text moved into `count` or `uses`.

    `2 torches` becomes the item `torches` and a count of 2. With `using`, which is for `/item use`, typed
    uses become the count as well, because that command counts uses.
    """
    if portion.item_ids:  # Nothing was typed.
        return portion
    who = holder_named(who, portion.member)
    asked, typed_uses = item_names.read_portion(portion.item, holdings(who))
    if asked.everything:
        name = coins.meant(asked.name, _SEVERAL)
    else:
        name = coins.meant(asked.name, asked.count or portion.count or 1)

    if typed_uses is not None and using:
        asked, typed_uses = replace(asked, count=typed_uses), None
    if typed_uses == 0 or (typed_uses and portion.uses not in (None, typed_uses)):
        raise Refusal(f"Give the {code('uses')} once, as a number from 1 up.")

    portion = replace(portion, item=name, uses=typed_uses or portion.uses)
    if asked.everything:
        return _all_of(who, portion, asked, using=using)
    if portion.count or asked.count is not None:
        return replace(portion, count=asked.total(portion.count))
    return portion


def _all_of(who: Sheet, portion: Portion, asked: Quantity, *, using: bool) -> Portion:
    """The portion with the number that `all` comes to."""
    coin = item_names.exactly(portion.item, coins.COINS)
    if coin:
        worth = coins.worth(who.kit, coin) or coins.worth(who.possessions, coin)
        return replace(portion, count=asked.total(portion.count, held=worth))

    held = find_own_stock(who, portion.item)
    uses_left = inventory.total_uses(held.nearest)
    if held.food and not (using or portion.count or portion.uses):
        return replace(portion, uses=uses_left)  # in uses, because a group's diamond is not one member's
    if held.is_undefined:
        everything = max(marks_of_each(held.holder, held.name))
    elif using and uses_left:
        everything = uses_left
    else:
        everything = items.total_count(held.nearest)
    return replace(portion, count=asked.total(portion.count, held=everything))
