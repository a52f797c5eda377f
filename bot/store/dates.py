"""The dates by which backups, deleted campaigns and removed servers expire. Every date is in UTC."""

from datetime import UTC, datetime


def now() -> datetime:
    """The present moment. Tests replace this function to let days go by."""
    return datetime.now(UTC)


def in_utc(stored: datetime) -> datetime:
    """Give a stored date its time zone, which SQLite does not keep."""
    if stored.tzinfo is None:
        return stored.replace(tzinfo=UTC)
    return stored.astimezone(UTC)
