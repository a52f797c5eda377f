"""The few statements that every turn sends. For SQLite they are compiled once, and several go in one trip."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import Any

from sqlalchemy import Connection, Executable
from sqlalchemy.dialects import sqlite
from sqlalchemy.util import await_

from bot.store.engines.trips import Outcome, Trips

Values = Mapping[str, Any]
Step = tuple["Prepared", Sequence[Values]]

_SQLITE = sqlite.dialect()


class Prepared:
    """Its rows are plain tuples, so it must select nothing but text and numbers."""

    def __init__(self, statement: Executable, on_sqlite: Executable | None = None) -> None:
        self.statement = statement
        source: Any = statement if on_sqlite is None else on_sqlite
        compiled = source.compile(dialect=_SQLITE)
        self.sql = str(compiled)
        self._binds = [
            (name, bind.value, bind.type.dialect_impl(_SQLITE).bind_processor(_SQLITE))
            for name in compiled.positiontup
            for bind in [compiled.binds[name]]
        ]

    def rows(self, db: Connection, values: Values) -> Sequence[Any]:
        return together(db, (self, [values]))[0].rows

    def first_and_then(
        self, db: Connection, values: Values, other: "Prepared", key: str
    ) -> tuple[Any, Sequence[Any]] | None:
        """Its first row, if any, and the rows of `other` with that row's first column as `key`."""
        if not _is_sqlite(db):
            rows = self.rows(db, values)
            return (rows[0], other.rows(db, {key: rows[0][0]})) if rows else None

        def both(driver: sqlite3.Connection) -> tuple[Any, Sequence[Any]] | None:
            if not (rows := _directly(driver, self.sql, [self.bound(values)]).rows):
                return None
            return rows[0], _directly(driver, other.sql, [other.bound({key: rows[0][0]})]).rows

        return await_(Trips.of(db).make(both))

    def bound(self, values: Values) -> list[Any]:
        return [
            convert(values.get(name, fixed)) if convert else values.get(name, fixed)
            for name, fixed, convert in self._binds
        ]


def together(db: Connection, *steps: Step) -> list[Outcome]:
    """Run each statement once for each of its sets of values, which may be none."""
    if not _is_sqlite(db):
        return [_usually(db, one, values) if values else Outcome([], 0) for one, values in steps]
    bound = [(one.sql, [one.bound(each) for each in values]) for one, values in steps]
    return await_(Trips.of(db).make(lambda driver: [_directly(driver, *step) for step in bound]))


def _is_sqlite(db: Connection) -> bool:
    """And not reached from another thread."""
    return isinstance(db, Connection) and db.dialect.name == "sqlite"


def _usually(db: Connection, one: Prepared, values: Sequence[Values]) -> Outcome:
    result = db.execute(one.statement, values)
    return Outcome(result.all(), 0) if result.returns_rows else Outcome([], result.rowcount)


def _directly(driver: sqlite3.Connection, sql: str, values: list[list[Any]]) -> Outcome:
    if not values:
        return Outcome([], 0)
    with closing(
        driver.execute(sql, values[0]) if len(values) == 1 else driver.executemany(sql, values)
    ) as done:
        return Outcome(done.fetchall(), done.rowcount)
