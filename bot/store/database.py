"""Connections and transactions.

A transaction's `Work` is a plain function of a connection. Work cannot await, so work can never wait for
Discord while it holds a lock.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Protocol, TypeVar, cast

from sqlalchemy import Connection
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store import migrate, postgres_backup
from bot.store.engines import files, permissions, postgres, sqlite, urls
from bot.store.engines.group_commit import GroupCommit
from bot.store.engines.thread_connection import ThreadConnection
from bot.store.errors import StoreError, store_errors

__all__ = ["Connection", "Database", "StoreError", "Work", "store_errors"]

log = logging.getLogger(__name__)

T = TypeVar("T")
Work = Callable[[Connection], T]

_CHECKPOINT_TRIES = 3
_LOCK_POLL_SECONDS = 0.1
# A lock's name is read as a 64-bit number, so only eight letters of "haversack" fit. Every release must use
# this same name, so that processes of two releases never migrate at once.
_MIGRATION_LOCK = "haversac"


class Snapshot(Protocol):
    """Runs work on the database as it stood at one moment."""

    async def __call__(self, work: Work[T], /) -> T: ...


class Database:
    def __init__(self, url: str, *, patient: bool = False, backup_dir: Path | None = None) -> None:
        """A `patient` database waits for PostgreSQL however long a statement takes."""
        self._url = url
        self._backup_dir = backup_dir
        target = urls.parse(url)
        self.is_sqlite = isinstance(target, urls.Sqlite)
        self.file: Path | None = None  # None for PostgreSQL, and for SQLite in memory
        self.writes_requested = 0  # only rises; a change in the count shows that the bot is in use
        self._inode: int | None = None  # identifies the file that was opened, to notice a replacement
        self._group_commit = GroupCommit(lambda work: self._transact(self._writer, work))
        if isinstance(target, urls.Sqlite):
            self.file = target.file
            # SQLite's defaults lose concurrent updates. A single writer that locks as it begins loses none.
            self._writer = sqlite.engine(self.file, "BEGIN IMMEDIATE", connections=1)
            if self.file:
                self._reader = sqlite.engine(self.file, "BEGIN", connections=4)
                # A read that lasts for seconds must not take a connection that commands need.
                self._slow_reader = sqlite.engine(self.file, "BEGIN", connections=1, spare=5)
            else:  # A database in memory exists only within its one connection.
                self._reader = self._writer
                self._slow_reader = self._writer
        else:
            self._writer = postgres.engine(target, patient=patient)
            self._reader = self._writer.execution_options(isolation_level="REPEATABLE READ")
            self._slow_reader = self._reader

    @property
    def is_in_memory(self) -> bool:
        return self.is_sqlite and self.file is None

    @property
    def backups(self) -> Path:
        """The folder that backups go to."""
        return self.backup_folders[0]

    @property
    def backup_folders(self) -> list[Path]:
        """The folder that backups go to, and then the default folder, where earlier backups may be."""
        default = Path("data", "backups")
        if self.file:
            default = self.file.parent / "backups"
        if self._backup_dir is None or self._backup_dir.resolve() == default.resolve():
            return [default]
        return [self._backup_dir, default]

    def patient_twin(self) -> "Database":
        """The same database through connections of its own, for long work on another event loop."""
        return Database(self._url, patient=True, backup_dir=self._backup_dir)

    async def open(self) -> None:
        """Make or migrate the tables. A database from a newer release is refused untouched."""
        try:
            if self.is_sqlite:
                sqlite.require_version()
            if self.file:
                await asyncio.to_thread(self._prepare_file, self.file)
            async with self.exclusive():
                revision = await self.write(migrate.revision)
                if migrate.is_behind(revision):
                    if not self.is_sqlite:
                        await self.read(lambda db: postgres_backup.back_up_before_migration(db, self.backups))
                    await self.write(migrate.upgrade)
            if self.file:
                self._inode = self.file.stat().st_ino
        except StoreError:
            await self.close()
            raise

    async def close(self) -> None:
        await self._group_commit.wait_until_idle()
        await self._disconnect()

    async def read(self, work: Work[T]) -> T:
        """Run `work` on a snapshot."""
        return await self._transact(self._reader, work)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Snapshot]:
        """Hold one snapshot open for several reads that must agree. Writers do not wait for a snapshot."""
        with store_errors():
            await self._reconnect_if_file_was_replaced()
            async with self._slow_reader.begin() as connection:
                yield connection.run_sync

    async def read_in_thread(
        self, work: Work[T], run_in_thread: Callable[[Callable[[], T]], Awaitable[T]]
    ) -> T:
        """Run `work` on a snapshot, on the thread that `run_in_thread` provides.

        The connection is closed when `work` returns, so the result of `work` can fetch nothing later.
        """
        with store_errors():
            await self._reconnect_if_file_was_replaced()
            async with self._slow_reader.begin() as connection:
                with closing(ThreadConnection(connection)) as db:
                    return await run_in_thread(lambda: work(cast(Connection, db)))

    async def write(self, work: Work[T]) -> T:
        """Run `work` and commit, or roll back if `work` raises. Nothing is retried: dice would roll again."""
        self.writes_requested += 1
        if not self.is_sqlite:
            return await self._transact(self._writer, work)
        with store_errors():
            return cast(T, await self._group_commit.submit(work))

    @asynccontextmanager
    async def exclusive(self, name: str = _MIGRATION_LOCK) -> AsyncIterator[None]:
        """Hold a lock that all processes on this PostgreSQL share. Its `name` has up to eight letters.

        The lock has a connection of its own and locks no row, so its holder may talk to Discord. SQLite
        serves only one process, and needs no such lock.
        """
        if self.is_sqlite:
            yield
            return
        with store_errors():
            connection = await self._writer.connect()
        try:
            with store_errors():
                # Poll, because a statement that waited for the lock would be taken for a dead connection.
                while not await postgres.try_to_lock(connection, name):  # noqa: ASYNC110
                    await asyncio.sleep(_LOCK_POLL_SECONDS)
            yield
        finally:
            await connection.invalidate()  # Disconnecting releases the lock, even after an error.
            await connection.close()

    async def rewrite(self, *, give_way: bool) -> bool:
        """Have SQLite write its file afresh, and return whether the rewrite was finished.

        With `give_way`, the rewrite stops as soon as anything else asks to write.
        """
        writes_at_start = self.writes_requested

        def should_stop() -> bool:
            return give_way and self.writes_requested != writes_at_start

        with store_errors():
            async with self._writer.connect() as connection:
                return await sqlite.vacuum(connection, should_stop)

    async def empty_log(self) -> bool:
        """Move SQLite's write-ahead log into its file. Return False if a reader still needs the log."""
        for _ in range(_CHECKPOINT_TRIES):
            with store_errors():
                async with self._writer.connect() as connection:
                    if await sqlite.empty_log(connection):
                        return True
        return False

    async def _transact(self, engine: AsyncEngine, work: Work[T]) -> T:
        with store_errors():
            await self._reconnect_if_file_was_replaced()
            async with engine.begin() as connection:
                return await connection.run_sync(work)

    async def _reconnect_if_file_was_replaced(self) -> None:
        """SQLite would go on writing to a file that was deleted or replaced, and those writes would be lost.

        While the file is missing, `stat` raises an error, and so the transaction fails.
        """
        if self.file is None or self._inode is None:
            return
        inode = self.file.stat().st_ino
        if inode != self._inode:
            self._inode = inode
            await self._disconnect()

    async def _disconnect(self) -> None:
        await self._slow_reader.dispose()
        await self._reader.dispose()
        await self._writer.dispose()

    def _prepare_file(self, file: Path) -> None:
        """Make the file's folder, and back the file up if a migration is about to change it."""
        with store_errors(f"Could not open {file}: "):
            permissions.make_private_folder(file.parent)
            revision = files.revision(file)  # first, so that a file that is no database is left alone
            permissions.protect_database(file)
        if revision is not None and migrate.is_behind(revision):
            with store_errors(
                "Could not back the database up, so it has not been upgraded. Check BACKUP_DIR: "
            ):
                backup = files.back_up(file, files.dated(self.backups, f"format-{revision}"))
            log.info("Backed the database up to %s before upgrading it", backup)
