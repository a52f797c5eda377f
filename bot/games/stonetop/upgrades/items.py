"""The shapes from before an item had an id and a kind, when sheets and prompts knew an item by its name."""

from bot.core.campaign import Campaign
from bot.core.items import derive_ids, kind_id
from bot.core.upgrading import Body, Upgrades
from bot.games.stonetop.content.listed_gear import playbook_gear
from bot.games.stonetop.gear import coins, figures, inventory, kinds
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.state import Sheet
from bot.games.stonetop.upgrades import item_figures
from bot.games.stonetop.upgrades.saved_sheets import saved_sheet

_FOOD_AND_MONEY = {kind_id(name) for name in (*inventory.FOODS, *coins.LOTS)}
_CONJURED_WEAPONS = ("holy-light",)


def give_items_identity(sheet: Body, campaign: Campaign) -> Body:
    """Give each item of a version 3 sheet an id and a kind."""
    lists = {"gear": sheet.get("gear", []), "possessions": sheet.get("possessions", [])}
    for member in sheet.get("members", []):
        lists[_member_list(member["number"])] = member.get("gear", [])
    items_by_old_name = {item["name"]: item for item in (*lists["possessions"], *lists["gear"])}
    for list_name, stored_items in lists.items():
        _upgrade_items(sheet.get("id", ""), list_name, stored_items, campaign)
    for mark in sheet.get("last_outfit", []):
        _upgrade_mark(mark, items_by_old_name.get(mark["name"]))
    return sheet


def _member_list(number: int | str) -> str:
    return f"member {number}"


def _upgrade_items(sheet_id: str, list_name: str, stored_items: list[Body], campaign: Campaign) -> None:
    derive_ids(sheet_id, list_name, stored_items)  # from the old names, which old prompts have too
    for item in stored_items:
        item_figures.turn_tags_into_figures(item)
        item_figures.read_name(item)
        item["kind"] = _listed_kind(item["name"]) or _kind_from_the_gm(item, sheet_id, campaign)


def _listed_kind(name: str) -> str:
    """Food and money were always stored under their listed names, so an item called `Gold` is neither."""
    kind = kinds.kind_of_name(name)
    if kind in _FOOD_AND_MONEY and kind != kind_id(name):
        return ""
    return kind


def _kind_from_the_gm(item: Body, sheet_id: str, campaign: Campaign) -> str:
    """The kind that the GM's `gear` table gave an item when the item's sheet was upgraded, or no kind.

    The table as it is now is asked only if the saved sheet has neither the item nor a namesake.
    """
    if kinds.kind_of_name(item["name"]):  # the books have this name, so the table cannot give it a kind
        return ""
    saved = _saved_item(item, sheet_id, campaign)
    if saved is None:
        return kinds.kind_of_name(item["name"], campaign)
    if saved.kind == kind_id(item["name"]):
        return saved.kind
    return ""  # Any other kind was set by a later edit, and not by the table.


def _saved_item(item: Body, sheet_id: str, campaign: Campaign) -> Item | None:
    """The saved sheet's item that has an old item's id, or else an item that has the old item's name."""
    sheet = saved_sheet(campaign, sheet_id)
    if sheet is None:
        return None
    saved_items: list[Item] = sheet.all_items
    for saved in saved_items:
        if saved.id == item["id"]:
            return saved
    for saved in saved_items:
        if saved.name == item["name"]:
            return saved
    return None


def _upgrade_mark(mark: Body, upgraded_item: Body | None = None) -> None:
    """Split a mark's name as its item's name is split, so that the mark still finds the item.

    A figure that the player had set otherwise on the item is left off the mark.
    """
    name, tags = item_figures.split_name(mark["name"])
    if not tags:
        return
    if upgraded_item:
        item = Item.model_validate(upgraded_item)
        tags = [tag for tag in tags if figures.has_tags(item, [tag])]
    mark["name"] = name
    mark["tags"] = tags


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
    share = {"produced": produced, "from_home": veto.pop("owned")}
    for paid in ("diamonds", "circles", "supplies"):
        share[paid] = veto.pop(paid, 0)
    veto["shares"] = [share]
    del veto["lines"]
    return veto


def outfit_1_to_2(panel: Body, campaign: Campaign) -> Body:
    """Version 1's marks had their tags in their names."""
    for mark in panel.get("marks", []):
        _upgrade_mark(mark)
    return panel


def what_load_1_to_2(question: Body, campaign: Campaign) -> Body:
    """Version 1's mark had its tags in its name."""
    _upgrade_mark(question["mark"])
    return question


UPGRADES: Upgrades = {
    ("stonetop.outfit", 1): outfit_1_to_2,
    ("stonetop.what_load", 1): what_load_1_to_2,
    ("stonetop.veto", 1): veto_1_to_2,
}
