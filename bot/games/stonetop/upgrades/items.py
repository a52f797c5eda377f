"""The shapes from before an item had an id and a kind, when sheets and prompts knew an item by its name."""

from bot.core.campaign import Campaign
from bot.core.items import derive_ids, kind_id
from bot.core.refusal import Refusal
from bot.core.upgrading import Body, Upgrades
from bot.games.stonetop.content.listed_gear import playbook_gear
from bot.games.stonetop.gear import coins, figures, inventory, kinds
from bot.games.stonetop.state import Item, Sheet

_FOOD_AND_MONEY = {kind_id(name) for name in (*inventory.FOODS, *coins.LOTS)}
_CONJURED_WEAPONS = ("holy-light",)


def give_items_identity(sheet: Body, campaign: Campaign) -> Body:
    """Give each item of a version 3 sheet an id and a kind."""
    lists = {"gear": sheet.get("gear", []), "possessions": sheet.get("possessions", [])}
    for member in sheet.get("members", []):
        lists[_member_list(member["number"])] = member.get("gear", [])
    for list_name, stored_items in lists.items():
        _upgrade_items(sheet.get("id", ""), list_name, stored_items, campaign)
    return sheet


def _member_list(number: int | str) -> str:
    return f"member {number}"


def _upgrade_items(sheet_id: str, list_name: str, stored_items: list[Body], campaign: Campaign) -> None:
    derive_ids(sheet_id, list_name, stored_items)
    for item in stored_items:
        item["kind"] = _kind_of(item["name"], campaign)
        _turn_tags_into_figures(item)


def _kind_of(name: str, campaign: Campaign) -> str:
    """Food and money were always stored under their listed names, so an item called `Gold` is neither."""
    kind = kinds.kind_of_name(name, campaign)
    if kind in _FOOD_AND_MONEY and kind != kind_id(name):
        return ""
    return kind


def _turn_tags_into_figures(stored: Body) -> None:
    """A tag such as `+1 damage` was only printed. It stays a tag if the item has another figure there."""
    for tag in list(stored.get("tags", [])):
        stated = figures.figures_in(tag)
        if stated and _can_take(stored, tag, stated):
            stored.update(stated)
            stored["tags"].remove(tag)


def _can_take(stored: Body, tag: str, stated: Body) -> bool:
    """Whether a stored item can take the figures that a tag states, and lose no figure of its own."""
    for field, value in stated.items():
        default = Item.model_fields[field].default
        if stored.get(field, default) not in (default, value):
            return False
    try:
        figures.add_tags(Item(name=stored["name"], count=stored.get("count", 1)), [tag])
    except Refusal:  # a figure that no item can have, such as a load of 99
        return False
    return True


def _first_id(sheet_id: str, list_name: str, item_name: str) -> str:
    """The id that the first item of a name in one of a sheet's lists was given."""
    item = {"name": item_name}
    derive_ids(sheet_id, list_name, [item])
    return item["id"]


def weapon_id(campaign: Campaign, sheet_id: str, member: str, weapon_name: str) -> str:
    """The id of the weapon that a roll knew by name. `member` is a member's number, or empty."""
    if not weapon_name:
        return ""
    if kind_id(weapon_name) in _CONJURED_WEAPONS:
        return playbook_gear()[kind_id(weapon_name)].item.id
    members_own = _first_id(sheet_id, _member_list(member), weapon_name)
    sheet = campaign.find(Sheet, sheet_id)
    if sheet and any(item.id == members_own for item in sheet.all_items):
        return members_own
    return _first_id(sheet_id, "gear", weapon_name)


def give_goods_identity(trade: Body, campaign: Campaign) -> Body:
    """Goods that are for sale get the id of their line in the pack, so the sale follows a new name."""
    list_name = "goods"
    if trade.get("selling"):
        list_name = "gear"
    _upgrade_items(trade.get("who", ""), list_name, trade.get("goods", []), campaign)
    return trade


def veto_1_to_2(veto: Body, campaign: Campaign) -> Body:
    """Version 1 had the items' name, their count and the sum of their uses, and its card as lines."""
    name, count, uses = veto.pop("name"), veto.pop("count"), veto.pop("uses")
    produced = [{"name": name, "count": count}]
    if uses:  # each item with uses has a line to itself
        each, extra = divmod(uses, count)
        produced = [{"name": name, "uses": each} for _ in range(count)]
        produced[0]["uses"] += extra
    _upgrade_items(veto["who"], "produced", produced, campaign)
    veto["produced"] = produced
    veto["from_home"] = veto.pop("owned")
    del veto["lines"]
    return veto


UPGRADES: Upgrades = {
    ("stonetop.veto", 1): veto_1_to_2,
}
