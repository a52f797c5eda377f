"""Splitting the text for one thing into its count and its name."""

import re
from dataclasses import replace

from bot.core.numerals import DIGITS, MOST_WORDS, number_in
from bot.core.quantities.quantity import Known, Quantity
from bot.core.quantities.words import (
    ARTICLE,
    FEATURE,
    MEASURE,
    QUOTED,
    VAGUE_AMOUNT,
    WORTH,
    is_plural,
    is_title,
)
from bot.core.refusal import Refusal
from bot.core.text import clip, code

_TIMES = "[x×*✕хｘ]"  # the fifth sign is Cyrillic
_COUNT = rf"(?P<count>{DIGITS})"

# The ways to mark a count with a times sign, in the order in which they are tried.
_MARKED_COUNTS = (
    # `x2 rope`. The lookbehind keeps the count of `x2 100 ft rope` from being read as 2,100.
    re.compile(rf"{_TIMES} ?{_COUNT}(?<!\d [1-9]\d\d) (?P<name>.+)", re.IGNORECASE),
    # `2x rope`
    re.compile(rf"{_COUNT} ?{_TIMES} (?P<name>.+)", re.IGNORECASE),
    # `2×rope`
    re.compile(rf"{_COUNT} ?[×*](?P<name>\D.*)"),
    # `rope x2`, `rope (x2)`, `rope*2`
    re.compile(rf"(?P<name>.*?[^ *]),?(?: \(?{_TIMES} ?|\(?[×*] ?){_COUNT}\)?", re.IGNORECASE),
    # `rope 2x`, `rope (2x)`
    re.compile(rf"(?P<name>.+?),? \(?{_COUNT} ?{_TIMES}\)?", re.IGNORECASE),
)
# `2torches`, `2xtorch`
_COUNT_RUN_INTO_NAME = re.compile(rf"{_COUNT}{_TIMES}?(?P<name>[^\W\d].*)", re.IGNORECASE)
# `torchx2`
_NAME_RUN_INTO_COUNT = re.compile(rf"(?P<name>.+?){_TIMES}{_COUNT}", re.IGNORECASE)
# `torch 2`, `torch: 2`, `torch (2)`, `torches +2`
_NUMBER_LAST = re.compile(
    rf"(?P<name>.+?):? (?:(?P<bare>{DIGITS})|\((?P<bracketed>{DIGITS})\)|\+(?P<bonus>{DIGITS}))"
)
# Text that needs a number to finish it: `potion no.`, `map of room`.
_EXPECTS_A_NUMBER = re.compile(
    r".*\b(?:no|nr|number|level|vol|volume|part|mark|mk|of|size|room)\W*", re.IGNORECASE
)
# `all torches`, `all of my torches`, `every torch`
_ALL = re.compile(r"(?:all(?: of)?|every)(?: (?:my|our|the|their|his|her))? (?P<name>.+)", re.IGNORECASE)
# What may stand between a number and a name: the `of my ` of `2 of my torches`.
_LINKING_WORDS = re.compile(r"^(?:of (?:my |our |the )?|[x×] )", re.IGNORECASE)
# The text after the count in `2 more torches` and in `2 torches more`.
_MORE_FIRST = re.compile(r"more (?:of (?:my |our |the )?)?(?P<name>.+)", re.IGNORECASE)
_MORE_LAST = re.compile(r"(?P<name>.+) more", re.IGNORECASE)
# Digits that are one number in `1 500 coins`, and two numbers in `2 100 ft ropes`.
_ONE_NUMBER_OR_TWO = re.compile(r"\d{1,3} [1-9]\d\d")
# What a thing comes in, one apiece: `coils of rope`, `flask of oil`.
_CONTAINER = re.compile(
    r"(?P<container>coil|length|piece|stick|lump|roll|set|pair|flask|bottle|vial|jar|unit|portion)s?"
    r" of (?P<name>.+)",
    re.IGNORECASE,
)
# `50' rope`
_MEASURED_BY_A_MARK = re.compile(rf"{DIGITS}['’′\"″](?: of)? (?P<name>.+)", re.IGNORECASE)
# `50 ft rope`, `50-foot rope`
_MEASURED_BY_A_UNIT = re.compile(rf"{DIGITS}[ -]?{MEASURE.pattern}", re.IGNORECASE)


def split_count(text: str, known: Known) -> Quantity:
    """Read the text for one thing, trying each way of giving a count in turn."""
    quoted = QUOTED.fullmatch(text)
    if quoted:
        return Quantity(quoted["name"].strip())
    if known(text):
        return Quantity(text)
    for read_form in (_with_times_sign, _with_all, _with_number_first, _with_article, _with_number_last):
        quantity = read_form(text, known)
        if quantity is not None:
            return quantity
    return _counted_thing(text, known)


def marked_count(text: str) -> Quantity | None:
    """Split off a count that has a times sign, as in `rope x2` or `2x rope`."""
    for pattern in _MARKED_COUNTS:
        match = pattern.fullmatch(text)
        if match:
            return Quantity(match["name"].strip(), number_in(match["count"]))
    return None


def measure_of(name: str, known: Known) -> str | None:
    """Return the known thing that a name is a measure of: Rope, for `50 ft rope`."""
    measured = _MEASURED_BY_A_MARK.fullmatch(name) or _MEASURED_BY_A_UNIT.fullmatch(name)
    if measured is None:
        return None
    return known(measured["name"])


def ask_how_many(text: str, name: str) -> Refusal:
    """Make the refusal for an amount that is not a whole number."""
    example = code(f"2 {clip(name, 60)}")
    return Refusal(
        f"How many is “{clip(text, 80)}”? Give a whole number, as in {example}. "
        "If that is all its name, put it in quotes."
    )


def _with_times_sign(text: str, known: Known) -> Quantity | None:
    """Read `rope x2`. If the name has a count of its own, as in `2 ropes x2`, the two must agree."""
    marked = marked_count(text)
    if marked is None:
        return None
    inner = split_count(marked.name, known)
    if inner.count is not None and inner.count != marked.count:
        raise Refusal(f"“{clip(text, 80)}” says both {inner.count} and {marked.count}. Give one count.")
    return replace(inner, count=marked.count)


def _with_all(text: str, known: Known) -> Quantity | None:
    """Read `all torches`, but only for a known thing, as `all seeing eye` is a name."""
    match = _ALL.fullmatch(text)
    if match is None:
        return None
    thing = _counted_thing(match["name"], known)
    if not known(thing.name):
        return None
    return replace(thing, count=None, everything=True)


def _with_number_first(text: str, known: Known) -> Quantity | None:
    """Read `2 torches` or `two dozen arrows`, taking as many words for the number as make sense."""
    words = text.split(" ")
    longest = min(MOST_WORDS, len(words) - 1)
    for length in range(longest, 0, -1):
        number = " ".join(words[:length])
        count = number_in(number.removeprefix("+"))
        if count is None:
            continue
        name = _LINKING_WORDS.sub("", " ".join(words[length:]))
        thing = _counted_thing(name, known, count)
        has_plus = number.startswith("+")

        if known(thing.name):
            if has_plus and not is_plural(name):  # `+1 sword` is a name, and `+2 torches` is a count
                return None
            return thing

        if _ONE_NUMBER_OR_TWO.fullmatch(number) and " " in name:
            if MEASURE.fullmatch(name) or FEATURE.match(name) or WORTH.match(name):
                continue  # the second number describes the thing, so try the first number by itself
            example = code(f"{count} {clip(name, 60)}")
            raise Refusal(
                f"Is “{number}” one number or two? Type {example}, or put the name in quotes after its count."
            )

        measure = MEASURE.fullmatch(name)
        if measure:  # in `50 ft rope` the number is no count, so the whole text is the name
            return Quantity(text, like=known(measure["name"]) or "")
        if has_plus or _number_describes(number, name):
            return None
        return thing
    return _with_no_space(text, known)


def _number_describes(number: str, name: str) -> bool:
    """Whether a leading number is part of the name, as in `One Ring` or `one eyed idol`."""
    if is_plural(name):
        return False
    return is_title(number, name) or bool(FEATURE.match(name))


def _with_no_space(text: str, known: Known) -> Quantity | None:
    """Read `2torches` or `torchx2`, but only for a known thing."""
    match = _COUNT_RUN_INTO_NAME.fullmatch(text) or _NAME_RUN_INTO_COUNT.fullmatch(text)
    if match and known(match["name"]):
        return Quantity(match["name"], number_in(match["count"]))
    return None


def _with_article(text: str, known: Known) -> Quantity | None:
    """Read `a torch` or `the rope`. Refuse a vague amount of a known thing, such as `a few torches`."""
    match = ARTICLE.fullmatch(text)
    if match:
        thing = _counted_thing(match["name"], known)
        if known(thing.name):
            return thing
    _refuse_vague_amount(text, known)
    if match is None:
        return None

    # The thing is unknown, so an article such as `the` or `my` may be part of its name.
    article, name = match["article"], match["name"]
    if article.lower() in ("a", "an"):
        return _counted_thing(name, known)
    if article.lower() == "another" and not is_title(article, name):
        return _with_number_first(name, known) or _counted_thing(name, known)
    return None


def _refuse_vague_amount(text: str, known: Known) -> None:
    vague = VAGUE_AMOUNT.fullmatch(text)
    if vague is None:
        return
    known_name = known(_counted_thing(vague["name"], known).name)
    if known_name:
        raise ask_how_many(text, known_name)


def _with_number_last(text: str, known: Known) -> Quantity | None:
    """Read `torch 2` and `goats 3`. The numbers in `Key 7`, `potion no. 9` and `sword +1` are not counts."""
    match = _NUMBER_LAST.fullmatch(text)
    if match is None:
        return None
    name = match["name"]
    if match["bonus"] and not is_plural(name):
        return None
    if known(name) or (match["bare"] and _is_common_noun(name)):
        number = match["bare"] or match["bracketed"] or match["bonus"]
        return _counted_thing(name, known, number_in(number))
    return None


def _is_common_noun(name: str) -> bool:
    """Whether a name is like `goats` or `goat`, and not like `Key` or `potion no.`, which a number labels."""
    if _EXPECTS_A_NUMBER.fullmatch(name):
        return False
    return is_plural(name) or name[0].islower()


def _counted_thing(text: str, known: Known, count: int | None = None) -> Quantity:
    """Find the name in the text that is left once a count is taken off: `coils of rope` is rope."""
    quoted = QUOTED.fullmatch(text)
    if quoted:
        return Quantity(quoted["name"].strip(), count)
    if known(text):
        return Quantity(text, count)

    if count is not None:
        more = _MORE_FIRST.fullmatch(text) or _MORE_LAST.fullmatch(text)
        if more:
            return _counted_thing(more["name"], known, count)

    contained = _CONTAINER.fullmatch(text)
    if contained:
        known_name = known(contained["name"])
        if known_name:
            # A pair of torches is two of Torch, but a pair of gloves is one of Gloves.
            if contained["container"].lower() == "pair" and not is_plural(known_name):
                count = _count_in_pairs(count)
            return Quantity(contained["name"], count)

    return Quantity(text, count, like=measure_of(text, known) or "")


def _count_in_pairs(pairs: int | None) -> int:
    """Count the single things in some pairs. `pairs` is None for "a pair", with no number."""
    if pairs is None:
        return 2
    return 2 * pairs
