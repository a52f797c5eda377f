"""Reading the names of moves, possessions and backgrounds as a player typed them."""

import re

from bot.core import names
from bot.games.stonetop.characters.playbooks import picks
from bot.games.stonetop.characters.playbooks.remarks import BelongsInPicks, NotInThePlaybooks
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.playbook import Kind, features, on_sheets
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Hero

_SUGGESTIONS = 3


def without_commas_in_names(typed: str) -> str:
    """Remove the commas inside a name such as `Light, More Light`, so that they do not split a list."""
    for entry in on_sheets().values():
        if "," in entry.name:
            typed = re.sub(re.escape(entry.name), entry.name.replace(",", ""), typed, flags=re.IGNORECASE)
    return typed


def entry_called(typed: str, kind: Kind) -> Feature | None:
    """The entry whose name was typed in full, with or without its “The”."""
    by_name = _entries_by_name(kind)
    name = names.in_full(typed, by_name) or names.in_full(f"the {typed}", by_name)
    if name is None:
        return None
    return by_name[name]


def option_called(hero: Hero, typed: str) -> str | None:
    """The name of an Invocation, a topic or the like, unless an entry has the typed name too."""
    if names.in_full(typed, _entries_by_name("moves")):
        return None
    return picks.option_called(hero, typed)


def remark_on_unknown(hero: Hero, typed: str, kind: Kind) -> Result:
    """What to say of a name that no entry has. The name is kept as typed, since it may be an arcanum's."""
    if kind != "backgrounds":
        option = picks.option_called(hero, typed)
        if option:
            return BelongsInPicks(typed=typed, option=option)
    known_names = list(_entries_by_name(kind))
    if kind == "moves":
        known_names += picks.spellings(hero)
    similar = names.matches(typed, known_names) or names.near(typed, known_names)
    return NotInThePlaybooks(typed=typed, similar=similar[:_SUGGESTIONS])


def _entries_by_name(kind: Kind) -> dict[str, Feature]:
    """The entries that a field accepts. The fields for moves and for possessions accept any entry."""
    entries = on_sheets()
    if kind == "backgrounds":
        entries = features("backgrounds")
    return {entry.name: entry for entry in entries.values()}
