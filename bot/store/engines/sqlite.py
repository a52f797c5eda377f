"""SQLite, through aiosqlite."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sqlalchemy import URL, AsyncAdaptedQueuePool, Connection, event
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.engines import files
from bot.store.errors import StoreError

_OLDEST = (3, 35)  # the first with RETURNING
_GLANCE = 50  # milliseconds that a checkpoint waits for readers, while writers wait for it


def require_version() -> None:
    if sqlite3.sqlite_version_info < _OLDEST:
        raise StoreError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Haversack needs {_OLDEST[0]}.{_OLDEST[1]} "
            "or newer. Upgrade SQLite or Python, or use Docker or PostgreSQL."
        )


def engine(file: Path | None, begin: str, connections: int, spare: int = 0) -> AsyncEngine:
    made = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(file or ":memory:")),
        connect_args={"timeout": files.PATIENCE},
        poolclass=AsyncAdaptedQueuePool,
        pool_size=connections,
        max_overflow=spare,
        hide_parameters=True,
    )

    @event.listens_for(made.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # we begin transactions ourselves
        cursor = connection.cursor()
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @event.listens_for(made.sync_engine, "begin")
    def lock(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return made


async def vacuum(connection: AsyncConnection, stop: Callable[[], bool]) -> bool:
    """False if it was stopped. `stop` is asked often, from SQLite's thread."""
    driver = await _driver(connection)
    await driver.set_progress_handler(stop, 10_000)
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
    driver = await _driver(connection)
    await driver.execute_fetchall(f"PRAGMA busy_timeout={_GLANCE}")
    try:
        [(busy, *_)] = await driver.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        await driver.execute_fetchall(f"PRAGMA busy_timeout={files.PATIENCE * 1000:.0f}")
    return not busy


async def _driver(connection: AsyncConnection) -> Any:
    """Beneath SQLAlchemy, which would begin a transaction."""
    return (await connection.get_raw_connection()).driver_connection
