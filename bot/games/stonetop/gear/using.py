"""Marking ammo and spending uses. Moves and attacks call these rules as well as `/item use`."""

from bot.core.refusal import Refusal
from bot.core.text import code, plural
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.changes import AmmoMarked, KeptEmpty, UsesSpent
from bot.games.stonetop.gear.kinds import listing_of
from bot.games.stonetop.gear.shares import members_copies
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Follower, Sheet


def ammo_for(who: Sheet, weapon: Item) -> Item | None:
    """The item whose ammo status is marked next: the weapon, and then its reserve. None if all are out."""
    for item in [weapon, *inventory.carried(who, weapon.reserve)]:
        if item.has_ammo_left:
            return item
    return None


def mark_ammo(who: Sheet, weapon: Item) -> list[Result]:
    item = ammo_for(who, weapon)
    if item is None:
        raise Refusal(
            f"{weapon.name}: all out. When it is replenished, set its ammo with {code('/item edit')}."
        )
    before = item.ammo_status
    lines = [item]
    if isinstance(who, Follower) and item in members_copies(who, item):  # each member shoots their own
        lines = [own for own in members_copies(who, item) if own.has_ammo_left]
    for line in lines:
        line.marked += 1
    return [AmmoMarked(item_name=item.name, before=before, after=item.ammo_status)]


def use_up(who: Sheet, item: Item, count: int) -> list[Result]:
    """Spend uses or hours of a carried item, then of other items of its kind, and then of its reserve."""
    others = [other for other in who.kit if item.kind and other.kind == item.kind and other is not item]
    return use_up_lines(who, [item, *inventory.emptiest_first(others)], count)


def use_up_lines(who: Sheet, lines: list[Item], count: int) -> list[Result]:
    """Spend uses or hours from each carried line in turn, and then from the first line's reserve."""
    item = lines[0]
    reserve = inventory.emptiest_first(inventory.carried(who, item.reserve))
    own_uses = inventory.total_uses(lines)
    all_uses = own_uses + inventory.total_uses(reserve)
    if count > all_uses:
        raise Refusal(f"{who.name}'s {item.name} has {plural(all_uses, item.unit)} left, not {count}.")

    changes = _spend(who, lines, min(count, own_uses)) + _spend(who, reserve, count - own_uses)
    is_gone = count >= own_uses and not item.reserve and not item.arcanum
    # Spending has cleared the empty line. An unlisted item that the sheet owns is kept, empty, at home.
    if is_gone and listing_of(item) is None and not item.unowned:
        item.loot = False
        inventory.stow(who, who.possessions, item)
        changes.append(KeptEmpty(item_name=item.name))
    return changes


def _spend(who: Sheet, lines: list[Item], count: int) -> list[Result]:
    if count <= 0:
        return []
    item, before = lines[0], inventory.total_uses(lines)
    inventory.spend_from(who, lines, count)
    if inventory.food_of(item):
        return []
    return [UsesSpent(item_name=item.name, before=before, after=before - count, unit=item.unit)]


def replenish(item: Item) -> None:
    """Refill an item's ammo or lamp oil, which are common at home. What an arcanum runs on is not."""
    if item.arcanum:
        return
    item.marked = 0
    listed = listing_of(item)
    if listed and item.reserve and listed.item.uses is not None:
        item.uses = listed.item.uses
