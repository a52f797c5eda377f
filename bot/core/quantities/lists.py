"""Noticing text that names several things, such as `2 tents and a rope`, where a command takes one thing."""

import re
from typing import NamedTuple

from bot.core.quantities.counts import marked_count, split_count
from bot.core.quantities.quantity import Known, Quantity
from bot.core.quantities.words import ARTICLE, MEASURE
from bot.core.text import split_list

_PARTS_CHECKED = 3  # enough to tell a list from a name

# A word that joins two things: ` and `, `, plus `, ` & `.
_CONJUNCTION = re.compile(r",? (?:and|&|\+|plus) ", re.IGNORECASE)
# Text that only says more about a thing: `(2 uses)`, `with 3 keys and a note`, `of 20 arrows`.
_ASIDE = re.compile(r" ?\([^()]*\)| (?:with|holding|containing|of(?= \d| an? )) .*", re.IGNORECASE)
# A word that makes the number before it a figure of the thing: the `uses` of `lamp, 3 uses`.
_TRAIT = re.compile(
    r"(?:(?:use|slot|load|dose|charge|hour|[cegps]p|hp|damage|armou?r|piercing|broken|lit|left|spare|handed)s?"
    r"|each)\b",
    re.IGNORECASE,
)


class _Part(NamedTuple):
    """A stretch of text between commas or conjunctions."""

    text: str
    after_conjunction: bool  # False for the first part, and for a part after a plain comma


def lists_known_things(text: str, known: Known) -> bool:
    """Whether the text is a list of things that the game knows, such as `rope, tent` or `2 tents and rope`.

    With neither a comma nor a count, `sword and shield` may be the name of one thing.
    """
    between_commas = split_list(text)
    parts: list[str] = []
    for stretch in between_commas:
        parts.extend(part for part in _CONJUNCTION.split(stretch) if part)

    things = [split_count(part, known) for part in parts[:_PARTS_CHECKED]]
    if len(things) < 2:
        return False
    has_count = any(thing.count is not None for thing in things)
    has_comma = len(between_commas) > 1
    return (has_count or has_comma) and all(known(thing.name) for thing in things)


def lists_counted_things(text: str, whole: Quantity, known: Known) -> bool:
    """Whether the text is a list in which each thing has its own number or article: `2 acorns and a nut`.

    `2 flint and steel` is no such list. `whole` is the text as it reads when taken for one thing.
    """
    # The leading count is set aside, as it may have an `and` of its own: `two hundred and ten nails`.
    leading_count = ""
    if text.endswith(whole.name):
        leading_count = text.removesuffix(whole.name)
    parts = _parts(_ASIDE.sub("", text.removeprefix(leading_count)))
    if not parts:
        return False

    first_part, *later_parts = parts
    first_thing = split_count(leading_count + first_part.text, known)
    first_has_count = first_thing.count is not None
    starts_with_a_thing = (
        first_has_count or leading_count or ARTICLE.match(first_part.text) or known(first_thing.name)
    )
    if not starts_with_a_thing:
        return False
    return any(_is_another_thing(part, known, first_has_count) for part in later_parts)


def _parts(text: str) -> list[_Part]:
    parts = []
    for stretch in split_list(text):
        # The added space lets a stretch start with a conjunction, as in `a rope, and a tent`.
        for position, piece in enumerate(_CONJUNCTION.split(f" {stretch}")):
            if piece.strip():
                parts.append(_Part(piece.strip(), after_conjunction=position > 0))
    return parts


def _is_another_thing(part: _Part, known: Known, first_has_count: bool) -> bool:
    """Whether a later part names a thing of its own. After a comma, words often describe the first thing."""
    thing = split_count(part.text, known)
    if thing.count is None:
        if not ARTICLE.match(part.text):
            return False
        return part.after_conjunction or bool(known(thing.name))
    if known(thing.name):
        return True
    if not (part.after_conjunction or first_has_count):
        return False
    if _is_trait_or_unit(thing.name):
        return False
    # `2 nuts` and `nuts x2` are things of their own. In `size 2`, the number may describe the first thing.
    count_comes_first = part.text.endswith(thing.name)
    return count_comes_first or marked_count(part.text) is not None


def _is_trait_or_unit(words: str) -> bool:
    """Whether the words after a number are like those in `3 uses` or `50 ft`."""
    # MEASURE needs a word after the unit, so `long` is added.
    return bool(_TRAIT.match(words) or MEASURE.fullmatch(f"{words} long"))
