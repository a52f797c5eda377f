"""Upgrades of a mouse's sheet."""

from bot.core import names
from bot.core.campaign import Campaign
from bot.core.items import derive_ids
from bot.core.tables.table import Row, Table
from bot.core.upgrading import Body, Upgrades
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.tables import starter_table
from bot.games.winters_bones.wares import kind_in, rulebook_ware

# `derive_ids` makes an id from the sheet, a list's name, the item's name and how many namesakes come before.
# Whole and broken lines are passed as two lists, so that a line has the same id in every undo image, whether
# or not a line in the other state stands beside it.
_WHOLE_LIST = "items"
_BROKEN_LIST = "broken items"


def mouse_2_to_3(mouse: Body, campaign: Campaign) -> Body:
    """An item had no id and no kind, and one line counted both its whole and its broken items."""
    gear_rows = listed_gear(campaign)
    saved_kinds = _SavedKinds(mouse["id"], campaign)
    lines = []
    for item in mouse.get("items", []):
        if item.get("resource"):  # was a flag, and is now the resource's name
            item["resource"] = item["name"]
        else:
            item["resource"] = ""
            kind = saved_kinds.kind_of(item["name"])
            if kind is None:
                kind = _listed_kind_of(item["name"], gear_rows)
            item["kind"] = kind
        lines += _whole_and_broken_lines(item)
    derive_ids(mouse["id"], _WHOLE_LIST, [line for line in lines if not line["broken"]])
    derive_ids(mouse["id"], _BROKEN_LIST, [line for line in lines if line["broken"]])
    mouse["items"] = lines
    return mouse


def upgraded_line_id(mouse_id: str, item_name: str, *, broken: bool) -> str:
    """The id that `mouse_2_to_3` gives to a line, for a prompt that stored only the item's name."""
    line = {"name": item_name}
    if broken:
        derive_ids(mouse_id, _BROKEN_LIST, [line])
    else:
        derive_ids(mouse_id, _WHOLE_LIST, [line])
    return line["id"]


class _SavedKinds:
    """The kinds of the items on the sheets that have already been upgraded and saved.

    A sheet is upgraded once, but an undo image is upgraded each time that the image is read, and by then the
    GM may have replaced the gear table. The image must still agree with the sheet, or the undo is refused.
    Other mice's sheets count too, because the image may have an item that the mouse has since given away.
    """

    def __init__(self, mouse_id: str, campaign: Campaign) -> None:
        self._sheet_ids: list[str] = []  # the mouse's own sheet comes first
        self._kinds_by_line_id: dict[str, str] = {}
        if campaign.is_outdated(mouse_id):  # the sheet itself has yet to take its kinds from the gear table
            return
        other_ids = [sheet_id for sheet_id in campaign.ids(Mouse) if sheet_id != mouse_id]
        self._sheet_ids = [mouse_id, *other_ids]
        for sheet_id in self._sheet_ids:
            if campaign.is_outdated(sheet_id):
                continue
            sheet = campaign.find(Mouse, sheet_id)
            if sheet:
                self._note_kinds_on(sheet)

    def _note_kinds_on(self, sheet: Mouse) -> None:
        for item in sheet.items:
            # The upgrade gives a resource no kind, so a resource cannot say what kind an earlier image had.
            if item.kind or not item.resource:
                self._kinds_by_line_id.setdefault(item.id, item.kind)

    def kind_of(self, old_name: str) -> str | None:
        """The kind that an old item has on a saved sheet, whole or broken. None if no sheet has the item."""
        for sheet_id in self._sheet_ids:  # a line's id comes from the sheet that held the line at the upgrade
            for broken in (False, True):
                line_id = upgraded_line_id(sheet_id, old_name, broken=broken)
                if line_id in self._kinds_by_line_id:
                    return self._kinds_by_line_id[line_id]
        return None


def listed_gear(campaign: Campaign) -> dict[str, Row]:
    """The rows of the gear table that is in use now, by name."""
    return {row.result: row for row in _gear_table(campaign).rows}


def _gear_table(campaign: Campaign) -> Table:
    table_id = campaign.names(Table).get("gear")
    if table_id is None:
        return starter_table("gear")
    return campaign.get(Table, table_id)


def _listed_kind_of(name: str, gear_rows: dict[str, Row]) -> str:
    """The kind for an old item's name. The kind is empty unless the whole name is that of known gear."""
    listed_name = names.in_full(name, gear_rows)
    if listed_name:
        return kind_in(gear_rows[listed_name])
    ware = rulebook_ware(name)
    if ware:
        return ware.kind
    return ""


def _whole_and_broken_lines(item: Body) -> list[Body]:
    count = item.get("count", 1)
    broken = item.get("broken", 0)
    if broken > count:
        raise ValueError("more are broken than are carried")
    if broken == 0:
        return [item | {"broken": False}]
    if broken == count:
        return [item | {"broken": True}]
    return [item | {"count": count - broken, "broken": False}, item | {"count": broken, "broken": True}]


UPGRADES: Upgrades = {("winters-bones.mouse", 2): mouse_2_to_3}
