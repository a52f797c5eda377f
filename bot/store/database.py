"""Connections and transactions.

Work is a plain function of a connection. It cannot await, so it cannot talk to Discord under a lock.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, AsyncAdaptedQueuePool, Connection, event, exc, make_url
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store import migrate

T = TypeVar("T")
Work = Callable[[Connection], T]


class StoreError(Exception):
    """The database could not be reached, or could not take a change."""


class Database:
    def __init__(self, url: str) -> None:
        self.url = _with_driver(make_url(url))
        if self.url.get_backend_name() == "sqlite":
            # SQLite's defaults lose concurrent updates. One writer that locks as it begins loses none.
            self._writer = _sqlite(self.url, "BEGIN IMMEDIATE", connections=1)
            self._reader = _sqlite(self.url, "BEGIN", connections=4) if self.file else self._writer
        else:
            self._writer = create_async_engine(self.url, pool_pre_ping=True, hide_parameters=True)
            self._reader = self._writer.execution_options(isolation_level="REPEATABLE READ")

    @property
    def file(self) -> Path | None:
        """Where a SQLite database is kept."""
        on_disk = self.url.get_backend_name() == "sqlite" and self.url.database not in (None, "", ":memory:")
        return Path(str(self.url.database)) if on_disk else None

    async def open(self) -> None:
        if self.file:
            self.file.parent.mkdir(parents=True, exist_ok=True)
        await self.write(migrate.upgrade)

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()

    async def read(self, work: Work[T]) -> T:
        """Run `work` on a snapshot."""
        return await _transact(self._reader, work)

    async def write(self, work: Work[T]) -> T:
        """Run `work` and commit, or roll back if it raises. No retry: it may have rolled dice."""
        return await _transact(self._writer, work)


async def _transact(engine: AsyncEngine, work: Work[T]) -> T:
    try:
        async with engine.begin() as connection:
            return await connection.run_sync(work)
    except (exc.DBAPIError, exc.TimeoutError, OSError) as error:
        raise StoreError(str(getattr(error, "orig", error))) from error


def _with_driver(url: URL) -> URL:
    sqlite = url.get_backend_name() == "sqlite"
    return url.set(drivername="sqlite+aiosqlite" if sqlite else "postgresql+asyncpg")


def _sqlite(url: URL, begin: str, connections: int) -> AsyncEngine:
    engine = create_async_engine(
        url, poolclass=AsyncAdaptedQueuePool, pool_size=connections, max_overflow=0, hide_parameters=True
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # we begin transactions ourselves
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}").close()

    @event.listens_for(engine.sync_engine, "begin")
    def lock(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine
