"""The terms of an improvement of the GM's own, as they are typed and shown."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from bot.core import limits, names
from bot.core.fields import means_nothing, whole_number
from bot.core.refusal import Refusal
from bot.core.text import code, listing, signed, split_list, tidy
from bot.games.stonetop.content.improvement import OWN_ADVANTAGES, OWN_LISTS, OWN_SUMS, OWN_UPKEEP, Reward
from bot.games.stonetop.steading_state import Built

REWARD_EXAMPLE = "Fortunes +1, Prosperity +1"
EFFECTS_EXAMPLE = "harvest yield +1, spring upkeep 1, advantage to Muster, resource"
_WITHOUT_AMOUNT = (*OWN_ADVANTAGES, *OWN_LISTS)
_AMOUNT = re.compile(r"(?:[-+−–] ?)?\b\d{1,2}\b")


@dataclass(frozen=True)
class Terms:
    """Whatever is None stays as it is."""

    summary: str | None = None
    reward: str | None = None
    effects: str | None = None

    def __bool__(self) -> bool:
        return any(part is not None for part in (self.summary, self.reward, self.effects))

    def put_on(self, built: Built) -> Built:
        if self.summary is not None:
            built.about = tidy(self.summary, "A summary", limits.NOTE) if self.summary.strip() else ""
        if self.reward is not None:
            built.reward = _read(self.reward, get_args(Reward), "reward")
        if self.effects is not None:
            built.effects = _read(self.effects, [*OWN_SUMS, *OWN_UPKEEP, *_WITHOUT_AMOUNT], "effect")
        return built


def _read(typed: str, known: Iterable[str], what: str) -> dict[str, int]:
    found = {}
    hint = f"{code('/help topic:Your own improvements')} lists them. Anything else goes in the summary."
    for part in [] if means_nothing(typed) else split_list(typed):
        amount = _AMOUNT.search(part)
        words = names.choose(_AMOUNT.sub("", part, count=1), known, what, hint)
        if bool(amount) == (words in _WITHOUT_AMOUNT):
            raise Refusal(f"{words} takes no number." if amount else f"{words} needs a number, such as 1.")
        found[words] = whole_number(amount[0], words) if amount else 1
        if words in OWN_UPKEEP and found[words] < 1:
            raise Refusal(f"{words} is the Surplus that it costs, so give 1 or more.")
    return found


def written(terms: Mapping[Any, int]) -> str:
    """As they can be typed."""
    return ", ".join(
        words if words in _WITHOUT_AMOUNT else f"{words} {amount if words in OWN_UPKEEP else signed(amount)}"
        for words, amount in terms.items()
    )


def explained() -> str:
    return "\n".join(
        [
            f"Give {code('/improvement start')} or {code('/improvement add')} a name that is not the book's.",
            f"A reward changes {listing(get_args(Reward), 'or')}, as in “{REWARD_EXAMPLE}”.",
            f"Effects with a number: {listing([*OWN_SUMS, *OWN_UPKEEP])}. Plain Upkeep is every season's.",
            f"Effects without: {listing(_WITHOUT_AMOUNT)}.",
        ]
    )
