"""The lines of a card that is about several mice."""

from collections.abc import Iterable

from bot.core.text import bold, listing


def lines_by_change(changes: Iterable[tuple[str, str]]) -> list[str]:
    """Make lines from pairs of a mouse's name and what changed for the mouse.

    Mice with the same change share a line, and a mouse whose change is empty is left out.
    """
    names_by_change: dict[str, list[str]] = {}
    for name, what_changed in changes:
        if what_changed:
            names_by_change.setdefault(what_changed, []).append(name)
    return [f"{bold(listing(names))}: {what_changed}" for what_changed, names in names_by_change.items()]
