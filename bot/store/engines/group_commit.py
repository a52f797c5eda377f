"""SQLite's one writer. Writes that have queued up share a transaction, and so share one wait for the disk."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

Work = Callable[[Connection], Any]

_LONGEST_GROUP = 0.05  # seconds, after which a transaction takes on no more writes


@dataclass
class _Write:
    work: Work
    future: asyncio.Future[Any]  # what the caller awaits
    result: Any = None
    error: Exception | None = None

    def tell_caller(self) -> None:
        if self.future.cancelled():
            return
        if self.error:
            self.future.set_exception(self.error)
        else:
            self.future.set_result(self.result)


class GroupCommit:
    def __init__(self, transact: Callable[[Work], Awaitable[Any]]) -> None:
        """`transact` begins a transaction, runs the work that it is given, and commits."""
        self._transact = transact
        self._queue: deque[_Write] = deque()
        self._writer_task: asyncio.Task[None] | None = None

    def submit(self, work: Work) -> asyncio.Future[Any]:
        """Queue work, and return a future for its result or its error.

        The future is settled only after the commit. Even a refusal may depend on the group's earlier
        writes, which a failed commit would lose.
        """
        write = _Write(work, asyncio.get_running_loop().create_future())
        self._queue.append(write)
        if self._writer_task is None or self._writer_task.done():
            self._writer_task = asyncio.create_task(self._drain_queue())
        return write.future

    async def wait_until_idle(self) -> None:
        if self._writer_task is not None and not self._writer_task.done():
            await asyncio.wait([self._writer_task])

    async def _drain_queue(self) -> None:
        while self._queue:
            await self._commit_group()

    async def _commit_group(self) -> None:
        group: list[_Write] = []
        try:
            await self._transact(lambda db: self._run_queued_writes(db, group))
        except asyncio.CancelledError:  # The process is stopping.
            for write in (*group, *self._queue):
                write.future.cancel()
            raise
        except Exception as error:
            if not group:
                # The transaction could not begin. Fail the whole queue now. Otherwise each
                # write in turn would sit out the same timeout.
                group.extend(self._queue)
                self._queue.clear()
            for write in group:
                write.error = error
        for write in group:
            write.tell_caller()

    def _run_queued_writes(self, db: Connection, group: list[_Write]) -> None:
        """Move writes from the queue into `group` and run them, until the queue is empty or time is up."""
        deadline = time.perf_counter() + _LONGEST_GROUP
        while self._queue:
            write = self._queue.popleft()
            if write.future.cancelled():
                continue
            group.append(write)
            if len(group) == 1:
                # The first write needs no savepoint: if it fails, the transaction holds nothing else.
                write.result = write.work(db)
            else:
                _run_in_savepoint(db, write)
            if time.perf_counter() > deadline:
                return


def _run_in_savepoint(db: Connection, write: _Write) -> None:
    db.exec_driver_sql("SAVEPOINT job")  # The commit releases the savepoint.
    try:
        write.result = write.work(db)
    except Exception as error:
        write.error = error
        # If SQLite has rolled back the whole transaction, this statement raises, and fails the whole group.
        db.exec_driver_sql("ROLLBACK TO job")
