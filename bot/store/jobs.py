"""Work that is too long for one transaction. Its campaign's row says how far it has come."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Connection, Table, func, select, update

from bot.core.refusal import Refusal
from bot.store.schema import campaigns, documents, entries, subjects

K = TypeVar("K")

NOWHERE = 0  # the server of a campaign that is arriving or leaving, where no command can find it
BATCH = 250_000  # in characters, with each row counting for `ROW` more
ROW = 500
_WEIGHED = 4000  # entries at a time


class Stage(StrEnum):
    ARRIVING = "arriving"  # its notes say when the import began
    LEAVING = "leaving"
    FORGETTING_SHEETS = "forgetting sheets"  # nothing can be read; its notes say who is leaving
    FORGETTING_HISTORY = "forgetting history"  # play goes on, but the history cannot be read


class Job(NamedTuple):
    campaign_id: str
    stage: str
    cursor: int
    notes: str


class Span(NamedTuple):
    """Entries that make one batch, by number."""

    first: int
    last: int
    entries: int

    def of(self, table: Table, campaign_id: str) -> ColumnElement[bool]:
        return (table.c.campaign_id == campaign_id) & table.c.number.between(self.first, self.last)


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "Somebody has asked to be forgotten, and I am still taking them out of this campaign. "
            "Nothing was changed. Try again in a moment."
        )


_JOB = select(*campaigns.c["id", "job", "job_cursor", "job_notes"]).where(campaigns.c.job.is_not(None))
_ABOUT = select(func.count()).where(
    subjects.c.campaign_id == entries.c.campaign_id, subjects.c.number == entries.c.number
)
_WEIGHT = sum(
    (func.coalesce(func.length(one), 0) for one in entries.c["title", "text", "dice", "events", "images"]),
    start=(_ABOUT.scalar_subquery() + 1) * ROW,
)


def unfinished(db: Connection) -> list[Job]:
    return [Job(*row) for row in db.execute(_JOB.order_by(campaigns.c.job, campaigns.c.id))]


def find(db: Connection, campaign_id: str) -> Job | None:
    row = db.execute(_JOB.where(campaigns.c.id == campaign_id)).first()
    return Job(*row) if row else None


def columns(stage: Stage | None, notes: str = "") -> dict[str, object]:
    """For the row of a campaign that enters a stage, or whose job is done."""
    return {"job": stage and stage.value, "job_cursor": stage and 0, "job_notes": stage and notes}


def advance(db: Connection, job: Job, /, **values: object) -> bool:
    """Lock a job's campaign and change its row. False if another process has moved the job on."""
    ours = campaigns.c
    same = ours.id == job.campaign_id, ours.job == job.stage, ours.job_cursor == job.cursor
    return bool(db.execute(update(campaigns).where(*same).values(values or {"job": job.stage})).rowcount)


def count(db: Connection, campaign_id: str, *where: ColumnElement[bool]) -> int:
    return db.scalar(select(func.count()).where(entries.c.campaign_id == campaign_id, *where)) or 0


def spans_after(db: Connection, campaign_id: str, number: int) -> list[Span]:
    """The next few batches of a history."""
    return _spans(db, campaign_id, entries.c.number > number, entries.c.number.asc())


def spans_before(db: Connection, campaign_id: str, number: int) -> list[Span]:
    """The same, going back."""
    return _spans(db, campaign_id, entries.c.number < number, entries.c.number.desc())


def document_batches(db: Connection, campaign_id: str) -> list[list[str]]:
    """Every document's key, in order."""
    weights = select(documents.c.key, func.length(documents.c.body) + ROW)
    found = db.execute(weights.where(documents.c.campaign_id == campaign_id))
    return list(batched(sorted((key, weight) for key, weight in found)))


def batched(weighed: Iterable[tuple[K, int]]) -> Iterator[list[K]]:
    batch, total = [], 0
    for thing, weight in weighed:
        batch.append(thing)
        if (total := total + weight) >= BATCH:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def _spans(
    db: Connection, campaign_id: str, where: ColumnElement[bool], order: ColumnElement[int]
) -> list[Span]:
    query = select(entries.c.number, _WEIGHT).where(entries.c.campaign_id == campaign_id, where)
    weighed = db.execute(query.order_by(order).limit(_WEIGHED)).all()
    return [Span(min(one), max(one), len(one)) for one in batched((row[0], row[1]) for row in weighed)]
