"""Clearing erased data out of SQLite's files.

SQLite overwrites a deleted row with zeros, and the zeros reach the file when the write-ahead log is emptied.
A row that SQLite once moved can also have left a copy behind, which only a rewrite of the whole file removes.
"""

import logging
import secrets

from sqlalchemy import Connection

from bot.store import metadata
from bot.store.database import Database, StoreError

log = logging.getLogger(__name__)

_PURGE_DUE = "purge due"  # the key of a memo
_MOST_BYTES_REWRITTEN_DURING_PLAY = 8_000_000  # A file of this size is rewritten too quickly to matter.


def note_purge_due(db: Connection) -> None:
    """Leave a memo that tells `purge` that something has been erased.

    Call this in the transaction that erases, so that a crash or a full disk only puts the purge off.

    The memo gets a new token each time. So a purge that began before this erasure does not discard the memo.
    """
    if db.dialect.name == "sqlite":
        metadata.remember(db, _PURGE_DUE, secrets.token_hex(4))


async def purge(database: Database, *, idle: bool = False) -> None:
    """If anything has been erased, clear it out of SQLite's files. `idle` says that nobody is playing."""
    if not database.file:
        return
    try:
        token = await database.read(lambda db: metadata.recall(db, _PURGE_DUE))
        if not token:
            return
        rewritten = await _rewrite_if_harmless(database, idle)
        log_emptied = await database.empty_log()
        if rewritten and log_emptied:
            await database.write(lambda db: metadata.discard(db, _PURGE_DUE, token))
    except (StoreError, OSError) as error:
        log.warning("Erased data stays in the database's file for now: %s", error)


async def _rewrite_if_harmless(database: Database, idle: bool) -> bool:
    """Rewrite the file unless that would hold up play, and return whether the file was rewritten.

    Writers wait for a rewrite. So a big file is rewritten only while the bot is idle, and that rewrite stops
    if anybody starts to play.
    """
    if await database.read(_bytes_in_use) <= _MOST_BYTES_REWRITTEN_DURING_PLAY:
        return await database.rewrite(give_way=False)
    if idle:
        return await database.rewrite(give_way=True)
    return False


def _bytes_in_use(db: Connection) -> int:
    all_pages = db.exec_driver_sql("PRAGMA page_count").scalar_one()
    free_pages = db.exec_driver_sql("PRAGMA freelist_count").scalar_one()
    page_size = db.exec_driver_sql("PRAGMA page_size").scalar_one()
    return int((all_pages - free_pages) * page_size)
