"""Connections and transactions.

Work is a plain function of a connection. It cannot await, so it cannot talk to Discord under a lock.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Protocol, TypeVar, cast

from sqlalchemy import Connection, func, select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store import migrate
from bot.store.engines import files, postgres, sqlite, urls
from bot.store.engines.group_commit import GroupCommit
from bot.store.engines.remote import Remote
from bot.store.errors import StoreError, store_errors

__all__ = ["Connection", "Database", "StoreError", "Work", "store_errors"]

log = logging.getLogger(__name__)

T = TypeVar("T")
Work = Callable[[Connection], T]

_TRIES = 3


class Snapshot(Protocol):
    async def __call__(self, work: Work[T], /) -> T: ...


class Database:
    def __init__(self, url: str, *, patient: bool = False) -> None:
        """`patient` waits for PostgreSQL however long a statement takes."""
        target = urls.parse(url)
        self.is_sqlite = isinstance(target, urls.Sqlite)
        self.file = target.file if isinstance(target, urls.Sqlite) else None
        self._inode: int | None = None  # of the file, once it is open
        self.writes = 0  # that have been asked for
        self._group = GroupCommit(lambda work: self._transact(self._writer, work))
        if isinstance(target, urls.Sqlite):
            # SQLite's defaults lose concurrent updates. One writer that locks as it begins loses none.
            self._writer = sqlite.engine(self.file, "BEGIN IMMEDIATE", connections=1)
            self._reader = sqlite.engine(self.file, "BEGIN", connections=4) if self.file else self._writer
            # Those that last for seconds have connections of their own, of which only one is kept.
            self._slow_reader = sqlite.engine(self.file, "BEGIN", 1, spare=5) if self.file else self._writer
        else:
            self._writer = postgres.engine(target, patient=patient)
            self._reader = self._writer.execution_options(isolation_level="REPEATABLE READ")
            self._slow_reader = self._reader

    @property
    def backups(self) -> Path:
        """The folder that backups go to by default."""
        return (self.file.parent if self.file else Path("data")) / "backups"

    async def open(self) -> None:
        """Make or migrate the tables. A database from a newer release is refused untouched."""
        try:
            if self.is_sqlite:
                sqlite.require_version()
            if self.file:
                await asyncio.to_thread(self._prepare, self.file)
            async with self.exclusive():
                if migrate.is_behind(await self.write(migrate.revision)):
                    await self.write(migrate.upgrade)
            self._inode = self.file.stat().st_ino if self.file else None
        except StoreError:
            await self.close()
            raise

    async def close(self) -> None:
        await self._group.idle()
        await self._disconnect()

    async def read(self, work: Work[T]) -> T:
        """Run `work` on a snapshot."""
        return await self._transact(self._reader, work)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Snapshot]:
        """For several reads that must agree. Writers do not wait for it."""
        with store_errors():
            await self._follow_the_file()
            async with self._slow_reader.begin() as connection:
                yield connection.run_sync

    async def read_apart(self, work: Work[T], on_a_thread: Callable[[Callable[[], T]], Awaitable[T]]) -> T:
        """Run `work` on a snapshot, off the event loop. Its statements still come back to the loop."""
        with store_errors():
            await self._follow_the_file()
            async with self._slow_reader.begin() as connection:
                with closing(Remote(connection)) as remote:
                    return await on_a_thread(lambda: work(cast(Connection, remote)))

    async def write(self, work: Work[T]) -> T:
        """Run `work` and commit, or roll back if it raises. No retry: it may have rolled dice."""
        self.writes += 1
        if not self.is_sqlite:
            return await self._transact(self._writer, work)
        with store_errors():
            return cast(T, await self._group.submit(work))

    @asynccontextmanager
    async def exclusive(self, name: str = "haversac") -> AsyncIterator[None]:
        """Keep every other process on this PostgreSQL out of its block of that name (up to eight letters).

        The lock is in no transaction, so the block may talk to Discord. SQLite serves only one process.
        """
        if self.is_sqlite:
            yield
            return
        with store_errors():
            holder = await self._writer.connect()
        try:
            with store_errors():
                await holder.execution_options(isolation_level="AUTOCOMMIT")
                # Waiting within one statement would be taken for a dead connection.
                take = select(func.pg_try_advisory_lock(int.from_bytes(name.encode())))
                while not await holder.scalar(take):  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
            yield
        finally:
            await holder.invalidate()  # the lock ends with its session, whatever state that is in
            await holder.close()

    async def rewrite(self, *, give_way: bool) -> bool:
        """Have SQLite write its file afresh. False if it has stopped, to give way to a writer."""
        before = self.writes
        with store_errors():
            async with self._writer.connect() as connection:
                return await sqlite.vacuum(connection, lambda: give_way and self.writes != before)

    async def empty_log(self) -> bool:
        """Move SQLite's log into its file. False if a reader still needs it: no writer waits for that."""
        for _ in range(_TRIES):
            with store_errors():
                async with self._writer.connect() as connection:
                    if await sqlite.empty_log(connection):
                        return True
        return False

    async def _transact(self, engine: AsyncEngine, work: Work[T]) -> T:
        with store_errors():
            await self._follow_the_file()
            async with engine.begin() as connection:
                return await connection.run_sync(work)

    async def _follow_the_file(self) -> None:
        """SQLite would go on writing to a file that has been deleted or replaced, and all would be lost."""
        if self.file and self._inode and (inode := self.file.stat().st_ino) != self._inode:
            self._inode = inode
            await self._disconnect()

    async def _disconnect(self) -> None:
        await self._slow_reader.dispose()
        await self._reader.dispose()
        await self._writer.dispose()

    def _prepare(self, file: Path) -> None:
        with store_errors(f"Could not open {file}: "):
            file.parent.mkdir(parents=True, exist_ok=True)
            found = files.revision(file)
        if migrate.is_behind(found) and found is not None:
            with store_errors("Could not back the database up, so it has not been upgraded: "):
                kept = files.back_up(file, files.dated(self.backups, f"format-{found}"))
            log.info("Backed the database up to %s before upgrading it", kept)
