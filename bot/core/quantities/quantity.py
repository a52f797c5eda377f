"""A name with a count, as it was read from typed text."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.core import limits
from bot.core.refusal import Refusal
from bot.core.text import clip, code

# Looks up some text, and returns the game's own name for that thing or else None. A name that the game knows
# is never split into a count and a name, so `Seven League Boots` is not seven of anything.
Known = Callable[[str], str | None]


@dataclass(frozen=True)
class Quantity:
    name: str
    count: int | None = None  # None if the text gave no count
    everything: bool = False  # as in `all torches`
    like: str = ""  # the known thing that the name is a measure of: Rope, for `50 ft rope`

    def total(self, option: int | None = None, *, held: int | None = None) -> int:
        """Return how many are meant, or refuse if the count is unclear or out of range.

        `option` is the command's own `count` option. A command that takes things away passes how many are
        `held`, which is what "all" then means.
        """
        count_in_name = self._count_in_name(held)
        if count_in_name is not None and option is not None and count_in_name != option:
            raise self._conflict(count_in_name, option)

        if option is not None:
            total = option
        elif count_in_name is not None:
            total = count_in_name
        else:
            total = 1

        if self.everything and total == 0:
            raise Refusal(f"There are no {self.name} to take all of.")
        if not 1 <= total <= limits.NUMBER:
            raise Refusal(f"A count is at least 1 and at most {limits.NUMBER}, so it cannot be {total}.")
        return total

    def _count_in_name(self, held: int | None) -> int | None:
        if not self.everything:
            return self.count
        if held is None:
            example = code(f"2 {clip(self.name, 60)}")
            raise Refusal(f"How many is all? Give a number, as in {example}.")
        return held

    def _conflict(self, count_in_name: int, option: int) -> Refusal:
        said = str(count_in_name)
        if self.everything:
            said = f"all {said}"
        return Refusal(
            f"The name says {said}, but {code('count')} says {option}. "
            "Give one of the two. If the number is part of the name, put the name in quotes."
        )
