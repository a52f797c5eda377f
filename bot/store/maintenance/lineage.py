"""Telling a database's own backups from the backups of another database in the same folder.

A database gets a random mark before its first daily backup, and every later backup holds that mark. A restore
keeps the marks of both the backup and the database that is replaced, so a database can have several marks.
"""

import asyncio
import secrets
import sqlite3
from collections.abc import Iterable
from pathlib import Path

from sqlalchemy import Connection, inspect

from bot.store import metadata, schema
from bot.store.database import Database
from bot.store.engines import files


def marks(db: Connection) -> set[str]:
    if not inspect(db).has_table(schema.memos.name):
        return set()
    return set(metadata.recall_by_prefix(db, metadata.DATABASE_MARK))


def add_marks(db: Connection, new_marks: Iterable[str]) -> None:
    for mark in new_marks:
        metadata.claim(db, metadata.DATABASE_MARK + mark)


def mark_if_unmarked(db: Connection) -> None:
    if not marks(db):
        add_marks(db, [secrets.token_hex(8)])


def marks_in_file(file: Path) -> set[str]:
    """The marks in a SQLite file. A damaged file has none, and neither has a file of release 0.2.0."""
    if not file.is_file():
        return set()
    try:
        with files.reading(file) as db:
            if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'memos'").fetchone():
                return set()
            rows = db.execute(
                "SELECT key FROM memos WHERE key LIKE ?", [f"{metadata.DATABASE_MARK}%"]
            ).fetchall()
    except sqlite3.OperationalError:  # A file that is locked, or that this user may not read, is not damaged.
        raise
    except sqlite3.DatabaseError:
        return set()
    return {key.removeprefix(metadata.DATABASE_MARK) for (key,) in rows}


async def marks_before_restore(database: Database) -> set[str]:
    """The marks of a database that may be missing, damaged or of any format."""
    if database.file:
        return await asyncio.to_thread(marks_in_file, database.file)
    return await database.read(marks)
