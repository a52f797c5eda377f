"""A campaign out of the database, a batch at a time, and gone from it."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC
from typing import Any

from sqlalchemy import Connection, Row, delete, select, update

from bot.common.archive import exporting
from bot.common.archive.contents import Image, Json, Past, Saved
from bot.common.archive.exporting import Export
from bot.core.card import Card
from bot.store import jobs, schema
from bot.store.jobs import Job, Span, Stage
from bot.store.maintenance import purging
from bot.store.play import campaigns, turns
from bot.store.play.turns import Request
from bot.store.schema import documents, entries, subjects

AS_THEY_ARE = [name for name in Past.model_fields if name not in ("at", "dice", "events", "about", "images")]
_PAST = entries.c["at", "dice", "events", *AS_THEY_ARE]

Rows = Sequence[Row[*tuple[Any, ...]]]


def begin(db: Connection, request: Request, *, to_delete: bool) -> tuple[Export, int]:
    """What the actor may have of a campaign, and how many entries that is."""
    found = campaigns.find(db, request.place, request.actor)
    if found.job:
        raise jobs.Busy
    turn = turns.begin(db, request, found)
    if to_delete:
        exporting.require_right_to_delete(turn)
    else:
        turn.require_gm("export a campaign, as the file holds its secrets")
    made = exporting.export(turn)
    return made, jobs.count(db, found.id, *([] if made.whole else [~entries.c.secret]))


def read_documents(db: Connection, campaign_id: str, keys: Sequence[str]) -> Rows:
    query = select(*documents.c["key", "kind", "version", "body"])
    return db.execute(query.where(documents.c.campaign_id == campaign_id, documents.c.key.in_(keys))).all()


def as_saved(rows: Rows) -> list[Saved]:
    """Unchecked, as a campaign with a fault in it needs an export most of all."""
    return [
        Saved(kind=kind, version=version, body=json.loads(body)) for _, kind, version, body in sorted(rows)
    ]


def read_history(db: Connection, campaign_id: str, span: Span, *, images: bool) -> tuple[Rows, Rows]:
    """Entries, and their subjects."""
    query = select(*_PAST, *[entries.c.images] * images).where(span.of(entries, campaign_id))
    about = select(*subjects.c["number", "key", "name"]).where(span.of(subjects, campaign_id))
    return db.execute(query.order_by(entries.c.number)).all(), db.execute(about).all()


def as_past(rows: Rows, subject_rows: Rows) -> list[Past]:
    about: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for number, key, name in sorted(subject_rows):
        about[number][key] = name
    names = rows[0]._fields if rows else ()
    return [_past(dict(zip(names, row, strict=True)), about) for row in rows]


def remove(db: Connection, request: Request, exported_at: str) -> tuple[Card, str] | None:
    """Take a campaign out of sight, unless it has changed since its clock read `exported_at`."""
    found = campaigns.lock(db, request.place, request.actor, None)
    if found.job:
        raise jobs.Busy
    turn = turns.begin(db, request, found)
    request.require_awaited()
    exporting.require_right_to_delete(turn)
    if str(found.clock - 1) != exported_at:
        return None
    ours = update(schema.campaigns).where(schema.campaigns.c.id == found.id)
    db.execute(ours.values(server_id=jobs.NOWHERE, **jobs.columns(Stage.LEAVING)))
    for table in (schema.channels, schema.gms, schema.live_cards, schema.pages):
        db.execute(delete(table).where(table.c.campaign_id == found.id))
    return exporting.deleted(turn), found.id


def drop_history(db: Connection, job: Job, span: Span) -> None:
    if jobs.advance(db, job):
        for table in (subjects, entries):
            db.execute(delete(table).where(span.of(table, job.campaign_id)))


def drop_documents(db: Connection, job: Job, keys: Iterable[str]) -> None:
    if jobs.advance(db, job):
        db.execute(
            delete(documents).where(documents.c.campaign_id == job.campaign_id, documents.c.key.in_(keys))
        )


def drop_the_rest(db: Connection, job: Job) -> None:
    db.execute(delete(schema.campaigns).where(schema.campaigns.c.id == job.campaign_id))
    purging.note_purge_due(db)


def _past(row: dict[str, Any], about: dict[int, dict[str, str]]) -> Past:
    if row.get("images") is not None:
        row["images"] = [
            Image(key=key, kind=kind, version=version, before=_loaded(before), after=_loaded(after))
            for key, kind, version, before, after in json.loads(row["images"])
        ]
    row["at"] = row["at"].replace(tzinfo=UTC)
    row["dice"], row["events"] = json.loads(row["dice"]), json.loads(row["events"] or "[]")
    return Past(**row, about=about[row["number"]])


def _loaded(body: str | None) -> Json | None:
    return None if body is None else dict(json.loads(body))
