"""Backing PostgreSQL up into a SQLite file, by copying every row."""

import logging
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, MetaData, RowMapping, insert, select

from bot.store import dates, migrate
from bot.store.engines import files
from bot.store.errors import StoreError, store_errors

log = logging.getLogger(__name__)

_ROWS_AT_ONCE = 500


def back_up(db: Connection, destination: Path) -> Path:
    """Make a SQLite file at the database's own revision, and copy every row into that file."""
    revision = migrate.revision(db)
    if revision is None:
        raise StoreError("That database holds no Haversack tables to back up. Check DATABASE_URL.")
    migrate.require_known(revision)
    with store_errors("Could not back up: "):
        _write_file(db, revision, destination)
    return destination


def back_up_before_migration(db: Connection, folder: Path) -> None:
    """Back the database up if it has tables, and a migration is about to change them."""
    revision = migrate.revision(db)
    if revision is None or not migrate.is_behind(revision):
        return
    with store_errors("Could not back the database up, so it has not been upgraded (see BACKUP_DIR): "):
        destination = files.dated(folder, f"format-{revision}")
        _write_file(db, revision, destination)
    log.info("Backed the database up to %s before upgrading it", destination)


def copy_rows(source: Connection, destination: Connection, tables: MetaData) -> None:
    for table in tables.sorted_tables:
        rows = source.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
        for batch in rows.mappings().partitions():
            destination.execute(insert(table), [_with_times_in_utc(row) for row in batch])


def _write_file(db: Connection, revision: str, destination: Path) -> None:
    with files.creating(destination) as draft, files.transaction(draft) as backup_db:
        migrate.upgrade(backup_db, to=revision)
        tables_at_revision = MetaData()
        tables_at_revision.reflect(backup_db, only=lambda name, _: name != "alembic_version")
        copy_rows(db, backup_db, tables_at_revision)


def _with_times_in_utc(row: RowMapping) -> dict[str, object]:
    """SQLite keeps no time zone, and PostgreSQL would assume the machine's zone."""
    values = {}
    for column, value in row.items():
        if isinstance(value, datetime):
            value = dates.in_utc(value)
        values[column] = value
    return values
