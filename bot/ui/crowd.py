"""Counting the interactions in progress, to tell when a new one is sure to need deferring."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

MOST_IN_PROGRESS = 400
# Only so many of one server's interactions count towards the crowd. The rest wait behind that server's own
# interactions, and so delay no other server.
_MOST_COUNTED_PER_SERVER = 20


class Crowd:
    def __init__(self) -> None:
        self._in_progress: Counter[int | None] = Counter()  # by server id; None is for direct messages
        self._counted = 0  # the interactions in progress, up to the limit for each server

    @property
    def too_big(self) -> bool:
        return self._counted > MOST_IN_PROGRESS

    @contextmanager
    def joined(self, server_id: int | None) -> Iterator[None]:
        """Count an interaction for as long as the block runs."""
        if self._in_progress[server_id] < _MOST_COUNTED_PER_SERVER:
            self._counted += 1
        self._in_progress[server_id] += 1
        try:
            yield
        finally:
            self._in_progress[server_id] -= 1
            if self._in_progress[server_id] < _MOST_COUNTED_PER_SERVER:
                self._counted -= 1
            if self._in_progress[server_id] == 0:
                del self._in_progress[server_id]
