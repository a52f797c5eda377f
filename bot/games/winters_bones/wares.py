"""Listed gear: what a row of the `gear` table says, and the gear that the rulebook itself names."""

import re
from dataclasses import dataclass

from bot.common.health import damage_dice
from bot.core import limits, names
from bot.core.fields import means_nothing, whole_number, yes_or_no
from bot.core.items import kind_id
from bot.core.refusal import Refusal
from bot.core.tables.table import Row
from bot.core.text import clip, tidy
from bot.games.winters_bones.state.callings import ASHEN_ONE
from bot.games.winters_bones.state.item import GLIDER, MOST_SLOTS, ROPE, SNOWSHOES, TENT
from bot.games.winters_bones.state.world import SIZES, Size

LIGHT_WEAPONS = "Light Weapons"

RARITIES = ("common", "uncommon", "rare")
# By rarity: the smallest settlement that sells such gear, and the same rule in words.
SMALLEST_SELLER: dict[str, Size] = {"common": "hamlet", "uncommon": "town", "rare": "citadel"}
SOLD_IN = {"common": "any settlement", "uncommon": "towns and citadels", "rare": "citadels"}

_BAG_KINDS = ("backpack", "saddle-bags")  # bags never break, whatever a gear list says
_BIRTHRIGHT_KINDS = ("light-weapons", "emberlantern")  # a mouse starts with these

# `3`, `3.0` from a spreadsheet, or `3 bits`.
_PRICE = re.compile(r"(?P<waxbits>\d{1,4})(?:\.0+)?(?:\s*[a-z]+)?", re.IGNORECASE)


@dataclass(frozen=True)
class Ware:
    """A row of the gear list: something that can be bought, as against an `Item` that is carried."""

    name: str
    kind: str = ""  # the id that the rules know the gear by, such as `tent`
    price: int | None = None  # in Waxbits; None if the GM must name the price
    rarity: str = "common"
    consumed: bool = False  # using the gear uses it up
    breaks: bool = True  # using the gear rolls for breakage
    damage: str = ""  # a weapon's dice
    adds_slots: int = 0  # for the mouse that carries the gear
    about: str = ""  # a line for `/help`

    @property
    def is_birthright(self) -> bool:
        return self.kind in _BIRTHRIGHT_KINDS

    def is_sold_in(self, settlement: Size | None) -> bool:
        if settlement is None:
            return False
        return SIZES.index(settlement) >= SIZES.index(SMALLEST_SELLER[self.rarity])


# The rules speak of this gear, so the gear is known even where a GM's table leaves it out.
RULEBOOK_GEAR = {
    ware.name: ware
    for ware in (
        Ware("Tent", TENT),
        Ware("Snowshoes", SNOWSHOES),
        Ware("Rope", ROPE),
        Ware("Glider", GLIDER),
        Ware("Backpack", "backpack", breaks=False),
        Ware("Saddle Bags", "saddle-bags", breaks=False),
        Ware(LIGHT_WEAPONS, "light-weapons", breaks=False),
        Ware(ASHEN_ONE.keepsake, "emberlantern", breaks=False),
    )
}


def rulebook_ware(name: str) -> Ware | None:
    spelling = names.in_full(name, RULEBOOK_GEAR)
    if spelling is None:
        return None
    return RULEBOOK_GEAR[spelling]


def kind_named(listed_name: str) -> str:
    """The kind of the gear that is listed under a name. `Tents` and `Saddlebags` are the rulebook's gear."""
    ware = rulebook_ware(listed_name)
    if ware:
        return ware.kind
    return clip(kind_id(listed_name), limits.NOTE)


def kind_in(row: Row) -> str:
    """The kind of a row's gear. The column `counts as` lets a Pavilion be a Tent."""
    counts_as = row.extra.get("counts as", "").strip()
    if counts_as and not means_nothing(counts_as):
        return kind_named(counts_as)
    return kind_named(row.result)


def ware_in(row: Row) -> Ware:
    # A cell that is blank, or only a dash, is left out, and so takes its default.
    cells = {heading: cell.strip() for heading, cell in row.extra.items() if cell.strip() not in ("", "-")}
    price = None
    if "price" in cells:
        price = _read_price(cells["price"])
    kind = kind_in(row)
    consumed = yes_or_no(cells.get("consumed", "no"), "Consumed")
    breaks = yes_or_no(cells.get("breaks", "yes"), "Breaks")
    if consumed or kind in _BAG_KINDS or kind in _BIRTHRIGHT_KINDS:
        breaks = False
    return Ware(
        name=tidy(row.result),
        kind=kind,
        price=price,
        rarity=names.choose(cells.get("rarity", "common"), RARITIES, "rarity"),
        consumed=consumed,
        breaks=breaks,
        damage=damage_dice(cells.get("damage", "none")),
        adds_slots=_read_added_slots(cells.get("adds slots", "0")),
        about=clip(cells.get("about", ""), limits.NOTE),
    )


def _read_added_slots(cell: str) -> int:
    if means_nothing(cell):
        return 0
    slots = whole_number(cell, "Adds slots")
    if not 0 <= slots <= MOST_SLOTS:
        raise Refusal(f"Gear adds from 0 to {MOST_SLOTS} slots, so it cannot add {slots}.")
    return slots


def _read_price(cell: str) -> int:
    price = _PRICE.fullmatch(cell)
    if price is None:
        raise Refusal(f"A price is a whole number of Waxbits, not “{clip(cell, 40)}”.")
    return int(price["waxbits"])
