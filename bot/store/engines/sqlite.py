"""SQLite, through aiosqlite."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sqlalchemy import URL, AsyncAdaptedQueuePool, Connection, event
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.engines import files
from bot.store.errors import StoreError

_OLDEST_VERSION = (3, 35)  # the first version with RETURNING
_PRAGMAS = (
    "journal_mode=WAL",  # Readers and the writer do not wait for each other.
    "synchronous=FULL",  # A commit returns only when it is on the disk.
    "foreign_keys=ON",
    "secure_delete=ON",  # Deleted rows are overwritten with zeros.
)
_CHECKPOINT_TIMEOUT_MS = 50  # Writers wait while a checkpoint waits for readers, so this is short.
_VACUUM_STEPS_BETWEEN_CHECKS = 10_000


def require_version() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_VERSION:
        major, minor = _OLDEST_VERSION
        raise StoreError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Haversack needs {major}.{minor} "
            "or newer. Upgrade SQLite or Python, or use Docker or PostgreSQL."
        )


def engine(file: Path | None, begin_statement: str, *, connections: int, spare: int = 0) -> AsyncEngine:
    """A pool that keeps `connections` open, and opens up to `spare` more while they are needed."""
    new_engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(file or ":memory:")),
        connect_args={"timeout": files.LOCK_TIMEOUT},
        poolclass=AsyncAdaptedQueuePool,
        pool_size=connections,
        max_overflow=spare,
        hide_parameters=True,
    )

    @event.listens_for(new_engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # The driver must not send a BEGIN of its own.
        cursor = connection.cursor()
        for pragma in _PRAGMAS:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @event.listens_for(new_engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql(begin_statement)

    return new_engine


async def vacuum(connection: AsyncConnection, should_stop: Callable[[], bool]) -> bool:
    """Rewrite the file, and return whether that was finished. SQLite's thread calls `should_stop` often."""
    driver = await _aiosqlite_connection(connection)
    await driver.set_progress_handler(should_stop, _VACUUM_STEPS_BETWEEN_CHECKS)
    try:
        await driver.execute_fetchall("VACUUM")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_INTERRUPT:
            raise
        return False
    finally:
        await driver.set_progress_handler(None, 0)
    return True


async def empty_log(connection: AsyncConnection) -> bool:
    """Checkpoint and truncate the write-ahead log. Return False if a reader was in the way."""
    driver = await _aiosqlite_connection(connection)
    await driver.execute_fetchall(f"PRAGMA busy_timeout={_CHECKPOINT_TIMEOUT_MS}")
    try:
        [(was_blocked, *_)] = await driver.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        await driver.execute_fetchall(f"PRAGMA busy_timeout={files.LOCK_TIMEOUT * 1000:.0f}")
    return not was_blocked


async def _aiosqlite_connection(connection: AsyncConnection) -> Any:
    """VACUUM and checkpoints cannot run in a transaction, and SQLAlchemy's connection would begin one."""
    pooled = await connection.get_raw_connection()
    return pooled.driver_connection
