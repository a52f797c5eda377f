"""Reading a campaign out of the database for an export, a batch at a time.

Each `read_` function only fetches rows. The slower `as_` functions need no connection, and run on a thread.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, select

from bot.common.archive import exporting
from bot.common.archive.contents import ExportedDocument, ExportedEntry, Image, Json
from bot.common.archive.exporting import Export
from bot.store import batches
from bot.store.batches import Span
from bot.store.jobs import ErasureInProgress
from bot.store.play import campaigns, turns
from bot.store.play.turns import Request
from bot.store.schema import documents, entries, subjects

# The fields of an exported entry that the database stores in another form, or in another table.
_CONVERTED_FIELDS = ("at", "dice", "events", "about", "images")
# The other fields have the same name and the same value in the `entries` table.
UNCONVERTED_FIELDS = [name for name in ExportedEntry.model_fields if name not in _CONVERTED_FIELDS]

Rows = Sequence[Row[*tuple[Any, ...]]]


class HistoryRows(NamedTuple):
    entries: Rows
    subjects: Rows


def begin(db: Connection, request: Request, *, to_delete: bool) -> tuple[Export, int]:
    """Check the actor's rights. Return what the actor may have of the campaign, and its number of entries."""
    campaign_row = campaigns.find(db, request.place, request.actor)
    if campaign_row.job:  # Erasure is the only job that a campaign on a server can have.
        raise ErasureInProgress
    turn = turns.begin(db, request, campaign_row)
    if to_delete:
        exporting.require_right_to_delete(turn)
    else:
        turn.require_gm("export a campaign, as the file holds its secrets")
    export = exporting.export(turn)
    return export, batches.count_entries(db, campaign_row.id, secrets=export.includes_secrets)


def read_documents(db: Connection, campaign_id: str, keys: Sequence[str]) -> Rows:
    query = select(*documents.c["key", "kind", "version", "body"])
    return db.execute(query.where(documents.c.campaign_id == campaign_id, documents.c.key.in_(keys))).all()


def as_exported_documents(rows: Rows) -> list[ExportedDocument]:
    """The bodies are neither upgraded nor validated, as a campaign with a fault needs an export the most."""
    return [
        ExportedDocument(kind=row.kind, version=row.version, body=json.loads(row.body))
        for row in sorted(rows)
    ]


def read_history(db: Connection, campaign_id: str, span: Span, *, with_images: bool) -> HistoryRows:
    entry_query = select(*entries.c["at", "dice", "events", *UNCONVERTED_FIELDS])
    if with_images:
        entry_query = entry_query.add_columns(entries.c.images)
    entry_query = entry_query.where(span.rows_in(entries, campaign_id)).order_by(entries.c.number)
    subject_query = select(*subjects.c["number", "key", "name"]).where(span.rows_in(subjects, campaign_id))
    return HistoryRows(db.execute(entry_query).all(), db.execute(subject_query).all())


def as_exported_entries(rows: HistoryRows) -> list[ExportedEntry]:
    subjects_by_entry: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for number, key, name in sorted(rows.subjects):
        subjects_by_entry[number][key] = name
    return [_exported_entry(row._asdict(), subjects_by_entry[row.number]) for row in rows.entries]


def _exported_entry(columns: dict[str, Any], about: dict[str, str]) -> ExportedEntry:
    """`about` has the names of the characters that the entry concerns, by id."""
    columns["at"] = columns["at"].replace(tzinfo=UTC)
    columns["dice"] = json.loads(columns["dice"])
    columns["events"] = json.loads(columns["events"] or "[]")
    if columns.get("images") is not None:
        columns["images"] = [
            Image(key=key, kind=kind, version=version, before=_parsed(before), after=_parsed(after))
            for key, kind, version, before, after in json.loads(columns["images"])
        ]
    return ExportedEntry(**columns, about=about)


def _parsed(body: str | None) -> Json | None:
    if body is None:
        return None
    return dict(json.loads(body))
