"""Fewer crossings to aiosqlite's thread, as one costs more than most statements do."""

import sqlite3
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self, TypeVar

from sqlalchemy import Connection

T = TypeVar("T")


class Outcome(NamedTuple):
    rows: Sequence[Any]
    rowcount: int


class Trips:
    """Takes over an aiosqlite connection's cursors and rollbacks."""

    def __init__(self, driver: Any) -> None:
        self._driver = driver
        self._later: list[str] = []
        self._used = False  # since the last transaction ended
        self._commit, self._rollback = driver.commit, driver.rollback
        driver.trips, driver.cursor = self, lambda: _Cursor(self)
        driver.commit, driver.rollback = lambda: self._end(self._commit), lambda: self._end(self._rollback)

    @staticmethod
    def of(db: Connection) -> "Trips":
        driver: Any = db.connection.driver_connection
        trips: Trips = driver.trips
        return trips

    def with_the_next(self, statement: str) -> None:
        """For one that matters only if another follows it."""
        self._later.append(statement)

    async def make(self, work: Callable[[sqlite3.Connection], T]) -> T:
        self._used = True
        result: T = await self._driver._execute(self._run, work)
        return result

    def _run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        connection = self._driver._conn
        while self._later:
            connection.execute(self._later[0]).close()
            del self._later[0]  # only now, so that nothing runs after a BEGIN that failed
        return work(connection)

    async def _end(self, how: Callable[[], Any]) -> None:
        if self._used:
            await how()
        self._later, self._used = [], False


class _Cursor:
    """aiosqlite's own crosses four times for a statement: to open, run, fetch and close.

    This does all four in one. It cannot stream.
    """

    description: Any = None
    rowcount = -1
    lastrowid: int | None = None

    def __init__(self, trips: Trips) -> None:
        self._trips = trips
        self._rows: list[Any] = []

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, statement: str, parameters: Any = ()) -> None:
        await self._trips.make(lambda db: self._drain(db.execute(statement, parameters)))

    async def executemany(self, statement: str, parameters: Any) -> None:
        await self._trips.make(lambda db: self._drain(db.executemany(statement, parameters)))

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        pass

    def _drain(self, cursor: sqlite3.Cursor) -> None:
        try:
            self._rows = cursor.fetchall()
            self.description, self.rowcount = cursor.description, cursor.rowcount
            self.lastrowid = cursor.lastrowid
        finally:
            cursor.close()
