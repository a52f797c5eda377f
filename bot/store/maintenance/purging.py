"""Clearing what was erased out of SQLite's files.

Deleted rows are zeroed, which reaches the file when its log is emptied. A row that once moved can also have
left a copy of itself behind, which only a rewrite of the whole file removes.
"""

import logging
import secrets

from sqlalchemy import Connection

from bot.store import metadata
from bot.store.database import Database, StoreError

log = logging.getLogger(__name__)

_PURGE_DUE = "purge due"
_QUICKLY_REWRITTEN = 8_000_000  # bytes in use


def note_purge_due(db: Connection) -> None:
    """Committed with the erasure, so that a crash or a full disk only puts the purge off."""
    if db.dialect.name == "sqlite":
        metadata.remember(db, _PURGE_DUE, secrets.token_hex(4))


async def purge(database: Database, *, idle: bool = False) -> None:
    """If anything has been erased, clear it out of SQLite's files.

    Writers wait for a rewrite. So a big file has one only while the bot is `idle`, and gives it up for them.
    """
    try:
        if database.file and (due := await database.read(lambda db: metadata.recall(db, _PURGE_DUE))):
            quick = await database.read(_in_use) <= _QUICKLY_REWRITTEN
            rewritten = (quick or idle) and await database.rewrite(give_way=not quick)
            if await database.empty_log() and rewritten:
                await database.write(lambda db: metadata.discard(db, _PURGE_DUE, due))
    except (StoreError, OSError) as error:
        log.warning("Erased data stays in the database's file for now: %s", error)


def _in_use(db: Connection) -> int:
    pages, spare, size = (
        db.exec_driver_sql(f"PRAGMA {name}").scalar_one()
        for name in ("page_count", "freelist_count", "page_size")
    )
    return int((pages - spare) * size)
