"""Whether so much is waiting that another interaction would not be answered before it had to be deferred."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

MOST = 400  # interactions in hand
SHARE = 20  # of one server's that count, as the rest wait in its own line and delay nobody else


class Crowd:
    def __init__(self) -> None:
        self._by_server: Counter[int | None] = Counter()
        self._size = 0

    @property
    def too_big(self) -> bool:
        return self._size > MOST

    @contextmanager
    def joined(self, server: int | None) -> Iterator[None]:
        self._size += self._by_server[server] < SHARE
        self._by_server[server] += 1
        try:
            yield
        finally:
            self._by_server[server] -= 1
            self._size -= self._by_server[server] < SHARE
            if not self._by_server[server]:
                del self._by_server[server]
