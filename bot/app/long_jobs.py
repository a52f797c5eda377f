"""What long jobs share: a line for each server, and one batch at a time at the writer."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from bot.app.fairness import Lines
from bot.store import jobs
from bot.store.database import Database, Work
from bot.store.jobs import Span

T = TypeVar("T")

_FILES = 3  # in memory at once


class LongJobs:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._writing = asyncio.Lock()
        self.lines = Lines()
        self.room_for_a_file = asyncio.Semaphore(_FILES)
        self.in_hand: set[str] = set()  # the campaigns whose jobs this process is seeing to

    async def write(self, batch: Work[T]) -> T:
        """However many jobs there are, a command waits for one batch at most."""
        async with self._writing:
            return await self._database.write(batch)

    @contextmanager
    def seeing_to(self, *campaign_ids: str) -> Iterator[None]:
        self.in_hand.update(campaign_ids)
        try:
            yield
        finally:
            self.in_hand.difference_update(campaign_ids)

    async def spans(self, campaign_id: str, after: int = 0) -> AsyncIterator[Span]:
        """A history in batches, oldest first."""
        while some := await self._database.read(lambda db: jobs.spans_after(db, campaign_id, after)):  # noqa: B023
            for span in some:
                yield span
            after = some[-1].last


class Progress:
    def __init__(self, report: Callable[[str], None], doing: str, total: int) -> None:
        self._report, self._doing, self._total, self._done = report, doing, total, 0

    def add(self, done: int) -> None:
        self._done += done
        self._report(f"{self._doing}… {min(99, 100 * self._done // max(self._total, 1))}%")
