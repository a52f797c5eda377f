"""Whether a typed name is listed gear, or something new that only begins as some does."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.core import names
from bot.games.stonetop.content.books import GEAR, UNDEFINED, UNDEFINED_SMALL
from bot.games.stonetop.gear import item_names
from bot.games.stonetop.members import roster
from bot.games.stonetop.state import Item, Mark, Sheet

WRITE_IN = "To write in something new, give its load: “anvil (2 load)” or “lucky stone (small)”."


class Meant(NamedTuple):
    known: str | None
    like: list[str]  # if it is new, the known names that it is a part of


def owned_by(who: Sheet) -> list[Item]:
    return [*who.kit, *who.possessions, *(item for member in roster(who) for item in member.gear)]


def meant(who: Sheet, mark: Mark, besides: Iterable[Item] = ()) -> Meant:
    """“Tin” is not a tinderbox, and “tinder box” is. A slip is refused."""
    owned = [*owned_by(who), *besides]
    known = [*(item.name for item in owned), UNDEFINED, UNDEFINED_SMALL, *GEAR]
    like = names.matches(mark.name, known)
    if like and not (names.in_full(mark.name, known) or item_names.exactly(mark.name, known)):
        return Meant(None, like if mark.load is None else [])
    return Meant(item_names.identify(mark, owned, WRITE_IN), [])
