"""Reading typed gear: `supplies x2`, `2 torches`, `anvil (2 load)`, `red sword (close, +1 damage)`."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from bot.core import item_labels, limits, names, quantities
from bot.core.items import counted
from bot.core.quantities import Quantity
from bot.core.refusal import Refusal
from bot.core.text import LIST_COMMA, clip, code, listing, plain_commas, plural, split_list, tidy, unstopped
from bot.games.stonetop.content.listed_gear import GEAR, PROVISIONS, SUPPLIES, UNDEFINED, UNDEFINED_SMALL
from bot.games.stonetop.gear import figures
from bot.games.stonetop.item_state import MAX_LOAD, Item, Mark

_OTHER_NAMES = {name: listed.also for name, listed in GEAR.items()} | {
    UNDEFINED: ["Undefined marks", "Undefined load", "Undefined diamonds", "Not yet chosen"],
    UNDEFINED_SMALL: [
        "Small",
        "Small items",
        "Small undefined",
        "Undefined small items",
        "Undefined (small)",
        "Small item not yet chosen",
        "Small items not yet chosen",
    ],
}
_LIKENESS_OF_A_SLIP = 80  # how like a known name, out of 100, a new name must be to count as a typing slip
_LONGEST_ENTRY = 3 * limits.NAME
_MOST_WORDS_IN_A_TAG = 4  # as in `d8 + 1 damage`

# What separates the entries of a list. A comma within brackets, as in `salve (small, 3 uses)`, does not.
_BETWEEN = re.compile(rf"[;\n]|{LIST_COMMA}(?![^()\[\];\n]{{0,{_LONGEST_ENTRY}}}[)\]])")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]+)[)\]]")
_QUOTES = re.compile(r"[\"“„«][^\"“”«»]+[\"”“»]")
_SOME_USES = r"\b(\d{1,9}) (?:use|hour)s?\b"
# Uses as in `salve (3 uses)`, `salve, 3 uses` or `3 uses of salve`. Each way has a group for the number.
_USES = re.compile(rf"\({_SOME_USES}\)|, ?{_SOME_USES}|{_SOME_USES}(?: of\b|,)?", re.IGNORECASE)
_HOURS = re.compile(r"\b\d{1,9} hours?\b", re.IGNORECASE)
# A load. The group that matches says how the load was written:
#   bracketed   `(2)`, `(2 load)`, `(load: 2)` or `(small)`
#   after       `load 2`
#   before      `2 load` or `2 diamonds of`
#   drawn       `◇◇`
_LOAD = re.compile(
    r"[(\[] ?(?:load:? ?)?(?P<bracketed>\d{1,9}|small) ?(?:load|diamonds?|[◇◆])? ?[)\]]"
    r"|\bload[:=]? ?(?P<after>\d{1,9})\b|\b(?P<before>\d{1,9}) ?(?:load\b|diamonds?\b|[◇◆]+)(?: of\b)?"
    r"|[(\[]?(?P<drawn>[◇◆]+)[)\]]?",
    re.IGNORECASE,
)


def _names_by_spelling(known: Iterable[str]) -> dict[str, str]:
    """Each known name under its own spelling, and under every other name that the books give it."""
    by_spelling: dict[str, str] = {}
    for name in known:
        for spelling in (name, *_OTHER_NAMES.get(name, ())):
            by_spelling.setdefault(spelling, name)
    return by_spelling


_LISTED_SPELLINGS = list(_names_by_spelling(_OTHER_NAMES))


# Which name is meant


def exactly(typed: str, among: Iterable[str]) -> str | None:
    """The name that `typed` spells out in full, perhaps as a plural or by one of its other names."""
    spellings = _names_by_spelling(among)
    for spelling, name in spellings.items():
        if names.fold(typed) == names.fold(spelling):
            return name
    for spelling, name in spellings.items():
        if names.same(typed, spelling):
            return name
    return None


def _is_listed(typed: str) -> bool:
    return exactly(typed, _OTHER_NAMES) is not None


def choose(typed: str, among: Iterable[str], what: str, hint: str = "") -> str:
    among = list(among)
    return exactly(typed, among) or names.choose(typed, among, what, hint)


def _recognise(typed: str, known: list[str], hint: str) -> str | None:
    """The name that `typed` means, or None for something new. A slip or an ambiguous name is refused."""
    if name := exactly(typed, known):
        return name
    if fitting := names.matches(typed, known):
        return names.choose(typed, fitting, what="one")
    spellings = _names_by_spelling(known)
    near_names = dict.fromkeys(
        spellings[spelling] for spelling in names.near(typed, spellings, _LIKENESS_OF_A_SLIP)
    )
    if near_names:
        raise Refusal(
            f"Nothing is listed as “{clip(typed, 80)}”. Did you mean {listing(near_names, 'or')}? {hint}"
        )
    return None


def identify(mark: Mark, owned: Iterable[Item], hint: str) -> str | None:
    """The known name that a mark means. With a load, anything but a name in full is a write-in."""
    known = [*(item.name for item in owned), UNDEFINED, UNDEFINED_SMALL, *GEAR]
    if mark.load is None:
        return _recognise(mark.name, known, hint)
    return exactly(mark.name, known)


# One entry


def read_mark(
    typed: str,
    load: int | None = None,
    uses: int | None = None,
    count: int | None = None,
    *,
    owned: Sequence[Item] = (),
    losing: bool = False,
) -> Mark:
    """Read one entry. A `load` or `uses` that was given as an option outranks a figure in the text.

    With `losing`, the entry may ask for all of something that is `owned`.
    """
    text = _one_line(typed)
    item_id, tags = "", list[str]()
    in_hours = False
    if labelled := _item_with_whole_label(text, owned):
        asked, item_id = Quantity(labelled.name), labelled.id
    else:
        text, tags = without_tags(text)
        in_hours = _HOURS.search(text) is not None
        text, typed_uses = _without_uses(text)
        text, typed_load = _without_load(text)
        asked = quantities.to_gain(text, _LISTED_SPELLINGS, [item.name for item in owned])
        if load is None:
            load = typed_load
        if uses is None:
            uses = typed_uses
    _check_figures(load, uses)

    number = _how_many(asked, count, owned, losing=losing)
    # Food and undefined marks come by the diamond, so their load says how many there are.
    is_food = exactly(asked.name, (SUPPLIES, PROVISIONS)) is not None
    is_undefined_load = bool(load) and exactly(asked.name, [UNDEFINED, "Not yet chosen"]) is not None
    if is_food or is_undefined_load:
        in_hours = False
        if load and number and uses is None and count is None:
            number = max(number, load)
        load = None
    if load is None:
        load = _load_of_a_measure(asked)
    name = tidy(asked.name, "An item's name")
    return Mark(name=name, item_id=item_id, count=number, load=load, uses=uses, in_hours=in_hours, tags=tags)


def _one_line(typed: str) -> str:
    return unstopped(tidy(plain_commas(typed), "An item", _LONGEST_ENTRY))


def _item_with_whole_label(text: str, owned: Sequence[Item]) -> Item | None:
    """The owned item whose whole label is typed, such as `Spear (plain)`. No part of a label is a tag."""
    if not _BRACKETS.search(text) and "," not in text:
        return None
    for label, lines in item_labels.by_label(owned).items():
        if label.casefold() == text.casefold():
            return lines[0]
    return None


def _check_figures(load: int | None, uses: int | None) -> None:
    if uses is not None and uses > limits.NUMBER:
        raise Refusal(f"A number of uses can be at most {limits.NUMBER}.")
    if load is not None and not 0 <= load <= MAX_LOAD:
        raise Refusal(f"An item's load runs from 0, for a small item, to {MAX_LOAD}.")


def _how_many(asked: Quantity, count_option: int | None, owned: Sequence[Item], *, losing: bool) -> int:
    # A typed count of 0, as in `0 undefined`, is left for the caller to skip or to refuse.
    if asked.count == 0 and count_option is None:
        return 0
    held = None
    if losing:
        held = sum(item.count for item in owned if exactly(asked.name, [item.name]))
    return asked.total(count_option, held=held)


def _load_of_a_measure(asked: Quantity) -> int | None:
    """`50 ft rope` is a write-in, as heavy as a rope."""
    measured = exactly(asked.like, GEAR)
    if measured is None:
        return None
    if measured in (SUPPLIES, PROVISIONS):
        examples = f"{code(f'2 {measured}')} or {code(f'3 uses of {measured}')}"
        raise Refusal(f"{measured} come in diamonds or uses, as in {examples}.")
    return GEAR[measured].item.load


def without_tags(text: str) -> tuple[str, list[str]]:
    """Take the tags out of `sword (close, +1 damage, 1 load)`, and leave the load and uses in the text.

    Tags may also follow the name after a comma, as in `sword, close, +1 damage`. Brackets with no figure and
    none of the book's tags, as in `letter (from Mam)`, stay part of the name. So does anything in quotes.
    """
    name_end = 0  # the text up to here is in quotes or before them, and is not searched for tags
    if quoted := _QUOTES.search(text):
        name_end = quoted.end()
    tags: list[str] = []

    def leave_sizes(brackets: re.Match[str]) -> str:
        """Move the tags in one pair of brackets to `tags`, and return what stays in the text."""
        entries = _entries_in(brackets[1])
        if not any(_is_tag(entry) for entry in entries):
            return brackets[0]
        tags.extend(tidy(entry, "A tag") for entry in entries if not _is_size(entry))
        return " ".join(f"({entry})" for entry in entries if _is_size(entry))

    rest = _BRACKETS.sub(leave_sizes, text[name_end:])
    rest = text[:name_end] + _BRACKETS.sub(leave_sizes, _with_trailing_tags_bracketed(rest))
    return " ".join(rest.split()), list(dict.fromkeys(tags))


def _with_trailing_tags_bracketed(text: str) -> str:
    """Rewrite `axe, close, +1 damage` as `axe (close, +1 damage)`.

    The name ends at the first comma that a tag or a size follows: `Spear, iron, messy` is a `Spear, iron`.
    """
    for comma in _BETWEEN.finditer(text):
        name, tail = text[: comma.start()], text[comma.end() :]
        entries = _entries_in(_BRACKETS.sub("", tail))
        if not any(_is_tag(entry) for entry in entries):
            break
        if _is_tag(entries[0]) or _is_size(entries[0]):
            other_brackets = " ".join(brackets[0] for brackets in _BRACKETS.finditer(tail))
            return f"{name} ({', '.join(entries)}) {other_brackets}"
    return text


def _entries_in(listed: str) -> list[str]:
    """The entries of a list of tags and sizes, whether commas or only spaces stand between the entries."""
    entries = []
    for entry in split_list(listed):
        entries += _split_at_spaces(entry)
    return entries


def _split_at_spaces(entry: str) -> list[str]:
    """Split `close +1 damage 1 piercing` into three tags. An entry that has any other word stays whole."""
    words = entry.split()
    # By a word's position, the tags and sizes that make up the entry from that word to the end.
    readings: dict[int, list[str]] = {len(words): []}
    for start in reversed(range(len(words))):
        for end in range(start + _MOST_WORDS_IN_A_TAG, start, -1):  # the longest tag is tried first
            if end not in readings:
                continue
            phrase = " ".join(words[start:end])
            if not phrase.isdigit() and (_is_size(phrase) or figures.is_rules_tag(phrase)):
                readings[start] = [phrase, *readings[end]]
                break
    return readings.get(0, [entry])


def _is_tag(entry: str) -> bool:
    """Whether an entry is a figure or one of the book's tags, other than a load or a number of uses."""
    return figures.is_rules_tag(entry) and not _is_size(entry)


def _is_size(entry: str) -> bool:
    """Whether an entry in brackets gives a load or a number of uses."""
    return bool(_USES.fullmatch(entry) or _LOAD.fullmatch(entry) or _LOAD.fullmatch(f"({entry})"))


def _without_uses(text: str) -> tuple[str, int | None]:
    match = _USES.search(text)
    if match is None:
        return text, None
    return _without(text, match), int(match[1] or match[2] or match[3])


def _without_load(text: str) -> tuple[str, int | None]:
    match = _LOAD.search(text)
    if match is None or _is_listed(text):
        return text, None
    rest = _without(text, match)
    if match["drawn"]:
        return rest, len(match["drawn"])

    figure = match["bracketed"] or match["after"] or match["before"]
    if not figure.isdigit():  # `(small)`
        return rest, 0
    is_bare_number = match[0].strip("()[] ").isdigit()
    if is_bare_number and _is_listed(rest):  # in `torch (2)` the load is known, so the number is a count
        return f"{figure} {rest}", None
    return rest, int(figure)


def _without(text: str, match: re.Match[str]) -> str:
    return " ".join(f"{text[: match.start()]} {text[match.end() :]}".split())


def read_portion(typed: str, held: Iterable[str]) -> tuple[Quantity, int | None]:
    """Read how many of something on a sheet, and how many uses if uses were typed."""
    held = list(held)
    if exactly(typed, held):
        return Quantity(typed), None
    text, uses = _without_uses(_one_line(typed))
    return quantities.to_lose(text, [*held, *_LISTED_SPELLINGS]), uses


# Lists


def read_marks(typed: str, owned: Sequence[Item] = ()) -> list[Mark]:
    """Read a list of gear. A name that the insert prints with a comma, such as `Spear, iron`, stays whole."""
    entries = [" ".join(entry.split()) for entry in _BETWEEN.split(plain_commas(typed)) if entry.strip()]
    if len(entries) > limits.ITEMS:
        raise Refusal(f"A list can have at most {limits.ITEMS} entries.")
    printed_names = {spelling.casefold() for spelling in _LISTED_SPELLINGS}
    marks: list[Mark] = []
    for entry in entries:
        if marks and f"{marks[-1].name}, {entry}".casefold() in printed_names:
            marks[-1].name += f", {entry}"
        else:
            marks += _read_joined(re.sub(r"(?i)^and ", "", entry), owned)
    return [mark for mark in marks if mark.count]


def _read_joined(typed: str, owned: Sequence[Item]) -> list[Mark]:
    """`spear and shield` is two things, and `bow and arrows` is one."""
    pieces = re.split(r"(?i) (?:and|&|\+) ", typed, maxsplit=limits.ITEMS)
    if len(pieces) > 1:
        with suppress(Refusal):
            as_one_thing = read_mark(typed, owned=owned)
            if _is_listed(as_one_thing.name):
                return [as_one_thing]
    apart = [read_mark(piece, owned=owned) for piece in pieces]
    if len(apart) == 1 or all(_is_listed(mark.name) for mark in apart):
        return apart
    return [read_mark(typed, owned=owned)]


def write_mark(mark: Mark) -> str:
    """A mark as text that `read_mark` reads back."""
    name = mark.name
    if not _reads_whole(name):
        name = f"“{name}”"
    text = counted(name, mark.count)
    if mark.tags:
        text += f" ({', '.join(mark.tags)})"
    if mark.load == 0:
        text += " (small)"
    elif mark.load is not None:
        text += f" ({mark.load} load)"
    if mark.uses is not None and mark.in_hours:
        text += f" ({plural(mark.uses, 'hour')})"
    elif mark.uses is not None:
        text += f" ({plural(mark.uses, 'use')})"
    return text


def _reads_whole(name: str) -> bool:
    """Whether no part of a name would be taken for a count or for tags."""
    try:
        bare_name, _ = without_tags(name)
        return quantities.to_gain(bare_name, _LISTED_SPELLINGS).name == name
    except Refusal:
        return False
