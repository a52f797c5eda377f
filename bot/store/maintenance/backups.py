"""Backing up and restoring a whole database, while the bot runs.

Every backup is a SQLite database, so either kind of database can be restored from either kind's backup.
"""

import asyncio
import shutil
import sqlite3
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path

from sqlalchemy import Connection, delete, func, select, update

from bot.store import dates, jobs, metadata, migrate, postgres_backup, schema
from bot.store.database import Database
from bot.store.engines import files, permissions
from bot.store.errors import StoreError, store_errors
from bot.store.maintenance import lineage


async def back_up(database: Database, destination: Path) -> Path:
    """Write a snapshot to a new file. The database is neither changed nor migrated."""
    if not database.is_sqlite:
        return await database.read(lambda db: postgres_backup.back_up(db, destination))
    if database.file is None or not database.file.exists():
        raise StoreError(f"There is no database at {database.file} to back up. Check DATABASE_URL.")
    with store_errors("Could not back up: "):
        return await asyncio.to_thread(files.back_up, database.file, destination)


async def restore(
    database: Database, backup: Path, amend: Callable[[Path], Awaitable[None]] | None = None
) -> Path | None:
    """Replace all that the database holds, in one transaction.

    What the database held is first saved in a safety copy. Returns that copy's path, or None if the database
    held nothing.

    `amend` is given an up-to-date copy of the backup, and may change that copy before the copy is restored.
    """
    with store_errors("Could not restore: "), tempfile.TemporaryDirectory() as folder:
        migrated = Path(folder, "migrated.db")
        await asyncio.to_thread(_check_and_migrate, backup, migrated)
        # With these marks, the automatic backups of the database that is replaced go on expiring.
        marks = await lineage.marks_before_restore(database)
        await asyncio.to_thread(_add_marks, migrated, marks)
        if amend:
            await amend(migrated)
        safety_copy = files.dated(database.backups, "before-restore")
        if database.file:
            return await asyncio.to_thread(_restore_sqlite, database.file, migrated, safety_copy)
        if database.is_in_memory:
            raise StoreError("A database in memory cannot be restored. Check DATABASE_URL.")
        await database.open()
        return await database.write(lambda db: _restore_postgres(db, migrated, safety_copy))


def count_campaigns(backup: Path) -> int:
    with store_errors(), files.transaction(backup) as db:
        return db.scalar(select(func.count()).where(schema.campaigns.c.server_id != jobs.NO_SERVER)) or 0


def _check_and_migrate(backup: Path, migrated: Path) -> None:
    """Check a backup, and write an up-to-date copy of the backup to `migrated`."""
    if not backup.exists():
        raise StoreError(f"There is no file at {backup}.")
    with store_errors(f"{backup} is damaged, or is not a backup: "):
        revision = files.revision(backup)
        files.verify(backup)
    if revision is None:
        raise StoreError(f"{backup} is not a Haversack backup.")
    migrate.require_known(revision)
    files.copy(backup, migrated)
    with files.transaction(migrated) as db:
        migrate.upgrade(db)
        metadata.discard_outdated(db)
        db.execute(delete(schema.removed_servers))  # A server may have had the bot back since the backup.
        # A deleted campaign may have been restored since the backup, so each gets its full wait again.
        is_waiting = schema.campaigns.c.deleted_at.is_not(None)
        db.execute(update(schema.campaigns).where(is_waiting).values(deleted_at=dates.now()))


def _add_marks(file: Path, marks: set[str]) -> None:
    with files.transaction(file) as db:
        lineage.add_marks(db, marks)


def _restore_sqlite(file: Path, backup: Path, safety_copy: Path) -> Path | None:
    saved_as = _save_old_file(file, safety_copy)
    if file.exists():
        files.copy(backup, file)
        return saved_as
    # The file was deleted or set aside. SQLite would take a log that it left behind for the new file's log.
    for ending in ("-wal", "-shm"):  # the write-ahead log, and that log's index
        leftover = Path(f"{file}{ending}")
        if leftover.exists():
            permissions.make_private_folder(safety_copy.parent)
            _set_aside(leftover, safety_copy.with_suffix(f".damaged{ending}"))
    files.back_up(backup, file)
    return saved_as


def _save_old_file(file: Path, safety_copy: Path) -> Path | None:
    """Back up the file that is about to be replaced. A file too damaged to back up is moved aside."""
    if not file.exists():
        return None
    try:
        return files.back_up(file, safety_copy)
    except sqlite3.OperationalError:  # A full disk or a lock is no sign of damage.
        raise
    except sqlite3.DatabaseError:
        return _set_aside(file, safety_copy.with_suffix(".damaged"))


def _set_aside(file: Path, destination: Path) -> Path:
    """Move a file in among the backups, which may be on another disk."""
    permissions.tighten(file)
    shutil.move(file, destination)
    return destination


def _restore_postgres(db: Connection, backup: Path, safety_copy: Path) -> Path | None:
    # Every turn starts by updating its campaign, so turns wait for this lock, and then see what was restored.
    db.exec_driver_sql("LOCK TABLE campaigns IN EXCLUSIVE MODE")
    saved_as = None
    if db.scalar(select(schema.campaigns.c.id).limit(1)):
        saved_as = postgres_backup.back_up(db, safety_copy)
    # In this order, each table is emptied before any table that it refers to.
    for table in reversed(schema.all_tables.sorted_tables):
        db.execute(delete(table))
    with files.transaction(backup) as backup_db:
        postgres_backup.copy_rows(backup_db, db, schema.all_tables)
    return saved_as
