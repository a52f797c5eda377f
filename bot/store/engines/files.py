"""SQLite databases as files. A backup is one, whichever database it was taken from."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine

from bot.store.errors import StoreError

PATIENCE = 30  # seconds to wait for another process's lock


def revision(file: Path) -> str | None:
    """The last migration that a file had, found without changing a byte of it."""
    if not file.exists():
        return None
    with _reading(file) as db:
        if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
            return None
        found: str | None = db.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0]
        return found


def verify(file: Path) -> None:
    with _reading(file) as db:
        if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("database disk image is malformed")


def copy(source: Path, destination: Path) -> None:
    """Give one database the contents of another, in one transaction on each. Both may be in use."""

    def insist(status: int, *_: int) -> None:
        if status == sqlite3.SQLITE_BUSY:  # or Python would wait for ever
            raise sqlite3.OperationalError("database is locked")

    with _reading(source) as db, closing(sqlite3.connect(destination, timeout=PATIENCE)) as other:
        db.backup(other, progress=insist)


def dated(folder: Path, occasion: str = "") -> Path:
    """An unused name for a backup."""
    stem = "-".join(filter(None, ["haversack", f"{datetime.now(UTC):%Y%m%d-%H%M%S}", occasion]))
    names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.db" for n in count(1))
    return next(name for name in names if not name.exists())


@contextmanager
def creating(destination: Path) -> Iterator[Path]:
    """A file to fill, which only its owner can read. It takes its name once it is whole and on the disk."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=destination.parent, prefix=".unfinished-") as folder:
        draft = Path(folder, "draft.db")
        draft.touch(0o600)
        yield draft
        with closing(sqlite3.connect(draft)) as db:
            db.execute("PRAGMA journal_mode=DELETE")  # one file, which a read-only disk can serve
        verify(draft)
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(destination)


@contextmanager
def transaction(file: Path) -> Iterator[Connection]:
    """A transaction on a file that nothing else is using."""
    with create_engine(URL.create("sqlite", database=str(file)), poolclass=NullPool).begin() as db:
        yield db


def back_up(file: Path, destination: Path) -> Path:
    with creating(destination) as draft:
        copy(file, draft)
    return destination


@contextmanager
def _reading(file: Path) -> Iterator[sqlite3.Connection]:
    if file.is_dir():
        raise StoreError(f"{file} is a folder. Name a database file in it.")
    # On closing, a writer would fold an old log into the file, and a reader would leave a new one behind.
    mode = "ro" if Path(f"{file}-wal").exists() else "rw"
    address = f"{file.resolve().as_uri()}?mode={mode}"
    with closing(sqlite3.connect(address, uri=True, timeout=PATIENCE)) as db:
        yield db
