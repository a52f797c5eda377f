"""What is there for the taking besides the insert: an improvement's weapons, and a special possession's kit.

It goes back where it came from when it is unpacked.
"""

from typing import NamedTuple

from bot.games.stonetop import features
from bot.games.stonetop.content.books import GEAR
from bot.games.stonetop.content.improvement import improvement_of
from bot.games.stonetop.state import Item, Sheet
from bot.games.stonetop.steading_state import Steading


class Common(NamedTuple):
    item: Item
    why: str


def common_arms(steading: Steading) -> dict[str, Common]:
    return {
        name: Common(
            GEAR[name].item.model_copy(update={"iron": name in one.piercing_arms}, deep=True),
            f"{name} is a common item here: {one.name}.",
        )
        for one in map(improvement_of, steading.improvements)
        for name in one.common_arms
    }


def own_kit(who: Sheet) -> dict[str, Item]:
    return {item.name: item for entry in features.held(who) for item in entry.kit}


def common_gear(who: Sheet, steading: Steading) -> dict[str, Common]:
    return common_arms(steading) | {name: Common(item, "") for name, item in own_kit(who).items()}
