"""Helpers that keep the cards about several mice, or several rolls, short enough for a phone."""

from collections.abc import Iterable

from bot.core.card import Card
from bot.core.text import bold, listing

_MOST_WORKING_LINES = 3


def lines_by_change(changes: Iterable[tuple[str, str]]) -> list[str]:
    """Make lines from pairs of a mouse's name and what changed for the mouse.

    Mice with the same change share a line, and a mouse whose change is empty is left out.
    """
    names_by_change: dict[str, list[str]] = {}
    for name, what_changed in changes:
        if what_changed:
            names_by_change.setdefault(what_changed, []).append(name)
    return [f"{bold(listing(names))}: {what_changed}" for what_changed, names in names_by_change.items()]


def add_working(card: Card, working: list[str]) -> None:
    """Show a few lines of working on a card. Longer working goes behind the Details button."""
    if len(working) > _MOST_WORKING_LINES:
        card.details += working
    else:
        card.working += working
