"""The record of who has asked to be forgotten, which keeps a restored backup from bringing anybody back.

A request is recorded in the `forgotten` table, and also as a small file among the backups. The file is for
the day when the database is lost. Neither record holds the person's id, but only a digest of the id.
"""

import asyncio
import hashlib
import logging
import re
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, inspect, select

from bot.store import dates, schema
from bot.store.database import Database
from bot.store.engines import files, permissions
from bot.store.errors import StoreError, store_errors

log = logging.getLogger(__name__)

EVERY_SERVER = 0

_FOLDER = "forgotten"
_FILE_NAME = re.compile(r"(?P<digest>[0-9a-f]{64})-(?P<server_id>[0-9]+)")
_DISCORD_ID = re.compile(r"[0-9]{15,20}")
_ROWS_AT_ONCE = 500


class ForgetRequest(NamedTuple):
    digest: str  # of the person's id
    server_id: int  # or `EVERY_SERVER`
    asked_at: datetime


def new_request(user_id: int, server_id: int | None) -> ForgetRequest:
    """A request that is made now. With no server, the request covers every server."""
    return ForgetRequest(_digest(user_id), server_id or EVERY_SERVER, dates.now())


def record(db: Connection, request: ForgetRequest) -> None:
    """Store a request, in place of the same person's earlier request for the same server."""
    table = schema.forgotten
    statement = schema.dialect_insert(db.dialect.name, table).values(request._asdict())
    db.execute(
        statement.on_conflict_do_update(
            index_elements=table.primary_key.columns, set_={"asked_at": request.asked_at}
        )
    )


async def record_among_backups(database: Database, request: ForgetRequest) -> None:
    """The erasure has begun by now, so a failure here is only logged."""
    if database.is_in_memory:  # A database in memory has no backups.
        return
    try:
        await asyncio.to_thread(_write_file, database.backups, request)
    except OSError as error:
        log.warning("A request to be forgotten is noted only in the database: %s", error)


async def known_requests(database: Database, other_folder: Path) -> set[ForgetRequest]:
    """Every request that can still be found: in the database, among its backups, or in `other_folder`.

    This is for a restore, so the database may be missing, damaged or of any format.
    """
    with store_errors():
        requests = await asyncio.to_thread(_requests_on_disk, database, other_folder)
    if not database.is_sqlite:
        requests.update(await database.read(_recorded))
    return requests


def missed(db: Connection, requests: Iterable[ForgetRequest]) -> list[ForgetRequest]:
    """The requests that this database has not carried out, oldest first."""
    last_asked = {(request.digest, request.server_id): request.asked_at for request in _recorded(db)}
    missed_requests = []
    for request in requests:
        asked_at = last_asked.get((request.digest, request.server_id))
        if asked_at is None or asked_at < request.asked_at:
            missed_requests.append(request)
    return sorted(missed_requests, key=lambda request: request.asked_at)


def find_people(db: Connection, digests: Collection[str]) -> dict[str, int]:
    """The ids that have these digests, by digest, for the people whom the database holds."""
    found: dict[str, int] = {}
    tried = set()
    for user_id in _possible_user_ids(db):
        if len(found) == len(digests):
            break
        if user_id in tried:
            continue
        tried.add(user_id)
        digest = _digest(user_id)
        if digest in digests:
            found[digest] = user_id
    return found


def _digest(user_id: int) -> str:
    return hashlib.sha256(f"haversack forgets {user_id}".encode()).hexdigest()


def _possible_user_ids(db: Connection) -> Iterator[int]:
    """The ids in columns, which are quick to read, and then whatever looks like an id in a text."""
    entries = schema.entries.c
    documents = schema.documents.c
    for id_column in (documents.owner, schema.gms.c.user_or_role, schema.macros.c.user_id, entries.actor_id):
        yield from db.scalars(select(id_column).where(id_column.is_not(None)).distinct()).all()
    for text_column in (schema.subjects.c.key, documents.body, entries.text, entries.images):
        query = select(text_column).where(text_column.is_not(None))
        with db.execute(query.execution_options(yield_per=_ROWS_AT_ONCE)) as rows:
            for text in rows.scalars():
                yield from map(int, _DISCORD_ID.findall(text))


def _recorded(db: Connection) -> list[ForgetRequest]:
    if not inspect(db).has_table(schema.forgotten.name):
        return []
    rows = db.execute(select(schema.forgotten))
    return [ForgetRequest(row.digest, row.server_id, dates.in_utc(row.asked_at)) for row in rows]


def _write_file(backup_folder: Path, request: ForgetRequest) -> None:
    folder = backup_folder / _FOLDER
    permissions.make_private_folder(folder)
    file = folder / f"{request.digest}-{request.server_id}"
    file.touch(0o600)
    file.write_text(request.asked_at.isoformat(), encoding="ascii")


def _requests_on_disk(database: Database, other_folder: Path) -> set[ForgetRequest]:
    requests = set(_requests_in_folder(other_folder))
    for folder in database.backup_folders:
        requests.update(_requests_in_folder(folder))
        for backup in folder.glob("haversack-*.db"):
            requests.update(_requests_in_sqlite_file(backup))
    if database.file and database.file.exists():
        requests.update(_requests_in_sqlite_file(database.file))
    return requests


def _requests_in_folder(backup_folder: Path) -> list[ForgetRequest]:
    requests = []
    for file in (backup_folder / _FOLDER).glob("*"):
        name = _FILE_NAME.fullmatch(file.name)
        if name is None:
            continue
        with suppress(ValueError):  # A crash can leave the file empty.
            asked_at = dates.in_utc(datetime.fromisoformat(file.read_text(encoding="ascii")))
            requests.append(ForgetRequest(name["digest"], int(name["server_id"]), asked_at))
    return requests


def _requests_in_sqlite_file(file: Path) -> list[ForgetRequest]:
    try:
        with files.reading(file) as db:
            rows = db.execute("SELECT digest, server_id, asked_at FROM forgotten").fetchall()
    except (sqlite3.DatabaseError, StoreError):  # The file is damaged, or is older than the table.
        return []
    return [
        ForgetRequest(digest, server_id, dates.in_utc(datetime.fromisoformat(asked_at)))
        for digest, server_id, asked_at in rows
    ]
