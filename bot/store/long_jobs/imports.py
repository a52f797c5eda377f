"""Writing an imported campaign into the database.

The campaign is put together on no server, a batch at a time, and appears in one last transaction.
"""

import json
import time
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC
from typing import Any, NamedTuple

from sqlalchemy import Connection, insert

from bot.common.archive.contents import ExportedEntry, Image, Json
from bot.core.campaign import Campaign, Change
from bot.core.documents import Document
from bot.core.recording import Played
from bot.store import batches, jobs, schema
from bot.store.errors import StoreError
from bot.store.jobs import Job, Stage
from bot.store.long_jobs.exports import UNCONVERTED_FIELDS
from bot.store.play import campaigns, documents, journal
from bot.store.play.turns import Request

_OVERDUE_AFTER = 3600  # seconds; by then Discord has long stopped waiting for the reply
_JOB_WAS_LOST = "the import was taken for abandoned, or the database was restored under it"

Columns = dict[str, Any]  # one row's values, by the column's name


class EntryRows(NamedTuple):
    """One entry of the history, as rows."""

    entry: Columns
    subjects: list[Columns]


def new_job() -> Job:
    started_at = int(time.time())
    return Job(campaigns.new_id(), Stage.IMPORTING.value, cursor=0, notes=str(started_at))


def is_overdue(job: Job) -> bool:
    """Whether an import began so long ago that no process can still be working on it."""
    started_at = int(job.notes)
    return time.time() - started_at > _OVERDUE_AFTER


def begin(db: Connection, job: Job, game: str) -> None:
    """Add the row of a campaign that no command can find."""
    stage = jobs.stage_columns(Stage.IMPORTING, job.notes)
    db.execute(
        insert(schema.campaigns).values(
            id=job.campaign_id, server_id=jobs.NO_SERVER, game=game, clock=0, **stage
        )
    )


def document_batches(
    job: Job, documents_with_bodies: Iterable[tuple[Document, str]]
) -> Iterator[list[Columns]]:
    """Turn documents into batches of rows for `add_documents`. Each batch is made when it is asked for."""
    return batches.batched(
        (documents.as_row(job.campaign_id, document, body), len(body) + batches.ROW_WEIGHT)
        for document, body in documents_with_bodies
    )


def entry_batches(job: Job, history: Iterable[ExportedEntry]) -> Iterator[list[EntryRows]]:
    """Turn entries into batches of rows for `add_entries`. Each batch is made when it is asked for."""
    all_rows = (_entry_rows(job.campaign_id, entry) for entry in history)
    return batches.batched((rows, _weight(rows)) for rows in all_rows)


def changed_documents(campaign: Campaign, changes: Sequence[Change]) -> Iterator[tuple[Document, str]]:
    """The documents that the import's own turn changed, each with its new JSON."""
    for change in changes:
        if change.after:
            yield campaign.opened(change.key), change.after


def add_documents(db: Connection, job: Job, batch: list[Columns]) -> None:
    if not jobs.lock(db, job):
        raise StoreError(_JOB_WAS_LOST)
    documents.put_rows(db, batch)


def add_entries(db: Connection, job: Job, batch: list[EntryRows]) -> None:
    if not jobs.lock(db, job):
        raise StoreError(_JOB_WAS_LOST)
    db.execute(insert(schema.entries), [rows.entry for rows in batch])
    subjects = []
    for rows in batch:
        subjects += rows.subjects
    if subjects:
        db.execute(insert(schema.subjects), subjects)


def publish(db: Connection, request: Request, job: Job, campaign: Campaign, played: Played) -> None:
    """Put the finished campaign on the importer's server, and record the import in its history."""
    request.require_awaited()
    campaigns.require_room(db, request.place)
    finished = jobs.finished_columns()
    if not jobs.advance(db, job, server_id=request.place.server_id, clock=campaign.clock, **finished):
        raise StoreError(_JOB_WAS_LOST)
    documents.index_setup(db, campaign.id, campaign.setup)
    if played.record:
        journal.StoredJournal(db, campaign.id).append(request.actor, played.record, request.interaction_id)


def abandon(db: Connection, job: Job) -> None:
    """Turn an import into a deletion.

    If `publish` was committed and only the answer was lost, the job is over, and the campaign stays.
    """
    jobs.advance(db, job, **jobs.stage_columns(Stage.DELETING))


def _entry_rows(campaign_id: str, entry: ExportedEntry) -> EntryRows:
    columns = {name: getattr(entry, name) for name in UNCONVERTED_FIELDS}
    columns["campaign_id"] = campaign_id
    columns["at"] = entry.at.astimezone(UTC)
    columns["dice"] = json.dumps(entry.dice)
    columns["events"] = json.dumps(entry.events, ensure_ascii=False)
    columns["images"] = None
    if entry.images is not None:
        columns["images"] = journal.dump_images([_as_change(image) for image in entry.images])
    return EntryRows(columns, journal.subject_rows(campaign_id, entry.number, entry.about))


def _weight(rows: EntryRows) -> int:
    characters = sum(len(rows.entry[name] or "") for name in batches.ENTRY_TEXT_COLUMNS)
    row_count = 1 + len(rows.subjects)
    return characters + batches.ROW_WEIGHT * row_count


def _as_change(image: Image) -> Change:
    return Change(image.key, image.kind, image.version, _compact(image.before), _compact(image.after))


def _compact(body: Json | None) -> str | None:
    if body is None:
        return None
    return json.dumps(body, ensure_ascii=False, separators=(",", ":"))
