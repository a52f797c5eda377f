"""Showing each hint only once in a sitting. After a restart, a hint may be shown once more."""

import time
from dataclasses import dataclass, field, replace

from bot.common.sittings import BREAK
from bot.core.card import Card

_EVERYONE = 0  # stands in for a user's id, for a hint on a public card


@dataclass
class _Sitting:
    last_played: float = 0  # by `time.monotonic`
    shown: set[tuple[int, int]] = field(default_factory=set)  # each a user's id and the hash of a hint


class Hints:
    def __init__(self) -> None:
        self._sittings: dict[str, _Sitting] = {}  # by campaign id, with the longest idle first

    def without_repeated_hint(self, card: Card, campaign_id: str, user_id: int) -> Card:
        """The card as it is to be sent now. The hint of a private card counts as seen by one user only."""
        sitting = self._sitting_in_progress(campaign_id)
        if not card.hint:
            return card
        reader = _EVERYONE
        if card.private:
            reader = user_id
        hint = hash(card.hint)
        if (reader, hint) in sitting.shown or (_EVERYONE, hint) in sitting.shown:
            return replace(card, hint="")
        sitting.shown.add((reader, hint))
        return card

    def _sitting_in_progress(self, campaign_id: str) -> _Sitting:
        """The campaign's sitting, which starts afresh after a break. With no campaign, nothing is kept."""
        if not campaign_id:
            return _Sitting()
        now = time.monotonic()
        self._forget_sittings_that_ended(now)
        sitting = self._sittings.pop(campaign_id, None) or _Sitting()
        sitting.last_played = now
        self._sittings[campaign_id] = sitting
        return sitting

    def _forget_sittings_that_ended(self, now: float) -> None:
        while self._sittings:
            longest_idle = next(iter(self._sittings))
            if now - self._sittings[longest_idle].last_played < BREAK.total_seconds():
                return
            del self._sittings[longest_idle]
