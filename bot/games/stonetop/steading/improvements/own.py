"""The terms of an improvement of the GM's own, as they are typed and shown.

A reward and the effects are each a list of terms, such as `harvest yield +1, advantage to Muster`. Most terms
have an amount. A term that takes no amount is stored with the amount 1.
"""

import re
from collections.abc import Mapping, Sequence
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

_REWARDS = get_args(Reward)
_EFFECTS_WITH_AMOUNT = (*OWN_SUMS, *OWN_UPKEEP)
_EFFECTS_WITHOUT_AMOUNT = (*OWN_ADVANTAGES, *OWN_LISTS)
_AMOUNT = re.compile(r"(?:[-+−–] ?)?\b\d{1,2}\b")  # such as `2`, `+1` or `- 1`


@dataclass(frozen=True)
class TypedTerms:
    """What the GM typed about an improvement. A part that was not typed is None."""

    summary: str | None = None
    reward: str | None = None
    effects: str | None = None

    @property
    def is_empty(self) -> bool:
        return self.summary is None and self.reward is None and self.effects is None

    def put_on(self, built: Built) -> None:
        """Change the parts of an improvement that were typed, and leave the other parts."""
        if self.summary is not None:
            built.about = _read_summary(self.summary)
        if self.reward is not None:
            built.reward = _read_terms(self.reward, _REWARDS, "reward")
        if self.effects is not None:
            built.effects = _read_terms(
                self.effects, _EFFECTS_WITH_AMOUNT + _EFFECTS_WITHOUT_AMOUNT, "effect"
            )


def _read_summary(typed: str) -> str:
    if not typed.strip():
        return ""
    return tidy(typed, "A summary", limits.NOTE)


def _read_terms(typed: str, known_terms: Sequence[str], noun: str) -> dict[str, int]:
    """The amount of each term in a typed list. `noun` is what a refusal calls a term."""
    if means_nothing(typed):
        return {}
    hint = f"{code('/help topic:Your own improvements')} lists them. Anything else goes in the summary."
    amounts = {}
    for part in split_list(typed):
        term = names.choose(_AMOUNT.sub("", part, count=1), known_terms, noun, hint)
        amounts[term] = _read_amount(part, term)
    return amounts


def _read_amount(typed: str, term: str) -> int:
    match = _AMOUNT.search(typed)
    if term in _EFFECTS_WITHOUT_AMOUNT:
        if match:
            raise Refusal(f"{term} takes no number.")
        return 1
    if not match:
        raise Refusal(f"{term} needs a number, such as 1.")
    amount = whole_number(match[0], term)
    if term in OWN_UPKEEP and amount < 1:
        raise Refusal(f"{term} is the Surplus that it costs, so give 1 or more.")
    return amount


def as_typed(amounts: Mapping[Any, int]) -> str:
    """A reward or a list of effects, written so that the GM could type it again."""
    parts = []
    for term, amount in amounts.items():
        if term in _EFFECTS_WITHOUT_AMOUNT:
            parts.append(term)
        elif term in OWN_UPKEEP:
            parts.append(f"{term} {amount}")
        else:
            parts.append(f"{term} {signed(amount)}")
    return ", ".join(parts)


def help_text() -> str:
    lines = [
        f"Give {code('/improvement start')} or {code('/improvement add')} a name that is not the book's.",
        f"A reward changes {listing(_REWARDS, 'or')}, as in “{REWARD_EXAMPLE}”.",
        f"Effects with a number: {listing(_EFFECTS_WITH_AMOUNT)}. Plain Upkeep is every season's.",
        f"Effects without: {listing(_EFFECTS_WITHOUT_AMOUNT)}.",
    ]
    return "\n".join(lines)
