"""SQLite's one writer. Work that has queued up shares a transaction, and so one wait for the disk."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

Work = Callable[[Connection], Any]

_LONGEST = 0.05  # seconds, after which a transaction takes on no more


@dataclass
class _Job:
    work: Work
    outcome: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


class GroupCommit:
    def __init__(self, transact: Callable[[Work], Awaitable[Any]]) -> None:
        self._transact = transact
        self._waiting: deque[_Job] = deque()
        self._writing: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._writing is not None and not self._writing.done()

    def submit(self, work: Work) -> asyncio.Future[Any]:
        """Its result or what it raised, told only after the commit, as either may rest on the others'."""
        job = _Job(work, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if not self.busy:
            self._writing = asyncio.create_task(self._write())
        return job.outcome

    async def idle(self) -> None:
        if self._writing and self.busy:
            await asyncio.wait([self._writing])

    async def _write(self) -> None:
        while self._waiting:
            await self._commit_some()

    async def _commit_some(self) -> None:
        group: list[_Job] = []
        try:
            await self._transact(lambda db: self._run(db, group))
        except asyncio.CancelledError:  # the process is stopping
            for job in (*group, *self._waiting):
                job.outcome.cancel()
            raise
        except Exception as error:
            if not group:  # the transaction could not even begin
                group, self._waiting = [*group, *self._waiting], deque()
            for job in group:
                job.error = error
        for job in group:
            if job.outcome.cancelled():
                continue
            if job.error:
                job.outcome.set_exception(job.error)
            else:
                job.outcome.set_result(job.result)

    def _run(self, db: Connection, group: list[_Job]) -> None:
        until = time.perf_counter() + _LONGEST
        while self._waiting and not (group and time.perf_counter() > until):
            job = self._waiting.popleft()
            if job.outcome.cancelled():
                continue
            group.append(job)
            if len(group) == 1:  # if it fails, there is nothing to keep
                job.result = job.work(db)
                continue
            db.exec_driver_sql("SAVEPOINT job")  # the commit releases it
            try:
                job.result = job.work(db)
            except Exception as error:
                job.error = error
                db.exec_driver_sql("ROLLBACK TO job")  # fails the group, if SQLite has rolled back all of it
