"""Taking turns between servers, so that nothing that one server does can hold up the others."""

import asyncio
import time
from collections.abc import Callable, Generator, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

_SLICE_SECONDS = 0.03


class PerServerLocks:
    """A lock for each server, to be taken before using something that all servers share.

    Each server then has at most one request waiting for the shared thing, and so the servers take turns.
    """

    def __init__(self) -> None:
        # A lock is dropped when no request holds it or waits for it.
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, server: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(server, asyncio.Lock())


# The threads belong to the process and not to one bot, as all of a process's threads share one interpreter
# lock. A server uses at most one thread, so the other servers always have the second.
_threads = ThreadPoolExecutor(max_workers=2, thread_name_prefix="heavy")
_thread_locks = PerServerLocks()


async def run_in_thread(server: Hashable, work: Callable[[], T]) -> T:
    """Run slow work on a thread, one piece at a time for each server.

    Work that would take seconds belongs in `in_slices`.
    """
    async with _thread_locks[server]:
        return await asyncio.get_running_loop().run_in_executor(_threads, work)


async def in_slices(server: Hashable, steps: Generator[None, None, T]) -> T:
    """Run a generator on a thread and return its result. Where it yields, another server may have a turn."""
    while True:
        finished = await run_in_thread(server, lambda: _run_one_slice(steps))
        if finished is not None:
            return finished.result


@dataclass(frozen=True)
class _Finished(Generic[T]):
    result: T


def _run_one_slice(steps: Generator[None, None, T]) -> _Finished[T] | None:
    """Advance a generator until the slice's time is up. Return None if the generator has more to do."""
    deadline = time.perf_counter() + _SLICE_SECONDS
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return _Finished(end.value)
        if time.perf_counter() >= deadline:
            return None
