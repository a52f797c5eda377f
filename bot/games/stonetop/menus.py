"""Menus that fit, however big the party or the pack."""

from collections.abc import Collection, Mapping

from bot.core.card import MENU_SIZE, Option


def options_of(labels: Mapping[str, str], chosen: Collection[str] = ()) -> list[Option]:
    """The options for labels by value, as many as one menu holds."""
    return [Option(value, label, chosen=value in chosen) for value, label in labels.items()][:MENU_SIZE]
