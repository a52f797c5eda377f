"""Words that the cards of a journey and of a camp have in common."""

from collections.abc import Sequence

from bot.common.party import group_name
from bot.core.documents import MAIN
from bot.core.text import bold, dotted, listing
from bot.games.stonetop.gear.changes import PackChanged
from bot.games.stonetop.state import Sheet

KEEP_COMPANY = "A good time to Keep Company."  # a hint


def day_title(act: str, group: str, day: int) -> str:
    """Such as `Make Camp · Day 3`. The title names the group only if that is not the main group."""
    title = dotted(act, f"Day {day}")
    if group == MAIN:
        return title
    return dotted(title, group_name(group))


def days_out(everyone: Sequence[Sheet]) -> int:
    """How many days a group has been on the road."""
    return max((who.days_out for who in everyone), default=0)


def lines_by_person(changes: Sequence[tuple[str, list[str]]]) -> list[str]:
    """A line for each person who changed. `changes` has each person's name, with a phrase for each change.

    People with the same changes share a line, and people with no changes are left out.
    """
    names_by_text: dict[str, list[str]] = {}
    for name, phrases in changes:
        text = ", ".join(phrase for phrase in phrases if phrase)
        if text:
            names_by_text.setdefault(text, []).append(bold(name))
    return [f"{listing(names)}: {text}" for text, names in names_by_text.items()]


def load_phrase(pack: PackChanged) -> str:
    """Such as `load now light`, if eating has made a pack lighter by a whole band. Otherwise nothing."""
    if pack.before.band == pack.after.band:
        return ""
    return f"load now {pack.after.band}"
