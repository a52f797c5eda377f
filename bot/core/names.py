"""Finding the thing that somebody meant by a typed name.

Names are compared in two simplified forms. `fold` drops case, accents and punctuation. `stem` also drops
the endings in which a singular and its plural differ.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

from bot.core.refusal import Refusal
from bot.core.text import FULL_STOPS, clip, listing, normalized

T = TypeVar("T")

_CANDIDATES_SHOWN = 10
_NEAR_ENOUGH = 70  # rapidfuzz's score, out of 100

# The accents that NFKD splits from Latin letters, such as the acute of `é`.
_LATIN_ACCENTS = re.compile("[\u0300-\u036f]")
# The letters that NFKD does not split, and the ampersand.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "&": " and "})
# Cyrillic and then Greek letters whose capitals cannot be told from Latin capitals.
_LOOK_ALIKES = str.maketrans("авекмнорстухіѕј" + "αβεζηικμνορτυχ", "abekmhopctyxisj" + "abezhikmnoptyx")
_LATIN_LETTER_OR_DIGIT = re.compile("[a-z0-9]")
# Apostrophes and invisible characters are dropped without splitting a word: `Gran's` becomes `grans`.
_SILENT_MARK = re.compile("['’‘`ʼ\xad\u200b\u200e\u200f\u2060]")
# Other punctuation separates words: `bed-roll` becomes `bed roll`.
_PUNCTUATION = re.compile(rf"[-‐–—_/,、،:;؛!?¡¿()\[\]\"“”„«»「」{FULL_STOPS}]")
# The end of a word, where its singular and its plural differ.
_WORD_ENDING = re.compile(
    r"(?<=\w\w)(?:"
    r"(?P<f>ves|fe|f)"  # wolves, knife, wolf
    r"|(?P<y>ies|ie|y)"  # berries, cookie, berry
    r"|es|e|(?<!s)s"  # torches, rope, tents, but not the last letter of glass
    r")\b"
)


class _Spelling(NamedTuple):
    """One form of a name. Two spellings are equal only if they were simplified in the same way."""

    looseness: int  # 0 for the name as it is, and higher for each form that ignores more
    text: str


def as_it_looks(text: str) -> str:
    """Put text in lower case, and replace each letter that only looks Latin with the Latin letter."""
    return normalized("NFKC", text).casefold().translate(_LOOK_ALIKES)


@lru_cache(maxsize=2048)
def fold(name: str) -> str:
    """Return the name without case, accents, punctuation or extra spaces.

    In a word that is otherwise Latin, a letter that only looks Latin is replaced with the Latin letter.
    A name that is nothing but punctuation keeps its punctuation.
    """
    text = normalized("NFKD", name.casefold())
    text = _LATIN_ACCENTS.sub("", text).translate(_PLAIN_LETTERS)
    words = _PUNCTUATION.sub(" ", _SILENT_MARK.sub("", text)).split()
    if not words:
        return name.strip()
    if not text.isascii():
        words = [_in_one_alphabet(word) for word in words]
    return " ".join(words)


def _in_one_alphabet(word: str) -> str:
    if _LATIN_LETTER_OR_DIGIT.search(word):
        return word.translate(_LOOK_ALIKES)
    return word


@lru_cache(maxsize=2048)
def stem(name: str) -> str:
    """Return the folded name, with each word cut to what its singular and plural share."""
    return _WORD_ENDING.sub(_shared_ending, fold(name))


def _shared_ending(ending: re.Match[str]) -> str:
    if ending["f"]:
        return "f"
    if ending["y"]:
        return "y"
    return ""


def same(first: str, second: str) -> bool:
    """Whether two names are equal, ignoring case, accents and plurals."""
    return stem(first) == stem(second)


def spells(typed: str, name: str) -> bool:
    """Whether a name is typed in full, though perhaps as a plural or with its words run together."""
    return not set(_spellings(typed)).isdisjoint(_spellings(name))


def in_full(typed: str, names: Iterable[str]) -> str | None:
    """Return the name that `typed` spells in full. Use this where part of a name could be a new name."""
    return speller(names)(typed)


def speller(names: Iterable[str]) -> Callable[[str], str | None]:
    """Make a function that does what `in_full` does, and is quick to call many times on one list of names."""
    names_by_initial = defaultdict(list)
    for name in names:
        names_by_initial[fold(name)[:1]].append(name)

    @cache
    def index_for(initial: str) -> dict[_Spelling, str]:
        index: dict[_Spelling, str] = {}
        for name in names_by_initial[initial]:
            for spelling in _spellings(name):
                index.setdefault(spelling, name)
        return index

    def find(typed: str) -> str | None:
        index = index_for(fold(typed)[:1])
        for spelling in _spellings(typed):
            if spelling in index:
                return index[spelling]
        return None

    return find


def _spellings(name: str) -> list[_Spelling]:
    """List the forms by which a name is compared, from the strictest to the loosest."""
    run_together = fold(name).replace(" ", "")
    forms = [name, fold(name), stem(name), stem(run_together)]
    return [_Spelling(looseness, form) for looseness, form in enumerate(forms)]


def place_in(text: str, name: str) -> int:
    """Return where a name stands among the words of a longer text, or -1 if the text lacks the name."""
    return f" {stem(text)} ".find(f" {stem(name)} ")


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names that fit `typed` best: all that pass the strictest test that any name passes."""
    wanted = fold(typed)
    if not wanted:
        return []
    initial = wanted[0]
    folded = {name: fold(name) for name in names}

    def is_identical(name: str) -> bool:
        return name == typed

    def is_equal_when_folded(name: str) -> bool:
        return folded[name] == wanted

    def is_spelled_in_full(name: str) -> bool:
        return folded[name].startswith(initial) and spells(typed, name)

    def starts_with_the_text(name: str) -> bool:
        return folded[name].startswith(wanted)

    def has_the_words(name: str) -> bool:
        # Looking for the initial first saves stemming most of the names.
        return f" {initial}" in f" {folded[name]}" and place_in(name, typed) >= 0

    for fits in (is_identical, is_equal_when_folded, is_spelled_in_full, starts_with_the_text, has_the_words):
        fitting = [name for name in folded if fits(name)]
        if fitting:
            return fitting
    return []


def near(typed: str, names: Iterable[str], score: int = _NEAR_ENOUGH) -> list[str]:
    """Return the names that `typed` may be a misspelling of, likeliest first."""
    from rapidfuzz import fuzz, process

    scored = process.extract(typed, list(names), scorer=fuzz.ratio, processor=fold, score_cutoff=score)
    return [name for name, _, _ in scored]


def resolve(typed: str, things: Mapping[str, T], what: str, hint: str = "") -> T:
    """Return the thing that `typed` names. An unknown or ambiguous name is refused with the candidates.

    `what` is the noun for the things in a refusal, such as "table". `hint` is a sentence to end a refusal.
    """
    fitting = matches(typed, things)
    if len(fitting) == 1:
        return things[fitting[0]]
    quoted = f"“{clip(typed.strip(), 80)}”"
    if fitting:
        raise Refusal(f"{quoted} could be {_candidates(fitting)}. Which {what} do you mean?")

    sentences = [f"There is no {what} called {quoted}."]
    similar = near(typed, things)
    if similar:
        sentences.append(f"Did you mean {_candidates(similar)}?")
    elif things:
        sentences.append(f"Choose from {_candidates(list(things))}.")
    if hint:
        sentences.append(hint)
    raise Refusal(" ".join(sentences))


def exactly(typed: str, things: Mapping[str, T], what: str, hint: str = "") -> T:
    """Return the thing whose whole name was typed, case and accents aside. Use this to replace or delete."""
    name = choose(typed, things, what, hint)
    if fold(name) != fold(typed):
        raise Refusal(
            f"There is no {what} called exactly “{clip(typed.strip(), 80)}”. "
            f"If you mean {name}, name it in full."
        )
    return things[name]


def choose(typed: str, names: Iterable[str], what: str, hint: str = "") -> str:
    """Return the name that `typed` means, or refuse as `resolve` does."""
    return resolve(typed, {name: name for name in names}, what, hint)


def complete(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names to offer while somebody types, best first."""
    distinct_names = list(dict.fromkeys(names))
    wanted = fold(typed)
    if not wanted:
        return distinct_names
    containing = [name for name in distinct_names if wanted in fold(name)]
    offered = matches(typed, distinct_names) + containing
    if not offered:
        return near(typed, distinct_names)
    return list(dict.fromkeys(offered))


def numbered(things: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Index things by name, with namesakes told apart as `general` and `general (2)`."""
    by_label: dict[str, T] = {}
    for name, thing in things:
        label = name
        number = 1
        while label in by_label:
            number += 1
            label = f"{name} ({number})"
        by_label[label] = thing
    return by_label


def _candidates(names: list[str]) -> str:
    shown = names[:_CANDIDATES_SHOWN]
    if len(names) > len(shown):
        shown.append(f"{len(names) - len(shown)} more")
    return listing(shown, "or")
