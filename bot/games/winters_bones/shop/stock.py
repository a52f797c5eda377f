"""What a settlement sells, and at what price."""

from bot.common.tables.lookup import find_table
from bot.core.card import Option
from bot.core.text import dotted, plural
from bot.core.turn import Turn
from bot.games.winters_bones.gear.item_names import WAXBITS, counter_named
from bot.games.winters_bones.state.world import STARTER_LODGING_PRICE, HouseRules, surroundings
from bot.games.winters_bones.tables import public_wares
from bot.games.winters_bones.wares import Ware


def stock_for(turn: Turn, group: str) -> dict[str, Ware]:
    """The gear that is for sale where a group is, by name. With no map, all listed gear is for sale.

    The shop's card is public, so a secret gear list gives no stock, even when a GM asks.
    """
    here = surroundings(turn, group)
    stock = {}
    for ware in public_wares(turn):
        if counter_named(ware.name) == WAXBITS:
            continue
        if here is None or ware.is_sold_in(here.settlement):
            stock[counter_named(ware.name) or ware.name] = ware
    return stock


def lodging_price(turn: Turn) -> int:
    return turn.campaign.one(HouseRules).lodging_price


def has_starter_prices(turn: Turn) -> bool:
    return find_table(turn, "gear").starter


def has_starter_lodging(turn: Turn) -> bool:
    return lodging_price(turn) == STARTER_LODGING_PRICE


def price_list(wares: dict[str, Ware]) -> str:
    """`Supplies 1 · Tent 5`. Gear with no listed price is marked with a question mark."""
    entries = []
    for name, ware in wares.items():
        if ware.price is None:
            entries.append(f"{name} ?")
        else:
            entries.append(f"{name} {ware.price}")
    return dotted(*entries)


def ware_option(name: str, ware: Ware) -> Option:
    price = "the GM's price"
    if ware.price is not None:
        price = plural(ware.price, "Waxbit")
    facts = [ware.damage]
    if ware.adds_slots:
        facts.append(f"Adds {plural(ware.adds_slots, 'slot')}")
    if ware.rarity != "common":
        facts.append(ware.rarity.title())
    return Option(name, dotted(name, price), dotted(*facts, ware.about))
