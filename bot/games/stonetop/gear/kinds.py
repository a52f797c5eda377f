"""What an item counts as. A rule asks here, and never reads an item's name."""

from functools import cache, lru_cache

from bot.core import names
from bot.core.campaign import Campaign
from bot.core.items import kind_id
from bot.core.tables.table import Table
from bot.games.stonetop.content.listed_gear import FAMILIES, GEAR, GEAR_BY_KIND, Listed, playbook_gear
from bot.games.stonetop.item_state import Item

_GM_TABLE = "gear"  # the name of a table in which a GM can list more kinds of gear


def is_a(item: Item, kind: str) -> bool:
    """Whether an item is of a kind or of a family: a bronze knife is a `knife`, and a torch is a `light`.

    `kind` is an id, such as `mess-kit`, or the name that the gear is listed under, such as `Mess kit`.
    """
    if not item.kind:
        return False
    return kind_id(kind) in _kind_and_families(item.kind)


def is_known_kind(word: str) -> bool:
    """Whether the book or a playbook has a kind or a family of that id."""
    kind = kind_id(word)
    return kind in GEAR_BY_KIND or kind in FAMILIES or kind in playbook_gear()


def listing_of(item: Item) -> Listed | None:
    """What gear.toml says of an item's kind."""
    return GEAR_BY_KIND.get(item.kind)


@lru_cache(maxsize=1024)
def _kind_and_families(kind: str) -> frozenset[str]:
    all_kinds = {kind}
    listed = GEAR_BY_KIND.get(kind) or playbook_gear().get(kind)
    if listed and listed.variety_of:
        all_kinds |= _kind_and_families(listed.variety_of)
    for family, members in FAMILIES.items():
        if kind in members:
            all_kinds |= _kind_and_families(family)
    return frozenset(all_kinds)


def kinds_by_name(campaign: Campaign) -> dict[str, str]:
    """Every kind that an item can have, by its listed name. Other names for the same gear come last."""
    by_name = {name: listed.item.kind for name, listed in GEAR.items()}
    for kind, listed in playbook_gear().items():
        by_name[listed.item.name] = kind
    for name in _names_in_gm_table(campaign):
        by_name.setdefault(name, kind_of_name(name) or kind_id(name))
    for listed in GEAR.values():
        for other_name in listed.also:
            by_name.setdefault(other_name, listed.item.kind)
    return by_name


def kind_of_name(name: str, campaign: Campaign | None = None) -> str:
    """The kind of the gear that is listed under this whole name, or no kind.

    With a campaign, the GM's own `gear` table counts as a list too.
    """
    kind = kind_id(name)
    if kind in GEAR_BY_KIND or kind in playbook_gear():
        return kind
    if kind in _kinds_by_other_name():
        return _kinds_by_other_name()[kind]
    if campaign and kind in map(kind_id, _names_in_gm_table(campaign)):
        return kind
    return ""


@cache
def _kinds_by_other_name() -> dict[str, str]:
    by_name = {}
    for listed in GEAR.values():
        for other_name in listed.also:
            by_name[kind_id(other_name)] = listed.item.kind
    return by_name


def _names_in_gm_table(campaign: Campaign) -> list[str]:
    """A secret table lists nothing, because any player can see an item's kind."""
    for table_name, table_id in campaign.names(Table).items():
        if names.fold(table_name) != _GM_TABLE:
            continue
        table = campaign.get(Table, table_id)
        if not table.secret:
            return [row.result for row in table.rows]
    return []
