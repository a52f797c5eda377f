"""Reading what a player typed for an item, and refusing text that is not clearly one thing."""

import re
from collections.abc import Collection
from contextlib import suppress

from bot.core import limits, names
from bot.core.quantities.counts import ask_how_many, split_count
from bot.core.quantities.lists import lists_counted_things, lists_known_things
from bot.core.quantities.quantity import Known, Quantity
from bot.core.quantities.words import MEASURE, QUOTED, VAGUE_AMOUNT, is_plural, is_title
from bot.core.refusal import Refusal
from bot.core.text import clip, tidy, unstopped

_LONGEST_TYPED = 2 * limits.NAME  # characters; a name of full length, with room for a count in words

# Vague amounts that are never the start of a name: `a few acorns`, `two and a half loaves`.
_CLEARLY_VAGUE_AMOUNT = re.compile(
    r"(?:a few|several|lots of|\S+ and a half(?: of)?) (?P<name>.+)", re.IGNORECASE
)


def to_gain(typed: str, listed: Collection[str], held: Collection[str] = ()) -> Quantity:
    """Read a thing that is being added. It may be new, so only a name that is typed in full counts as known.

    `listed` has the names of the game's own gear, and `held` has the names that are on the sheet.
    """
    find_listed = names.speller(listed)
    find_held = names.speller(held)

    def known(text: str) -> str | None:
        return find_held(text) or find_listed(text)

    # A count of listed gear comes first, even if the sheet has an item called `10 supplies`. Text that is
    # refused here may yet be the name of a held item.
    with suppress(Refusal):
        quantity = read(typed, find_listed)
        if quantity.count is not None and find_listed(quantity.name):
            return quantity

    quantity = read(typed, known)
    if not known(quantity.name) and not QUOTED.search(typed):
        _check_new_name(_one_line(typed), quantity, known)
    return quantity


def to_lose(typed: str, held: Collection[str]) -> Quantity:
    """Read a thing that is already on the sheet, so that a part of its name is enough."""

    def known(text: str) -> str | None:
        fitting = names.matches(text, held)
        if not fitting:
            return None
        return fitting[0]

    return read(typed, known)


def read(typed: str, known: Known = lambda text: None) -> Quantity:
    """Split typed text into a count and a name. The name stays as it was typed."""
    text = _one_line(typed)
    quantity = split_count(text, known)
    if known(quantity.name) or QUOTED.search(text):
        return quantity
    if lists_known_things(text, known):
        raise _more_than_one_thing(text)
    return quantity


def _one_line(typed: str) -> str:
    return unstopped(tidy(typed, "An item's name", _LONGEST_TYPED))


def _check_new_name(text: str, quantity: Quantity, known: Known) -> None:
    """Refuse the name of a new thing if the name still seems to say how many there are."""
    if lists_counted_things(text, quantity, known):
        raise _more_than_one_thing(text)

    clearly_vague = _CLEARLY_VAGUE_AMOUNT.fullmatch(text)
    if clearly_vague:
        raise ask_how_many(text, clearly_vague["name"])

    vague = VAGUE_AMOUNT.fullmatch(text)
    if vague is None or text.lower().startswith("half"):  # `half moon spectacles` is a name
        return
    name = vague["name"]
    if is_plural(name) and not is_title(text, name) and not _continues_a_description(name):
        raise ask_how_many(text, name)


def _continues_a_description(words: str) -> bool:
    """Whether the words after an amount make it descriptive: `1.5 m poles`, `many coloured beads`."""
    if MEASURE.fullmatch(words):
        return True
    return " " in words and words.split()[0].endswith("ed")


def _more_than_one_thing(text: str) -> Refusal:
    return Refusal(
        f"“{clip(text, 80)}” is more than one thing, so give them one at a time. "
        "If that is all one name, put it in quotes."
    )
