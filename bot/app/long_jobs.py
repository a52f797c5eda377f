"""What import, export, deletion and erasure share, so that they do not hold up play."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from bot.app.fairness import PerServerLocks
from bot.store import batches
from bot.store.batches import Span
from bot.store.database import Database, Work

T = TypeVar("T")

_MOST_FILES_IN_MEMORY = 3  # the files of imports and exports, across all servers


class LongJobs:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._write_lock = asyncio.Lock()
        self.server_locks = PerServerLocks()  # A server runs one import, export or erasure at a time.
        self.search_lock = asyncio.Lock()  # held while every server is searched for a person
        self.file_slots = asyncio.Semaphore(_MOST_FILES_IN_MEMORY)  # held while a file is in memory
        self.active_campaigns: set[str] = set()  # the ids of campaigns whose jobs this process is running

    async def write(self, batch: Work[T]) -> T:
        """Write one batch. However many jobs there are, a command then waits for one batch at most."""
        async with self._write_lock:
            return await self._database.write(batch)

    @contextmanager
    def working_on(self, *campaign_ids: str) -> Iterator[None]:
        """Mark these campaigns' jobs as running, so that `upkeep.py` does not resume them as abandoned."""
        self.active_campaigns.update(campaign_ids)
        try:
            yield
        finally:
            self.active_campaigns.difference_update(campaign_ids)

    async def spans(self, campaign_id: str, after: int = 0) -> AsyncIterator[Span]:
        """Go through a history in batches, oldest first, beginning after the entry numbered `after`."""
        while True:
            spans = await self._database.read(
                partial(batches.spans_after, campaign_id=campaign_id, number=after)
            )
            if not spans:
                return
            for span in spans:
                yield span
            after = spans[-1].last


class Progress:
    """Reports how far a job has come, as in "Importing… 40%"."""

    def __init__(self, report: Callable[[str], None], activity: str, total: int) -> None:
        self._report = report
        self._activity = activity
        self._total = max(total, 1)
        self._done = 0

    def add(self, done: int) -> None:
        self._done += done
        percent = min(99, 100 * self._done // self._total)  # Only the reply says that the job is finished.
        self._report(f"{self._activity}… {percent}%")
