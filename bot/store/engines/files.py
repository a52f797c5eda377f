"""SQLite databases as files. Every backup is such a file, even a backup of PostgreSQL."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine

from bot.store.engines import permissions
from bot.store.errors import StoreError

LOCK_TIMEOUT = 30  # seconds to wait for another process's lock


def revision(file: Path) -> str | None:
    """The last migration that a file had. Looking does not change a byte of the file."""
    if not file.exists():
        return None
    with reading(file) as db:
        if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
            return None
        newest: str | None = db.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0]
        return newest


def verify(file: Path) -> None:
    """Raise `sqlite3.DatabaseError` if the file is damaged."""
    with reading(file) as db:
        # The 1 stops the check at the first fault.
        if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("database disk image is malformed")


def copy(source: Path, destination: Path) -> None:
    """Replace the contents of `destination` with those of `source`, atomically. Both may be in use."""

    def fail_if_locked(status: int, *_: int) -> None:
        if status == sqlite3.SQLITE_BUSY:  # Python would otherwise wait for ever.
            raise sqlite3.OperationalError("database is locked")

    with (
        reading(source) as source_db,
        closing(sqlite3.connect(destination, timeout=LOCK_TIMEOUT)) as destination_db,
    ):
        source_db.backup(destination_db, progress=fail_if_locked)


def dated(folder: Path, occasion: str = "") -> Path:
    """An unused name for a backup, such as `haversack-20260102-201500-before-restore.db`."""
    stem = f"haversack-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    if occasion:
        stem += f"-{occasion}"
    path = folder / f"{stem}.db"
    number = 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}.db"
    return path


@contextmanager
def creating(destination: Path) -> Iterator[Path]:
    """Yield a draft database to fill, which only its owner can read.

    The draft becomes `destination` once the draft has been checked and is safely on the disk.
    """
    permissions.make_private_folder(destination.parent)
    with tempfile.TemporaryDirectory(dir=destination.parent, prefix=".unfinished-") as folder:
        draft = Path(folder, "draft.db")
        draft.touch(0o600)
        yield draft
        with closing(sqlite3.connect(draft)) as db:
            # Without a write-ahead log the backup is a single file, which opens even on a read-only disk.
            db.execute("PRAGMA journal_mode=DELETE")
        verify(draft)
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(destination)


@contextmanager
def transaction(file: Path) -> Iterator[Connection]:
    """A transaction on a file that nothing else is using."""
    engine = create_engine(URL.create("sqlite", database=str(file)), poolclass=NullPool)
    with engine.begin() as db:
        yield db


def back_up(file: Path, destination: Path) -> Path:
    with creating(destination) as draft:
        copy(file, draft)
    return destination


@contextmanager
def reading(file: Path) -> Iterator[sqlite3.Connection]:
    """A connection that leaves the file and its write-ahead log exactly as they were."""
    if file.is_dir():
        raise StoreError(f"{file} is a folder. Name a database file in it.")
    mode = "rw"  # A read-only connection would leave a new log behind when it closed.
    if Path(f"{file}-wal").exists():
        mode = "ro"  # A writable connection would fold the existing log into the file when it closed.
    address = f"{file.resolve().as_uri()}?mode={mode}"
    with closing(sqlite3.connect(address, uri=True, timeout=LOCK_TIMEOUT)) as db:
        yield db
