"""Taking a backup every day, and deleting the automatic backups that have expired.

An automatic backup is a daily backup, or a backup from before a migration. Its file's name says which it is,
and when it was taken. A file with any other name is never deleted, and neither is another database's backup.
"""

import asyncio
import logging
import re
import shutil
import sqlite3
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, exists, func, select

from bot.store import dates, metadata, postgres_backup, schema
from bot.store.database import Database
from bot.store.engines import files, permissions
from bot.store.errors import StoreError, store_errors
from bot.store.maintenance import lineage

log = logging.getLogger(__name__)

_DAY = timedelta(days=1)
_LAST_BACKUP = "daily backup"  # the key of the memo that holds the name of the last daily backup's file
_TIME_IN_NAME = "%Y%m%d-%H%M%S"
_AUTOMATIC_NAME = re.compile(r"haversack-(?P<time>\d{8}-\d{6})-(daily|format-\d+)(-\d+)?\.db")
_MEGABYTE = 1_000_000
_BYTES_LEFT_FREE = 100 * _MEGABYTE  # for play to go on, after a backup has taken its share of the disk


class AutomaticBackup(NamedTuple):
    taken_at: datetime
    file: Path


async def back_up_if_due(database: Database) -> Path | None:
    """Take a backup if the last one is a day old, and return the new file.

    Of the processes that share a database, the first to look takes the backup.
    """
    if database.is_in_memory:  # A database in memory is not meant to last.
        return None
    if not await _is_due(database):
        return None
    async with database.exclusive("backups"):
        if not await _is_due(database):  # Another process took the backup while this process waited.
            return None
        destination = database.backups / f"haversack-{dates.now():{_TIME_IN_NAME}}-daily.db"
        size = await database.read(_estimated_size)
        await database.write(lineage.mark_if_unmarked)
        with store_errors():
            await asyncio.to_thread(_require_room, database.backups, size)
            if database.file:
                await asyncio.to_thread(_back_up_sqlite, database.file, destination)
            else:
                await asyncio.to_thread(_back_up_postgres, database, destination)
        await database.write(lambda db: metadata.remember(db, _LAST_BACKUP, destination.name))
    return destination


async def expire(database: Database, days: int) -> list[Path]:
    """Delete the automatic backups that are `days` old and have a newer sound backup. Return their paths."""
    if database.is_in_memory:
        return []
    marks = await database.read(lineage.marks)
    cutoff = dates.now() - timedelta(days=days)
    with store_errors():
        return await asyncio.to_thread(_expire, database.backup_folders, cutoff, marks)


async def of_other_databases(database: Database) -> list[Path]:
    """The automatic backups in this database's folders that this database never deletes."""

    def find(marks: set[str]) -> list[Path]:
        backups = automatic_backups(database.backup_folders)
        return [backup.file for backup in backups if _is_of_another_database(backup, marks)]

    marks = await database.read(lineage.marks)
    with store_errors():
        return await asyncio.to_thread(find, marks)


async def any_backup_exists(database: Database) -> bool:
    """Whether the bot knows of any backup, automatic or not."""

    def is_in_a_folder() -> bool:
        return any(any(folder.glob("haversack-*.db")) for folder in database.backup_folders)

    if await database.read(lambda db: metadata.recall(db, _LAST_BACKUP)):
        return True
    if database.is_in_memory:
        return False
    try:
        return await asyncio.to_thread(is_in_a_folder)
    except OSError:  # A folder that is out of reach may hold backups, and must not hold up `/forget-me`.
        return True


def is_automatic_name(file_name: str) -> bool:
    return _time_taken(file_name) is not None


def automatic_backups(folders: list[Path]) -> list[AutomaticBackup]:
    """The automatic backups in these folders, newest first."""
    backups = []
    for folder in folders:
        for file in folder.glob("haversack-*.db"):
            taken_at = _time_taken(file.name)
            if taken_at is not None:
                backups.append(AutomaticBackup(taken_at, file))
    return sorted(backups, reverse=True)


def _time_taken(file_name: str) -> datetime | None:
    """When an automatic backup was taken. None means that the name is not an automatic backup's."""
    match = _AUTOMATIC_NAME.fullmatch(file_name)
    if match is None:
        return None
    try:
        return datetime.strptime(match["time"], _TIME_IN_NAME).replace(tzinfo=UTC)
    except ValueError:
        return None


# Taking a backup


async def _is_due(database: Database) -> bool:
    last_name = await database.read(lambda db: metadata.recall(db, _LAST_BACKUP))
    last_taken_at = _time_taken(last_name or "")
    with store_errors():
        backups = await asyncio.to_thread(automatic_backups, database.backup_folders)
    if last_taken_at is None:
        # An empty database needs a backup only so that older backups can expire.
        return bool(backups) or await database.read(_holds_anything)
    # On PostgreSQL, the last backup may be on the disk of another process.
    if database.is_sqlite:
        is_missing = not any(backup.file.name == last_name for backup in backups)
        # Another bot that shares the folder may have taken a backup in the same second, under the same name.
        is_overwritten = any(file.name == last_name for file in await of_other_databases(database))
        if is_missing or is_overwritten:
            return True
    # A backup from the future means that the machine's clock has been put back.
    return abs(dates.now() - last_taken_at) >= _DAY


def _holds_anything(db: Connection) -> bool:
    has_campaigns = exists().select_from(schema.campaigns)
    has_macros = exists().select_from(schema.macros)
    return bool(db.scalar(select(has_campaigns | has_macros)))


def _estimated_size(db: Connection) -> int:
    """The most bytes that a backup is likely to take."""
    if db.dialect.name == "sqlite":
        page_count = db.exec_driver_sql("PRAGMA page_count").scalar_one()
        page_size = db.exec_driver_sql("PRAGMA page_size").scalar_one()
        return int(page_count * page_size)
    size = 0
    for table in schema.all_tables.sorted_tables:
        size += db.scalar(select(func.pg_total_relation_size(func.to_regclass(table.name)))) or 0
    return 4 * size  # PostgreSQL compresses long texts, and SQLite does not.


def _require_room(folder: Path, size: int) -> None:
    permissions.make_private_folder(folder)
    free = shutil.disk_usage(folder).free
    needed = size + _BYTES_LEFT_FREE
    if free < needed:
        raise StoreError(
            f"It would fill the disk: {folder} has {free // _MEGABYTE} MB free, and needs "
            f"{needed // _MEGABYTE} MB. Free some space, lower BACKUP_DAYS or change BACKUP_DIR."
        )


def _back_up_sqlite(file: Path, destination: Path) -> None:
    """Copy only the rows. A copy of the file's pages could hold erased rows that are still to be purged."""
    with files.creating(destination) as draft, files.reading(file) as db:
        db.execute("VACUUM INTO ?", [str(draft.resolve())])


def _back_up_postgres(database: Database, destination: Path) -> None:
    """Call this on a thread. The copying gets its own event loop and connection, and so holds up no play."""

    async def back_up() -> None:
        twin = database.patient_twin()
        try:
            await twin.read(lambda db: postgres_backup.back_up(db, destination))
        finally:
            await twin.close()

    asyncio.run(back_up())


# Expiry


def _expire(folders: list[Path], cutoff: datetime, marks: set[str]) -> list[Path]:
    _delete_abandoned_drafts(folders)
    backups = []
    for backup in automatic_backups(folders):
        # A backup from the future was named by a wrong clock, so that backup may be older than any other.
        if backup.taken_at <= dates.now() and not _is_of_another_database(backup, marks):
            backups.append(backup)
    old_backups = [backup for backup in backups if backup.taken_at <= cutoff]
    if not old_backups:
        return []
    newest_sound = _newest_sound_backup(backups)
    if newest_sound is None:
        return []
    deleted = []
    for backup in old_backups:
        if backup.taken_at < newest_sound.taken_at:
            backup.file.unlink(missing_ok=True)
            deleted.append(backup.file)
    return deleted


def _is_of_another_database(backup: AutomaticBackup, own_marks: set[str]) -> bool:
    """A backup with no mark, such as the backup from before an upgrade, is taken to be this database's."""
    try:
        marks_of_backup = lineage.marks_in_file(backup.file)
    except sqlite3.OperationalError:  # A backup that cannot be opened may be another user's.
        return True
    return bool(marks_of_backup) and marks_of_backup.isdisjoint(own_marks)


def _newest_sound_backup(backups: list[AutomaticBackup]) -> AutomaticBackup | None:
    """Each backup was checked when it was taken, but its file may have been damaged since."""
    for backup in backups:
        try:
            files.verify(backup.file)
            if files.revision(backup.file) is not None:  # An empty file passes the check above.
                return backup
        except (sqlite3.Error, StoreError) as error:
            log.warning("The backup %s is damaged: %s", backup.file, error)
    return None


def _delete_abandoned_drafts(folders: list[Path]) -> None:
    """A process that is killed during a backup leaves the folder of its draft behind."""
    for folder in folders:
        for draft_folder in folder.glob(".unfinished-*"):
            changed_at = datetime.fromtimestamp(draft_folder.stat().st_mtime, UTC)
            if dates.now() - changed_at > _DAY:
                shutil.rmtree(draft_folder, ignore_errors=True)
