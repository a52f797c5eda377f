"""Taking turns between servers, so that nothing one of them does can hold up the others."""

import asyncio
import time
from collections.abc import Callable, Generator, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

_SLICE = 0.03  # seconds


class Lines:
    """A line for each server. With only its first waiting for what all share, the servers take turns."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, server: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(server, asyncio.Lock())


# These are the process's, as all its threads share one interpreter lock.
# A server has one thread at most, so the second is always there for the rest.
_workers, _lines = ThreadPoolExecutor(2, "heavy"), Lines()


async def heavy(server: Hashable, work: Callable[[], T]) -> T:
    """Work off the event loop, one job at a time for a server. Cut what takes seconds into several."""
    async with _lines[server]:
        return await asyncio.get_running_loop().run_in_executor(_workers, work)


async def in_slices(server: Hashable, steps: Generator[None, None, T]) -> T:
    """Heavy work that yields wherever another server's may have a turn."""

    def some() -> list[T]:
        until = time.perf_counter() + _SLICE
        try:
            next(steps)
            while time.perf_counter() < until:
                next(steps)
        except StopIteration as end:
            return [end.value]
        return []

    while not (done := await heavy(server, some)):
        pass
    return done[0]
