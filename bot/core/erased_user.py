"""Somebody who has asked to be forgotten, and how to find and remove the traces of that person."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from bot.core.text import user

SOMEONE = "someone"  # takes the place of an erased name
PERSON = "user."  # the start of every `person_key`

# Any character but a digit, a space, or a sign such as `+`, `/` or `:`. The two ranges are ASCII punctuation.
_NOT_PART_OF_A_NUMBER = re.compile(r"[^\d\s!-/:-@]")


def person_key(person: int) -> str:
    """The key that says that an entry of the history is about a person. Other such keys are sheets' ids."""
    return f"{PERSON}{person}"


@dataclass(frozen=True)
class ErasedUser:
    """A person who is being erased from one campaign."""

    person: int  # the person's Discord id
    sheets: Collection[str]  # the ids of the person's characters and followers
    names: Collection[str] = ()  # the names of the person and of those sheets
    spared: Collection[str] = ()  # other people's phrases that contain such a name, and must stay

    def is_in(self, body: str) -> bool:
        """Whether a document's JSON holds the id of the person, or of any of the person's sheets."""
        for key in (str(self.person), *self.sheets):
            # The substring test is quick. The pattern then rules out a match inside a longer id.
            if key in body and re.search(rf"(?<![0-9a-f]){key}(?![0-9a-f])", body):
                return True
        return False

    def sparing(self, phrases: Iterable[str]) -> "ErasedUser":
        """A copy that leaves these phrases alone, so that erasing Flint does not spoil “Flint and steel”."""
        names = [name for name in self.names if name]
        spared = set(self.spared)
        for phrase in phrases:
            if any(name in phrase for name in names):
                spared.add(phrase)
        return replace(self, spared=spared)

    def unnamed(self, text: str) -> str:
        """Replace the person's names with `someone`, in text that is known by id to be about the person."""
        parts = []
        copied_up_to = 0
        for start, phrase in self._occurrences(text):
            if start < copied_up_to:  # This phrase overlaps the phrase before it.
                continue
            parts.append(text[copied_up_to:start])
            if phrase in self.spared:
                parts.append(phrase)
            else:
                parts.append(SOMEONE)
            copied_up_to = start + len(phrase)
        parts.append(text[copied_up_to:])
        return "".join(parts)

    def _occurrences(self, text: str) -> list[tuple[int, str]]:
        """Where each name and each spared phrase starts in the text, from left to right.

        Where two start together the longer comes first, so that Ann can go while Ann Marie stays.
        """
        occurrences = []
        # One pattern for very many names would block other threads, so each name is searched for separately.
        for phrase in self._phrases_to_find:
            if phrase not in text:
                continue
            # The lookahead consumes no text, so occurrences that overlap each other are all found.
            for match in re.finditer(f"(?={_whole_word_pattern(phrase)})", text):
                occurrences.append((match.start(), phrase))
        return sorted(occurrences, key=lambda occurrence: (occurrence[0], -len(occurrence[1])))

    @cached_property
    def _phrases_to_find(self) -> set[str]:
        # A name that is only a number identifies nobody, and removing it would spoil everybody's rolls.
        identifying_names = {name for name in self.names if _NOT_PART_OF_A_NUMBER.search(name)}
        return {*identifying_names, *self.spared, user(self.person)}


def _whole_word_pattern(phrase: str) -> str:
    """A pattern that matches the phrase, except inside a longer word."""
    pattern = re.escape(phrase)
    if re.match(r"\w", phrase[0]):
        pattern = r"(?<!\w)" + pattern
    if re.match(r"\w", phrase[-1]):
        pattern += r"(?!\w)"
    return pattern
