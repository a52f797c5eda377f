"""Memos: small values that the bot keeps for itself, such as a digest of the commands that it last synced."""

from sqlalchemy import Connection, delete, insert, select

from bot.store.schema import dialect_insert, memos

# Only the memos whose keys start with these words outlive a restore.
DATABASE_MARK = "database mark:"  # The rest of the key is the mark; see `maintenance/lineage.py`.
APPLICATION_OF_SERVER = "application of server:"  # The rest of the key is the server's id.


def recall(db: Connection, key: str) -> str | None:
    value: str | None = db.scalar(select(memos.c.value).where(memos.c.key == key))
    return value


def recall_by_prefix(db: Connection, prefix: str) -> dict[str, str]:
    """The values of the memos whose keys start with `prefix`, by the rest of each key."""
    rows = db.execute(select(memos).where(memos.c.key.startswith(prefix)))
    return {row.key.removeprefix(prefix): row.value for row in rows}


def remember(db: Connection, key: str, value: str) -> None:
    db.execute(delete(memos).where(memos.c.key == key))
    db.execute(insert(memos).values(key=key, value=value))


def claim(db: Connection, key: str) -> bool:
    """Add an empty memo. Return False if a memo with this key exists already."""
    statement = dialect_insert(db.dialect.name, memos).on_conflict_do_nothing()
    return db.execute(statement.values(key=key, value="")).rowcount > 0


def discard(db: Connection, key: str, value: str) -> None:
    """Delete a memo, provided that the memo still holds `value`."""
    db.execute(delete(memos).where(memos.c.key == key, memos.c.value == value))


def discard_outdated(db: Connection) -> None:
    """Delete the memos of a backup that describe Discord or the disk as they were at that backup's time."""
    is_lasting = memos.c.key.startswith(DATABASE_MARK) | memos.c.key.startswith(APPLICATION_OF_SERVER)
    db.execute(delete(memos).where(~is_lasting))
