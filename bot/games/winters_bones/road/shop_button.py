"""The button that leads from an arrival to the settlement's shop."""

from bot.core.card import Shortcut

OPEN_SHOP = "shop"  # the name of the shortcut


def shop_button(hex_name: str) -> Shortcut:
    return Shortcut("Shop", OPEN_SHOP, hex_name, style="primary")
