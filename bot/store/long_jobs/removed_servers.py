"""Counting the days since a server removed the bot, and erasing that server's data at the end."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import Connection, delete, select, union

from bot.store import dates, jobs, metadata
from bot.store.long_jobs import deletion
from bot.store.maintenance import purging
from bot.store.schema import campaigns, dialect_insert, macros, memos, removed_servers


def servers_with_data(db: Connection) -> set[int]:
    query = union(select(campaigns.c.server_id), select(campaigns.c.deleted_from), select(macros.c.server_id))
    return {server_id for server_id in db.scalars(query) if server_id not in (None, jobs.NO_SERVER)}


def applications(db: Connection) -> dict[int, int]:
    """The id of the application that each server last had, by the server's id."""
    noted = metadata.recall_by_prefix(db, metadata.APPLICATION_OF_SERVER)
    return {int(server_id): int(application_id) for server_id, application_id in noted.items()}


def note_application(db: Connection, server_ids: Iterable[int], application_id: int) -> None:
    for server_id in server_ids:
        statement = dialect_insert(db.dialect.name, memos).values(
            key=f"{metadata.APPLICATION_OF_SERVER}{server_id}", value=str(application_id)
        )
        db.execute(
            statement.on_conflict_do_update(index_elements=["key"], set_={"value": statement.excluded.value})
        )


def discard_application(db: Connection, server_id: int) -> None:
    db.execute(delete(memos).where(memos.c.key == f"{metadata.APPLICATION_OF_SERVER}{server_id}"))


def removal_dates(db: Connection) -> dict[int, datetime]:
    """When each count began, by the server's id."""
    return {row.server_id: dates.in_utc(row.since) for row in db.execute(select(removed_servers))}


def is_counting(db: Connection, server_id: int) -> bool:
    query = select(removed_servers.c.server_id).where(removed_servers.c.server_id == server_id)
    return db.scalar(query) is not None


def start_count(db: Connection, server_id: int) -> bool:
    """Count from now. Return False if the server has no data, and so needs no count."""
    if server_id not in servers_with_data(db):
        return False
    now = dates.now()
    statement = dialect_insert(db.dialect.name, removed_servers).values(server_id=server_id, since=now)
    db.execute(statement.on_conflict_do_update(index_elements=["server_id"], set_={"since": now}))
    return True


def stop_count(db: Connection, server_id: int) -> None:
    db.execute(delete(removed_servers).where(removed_servers.c.server_id == server_id))


def erase(db: Connection, server_id: int, removed_by: datetime) -> bool:
    """Erase a server's macros, and start the jobs that erase its campaigns.

    Nothing is erased, and the result is False, unless the count is running and began by `removed_by`.
    """
    end_count = delete(removed_servers).where(
        removed_servers.c.server_id == server_id, removed_servers.c.since <= removed_by
    )
    if db.execute(end_count).rowcount == 0:
        return False
    deletion.begin_erasing(db, (campaigns.c.server_id == server_id) | (campaigns.c.deleted_from == server_id))
    db.execute(delete(macros).where(macros.c.server_id == server_id))
    discard_application(db, server_id)
    purging.note_purge_due(db)
    return True
