"""A limit on how fast one user may act."""

import time
from collections import Counter

from bot.core.refusal import Refusal


class RateLimit:
    """Counts each user's actions. All the counts start again from zero once a minute."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._minute_began = 0.0
        self._counts: Counter[int] = Counter()  # by user id

    def count(self, user_id: int) -> None:
        """Count one action, and refuse the action if the user is over the limit."""
        now = time.perf_counter()
        if now - self._minute_began >= 60:
            self._minute_began = now
            self._counts = Counter()
        self._counts[user_id] += 1
        if self._counts[user_id] > self._per_minute:
            raise Refusal(
                f"That is more than {self._per_minute} commands in a minute. Wait a moment and try again."
            )
