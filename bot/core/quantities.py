"""How many of what: `2 torches`, `rope x2`, `a tent`, `all torches`. Every game reads its items with this.

A number is a count unless it describes the thing, as in `50 ft rope` or `one eyed idol`. Quotes round a name
keep all of it.
"""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.core import limits, names
from bot.core.numerals import DIGITS, MOST_WORDS, number_in
from bot.core.refusal import Refusal
from bot.core.text import clip, code, split_list, tidy, unstopped

# The game's own name for some text, if it has one. What it knows is never taken apart.
Known = Callable[[str], str | None]

_QUOTED = re.compile(r"[\"“„«]([^\"“”«»]+)[\"”“»]")

# Ways of giving a count.
_TIMES = "[x×*✕хｘ]"  # the fifth is Cyrillic
_TIMES_FIRST = re.compile(
    rf"(?:{_TIMES} ?({DIGITS})(?<!\d [1-9]\d\d)|({DIGITS}) ?{_TIMES}) (.+)|({DIGITS}) ?[×*](\D.*)", re.I
)
_TIMES_LAST = re.compile(
    rf"(.*?[^ *]),?(?: \(?{_TIMES} ?|\(?[×*] ?)({DIGITS})\)?|(.+?),? \(?({DIGITS}) ?{_TIMES}\)?", re.I
)
_RUN_TOGETHER = re.compile(rf"({DIGITS}){_TIMES}?([^\W\d].*)|(.+?){_TIMES}({DIGITS})", re.I)
_NUMBER_LAST = re.compile(rf"(.+?):? (?:({DIGITS})|\(({DIGITS})\)|\+({DIGITS}))")
_LABEL = re.compile(r"(?i).*\b(?:no|nr|number|level|vol|volume|part|mark|mk|of|size|room)\W*")
_ALL = re.compile(r"(?:all(?: of)?|every)(?: (?:my|our|the|their|his|her))? (.+)", re.I)
_LINK = re.compile(r"^(?:of (?:my |our |the )?|[x×] )", re.I)  # between a number and what it counts
_ARTICLE = re.compile(r"(an?|another|the|my|our|some|more) (.+)", re.I)
_MORE = re.compile(r"more (?:of (?:my |our |the )?)?(.+)|(.+) more", re.I)  # beside a count
_TWO_NUMBERS = re.compile(r"\d{1,3} [1-9]\d\d")  # `1 500 coins` is one, but not `2 100 ft ropes`
_VAGUE = re.compile(
    r"(?:(?:a )?few|several|many|lots|half(?: of)?(?: my| the| an?)?"
    r"|\d*d\d+\S*|[-−~]\d+|\d+[-.,/]\d+|\d*[½¼¾])"
    r"(?: of)? (.+)",
    re.I,
)
_SEVERAL = re.compile(r"(?:a few|several|lots of|\S+ and a half(?: of)?) (.+)", re.I)  # of anything at all
# What a thing comes in, one apiece.
_PIECES = re.compile(
    r"(coil|length|piece|stick|lump|roll|set|pair|flask|bottle|vial|jar|unit|portion)s? of (.+)", re.I
)

# Words that make the number before them a part of the name.
_MEASURE = re.compile(
    r"(?:ft|foot|feet|m|met(?:re|er)s?|cm|yds?|yards?|inch(?:es)?|miles?|leagues?|lbs?|pounds?|oz|ounces?|kg"
    r"|kilos?|g|grams?|gal|gallons?|pints?|quarts?|lit(?:re|er)s?|ml|days?|weeks?|years?|man|person)"
    r"['’]?(?: worth)?(?:\.? of|\.)? (.+)",
    re.I,
)
_MEASURED = re.compile(rf"{DIGITS}(?:['’′\"″](?: of)? (.+)|[ -]?{_MEASURE.pattern})", re.I)
_FEATURES = re.compile(
    r"(?:(?:eye|arm|legg|hand|head|horn|ear|wing|tail|toe|finger|foot|face|side|edge|blade|prong|point|string"
    r"|wheel|leaf|leave|tooth|tusk|claw|mast)e?d|leaf|way|piece)\b.* ",
    re.I,
)
_WORTH = re.compile(r"[cegps]p\b.* ", re.I)  # a `100 gp gem`
_PLURAL = re.compile(r"(?i).*(?:[^su']s|men|mice|feet|teeth|geese|dice|fish|sheep|deer)")

# What stands between two things, and what only says more about the first.
_JOINER = re.compile(r"(,? (?:and|&|\+|plus) )", re.I)
_ASIDE = re.compile(r" ?\([^()]*\)| (?:with|holding|containing|of(?= \d| an? )) .*", re.I)
_TRAIT = re.compile(
    r"(?:(?:use|slot|load|dose|charge|hour|[cegps]p|hp|damage|armou?r|piercing|broken|lit|left|spare|handed)s?"
    r"|each)\b",
    re.I,
)


@dataclass(frozen=True)
class Quantity:
    name: str
    count: int | None = None  # None if it was not said
    everything: bool = False  # `all torches`
    like: str = ""  # the known thing that the name is a measure of: Rope, for `50 ft rope`

    def total(self, option: int | None = None, *, held: int | None = None) -> int:
        """How many, given the command's own `count`. `held` is how many there are, for taking away."""
        if self.everything and held is None:
            raise Refusal(f"How many is all? Give a number, as in {code(f'2 {clip(self.name, 60)}')}.")
        said = held if self.everything else self.count
        if said is not None and option is not None and said != option:
            raise Refusal(
                f"The name says {'all ' * self.everything}{said}, but {code('count')} says {option}. "
                "Give one of the two. If the number is part of the name, put the name in quotes."
            )
        total = next(number for number in (option, said, 1) if number is not None)
        if self.everything and not total:
            raise Refusal(f"There are no {self.name} to take all of.")
        if not 1 <= total <= limits.NUMBER:
            raise Refusal(f"A count is at least 1 and at most {limits.NUMBER}, so it cannot be {total}.")
        return total


def to_gain(typed: str, listed: Collection[str], held: Collection[str] = ()) -> Quantity:
    """For something that may be new, so only a name in full is known."""
    is_listed, is_held = names.speller(listed), names.speller(held)

    def known(text: str) -> str | None:
        return is_held(text) or is_listed(text)

    with suppress(Refusal):  # it may yet be the name of something that is held
        found = read(typed, is_listed)
        if found.count is not None and is_listed(found.name):
            return found  # even if a write-in is called `10 supplies`
    found = read(typed, known)
    if not (known(found.name) or _QUOTED.search(typed)):
        _check_new_name(_one_line(typed), found, known)
    return found


def to_lose(typed: str, held: Collection[str]) -> Quantity:
    """For something on the sheet, so a part of its name will do."""
    return read(typed, lambda text: next(iter(names.matches(text, held)), None))


def read(typed: str, known: Known = lambda text: None) -> Quantity:
    """The name is as it was typed, less whatever said how many."""
    text = _one_line(typed)
    found = _read(text, known)
    if not (known(found.name) or _QUOTED.search(text)) and _lists_known_things(text, known):
        raise _more_than_one(text)
    return found


def _one_line(typed: str) -> str:
    return unstopped(tidy(typed, "An item's name", 2 * limits.NAME))


def _check_new_name(text: str, found: Quantity, known: Known) -> None:
    """Nothing that says how many may be left in the name of something new."""
    if _lists_counted_things(text, found, known):
        raise _more_than_one(text)
    if several := _SEVERAL.fullmatch(text):
        raise _how_many(text, several[1])
    if (vague := _VAGUE.fullmatch(text)) and not text.lower().startswith("half"):
        name = vague[1]
        describes = _MEASURE.fullmatch(name) or (" " in name and name.split()[0].endswith("ed"))
        if _is_plural(name) and not (_is_titled(text, name) or describes):
            raise _how_many(text, name)


def _more_than_one(text: str) -> Refusal:
    return Refusal(
        f"“{clip(text, 80)}” is more than one thing, so give them one at a time. "
        "If that is all one name, put it in quotes."
    )


def _how_many(text: str, name: str) -> Refusal:
    return Refusal(
        f"How many is “{clip(text, 80)}”? Give a whole number, as in {code(f'2 {clip(name, 60)}')}. "
        "If that is all its name, put it in quotes."
    )


def _lists_known_things(text: str, known: Known) -> bool:
    """`rope, tent` and `2 tents and rope`. With no count, `sword and shield` may be one thing."""
    pieces = [piece for part in split_list(text) for piece in _JOINER.split(part)[::2] if piece]
    parts = [_read(piece, known) for piece in pieces[:3]]  # enough to tell
    counted = any(part.count is not None for part in parts)
    return (
        len(parts) > 1 and (counted or len(split_list(text)) > 1) and all(known(part.name) for part in parts)
    )


def _lists_counted_things(text: str, found: Quantity, known: Known) -> bool:
    """`2 acorns and a nut`, where each has its own number or article. `2 flint and steel` is one thing."""
    lead = text.removesuffix(found.name) if text.endswith(found.name) else ""  # it may hold an `and`
    first, *others = _pieces(_ASIDE.sub("", text.removeprefix(lead))) or [("", "")]
    head = _read(f"{lead}{first[1]}", known) if first[1] else found
    if head.count is None and not (lead or _ARTICLE.match(first[1]) or known(head.name)):
        return False
    counted = head.count is not None
    return any(_is_a_thing(piece, known, joined=bool(joiner), counted=counted) for joiner, piece in others)


def _is_a_thing(piece: str, known: Known, *, joined: bool, counted: bool) -> bool:
    """After a comma, words more often describe what came before, unless both have a count."""
    part = _read(piece, known)
    if part.count is None:
        return bool(_ARTICLE.match(piece) and (joined or known(part.name)))
    if known(part.name):
        return True
    describes = _TRAIT.match(part.name) or _MEASURE.fullmatch(f"{part.name} long")
    return (joined or counted) and not describes and bool(piece.endswith(part.name) or _times(piece))


def _pieces(text: str) -> list[tuple[str, str]]:
    """The parts of a list, each with the word that joins it on. A comma is no word."""
    split = (["", *_JOINER.split(f" {part}")] for part in split_list(text))
    pairs = (pair for parts in split for pair in zip(parts[::2], parts[1::2], strict=True))
    return [(joiner, piece.strip()) for joiner, piece in pairs if piece.strip()]


def _read(text: str, known: Known) -> Quantity:
    if quoted := _QUOTED.fullmatch(text):
        return Quantity(quoted[1].strip())
    if known(text):
        return Quantity(text)
    if marked := _times(text):
        inner = _read(marked.name, known)
        if inner.count not in (None, marked.count):
            raise Refusal(f"“{clip(text, 80)}” says both {inner.count} and {marked.count}. Give one count.")
        return replace(inner, count=marked.count)
    if (every := _ALL.fullmatch(text)) and known(_thing(every[1], known).name):
        return replace(_thing(every[1], known), count=None, everything=True)
    return (
        _number_first(text, known)
        or _uncounted(text, known)
        or _number_last(text, known)
        or _thing(text, known)
    )


def _times(text: str) -> Quantity | None:
    """A count that is marked as one: `rope x2`, `2x rope`."""
    if found := _TIMES_FIRST.fullmatch(text):
        count, name = filter(None, found.groups())
    elif found := _TIMES_LAST.fullmatch(text):
        name, count = filter(None, found.groups())
    else:
        return None
    return Quantity(name.strip(), number_in(count))


def _thing(text: str, known: Known, count: int | None = None) -> Quantity:
    """What is counted: `coils of rope` is rope."""
    if quoted := _QUOTED.fullmatch(text):
        return Quantity(quoted[1].strip(), count)
    if known(text):
        return Quantity(text, count)
    if count is not None and (more := _MORE.fullmatch(text)):
        return _thing(more[1] or more[2], known, count)
    if (pieces := _PIECES.fullmatch(text)) and (name := known(pieces[2])):
        two = pieces[1].lower() == "pair" and not _is_plural(name)  # a pair of gloves is one thing
        return Quantity(pieces[2], 2 * (1 if count is None else count) if two else count)
    return Quantity(text, count, like=measure_of(text, known) or "")


def measure_of(name: str, known: Known) -> str | None:
    """The known thing in a name such as `50 ft rope`."""
    measured = _MEASURED.fullmatch(name)
    return known(measured[1] or measured[2]) if measured else None


def _number_first(text: str, known: Known) -> Quantity | None:
    words = text.split(" ")
    for length in range(min(MOST_WORDS, len(words) - 1), 0, -1):
        lead, rest = " ".join(words[:length]), _LINK.sub("", " ".join(words[length:]))
        bonus = lead.startswith("+")  # as in `+1 sword`, unless it is `+2 torches`
        if (count := number_in(lead.removeprefix("+"))) is None:
            continue
        found = _thing(rest, known, count)
        if known(found.name):
            return None if bonus and not _is_plural(rest) else found
        if _TWO_NUMBERS.fullmatch(lead) and " " in rest:
            if _MEASURE.fullmatch(rest) or _FEATURES.match(rest) or _WORTH.match(rest):
                continue
            raise Refusal(
                f"Is “{lead}” one number or two? Type {code(f'{count} {clip(rest, 60)}')}, "
                "or put the name in quotes after its count."
            )
        if measure := _MEASURE.fullmatch(rest):
            return Quantity(text, like=known(measure[1]) or "")
        describes = not _is_plural(rest) and (_is_titled(lead, rest) or _FEATURES.match(rest))
        return None if bonus or describes else found
    if joined := _RUN_TOGETHER.fullmatch(text):
        name, number = joined[2] or joined[3], joined[1] or joined[4]
        return Quantity(name, number_in(number)) if known(name) else None
    return None


def _uncounted(text: str, known: Known) -> Quantity | None:
    """`a torch`, `the rope`. Where the number is not a whole one, as in `a few torches`, it is asked for."""
    article = _ARTICLE.fullmatch(text)
    if article and known((found := _thing(article[2], known)).name):
        return found
    if (vague := _VAGUE.fullmatch(text)) and (name := known(_thing(vague[1], known).name)):
        raise _how_many(text, name)
    if article and article[1].lower() in ("a", "an"):
        return _thing(article[2], known)
    if article and article[1].lower() == "another" and not _is_titled(article[1], article[2]):
        return _number_first(article[2], known) or _thing(article[2], known)
    return None


def _number_last(text: str, known: Known) -> Quantity | None:
    """`torch 2` and `goats 3` are counts. `Key 7` and `potion no. 9` are names."""
    if (found := _NUMBER_LAST.fullmatch(text)) is None:
        return None
    name, number = found[1], found[2] or found[3] or found[4]
    if found[4] and not _is_plural(name):  # `sword +1`
        return None
    common = (_is_plural(name) or name[0].islower()) and not _LABEL.fullmatch(name)
    return _thing(name, known, number_in(number)) if known(name) or (common and found[2]) else None


def _is_plural(name: str) -> bool:
    return bool(_PLURAL.fullmatch(re.split(r"(?i) of | \(", name)[0]))


def _is_titled(lead: str, rest: str) -> bool:
    """As in One Ring or Many Hands."""
    return lead[0].isupper() and rest[0].isupper()
