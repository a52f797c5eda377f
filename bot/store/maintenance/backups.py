"""Backing up and restoring a whole database, while the bot runs.

Every backup is a SQLite database, so either kind of database restores from either kind's backup.
"""

import asyncio
import sqlite3
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Connection, MetaData, delete, func, insert, select

from bot.store import jobs, migrate, schema
from bot.store.database import Database, store_errors
from bot.store.engines import files
from bot.store.errors import StoreError

_BATCH = 500
_FAILED = "Could not back up: "


async def back_up(database: Database, destination: Path) -> Path:
    """Write a snapshot to a new file. The database is neither changed nor migrated."""
    if not database.is_sqlite:
        return await database.read(lambda db: _dump(db, destination))
    if database.file is None or not database.file.exists():
        raise StoreError(f"There is no database at {database.file} to back up. Check DATABASE_URL.")
    with store_errors(_FAILED):
        return await asyncio.to_thread(files.back_up, database.file, destination)


async def restore(database: Database, source: Path) -> Path | None:
    """Replace all that the database holds, at one stroke. Returns where what it held has been kept."""
    with store_errors("Could not restore: "), tempfile.TemporaryDirectory() as folder:
        ready = Path(folder, "ready.db")
        await asyncio.to_thread(_prepare, source, ready)
        keep = files.dated(database.backups, "before-restore")
        if database.file:
            return await asyncio.to_thread(_replace_file, database.file, ready, keep)
        if database.is_sqlite:
            raise StoreError("A database in memory cannot be restored. Check DATABASE_URL.")
        await database.open()
        return await database.write(lambda db: _replace_rows(db, ready, keep))


def count_campaigns(backup: Path) -> int:
    with store_errors(), files.transaction(backup) as db:
        return db.scalar(select(func.count()).where(schema.campaigns.c.server_id != jobs.NOWHERE)) or 0


def _prepare(source: Path, ready: Path) -> None:
    """Check a backup, and bring a copy of it up to date."""
    if not source.exists():
        raise StoreError(f"There is no file at {source}.")
    with store_errors(f"{source} is damaged, or is not a backup: "):
        found = files.revision(source)
        files.verify(source)
    if found is None:
        raise StoreError(f"{source} is not a Haversack backup.")
    migrate.is_behind(found)
    files.copy(source, ready)
    with files.transaction(ready) as db:
        migrate.upgrade(db)
        db.execute(delete(schema.memos))  # they describe Discord as it was then


def _replace_file(file: Path, ready: Path, keep: Path) -> Path | None:
    try:
        kept = files.back_up(file, keep) if file.exists() else None
    except sqlite3.OperationalError:  # a full disk or a lock
        raise
    except sqlite3.DatabaseError:
        kept = file.replace(keep.with_suffix(".damaged"))
    if file.exists():
        files.copy(ready, file)
        return kept
    for ending in ("-wal", "-shm"):  # SQLite would take them for the new file's
        if (stray := Path(f"{file}{ending}")).exists():
            keep.parent.mkdir(exist_ok=True)
            stray.replace(keep.with_suffix(f".damaged{ending}"))
    files.back_up(ready, file)
    return kept


def _replace_rows(db: Connection, ready: Path, keep: Path) -> Path | None:
    # Every turn starts by updating its campaign, so turns wait here, and then see what was restored.
    db.exec_driver_sql("LOCK TABLE campaigns IN EXCLUSIVE MODE")
    kept = _dump(db, keep) if db.scalar(select(schema.campaigns.c.id).limit(1)) else None
    for table in reversed(schema.all_tables.sorted_tables):
        db.execute(delete(table))
    with files.transaction(ready) as backup:
        _copy_rows(backup, db, schema.all_tables)
    return kept


def _dump(db: Connection, destination: Path) -> Path:
    found = migrate.revision(db)
    if found is None:
        raise StoreError("That database holds no Haversack tables to back up. Check DATABASE_URL.")
    migrate.is_behind(found)
    with store_errors(_FAILED), files.creating(destination) as draft, files.transaction(draft) as backup:
        migrate.upgrade(backup, found)
        tables = MetaData()  # as they were at that revision
        tables.reflect(backup, only=lambda name, _: name != "alembic_version")
        _copy_rows(db, backup, tables)
    return destination


def _copy_rows(source: Connection, destination: Connection, tables: MetaData) -> None:
    for table in tables.sorted_tables:
        rows = source.execute(select(table).execution_options(yield_per=_BATCH))
        for batch in rows.mappings().partitions():
            destination.execute(insert(table), [{key: _in_utc(row[key]) for key in row} for row in batch])


def _in_utc(value: object) -> object:
    """SQLite keeps no time zone, and PostgreSQL would assume the machine's."""
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) and not value.tzinfo else value
