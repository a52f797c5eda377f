"""What is there for the taking besides the insert: an improvement's weapons, and a special possession's kit.

Such gear goes back where it came from when it is unpacked.
"""

from typing import NamedTuple

from bot.games.stonetop import features
from bot.games.stonetop.content.improvement import improvement_of
from bot.games.stonetop.content.listed_gear import GEAR
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.steading_state import Steading


class Common(NamedTuple):
    item: Item
    improvement: str = ""  # the name of the improvement that makes the item common, if any does


def common_arms(steading: Steading) -> dict[str, Common]:
    """The weapons that the steading's improvements make common, by their listed names."""
    arms_by_name = {}
    for built in steading.improvements:
        improvement = improvement_of(built)
        for name in improvement.common_arms:
            weapon = GEAR[name].item.fresh_copy()
            weapon.iron = name in improvement.piercing_arms
            arms_by_name[name] = Common(weapon, improvement.name)
    return arms_by_name


def is_common_arm(item: Item, steading: Steading) -> bool:
    return any(item.kind == arm.item.kind for arm in common_arms(steading).values())


def own_kit(who: Sheet) -> dict[str, Item]:
    """The items that a sheet's special possessions supply, by their listed names."""
    kit_by_name = {}
    for entry in features.held(who):
        for item in entry.kit:
            kit_by_name[item.name] = item
    return kit_by_name


def common_gear(who: Sheet, steading: Steading) -> dict[str, Common]:
    """The steading's weapons are common only to somebody who was outfitted at home."""
    kit = {name: Common(item) for name, item in own_kit(who).items()}
    if who.outfitted_away:
        return kit
    return common_arms(steading) | kit
