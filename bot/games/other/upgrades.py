"""The steps that upgrade the plain sheet's stored documents."""

from bot.core.campaign import Campaign
from bot.core.items import derive_ids
from bot.core.upgrading import Body, Upgrades


def adventurer_2_to_3(sheet: Body, campaign: Campaign) -> Body:
    """Give each item an id, and its own count of spent uses."""
    lines = []
    for stack in sheet.get("items", []):
        lines += _split_by_wear(stack)
    derive_ids(sheet.get("id", ""), "items", lines)
    sheet["items"] = lines
    return sheet


def _split_by_wear(stack: Body) -> list[Body]:
    """Version 2 kept one `used` for a whole stack, whose items were emptied one after another.

    The fullest line comes first, so that it has the same derived id in an undo image from before a use.
    """
    count = stack.get("count", 1)
    uses = stack.get("uses", 0)
    used = stack.get("used", 0)
    if not 0 < used <= count * uses:  # Nothing is spent, or the figures are impossible and cannot be split.
        return [stack]

    empty_items, spent_from_started = divmod(used, uses)
    started_items = min(spent_from_started, 1)  # At most one item of the stack is partly used.
    unused_items = count - empty_items - started_items
    lines = [
        {**stack, "count": unused_items, "used": 0},
        {**stack, "count": started_items, "used": spent_from_started},
        {**stack, "count": empty_items, "used": uses},
    ]
    return [line for line in lines if line["count"]]


UPGRADES: Upgrades = {("other.adventurer", 2): adventurer_2_to_3}
