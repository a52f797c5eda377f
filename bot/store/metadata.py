"""What the bot remembers for itself."""

from sqlalchemy import Connection, delete, insert, select

from bot.store.schema import dialect_insert, memos


def recall(db: Connection, key: str) -> str | None:
    value: str | None = db.scalar(select(memos.c.value).where(memos.c.key == key))
    return value


def remember(db: Connection, key: str, value: str) -> None:
    db.execute(delete(memos).where(memos.c.key == key))
    db.execute(insert(memos).values(key=key, value=value))


def claim(db: Connection, key: str) -> bool:
    """True the first time that it is called with a key, and never again."""
    add = dialect_insert(db.dialect.name, memos).on_conflict_do_nothing()
    return bool(db.execute(add.values(key=key, value="")).rowcount)


def discard(db: Connection, key: str, value: str) -> None:
    """Drop a memo, unless it has been rewritten since it said `value`."""
    db.execute(delete(memos).where(memos.c.key == key, memos.c.value == value))
