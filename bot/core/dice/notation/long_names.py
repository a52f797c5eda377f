"""Values whose names have several words, as in `d6+Luck Points`.

The grammar reads one word as a name, and any further words as a label. So before the grammar sees the text,
the words of each name that the sheet knows are joined with underscores.
"""

import re
from collections.abc import Iterable

# A name that starts with a word of letters, and has more words or numbers after that word.
# `[^\W\d_]` is a letter of any alphabet, and `[^\W_]` is a letter or a digit.
_LONG_NAME = re.compile(r"[^\W\d_]+(?:\W+[^\W_]+)+")
_BETWEEN_WORDS = re.compile(r"\W")
# A value stands at the start of a roll, or after a sign, a bracket or a comma. Other words are a label.
_BEFORE_A_VALUE = r"(?P<before>(?:^|[-+*/<>=≤≥({,]) ?)"


def long_names_among(value_names: Iterable[str]) -> tuple[str, ...]:
    """The names that have several words, longest first."""
    long_names = [name for name in value_names if _LONG_NAME.fullmatch(name)]
    return tuple(sorted(long_names, key=len, reverse=True))


def join_long_names(text: str, long_names: Iterable[str]) -> str:
    """Turn `d6+Luck Points` into `d6+Luck_Points`. Every character keeps its position."""
    for name in long_names:
        pattern = rf"{_BEFORE_A_VALUE}(?P<name>{re.escape(name)})(?!\w)"
        text = re.sub(pattern, _joined, text, flags=re.IGNORECASE)
    return text


def _joined(match: re.Match[str]) -> str:
    return match["before"] + _BETWEEN_WORDS.sub("_", match["name"])
