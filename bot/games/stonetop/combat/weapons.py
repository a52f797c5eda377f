"""What somebody can attack with."""

from bot.core import item_labels, names
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters import counts
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.effects.effect import Situation
from bot.games.stonetop.effects.lookup import applicable_effects, tally_of
from bot.games.stonetop.effects.tallies import Tags
from bot.games.stonetop.gear import inventory, item_names
from bot.games.stonetop.gear.holdings import find_held
from bot.games.stonetop.gear.kinds import is_a
from bot.games.stonetop.gear.shares import usual_kit
from bot.games.stonetop.gear.using import ammo_for
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading_state import Steading

MELEE = {"hand", "close", "reach"}
RANGED = {"thrown", "near", "far"}
ANY_RANGE = MELEE | RANGED


def carried_weapons(turn: Turn, who: Sheet, ranges: set[str] = ANY_RANGE) -> list[Item]:
    """The items that can be attacked with now at any of these ranges, the best first."""
    usable = []
    for item in usual_kit(who):
        if not gives_light(item) and _has_ammo(who, item) and ranges & _tags_in_hand(turn, who, item):
            usable.append(item)
    one_of_each = [lines[0] for lines in item_labels.by_label(usable).values()]
    steading = turn.campaign.one(Steading)
    return sorted(one_of_each, key=lambda item: _merit(item, ranges, steading), reverse=True)


def _merit(weapon: Item, ranges: set[str], steading: Steading) -> tuple[int, ...]:
    """A key for sorting, which is greater for a better weapon. The weightiest reason comes first."""
    uses_own_damage = not weapon.die  # a thing with a die of its own, such as naphtha, is the last choice
    stays_in_hand = not (ranges & MELEE).isdisjoint(weapon.tags)
    piercing = inventory.piercing(weapon, steading)
    return uses_own_damage, weapon.damage, piercing, stays_in_hand, bool(weapon.ammo), weapon.load


def _has_ammo(who: Sheet, item: Item) -> bool:
    return not item.ammo or ammo_for(who, item) is not None


def _tags_in_hand(turn: Turn, who: Sheet, item: Item) -> set[str]:
    """An item's tags, and any that its wielder's moves add, as All in the Wrist does to a knife."""
    added = tally_of(turn, applicable_effects(turn, ["weapon"], Situation(who, weapon=item)), Tags())
    return {*item.tags, *(tag for _, tag in added.added_tags)}


def gives_light(item: Item) -> bool:
    """Whether an item gives light, as a torch does. Such an item has a range, but is no weapon."""
    burns_for_hours = item.unit == "hour"
    return burns_for_hours or is_a(item, "light")


def conjured(who: Sheet) -> list[Item]:
    """The weapons that come from a sheet's moves and are in no pack, such as a holy light.

    A conjured weapon is used only when the player chooses it.
    """
    return [entry.weapon for entry in features.held(who) if entry.weapon and _is_weapon_ready(who, entry)]


def _is_weapon_ready(who: Sheet, entry: Feature) -> bool:
    """Whether an entry's weapon has been paid for, if the weapon has a price, as a Thrall's Maw does."""
    if not entry.weapon_needs:
        return True
    return counts.stored_amount(who, entry.weapon_needs) > 0


def usable_weapons(turn: Turn, who: Sheet, ranges: set[str] = ANY_RANGE) -> list[Item]:
    in_range = [weapon for weapon in conjured(who) if not ranges.isdisjoint(weapon.tags)]
    return carried_weapons(turn, who, ranges) + in_range


def best_weapon(turn: Turn, who: Sheet, ranges: set[str]) -> Item | None:
    carried = carried_weapons(turn, who, ranges)
    if not carried:
        return None
    return carried[0]


def weapon_with_id(who: Sheet, item_id: str) -> Item | None:
    for item in (*usual_kit(who), *conjured(who)):
        if item.id == item_id:
            return item
    return None


def label_of(who: Sheet, weapon: Item) -> str:
    """What to type for a weapon."""
    return item_labels.label_of(weapon, usual_kit(who) + who.possessions)


def weapon_labels(turn: Turn, who: Sheet) -> list[str]:
    return [label_of(who, weapon) for weapon in usable_weapons(turn, who)]


def find_weapon(who: Sheet, typed: str) -> tuple[Sheet, Item]:
    """The weapon that typed text means, and its wielder, who may be one member of a group."""
    for entry in features.held(who):
        if entry.weapon and names.same(entry.weapon.name, typed):
            if not _is_weapon_ready(who, entry):
                move = code(f"/move name:{entry.name}")
                raise Refusal(f"{who.name} has no {entry.weapon.name} now. {move} gives that weapon.")
            return who, entry.weapon
    # A weapon that most of a group's members carry is named as the group's, and not as one member's.
    handed_out = {item.name: item for item in usual_kit(who) if item not in who.kit}
    name = item_names.exactly(typed, handed_out)
    if name and _has_ammo(who, handed_out[name]):
        return who, handed_out[name]
    held = find_held(who, typed)
    for item in held.carried:
        if _has_ammo(held.holder, item):
            return held.holder, item
    if held.carried:
        problem, field = "is all out of ammo", "ammo"
    else:
        problem, field = "is not being carried", "place"
    raise Refusal(
        f"{held.holder.name}'s {held.name} {problem}. If that is wrong, {code('/item edit')} its {field}."
    )
