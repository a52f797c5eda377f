"""Whether a name that a GM has typed may have to do with one of the GM's secrets."""

from collections.abc import Iterable

from bot.core import names

_TYPO_SCORE = 80  # how like a known name or word, out of 100, a typed one must be to look like a typo
# Two names that share only these words have nothing to do with each other.
_FILLER_WORDS = frozenset(
    {"a", "an", "and", "at", "by", "for", "from", "in", "is", "of", "on", "or", "the", "to", "with"}
)


def resembling(typed: str, known_names: Iterable[str]) -> list[str]:
    """The known names that a typed name may mean, or may be about, likeliest first.

    The typed name may be a part of a known name, or a typo for it. Or the two names may share a word, as
    `Lord Ashby of Marshedge` and `Ashby's coup` do.
    """
    known = list(known_names)
    similar = [*names.matches(typed, known), *names.near(typed, known, _TYPO_SCORE)]
    for name in known:
        if _share_a_word(typed, name):
            similar.append(name)
    return list(dict.fromkeys(similar))


def says_secret(typed: str) -> bool:
    """Whether a name has the word `secret` in it, as when the option was typed into the name."""
    return names.place_in(typed, "secret") >= 0


def _share_a_word(first_name: str, second_name: str) -> bool:
    """Whether a word of the first name is in the second name, even if the word is misspelled."""
    second_words = _telling_words(second_name)
    return any(names.near(word, second_words, _TYPO_SCORE) for word in _telling_words(first_name))


def _telling_words(name: str) -> list[str]:
    """The stems of the words in a name, without the filler words."""
    return [names.stem(word) for word in names.fold(name).split() if word not in _FILLER_WORDS]
