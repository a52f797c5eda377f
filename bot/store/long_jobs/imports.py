"""A campaign into the database. It is put together out of sight, and appears in one last transaction."""

import json
import time
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, insert

from bot.common.archive.contents import Json, Past
from bot.core.campaign import Campaign, Change
from bot.core.documents import Document
from bot.core.recording import Played
from bot.store import jobs, schema
from bot.store.errors import StoreError
from bot.store.jobs import Job, Stage
from bot.store.long_jobs.exports import AS_THEY_ARE
from bot.store.play import campaigns, documents
from bot.store.play.journal import StoredJournal
from bot.store.play.turns import Request

_LONGEST = 3600  # seconds; by then Discord has long stopped waiting for the reply


class NewRows(NamedTuple):
    table: Table
    rows: list[dict[str, Any]]


def new_job() -> Job:
    return Job(campaigns.new_id(), Stage.ARRIVING.value, 0, str(int(time.time())))


def begin(db: Connection, job: Job, game: str) -> None:
    hidden = {"id": job.campaign_id, "server_id": jobs.NOWHERE, "game": game, "clock": 0}
    db.execute(insert(schema.campaigns).values(hidden | jobs.columns(Stage.ARRIVING, job.notes)))


def overdue(job: Job) -> bool:
    return time.time() - int(job.notes) > _LONGEST


def entry_rows(campaign_id: str, entry: Past) -> tuple[list[NewRows], int]:
    """With their weight in a batch."""
    images = [
        (one.key, one.kind, one.version, _dumped(one.before), _dumped(one.after))
        for one in entry.images or ()
    ]
    row: dict[str, Any] = {name: getattr(entry, name) for name in AS_THEY_ARE} | {
        "campaign_id": campaign_id,
        "at": entry.at.astimezone(UTC),
        "dice": json.dumps(entry.dice) if entry.dice else "[]",
        "events": json.dumps(entry.events, ensure_ascii=False) if entry.events else "[]",
        "images": None if entry.images is None else json.dumps(images, ensure_ascii=False),
    }
    about = [
        {"campaign_id": campaign_id, "number": entry.number, "key": key, "name": name}
        for key, name in entry.about.items()
    ]
    size = sum(len(row[name] or "") for name in ("title", "text", "dice", "events", "images"))
    return [NewRows(schema.entries, [row]), NewRows(schema.subjects, about)], size + jobs.ROW * (
        1 + len(about)
    )


def document_rows(campaign_id: str, document: Document, body: str) -> tuple[list[NewRows], int]:
    return [NewRows(schema.documents, [documents.row(campaign_id, document, body)])], len(body) + jobs.ROW


def changed_rows(campaign: Campaign, changes: Sequence[Change]) -> Iterator[tuple[list[NewRows], int]]:
    for one in changes:
        if one.after:
            yield document_rows(campaign.id, campaign.opened(one.key), one.after)


def add(db: Connection, job: Job, batch: Iterable[list[NewRows]]) -> None:
    _advance(db, job)
    by_table: dict[Table, list[dict[str, Any]]] = {}
    for table, rows in (one for part in batch for one in part if one.rows):
        by_table.setdefault(table, []).extend(rows)
    documents.put(db, by_table.pop(schema.documents, []))
    for table, rows in by_table.items():
        db.execute(insert(table), rows)


def publish(db: Connection, request: Request, job: Job, campaign: Campaign, played: Played) -> None:
    request.require_awaited()
    campaigns.require_room(db, request.place)
    _advance(db, job, server_id=request.place.server_id, clock=campaign.clock, **jobs.columns(None))
    documents.index(db, campaign.id, campaign.setup)
    if played.record:
        StoredJournal(db, campaign.id).append(request.actor, played.record, request.interaction_id)


def abandon(db: Connection, job: Job) -> None:
    """Unless it has appeared after all, by a commit whose answer was lost."""
    jobs.advance(db, job, **jobs.columns(Stage.LEAVING))


def _advance(db: Connection, job: Job, /, **values: object) -> None:
    if not jobs.advance(db, job, **values):
        raise StoreError("the import was taken for abandoned, or the database was restored under it")


def _dumped(body: Json | None) -> str | None:
    return None if body is None else json.dumps(body, ensure_ascii=False, separators=(",", ":"))
