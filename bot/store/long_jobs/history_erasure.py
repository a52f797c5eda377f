"""The last stage of an erasure: rewriting a campaign's history without the erased user, a batch at a time.

A `Trace` holds the parts of one entry that could give a person away.
"""

import json
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any, Self

from sqlalchemy import Connection, Row, bindparam, delete, select, update

from bot.common import erasure as rules
from bot.common.erasure import Trace
from bot.common.kinds import kinds_of
from bot.core import events
from bot.core.campaign import Campaign
from bot.core.erased_user import ErasedUser, person_key
from bot.store import jobs
from bot.store.batches import Span
from bot.store.errors import StoreError
from bot.store.jobs import Job
from bot.store.maintenance.purging import note_purge_due
from bot.store.play import campaigns, documents
from bot.store.play.journal import dump_images, load_events, load_images
from bot.store.play.read_budget import ReadBudget
from bot.store.play.turns import Request
from bot.store.schema import entries, subjects

_TRACE_COLUMNS = entries.c["number", "actor_id", "actor_name", "title", "text", "events", "images", "guarded"]
_REWRITE_ENTRY = update(entries).where(
    entries.c.campaign_id == bindparam("campaign"), entries.c.number == bindparam("entry")
)

Rewrite = dict[str, Any]  # the parameters of `_REWRITE_ENTRY` for one entry


@dataclass(frozen=True)
class HistoryErasure:
    """What a job remembers while it rewrites a history. The user's sheets are gone by then."""

    erased_user: ErasedUser
    last_entry: int  # the number of the entry that records the erasure; later entries need no rewriting

    def as_notes(self) -> str:
        user = self.erased_user
        return json.dumps(
            [self.last_entry, user.person, list(user.sheets), list(user.names), list(user.spared)]
        )

    @classmethod
    def from_notes(cls, notes: str) -> Self:
        last_entry, user_id, sheets, names, spared = json.loads(notes)
        return cls(ErasedUser(user_id, set(sheets), set(names), set(spared)), last_entry)


def plan_batch(
    db: Connection, request: Request, job: Job, span: Span, erased_user: ErasedUser
) -> list[Rewrite]:
    """Work out the anonymous form of each entry in a span that has a trace of the erased user."""
    campaign_row = campaigns.by_id(db, job.campaign_id)
    if campaign_row is None:
        return []
    # The steps that upgrade an old undo image may read the campaign's documents.
    campaign = documents.load(
        db, campaign_row, kinds_of(request.games[campaign_row.game]), ReadBudget(limited=False)
    )

    subject_keys = defaultdict(list)
    subject_query = select(subjects.c.number, subjects.c.key).where(span.rows_in(subjects, job.campaign_id))
    for number, key in db.execute(subject_query):
        subject_keys[number].append(key)

    rewrites = []
    for row in db.execute(select(*_TRACE_COLUMNS).where(span.rows_in(entries, job.campaign_id))):
        trace = _anonymous_trace(row, subject_keys[row.number], erased_user, campaign)
        if trace is not None:
            rewrites.append(_as_rewrite(job.campaign_id, row.number, trace))
    return rewrites


def save_batch(
    db: Connection, job: Job, span: Span, erased_user: ErasedUser, rewrites: list[Rewrite]
) -> bool:
    """Save the result of `plan_batch`. Return False if another process has done this batch first."""
    if not jobs.advance(db, job, job_cursor=span.last):
        return False
    their_keys = [*erased_user.sheets, person_key(erased_user.person)]
    db.execute(
        delete(subjects).where(span.rows_in(subjects, job.campaign_id), subjects.c.key.in_(their_keys))
    )
    if rewrites:
        db.execute(_REWRITE_ENTRY, rewrites)
    return True


def finish(db: Connection, job: Job) -> None:
    jobs.advance(db, job, **jobs.finished_columns())
    note_purge_due(db)


def _as_rewrite(campaign_id: str, number: int, trace: Trace) -> Rewrite:
    return {
        "campaign": campaign_id,
        "entry": number,
        "actor_id": trace.actor_id,
        "actor_name": trace.actor_name,
        "title": trace.title,
        "text": trace.text,
        "events": events.dump(trace.events),
        "images": dump_images(trace.images),
    }


def _anonymous_trace(
    row: Row[Any], subject_keys: list[str], erased_user: ErasedUser, campaign: Campaign
) -> Trace | None:
    """An entry without the erased user, or None if the entry needs no change."""
    words_only = Trace(
        row.actor_id,
        row.actor_name,
        row.title,
        row.text,
        events=[],
        images=None,
        about=subject_keys,
        guarded=row.guarded,
    )
    try:
        original = replace(words_only, events=load_events(row.events), images=load_images(row.images))
        anonymous = rules.anonymous(original, erased_user, campaign)
    except StoreError:  # The database failed while an image was upgraded. The job is resumed later.
        raise
    except Exception:
        # Events or images that cannot be read may still hold the user, and must not stop the job. Drop them.
        return rules.anonymous(words_only, erased_user, campaign)
    if anonymous == original:
        return None
    return anonymous
