"""Somebody who has asked to be forgotten."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from bot.core.text import user

SOMEONE = "someone"
PERSON = "user."
_TELLING = re.compile(r"[^\d\s!-/:-@]")


def person_key(person: int) -> str:
    """What stands for a person among the characters that an entry is about."""
    return f"{PERSON}{person}"


@dataclass(frozen=True)
class ErasedUser:
    person: int
    sheets: Collection[str]  # the ids of their characters and followers
    names: Collection[str] = ()  # theirs and their sheets'
    spared: Collection[str] = ()

    def is_in(self, body: str) -> bool:
        """Whether a document's JSON refers to them by id."""
        likely = (key for key in (str(self.person), *self.sheets) if key in body)
        return any(re.search(rf"(?<![0-9a-f]){key}(?![0-9a-f])", body) for key in likely)

    def sparing(self, words: Iterable[str]) -> "ErasedUser":
        """With other people's words left as they are, though they hold a name: “Flint and steel”."""
        holding = {text for text in words if any(name in text for name in self.names if name)}
        return replace(self, spared={*self.spared, *holding})

    def unnamed(self, text: str) -> str:
        """Text without their names. It is for text that is known, by id, to be about them."""
        # Word by word: one pattern for very many names would hold the interpreter for as long as it ran.
        present = (word for word in self._words if word in text)
        found = [(at.start(), word) for word in present for at in re.finditer(f"(?={_whole(word)})", text)]
        parts, done = [], 0
        # Longest first, so that Ann can go and Ann Marie can stay.
        for start, word in sorted(found, key=lambda one: (one[0], -len(one[1]))):
            if start >= done:
                parts += [text[done:start], word if word in self.spared else SOMEONE]
                done = start + len(word)
        return "".join([*parts, text[done:]])

    def all_unnamed(self, lines: Iterable[str]) -> list[str]:
        return [self.unnamed(line) for line in lines]

    @cached_property
    def _words(self) -> set[str]:
        # A name that is only a number says nothing, and taking it out would spoil everybody's rolls.
        telling = {name for name in self.names if _TELLING.search(name)}
        return {*telling, *self.spared, user(self.person)}


def _whole(word: str) -> str:
    """A pattern for a word, but not for a part of a longer one."""
    before, after = (re.match(r"\w", end) for end in (word[0], word[-1]))
    return (r"(?<!\w)" if before else "") + re.escape(word) + (r"(?!\w)" if after else "")
